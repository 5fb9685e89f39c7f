//! From a group's conditions to its *wish*: the values of macros that may reach it.

use std::collections::BTreeMap;

use ctyck_preprocess::MacroOption;

use super::condition::Condition;
use super::coverage::Reason;
use super::groups::GroupTree;
use super::macros::{Macros, Owner, Value};

/// A group that lies deeper, or after more `#elif` lines, is not tried.
const MAX_CONDITIONS: usize = 64;

/// The values that some macros must have.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub(super) struct Wish {
    /// These differ from the build's.
    pub changed: BTreeMap<String, Value>,
    /// These must stay as they are.
    kept: BTreeMap<String, Value>,
}

/// What one group's condition must come to.
struct Goal {
    group: usize,
    truth: bool,
    /// It is so in the build.
    is_met: bool,
}

impl Wish {
    pub fn for_group(tree: &GroupTree, group: usize, is_taken: &[bool], macros: &Macros) -> Result<Wish, Reason> {
        let mut goals = Vec::new();
        for around in tree.enclosing(group) {
            if tree.groups[around].has_error {
                return Err(Reason::Error);
            }
            let is_met = is_taken[around];
            goals.push(Goal { group: around, truth: true, is_met });
            goals.extend(tree.earlier(around).take(MAX_CONDITIONS).map(|group| Goal { group, truth: false, is_met }));
            if goals.len() > MAX_CONDITIONS {
                return Err(Reason::Limit);
            }
        }
        let mut solver = Solver { macros, wish: Wish::default(), obstacle: None };
        // What must be true says more about the macros' values than what must be false.
        goals.reverse();
        goals.sort_by_key(|goal| (!goal.is_met, !goal.truth));
        for Goal { group, truth, is_met } in goals {
            let condition = &tree.groups[group].condition;
            if is_met {
                condition.visit_macros(&mut |name| solver.keep(name));
            } else if !solver.make(condition, truth) {
                let reason = if condition.has_macros() { Reason::NotReached } else { Reason::Never };
                return Err(solver.obstacle.unwrap_or(reason));
            }
        }
        if solver.wish.changed.is_empty() {
            Err(solver.obstacle.unwrap_or(Reason::NotReached))
        } else {
            Ok(solver.wish)
        }
    }

    pub fn fits(&self, other: &Wish) -> bool {
        let has_no_other = |name: &String, value| {
            !other.kept.contains_key(name) && other.changed.get(name).is_none_or(|theirs| theirs == value)
        };
        self.changed.iter().all(|(name, value)| has_no_other(name, value))
            && self.kept.keys().all(|name| !other.changed.contains_key(name))
    }

    pub fn add(&mut self, other: &Wish) {
        self.changed.extend(other.changed.clone());
        self.kept.extend(other.kept.clone());
    }

    /// The macros that it gives a value.
    pub fn defined(&self) -> impl Iterator<Item = &str> {
        self.changed.iter().filter(|(_, value)| **value != Value::Undefined).map(|(name, _)| name.as_str())
    }

    pub fn options(&self) -> Vec<MacroOption> {
        let mut options = Vec::new();
        for (name, value) in &self.changed {
            options.push(MacroOption::Undefine(name.clone()));
            if let Value::Number(number) = value {
                options.push(MacroOption::Define(format!("{name}={number}")));
            }
        }
        options
    }

    /// As they would be given to a compiler.
    pub fn flags(&self) -> String {
        let flag = |(name, value): (&String, &Value)| match value {
            Value::Number(1) => format!("-D{name}"),
            Value::Number(number) => format!("-D{name}={number}"),
            _ => format!("-U{name}"),
        };
        Vec::from_iter(self.changed.iter().map(flag)).join(" ")
    }
}

struct Solver<'a> {
    macros: &'a Macros<'a>,
    wish: Wish,
    /// The first macro that would have had to change, and may not.
    obstacle: Option<Reason>,
}

impl Solver<'_> {
    fn value(&self, name: &str) -> Value {
        self.wish.changed.get(name).copied().unwrap_or_else(|| self.macros.get(name).value)
    }

    fn keep(&mut self, name: &str) {
        if !self.wish.changed.contains_key(name) {
            self.wish.kept.insert(name.to_owned(), self.value(name));
        }
    }

    /// What cannot be worked out is hoped to be as wanted: the trial will show.
    fn make(&mut self, condition: &Condition, truth: bool) -> bool {
        match (condition, truth) {
            (Condition::Constant(value), _) => *value == truth,
            (Condition::Opaque, _) => true,
            (Condition::Not(inner), _) => self.make(inner, !truth),
            (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                parts.iter().all(|part| self.make(part, truth))
            }
            (Condition::All(parts) | Condition::Any(parts), _) => self.make_one(parts, truth),
            (Condition::Defined(name), _) => {
                let candidates = [Value::Number(1), Value::Undefined];
                self.make_macro(name, &candidates, |value| (value != Value::Undefined) == truth)
            }
            (Condition::Compare(name, relation, number), _) => {
                let candidates = [1, *number, number.saturating_add(1), 0, number.saturating_sub(1)].map(Value::Number);
                self.make_macro(name, &candidates, |value| match value {
                    Value::Number(value) => relation.holds(value, *number) == truth,
                    Value::Undefined => relation.holds(0, *number) == truth,
                    Value::Text => true,
                })
            }
        }
    }

    /// The part that needs the fewest changes is taken, unless all that speaks for it is hope.
    fn make_one(&mut self, parts: &[Condition], truth: bool) -> bool {
        let before = self.wish.clone();
        let mut best = None;
        for part in parts {
            if self.make(part, truth) {
                let cost = (matches!(part, Condition::Opaque), self.wish.changed.len());
                if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                    best = Some((cost, self.wish.clone()));
                }
            }
            self.wish = before.clone();
        }
        let Some((_, wish)) = best else { return false };
        self.wish = wish;
        true
    }

    fn make_macro(&mut self, name: &str, candidates: &[Value], is_wanted: impl Fn(Value) -> bool) -> bool {
        if is_wanted(self.value(name)) {
            self.keep(name);
            return true;
        }
        let owner = self.macros.get(name).owner;
        let is_allowed = |value: &Value| owner == Owner::Build || owner == Owner::Default && *value != Value::Undefined;
        // A macro that only has to be defined may still take another value.
        let was_only_defined = self.wish.changed.get(name) == Some(&Value::Number(1));
        let is_free = !self.wish.kept.contains_key(name) && !self.wish.changed.contains_key(name);
        let is_open = |value: &Value| is_free || was_only_defined && *value != Value::Undefined;
        let mut possible = candidates.iter().copied().filter(is_allowed).filter(is_open);
        if let Some(value) = possible.find(|&value| is_wanted(value)) {
            self.wish.changed.insert(name.to_owned(), value);
            return true;
        }
        if self.obstacle.is_none() {
            self.obstacle = match owner {
                Owner::System => Some(Reason::SystemMacro(name.to_owned())),
                Owner::Project | Owner::Default => Some(Reason::ProjectMacro(name.to_owned())),
                Owner::Build => None,
            };
        }
        false
    }
}
