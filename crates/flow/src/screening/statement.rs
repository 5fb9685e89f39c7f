//! The paths through statements.

use std::mem;

use ctyck_scope::SymbolFlags;
use ctyck_typed::{Asm, Block, Declared, Expr, For, If, Labeled, Stmt, StmtKind, Switch};

use super::expression::may_be_folded;
use super::{NO_PATH, OPEN, Paths, Walk, bit_of};

impl Walk<'_> {
    pub(super) fn block(&mut self, block: &Block) {
        for statement in block.statements {
            if self.is_suspect {
                return;
            }
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        let may_fall_through = mem::take(&mut self.may_fall_through);
        match statement.kind {
            StmtKind::Block(block) => return self.block(block),
            StmtKind::Labeled(labeled) => return self.labeled(labeled, may_fall_through),
            StmtKind::Empty | StmtKind::Fallthrough => {}
            StmtKind::Expr(expr) => self.value(expr),
            StmtKind::Declarations(all) => {
                for declared in all {
                    self.declaration(declared);
                }
            }
            StmtKind::If(chain) => self.if_statement(chain),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::While { condition, body } => self.top_tested_loop(Some(condition), None, body),
            StmtKind::DoWhile { body, condition } => {
                let top = self.here;
                let breaks = self.loop_body(body);
                let (again, done) = self.branch(condition);
                self.jump_back(top, again);
                self.here = done | breaks;
            }
            StmtKind::For(For { start, condition, step, body }) => {
                self.statement(start);
                self.top_tested_loop(*condition, *step, body);
            }
            StmtKind::Goto(label) => {
                let paths = self.leave();
                self.jump(label, paths);
            }
            StmtKind::Continue => self.continues |= self.leave(),
            StmtKind::Break => self.breaks |= self.leave(),
            StmtKind::Return(value) => {
                if let Some(value) = value {
                    self.value(value);
                }
                self.returns |= self.leave();
            }
            StmtKind::Asm(asm) => self.asm(asm),
            StmtKind::Bounds(_) | StmtKind::Function(_) | StmtKind::ComputedGoto(_) => self.is_suspect = true,
        }
        self.may_fall_through = matches!(statement.kind, StmtKind::Fallthrough);
    }

    fn declaration(&mut self, declared: &Declared) {
        let symbol = declared.symbol.get();
        let has_cleanup = symbol.attributes.is_some_and(|attributes| attributes.get().cleanup.is_some());
        self.is_suspect |= has_cleanup || !declared.bounds.is_empty();
        if !symbol.is(SymbolFlags::AUTOMATIC) {
            return;
        }
        // Without an initializer, its bit is still set from the start of the function.
        if let Some(initializer) = declared.initializer {
            self.initializer(initializer);
            self.write(bit_of(declared.symbol), initializer);
        }
    }

    fn labeled(&mut self, labeled: &Labeled, may_fall_through: bool) {
        let first_case = labeled.labels.iter().position(|label| self.labels[label.0 as usize].name.is_none());
        for (index, &label) in labeled.labels.iter().enumerate() {
            if first_case == Some(index) && self.concerns.cases {
                let is_meant = may_fall_through && index == 0;
                self.is_suspect |= self.here != NO_PATH && !is_meant;
            }
            self.pass_label(label);
        }
        if let Some(statement) = labeled.statement {
            self.statement(statement);
        }
    }

    fn if_statement(&mut self, chain: &If) {
        let mut done = NO_PATH;
        for arm in chain.arms {
            let (taken, passed) = self.branch(arm.condition);
            self.here = taken;
            self.may_fall_through = false;
            self.statement(&arm.body);
            done |= mem::replace(&mut self.here, passed);
        }
        if let Some(otherwise) = chain.otherwise {
            self.may_fall_through = false;
            self.statement(otherwise);
        }
        self.here |= done;
    }

    fn top_tested_loop(&mut self, condition: Option<&Expr>, step: Option<&Expr>, body: &Stmt) {
        let top = self.here;
        let must_go_round = step.is_some_and(|step| self.indices.forget_stepped(step));
        let (entered, done) = condition.map_or((top, NO_PATH), |condition| self.branch(condition));
        self.here = entered;
        let breaks = self.loop_body(body);
        if let Some(step) = step {
            self.value(step);
        }
        self.is_suspect |= must_go_round && self.here & OPEN == 0;
        self.jump_back(top, self.here);
        self.here = done | breaks;
    }

    /// Gives the paths that break out of it.
    fn loop_body(&mut self, body: &Stmt) -> Paths {
        let outer_breaks = mem::replace(&mut self.breaks, NO_PATH);
        let outer_continues = mem::replace(&mut self.continues, NO_PATH);
        self.statement(body);
        self.here |= mem::replace(&mut self.continues, outer_continues);
        mem::replace(&mut self.breaks, outer_breaks)
    }

    fn switch(&mut self, switch: &Switch) {
        self.value(switch.value);
        let mut paths = self.leave();
        let mut to_default = paths;
        if let Some(known) = switch.value.integer().filter(|&known| known >= 0 && known <= i64::MAX.into()) {
            if let Some(case) = switch.cases.iter().find(|case| (case.first.get()..=case.last.get()).contains(&known)) {
                self.jump(case.label, paths);
                to_default = NO_PATH;
            }
        } else {
            if may_be_folded(switch.value) {
                paths &= !OPEN;
                to_default = paths;
            }
            for case in switch.cases {
                self.jump(case.label, paths);
            }
        }
        if let Some(default) = switch.default {
            self.jump(default, mem::take(&mut to_default));
        }
        let outer_breaks = mem::replace(&mut self.breaks, to_default);
        self.statement(&switch.body);
        self.here |= mem::replace(&mut self.breaks, outer_breaks);
    }

    fn asm(&mut self, asm: &Asm) {
        for output in asm.outputs {
            let variable = self.lvalue(output.value);
            if output.constraint.contains(&b'+') {
                self.read(variable);
            }
        }
        for input in asm.inputs {
            self.value(input.value);
        }
        for output in asm.outputs {
            self.here &= !output.value.symbol().map_or(0, bit_of);
        }
        for &label in asm.labels {
            self.jump(label, self.here);
        }
    }
}
