//! Run-time bounds, and the sizes and offsets that follow from them.

use ctyck_ir::{Annotation, Op, Operand, UnaryOp};
use ctyck_scope::{Bound, Kind, Length, Member, Tag, TagKind, Type};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, BoundValue, Measure};

use super::Builder;

/// The sizes of the structs that one size depends on, so that a struct met twice is measured once.
type KnownSizes = Vec<(Tag, Operand)>;

impl<'a> Builder<'_, 'a> {
    #[inline]
    pub(super) fn bounds(&mut self, bounds: &'a [BoundValue<'a>]) {
        for &BoundValue { bound, value: expr } in bounds {
            let Some(bound) = bound else {
                self.discard(expr);
                continue;
            };
            let from = self.value(expr);
            let slot = &mut self.scratch.bounds[bound.index as usize];
            let value = if slot.is_none() && self.code[from].is_temporary() {
                *slot.insert(from)
            } else {
                let to = self.bound(bound, expr.ty);
                let op = if self.ty(to).is_same_unqualified(expr.ty) { UnaryOp::Copy } else { UnaryOp::Convert };
                self.emit(Op::Unary { op, to, from }, expr.loc);
                to
            };
            self.annotate(Annotation::Bound { bound, value }, expr.loc);
        }
    }

    /// The temporary that holds a bound. A bound in an operand that is not evaluated is never given a value.
    fn bound(&mut self, bound: Bound, ty: Type) -> Operand {
        if let Some(value) = self.scratch.bounds[bound.index as usize] {
            return value;
        }
        let value = self.temporary(ty);
        self.scratch.bounds[bound.index as usize] = Some(value);
        value
    }

    pub(super) fn measure(&mut self, measure: &'a Measure<'a>, ty: Type, loc: Loc) -> Operand {
        if let Some(operand) = measure.operand {
            self.lvalue(operand);
        }
        let first_new = self.code.values.len();
        let value = match measure.ty.length() {
            Some(length) if measure.counts_elements => self.length(length),
            _ => self.size_of(measure.ty, loc),
        };
        // The result may be overwritten, and a bound must not be.
        if value.index() < first_new || !self.ty(value).is_same_unqualified(ty) {
            return self.unary(UnaryOp::Convert, ty, value, loc);
        }
        value
    }

    fn length(&mut self, length: Length) -> Operand {
        match length {
            Length::Variable(bound) => self.bound(bound, self.types.size_t()),
            Length::Fixed(length) => self.byte_count(length),
            Length::Incomplete => self.byte_count(0),
        }
    }

    /// In bytes, as any integer type. `void` and functions have size 1, as in GNU C.
    #[inline]
    pub(super) fn size_of(&mut self, ty: Type, loc: Loc) -> Operand {
        self.size_with(ty, &mut Vec::new(), loc)
    }

    fn size_with(&mut self, ty: Type, known: &mut KnownSizes, loc: Loc) -> Operand {
        match (ty.size(), ty.kind()) {
            (Some(size), _) => self.byte_count(size),
            (None, Kind::Array(element, length)) => {
                let length = self.length(length);
                let element = self.size_with(element, known, loc);
                self.product(self.types.size_t(), length, element, loc)
            }
            (None, Kind::Record(tag)) => {
                if let Some(&(_, size)) = known.iter().find(|(other, _)| *other == tag) {
                    return size;
                }
                let end = self.lay_out(tag, None, known, loc);
                let size = self.round_up(end, ty.canonical().align(), loc);
                known.push((tag, size));
                size
            }
            _ => self.byte_count(1),
        }
    }

    /// An index as bytes.
    #[inline]
    pub(super) fn scaled(&mut self, index: Operand, element: Type, loc: Loc) -> Operand {
        let ty = self.types.ptrdiff_t();
        match (self.code[index].integer(), element.size()) {
            (_, Some(1)) => index,
            (Some(index), Some(size)) => self.integer(ty, index.wrapping_mul(size as i64)),
            _ => {
                let size = self.size_of(element, loc);
                self.product(ty, index, size, loc)
            }
        }
    }

    fn product(&mut self, ty: Type, left: Operand, right: Operand, loc: Loc) -> Operand {
        match (self.code[left].integer(), self.code[right].integer()) {
            (_, Some(1)) => left,
            (Some(1), _) => right,
            _ => self.multiply(ty, left, right, loc),
        }
    }

    /// Of integers. A multiplication by a power of two is a shift.
    #[inline]
    pub(super) fn multiply(&mut self, ty: Type, left: Operand, right: Operand, loc: Loc) -> Operand {
        let power_of_two = |factor: Operand| self.code[factor].integer().filter(|&n| n > 1 && n & (n - 1) == 0);
        let (other, power) = match (power_of_two(left), power_of_two(right)) {
            (_, Some(power)) => (left, power),
            (Some(power), None) => (right, power),
            (None, None) => return self.binary(BinaryOp::Multiply, ty, left, right, loc),
        };
        let count = self.integer(ty, power.ilog2().into());
        self.binary(BinaryOp::ShiftLeft, ty, other, count, loc)
    }

    /// Of a member of a GNU struct that holds a VLA.
    #[cold]
    pub(super) fn variable_offset(&mut self, record: Type, member: &Member, loc: Loc) -> Operand {
        match record.record().filter(|tag| tag.kind() == TagKind::Struct) {
            Some(tag) => self.lay_out(tag, Some(member), &mut Vec::new(), loc),
            None => self.byte_count(0),
        }
    }

    /// The offset of `wanted`, or else the end of the last member.
    fn lay_out(&mut self, tag: Tag, wanted: Option<&Member>, known: &mut KnownSizes, loc: Loc) -> Operand {
        let size_t = self.types.size_t();
        let mut end = self.byte_count(0);
        // The members' own offsets take each variable size as zero. They are exact within a run of bit-fields, whose
        // start is given here as those offsets have it and as it really is.
        let mut run = None;
        let mut is_exact = true;
        for member in tag.body().iter().flat_map(|body| body.members.iter()) {
            let start = if is_exact || tag.kind() == TagKind::Union {
                self.byte_count(member.offset)
            } else if member.bit_field.is_some() {
                let (first, real) = *run.get_or_insert((member.offset, end));
                self.add_bytes(real, member.offset - first, loc)
            } else {
                run = None;
                self.round_up(end, member.align, loc)
            };
            if wanted == Some(&member) {
                return start;
            }
            is_exact &= !member.ty.has_variable_size();
            let size = match member.bit_field {
                Some(field) => self.byte_count((u64::from(field.first_bit) + u64::from(field.width)).div_ceil(8)),
                None => self.size_with(member.ty, known, loc),
            };
            end = match (tag.kind(), self.code[start].integer()) {
                (TagKind::Union, _) => self.larger(end, size, loc),
                (_, Some(start)) => self.add_bytes(size, start as u64, loc),
                (_, None) => self.binary(BinaryOp::Add, size_t, start, size, loc),
            };
        }
        end
    }

    fn add_bytes(&mut self, value: Operand, bytes: u64, loc: Loc) -> Operand {
        match self.code[value].integer() {
            _ if bytes == 0 => value,
            Some(known) => self.byte_count((known as u64).saturating_add(bytes)),
            None => {
                let bytes = self.byte_count(bytes);
                self.binary(BinaryOp::Add, self.types.size_t(), value, bytes, loc)
            }
        }
    }

    fn round_up(&mut self, value: Operand, align: u32, loc: Loc) -> Operand {
        if align == 1 {
            return value;
        }
        let sum = self.add_bytes(value, u64::from(align) - 1, loc);
        let mask = self.integer(self.types.ptrdiff_t(), -i64::from(align));
        self.binary(BinaryOp::BitAnd, self.types.size_t(), sum, mask, loc)
    }

    fn larger(&mut self, left: Operand, right: Operand, loc: Loc) -> Operand {
        let size_t = self.types.size_t();
        let to = self.unary(UnaryOp::Convert, size_t, left, loc);
        let right = self.convert(right, size_t, loc);
        let target = self.code.new_label();
        self.emit(Op::If { op: BinaryOp::GreaterEqual, left: to, right, target }, loc);
        self.emit(Op::Unary { op: UnaryOp::Copy, to, from: right }, loc);
        self.place_label(target);
        to
    }
}
