//! Functions and their statements.

use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_typed::{self as typed, Block, Expr, For, Function, If, Labeled, Stmt, StmtKind};

use super::Builder;
use super::exits::Mark;
use crate::{Case, Label, Meeting, Note, Op, Operand, Routine, Run, Switch};

/// Where `break` and `continue` go from here.
#[derive(Clone, Copy, Default)]
pub(super) struct Targets {
    on_break: Option<(Label, Mark)>,
    on_continue: Option<(Label, Mark)>,
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn function(&mut self, function: &'a Function<'a>) {
        let outer = (self.routine, self.cursor, std::mem::take(&mut self.targets));
        let outer_duties = self.scratch.exits.suspend();
        let parent = (!self.anchors.is_empty()).then_some(self.routine);
        (self.routine, self.cursor) = (self.anchors.len() as u32, self.lists.new_list());
        self.anchors.push(self.cursor);
        let parameters = Run { start: self.code.parameters.len() as u32, len: function.parameters.len() as u32 };
        for &symbol in function.parameters {
            let parameter = self.declare_automatic(symbol);
            self.code.parameters.push(parameter);
        }
        self.code.routines.push(Routine {
            symbol: function.symbol,
            loc: function.loc,
            parent,
            parameters,
            instructions: Run::default(),
            needs_own_frame: false,
            calls_returns_twice: false,
        });

        self.bounds(function.bounds);
        self.block(function.body);
        // C17 5.1.2.2.3
        let is_main = parent.is_none() && function.symbol.name().as_bytes() == b"main";
        let gives_zero = is_main && self.dialect.c99() && self.result_type().is_same_unqualified(self.types.int());
        let end = if gives_zero { Op::Return(Some(self.integer(self.types.int(), 0))) } else { Op::End };
        self.emit(end, function.body.close);

        self.scratch.exits.resume(outer_duties);
        (self.routine, self.cursor, self.targets) = outer;
    }

    fn result_type(&self) -> Type {
        let function = self.code.routines[self.routine as usize].symbol.ty().function();
        function.map_or(self.types.void, |function| function.result)
    }

    fn block(&mut self, block: &'a Block<'a>) {
        let outer = self.open_scope();
        self.statements(block);
        self.close_scope(outer, block.close);
    }

    #[inline]
    pub(super) fn statements(&mut self, block: &'a Block<'a>) {
        block.statements.iter().for_each(|statement| self.statement(statement));
    }

    /// An expression whose temporaries of variable size end with it.
    #[inline]
    pub(super) fn full_expression(&mut self, expr: &'a Expr<'a>) {
        let outer = self.open_scope();
        self.discard(expr);
        self.close_scope(outer, expr.loc);
    }

    /// As [`Builder::full_expression`], for a scalar that decides a jump.
    #[inline]
    pub(super) fn scalar(&mut self, expr: &'a Expr<'a>) -> Operand {
        let outer = self.open_scope();
        let value = self.value(expr);
        self.close_scope(outer, expr.loc);
        value
    }

    fn statement(&mut self, statement: &'a Stmt<'a>) {
        let loc = statement.loc;
        match statement.kind {
            StmtKind::Empty => {}
            StmtKind::Fallthrough => self.note(Note::Fallthrough, loc),
            StmtKind::Expr(expr) => self.full_expression(expr),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Declarations(all) => all.iter().for_each(|declared| self.declaration(declared)),
            StmtKind::Bounds(bounds) => self.bounds(bounds),
            StmtKind::Function(function) => self.function(function),
            StmtKind::Labeled(labeled) => self.labeled(labeled, loc),
            StmtKind::If(chain) => self.if_statement(chain),
            StmtKind::Switch(switch) => self.switch(switch, loc),
            StmtKind::While { condition, body } => self.top_tested_loop(Some(condition), None, body, loc),
            StmtKind::DoWhile { body, condition } => {
                let [top, next, end] = [(); 3].map(|()| self.code.new_label());
                self.place_label(top);
                self.loop_body(body, next, end);
                self.branch(condition, true, top);
                self.place_label(end);
            }
            StmtKind::For(For { start, condition, step, body }) => {
                let outer = self.open_scope();
                self.statement(start);
                self.top_tested_loop(*condition, *step, body, loc);
                self.close_scope(outer, loc);
            }
            StmtKind::Goto(label) => self.jump_to_source_label(Op::Goto(Label(label.0)), loc),
            StmtKind::ComputedGoto(target) => {
                let (address, ty) = (self.scalar(target), self.void_pointer());
                let address = if target.ty.is_pointer() { address } else { self.convert(address, ty, loc) };
                self.jump_to_source_label(Op::ComputedGoto(address), loc);
            }
            StmtKind::Continue => self.jump_out(self.targets.on_continue, loc),
            StmtKind::Break => self.jump_out(self.targets.on_break, loc),
            StmtKind::Return(value) => self.return_statement(value, loc),
            StmtKind::Asm(asm) => self.asm(asm, loc),
        }
    }

    fn labeled(&mut self, labeled: &'a Labeled<'a>, loc: Loc) {
        let case = labeled.labels.iter().position(|label| self.labels[label.0 as usize].name.is_none());
        for (index, &label) in labeled.labels.iter().enumerate() {
            if case == Some(index) {
                self.note(Note::Case(label), loc);
            }
            self.place_source_label(Label(label.0));
        }
        if let Some(statement) = labeled.statement {
            self.statement(statement);
        }
    }

    fn if_statement(&mut self, chain: &'a If<'a>) {
        let end = self.code.new_label();
        for (index, arm) in chain.arms.iter().enumerate() {
            let is_last = index + 1 == chain.arms.len() && chain.otherwise.is_none();
            let next = if is_last { end } else { self.code.new_label() };
            self.branch(arm.condition, false, next);
            self.statement(&arm.body);
            if !is_last {
                self.emit(Op::Goto(end), arm.loc);
                self.place_label(next);
            }
        }
        if let Some(otherwise) = chain.otherwise {
            self.statement(otherwise);
        }
        self.place_label(end);
    }

    fn top_tested_loop(
        &mut self,
        condition: Option<&'a Expr<'a>>,
        step: Option<&'a Expr<'a>>,
        body: &'a Stmt<'a>,
        loc: Loc,
    ) {
        let [top, next, end] = [(); 3].map(|()| self.code.new_label());
        self.place_label(top);
        if let Some(condition) = condition {
            self.branch(condition, false, end);
        }
        self.loop_body(body, next, end);
        if let Some(step) = step {
            self.full_expression(step);
        }
        self.emit(Op::Goto(top), loc);
        self.place_label(end);
    }

    /// Ends with the label `next`.
    fn loop_body(&mut self, body: &'a Stmt<'a>, next: Label, end: Label) {
        let here = self.open_scope();
        let inner = Targets { on_break: Some((end, here)), on_continue: Some((next, here)) };
        let outer = std::mem::replace(&mut self.targets, inner);
        self.statement(body);
        self.targets = outer;
        self.place_label(next);
    }

    fn jump_out(&mut self, target: Option<(Label, Mark)>, loc: Loc) {
        let (label, point) = target.expect("the checker has found the enclosing statement");
        self.leave_to(point, loc);
        self.emit(Op::Goto(label), loc);
    }

    fn switch(&mut self, switch: &'a typed::Switch<'a>, loc: Loc) {
        let (value, end) = (self.scalar(switch.value), self.code.new_label());
        let default = switch.default.map_or(end, |label| Label(label.0));
        let mut cases =
            switch.cases.iter().map(|it| Case { first: it.first, last: it.last, target: Label(it.label.0) });
        let op = match self.code[value].integer().map(i128::from) {
            Some(known) => {
                let taken = cases.find(|case| (case.first.get()..=case.last.get()).contains(&known));
                Op::Goto(taken.map_or(default, |case| case.target))
            }
            None => {
                let cases = Run::append(&mut self.code.cases, cases);
                self.code.switches.push(Switch { cases, default, has_default: switch.default.is_some() });
                Op::Switch { value, table: self.code.switches.len() as u32 - 1 }
            }
        };
        self.emit(op, loc);
        let outer = self.targets.on_break.replace((end, self.open_scope()));
        self.statement(&switch.body);
        self.targets.on_break = outer;
        self.place_label(end);
    }

    fn return_statement(&mut self, expr: Option<&'a Expr<'a>>, loc: Loc) {
        let outer = self.open_scope();
        let mut result = None;
        match expr {
            Some(expr) if expr.ty.is_void() => self.discard(expr),
            Some(expr) => {
                let value = self.value(expr);
                self.note_meeting(Meeting::Return, self.result_type(), expr, loc);
                if expr.ty.is_temporary() && expr.ty.has_variable_size() {
                    self.scratch.exits.keep_stack();
                }
                let has_duties = self.scratch.exits.has_any_since(Mark::default());
                result = Some(if has_duties { self.snapshot(value, expr.loc) } else { value });
            }
            None => {}
        }
        self.leave_to(Mark::default(), loc);
        self.scratch.exits.resume(outer);
        self.emit(Op::Return(result), expr.filter(|_| result.is_some()).map_or(loc, |expr| expr.loc));
    }
}
