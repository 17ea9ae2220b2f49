//! The histogram of scores: a bar for each tenth of the points, and one for full marks.

const FULL_MARKS: usize = 10;
/// In the units of the template's drawing.
const TALLEST: usize = 110;

pub struct Bar {
    pub label: String,
    pub count: usize,
    pub height: usize,
}

pub fn bars(scores: &[f64], max_score: f64) -> Vec<Bar> {
    let mut counts = [0usize; FULL_MARKS + 1];
    for &score in scores {
        counts[tenths(score, max_score)] += 1;
    }
    let most = counts.into_iter().fold(1, usize::max);
    let bar = |(tenths, count): (usize, usize)| Bar {
        label: match tenths {
            FULL_MARKS => "100%".to_owned(),
            _ => format!("{}–{}", tenths * 10, tenths * 10 + 9),
        },
        count,
        height: (count * TALLEST).div_ceil(most),
    };
    counts.into_iter().enumerate().map(bar).collect()
}

fn tenths(score: f64, max_score: f64) -> usize {
    // Binary rounding must not drop a score into the bar below.
    ((10.0 * score / max_score + 1e-9) as usize).min(FULL_MARKS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_full_marks_reach_the_last_bar() {
        let bars = [0.0, 9.9, 10.0, 99.99, 100.0].map(|score| tenths(score, 100.0));
        assert_eq!(bars, [0, 0, 1, 9, 10]);
        assert_eq!(tenths(0.3, 0.1 + 0.2), 10);
        assert_eq!(tenths(0.0, 0.0), 0);
    }
}
