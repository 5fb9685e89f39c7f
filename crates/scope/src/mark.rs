//! Marks, which make a type stronger than C's own: sparse's address spaces, `noderef` and `bitwise`, and distinct
//! typedefs.
//!
//! A mark is a wrapper node, as a typedef is, and the canonical type has none. So C's rules never see one, and no mark
//! can make valid C invalid. [`Type::mark_difference`] compares what the canonical types leave out.

use ctyck_source::Name;
use smallvec::{SmallVec, smallvec};

use crate::kind::{Label, NodeFlags};
use crate::{Kind, Qualifiers, Type, Types};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Mark {
    Space(Name),
    Noderef,
    Brand(Brand),
    /// Of a parameter that takes its argument as a forced cast would.
    Force,
}

/// What sets a type apart from the one that it is made of. Unlike a qualifier, it stays with the value.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Brand {
    /// By the first name that its declaration declares, which means the same in every unit.
    Bitwise(Name),
    Distinct(Name),
    /// Of the result of an operation that has been reported. It fits everywhere, as the error type does.
    Mixed,
}

impl Brand {
    pub fn name(self) -> Option<Name> {
        match self {
            Brand::Bitwise(name) | Brand::Distinct(name) => Some(name),
            Brand::Mixed => None,
        }
    }
}

/// The marks of one type, without those of its parts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Marks {
    /// This and `is_noderef` say where an object is, and behave as qualifiers.
    pub space: Option<Name>,
    pub is_noderef: bool,
    pub brand: Option<Brand>,
    pub is_forced: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum MarkDifference {
    Space(Option<Name>, Option<Name>),
    Noderef,
    Brand(Option<Brand>, Option<Brand>),
}

impl MarkDifference {
    /// Whether sparse would see it.
    pub fn is_of_sparse(self) -> bool {
        let MarkDifference::Brand(a, b) = self else { return true };
        matches!(a, Some(Brand::Bitwise(_))) || matches!(b, Some(Brand::Bitwise(_)))
    }

    /// The start of a message.
    pub fn in_words(self) -> &'static str {
        match self {
            MarkDifference::Space(..) => "different address spaces",
            MarkDifference::Noderef => "only one type is 'noderef'",
            MarkDifference::Brand(..) if self.is_of_sparse() => "restricted type mismatch",
            MarkDifference::Brand(..) => "distinct type mismatch",
        }
    }
}

impl Marks {
    pub fn space_difference(self, other: Marks) -> Option<MarkDifference> {
        (self.space != other.space).then_some(MarkDifference::Space(self.space, other.space))
    }

    pub fn brand_difference(self, other: Marks) -> Option<MarkDifference> {
        let is_reported = [self.brand, other.brand].contains(&Some(Brand::Mixed));
        (self.brand != other.brand && !is_reported).then_some(MarkDifference::Brand(self.brand, other.brand))
    }

    pub fn difference(self, other: Marks) -> Option<MarkDifference> {
        let noderef = (self.is_noderef != other.is_noderef).then_some(MarkDifference::Noderef);
        self.space_difference(other).or(noderef).or(self.brand_difference(other))
    }
}

impl Type {
    /// Whether the type or any part of it has a mark. The members of a struct are not its parts.
    #[inline]
    pub fn holds_mark(self) -> bool {
        self.node().flags.contains(NodeFlags::HOLDS_MARK)
    }

    /// An array has the qualifiers of its element, which these leave out.
    #[inline]
    pub fn marks(self) -> Marks {
        if self.holds_mark() { self.collect_marks(true) } else { Marks::default() }
    }

    /// Those that are written around the outermost typedef, and not within it.
    pub fn written_marks(self) -> Marks {
        self.collect_marks(false)
    }

    /// Of two marks of a kind, the outer one counts.
    fn collect_marks(self, enters_typedefs: bool) -> Marks {
        let mut marks = Marks::default();
        for layer in std::iter::successors(Some(self), |ty| ty.node().wrapping.wrapped) {
            match layer.node().wrapping.label {
                Some(Label::Mark(Mark::Space(name))) => marks.space = marks.space.or(Some(name)),
                Some(Label::Mark(Mark::Noderef)) => marks.is_noderef = true,
                Some(Label::Mark(Mark::Brand(brand))) => marks.brand = marks.brand.or(Some(brand)),
                Some(Label::Mark(Mark::Force)) => marks.is_forced = true,
                Some(Label::Typedef(_)) if !enters_typedefs => break,
                _ => {}
            }
        }
        marks
    }

    #[inline]
    pub fn brand(self) -> Option<Brand> {
        self.marks().brand
    }

    /// The outermost difference in marks. Parts that C itself finds different are not compared.
    pub fn mark_difference(self, other: Type) -> Option<MarkDifference> {
        // A DAG of function types can spell out to exponential length.
        const MAX_PAIRS: usize = 1024;
        let mut pending: SmallVec<[(Type, Type); 8]> = smallvec![(self, other)];
        for _ in 0..MAX_PAIRS {
            let (a, b) = pending.pop()?;
            if a == b || !(a.holds_mark() || b.holds_mark()) || !are_alike(a, b) {
                continue;
            }
            if let Some(difference) = a.marks().difference(b.marks()) {
                return Some(difference);
            }
            match (a.kind(), b.kind()) {
                (Kind::Pointer(a), Kind::Pointer(b)) | (Kind::Array(a, _), Kind::Array(b, _)) => pending.push((a, b)),
                (Kind::Function(f), Kind::Function(g)) => {
                    pending.extend(f.parameters.iter().zip(g.parameters.iter()));
                    pending.push((f.result, g.result));
                }
                _ => {}
            }
        }
        None
    }
}

/// Whether two types may be the same to C at their outermost level, but for a sign.
fn are_alike(a: Type, b: Type) -> bool {
    match (a.integer(), b.integer()) {
        (Some(a), Some(b)) => a.bits == b.bits,
        _ if a.is_record() => a.record() == b.record(),
        _ => std::mem::discriminant(&a.kind()) == std::mem::discriminant(&b.kind()),
    }
}

impl Types {
    /// `ty` with the address space and the `noderef` of `marks` added.
    pub fn placed(&mut self, mut ty: Type, marks: Marks) -> Type {
        if marks.space.is_none() && !marks.is_noderef {
            return ty;
        }
        if let Kind::Array(element, length) = ty.kind() {
            let element = self.placed(element.qualified(ty.qualifiers()), marks);
            return self.array(element, length);
        }
        let present = ty.marks();
        if let Some(space) = marks.space.filter(|&space| present.space != Some(space)) {
            ty = self.marked(ty, Mark::Space(space));
        }
        if marks.is_noderef && !present.is_noderef {
            ty = self.marked(ty, Mark::Noderef);
        }
        ty
    }

    /// Undoes [`Types::placed`].
    pub fn unplaced(&mut self, ty: Type) -> Type {
        let marks = ty.innermost_element().marks();
        if marks.space.is_none() && !marks.is_noderef {
            return ty;
        }
        if let Kind::Array(element, length) = ty.kind() {
            let element = self.unplaced(element.qualified(ty.qualifiers()));
            return self.array(element, length);
        }
        self.with_qualifiers_of_c(ty.unqualified(), ty)
    }

    pub fn branded(&mut self, ty: Type, brand: Brand) -> Type {
        self.marked_within_qualifiers(ty, Mark::Brand(brand))
    }

    pub fn forced(&mut self, parameter: Type) -> Type {
        self.marked_within_qualifiers(parameter, Mark::Force)
    }

    /// Reading a value strips the wrappers around a qualifier, and must leave this one.
    fn marked_within_qualifiers(&mut self, ty: Type, mark: Mark) -> Type {
        let marked = self.marked(ty.unqualified(), mark);
        self.qualified_like(marked, ty)
    }

    fn marked(&mut self, ty: Type, mark: Mark) -> Type {
        let mut node =
            Self::wrap(ty.requalified(Qualifiers::empty()), |wrapping| wrapping.label = Some(Label::Mark(mark)));
        node.flags |= NodeFlags::HOLDS_MARK;
        if matches!(mark, Mark::Space(_) | Mark::Noderef) {
            node.flags |= NodeFlags::HIDES_QUALIFIERS;
        }
        self.intern_wrapper(node, ty)
    }
}
