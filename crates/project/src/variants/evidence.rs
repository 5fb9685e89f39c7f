//! Tells a branch that is wrong from one that only lacks its surroundings here.
//!
//! A branch for another system or library calls functions and names types that nothing declares. In such a branch only
//! those faults are believed that no missing declaration could explain. In any branch, nothing is believed of a line that
//! uses a macro whose value is a guess, nor of a clash with this system's own declarations.

use ctyck_diagnostics::catalog::*;
use ctyck_diagnostics::{Finding, Place, Rule, Severity};
use ctyck_preprocess::Survey;
use ctyck_source::plain_text::{Piece, pieces};
use rustc_hash::FxHashSet;

use super::coverage::Coverage;
use super::named::says_unused;
use super::wishes::Wish;

const SHOW_LACK: [&Rule; 4] = [MISSING_HEADER, UNKNOWN_TYPE, IMPLICIT_FUNCTION_DECLARATION, INCOMPLETE_TYPE];

/// The branch may be meant for other sizes, or to stand in for what this system has.
const DEPEND_ON_SYSTEM: [&Rule; 5] =
    [STATIC_ASSERT, CONDITION, MACRO_REDEFINED, IMPLICIT_INT, BUILTIN_DECLARATION_MISMATCH];

pub(super) struct Evidence<'a> {
    wish: &'a Wish,
    survey: Option<&'a Survey>,
    coverage: &'a Coverage,
    lacks_surroundings: bool,
    /// Those on which something is lacking.
    lines_with_lack: FxHashSet<u32>,
}

impl<'a> Evidence<'a> {
    /// `findings` are all that the wish has brought.
    pub fn new(
        findings: &[&Finding],
        wish: &'a Wish,
        survey: Option<&'a Survey>,
        coverage: &'a Coverage,
    ) -> Evidence<'a> {
        let mut evidence =
            Evidence { wish, survey, coverage, lacks_surroundings: false, lines_with_lack: FxHashSet::default() };
        let lacks = findings.iter().filter(|finding| evidence.shows_lack(finding));
        evidence.lines_with_lack = lacks.map(|finding| finding.place.line).collect();
        evidence.lacks_surroundings = !evidence.lines_with_lack.is_empty();
        evidence
    }

    fn shows_lack(&self, finding: &Finding) -> bool {
        let is_unknown_constant = is(finding, UNDECLARED) && !is_variable_name(word_at(&finding.place));
        let is_foreign_member = is(finding, NO_MEMBER) && self.points_to_system(finding);
        // Another compiler's keyword, as `__declspec` is, or a macro of a header that is not here.
        let is_unknown_keyword =
            is(finding, SYNTAX) && finding.edits.is_empty() && is_like_macro(word_at(&finding.place));
        is_unknown_constant || is_foreign_member || is_unknown_keyword || SHOW_LACK.iter().any(|rule| is(finding, rule))
    }

    pub fn shows_fault(&self, finding: &Finding) -> bool {
        let is_explained = self.shows_lack(finding)
            || self.points_to_system(finding) && !is_about_count_of_known_function(finding)
            || says_unused(finding)
            || DEPEND_ON_SYSTEM.iter().any(|rule| is(finding, rule))
            || self.uses_guessed_macro(finding);
        if is_explained {
            return false;
        }
        if is(finding, UNDECLARED) || is(finding, NO_MEMBER) && !finding.notes.is_empty() {
            let is_like_typo = is(finding, NO_MEMBER) || !self.lacks_surroundings || !finding.guessed_edits.is_empty();
            return is_like_typo && !self.may_be_declared_elsewhere(finding);
        }
        if !self.lacks_surroundings {
            return true;
        }
        let is_self_evident = is(finding, INVALID_CALL) || !finding.edits.is_empty();
        finding.severity == Severity::Error && is_self_evident && !self.lines_with_lack.contains(&finding.place.line)
    }

    /// Whether a note points to a declaration outside the project.
    fn points_to_system(&self, finding: &Finding) -> bool {
        let mut declarations = finding.notes.iter().filter(|note| !note.is_of_macro());
        declarations.any(|note| self.coverage.file_at(note.place.physical_path()).is_none())
    }

    fn uses_guessed_macro(&self, finding: &Finding) -> bool {
        let of_macros = finding.notes.iter().filter(|note| note.is_of_macro()).map(|note| &note.place);
        let is_guessed = |word: &[u8]| str::from_utf8(word).is_ok_and(|name| self.wish.changed.contains_key(name));
        [&finding.place].into_iter().chain(of_macros).any(|place| words(place.line_text()).any(is_guessed))
    }

    /// Whether the unit's own files spell the name in another group that the build leaves out, where other flags may
    /// declare it.
    fn may_be_declared_elsewhere(&self, finding: &Finding) -> bool {
        let name = word_at(&finding.place);
        let own_file = self.coverage.file_at(finding.place.physical_path());
        let finder = memchr::memmem::Finder::new(name);
        let is_word = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        let mut files =
            self.survey.iter().flat_map(|survey| &survey.files).filter(|(_, text)| finder.find(text.text()).is_some());
        files.any(|(path, _)| {
            let Some(index) = self.coverage.file_at(path) else { return true };
            let file = &self.coverage.files[index];
            let text = file.text.text();
            let own_group = file.tree.innermost_at(finding.place.range().start).filter(|_| own_file == Some(index));
            let mut uses =
                finder.find_iter(text).filter(|&at| !is_word(text[..at].last()) && !is_word(text.get(at + name.len())));
            uses.any(|at| {
                let group =
                    file.tree.innermost_at(at).filter(|&group| !file.is_taken[group] && Some(group) != own_group);
                group.is_some() && is_like_declaration(&text[..at])
            })
        })
    }
}

fn is(finding: &Finding, rule: &Rule) -> bool {
    finding.name() == rule.name
}

/// The standard library's functions take the same arguments on every system.
fn is_about_count_of_known_function(finding: &Finding) -> bool {
    let is_standard =
        |place: &Place| ctyck_parser::standard_names::header_of(&String::from_utf8_lossy(word_at(place))).is_some();
    is(finding, INVALID_CALL) && finding.notes.last().is_some_and(|note| is_standard(&note.place))
}

fn word_at(place: &Place) -> &[u8] {
    &place.file_text()[place.range()]
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    pieces(line).filter(|(piece, _)| *piece == Piece::Word).map(|(_, range)| &line[range])
}

/// A system's constants have capitals, or start with an underscore.
fn is_variable_name(name: &[u8]) -> bool {
    name.first().is_some_and(u8::is_ascii_lowercase)
}

fn is_like_macro(word: &[u8]) -> bool {
    word.first().is_some_and(|&first| first == b'_' || first.is_ascii_uppercase())
}

/// Whether a name after this text may be being declared, or defined as a macro.
fn is_like_declaration(before: &[u8]) -> bool {
    let before = before.trim_ascii_end();
    let follows_word = before.last().is_some_and(|last| last.is_ascii_alphanumeric() || b"_*,}".contains(last));
    follows_word && !before.ends_with(b"return")
}
