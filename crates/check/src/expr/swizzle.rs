//! clang's access to the lanes of a vector by name: `v.x`, `v.zyx`, `v.s01`, `v.hi`.

use ctyck_parser::ast::Identifier;
use ctyck_scope::Type;
use ctyck_source::{Loc, Name};
use ctyck_target::builtins::SpecialBuiltin;
use ctyck_typed::{BuiltinCall, CompoundLiteral, Expr, ExprFlags, ExprKind, Initializer};

use super::node::inherited;
use super::vector::lanes;
use crate::Check;

/// `None` if the word names no lanes of a vector that has `count`.
fn lanes_named(word: &str, count: u32) -> Option<Vec<u32>> {
    let half = count.next_power_of_two() / 2;
    let in_set = |letters: &str| word.chars().map(|letter| Some(letters.find(letter)? as u32)).collect();
    let lanes: Option<Vec<u32>> = match word {
        "lo" => return Some((0..half).collect()),
        "hi" => return Some((half..2 * half).collect()),
        "even" => return Some((0..2 * half).step_by(2).collect()),
        "odd" => return Some((1..2 * half).step_by(2).collect()),
        _ if word.starts_with(['s', 'S']) => word[1..].chars().map(|digit| digit.to_digit(16)).collect(),
        _ if word.starts_with(['r', 'g', 'b', 'a']) => in_set("rgba"),
        _ => in_set("xyzw"),
    };
    lanes.filter(|lanes| lanes.iter().all(|&lane| lane < count))
}

impl<'a> Check<'_, 'a> {
    /// `None` if `vector` is not one, or the compiler is not clang.
    pub(super) fn swizzle(&mut self, vector: &'a Expr<'a>, word: Identifier, loc: Loc) -> Option<&'a Expr<'a>> {
        let (element, count) = lanes(vector.ty).filter(|_| self.target.is_clang())?;
        let Some(chosen) = lanes_named(word.name.as_str(), count).filter(|chosen| !chosen.is_empty()) else {
            let ty = vector.ty.quoted();
            return Some(fail!(self, NO_MEMBER, word.loc, "'{}' names no lanes of the vector {ty}", word.name));
        };
        let int = self.scopes.types.int();
        let indices = Vec::from_iter(chosen.iter().map(|&lane| self.integer_literal(lane.into(), int, loc)));
        if let [index] = indices[..] {
            return Some(self.element(vector, index, loc));
        }

        let ty = self.scopes.types.vector(element, chosen.len() as u32).qualified(vector.ty.qualifiers());
        let is_assignable = vector.is(ExprFlags::LVALUE)
            && chosen.iter().enumerate().all(|(index, lane)| !chosen[..index].contains(lane));
        // Through its address, the warnings on control flow lose sight of a vector that may be stored to here.
        let source = if is_assignable {
            let address = self.pointer_to(ExprKind::AddressOf(vector), vector, vector.ty, loc, ExprFlags::IMPLICIT);
            self.node(ExprKind::Dereference(address), vector.ty, loc, ExprFlags::LVALUE | inherited(vector))
        } else {
            vector
        };
        let zero = self.integer_literal(0, element, loc);
        let zeros = self.convert(zero, vector.ty.unqualified());
        let arguments = self.arena.alloc_slice_copy(&[&[source, zeros], &indices[..]].concat());
        let name = Name::new("__builtin_shufflevector");
        let call = self.arena.alloc(BuiltinCall { builtin: SpecialBuiltin::Shufflevector, name, arguments });
        let value = self.node(ExprKind::Builtin(call), ty.unqualified(), loc, inherited(vector));
        if !is_assignable {
            return Some(value);
        }
        let copy = CompoundLiteral { initializer: Initializer::Value(value), is_static: false, is_constexpr: false };
        Some(self.node(
            ExprKind::CompoundLiteral(self.arena.alloc(copy)),
            ty,
            loc,
            ExprFlags::LVALUE | inherited(vector),
        ))
    }

    /// `value` in each lane of `ty`.
    pub(super) fn splat(&mut self, value: &'a Expr<'a>, ty: Type) -> &'a Expr<'a> {
        let lane = self.convert(value, ty.element().unwrap_or(value.ty).unqualified());
        self.convert(lane, ty)
    }

    /// `__builtin_bit_cast`
    pub(super) fn bit_cast(&mut self, value: &'a Expr<'a>, ty: Type, loc: Loc) -> &'a Expr<'a> {
        if value.ty.holds_error() || ty.holds_error() {
            return self.error_expr(loc);
        }
        if value.is(ExprFlags::UNTYPED) {
            return self.convert(value, ty);
        }
        if ty.size().is_none() || ty.size() != value.ty.size() {
            let from = value.ty.quoted();
            return fail!(
                self,
                INVALID_CAST,
                loc,
                "bit cast between types of different sizes: {from} to {}",
                ty.quoted()
            );
        }
        self.node(ExprKind::Reinterpret(value), ty.unqualified(), loc, inherited(value))
    }
}
