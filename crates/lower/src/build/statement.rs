//! Functions and their statements.

use ctyck_ir::{Annotation, Case, ConversionContext, IndexRange, Label, Op, Operand, Routine, Switch};
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_typed::{self as typed, Block, Expr, For, Function, If, Labeled, Stmt, StmtKind};

use super::Builder;
use super::exits::ScopePoint;

/// Where `break` and `continue` go from here.
#[derive(Clone, Copy, Default)]
pub(super) struct Targets {
    on_break: Option<(Label, ScopePoint)>,
    on_continue: Option<(Label, ScopePoint)>,
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn function(&mut self, function: &'a Function<'a>) {
        let outer_routine = self.routine;
        let outer_cursor = self.cursor;
        let outer_targets = std::mem::take(&mut self.targets);
        let outer_point = self.scratch.exits.suspend();
        let parent = if self.anchors.is_empty() { None } else { Some(self.routine) };
        self.routine = self.anchors.len() as u32;
        self.cursor = self.lists.new_list();
        self.anchors.push(self.cursor);
        let parameters = IndexRange { start: self.code.parameters.len() as u32, len: function.parameters.len() as u32 };
        for &symbol in function.parameters {
            let parameter = self.declare_automatic(symbol);
            self.code.parameters.push(parameter);
        }
        self.code.routines.push(Routine { parent, parameters, ..Routine::new(function.symbol, function.loc) });

        self.bounds(function.bounds);
        self.block(function.body);
        // C17 5.1.2.2.3
        let is_main = parent.is_none() && function.symbol.name().prefix() == b"main";
        let gives_zero = is_main && self.dialect.c99() && self.result_type().is_same_unqualified(self.types.int());
        let end = if gives_zero { Op::Return(Some(self.integer(self.types.int(), 0))) } else { Op::End };
        self.emit(end, function.body.close);

        self.scratch.exits.resume(outer_point);
        self.routine = outer_routine;
        self.cursor = outer_cursor;
        self.targets = outer_targets;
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
        for statement in block.statements.iter() {
            self.statement(statement);
        }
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
            StmtKind::Fallthrough => self.annotate(Annotation::Fallthrough, loc),
            StmtKind::Expr(expr) => self.full_expression(expr),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Declarations(all) => {
                for declared in all.iter() {
                    self.declaration(declared);
                }
            }
            StmtKind::Bounds(bounds) => self.bounds(bounds),
            StmtKind::Function(function) => self.function(function),
            StmtKind::Labeled(labeled) => self.labeled(labeled, loc),
            StmtKind::If(chain) => self.if_statement(chain),
            StmtKind::Switch(switch) => self.switch(switch, loc),
            StmtKind::While { condition, body } => self.top_tested_loop(Some(condition), None, body, loc),
            StmtKind::DoWhile { body, condition } => {
                let top = self.code.new_label();
                let next = self.code.new_label();
                let end = self.code.new_label();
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
                let address = self.scalar(target);
                let ty = self.void_pointer();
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
                self.annotate(Annotation::Case(Label(label.0)), loc);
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
        let top = self.code.new_label();
        let next = self.code.new_label();
        let end = self.code.new_label();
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

    fn jump_out(&mut self, target: Option<(Label, ScopePoint)>, loc: Loc) {
        let (label, point) = target.expect("the checker has found the enclosing statement");
        self.leave_to(point, loc);
        self.emit(Op::Goto(label), loc);
    }

    fn switch(&mut self, switch: &'a typed::Switch<'a>, loc: Loc) {
        let value = self.scalar(switch.value);
        let end = self.code.new_label();
        let default = switch.default.map_or(end, |label| Label(label.0));
        let mut cases =
            switch.cases.iter().map(|it| Case { first: it.first, last: it.last, target: Label(it.label.0) });
        let op = match self.code[value].integer().map(i128::from) {
            Some(known) => {
                let taken = cases.find(|case| (case.first.get()..=case.last.get()).contains(&known));
                Op::Goto(taken.map_or(default, |case| case.target))
            }
            None => {
                let cases = IndexRange::append(&mut self.code.cases, cases);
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
                self.annotate_conversion(ConversionContext::Return, self.result_type(), expr, loc);
                if expr.ty.is_temporary() && expr.ty.has_variable_size() {
                    self.scratch.exits.keep_stack();
                }
                let has_exit_actions = self.scratch.exits.has_any_since(ScopePoint::default());
                result = Some(if has_exit_actions { self.snapshot(value, expr.loc) } else { value });
            }
            None => {}
        }
        self.leave_to(ScopePoint::default(), loc);
        self.scratch.exits.resume(outer);
        let loc = match expr {
            Some(expr) if result.is_some() => expr.loc,
            _ => loc,
        };
        self.emit(Op::Return(result), loc);
    }
}
