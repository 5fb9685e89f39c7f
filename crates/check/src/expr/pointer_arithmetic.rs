//! Adding an integer to a pointer, and subtracting pointers (C17 6.5.6).

use ctyck_diagnostics::{catalog, error};
use ctyck_scope::{Type, Wide};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, Constant, Expr, ExprKind};

use super::node::inherited;
use crate::Check;

impl<'a> Check<'_, 'a> {
    /// Whether arithmetic on this pointer type is allowed (C17 6.5.6p2).
    #[inline]
    pub(super) fn allows_pointer_arithmetic(&mut self, pointer: Type, loc: Loc) -> bool {
        let Some(pointee) = pointer.pointee() else { return true };
        if pointee.is_complete() {
            self.note_whole_use(pointee);
            return true;
        }
        if !pointee.is_void() && !pointee.is_function() {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "pointer arithmetic on the incomplete type {}",
                pointee.quoted()
            );
            return false;
        }
        self.extension(
            catalog::POINTER_ARITH,
            loc,
            format_args!("pointer arithmetic on {} is a GNU extension", pointer.quoted()),
        );
        true
    }

    pub(super) fn pointer_offset(
        &mut self,
        op: BinaryOp,
        pointer: &'a Expr<'a>,
        count: &'a Expr<'a>,
        loc: Loc,
    ) -> &'a Expr<'a> {
        if !self.allows_pointer_arithmetic(pointer.ty, loc) {
            return self.error_expr(loc);
        }
        let count = self.promote(count);
        let ty = pointer.ty.unqualified();
        let kind = ExprKind::Binary(op, pointer, count);
        let flags = inherited(pointer) | inherited(count);
        let node = self.node(kind, ty, loc, flags);
        if pointer.constant.is_some()
            && let Some(address) = self.address(node)
        {
            let constant = self.pointer_constant(address.offset.into(), ty);
            return self.folded(kind, ty, loc, flags, constant);
        }
        node
    }

    pub(super) fn pointer_difference(
        &mut self,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        loc: Loc,
    ) -> Option<&'a Expr<'a>> {
        let a = left.ty.pointee()?;
        let b = right.ty.pointee()?;
        if !self.compatible_pointees(a, b) || !self.encloses_address_space(a, b) {
            return None;
        }
        // One incomplete pointee is enough to report.
        if !self.allows_pointer_arithmetic(left.ty, loc)
            || (a.is_complete() && !self.allows_pointer_arithmetic(right.ty, loc))
        {
            return Some(self.error_expr(loc));
        }
        let size = if a.is_complete() { a.size() } else { Some(1) };
        if size == Some(0) && !a.is_array() {
            error!(
                self.diagnostics,
                INVALID_OPERANDS,
                loc,
                "cannot subtract pointers to {}, whose size is zero",
                a.quoted()
            );
        }
        let count = match (self.distance(left, right), size) {
            (Some(bytes), Some(size)) => bytes.checked_div(size.into()),
            _ => None,
        };
        let constant = count.map(|count| Constant::Integer(Wide::new(count)));
        let kind = ExprKind::Binary(BinaryOp::PointerDifference, left, right);
        let flags = inherited(left) | inherited(right);
        Some(self.folded(kind, self.scopes.types.ptrdiff_t(), loc, flags, constant))
    }
}
