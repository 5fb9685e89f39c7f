//! Blocks: compound statements, function bodies and GNU's statement expressions.

use ctyck_diagnostics::{catalog, error};
use ctyck_parser::ast::{self, BlockItem};
use ctyck_scope::{Symbol, SymbolFlags, Type};
use ctyck_source::{Loc, names};
use ctyck_target::Standard;
use ctyck_typed::{Block, Expr, ExprFlags, ExprKind, Labeled, Stmt, StmtKind};

use super::FunctionContext;
use crate::Check;

impl<'a> Check<'_, 'a> {
    /// The scope of the parameters is open, and is the body's too.
    pub(crate) fn function_body(
        &mut self,
        syntax: &'a ast::FunctionDefinition<'a>,
        symbol: Symbol,
        parameters: &'a [Symbol],
        result: Type,
    ) -> &'a Block<'a> {
        let infers_result = symbol.name() == names::BLOCK && syntax.specifiers.is_empty();
        let context = FunctionContext { symbol, parameters, result, infers_result, is_recovered: syntax.is_recovered };
        let outer_function = self.function.replace(context);
        let outer_jumps = self.jumps.enter_function();
        let body = self.block(syntax.body);
        self.check_jumps();
        self.jumps.leave_function(outer_jumps);
        self.function = outer_function;
        body
    }

    /// The items of a block whose scope is open.
    pub(super) fn block(&mut self, block: &'a ast::Block<'a>) -> &'a Block<'a> {
        let arena = self.arena;
        let local_labels = self.jumps.local_label_count();
        let mut follows_statement = false;
        let mut has_nested_declaration = false;
        let statements = arena.alloc_slice_fill_iter(block.items.iter().map(|item| {
            let was_after_statement = follows_statement;
            follows_statement = match item {
                BlockItem::Statement(ast::Stmt {
                    kind: ast::StmtKind::Pragma(ast::Pragma { statement: None, .. }),
                    ..
                }) => follows_statement,
                _ => matches!(item, BlockItem::Statement(_)),
            };
            let statement = self.block_item(item, block.open);
            if was_after_statement && !follows_statement {
                self.warn_of_late_declaration(statement.loc);
            }
            if let StmtKind::Declarations([first, ..]) = statement.kind {
                has_nested_declaration |= first.symbol.is(SymbolFlags::NESTED);
            }
            statement
        }));
        if self.rule_for_feature(Standard::C23).is_some() || self.diagnostics.may_warn(catalog::FREE_LABELS) {
            self.report_free_labels(statements);
        }
        self.jumps.forget_local_labels(local_labels);
        if has_nested_declaration {
            self.report_undefined_nested_functions();
        }
        arena.alloc(Block { open: block.open, statements, close: block.close })
    }

    #[inline]
    fn block_item(&mut self, item: &'a BlockItem<'a>, block_start: Loc) -> Stmt<'a> {
        let nothing = |loc| Stmt { loc, kind: StmtKind::Declarations(&[]) };
        match *item {
            BlockItem::Statement(ref statement) => self.statement(statement),
            BlockItem::Declaration(declaration) => self.local_declaration(declaration),
            BlockItem::StaticAssert(assertion) => {
                self.static_assertion(assertion);
                nothing(assertion.loc)
            }
            BlockItem::Function(definition) => match self.function_definition(definition) {
                Some(function) => Stmt { loc: definition.loc, kind: StmtKind::Function(function) },
                None => nothing(definition.loc),
            },
            BlockItem::LocalLabels(labels) => {
                self.declare_local_labels(labels);
                nothing(labels.first().map_or(block_start, |label| label.loc))
            }
        }
    }

    fn report_undefined_nested_functions(&self) {
        for symbol in self.scopes.symbols_in_scope() {
            if symbol.is(SymbolFlags::NESTED) && !symbol.is(SymbolFlags::DEFINED) {
                error!(
                    self.diagnostics,
                    INVALID_DECLARATION,
                    symbol.loc(),
                    "nested function '{}' is declared but never defined",
                    symbol.name()
                );
            }
        }
    }

    fn report_free_labels(&self, statements: &[Stmt]) {
        for (index, statement) in statements.iter().enumerate() {
            if let StmtKind::Labeled(Labeled { statement: None, .. }) = statement.kind {
                let loc = statements.get(index + 1).unwrap_or(statement).loc;
                self.c23_feature(catalog::FREE_LABELS, loc, "ISO C before C23 needs a statement after a label");
            }
        }
    }

    #[inline]
    fn warn_of_late_declaration(&self, loc: Loc) {
        let message = format_args!("ISO C90 forbids a declaration after a statement");
        if let Some((class, rule)) = self.rule_for_c99_feature(catalog::DECLARATION_AFTER_STATEMENT) {
            self.diagnostics.report(class, rule, loc, message);
        }
    }

    pub(super) fn local_declaration(&mut self, declaration: &'a ast::Declaration<'a>) -> Stmt<'a> {
        let first_bound = self.bounds.len();
        let declared = self.declaration(declaration);
        let bounds = self.take_bounds(first_bound);
        let kind = if bounds.is_empty() { StmtKind::Declarations(declared) } else { StmtKind::Bounds(bounds) };
        Stmt { loc: declaration.loc, kind }
    }

    pub(crate) fn statement_expression(&mut self, syntax: &'a ast::Block<'a>, loc: Loc) -> &'a Expr<'a> {
        if self.function.is_none() {
            return fail!(self, INVALID_OPERANDS, loc, "a statement expression is allowed only inside a function");
        }
        pedantic!(self, loc, "ISO C does not have statement expressions");
        let block = self.in_mode(self.mode.in_initializer(false), |check| {
            check.scoped(loc, |check| {
                check.jumps.enter_statement_expression(loc);
                check.block(syntax)
            })
        });
        let (block, value) = self.split_last_value(block);
        let kind = ExprKind::Statements(block, value);
        let is_alone = block.statements.iter().all(|statement| matches!(statement.kind, StmtKind::Empty));
        match value {
            // gcc takes a block of one expression for that expression.
            Some(value) if is_alone && is_plain_lvalue(value) => {
                value.flags.update(|flags| flags | ExprFlags::PARENTHESIZED | ExprFlags::STATEMENT_VALUE);
                value
            }
            Some(value) if is_alone && value.constant.is_some() => {
                let flags = ExprFlags::FOLDED_AS_EXTENSION | ExprFlags::STATEMENT_VALUE;
                self.folded(kind, value.ty.unqualified(), loc, flags, value.constant.copied())
            }
            Some(value) => self.node(kind, value.ty.unqualified(), loc, ExprFlags::SIDE_EFFECTS),
            None => self.node(kind, self.scopes.types.void, loc, ExprFlags::SIDE_EFFECTS),
        }
    }

    /// Takes the expression that gives a block its value out of it. Its labels stay.
    fn split_last_value(&self, block: &'a Block<'a>) -> (&'a Block<'a>, Option<&'a Expr<'a>>) {
        let is_not_empty = |statement: &Stmt| !matches!(statement.kind, StmtKind::Empty);
        let Some(last_index) = block.statements.iter().rposition(is_not_empty) else { return (block, None) };
        let before = &block.statements[..last_index];
        let last = block.statements[last_index];
        let (statements, value) = match last.kind {
            StmtKind::Expr(value) if !value.ty.is_void() => (before, value),
            StmtKind::Labeled(&Labeled { labels, statement: Some(&Stmt { kind: StmtKind::Expr(value), .. }) })
                if !value.ty.is_void() =>
            {
                let labels =
                    Stmt { kind: StmtKind::Labeled(self.arena.alloc(Labeled { labels, statement: None })), ..last };
                (&*self.arena.alloc_slice_copy(&[before, &[labels]].concat()), value)
            }
            _ => return (block, None),
        };
        (self.arena.alloc(Block { statements, ..*block }), Some(value))
    }
}

/// An lvalue whose type and size are those of its value.
fn is_plain_lvalue(value: &Expr) -> bool {
    value.is(ExprFlags::LVALUE)
        && value.ty == value.ty.unqualified()
        && value.bit_field().is_none()
        && !value.ty.is_variably_modified()
}
