//! Whether two names in a list stand in each other's places.
//!
//! A name is a list of words, so `img_height` and `imageHeight` both hold `height`. The words that two names share tell
//! nothing about their order, so each is judged by those that the other lacks.

/// A longer list is compared only this far, since each pair is.
const MAX_NAMES: usize = 32;

/// In lower case. A word ends at an underscore, before a capital that follows a small letter, and around a number.
pub fn words_of(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut previous = '_';
    for letter in name.chars() {
        let starts_word = previous == '_'
            || previous.is_lowercase() && letter.is_uppercase()
            || previous.is_ascii_digit() != letter.is_ascii_digit();
        match words.last_mut() {
            _ if letter == '_' => {}
            Some(word) if !starts_word => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        previous = letter;
    }
    words
}

/// The pairs of positions at which `given` has the names that `expected` has the other way round.
pub fn swapped_names(given: &[&str], expected: &[&str]) -> Vec<(usize, usize)> {
    let count = given.len().min(expected.len()).min(MAX_NAMES);
    let is_astray = |&at: &usize| given[at] != expected[at] && !given[at].is_empty() && !expected[at].is_empty();
    let astray = Vec::from_iter((0..count).filter(is_astray));
    if astray.len() < 2 {
        return Vec::new();
    }
    let astray = Vec::from_iter(astray.into_iter().map(|at| (at, words_of(given[at]), words_of(expected[at]))));
    let mut pairs = Vec::new();
    for (index, (first, first_given, first_expected)) in astray.iter().enumerate() {
        for (second, second_given, second_expected) in &astray[index + 1..] {
            if is_crossed([first_given, second_given], [first_expected, second_expected]) {
                pairs.push((*first, *second));
            }
        }
    }
    pairs
}

fn is_crossed(given: [&[String]; 2], expected: [&[String]; 2]) -> bool {
    let [first_given, second_given] = differences(given);
    let [first_expected, second_expected] = differences(expected);
    let holds = |given: &[&str], expected: &[&str]| expected.iter().all(|word| given.contains(word));
    // Of `len` and `max_len`, the first has no word of its own. It is then told only by having none.
    let matches = |given: &[&str], expected: &[&str]| given.is_empty() == expected.is_empty() && holds(given, expected);
    first_expected != second_expected
        && matches(&first_given, &second_expected)
        && matches(&second_given, &first_expected)
        && (!first_given.is_empty() && !second_given.is_empty() || given == [expected[1], expected[0]])
}

/// The words of each that the other lacks.
fn differences([a, b]: [&[String]; 2]) -> [Vec<&str>; 2] {
    [(a, b), (b, a)].map(|(own, other)| own.iter().filter(|word| !other.contains(word)).map(String::as_str).collect())
}
