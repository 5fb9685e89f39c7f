//! The usual mistakes in calls of the standard library's memory, string and number functions.

use ctyck_diagnostics::catalog::{ABSOLUTE_VALUE, SIZEOF_POINTER_MEMACCESS};
use ctyck_diagnostics::warning;
use ctyck_scope::{Length, Symbol, SymbolFlags, Type};
use ctyck_source::Name;
use ctyck_target::builtins::Builtin;
use ctyck_typed::{Call, Expr, ExprKind, is_same};

use crate::Lint;
use crate::form::{as_sizeof, bare, describe, named_buffer, pointed_to, uncast, until_null, whole_object};

/// `memcpy` for `__builtin___memcpy_chk` too. `None` for a function of the user's, whatever it is called.
#[inline]
pub(crate) fn library_name(callee: Symbol) -> Option<&'static str> {
    if !callee.is(SymbolFlags::BUILTIN) {
        return None;
    }
    let stem = Builtin::find_in_any_dialect(callee.name())?.stem();
    Some(stem.strip_suffix("_chk").map_or(stem, |fortified| fortified.trim_start_matches('_')))
}

impl Lint<'_> {
    pub(crate) fn check_library_call(&self, expr: &Expr, call: &Call, callee: Symbol) {
        let Some(function) = library_name(callee) else { return };
        let name = callee.name();
        match (function, call.arguments) {
            ("memset", &[target, fill, size, ..]) => {
                self.check_pointer_size(name, &[target], size, false);
                self.check_memset(expr, target, fill, size);
                self.check_written(name, target, size.integer());
            }
            ("memcpy" | "memmove" | "mempcpy" | "strncpy" | "stpncpy", &[target, source, size, ..]) => {
                self.check_pointer_size(name, &[target, source], size, !function.starts_with("mem"));
                if function.starts_with("mem") {
                    self.check_read(name, source, size.integer());
                }
                self.check_written(name, target, size.integer());
            }
            ("memcmp" | "bcmp" | "bcopy", &[a, b, size]) => {
                self.check_pointer_size(name, &[a, b], size, false);
                if function != "bcopy" {
                    self.check_read(name, a, size.integer());
                    self.check_read(name, b, size.integer());
                }
            }
            ("strncmp" | "strncasecmp" | "strncat", &[a, b, size, ..]) => {
                self.check_pointer_size(name, &[a, b], size, true)
            }
            ("bzero", &[pointer, size]) | ("memchr", &[pointer, _, size]) => {
                self.check_pointer_size(name, &[pointer], size, false)
            }
            ("snprintf" | "vsnprintf" | "strndup", &[text, size, ..]) => {
                self.check_pointer_size(name, &[text], size, true)
            }
            ("sprintf" | "vsprintf", _) => self.check_printed_size(call, name),
            ("strcpy" | "stpcpy" | "strcat", &[target, source, ..]) => {
                if let ExprKind::String(string) = source.as_written().kind {
                    let len = until_null(string.bytes).len();
                    self.check_written(name, target, Some(len as i128 + 1));
                }
            }
            ("calloc", &[count, size]) if as_sizeof(count).is_some() && as_sizeof(size).is_none() => {
                warning!(
                    self.diagnostics,
                    CALLOC_TRANSPOSED_ARGS,
                    count.start(),
                    "swapped arguments: '{name}' takes the number of elements first, and their size second"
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
        let Some(measure) = as_sizeof(size) else { return };
        if !measure.ty.is_pointer() || !self.wants(SIZEOF_POINTER_MEMACCESS) {
            return;
        }
        let is_measured = |pointer: &&Expr| {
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
        if pointers.iter().any(is_measured) && !pointers.iter().any(holds_such_pointer) {
            let ty = measure.ty.unqualified().quoted();
            warning!(
                self.diagnostics,
                SIZEOF_POINTER_MEMACCESS,
                size.start(),
                "wrong size: '{name}' gets the size of the pointer {ty}, not of what it points to"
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
                "'memset' of zero bytes; are its last two arguments swapped?"
            );
        }
        let array = named_buffer(target);
        if let Some(Length::Fixed(length @ 2..)) = array.ty.length()
            && size.integer() == Some(length.into())
            && array.ty.element().and_then(Type::size).is_some_and(|element_size| element_size > 1)
        {
            warning!(
                self.diagnostics,
                MEMSET_ELT_SIZE,
                size.start(),
                "wrong size: 'memset' gets the number of elements, but needs the number of bytes"
            );
        }
    }

    fn check_freed(&self, name: Name, pointer: &Expr) {
        let Some(object) = pointed_to(pointer).map(whole_object) else { return };
        if !self.is_live() || self.is_from_macro(pointer.loc) {
            return;
        }
        let what = match object.kind {
            ExprKind::Symbol(_) => describe(object),
            ExprKind::String(_) => "a string literal".to_owned(),
            _ => return,
        };
        warning!(
            self.diagnostics,
            FREE_NONHEAP_OBJECT,
            pointer.start(),
            "invalid '{name}' of {what}, which is not on the heap"
        );
    }

    fn check_absolute_value(&self, name: Name, argument: &Expr) {
        let given = argument.as_written().ty.unqualified();
        let taken = argument.ty;
        let class = |ty: Type| (ty.is_integer(), ty.is_complex());
        let is_unsigned = given.integer().is_some_and(|integer| !integer.is_signed);
        let is_promoted = given.size() < Some(self.target.int.size.into());
        let message = if class(given) != class(taken) {
            format!("wrong absolute value function: '{name}' takes {}, not {}", taken.quoted(), given.quoted())
        } else if is_unsigned && !is_promoted {
            format!("absolute value of an unsigned value: '{name}' has no use on {}", given.quoted())
        } else if given.size() > taken.size() && argument.constant.is_none() {
            format!(
                "truncated absolute value: '{name}' converts its argument from {} to {}",
                given.quoted(),
                taken.quoted()
            )
        } else {
            return;
        };
        warning!(self.diagnostics, ABSOLUTE_VALUE, argument.start(), "{message}");
    }
}
