//! Calls of functions and of builtins. Each gives a result if it is told the result's type.

use ctyck_ir::{Op, Operand, Value, ValueKind};
use ctyck_scope::{AttributeFlags, Linkage, Symbol, SymbolFlags, Type};
use ctyck_source::{Loc, Name};
use ctyck_target::builtins::SpecialBuiltin;
use ctyck_typed::{BuiltinCall, Call, Expr, ExprKind};

use super::Builder;
use super::lvalue::{Addressing, Lvalue};

/// gcc knows these by their names, with or without leading underscores.
fn returns_twice(symbol: Symbol) -> bool {
    if symbol.linkage() != Linkage::External || symbol.name().is_placeholder() {
        return false;
    }
    let mut name = symbol.name().as_bytes();
    while let [b'_', rest @ ..] = name {
        name = rest;
    }
    matches!(name, b"setjmp" | b"sigsetjmp" | b"savectx" | b"vfork" | b"getcontext" | b"builtin_setjmp")
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn call(&mut self, call: &'a Call<'a>, result: Option<Type>, loc: Loc) -> Option<Operand> {
        if let Some(builtin) = call.as_builtin() {
            return self.builtin(&builtin, result, loc);
        }
        let function = call.function().filter(|symbol| symbol.ty().is_function());
        let callee = match function {
            Some(symbol) => self.symbol(symbol),
            None => self.value(call.callee),
        };
        let start = self.scratch.arguments.len();
        for argument in call.arguments {
            let value = self.argument(argument);
            self.scratch.arguments.push(value);
        }
        self.annotate_call(call, start, loc);
        let to = self.finish_call(callee, call.arguments, start, result, loc);

        let flags = call.attributes().map_or(AttributeFlags::empty(), |attributes| attributes.get().flags);
        let routine = &mut self.code.routines[self.routine as usize];
        if flags.contains(AttributeFlags::RETURNS_TWICE) || function.is_some_and(returns_twice) {
            routine.needs_own_frame = true;
            routine.calls_returns_twice = true;
        }
        let builtin = function.filter(|symbol| symbol.is(SymbolFlags::BUILTIN));
        if builtin.is_some_and(|it| matches!(it.name().as_bytes(), b"__builtin_apply_args" | b"__builtin_return")) {
            routine.needs_own_frame = true;
        }
        if flags.contains(AttributeFlags::NORETURN) {
            self.emit(Op::Unreachable, loc);
        }
        to
    }

    #[inline]
    fn argument(&mut self, expr: &'a Expr<'a>) -> Operand {
        // A value of variable size is passed as the address of a copy.
        if expr.ty.is_temporary() && expr.ty.has_variable_size() {
            let lvalue = self.lvalue(expr);
            return self.copy_of_variable_size(lvalue, expr.loc);
        }
        self.value(expr)
    }

    #[inline]
    fn finish_call(
        &mut self,
        callee: Operand,
        written: &[&Expr],
        start: usize,
        result: Option<Type>,
        loc: Loc,
    ) -> Option<Operand> {
        for (index, argument) in (start..self.scratch.arguments.len()).zip(written) {
            self.emit(Op::Param(self.scratch.arguments[index]), argument.loc);
        }
        self.scratch.arguments.truncate(start);
        let Some(ty) = result else {
            self.emit(Op::Call { to: None, callee, is_cleanup: false }, loc);
            return None;
        };
        let to = self.temporary(ty);
        self.emit(Op::Call { to: Some(to), callee, is_cleanup: false }, loc);
        if ty.is_temporary() && ty.has_variable_size() {
            return Some(self.copy_of_variable_size(Lvalue::new(ty, to, Addressing::Whole), loc));
        }
        Some(to)
    }

    /// What `alloca` gives lasts until the function returns, so as in gcc the VLAs below it stay too.
    fn record_alloca(&mut self) {
        self.code.routines[self.routine as usize].needs_own_frame = true;
        self.scratch.exits.keep_stack();
    }

    pub(super) fn builtin_named(&mut self, name: Name) -> Operand {
        self.code.add(Value { ty: self.types.void, kind: ValueKind::Builtin(name) })
    }

    pub(super) fn va_list_address(&mut self, list: &'a Expr<'a>) -> Operand {
        // On several targets it is an array of one struct.
        let has_decayed = list.ty.pointee().is_some_and(Type::is_record);
        if has_decayed {
            return self.value(list);
        }
        let lvalue = self.lvalue(list);
        self.untyped_address(lvalue, list.loc)
    }

    /// Most become a call of the builtin itself, with each `va_list` passed by its address.
    pub(super) fn builtin(&mut self, call: &BuiltinCall<'a>, result: Option<Type>, loc: Loc) -> Option<Operand> {
        use SpecialBuiltin::*;
        let mut arguments = call.arguments;
        let mut list_count = 0;
        match call.builtin {
            Expect | CallWithStaticChain | AssumeAligned => {
                let mut value = None;
                if let Some(ty) = result {
                    let first = self.value(arguments[0]);
                    value = Some(self.convert(first, ty, loc));
                    arguments = &arguments[1..];
                }
                for unused in arguments {
                    self.discard(unused);
                }
                return value;
            }
            // These do not evaluate their operands, and the checker has folded what it could tell.
            ConstantP | CountedByRef => return Some(self.integer(result?, 0)),
            ObjectSize => {
                let ty = result?;
                let wants_maximum = arguments[1].integer().is_none_or(|kind| kind & 2 == 0);
                let unknown = self.integer(self.types.int(), if wants_maximum { -1 } else { 0 });
                return Some(self.convert(unknown, ty, loc));
            }
            Unreachable => {
                self.emit(Op::Unreachable, loc);
                return None;
            }
            VaStart | C23VaStart => {
                arguments = &arguments[..1];
                list_count = 1;
            }
            VaEnd | VaCopy => list_count = 2,
            NextArg => arguments = &[],
            Alloca | AllocaWithAlign => self.record_alloca(),
            _ => {}
        }
        if matches!(call.builtin, VaStart | C23VaStart | VaArgPack | NextArg | FrameAddress | Longjmp) {
            self.code.routines[self.routine as usize].needs_own_frame = true;
        }
        let start = self.scratch.arguments.len();
        for (index, argument) in arguments.iter().enumerate() {
            let value = match argument.kind {
                _ if index < list_count => self.va_list_address(argument),
                ExprKind::Symbol(_) if argument.ty.is_function() => {
                    let lvalue = self.lvalue(argument);
                    self.untyped_address(lvalue, loc)
                }
                _ => self.value(argument),
            };
            self.scratch.arguments.push(value);
        }
        let callee = self.builtin_named(call.name);
        let to = self.finish_call(callee, arguments, start, result, loc);
        if matches!(call.builtin, Trap | Longjmp) {
            self.emit(Op::Unreachable, loc);
        }
        to
    }
}
