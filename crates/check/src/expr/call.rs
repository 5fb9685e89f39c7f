//! Function calls (C17 6.5.2.2) and `va_arg`.

use ctyck_diagnostics::{error, pedwarn, warning};
use ctyck_parser::ast;
use ctyck_scope::{AttributeFlags, FunctionType, Linkage, Symbol, SymbolFlags, Type};
use ctyck_source::Loc;
use ctyck_typed::{Call, Expr, ExprFlags, ExprKind};

use super::Purpose;
use super::node::inherited;
use super::simple_conversion::note_tag;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn call(&mut self, call: &'a ast::Call<'a>, loc: Loc) -> &'a Expr<'a> {
        let callee = match (call.callee.kind, call.callee.without_parens().kind) {
            (ast::ExprKind::Identifier(name), _) => self.callee_named(name, call.callee.loc),
            (_, ast::ExprKind::Identifier(name))
                if self.scopes.find(name).is_none() && self.predeclared_builtin(name).is_some() =>
            {
                self.callee_named(name, call.callee.loc)
            }
            _ => self.expr(call.callee),
        };
        let builtin = callee.symbol().filter(|symbol| symbol.is(SymbolFlags::BUILTIN));
        let is_target_builtin =
            builtin.is_some_and(|symbol| symbol.is(SymbolFlags::IMPLICIT) && symbol.loc().is_none());
        if let Some(result) =
            builtin.filter(|_| !is_target_builtin).and_then(|symbol| self.builtin_call(symbol, call, loc))
        {
            return result;
        }
        if builtin.is_none() && self.is_run_on(callee, call, loc) {
            return self.error_expr(loc);
        }
        let result = self.call_expression(callee, call, loc);
        if is_target_builtin {
            result.flags.update(|flags| flags | ExprFlags::UNTYPED);
        }
        result
    }

    pub(crate) fn plain_call(&mut self, callee: Symbol, call: &'a ast::Call<'a>, loc: Loc) -> &'a Expr<'a> {
        let callee = self.node(ExprKind::Symbol(callee), callee.ty(), call.callee.loc, ExprFlags::empty());
        self.call_expression(callee, call, loc)
    }

    fn call_expression(&mut self, callee: &'a Expr<'a>, call: &'a ast::Call<'a>, loc: Loc) -> &'a Expr<'a> {
        let arena = self.arena;
        let arguments = arena.alloc_slice_fill_iter(call.arguments.iter().map(|argument| self.value(argument)));
        self.finish_call(callee, arguments, loc, call.close)
    }

    /// A call whose arguments have been read.
    pub(crate) fn call_with(
        &mut self,
        callee: &'a Expr<'a>,
        arguments: &[&'a Expr<'a>],
        loc: Loc,
        close: Loc,
    ) -> &'a Expr<'a> {
        self.finish_call(callee, self.arena.alloc_slice_copy(arguments), loc, close)
    }

    fn finish_call(
        &mut self,
        callee: &'a Expr<'a>,
        arguments: &'a mut [&'a Expr<'a>],
        loc: Loc,
        close: Loc,
    ) -> &'a Expr<'a> {
        let symbol = callee.symbol();
        let callee = self.read(callee);
        let Some(function) = callee.ty.pointee().and_then(Type::function).filter(|_| !callee.ty.holds_error()) else {
            if !callee.ty.holds_error() {
                let what = symbol.map_or("a value".to_owned(), |symbol| format!("'{}'", symbol.name()));
                let ty = callee.as_written().ty.quoted();
                let report = error!(
                    self.diagnostics,
                    INVALID_CALL,
                    callee.start(),
                    "cannot call {what} of type {ty}, which is not a function or a pointer to one"
                );
                note_declaration(report, symbol);
            }
            return self.error_expr(loc);
        };
        let is_counted_right = self.has_right_count(function, callee, symbol, arguments);
        for (index, argument) in arguments.iter_mut().enumerate().filter(|_| is_counted_right) {
            *argument = match function.parameters.get(index) {
                Some(parameter) => self.pass(argument, parameter, symbol, index + 1),
                None => self.promote_argument(argument),
            };
        }
        if let Some(symbol) =
            symbol.filter(|it| !function.has_prototype && it.linkage() != Linkage::None && !it.is(SymbolFlags::BUILTIN))
        {
            self.scopes.note_blind_call(
                symbol.name(),
                callee.loc,
                arguments.iter().map(|argument| argument.ty.unqualified()),
            );
        }
        if symbol.is_some_and(|symbol| symbol.is(SymbolFlags::INVALID)) {
            // Its `int` is only a guess, and the user has been told: nothing more should come of it.
            return self.error_expr(loc);
        }
        let ty = function.result.unqualified();
        if !ty.is_void() && !ty.is_complete() {
            return fail!(
                self,
                INCOMPLETE_TYPE,
                callee.start(),
                "calling a function that returns the incomplete type {}",
                ty.quoted()
            );
        }
        let is_pure = symbol.is_some_and(|symbol| symbol.has(AttributeFlags::CONST | AttributeFlags::PURE));
        let flags = match is_pure {
            true => arguments.iter().fold(ExprFlags::empty(), |flags, argument| flags | inherited(argument)),
            false => ExprFlags::SIDE_EFFECTS,
        };
        self.node(ExprKind::Call(self.arena.alloc(Call { callee, arguments, close })), ty, loc, flags)
    }

    #[inline]
    fn has_right_count(
        &self,
        function: FunctionType,
        callee: &Expr,
        symbol: Option<Symbol>,
        arguments: &[&Expr],
    ) -> bool {
        let (expected, given) = (function.parameters.len(), arguments.len());
        if given == expected || !function.has_prototype || function.is_variadic && given > expected {
            return true;
        }
        if arguments.iter().any(|argument| argument.ty.holds_error()) {
            return false;
        }
        let (fault, least) =
            if given > expected { ("many", "") } else { ("few", if function.is_variadic { "at least " } else { "" }) };
        let name = symbol.map(|symbol| format!(" of '{}'", symbol.name())).unwrap_or_default();
        let report = error!(
            self.diagnostics,
            INVALID_CALL,
            callee.start(),
            "too {fault} arguments in this call{name}: expected {least}{expected}, have {given}"
        );
        note_declaration(report, symbol);
        false
    }

    #[inline]
    fn pass(
        &mut self,
        argument: &'a Expr<'a>,
        parameter: Type,
        function: Option<Symbol>,
        position: usize,
    ) -> &'a Expr<'a> {
        if let Some(expected) = parameter.tag() {
            if !parameter.is_complete() && !argument.ty.holds_error() {
                return fail!(
                    self,
                    INCOMPLETE_TYPE,
                    argument.start(),
                    "parameter {position} has the incomplete type {}",
                    parameter.quoted()
                );
            }
            // The one place where ctyck accepts what gcc and clang do not: see the docs on lifetimes.
            if let Some(function) = function.filter(|function| function.is(SymbolFlags::WRITTEN_WITHOUT_PROTOTYPE))
                && let Some(given) = argument.ty.record().filter(|tag| tag.is_from_parameter_list())
                && parameter.is_record()
                && !self.compatibility.holds_unqualified(parameter, argument.ty)
            {
                let name = function.name();
                let report = pedwarn!(
                    self.diagnostics,
                    HIDDEN_PROTOTYPE,
                    argument.start(),
                    "the hidden prototype of '{name}' takes a different '{expected}', so gcc and clang reject this call"
                );
                note_tag(report, expected, "the parameter's");
                note_tag(report, given, "the value's");
                return argument;
            }
        }
        self.assign_convert(argument, parameter, Purpose::Argument { function, position })
    }

    /// A `va_list` as an lvalue or, where that is an array, as the pointer that it decays to.
    pub(crate) fn va_list_operand(&mut self, list: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let operand = self.expr(list);
        let operand = self.decay(operand);
        let fits = match (self.va_list.element(), operand.ty.pointee()) {
            (Some(element), Some(pointee)) if element.is_same_unqualified(pointee) => return operand,
            // Where the two calling conventions meet, the other one's list is a `char *`.
            (Some(_), Some(pointee)) => pointee.is_character() && operand.ty.typedef().is_some(),
            _ => operand.ty.is_same_unqualified(self.va_list),
        };
        if operand.ty.holds_error() || fits && operand.is(ExprFlags::LVALUE) {
            return operand;
        }
        fail!(self, INVALID_CALL, list.start(), "a 'va_list' is needed here, and not {}", operand.ty.quoted())
    }

    // C17 7.16.1.1
    pub(super) fn va_arg(
        &mut self,
        list: &'a ast::Expr<'a>,
        type_name: &'a ast::TypeName<'a>,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let list = self.va_list_operand(list);
        let start = self.bounds.len();
        let ty = self.type_name(type_name).unqualified();
        let bounds = self.take_bounds(start);
        if ty.holds_error() || list.ty.holds_error() {
            return self.error_expr(loc);
        } else if !ty.is_complete() {
            return fail!(
                self,
                INCOMPLETE_TYPE,
                type_name.loc,
                "'va_arg' needs a complete object type, and not {}",
                ty.quoted()
            );
        } else if ty.is_changed_by_default_promotion() && !self.mode.is_dead {
            warning!(
                self.diagnostics,
                VARARGS,
                type_name.loc,
                "{} is promoted when it is passed through '...', so 'va_arg' cannot read one",
                ty.quoted()
            );
        }
        self.with_bounds(bounds, self.node(ExprKind::VaArg(list), ty, loc, ExprFlags::SIDE_EFFECTS))
    }
}

fn note_declaration(report: ctyck_diagnostics::Report, symbol: Option<Symbol>) {
    if let Some(symbol) = symbol {
        report.note(symbol.loc(), format_args!("'{}' is declared here", symbol.name()));
    }
}
