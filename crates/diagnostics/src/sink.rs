//! Where the stages put what they find.

use std::cell::{Cell, RefCell};
use std::fmt::Arguments;
use std::rc::Rc;

use ctyck_source::{Loc, SourceMap, Span, Tracked};

use crate::catalog::{CPP, ID_LIMIT, LIMIT};
use crate::ignores::IgnoresByFile;
use crate::pragmas::Pragmas;
use crate::recording::Log;
use crate::{Certainty, Class, Control, Finding, FixIt, PragmaAction, Rule, Severity, Understanding};

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub class: Class,
    pub severity: Severity,
    pub loc: Loc,
    pub message: String,
    pub notes: Vec<Note>,
    pub fix_its: Vec<FixIt>,
    /// Of the fix-its together. With none, it is a guess.
    pub certainty: Certainty,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub loc: Loc,
    pub message: String,
}

/// Past this many findings in one unit, further ones are only counted.
const MAX_KEPT: usize = 10_000;

/// What the user's code does with the value of a system header's macro, as in `int n = NULL`, is still reported.
const SEEN_THROUGH_SYSTEM_MACROS: [&str; 16] = [
    "alloca",
    "conversion",
    "discarded-qualifiers",
    "float-conversion",
    "format",
    "implicit-function-declaration",
    "incompatible-pointer-types",
    "int-conversion",
    "maybe-uninitialized",
    "nonnull",
    "overflow",
    "pointer-sign",
    "return-type",
    "sign-conversion",
    "traditional-conversion",
    "uninitialized",
];

/// The findings of one translation unit.
pub struct Diagnostics {
    pub(crate) control: Control,
    pub(crate) sources: Rc<SourceMap>,
    /// For each rule, the level that the options give, or else the first pragma that turned it on.
    pub(crate) levels: [Cell<u8>; ID_LIMIT],
    /// The ids and levels of the rules that pragmas have turned on in `levels`, in order.
    pub(crate) raised: RefCell<Vec<(u16, u8)>>,
    pub(crate) pragmas: RefCell<Pragmas>,
    /// Read only under a limit on errors.
    pub(crate) ignores: RefCell<IgnoresByFile>,
    pub(crate) understanding: RefCell<Tracked<Understanding>>,
    pub(crate) found: RefCell<Vec<Diagnostic>>,
    /// The index in `found` of the first fix whose certainty is up to the checker.
    pub(crate) first_unsettled_fix: Cell<Option<usize>>,
    pub(crate) counts: Cell<Counts>,
    /// From the last `#include` or end of a header to the end of the file being read.
    pub(crate) segment: Cell<(Loc, Loc)>,
    pub(crate) log: RefCell<Option<Log>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Counts {
    /// Of [`Class::Error`].
    hard_errors: u32,
    /// Of [`Severity::Error`].
    errors: u32,
    /// Searches for a similar name.
    searches: u32,
    dropped: u32,
    gravest_dropped: Option<Severity>,
    is_stopped: bool,
}

impl Diagnostics {
    pub fn new(sources: Rc<SourceMap>, control: Control) -> Diagnostics {
        Diagnostics {
            sources,
            levels: std::array::from_fn(|id| Cell::new(control.settings[id].level)),
            control,
            pragmas: RefCell::default(),
            ignores: RefCell::default(),
            raised: RefCell::default(),
            found: RefCell::default(),
            first_unsettled_fix: Cell::default(),
            counts: Cell::default(),
            understanding: RefCell::default(),
            segment: Cell::default(),
            log: RefCell::default(),
        }
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Whether any pragma of the unit so far speaks of the rule.
    pub fn has_pragma_for(&self, rule: &Rule) -> bool {
        self.pragmas.borrow().names(rule)
    }

    pub fn sources(&self) -> &Rc<SourceMap> {
        &self.sources
    }

    /// A quick test, to ask before doing a warning's work: `false` means that it is off everywhere so far.
    #[inline]
    pub fn may_warn(&self, rule: &Rule) -> bool {
        self.level(rule) != 0
    }

    /// The `N` of `-Wname=N`, or zero if the rule is off.
    #[inline]
    pub fn level(&self, rule: &Rule) -> u8 {
        self.levels[usize::from(rule.id)].get()
    }

    /// The `N` of an option such as `-Wlarger-than=N`.
    pub fn byte_limit(&self, rule: &Rule) -> Option<u64> {
        self.control.byte_limits.iter().find(|&&(id, _)| id == rule.id).map(|&(_, limit)| limit)
    }

    /// Whether a warning at `loc` would be shown, given the pragmas before it and system headers.
    #[inline]
    pub fn is_enabled(&self, rule: &'static Rule, loc: Loc) -> bool {
        self.may_warn(rule) && self.severity(Class::Warning, rule, loc).is_some()
    }

    /// The severity that a finding would have, unless it is silenced.
    pub fn severity(&self, class: Class, rule: &'static Rule, loc: Loc) -> Option<Severity> {
        let by_pragma = self.pragmas.borrow().setting_at(&self.sources, rule, loc);
        self.log_setting(rule, loc, by_pragma);
        let setting = by_pragma.unwrap_or_else(|| self.control.setting(rule));
        self.control.severity(class, setting, || self.is_system_code(rule, loc))
    }

    fn is_system_code(&self, rule: &Rule, loc: Loc) -> bool {
        // A header's `#warning` is meant for its user.
        if rule != CPP && self.sources.is_in_system_header(loc) {
            return true;
        }
        loc.is_in_macro_body()
            && !SEEN_THROUGH_SYSTEM_MACROS.contains(&rule.name)
            && self.sources.is_in_system_header(self.sources.spelled_at(loc))
    }

    /// Use the macros [`error!`](crate::error), [`warning!`](crate::warning) and their kin.
    #[cold]
    pub fn report(&self, class: Class, rule: &'static Rule, loc: Loc, message: Arguments) -> Report<'_> {
        let silenced = Report { sink: self, index: None };
        let mut counts = self.counts.get();
        // Even one that is dropped keeps its code from the later stages.
        if class == Class::Error {
            counts.hard_errors = counts.hard_errors.saturating_add(1);
            self.counts.set(counts);
        }
        let is_off = class != Class::Error && !self.may_warn(rule);
        if is_off || self.is_stopped() {
            return silenced;
        }
        let Some(mut severity) = self.severity(class, rule, loc) else { return silenced };
        let is_promoted = severity == Severity::Error && !self.control.is_breach(class, severity);
        // One that a comment silences is dropped later, and must not end the unit before then.
        if is_promoted && self.limits_errors() && self.is_ignored(rule, loc) {
            severity = Severity::Warning;
        }
        if self.may_follow_from_missing_header(class, rule) {
            return silenced;
        }
        // A flood of warnings must not hide the errors.
        let rank = if severity == Severity::Error {
            counts.errors = counts.errors.saturating_add(1);
            counts.errors as usize
        } else {
            self.found.borrow().len() + 1
        };
        self.counts.set(counts);
        if rank > MAX_KEPT {
            self.add_dropped((1, Some(severity)));
            return silenced;
        }
        let message = message.to_string();
        let mut found = self.found.borrow_mut();
        found.push(Diagnostic {
            rule,
            class,
            severity,
            loc,
            message,
            notes: Vec::new(),
            fix_its: Vec::new(),
            certainty: Certainty::Guess,
        });
        Report { sink: self, index: Some(found.len() - 1) }
    }

    /// Returns `false` if the pragma names no option that gcc has.
    pub fn pragma(&self, loc: Loc, action: &PragmaAction) -> bool {
        self.log_pragma(loc, action);
        let changes = action.settings(self.control.compiler);
        for &(id, setting) in &changes {
            let level = &self.levels[usize::from(id)];
            if level.get() == 0 && setting.level != 0 {
                level.set(setting.level);
                self.raised.borrow_mut().push((id, setting.level));
            }
        }
        self.pragmas.borrow_mut().add(&self.sources, loc, action, &changes);
        action.is_known(self.control.compiler)
    }

    /// Makes ready for another unit.
    pub fn reset(&self) {
        let Diagnostics {
            control: _,
            sources: _,
            levels,
            raised,
            pragmas,
            ignores,
            understanding,
            found,
            first_unsettled_fix,
            counts,
            segment,
            log,
        } = self;
        for (id, _) in raised.take() {
            levels[usize::from(id)].set(0);
        }
        pragmas.take();
        ignores.take();
        understanding.take();
        found.take();
        first_unsettled_fix.take();
        counts.take();
        segment.take();
        log.take();
    }

    /// Whether an error has ended the unit.
    pub fn is_stopped(&self) -> bool {
        self.counts.get().is_stopped
    }

    /// Drops every later finding, after an error that ends the unit.
    pub fn stop(&self) {
        self.counts.set(Counts { is_stopped: true, ..self.counts.get() });
    }

    /// How many findings past the cap were only counted, and the gravest of them. The count starts anew.
    pub fn take_dropped(&self) -> (u32, Option<Severity>) {
        let counts = self.counts.replace(Counts { dropped: 0, gravest_dropped: None, ..self.counts.get() });
        (counts.dropped, counts.gravest_dropped)
    }

    /// Counts findings that another sink has dropped.
    pub fn add_dropped(&self, (count, gravest): (u32, Option<Severity>)) {
        let mut counts = self.counts.get();
        counts.dropped = counts.dropped.saturating_add(count);
        counts.gravest_dropped = counts.gravest_dropped.max(gravest);
        self.counts.set(counts);
    }

    /// How many findings have been reported and not silenced.
    pub fn found_count(&self) -> usize {
        self.found.borrow().len() + self.counts.get().dropped as usize
    }

    /// Whether a finding may come with a search for a similar name. A search reads every name, so a unit gets few.
    pub fn take_search(&self) -> bool {
        if !self.has_searches_left() {
            return false;
        }
        self.counts.update(|counts| Counts { searches: counts.searches + 1, ..counts });
        true
    }

    pub fn has_searches_left(&self) -> bool {
        const MAX_SEARCHES: u32 = 100;
        self.counts.get().searches < MAX_SEARCHES
    }

    /// Whether `-fmax-errors` or `-Wfatal-errors` is given.
    pub fn limits_errors(&self) -> bool {
        self.control.max_errors != 0
    }

    /// Whether `-fmax-errors` or `-Wfatal-errors` asks to stop.
    #[inline]
    pub fn has_enough_errors(&self) -> bool {
        self.limits_errors() && self.counts.get().errors >= self.control.max_errors
    }

    /// How many findings of [`Class::Error`] there have been. Code that drew one is not lowered.
    #[inline]
    pub fn error_count(&self) -> u32 {
        self.counts.get().hard_errors
    }

    /// Moves out the findings so far, in the order of the source.
    pub fn take(&self) -> Vec<Diagnostic> {
        self.first_unsettled_fix.take();
        let mut found = self.found.take();
        found.sort_by(|a, b| self.sources.compare(a.loc, b.loc));
        found
    }

    /// The findings so far as owned data, in the order of the source.
    pub fn findings(&self) -> Vec<Finding> {
        let found = self.found.borrow();
        let mut sorted = Vec::from_iter(found.iter());
        sorted.sort_by(|a, b| self.sources.compare(a.loc, b.loc));
        sorted.dedup_by(|a, b| (a.loc, a.severity, &a.message) == (b.loc, b.severity, &b.message));
        let mut errors = sorted.iter().enumerate().filter(|(_, found)| found.severity == Severity::Error);
        if let Some(last_error) = self.control.max_errors.checked_sub(1)
            && let Some((index, _)) = errors.nth(last_error as usize)
        {
            sorted.truncate(index + 1);
        }
        let mut findings =
            Vec::from_iter(sorted.iter().map(|found| Finding::resolve(found, &self.sources, &self.control)));
        let Counts { dropped, gravest_dropped, .. } = self.counts.get();
        if let (Some(severity), Some(last)) = (gravest_dropped, findings.last()) {
            let message = format!("{dropped} more findings are not shown: the limit for one file is {MAX_KEPT}");
            findings.push(Finding::new(LIMIT, severity, last.place.clone(), message));
        }
        findings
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

    /// A fix inside a macro's body is left out, since it would change the macro's other uses.
    pub fn fix_it(self, span: Span, replacement: &str, certainty: Certainty) -> Self {
        let Some(index) = self.index.filter(|_| !span.start.is_in_macro_body()) else { return self };
        let found = &mut self.sink.found.borrow_mut()[index];
        found.fix_its.push(FixIt { span, replacement: replacement.to_owned() });
        // After a missing header, an unknown macro may stand for what seems to be missing.
        found.certainty = if self.sink.lacks_header() { Certainty::Guess } else { certainty };
        if found.certainty.awaits_checker().is_some() {
            self.sink.first_unsettled_fix.update(|first| first.or(Some(index)));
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
