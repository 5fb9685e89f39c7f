//! The type that holds all that two compatible types say (C17 6.2.7p3).

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Bound, Kind, Length, Type, Types};

impl Types {
    /// Where the two say the same, the result is written as `a` is.
    #[inline]
    pub fn composite(&mut self, a: Type, b: Type) -> Type {
        if a.canonical() == b.canonical() { a } else { self.compose(a, b, &mut FxHashMap::default()) }
    }

    fn compose(&mut self, a: Type, b: Type, done: &mut FxHashMap<(Type, Type), Type>) -> Type {
        if a.canonical() == b.canonical() || b.holds_error() {
            return a;
        }
        if let Some(&known) = done.get(&(a, b)) {
            return known;
        }
        let bare = match (a.kind(), b.kind()) {
            (Kind::Pointer(x), Kind::Pointer(y)) => {
                let pointee = self.compose(x, y, done);
                self.pointer(pointee)
            }
            (Kind::Array(x, first), Kind::Array(y, second)) => {
                let element = self.compose(x, y, done);
                let length = match (first, second) {
                    (Length::Incomplete, _) | (_, Length::Fixed(_)) => second,
                    _ => first,
                };
                self.array(element, length)
            }
            (Kind::Function(f), Kind::Function(g)) => {
                let result = self.compose(f.result, g.result, done);
                let known = if f.has_prototype { f } else { g };
                let mut parameters: SmallVec<[Type; 8]> = known.parameters.iter().collect();
                if f.has_prototype {
                    for (parameter, other) in parameters.iter_mut().zip(g.parameters.iter()) {
                        *parameter = self.compose(*parameter, other, done);
                    }
                }
                self.function_like(known, result, &parameters)
            }
            // As gcc has it, an enum wins over its underlying type, and a member over its transparent union.
            (Kind::Error, _) | (Kind::Integer(_), Kind::Enum(_)) | (Kind::Record(_), Kind::Pointer(_)) => {
                b.unqualified()
            }
            _ => return a,
        };
        let composite = self.qualified_like(bare, a);
        let composite = if composite.canonical() == a.canonical() { a } else { composite };
        done.insert((a, b), composite);
        composite
    }

    /// `ty` with the qualifiers of `model` added, `_Atomic` and its address space among them.
    #[inline]
    pub fn qualified_like(&mut self, ty: Type, model: Type) -> Type {
        let ty = self.with_qualifiers_of_c(ty, model);
        if model.holds_mark() { self.placed(ty, model.marks()) } else { ty }
    }

    #[inline]
    pub(crate) fn with_qualifiers_of_c(&mut self, mut ty: Type, model: Type) -> Type {
        if model.is_atomic() {
            ty = self.atomic(ty);
        }
        if let Some(space) = model.address_space() {
            ty = self.in_address_space(ty, space);
        }
        ty.qualified(model.qualifiers())
    }

    /// `ty` with each run-time bound replaced, and with no typedef left around one.
    ///
    /// The parameters of a function type have no bounds: they were demoted when their list closed.
    pub fn replace_bounds(&mut self, ty: Type, replace: &mut impl FnMut(&mut Types, Bound) -> Length) -> Type {
        if !ty.is_variably_modified() {
            return ty;
        }
        let bare = match ty.kind() {
            Kind::Pointer(pointee) => {
                let pointee = self.replace_bounds(pointee, replace);
                self.pointer(pointee)
            }
            Kind::Array(element, length) => {
                let element = self.replace_bounds(element, replace);
                let length = if let Length::Variable(bound) = length { replace(self, bound) } else { length };
                self.array(element, length)
            }
            Kind::Function(function) => {
                let result = self.replace_bounds(function.result, replace);
                let parameters: SmallVec<[Type; 8]> = function.parameters.iter().collect();
                self.function_like(function, result, &parameters)
            }
            _ => return ty,
        };
        self.qualified_like(bare, ty)
    }
}
