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

/// The branch may be meant for other sizes, for a function that is weak there, or to stand in for what this system has.
const DEPEND_ON_SYSTEM: [&Rule; 6] =
    [ADDRESS, STATIC_ASSERT, CONDITION, MACRO_REDEFINED, IMPLICIT_INT, BUILTIN_DECLARATION_MISMATCH];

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
        let promises_too_much = || wish.defined().any(|name| coverage.announces_declarations(name));
        evidence.lacks_surroundings = !evidence.lines_with_lack.is_empty() || promises_too_much();
        evidence
    }

    fn shows_lack(&self, finding: &Finding) -> bool {
        let is_unknown_constant = is(finding, UNDECLARED) && !is_variable_name(word_at(&finding.place));
        let is_foreign_member = is(finding, NO_MEMBER) && self.points_to_system(finding);
        // Another compiler's keyword, as `__declspec` is, or a macro of a header that is not here.
        let is_unknown_keyword =
            is(finding, SYNTAX) && finding.edits.is_empty() && is_like_macro(word_at(&finding.place));
        // Another system's function of this name, whose result may differ too.
        let is_foreign_call = is(finding, INVALID_CALL) && self.may_differ_elsewhere(finding);
        is_unknown_constant
            || is(finding, UNDECLARED) && (is_pasted(finding) || self.is_announced(word_at(&finding.place)))
            || is_foreign_member
            || is_unknown_keyword
            || is_foreign_call
            || self.clashes_with_alternative(finding)
            || SHOW_LACK.iter().any(|rule| is(finding, rule))
    }

    /// Whether one of the macros is named for the thing, as `HAVE_OPTRESET` is for `optreset`, and so says that it exists.
    fn is_announced(&self, name: &[u8]) -> bool {
        let name = String::from_utf8_lossy(name);
        let has_word = |macro_name: &str, word: &str| macro_name.split('_').any(|own| own.eq_ignore_ascii_case(word));
        self.wish.defined().any(|macro_name| name.split('_').all(|word| has_word(macro_name, word)))
    }

    /// Whether it declares again what stands under another condition. The two are then alternatives, of which a build
    /// takes one, though their conditions do not say so.
    fn clashes_with_alternative(&self, finding: &Finding) -> bool {
        let own_file = self.coverage.file_at(finding.place.physical_path());
        let is_conditional = |place: &Place| {
            let Some(file) = self.coverage.file_at(place.physical_path()) else { return false };
            let tree = &self.coverage.files[file].tree;
            tree.innermost_at(place.range().start).is_some_and(|group| {
                let holds_both =
                    own_file == Some(file) && tree.groups[group].body.contains(&finding.place.range().start);
                !holds_both && !tree.is_guard(group)
            })
        };
        is(finding, REDECLARATION)
            && finding.notes.iter().any(|note| !note.is_of_macro() && is_conditional(&note.place))
    }

    pub fn shows_fault(&self, finding: &Finding) -> bool {
        let is_in_system_header = !finding.included_from.is_empty() && !self.is_of_project(&finding.place);
        let is_explained = self.shows_lack(finding)
            || is_in_system_header
            || self.may_differ_elsewhere(finding)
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

    /// Whether it rests on a declaration of the system's, which another system may make otherwise.
    fn may_differ_elsewhere(&self, finding: &Finding) -> bool {
        self.points_to_system(finding) && !is_about_count_of_known_function(finding)
    }

    /// Whether a note points to a declaration outside the project.
    fn points_to_system(&self, finding: &Finding) -> bool {
        let mut declarations = finding.notes.iter().filter(|note| !note.is_of_macro());
        declarations.any(|note| !self.is_of_project(&note.place))
    }

    fn is_of_project(&self, place: &Place) -> bool {
        self.coverage.file_at(place.physical_path()).is_some()
    }

    fn uses_guessed_macro(&self, finding: &Finding) -> bool {
        let is_guessed = |word: &[u8]| str::from_utf8(word).is_ok_and(|name| self.wish.changed.contains_key(name));
        spelled_places(finding).any(|place| words(place.line_text()).any(is_guessed))
    }

    /// Whether other flags may declare the name: in another group that the build leaves out, or in a header that only
    /// such a group includes.
    fn may_be_declared_elsewhere(&self, finding: &Finding) -> bool {
        let own_file = self.coverage.file_at(finding.place.physical_path());
        let mut files = self.survey.iter().flat_map(|survey| &survey.files);
        let is_in_other_group = files.any(|(path, text)| {
            possible_declarations(text.text(), finding).any(|at| {
                let Some(index) = self.coverage.file_at(path) else { return true };
                let file = &self.coverage.files[index];
                let own_group = file.tree.innermost_at(finding.place.range().start).filter(|_| own_file == Some(index));
                file.tree.innermost_at(at).is_some_and(|group| !file.is_taken[group] && Some(group) != own_group)
            })
        });
        is_in_other_group
            || self.coverage.unread_headers().iter().any(|text| possible_declarations(text, finding).next().is_some())
    }
}

/// Its own place, and those in the macros that led to it.
pub(super) fn spelled_places(finding: &Finding) -> impl Iterator<Item = &Place> {
    let of_macros = finding.notes.iter().filter(|note| note.is_of_macro()).map(|note| &note.place);
    [&finding.place].into_iter().chain(of_macros)
}

fn is(finding: &Finding, rule: &Rule) -> bool {
    finding.name() == rule.name
}

/// Whether `##` made the name. Its declaration is then made so too, and cannot be looked for in the text.
fn is_pasted(finding: &Finding) -> bool {
    let is_at_operator = |place: &Place| place.file_text()[place.range().start..].starts_with(b"##");
    spelled_places(finding).any(is_at_operator)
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

/// The offsets at which a text may declare the name that a finding misses, or define it as a macro.
fn possible_declarations<'t>(text: &'t [u8], finding: &'t Finding) -> impl Iterator<Item = usize> {
    let name = word_at(&finding.place);
    let is_in_word = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let is_whole_word = move |&at: &usize| !is_in_word(text[..at].last()) && !is_in_word(text.get(at + name.len()));
    memchr::memmem::find_iter(text, name).filter(is_whole_word).filter(move |&at| {
        let before = text[..at].trim_ascii_end();
        match before.last() {
            Some(b'*' | b',' | b'}') => true,
            // A member is used only after `.` or `->`, so this is a macro that declares it.
            Some(b'(') => is(finding, NO_MEMBER),
            last => is_in_word(last) && !before.ends_with(b"return"),
        }
    })
}
