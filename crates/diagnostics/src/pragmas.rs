//! `#pragma GCC diagnostic`, by position: the preprocessor runs ahead of the stages that warn.

use std::collections::BTreeSet;
use std::rc::Rc;

use ctyck_source::{Loc, SourceMap};
use ctyck_target::Family;

use crate::compilers::{clang_rules, is_clang_warning};
use crate::control::Setting;
use crate::option_names::{implied_level, is_known, split_level};
use crate::{Enabled, Rule, Severity, WarningFlags, catalog};

/// What a `#pragma GCC diagnostic` asks for. An option is written without `-W`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum PragmaAction {
    Push,
    Pop,
    Ignore(Box<str>),
    Warn(Box<str>),
    Error(Box<str>),
}

impl PragmaAction {
    pub(crate) fn is_known(&self, compiler: Family) -> bool {
        match self {
            PragmaAction::Push | PragmaAction::Pop => true,
            PragmaAction::Ignore(option) | PragmaAction::Warn(option) | PragmaAction::Error(option) => {
                is_known(split_level(option).0) || compiler == Family::Clang && is_clang_warning(option)
            }
        }
    }

    pub(crate) fn settings(&self, compiler: Family) -> Vec<(u16, Setting)> {
        let (option, severity) = match self {
            PragmaAction::Push | PragmaAction::Pop => return Vec::new(),
            PragmaAction::Ignore(option) => (option, None),
            PragmaAction::Warn(option) => (option, Some(Severity::Warning)),
            PragmaAction::Error(option) => (option, Some(Severity::Error)),
        };
        let (name, level) = split_level(option);
        let is_ignored = severity.is_none();
        let rules: Vec<&Rule> = match compiler {
            // Turning a group on reaches its members, and ignoring it does not.
            Family::Gcc if is_ignored => Vec::from_iter(catalog::find(name)),
            Family::Gcc => WarningFlags::rules_of(option).collect(),
            Family::Clang if is_ignored && &**option == "everything" => {
                catalog::all().filter(|rule| rule.enabled != Enabled::Always).collect()
            }
            Family::Clang => clang_rules(option, is_ignored).chain(catalog::find(name)).collect(),
        };
        let level_of = |rule: &Rule| match compiler {
            _ if is_ignored => 0,
            Family::Gcc if rule.name == name => level,
            _ => implied_level(rule.name),
        };
        rules.into_iter().map(|rule| (rule.id, Setting { severity, ..Setting::on(level_of(rule)) })).collect()
    }
}

/// What the pragmas in force say of each rule that they name, by its id.
pub(crate) type Settings = Rc<[(u16, Setting)]>;

/// The state after each pragma, in the order of reading.
#[derive(Default)]
pub(crate) struct Pragmas {
    states: Vec<State>,
    /// The rules that any pragma has named, which spares the others a search.
    named: BTreeSet<u16>,
}

struct State {
    /// The pragma's place, or the whole use of the macro that wrote it.
    start: Loc,
    end: Loc,
    settings: Settings,
    /// The index of the innermost `push` that is still open.
    open_push: Option<usize>,
}

impl State {
    fn setting(&self, rule: &Rule) -> Option<Setting> {
        self.settings.iter().find(|(id, _)| *id == rule.id).map(|&(_, setting)| setting)
    }
}

impl Pragmas {
    /// The settings in force, and then those that each `pop` in turn would bring back. Empty where there are none at all.
    #[inline]
    pub fn stack(&self) -> impl Iterator<Item = &Settings> {
        let before_push = |state: &&State| self.states.get(state.open_push?.checked_sub(1)?);
        let states = std::iter::successors(self.states.last(), before_push);
        states.take_while(|state| state.open_push.is_some() || !state.settings.is_empty()).map(|state| &state.settings)
    }

    pub fn add(&mut self, sources: &SourceMap, loc: Loc, action: &PragmaAction, changes: &[(u16, Setting)]) {
        self.named.extend(changes.iter().map(|&(id, _)| id));
        let after = |index: Option<usize>| match index {
            Some(index) => (self.states[index].settings.clone(), self.states[index].open_push),
            None => (Settings::default(), None),
        };
        let (current, open_push) = after(self.states.len().checked_sub(1));
        let (settings, open_push) = match action {
            PragmaAction::Push => (current, Some(self.states.len())),
            PragmaAction::Pop => after(open_push.and_then(|push| push.checked_sub(1))),
            _ => {
                let kept = current.iter().filter(|(id, _)| changes.iter().all(|(changed, _)| changed != id));
                (kept.chain(changes).copied().collect(), open_push)
            }
        };
        let expansions = std::iter::successors(sources.expansion(loc), |inner| sources.expansion(inner.used_at));
        let end = sources.used_at(expansions.last().map_or(loc, |outermost| outermost.use_end));
        self.states.push(State { start: sources.used_at(loc), end, settings, open_push });
    }

    /// The sink records the answer, and not the order of the files from which it follows.
    pub fn names(&self, rule: &Rule) -> bool {
        self.named.contains(&rule.id)
    }

    pub fn setting_at(&self, sources: &SourceMap, rule: &Rule, loc: Loc) -> Option<Setting> {
        if !self.names(rule) {
            return None;
        }
        sources.unrecorded(|| self.search(sources, rule, loc))
    }

    fn search(&self, sources: &SourceMap, rule: &Rule, loc: Loc) -> Option<Setting> {
        let before = &self.states[..self.states.partition_point(|state| sources.compare(state.start, loc).is_le())];
        // Locations do not tell where an argument lands among the pragmas of a macro's body, so within that macro's
        // use the rule is off if any of them turns it off.
        let used_at = sources.used_at(loc).raw();
        let around = before.iter().rev().take_while(|state| (state.start.raw()..=state.end.raw()).contains(&used_at));
        let ignored = around.filter_map(|state| state.setting(rule)).find(|setting| setting.level == 0);
        ignored.or_else(|| before.last()?.setting(rule))
    }
}
