//! Which known name or keyword an unknown one was meant to be.

use ctyck_source::{Keyword, Name};

/// The spelling that every dialect has for a keyword that only some have.
pub fn reserved_keyword(name: Name) -> Option<Keyword> {
    Some(match name.as_str() {
        "asm" => Keyword::GnuAsm,
        "inline" => Keyword::GnuInline,
        "restrict" => Keyword::GnuRestrict,
        "typeof" => Keyword::GnuTypeof,
        "typeof_unqual" => Keyword::GnuTypeofUnqual,
        _ => return None,
    })
}

/// How many typos (a letter added, dropped, changed, or swapped with the next) turn `written` into `candidate`, if so
/// few that one is likely meant for the other. A difference in case alone counts as none.
pub fn distance(written: &str, candidate: &str) -> Option<usize> {
    if written.eq_ignore_ascii_case(candidate) {
        return (written != candidate).then_some(0);
    }
    // Reserved names are the library's own, and nobody means them by accident.
    if candidate.starts_with("__") && !written.starts_with('_') {
        return None;
    }
    // Any one-letter name is a single typo away from any other.
    let longer = written.len().max(candidate.len());
    let third = if written.len() == candidate.len() { longer / 3 } else { (longer + 1) / 3 };
    let allowed = third.min(4);
    if written.len().abs_diff(candidate.len()) > allowed || longer > 256 {
        return None;
    }
    // Each letter that only one of them has takes a typo, which rules out most names at little cost.
    let letters = |name: &str| name.chars().fold(0_u64, |set, letter| set | 1 << (letter as u32 % 64));
    let only_written = letters(written) & !letters(candidate);
    let only_candidate = letters(candidate) & !letters(written);
    if only_written.count_ones().max(only_candidate.count_ones()) as usize > allowed {
        return None;
    }
    Some(strsim::osa_distance(written, candidate)).filter(|&typos| typos <= allowed)
}

/// The candidate nearest to `written`, whatever their order: ties go to the longer common start, then alphabetically.
pub fn closest<'c>(written: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let rank = |candidate: &'c str| {
        let common_start = written.bytes().zip(candidate.bytes()).take_while(|(a, b)| a == b).count();
        Some((distance(written, candidate)?, std::cmp::Reverse(common_start), candidate))
    };
    candidates.into_iter().filter_map(rank).min().map(|(.., candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn finds_the_nearest_name() {
        assert_eq!(closest("lenght", ["width", "length", "lengths"]), Some("length"));
        assert_eq!(closest("file", ["FILE", "files"]), Some("FILE"));
        assert_eq!(closest("iq", ["q", "i"]), Some("i"));
    }

    #[test]
    fn offers_nothing_far_fetched() {
        assert_eq!(closest("x", ["y"]), None);
        assert_eq!(closest("ab", ["ac"]), None);
        assert_eq!(closest("count", ["total"]), None);
        assert_eq!(closest("off_t", ["__off_t"]), None);
    }
}
