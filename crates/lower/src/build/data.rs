//! Objects of static and thread storage, whose contents are constants and addresses.

use ctyck_ir::{Datum, Label, Operand, Piece, PieceValue, Value};
use ctyck_scope::{SymbolKind, Type};
use ctyck_typed::{BinaryOp, Declared, Expr, ExprKind, Initializer, Part};

use super::Builder;

/// An operand of a difference of labels, as the checker leaves it.
fn label_and_offset(operand: &Expr) -> (Label, i64) {
    let ExprKind::Address(&Expr { kind: ExprKind::LabelAddress(label), .. }, offset) = operand.kind else {
        unreachable!("the checker folds any other difference")
    };
    (Label(label.0), offset)
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn file_declaration(&mut self, declared: &'a Declared<'a>) {
        if declared.initializer.is_some() && declared.symbol.kind() == SymbolKind::Object {
            let object = self.symbol(declared.symbol);
            self.define(object, declared.initializer);
        }
    }

    pub(super) fn static_literal(&mut self, ty: Type, initializer: Initializer<'a>) -> Operand {
        let kind = self.new_static(None);
        let object = self.code.add(Value { ty, kind });
        self.define(object, Some(initializer));
        object
    }

    pub(super) fn define(&mut self, object: Operand, initializer: Option<Initializer<'a>>) {
        let mut pieces = Vec::new();
        if let Some(initializer) = initializer {
            let whole =
                Piece { offset: 0, bit_field: None, ty: self.ty(object), value: PieceValue::Zero, repeats: vec![] };
            self.add_pieces(whole, initializer, &mut pieces);
        }
        self.code.data.push(Datum { object, pieces });
    }

    fn add_pieces(&mut self, whole: Piece, initializer: Initializer<'a>, pieces: &mut Vec<Piece>) {
        let parts = match initializer {
            Initializer::Value(value) => return self.add_piece(whole, value, pieces),
            Initializer::Parts(parts) => parts,
        };
        for &Part { offset, bit_field, ty, value, repeat } in parts {
            let ranges = std::iter::successors(repeat, |range| range.outer).map(|range| (range.count, range.stride));
            let repeats = ranges.chain(whole.repeats.iter().copied()).collect();
            let piece = Piece { offset: whole.offset + offset, bit_field, ty, value: PieceValue::Zero, repeats };
            match value {
                Some(value) => self.add_piece(piece, value, pieces),
                None => pieces.push(piece),
            }
        }
    }

    fn add_piece(&mut self, piece: Piece, expr: &'a Expr<'a>, pieces: &mut Vec<Piece>) {
        let value = match (expr.constant, expr.kind) {
            (Some(constant), _) => PieceValue::Constant(self.constant(expr.ty, constant)),
            (None, ExprKind::String(string)) => PieceValue::Constant(self.string(expr.ty, string)),
            (None, ExprKind::Address(base, bytes)) => PieceValue::Address(self.addressed(base), bytes),
            (None, ExprKind::CompoundLiteral(literal)) => {
                pieces.push(piece.clone());
                return self.add_pieces(piece, literal.initializer, pieces);
            }
            (None, ExprKind::Binary(BinaryOp::PointerDifference, left, right)) => {
                let (left, addend) = label_and_offset(left);
                let (right, _) = label_and_offset(right);
                PieceValue::LabelDifference(left, right, addend)
            }
            _ => unreachable!("the checker has reduced each static initializer to one of these forms"),
        };
        pieces.push(Piece { value, ..piece });
    }

    fn addressed(&mut self, base: &'a Expr<'a>) -> Operand {
        match base.kind {
            ExprKind::LabelAddress(label) => self.label_address(Label(label.0), base.ty),
            ExprKind::CompoundLiteral(literal) => self.static_literal(base.ty, literal.initializer),
            _ => self.lvalue(base).base,
        }
    }
}
