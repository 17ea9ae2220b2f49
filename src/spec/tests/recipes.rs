//! The patterns that searches add to the generator's own.

use std::collections::HashSet;

use super::{CASES, SMALL_SPECS, TREE, generated, numbers, spec};
use crate::rng::Rng;
use crate::spec::{Form, Level, Recipes, Size};

#[test]
fn recipes_and_crowded_inputs_are_valid_for_every_form() {
    let (rng, mut followed) = (&mut Rng::new(1, 0), 0);
    for &text in SMALL_SPECS {
        let spec = spec(text);
        let (recipes, crowded) = (Recipes::new(&spec, 1), spec.crowded());
        for seed in 0..20 {
            let recipe = recipes.any(rng);
            let instance = recipes
                .instance(&recipes.varied(rng, &recipe), 1.0)
                .unwrap();
            followed += usize::from(instance.is_some());
            let input = generated(&crowded, seed, Size::Largest).expect(text);
            for input in instance.map(|it| it.input).into_iter().chain([input]) {
                assert_eq!(
                    spec.validate(&mut input.as_slice()).expect(text),
                    Form::Exact
                );
            }
        }
    }
    assert!(followed > 15 * SMALL_SPECS.len(), "{followed}");
}

#[test]
fn one_recipe_gives_a_small_input_and_a_full_one() {
    for (text, scale, values) in [
        (TREE, 1.0, 399_999),
        (TREE, 0.5, 2 * 448 - 1),
        (CASES, 1.0, 1 + 10_000 + 200_000),
    ] {
        let spec = spec(text);
        let recipes = Recipes::new(&spec, 1);
        let instance = recipes.instance(&recipes.plain(Level::High(0)), scale);
        let instance = instance.unwrap().unwrap();
        assert_eq!(
            [instance.size, numbers(&instance.input).len() as u64],
            [values; 2]
        );
    }
}

#[test]
fn a_recipe_keeps_its_order_among_distinct_items() {
    let spec = spec("n in 1..4; p[n] in 1..n distinct");
    let recipes = Recipes::new(&spec, 1);
    let [_, _, rising, falling] = (recipes.extremes())
        .map(|recipe| numbers(&recipes.instance(&recipe, 1.0).unwrap().unwrap().input));
    assert_eq!(rising, [4, 1, 2, 3, 4]);
    assert!(falling[1] > falling[4], "{falling:?}");
}

#[test]
fn crowded_values_and_letters_mostly_collide() {
    let spec = spec(r#"a[200] in -1e9..1e9; s in "a-z"[200]"#).crowded();
    let is_crowded = |&seed: &u64| {
        let input = generated(&spec, seed, Size::Largest).unwrap();
        let (items, word) = input.split_at(input.len() - 201);
        HashSet::<i64>::from_iter(numbers(items)).len() <= 81 && word.iter().all(|&it| it <= b'c')
    };
    assert!((0..100).filter(is_crowded).count() > 50);
}
