//! clang's block literals, which are checked as nested functions that cannot change the variables around them.

use ctyck_parser::ast;
use ctyck_scope::{AttributeFlags, Symbol, SymbolFlags, Type, Wide};
use ctyck_source::Loc;
use ctyck_typed::{Block, Constant, Expr, ExprFlags, ExprKind, Stmt, StmtKind};

use super::FunctionContext;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(crate) fn block_literal(&mut self, syntax: &'a ast::FunctionDefinition<'a>, loc: Loc) -> &'a Expr<'a> {
        let is_static = self.function.is_none() || self.mode.folds_objects;
        let outer = std::mem::replace(&mut self.captured_locals, self.scopes.locals().len() as u32);
        let function = self.scoped(loc, |check| check.function_definition(syntax));
        self.captured_locals = outer;
        let Some(function) = function else { return self.error_expr(loc) };
        let ty = self.scopes.types.block(function.symbol.ty());
        if is_static {
            // It captures nothing, so its address is a constant. Which one does not matter to any check.
            return self.literal(Constant::Integer(Wide::new(1)), ty, loc);
        }
        let code = self.node(ExprKind::Symbol(function.symbol), function.symbol.ty(), loc, ExprFlags::empty());
        let code = self.decay(code);
        let value = self.convert(code, ty);
        let statements = self.arena.alloc([Stmt { loc, kind: StmtKind::Function(function) }]);
        let block = self.arena.alloc(Block { open: loc, statements, close: function.body.close });
        self.node(ExprKind::Statements(block, Some(value)), ty, loc, ExprFlags::SIDE_EFFECTS)
    }

    /// Whether the innermost block literal has only a constant copy of the variable.
    #[inline(always)]
    pub(crate) fn is_captured(&self, symbol: Symbol) -> bool {
        symbol.index() < self.captured_locals
            && symbol.is(SymbolFlags::AUTOMATIC)
            && !symbol.has(AttributeFlags::SHARED_WITH_BLOCKS)
    }

    /// The first `return` of a block literal without a written type gives it its type.
    pub(super) fn infer_result(&mut self, value: Option<&'a Expr<'a>>) {
        let Some(FunctionContext { symbol, result, infers_result, .. }) = &mut self.function else { return };
        *infers_result = false;
        let (Some(value), Some(function)) = (value, symbol.ty().function()) else { return };
        *result = value.ty.unqualified();
        let parameters: Vec<Type> = function.parameters.iter().collect();
        let ty = self.scopes.types.function(*result, &parameters, function.is_variadic, true);
        symbol.update(|data| data.ty = ty);
    }
}
