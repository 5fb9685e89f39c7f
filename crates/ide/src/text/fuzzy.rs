//! How well a name matches what has been typed.

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Match {
    Prefix,
    PrefixInOtherCase,
    Substring,
    /// The first letter, and then others in their order: `sbad` for `strbuf_add`.
    Abbreviation,
}

pub(crate) fn match_of(typed: &[u8], name: &[u8]) -> Option<Match> {
    if name.starts_with(typed) {
        return Some(Match::Prefix);
    }
    match name.windows(typed.len()).position(|part| part.eq_ignore_ascii_case(typed)) {
        Some(0) => Some(Match::PrefixInOtherCase),
        Some(_) if typed.len() > 2 => Some(Match::Substring),
        _ => is_abbreviation(typed, name).then_some(Match::Abbreviation),
    }
}

fn is_abbreviation(typed: &[u8], name: &[u8]) -> bool {
    if !typed.first().zip(name.first()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b)) {
        return false;
    }
    let mut rest = name.iter();
    typed.iter().all(|wanted| rest.any(|byte| byte.eq_ignore_ascii_case(wanted)))
}
