//! The sizes that `malloc`, `alloca` and their kin are asked for.

use ctyck_diagnostics::catalog::{ALLOC_SIZE, ALLOC_SIZE_LARGER_THAN, ALLOCA_LARGER_THAN};
use ctyck_diagnostics::{Class, warning};
use ctyck_scope::Type;
use ctyck_typed::{Call, Expr, ExprKind};

use crate::Lint;
use crate::library::library_name;

/// The number of bytes, if it is a constant.
fn requested_size(call: &Call) -> Option<i128> {
    let argument = |position: u8| call.arguments.get(usize::from(position) - 1)?.integer();
    let (first, second) = match call.function().and_then(library_name) {
        Some("malloc" | "alloca") => (1, None),
        Some("realloc" | "aligned_alloc") => (2, None),
        Some("calloc") => (1, Some(2)),
        _ => {
            let positions = call.attributes()?.get().alloc_size?;
            (positions.first.get(), positions.second.map(|second| second.get()))
        }
    };
    Some(argument(first)?.saturating_mul(second.map_or(Some(1), argument)?))
}

impl Lint<'_> {
    /// `call` returns a pointer.
    pub(crate) fn check_allocation(&self, expr: &Expr, call: &Call, is_alloca: bool) {
        if !self.is_live() {
            return;
        }
        let loc = expr.start();
        if is_alloca {
            warning!(self.diagnostics, ALLOCA, loc, "use of 'alloca', which cannot report that the stack is full");
        }
        let Some(size) = requested_size(call) else { return };
        let (rule, default) = if is_alloca {
            (ALLOCA_LARGER_THAN, None)
        } else {
            (ALLOC_SIZE_LARGER_THAN, Some(u64::MAX >> (65 - 8 * u32::from(self.target.pointer.size))))
        };
        if size == 0 {
            warning!(self.diagnostics, ALLOC_ZERO, loc, "allocation of zero bytes");
        } else if let Some(limit) = self.diagnostics.byte_limit(rule).or(default).filter(|&limit| size > limit.into()) {
            let message = format_args!("allocation too large: {size} bytes, where the limit is {limit}");
            self.diagnostics.report(Class::Warning, rule, loc, message);
        }
    }

    /// `pointer` is about to be used as a pointer to `object`.
    pub(crate) fn check_allocation_size(&self, pointer: &Expr, object: Type) {
        let ExprKind::Call(call) = pointer.kind else { return };
        if !self.wants(ALLOC_SIZE) || !self.is_live() {
            return;
        }
        if let Some(size @ 1..) = requested_size(call)
            && object.is_complete()
            && let Some(needed) = object.size()
            && size < needed.into()
        {
            warning!(
                self.diagnostics,
                ALLOC_SIZE,
                pointer.start(),
                "allocation too small: {size} bytes for {}, which needs {needed}",
                object.quoted()
            );
        }
    }
}
