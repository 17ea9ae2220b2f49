//! Sets of integers: a run with both ends included, and a run with gaps in it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub lo: i128,
    pub hi: i128,
}

impl Default for Span {
    /// Nothing is ruled out.
    fn default() -> Self {
        Self::ALL
    }
}

impl Span {
    pub const ALL: Self = Self::new(i128::MIN, i128::MAX);
    pub const EMPTY: Self = Self::new(1, 0);

    pub const fn new(lo: i128, hi: i128) -> Self {
        Self { lo, hi }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub fn is_point(self) -> bool {
        self.lo == self.hi
    }

    pub fn contains(self, value: i128) -> bool {
        self.lo <= value && value <= self.hi
    }

    /// One less than the number of members, which may not fit in 128 bits.
    pub fn width(self) -> u128 {
        self.hi.abs_diff(self.lo)
    }

    pub fn members(self) -> u128 {
        self.width().saturating_add(1)
    }

    pub fn at(self, offset: u128) -> i128 {
        self.lo.saturating_add_unsigned(offset)
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.hi).max(self.lo)
    }

    /// The least span that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    /// What the two have in common.
    pub fn meet(self, other: Self) -> Self {
        Self::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    /// The members in the order 0, 1, -1, 2, -2, ...
    pub fn nth_simplest(self, rank: u128) -> i128 {
        let centre = self.nearest(0);
        let distance = rank.div_ceil(2);
        let below = centre.abs_diff(self.lo);
        let above = centre.abs_diff(self.hi);
        match distance <= below.min(above) {
            true if rank % 2 == 1 => centre.saturating_add_unsigned(distance),
            true => centre.saturating_sub_unsigned(distance),
            false if below < above => self.at(rank),
            false => self.hi.saturating_sub_unsigned(rank),
        }
    }

    /// The members up to `nth_simplest(rank)`.
    pub fn simplest(self, rank: u128) -> Self {
        let end = |rank: u128| Self::point(self.nth_simplest(rank));
        let rank = rank.min(self.width());
        end(0).hull(end(rank)).hull(end(rank.saturating_sub(1)))
    }
}

/// The values that a name can take at one place in an input, with the gaps that `except` and a set
/// of numbers leave. Its members can be addressed by rank, as if there were no gaps.
#[derive(Clone, Debug)]
pub struct Domain {
    /// Both ends are members, unless it is empty.
    pub span: Span,
    /// In order, with a member between each two.
    pub gaps: Vec<Span>,
}

impl From<Span> for Domain {
    fn from(span: Span) -> Self {
        let gaps = Vec::new();
        Self { span, gaps }
    }
}

impl Domain {
    pub fn new(mut span: Span, mut holes: Vec<Span>) -> Self {
        holes.sort_unstable_by_key(|hole| hole.lo);
        let mut gaps: Vec<Span> = Vec::new();
        for hole in holes.into_iter().map(move |hole| hole.meet(span)) {
            match gaps.last_mut() {
                _ if hole.is_empty() => {}
                Some(last) if hole.lo <= last.hi.saturating_add(1) => *last = last.hull(hole),
                _ => gaps.push(hole),
            }
        }
        if gaps == [span] {
            return Span::EMPTY.into();
        }
        if let Some(last) = gaps.pop_if(|last| last.hi == span.hi) {
            span.hi = last.lo - 1;
        }
        if gaps.first().is_some_and(|first| first.lo == span.lo) {
            span.lo = gaps.remove(0).hi + 1;
        }
        Self { span, gaps }
    }

    pub fn within(&self, span: Span) -> Self {
        match self.gaps.is_empty() {
            true => self.span.meet(span).into(),
            false => Self::new(self.span.meet(span), self.gaps.clone()),
        }
    }

    pub fn without(&self, values: &[i128]) -> Self {
        let holes = values.iter().copied().map(Span::point);
        Self::new(self.span, holes.chain(self.gaps.clone()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.span.is_empty()
    }

    #[inline]
    pub fn contains(&self, value: i128) -> bool {
        self.span.contains(value) && self.gap_around(value).is_none()
    }

    /// Of two members equally near, the higher.
    #[inline]
    pub fn nearest(&self, value: i128) -> i128 {
        match self.gap_around(value) {
            Some(gap) if value.abs_diff(gap.lo) < value.abs_diff(gap.hi) => gap.lo - 1,
            Some(gap) => gap.hi + 1,
            None => self.span.nearest(value),
        }
    }

    /// The least member above `value`.
    pub fn after(&self, value: i128) -> Option<i128> {
        let next = value.checked_add(1).filter(|&next| next <= self.span.hi)?;
        Some(self.gap_around(next).map_or(next, |gap| gap.hi + 1))
    }

    /// The members with the gaps closed up toward zero. With no gaps, each is its own rank.
    #[inline]
    pub fn ranks(&self) -> Span {
        if self.gaps.is_empty() {
            return self.span;
        }
        let centre = self.span.nearest(0);
        let lo = centre.saturating_sub_unsigned(self.members_below(self.nearest(0)));
        let hi = lo.saturating_add_unsigned(self.members_below(self.span.hi));
        Span::new(lo, hi)
    }

    #[inline]
    pub fn at_rank(&self, rank: i128) -> i128 {
        if self.gaps.is_empty() {
            return rank;
        }
        let skip = |value: i128, gap: &Span| match value >= gap.lo {
            true => value.saturating_add_unsigned(gap.members()),
            false => value,
        };
        let unshifted = self.span.at(rank.abs_diff(self.ranks().lo));
        self.gaps.iter().fold(unshifted, skip)
    }

    /// The rank of the nearest member.
    pub fn rank_of(&self, value: i128) -> i128 {
        self.ranks().at(self.members_below(self.nearest(value)))
    }

    fn members_below(&self, member: i128) -> u128 {
        let below = self.gaps.iter().filter(|gap| gap.hi < member);
        member.abs_diff(self.span.lo) - below.map(|gap| gap.members()).sum::<u128>()
    }

    fn gap_around(&self, value: i128) -> Option<&Span> {
        self.gaps.iter().find(|gap| gap.contains(value))
    }
}
