//! Function calls (C17 6.5.2.2).

use ctyck_diagnostics::{Report, error, pedwarn, warning};
use ctyck_parser::ast;
use ctyck_scope::{AttributeFlags, FunctionType, Linkage, Symbol, SymbolFlags, Type};
use ctyck_source::Loc;
use ctyck_typed::{Call, Expr, ExprFlags, ExprKind};

use super::Purpose;
use super::node::inherited_from_all;
use super::simple_conversion::note_tag;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn call(&mut self, call: &'a ast::Call<'a>, loc: Loc) -> &'a Expr<'a> {
        if self.target.is_clang()
            && let ast::ExprKind::Identifier(name) = call.callee.without_parens().kind
            && let Some(result) = self.overloaded_call(name, call, loc)
        {
            return result;
        }
        let callee = match (call.callee.kind, call.callee.without_parens().kind) {
            (ast::ExprKind::Identifier(name), _) => self.callee_named(name, call.callee.loc),
            (_, ast::ExprKind::Identifier(name))
                if self.scopes.find(name).is_none() && self.predeclared_builtin(name).is_some() =>
            {
                self.callee_named(name, call.callee.loc)
            }
            _ => self.expr(call.callee),
        };
        self.note_call(callee, call.arguments.len(), call.close);
        // It may be a macro of the missing header, whose arguments need not be values.
        if callee.ty.holds_error() && self.diagnostics.lacks_header() {
            return callee;
        }
        let builtin = callee.symbol().filter(|symbol| symbol.is(SymbolFlags::BUILTIN));
        let is_target_builtin =
            builtin.is_some_and(|symbol| symbol.is(SymbolFlags::IMPLICIT) && symbol.loc().is_none());
        if let Some(symbol) = builtin
            && !is_target_builtin
            && let Some(result) = self.builtin_call(symbol, call, loc)
        {
            return result;
        }
        if builtin.is_none() && self.lacks_separator(callee, call, loc) {
            return self.error_expr(loc);
        }
        let result = self.call_expression(callee, call, loc);
        if is_target_builtin && let (Some(symbol), ExprKind::Call(typed)) = (builtin, result.kind) {
            let ty = self.guessed_result(symbol.name(), typed.arguments).unwrap_or(result.ty);
            return self.node(result.kind, ty, loc, result.flags.get() | ExprFlags::UNTYPED);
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
        if callee.ty.holds_error() {
            return self.error_expr(loc);
        }
        let Some(function) = callee.ty.pointee().and_then(Type::function) else {
            self.report_not_callable(callee, symbol);
            return self.error_expr(loc);
        };
        if function.is_variadic || !function.has_prototype {
            self.diagnostics.note_open_arity(callee.loc, close);
        }
        if self.has_right_count(function, callee, symbol, arguments) {
            for (index, argument) in arguments.iter_mut().enumerate() {
                *argument = match function.parameters.get(index) {
                    Some(parameter) => self.pass(argument, parameter, symbol, index + 1),
                    None => self.promote_argument(argument),
                };
            }
        }
        // The checks across files compare a call without a prototype with the definition.
        if !function.has_prototype
            && let Some(symbol) = symbol
            && symbol.linkage() != Linkage::None
            && !symbol.is(SymbolFlags::BUILTIN)
        {
            self.scopes.note_call_without_prototype(
                symbol.name(),
                callee.loc,
                arguments.iter().map(|argument| argument.ty.unqualified()),
            );
        }
        if symbol.is_some_and(|symbol| symbol.is(SymbolFlags::INVALID)) {
            // The implicit declaration has been reported, and its `int` is only a guess.
            return self.error_expr(loc);
        }
        let ty = function.result.unqualified();
        if !ty.is_void() && !ty.is_complete() {
            return fail!(
                self,
                INCOMPLETE_TYPE,
                callee.start(),
                "call of a function with the incomplete return type {}",
                ty.quoted()
            );
        }
        let is_pure = symbol.is_some_and(|symbol| symbol.has(AttributeFlags::CONST | AttributeFlags::PURE));
        let flags = if is_pure { inherited_from_all(arguments.iter().copied()) } else { ExprFlags::SIDE_EFFECTS };
        self.node(ExprKind::Call(self.arena.alloc(Call { callee, arguments, close })), ty, loc, flags)
    }

    #[cold]
    fn report_not_callable(&self, callee: &Expr, symbol: Option<Symbol>) {
        let what = match symbol {
            Some(symbol) => format!("'{}'", symbol.name()),
            None => "a value".to_owned(),
        };
        let ty = callee.as_written().ty.quoted();
        let report = error!(
            self.diagnostics,
            INVALID_CALL,
            callee.start(),
            "cannot call {what} of type {ty}, which is not a function or a pointer to one"
        );
        note_declaration(report, symbol);
    }

    #[inline]
    fn has_right_count(
        &self,
        function: FunctionType,
        callee: &Expr,
        symbol: Option<Symbol>,
        arguments: &[&Expr],
    ) -> bool {
        let expected = function.parameters.len();
        let given = arguments.len();
        if given == expected || !function.has_prototype || (function.is_variadic && given > expected) {
            return true;
        }
        if arguments.iter().any(|argument| argument.ty.holds_error()) {
            return false;
        }
        let problem = if given > expected { "many" } else { "few" };
        let least = if function.is_variadic { "at least " } else { "" };
        let name = symbol.map(|symbol| format!(" of '{}'", symbol.name())).unwrap_or_default();
        let report = error!(
            self.diagnostics,
            INVALID_CALL,
            callee.start(),
            "too {problem} arguments in this call{name}: expected {least}{expected}, have {given}"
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
            if let Some(function) = function
                && function.is(SymbolFlags::WRITTEN_WITHOUT_PROTOTYPE)
                && let Some(given) = argument.ty.record()
                && given.is_from_parameter_list()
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
        if let ExprKind::AddressOf(object) | ExprKind::Decay(object) = argument.kind
            && let Some(variable) = object.symbol()
            && variable.is(SymbolFlags::STARTS_UNSET)
            && let Some(function) = function
        {
            self.check_unset_argument(variable, function, parameter, position, argument.start());
        }
        self.assign_convert(argument, parameter, Purpose::Argument { function, position })
    }

    /// A function can only read through a pointer to `const`, so the first mention of a variable cannot be that.
    fn check_unset_argument(&self, variable: Symbol, function: Symbol, parameter: Type, position: usize, loc: Loc) {
        let is_first_use = variable.get().references == 1 && self.jumps.is_straight() && !self.mode.is_dead;
        if !is_first_use || !parameter.pointee().is_some_and(Type::is_const) {
            return;
        }
        // The compiler can see whether a function of this unit reads it at all.
        let is_opaque =
            function.linkage() == Linkage::External && !function.is(SymbolFlags::DEFINED | SymbolFlags::BUILTIN);
        let is_described =
            function.attributes().accesses.iter().any(|access| usize::from(access.pointer.get()) == position);
        if is_opaque
            && !is_described
            && !function.has(AttributeFlags::CONST)
            && variable.ty().size().is_some_and(|size| size > 0)
            && !variable.ty().is_volatile()
        {
            warning!(
                self.diagnostics,
                MAYBE_UNINITIALIZED,
                loc,
                "'{}' may be used uninitialized: '{}' takes a pointer to 'const', and so can only read it",
                variable.name(),
                function.name()
            )
            .note(variable.loc(), format_args!("'{}' is declared here", variable.name()));
        }
    }
}

fn note_declaration(report: Report, symbol: Option<Symbol>) {
    if let Some(symbol) = symbol {
        report.note(symbol.loc(), format_args!("'{}' is declared here", symbol.name()));
    }
}
