//! Addresses that are tested though they cannot be null, or that are kept though they should not be.

use ctyck_diagnostics::catalog::{ADDRESS, ADDRESS_OF_PACKED_MEMBER};
use ctyck_diagnostics::warning;
use ctyck_scope::{AttributeFlags, Symbol, SymbolFlags, Type};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind};

use crate::Lint;
use crate::form::{MAX_DEPTH, describe, is_null, pointed_to, whole_object};

impl Lint<'_> {
    pub(crate) fn check_pointer_comparison(&self, expr: &Expr, op: BinaryOp, left: &Expr, right: &Expr) {
        if is_null(left) || is_null(right) {
            if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
                let (pointer, null) = if is_null(right) { (left, right) } else { (right, left) };
                self.check_comparison_with_null(pointer, null.as_written(), expr.loc);
            }
            return;
        }
        let left = left.as_written();
        let right = right.as_written();
        if [left, right].iter().any(|operand| matches!(operand.kind, ExprKind::String(_))) {
            warning!(
                self.diagnostics,
                ADDRESS,
                expr.loc,
                "comparison with a string literal compares addresses, not characters; use 'strcmp'"
            );
        } else if [left, right].iter().all(|operand| operand.ty.is_array() && operand.symbol().is_some()) {
            warning!(
                self.diagnostics,
                ARRAY_COMPARE,
                expr.loc,
                "comparison of two arrays compares their addresses, not their contents"
            );
        }
    }

    fn check_comparison_with_null(&self, pointer: &Expr, null: &Expr, loc: Loc) {
        if null.is(ExprFlags::CHARACTER) || null.ty.is_character() {
            warning!(
                self.diagnostics,
                POINTER_COMPARE,
                loc,
                "comparison of a pointer with a null character; did you mean to dereference the pointer?"
            );
        } else {
            self.check_null_test(pointer, loc);
        }
    }

    pub(crate) fn check_null_test(&self, mut pointer: &Expr, loc: Loc) {
        if !self.wants(ADDRESS) {
            return;
        }
        let is_cast_to_void = pointer.as_written().ty.pointee().is_some_and(Type::is_void);
        while let ExprKind::Convert(inner) = pointer.kind
            && inner.ty.is_pointer()
        {
            pointer = inner;
        }
        let subject = match pointer.kind {
            ExprKind::AddressOf(lvalue) | ExprKind::Decay(lvalue) if has_nonnull_address(lvalue) => {
                format!("the address of {}", describe(lvalue))
            }
            ExprKind::Binary(BinaryOp::PointerAdd, base, offset)
                if offset.integer() != Some(0) && base.constant.is_none() && !is_cast_to_void =>
            {
                "the result of pointer arithmetic".to_owned()
            }
            _ => return,
        };
        if !self.is_from_macro(loc) {
            warning!(self.diagnostics, ADDRESS, loc, "useless null check: {subject} is never null");
        }
    }

    pub(crate) fn check_returned_pointer(&self, value: &Expr, function: Option<Symbol>) {
        let promises_nonnull = function.is_some_and(|function| function.has(AttributeFlags::RETURNS_NONNULL));
        if promises_nonnull && is_null(value) && self.is_live() {
            warning!(
                self.diagnostics,
                NONNULL,
                value.start(),
                "null pointer returned from a function declared 'returns_nonnull'"
            );
        }
        let object = pointed_to(value).map(whole_object);
        let what = match object.unwrap_or(value).kind {
            ExprKind::Symbol(symbol) if symbol.is(SymbolFlags::AUTOMATIC) && object.is_some() => {
                // A nested function may return the address of its parent's local.
                if function.is_some_and(|function| function.is(SymbolFlags::NESTED)) {
                    return;
                }
                format!("the local variable '{}'", symbol.name())
            }
            ExprKind::CompoundLiteral(literal) if !literal.is_static && object.is_some() => {
                "a compound literal".to_owned()
            }
            ExprKind::LabelAddress(_) => "a label".to_owned(),
            _ => return,
        };
        warning!(
            self.diagnostics,
            RETURN_LOCAL_ADDR,
            value.start(),
            "returning the address of {what}, which is invalid after the return"
        );
    }

    /// `pointer` is about to become a `ty`.
    pub(crate) fn check_packed_address(&self, pointer: &Expr, ty: Type) {
        let (ExprKind::AddressOf(mut lvalue) | ExprKind::Decay(mut lvalue)) = pointer.kind else { return };
        let needed = || ty.pointee().filter(|pointee| pointee.is_complete()).map_or(1, Type::align);
        for _ in 0..MAX_DEPTH {
            lvalue = match lvalue.kind {
                ExprKind::Index(&Expr { kind: ExprKind::Decay(array), .. }, _) => array,
                ExprKind::Member(record, member) => {
                    let member = member.get();
                    let body = record.ty.record().and_then(|tag| tag.body());
                    let is_packed = body.is_some_and(|body| body.has(AttributeFlags::PACKED))
                        || member.attributes.is_some_and(|slot| slot.get().flags.contains(AttributeFlags::PACKED));
                    let is_aligned = || record.ty.align() >= needed() && member.offset % u64::from(needed()) == 0;
                    if is_packed && self.wants(ADDRESS_OF_PACKED_MEMBER) && !is_aligned() {
                        let record = record.ty.unqualified().quoted();
                        warning!(
                            self.diagnostics,
                            ADDRESS_OF_PACKED_MEMBER,
                            pointer.start(),
                            "unaligned pointer: a packed member of {record} may lack the alignment that {} needs",
                            ty.quoted()
                        );
                        return;
                    }
                    record
                }
                _ => return,
            }
        }
    }
}

/// `&*p` and `&p[0]` are just `p`, a weak symbol may be missing, and `assert(!"reason")` is an idiom.
fn has_nonnull_address(lvalue: &Expr) -> bool {
    let object = whole_object(lvalue);
    match object.kind {
        ExprKind::Symbol(symbol) => !symbol.has(AttributeFlags::WEAK | AttributeFlags::WEAKREF),
        ExprKind::Dereference(pointer) => !std::ptr::eq(object, lvalue) && pointer.constant.is_none(),
        ExprKind::Index(pointer, index) => index.integer() != Some(0) && pointer.constant.is_none(),
        _ => false,
    }
}
