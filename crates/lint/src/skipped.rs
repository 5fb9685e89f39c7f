//! Jumps into the scope of a variable, past its initializer.
//!
//! The initialized variables are numbered in the order of the source. Their scopes nest, so a jump enters some scope
//! only if it enters the innermost one at its target.

use std::ops::RangeInclusive;

use ctyck_diagnostics::warning;
use ctyck_scope::{Symbol, SymbolFlags};
use ctyck_source::Loc;
use ctyck_typed::{Function, LabelId, LabelInfo, Stmt, StmtKind};
use rustc_hash::FxHashMap;

use crate::Lint;

struct Variable {
    symbol: Symbol,
    /// The first and the last of the statements in its scope, by their numbers.
    scope: RangeInclusive<u32>,
}

#[derive(Default)]
struct Survey {
    statement_count: u32,
    variables: Vec<Variable>,
    /// Indices of `variables`, from the outermost in.
    in_scope: Vec<usize>,
    innermost_at: FxHashMap<LabelId, usize>,
    /// The number of the statement that jumps, its target, and the place of a `goto`.
    jumps: Vec<(u32, LabelId, Option<Loc>)>,
}

impl Survey {
    fn scope<'s, 'a: 's>(&mut self, statements: impl IntoIterator<Item = &'s Stmt<'a>>) {
        let outer = self.in_scope.len();
        for statement in statements {
            self.statement(statement);
        }
        for index in self.in_scope.drain(outer..) {
            let scope = &mut self.variables[index].scope;
            *scope = *scope.start()..=self.statement_count;
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        self.statement_count += 1;
        let number = self.statement_count;
        match statement.kind {
            StmtKind::Declarations(list) => {
                let automatic = list.iter().filter(|declared| declared.symbol.is(SymbolFlags::AUTOMATIC));
                for declared in automatic.filter(|declared| declared.initializer.is_some()) {
                    self.in_scope.push(self.variables.len());
                    self.variables.push(Variable { symbol: declared.symbol, scope: number..=number });
                }
            }
            StmtKind::Labeled(labeled) => {
                if let Some(&innermost) = self.in_scope.last() {
                    self.innermost_at.extend(labeled.labels.iter().map(|&label| (label, innermost)));
                }
                self.scope(labeled.statement);
            }
            StmtKind::Goto(label) => self.jumps.push((number, label, Some(statement.loc))),
            StmtKind::Switch(switch) => {
                let labels = switch.cases.iter().map(|case| case.label).chain(switch.default);
                self.jumps.extend(labels.map(|label| (number, label, None)));
                self.statement(&switch.body);
            }
            StmtKind::Block(block) => self.scope(block.statements),
            StmtKind::If(chain) => self.scope(chain.arms.iter().map(|arm| &arm.body).chain(chain.otherwise)),
            StmtKind::While { body, .. } | StmtKind::DoWhile { body, .. } => self.statement(body),
            StmtKind::For(parts) => self.scope([&parts.start, &parts.body]),
            _ => {}
        }
    }
}

impl Lint<'_> {
    pub(crate) fn check_skipped_initializers(&self, function: &Function, labels: &[LabelInfo]) {
        let mut survey = Survey::default();
        survey.scope(function.body.statements);
        for &(from, label, goto) in &survey.jumps {
            let Some(&index) = survey.innermost_at.get(&label) else { continue };
            let Variable { symbol, scope } = &survey.variables[index];
            if !scope.contains(&from) {
                let jump = if goto.is_some() { "goto" } else { "switch" };
                let loc = goto.unwrap_or(labels[label.0 as usize].loc);
                let name = symbol.name();
                warning!(self.diagnostics, JUMP_MISSES_INIT, loc, "'{jump}' jumps past the initializer of '{name}'")
                    .note(symbol.loc(), format_args!("'{name}' is declared here"));
            }
        }
    }
}
