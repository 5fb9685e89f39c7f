//! The usual slips in calls of the standard library's memory, string and number functions.

use ctyck_diagnostics::catalog::{ABSOLUTE_VALUE, ALLOC_SIZE, SIZEOF_POINTER_MEMACCESS};
use ctyck_diagnostics::warning;
use ctyck_scope::{Length, Symbol, SymbolFlags, Type};
use ctyck_source::Name;
use ctyck_target::builtins::Builtin;
use ctyck_typed::{Call, Expr, ExprKind};

use crate::Lint;
use crate::shape::{bare, describe, is_same, pointed_to, size_of, uncast, whole_object};

/// `memcpy` for `__builtin___memcpy_chk` too.
fn plain_name(callee: Symbol) -> Option<&'static str> {
    let stem = Builtin::find_in_any_dialect(callee.name())?.stem();
    Some(stem.strip_suffix("_chk").map_or(stem, |fortified| fortified.trim_start_matches('_')))
}

impl Lint<'_> {
    pub(crate) fn check_library_call(&self, expr: &Expr, call: &Call, callee: Symbol) {
        let Some(function) = plain_name(callee) else { return };
        let name = callee.name();
        match (function, call.arguments) {
            ("memset", &[target, fill, size, ..]) => {
                self.check_pointer_size(name, &[target], size, false);
                self.check_memset(expr, target, fill, size);
                self.check_room(name, target, size.integer());
            }
            ("memcpy" | "memmove" | "mempcpy" | "strncpy" | "stpncpy", &[target, source, size, ..]) => {
                self.check_pointer_size(name, &[target, source], size, !function.starts_with("mem"));
                self.check_room(name, target, size.integer());
            }
            ("memcmp" | "bcmp" | "bcopy", &[a, b, size]) => self.check_pointer_size(name, &[a, b], size, false),
            ("strncmp" | "strncasecmp" | "strncat", &[a, b, size, ..]) => {
                self.check_pointer_size(name, &[a, b], size, true)
            }
            ("bzero", &[pointer, size]) | ("memchr", &[pointer, _, size]) => {
                self.check_pointer_size(name, &[pointer], size, false)
            }
            ("snprintf" | "vsnprintf" | "strndup", &[text, size, ..]) => {
                self.check_pointer_size(name, &[text], size, true)
            }
            ("strcpy" | "stpcpy" | "strcat", &[target, source, ..]) => {
                if let ExprKind::String(string) = source.as_written().kind {
                    let len = string.bytes.iter().take_while(|&&byte| byte != 0).count();
                    self.check_room(name, target, Some(len as i128 + 1));
                }
            }
            ("calloc", &[count, size]) if size_of(count).is_some() && size_of(size).is_none() => {
                warning!(
                    self.diagnostics,
                    CALLOC_TRANSPOSED_ARGS,
                    count.start(),
                    "'{name}' takes the number of elements first, and their size second"
                );
            }
            ("free" | "realloc", &[pointer, ..]) => self.check_freed(name, pointer),
            ("abs" | "labs" | "llabs" | "imaxabs" | "fabs" | "cabs", &[argument]) if self.wants(ABSOLUTE_VALUE) => {
                self.check_absolute_value(name, argument);
            }
            _ => {}
        }
    }

    /// For the string functions, a pointer's size is wrong whatever it points to.
    fn check_pointer_size(&self, name: Name, pointers: &[&Expr], size: &Expr, is_for_strings: bool) {
        let Some(measure) =
            size_of(size).filter(|measure| measure.ty.is_pointer() && self.wants(SIZEOF_POINTER_MEMACCESS))
        else {
            return;
        };
        let is_measured = |pointer: &&&Expr| {
            let pointer = uncast(pointer);
            let has_measured_type = self.compatibility().holds_unqualified(pointer.ty, measure.ty)
                && !is_for_strings
                && pointer.ty.pointee().is_some_and(|pointee| !pointee.is_void());
            has_measured_type || measure.operand.is_some_and(|operand| is_same(uncast(operand), pointer))
        };
        // Copying a pointer's own bytes to or from a buffer is fine.
        let holds_such_pointer = |pointer: &&Expr| {
            pointed_to(pointer).is_some_and(|object| self.compatibility().holds_unqualified(object.ty, measure.ty))
        };
        if pointers.iter().find(is_measured).is_some() && !pointers.iter().any(holds_such_pointer) {
            let ty = measure.ty.unqualified().quoted();
            warning!(
                self.diagnostics,
                SIZEOF_POINTER_MEMACCESS,
                size.start(),
                "'{name}' gets the size of the pointer {ty}, and not of what it points to"
            );
        }
    }

    fn check_memset(&self, expr: &Expr, target: &Expr, fill: &Expr, size: &Expr) {
        let is_literal_zero = |value: &Expr| {
            value.integer() == Some(0) && bare(value).is_some_and(|value| matches!(value.kind, ExprKind::Literal))
        };
        if is_literal_zero(size) && !is_literal_zero(fill) {
            warning!(
                self.diagnostics,
                MEMSET_TRANSPOSED_ARGS,
                expr.start(),
                "'memset' fills zero bytes; are its last two arguments swapped?"
            );
        }
        let array = uncast(target);
        let array = if let ExprKind::AddressOf(inner) = array.kind { inner } else { array };
        if let Some(Length::Fixed(length @ 2..)) = array.ty.length()
            && size.integer() == Some(length.into())
            && array.ty.element().and_then(Type::size).is_some_and(|element_size| element_size > 1)
        {
            warning!(
                self.diagnostics,
                MEMSET_ELT_SIZE,
                size.start(),
                "'memset' gets the number of elements, and needs the number of bytes"
            );
        }
    }

    /// Only a whole variable is judged: code often writes across the members of a struct on purpose.
    fn check_room(&self, name: Name, target: &Expr, written: Option<i128>) {
        let object = uncast(target);
        let object = match object.kind {
            ExprKind::AddressOf(inner) => inner,
            _ if object.ty.is_array() => object,
            _ => return,
        };
        let is_open = object.ty.record().and_then(|tag| tag.body()).is_some_and(|body| body.has_flexible_array);
        if let Some(symbol) =
            object.symbol().filter(|symbol| !symbol.is(SymbolFlags::EXTERN) && !is_open && self.is_live())
            && let (Some(room), Some(written)) = (object.ty.size(), written)
            && written > room.into()
        {
            warning!(
                self.diagnostics,
                STRINGOP_OVERFLOW,
                target.start(),
                "'{name}' writes {written} bytes into '{}', which has {room}",
                symbol.name()
            );
        }
    }

    fn check_freed(&self, name: Name, pointer: &Expr) {
        let what = match pointed_to(pointer)
            .map(whole_object)
            .filter(|_| self.is_live() && !self.is_from_macro(pointer.loc))
        {
            Some(object @ Expr { kind: ExprKind::Symbol(_), .. }) => describe(object),
            Some(Expr { kind: ExprKind::String(_), .. }) => "a string literal".to_owned(),
            _ => return,
        };
        warning!(
            self.diagnostics,
            FREE_NONHEAP_OBJECT,
            pointer.start(),
            "'{name}' is called on {what}, which is not on the heap"
        );
    }

    fn check_absolute_value(&self, name: Name, argument: &Expr) {
        let (given, taken) = (argument.as_written().ty.unqualified(), argument.ty);
        let class = |ty: Type| (ty.is_integer(), ty.is_complex());
        let fault = if class(given) != class(taken) {
            "is for another kind of number than"
        } else if given.integer().is_some_and(|integer| !integer.is_signed)
            && given.size() >= Some(self.target.int.size.into())
        {
            "has no effect on the unsigned"
        } else if given.size() > taken.size() && argument.constant.is_none() {
            "may truncate"
        } else {
            return;
        };
        warning!(self.diagnostics, ABSOLUTE_VALUE, argument.start(), "'{name}' {fault} {}", given.quoted());
    }

    /// `pointer` is about to be used as a pointer to `object`.
    pub(crate) fn check_allocation_size(&self, pointer: &Expr, object: Type) {
        let ExprKind::Call(call) = pointer.kind else { return };
        let callee = call
            .function()
            .filter(|callee| callee.is(SymbolFlags::BUILTIN) && self.wants(ALLOC_SIZE) && self.is_live());
        let size = match (callee.and_then(plain_name), call.arguments) {
            (Some("malloc"), &[size]) | (Some("realloc" | "aligned_alloc"), &[_, size]) => size.integer(),
            (Some("calloc"), &[count, size]) => count.integer().zip(size.integer()).and_then(|(a, b)| a.checked_mul(b)),
            _ => None,
        };
        if let (Some(size @ 1..), Some(needed)) = (size, object.size().filter(|_| object.is_complete()))
            && size < needed.into()
        {
            warning!(
                self.diagnostics,
                ALLOC_SIZE,
                pointer.start(),
                "{size} bytes are allocated for {}, which needs {needed}",
                object.quoted()
            );
        }
    }
}
