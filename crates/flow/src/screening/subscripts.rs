//! Which subscripts the check of bounds could find outside their arrays.
//!
//! For an array of constant length, that check needs an index whose value it knows, or a loop whose limit it knows. It
//! goes through the code once, in order, and so does this.

use ctyck_scope::{Length, Symbol, SymbolFlags};
use ctyck_typed::{BinaryOp, Expr, ExprKind};

use super::expression::{is_computed, may_be_folded};
use super::{Paths, bit_of};

/// What the check of bounds may know of a function's locals.
#[derive(Default)]
pub(super) struct Indices {
    /// Those whose value it may know.
    known: Paths,
    /// By local, the largest limit with which it has been compared.
    limits: Vec<i128>,
}

impl Indices {
    pub fn reset(&mut self, locals: usize) {
        self.known = 0;
        self.limits.clear();
        self.limits.resize(locals, i128::MIN);
    }

    #[inline]
    pub fn assign(&mut self, variable: Paths, value: &Expr) {
        if variable & !self.known != 0 && self.may_be_known(value) {
            self.known |= variable;
        }
    }

    pub fn assign_anything(&mut self, variable: Paths) {
        self.known |= variable;
    }

    /// At the top of a `for` loop. Returns whether it has forgotten a value, which is right if the loop can go round.
    pub fn forget_stepped(&mut self, step: &Expr) -> bool {
        let known = self.known;
        let mut rest = step;
        while let ExprKind::Comma(first, last) = rest.kind {
            self.known &= !stepped_by(last);
            rest = first;
        }
        self.known &= !stepped_by(rest);
        self.known != known
    }

    #[inline]
    pub fn compare(&mut self, op: BinaryOp, left: &Expr, right: &Expr) {
        let (left_excluded, right_excluded) = match op {
            BinaryOp::Less | BinaryOp::GreaterEqual => (1, 0),
            BinaryOp::Greater | BinaryOp::LessEqual => (0, 1),
            _ => return,
        };
        self.note_limit(left, right, left_excluded);
        self.note_limit(right, left, right_excluded);
    }

    fn note_limit(&mut self, counter: &Expr, limit: &Expr, excluded: i128) {
        let Some(counter) = local_in(counter).filter(|_| self.may_be_known(limit)) else { return };
        let last = limit.integer().map_or(i128::MAX, |limit| limit.saturating_sub(excluded));
        let largest = &mut self.limits[counter.get().index as usize];
        *largest = last.max(*largest);
    }

    pub fn may_be_outside(&self, array: &Expr, index: &Expr) -> bool {
        match (array.ty.length(), index.integer()) {
            (Some(Length::Variable(_)), _) => true,
            (Some(Length::Fixed(length)), Some(index)) => !(0..length.into()).contains(&index),
            // The check follows no temporary.
            (Some(Length::Fixed(_)), None) if is_computed(index) => false,
            (Some(Length::Fixed(length)), None) => local_in(index).is_none_or(|local| {
                self.known & bit_of(local) != 0 || self.limits[local.get().index as usize] >= length.into()
            }),
            (_, Some(index)) => !(0..=i64::MAX.into()).contains(&index),
            (_, None) => may_be_folded(index),
        }
    }

    /// Only for an expression that the walk has been through, which bounds its depth.
    fn may_be_known(&self, expr: &Expr) -> bool {
        use ExprKind::*;
        match expr.kind {
            _ if expr.constant.is_some() => true,
            Symbol(symbol) => self.known & bit_of(symbol) != 0 || symbol.get().constant.is_some(),
            Member(..) | Index(..) | Dereference(_) => false,
            Call(call) => call.as_builtin().is_some(),
            Unary(_, operand) | Convert(operand) | Step(_, operand) => self.may_be_known(operand),
            Binary(_, left, right) => self.may_be_known(right) && self.may_be_known(left),
            _ => true,
        }
    }
}

/// The local that the expression is, through any conversions.
fn local_in(mut expr: &Expr) -> Option<Symbol> {
    while let ExprKind::Convert(operand) = expr.kind {
        expr = operand;
    }
    expr.symbol().filter(|symbol| symbol.is(SymbolFlags::AUTOMATIC))
}

fn stepped_by(expr: &Expr) -> Paths {
    let target = match expr.kind {
        ExprKind::Step(_, target) => target,
        ExprKind::CompoundAssign(assign) => assign.target,
        _ => return 0,
    };
    target.symbol().map_or(0, bit_of)
}
