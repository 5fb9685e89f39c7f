//! Properties that hold between ctyck and gcc, on random definitions of static objects.
//!
//! Both must give a definition the same verdict. If they accept it, the object must have the same size and bytes when
//! gcc builds it from the source as when gcc builds it from `--emit=c`, where ctyck has folded and placed each value.
//! A failing case is shrunk before it is shown.
//!
//! ```sh
//! cargo test -p ctyck --test against_gcc -- --ignored
//! ```
//!
//! `CTYCK_SEEDS=0..50` tries other batches than the usual two, and `CTYCK_GCC` names another gcc.

mod batch;
mod constants;
mod initializers;

use fastrand::Rng;

use crate::batch::Comparison;

const BATCH_SIZE: usize = 1500;

trait Case: Clone {
    /// Flags for both compilers.
    const FLAGS: &[&str];
    /// Whether a warning of one compiler needs a warning of the other.
    const COMPARES_WARNINGS: bool;

    fn random(rng: &mut Rng) -> Self;

    /// One line of C that defines the object `name`, and nothing else of that scope.
    fn definition(&self, name: &str) -> String;

    /// Cases that are a step smaller.
    fn simpler(&self) -> Vec<Self>;
}

#[test]
#[ignore = "needs gcc"]
fn constants_fold_as_in_gcc() {
    check::<constants::Expr>();
}

#[test]
#[ignore = "needs gcc"]
fn initializers_fill_objects_as_in_gcc() {
    check::<initializers::Object>();
}

fn check<C: Case>() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let cases = Vec::from_iter((0..BATCH_SIZE).map(|_| C::random(&mut rng)));
        let comparisons = batch::compare(&cases);
        if let Some((case, difference)) = first_failure(&cases, &comparisons) {
            let (case, difference) = shrink(case, difference);
            panic!("seed {seed}:\n{}\n{difference}", case.definition("object"));
        }
        let built = comparisons.iter().filter(|comparison| matches!(comparison, Comparison::SameBytes)).count();
        assert!(built > BATCH_SIZE / 2, "seed {seed}: only {built} cases are valid C, which proves too little");
    }
}

fn seeds() -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("CTYCK_SEEDS") else { return 0..2 };
    let (first, end) = range.split_once("..").expect("CTYCK_SEEDS is a range such as 0..50");
    first.parse().unwrap()..end.parse().unwrap()
}

fn first_failure<C: Case>(cases: &[C], comparisons: &[Comparison]) -> Option<(C, String)> {
    cases.iter().zip(comparisons).find_map(|(case, comparison)| match comparison {
        Comparison::Different(difference) => Some((case.clone(), difference.clone())),
        _ => None,
    })
}

fn shrink<C: Case>(mut case: C, mut difference: String) -> (C, String) {
    loop {
        let mut candidates = case.simpler();
        candidates.sort_by_cached_key(|candidate| candidate.definition("").len());
        match first_failure(&candidates, &batch::compare(&candidates)) {
            Some(simpler) => (case, difference) = simpler,
            None => return (case, difference),
        }
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// The lists that lack one element, and those that have one element made simpler.
fn simpler_lists<T: Clone>(list: &[T], simpler: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let mut lists = Vec::new();
    for (index, element) in list.iter().enumerate() {
        let before = &list[..index];
        let after = &list[index + 1..];
        lists.push([before, after].concat());
        for replacement in simpler(element) {
            lists.push([before, &[replacement], after].concat());
        }
    }
    lists
}
