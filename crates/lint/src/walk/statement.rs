//! The walk over statements.

use ctyck_typed::{Block, Expr, If, Stmt, StmtKind, known_truth};

use super::Walk;
use crate::discard::DiscardSite;

impl Walk<'_> {
    pub(super) fn block(&mut self, block: &Block) {
        for (index, statement) in block.statements.iter().enumerate() {
            self.statement(statement);
            if !matches!(statement.kind, StmtKind::Expr(_) | StmtKind::Declarations(_))
                && let Some(next) = block.statements.get(index + 1)
            {
                self.lint.check_what_follows(statement, next);
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement.kind {
            StmtKind::Empty | StmtKind::Fallthrough | StmtKind::Goto(_) | StmtKind::Continue | StmtKind::Break => {}
            StmtKind::Expr(expr) => self.expression_statement(expr),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Declarations(list) => {
                for declared in list {
                    self.usage.declare(declared.symbol);
                    self.declared(declared);
                }
            }
            StmtKind::Bounds(bounds) => self.bounds(bounds),
            StmtKind::Function(function) => self.function(function),
            StmtKind::Labeled(labeled) => {
                if let Some(inner) = labeled.statement {
                    self.statement(inner);
                }
            }
            StmtKind::If(chain) => self.if_chain(chain),
            StmtKind::Switch(switch) => {
                self.lint.check_switch(switch, statement.loc, self.labels);
                self.full_expression(switch.value, |walk| walk.value(switch.value));
                // All but one of its cases are dead, which is near enough.
                self.dead_if(switch.value.constant.is_some(), |walk| walk.statement(&switch.body));
            }
            StmtKind::While { condition, body } => {
                self.full_condition(condition);
                self.dead_if(known_truth(condition) == Some(false), |walk| walk.statement(body));
            }
            StmtKind::DoWhile { body, condition } => {
                self.lint.check_empty_body(body, "do");
                self.statement(body);
                self.full_condition(condition);
            }
            StmtKind::For(parts) => {
                self.statement(&parts.start);
                if let Some(condition) = parts.condition {
                    self.full_condition(condition);
                }
                if let Some(step) = parts.step {
                    self.expression_statement(step);
                }
                self.statement(&parts.body);
            }
            StmtKind::ComputedGoto(target) => self.value(target),
            StmtKind::Return(None) => {}
            StmtKind::Return(Some(value)) => {
                if value.ty.is_pointer() {
                    self.lint.check_returned_pointer(value, self.function);
                }
                self.full_expression(value, |walk| walk.stored(value, None));
            }
            StmtKind::Asm(asm) => {
                for output in asm.outputs {
                    self.usage.note_change(output.value);
                }
                for operand in asm.outputs.iter().chain(asm.inputs) {
                    self.value(operand.value);
                }
            }
        }
    }

    fn if_chain(&mut self, chain: &If) {
        self.lint.check_if(chain);
        let mut is_decided = false;
        for arm in chain.arms {
            let truth = known_truth(arm.condition);
            self.dead_if(is_decided, |walk| walk.full_condition(arm.condition));
            self.dead_if(is_decided || truth == Some(false), |walk| walk.statement(&arm.body));
            is_decided |= truth == Some(true);
        }
        if let Some(otherwise) = chain.otherwise {
            self.dead_if(is_decided, |walk| walk.statement(otherwise));
        }
    }

    fn expression_statement(&mut self, expr: &Expr) {
        self.full_expression(expr, |walk| {
            walk.discarded(expr, DiscardSite::Statement);
            walk.value(expr);
        });
    }

    fn full_condition(&mut self, condition: &Expr) {
        self.full_expression(condition, |walk| {
            walk.tested(condition);
            walk.value(condition);
        });
    }
}
