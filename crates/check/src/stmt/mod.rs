//! Statements (C17 6.8).

mod asm;
mod block;
mod block_literal;
mod jumps;
mod labels;
mod named_loops;
mod pragma;
mod return_value;
mod switch;

use ctyck_diagnostics::{catalog, error};
use ctyck_parser::ast::{self, ForStart, StmtKind as Syntax};
use ctyck_scope::{ScopeKind, Symbol, SymbolFlags, SymbolKind, Type};
use ctyck_source::Loc;
use ctyck_typed::{For, If, IfArm, Stmt, StmtKind};

use crate::Check;

pub(crate) use jumps::Jumps;

/// The function whose body is being checked.
pub(crate) struct FunctionContext<'a> {
    pub(crate) symbol: Symbol,
    pub(crate) parameters: &'a [Symbol],
    result: Type,
    /// It is a block literal whose first `return` is still to give it a type.
    infers_result: bool,
    /// It holds a syntax error, so a label that seems to be missing may only have been skipped.
    is_recovered: bool,
}

impl<'a> Check<'_, 'a> {
    fn statement(&mut self, statement: &'a ast::Stmt<'a>) -> Stmt<'a> {
        let loc = statement.loc;
        let kind = match statement.kind {
            Syntax::Error => StmtKind::Expr(self.error_expr(loc)),
            Syntax::Empty => StmtKind::Empty,
            Syntax::Expr(expr) => StmtKind::Expr(self.value_or_void(expr)),
            Syntax::Block(block) => StmtKind::Block(self.scoped(block.open, |check| check.block(block))),
            Syntax::Labeled(labeled) => self.labeled(labeled),
            Syntax::Attributed(attributed) => {
                let is_empty = matches!(attributed.statement.kind, Syntax::Empty);
                if !self.statement_attributes(attributed.attributes, is_empty) {
                    return self.statement(&attributed.statement);
                }
                if !self.jumps.is_in_switch() {
                    error!(self.diagnostics, INVALID_JUMP, loc, "the 'fallthrough' attribute is not within a switch");
                }
                StmtKind::Fallthrough
            }
            Syntax::If(chain) => self.if_chain(chain),
            Syntax::Switch { value, body } => self.implicitly_scoped(loc, |check| check.switch(value, body)),
            Syntax::While { condition, body } => self.in_loop(loc, |check| {
                let condition = check.condition(condition);
                StmtKind::While { condition, body: check.arena.alloc(check.loop_body(body)) }
            }),
            Syntax::DoWhile { body, condition, .. } => self.in_loop(loc, |check| {
                let body = check.arena.alloc(check.loop_body(body));
                StmtKind::DoWhile { body, condition: check.condition(condition) }
            }),
            Syntax::For(syntax) => {
                self.jumps.loop_depth += 1;
                let kind = self.scoped(loc, |check| check.for_loop(syntax, loc));
                self.jumps.loop_depth -= 1;
                kind
            }
            Syntax::Goto(label) => StmtKind::Goto(self.goto(label, loc)),
            Syntax::ComputedGoto(target) => StmtKind::ComputedGoto(self.computed_goto(target, loc)),
            Syntax::Continue => {
                if !self.jumps.can_continue {
                    error!(self.diagnostics, INVALID_JUMP, loc, "'continue' is not within a loop");
                }
                StmtKind::Continue
            }
            Syntax::Break => {
                if !self.jumps.can_continue && !self.jumps.is_in_switch() {
                    error!(self.diagnostics, INVALID_JUMP, loc, "'break' is not within a loop or a switch");
                }
                StmtKind::Break
            }
            Syntax::NamedJump { label, is_continue } => self.named_jump(label, is_continue),
            Syntax::Declaring(syntax) => {
                self.c2y_feature(
                    syntax.declaration.loc,
                    format_args!("declarations in the condition of 'if' and 'switch'"),
                );
                let parts = self.scoped(loc, |check| {
                    [check.local_declaration(syntax.declaration), check.statement(&syntax.statement)]
                });
                return self.implicit_block(parts, loc);
            }
            Syntax::Pragma(pragma) => {
                self.pragma(pragma);
                match &pragma.statement {
                    Some(statement) => return self.statement(statement),
                    None => StmtKind::Empty,
                }
            }
            Syntax::Return(value) => StmtKind::Return(self.returned_value(value, loc)),
            Syntax::Asm(asm) => StmtKind::Asm(self.asm_statement(asm)),
        };
        Stmt { loc, kind }
    }

    #[inline]
    fn scoped<T>(&mut self, loc: Loc, check: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.open(ScopeKind::Block, loc);
        let barrier = self.jumps.barrier();
        let result = check(self);
        self.jumps.leave_barriers(barrier);
        self.scopes.close();
        result
    }

    /// From C99 on, selections and loops are blocks, and so are their bodies (C17 6.8.4p3, 6.8.5p5).
    #[inline]
    fn implicitly_scoped<T>(&mut self, loc: Loc, check: impl FnOnce(&mut Self) -> T) -> T {
        if self.dialect.c99() { self.scoped(loc, check) } else { check(self) }
    }

    #[inline]
    fn in_loop(&mut self, loc: Loc, check: impl FnOnce(&mut Self) -> StmtKind<'a>) -> StmtKind<'a> {
        self.jumps.loop_depth += 1;
        let kind = self.implicitly_scoped(loc, check);
        self.jumps.loop_depth -= 1;
        kind
    }

    #[inline]
    fn substatement(&mut self, body: &'a ast::Stmt<'a>) -> Stmt<'a> {
        match body.kind {
            Syntax::Block(_) => self.statement(body),
            // C23 6.7.1: with no statement after them, these attributes are a declaration.
            Syntax::Attributed(ast::Attributed {
                attributes: [first, ..],
                statement: ast::Stmt { kind: Syntax::Empty, .. },
            }) if first.syntax == ast::AttributeSyntax::Standard => {
                let error =
                    fail!(self, INVALID_DECLARATION, body.loc, "expected a statement, not an attribute declaration");
                Stmt { loc: body.loc, kind: StmtKind::Expr(error) }
            }
            _ => self.implicitly_scoped(body.loc, |check| check.statement(body)),
        }
    }

    fn loop_body(&mut self, syntax: &'a ast::Stmt<'a>) -> Stmt<'a> {
        let outer = std::mem::replace(&mut self.jumps.can_continue, true);
        let body = self.substatement(syntax);
        self.jumps.can_continue = outer;
        self.finish_loop_body(syntax, body)
    }

    fn if_chain(&mut self, chain: &'a ast::If<'a>) -> StmtKind<'a> {
        // Each `else if` is a scope within the last, and all of them end together.
        let arena = self.arena;
        let depth = self.scopes.depth();
        let arms = arena.alloc_slice_fill_iter(chain.arms.iter().map(|arm| {
            // An arm can reuse the scope of the one before it, if that is still empty.
            let has_empty_scope = self.scopes.depth() > depth && self.scopes.is_scope_empty();
            if self.dialect.c99() && !has_empty_scope {
                self.scopes.open(ScopeKind::Block, arm.loc);
            }
            IfArm {
                loc: arm.loc,
                else_loc: arm.else_loc,
                condition: self.condition(arm.condition),
                body: self.substatement(&arm.body),
            }
        }));
        let otherwise = chain.otherwise.map(|otherwise| &*arena.alloc(self.substatement(otherwise)));
        while self.scopes.depth() > depth {
            self.scopes.close();
        }
        StmtKind::If(arena.alloc(If { arms, otherwise }))
    }

    fn for_loop(&mut self, syntax: &'a ast::For<'a>, loc: Loc) -> StmtKind<'a> {
        let start = match syntax.start {
            ForStart::Empty => Stmt { loc, kind: StmtKind::Empty },
            ForStart::Expr(expr) => Stmt { loc: expr.start(), kind: StmtKind::Expr(self.value_or_void(expr)) },
            ForStart::Declaration(declaration) => {
                let start = self.local_declaration(declaration);
                self.check_loop_declaration(declaration.loc);
                start
            }
            ForStart::StaticAssert(assertion) => {
                self.static_assertion(assertion);
                Stmt { loc, kind: StmtKind::Empty }
            }
        };
        let condition = syntax.condition.map(|condition| self.condition(condition));
        let step = syntax.step.map(|step| self.value_or_void(step));
        let body = self.loop_body(&syntax.body);
        StmtKind::For(self.arena.alloc(For { start, condition, step, body }))
    }

    // C17 6.8.5p3, which C23 dropped
    fn check_loop_declaration(&self, loc: Loc) {
        if !self.dialect.c99() {
            error!(self.diagnostics, INVALID_DECLARATION, loc, "a declaration in a 'for' loop needs C99 or later");
            return;
        }
        since!(self, C99, loc, "ISO C90 does not allow a declaration in a 'for' loop");
        if !self.dialect.c23() && self.diagnostics.may_warn(catalog::PEDANTIC) {
            let is_automatic =
                |symbol: Symbol| symbol.kind() == SymbolKind::Object && symbol.is(SymbolFlags::AUTOMATIC);
            let declares_tag = self.scopes.tags_in_scope().iter().any(|tag| tag.name().is_some());
            if declares_tag || !self.scopes.symbols_in_scope().all(is_automatic) {
                pedantic!(self, loc, "ISO C before C23 allows a 'for' loop to declare only automatic variables");
            }
        }
    }
}
