//! A finding as it leaves its translation unit: owned data, with its places worked out.

use std::fmt;
use std::iter::successors;
use std::path::Path;

use ctyck_source::{Loc, SourceMap};

use crate::{Certainty, Class, Control, Diagnostic, Enabled, Place, Rule, Severity};

/// Of a deeper chain of macros, the notes name the innermost and the outermost.
const MAX_MACRO_NOTES: usize = 6;

/// An error or a warning.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) rule: &'static Rule,
    class: Class,
    is_breach: bool,
    /// Whether it fails the check.
    pub severity: Severity,
    /// Where the fault is. For one inside a macro, where the file uses that macro.
    pub place: Place,
    /// One line that says what is wrong.
    pub message: String,
    /// The `#include` lines that led to `place`, innermost first.
    pub included_from: Vec<Place>,
    /// Related places.
    pub notes: Vec<Remark>,
    /// The edits that together fix it, if the fix is certain.
    pub edits: Vec<Edit>,
    /// The edits that together may fix it, if that is only a guess. Every change of a name is one.
    pub guessed_edits: Vec<Edit>,
}

/// A note on a finding.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Remark {
    /// What the note points at.
    pub place: Place,
    /// What it says of that place.
    pub message: String,
}

/// A replacement of the bytes at a place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes to take out, which may be none.
    pub place: Place,
    /// What to put there.
    pub replacement: String,
}

const OF_MACRO: &str = "in the expansion of macro";

impl Remark {
    /// Whether it points into the definition of a macro that led to the finding.
    pub fn is_of_macro(&self) -> bool {
        self.message.starts_with(OF_MACRO)
    }
}

impl Finding {
    #[doc(hidden)]
    pub fn new(rule: &'static Rule, severity: Severity, place: Place, message: String) -> Finding {
        Finding {
            rule,
            class: Class::Warning,
            is_breach: rule.enabled == Enabled::Always,
            severity,
            place,
            message,
            included_from: Vec::new(),
            notes: Vec::new(),
            edits: Vec::new(),
            guessed_edits: Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn with_note(mut self, place: Place, message: String) -> Finding {
        self.notes.push(Remark { place, message });
        self
    }

    pub(crate) fn resolve(found: &Diagnostic, sources: &SourceMap, control: &Control) -> Finding {
        let place = |loc| Place::of(sources, loc);
        let includes = successors(sources.included_at(found.loc), |&loc| sources.included_at(loc));
        let notes = found.notes.iter().map(|note| (note.loc, note.message.clone()));
        let edits = found.fix_its.iter().map(|fix| {
            let start = place(fix.span.start).filter(|_| !sources.is_in_system_header(fix.span.start))?;
            Some(Edit { place: start.with_len(fix.span.len), replacement: fix.replacement.clone() })
        });
        let edits = edits.collect::<Option<_>>().unwrap_or_default();
        let (edits, guessed_edits) =
            if found.certainty == Certainty::Certain { (edits, Vec::new()) } else { (Vec::new(), edits) };
        Finding {
            rule: found.rule,
            class: found.class,
            is_breach: control.is_breach(found.class, found.severity),
            severity: found.severity,
            place: place(found.loc).unwrap_or_else(|| Place::start_of(Path::new("<built-in>").into())),
            message: found.message.clone(),
            included_from: includes.filter_map(place).collect(),
            notes: (macro_notes(sources, found.loc).into_iter().chain(notes))
                .filter_map(|(loc, message)| Some(Remark { place: place(loc)?, message }))
                .collect(),
            edits,
            guessed_edits,
        }
    }

    /// The name of its rule, which `ctyck --explain` takes.
    pub fn name(&self) -> &'static str {
        self.rule.name
    }

    /// The option that controls it, as in `-Wunused-variable` or `-Werror=unused-variable`.
    pub fn option(&self) -> Option<String> {
        let is_promoted = self.class == Class::Warning && self.severity == Severity::Error;
        let has_option = self.class != Class::Error && self.rule.enabled != Enabled::Always;
        let prefix = if is_promoted { "-Werror=" } else { "-W" };
        has_option.then(|| format!("{prefix}{}", self.rule.name))
    }

    /// Whether it is a warning, or an error only by `-Werror`. Only then can a baseline or a comment silence it.
    pub fn can_be_silenced(&self) -> bool {
        !self.is_breach
    }

    /// Its edits, be they certain or guessed.
    pub fn any_edits(&self) -> &[Edit] {
        if self.edits.is_empty() { &self.guessed_edits } else { &self.edits }
    }

    /// Every place that it holds.
    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        let notes = self.notes.iter_mut().map(|note| &mut note.place);
        let edits = self.edits.iter_mut().chain(&mut self.guessed_edits).map(|edit| &mut edit.place);
        [&mut self.place].into_iter().chain(&mut self.included_from).chain(notes).chain(edits)
    }
}

/// The first line, in cc's form.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}: {}", self.place, self.severity.as_str(), self.message)?;
        if let Some(option) = self.option() {
            write!(f, " [{option}]")?;
        }
        Ok(())
    }
}

fn macro_notes(sources: &SourceMap, loc: Loc) -> Vec<(Loc, String)> {
    let chain = successors(Some(loc), |&loc| Some(sources.expansion(loc)?.used_at));
    let mut chain = Vec::from_iter(chain.filter_map(|loc| Some((sources.spelled_at(loc), sources.expansion(loc)?))));
    // The insides of the system's macros do not help to fix the user's code.
    chain.retain(|&(spelled_at, _)| !sources.is_in_system_header(spelled_at));
    if chain.len() > MAX_MACRO_NOTES {
        chain.drain(MAX_MACRO_NOTES / 2..chain.len() - MAX_MACRO_NOTES / 2);
    }
    chain.iter().rev().map(|(at, expansion)| (*at, format!("{OF_MACRO} '{}'", expansion.name))).collect()
}
