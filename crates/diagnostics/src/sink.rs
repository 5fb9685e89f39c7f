//! Where the stages put what they find.

use std::cell::{Cell, RefCell};
use std::fmt::Arguments;
use std::rc::Rc;

use ctyck_source::{Loc, SourceMap, Span};

use crate::{Class, Control, PragmaAction, Rule, Severity};

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub loc: Loc,
    pub message: String,
    pub notes: Vec<Note>,
    pub fix_its: Vec<FixIt>,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub loc: Loc,
    pub message: String,
}

/// A mend that is sure to be right.
#[derive(Clone, Debug)]
pub struct FixIt {
    pub span: Span,
    pub replacement: String,
}

/// The findings of one translation unit.
pub struct Diagnostics {
    sources: Rc<SourceMap>,
    control: Control,
    pragmas: RefCell<Vec<(Loc, PragmaAction)>>,
    found: RefCell<Vec<Diagnostic>>,
    error_count: Cell<u32>,
    lacks_header: Cell<bool>,
}

impl Diagnostics {
    pub fn new(sources: Rc<SourceMap>, control: Control) -> Diagnostics {
        Diagnostics {
            sources,
            control,
            pragmas: RefCell::default(),
            found: RefCell::default(),
            error_count: Cell::new(0),
            lacks_header: Cell::new(false),
        }
    }

    pub fn sources(&self) -> &Rc<SourceMap> {
        &self.sources
    }

    /// A quick test, to ask before doing a warning's work: `false` means that it is off everywhere so far.
    #[inline]
    pub fn may_warn(&self, rule: &Rule) -> bool {
        self.control.is_on(rule)
    }

    /// Whether a warning at `loc` would be shown, given the pragmas before it and system headers.
    pub fn is_enabled(&self, rule: &Rule, loc: Loc) -> bool {
        self.severity(Class::Warning, rule, loc).is_some()
    }

    fn severity(&self, class: Class, rule: &Rule, loc: Loc) -> Option<Severity> {
        let severity = self.control.severity(class, rule)?;
        (class == Class::Error || !self.sources.is_in_system_header(loc)).then_some(severity)
    }

    /// Use the macros [`error!`](crate::error), [`warning!`](crate::warning) and their kin.
    #[cold]
    pub fn report(&self, class: Class, rule: &'static Rule, loc: Loc, message: Arguments) -> Report<'_> {
        let index = self.severity(class, rule, loc).map(|severity| {
            self.error_count.set(self.error_count.get() + u32::from(class == Class::Error));
            let (message, notes, fix_its) = (message.to_string(), Vec::new(), Vec::new());
            let mut found = self.found.borrow_mut();
            found.push(Diagnostic { rule, severity, loc, message, notes, fix_its });
            found.len() - 1
        });
        Report { sink: self, index }
    }

    /// Returns `false` if the pragma names no option that gcc has.
    pub fn pragma(&self, loc: Loc, action: PragmaAction) -> bool {
        self.pragmas.borrow_mut().push((loc, action));
        true
    }

    /// How many findings of [`Class::Error`] there have been. Code that drew one is not lowered.
    #[inline]
    pub fn error_count(&self) -> u32 {
        self.error_count.get()
    }

    /// After a missing header, unknown names are most likely its names, and are not reported.
    pub fn note_missing_header(&self) {
        self.lacks_header.set(true);
    }

    pub fn lacks_header(&self) -> bool {
        self.lacks_header.get()
    }

    /// The findings so far, in the order of the source.
    pub fn take(&self) -> Vec<Diagnostic> {
        let mut found = self.found.take();
        found.sort_by(|a, b| self.sources.compare(a.loc, b.loc));
        found
    }
}

/// Adds to a finding that was just reported. Does nothing if that finding is silenced.
#[derive(Clone, Copy)]
pub struct Report<'d> {
    sink: &'d Diagnostics,
    index: Option<usize>,
}

impl Report<'_> {
    pub fn is_shown(self) -> bool {
        self.index.is_some()
    }

    /// A note on something built in, at [`Loc::NONE`], is left out.
    pub fn note(self, loc: Loc, message: Arguments) -> Self {
        if let Some(index) = self.index.filter(|_| !loc.is_none()) {
            let note = Note { loc, message: message.to_string() };
            self.sink.found.borrow_mut()[index].notes.push(note);
        }
        self
    }

    /// A mend inside a macro's body is left out, since it would change the macro's other uses.
    pub fn fix_it(self, span: Span, replacement: &str) -> Self {
        if let Some(index) = self.index.filter(|_| !span.start.is_in_macro_body()) {
            self.sink.found.borrow_mut()[index].fix_its.push(FixIt { span, replacement: replacement.to_owned() });
        }
        self
    }
}

/// `error!(diagnostics, RULE, loc, "format", arguments…)` reports a [`Class::Error`], and gives its [`Report`].
#[macro_export]
macro_rules! error {
    ($sink:expr, $rule:ident, $loc:expr, $($message:tt)+) => {
        $sink.report($crate::Class::Error, $crate::catalog::$rule, $loc, format_args!($($message)+))
    };
}

/// As [`error!`], for a [`Class::Permerror`].
#[macro_export]
macro_rules! permerror {
    ($sink:expr, $rule:ident, $loc:expr, $($message:tt)+) => {
        $sink.report($crate::Class::Permerror, $crate::catalog::$rule, $loc, format_args!($($message)+))
    };
}

/// As [`error!`], for a [`Class::Pedwarn`].
#[macro_export]
macro_rules! pedwarn {
    ($sink:expr, $rule:ident, $loc:expr, $($message:tt)+) => {
        $sink.report($crate::Class::Pedwarn, $crate::catalog::$rule, $loc, format_args!($($message)+))
    };
}

/// As [`error!`], for a [`Class::Warning`].
#[macro_export]
macro_rules! warning {
    ($sink:expr, $rule:ident, $loc:expr, $($message:tt)+) => {
        $sink.report($crate::Class::Warning, $crate::catalog::$rule, $loc, format_args!($($message)+))
    };
}
