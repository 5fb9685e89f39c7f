//! When two types may describe one thing (C17 6.2.7).

use std::hash::{Hash, Hasher};

use ctyck_target::IntKind;
use rustc_hash::{FxHashSet, FxHasher};

use crate::{AttributeFlags, Body, FloatKind, FunctionType, Kind, Length, Member, Tag, TagKind, Type};

/// The rules of one dialect.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Compatibility {
    /// As in C23: complete types with the same tag and the same members are compatible.
    pub tags_by_content: bool,
}

impl Compatibility {
    #[inline]
    pub fn holds(self, a: Type, b: Type) -> bool {
        a == b || a.canonical() == b.canonical() || self.comparison().types(a.canonical(), b.canonical())
    }

    #[inline]
    pub fn holds_unqualified(self, a: Type, b: Type) -> bool {
        self.holds(a.unqualified(), b.unqualified())
    }

    /// Whether `again` may repeat the definition of `first` in its scope (C23 6.7.3.4p1).
    pub fn same_content(self, first: Tag, again: Tag) -> bool {
        let Some((one, other)) = first.body().zip(again.body()) else { return false };
        // Compatible unions may differ in the order of their members, but repeated ones may not.
        let is_repeated = |(a, b): (Member, Member)| a.name == b.name && a.ty.is_array() == b.ty.is_array();
        let mut comparison = Comparison { needs_same_types: true, ..self.comparison() };
        comparison.tags(first, again) && one.members.iter().zip(other.members.iter()).all(is_repeated)
    }

    /// A hash that compatible types share. `None` for a type that leaves a length or its parameters open.
    pub fn key(self, ty: Type) -> Option<u64> {
        const MAX_NODES: usize = 64;
        let mut hasher = FxHasher::default();
        let mut pending = vec![ty.canonical()];
        for _ in 0..MAX_NODES {
            let Some(ty) = pending.pop() else { break };
            match ty.kind() {
                Kind::Pointer(pointee) => {
                    hasher.write_u8(pointee.qualifiers().bits());
                    pending.push(pointee);
                }
                Kind::Array(element, Length::Fixed(length)) => {
                    hasher.write_u64(length);
                    pending.push(element);
                }
                Kind::Function(function)
                    if function.has_prototype && !function.parameters.iter().any(Type::is_union) =>
                {
                    pending.extend(function.parameters.iter().take(MAX_NODES));
                    pending.push(function.result);
                }
                Kind::Array(..) | Kind::Function(_) | Kind::Error => return None,
                Kind::Record(tag) if self.tags_by_content && tag.name().is_some() => tag.name().hash(&mut hasher),
                Kind::Integer(_) | Kind::Enum(_) => ty.integer().hash(&mut hasher),
                kind => kind.hash(&mut hasher),
            }
        }
        Some(hasher.finish())
    }

    fn comparison(self) -> Comparison {
        Comparison {
            rules: self,
            needs_same_types: false,
            assumed: FxHashSet::default(),
            assumed_tags: FxHashSet::default(),
            depth: 0,
        }
    }
}

/// Any difference ends the whole comparison, so a pair that is met again can be taken to hold.
struct Comparison {
    rules: Compatibility,
    /// It is not enough that the types of two members are compatible.
    needs_same_types: bool,
    assumed: FxHashSet<(Type, Type)>,
    assumed_tags: FxHashSet<(Tag, Tag)>,
    depth: u32,
}

impl Comparison {
    /// Both are canonical.
    fn types(&mut self, mut a: Type, mut b: Type) -> bool {
        loop {
            if a == b || a.holds_error() || b.holds_error() {
                return true;
            }
            let qualifiers = |ty: Type| (ty.qualifiers(), ty.is_atomic(), ty.address_space());
            if qualifiers(a) != qualifiers(b) {
                return false;
            }
            (a, b) = match (a.kind(), b.kind()) {
                (Kind::Pointer(a), Kind::Pointer(b)) => (a, b),
                (Kind::Array(_, Length::Fixed(a)), Kind::Array(_, Length::Fixed(b))) if a != b => return false,
                (Kind::Array(_, a), Kind::Array(_, b))
                    if self.needs_same_types && (a == Length::Incomplete) != (b == Length::Incomplete) =>
                {
                    return false;
                }
                (Kind::Array(a, _), Kind::Array(b, _)) => (a, b),
                (Kind::Function(f), Kind::Function(g)) => {
                    // Only types that nest functions can branch, so the others need no memory.
                    let is_known = self.depth > 0 && !self.assumed.insert((a, b));
                    return is_known || self.functions(f, g);
                }
                (Kind::Record(a), Kind::Record(b)) | (Kind::Enum(a), Kind::Enum(b)) => return self.tags(a, b),
                (Kind::Enum(tag), Kind::Integer(integer)) | (Kind::Integer(integer), Kind::Enum(tag)) => {
                    return !self.needs_same_types && tag.underlying().and_then(Type::integer) == Some(integer);
                }
                _ => return false,
            };
        }
    }

    // C17 6.7.6.3p15
    fn functions(&mut self, f: FunctionType, g: FunctionType) -> bool {
        self.depth += 1;
        let parameters_agree = match (f.has_prototype, g.has_prototype) {
            (true, true) => {
                f.is_variadic == g.is_variadic
                    && f.parameters.len() == g.parameters.len()
                    && f.parameters.iter().zip(g.parameters.iter()).all(|(a, b)| self.parameters(a, b))
            }
            (true, false) => f.accepts_promoted_arguments(),
            (false, true) => g.accepts_promoted_arguments(),
            (false, false) => true,
        };
        let agree = parameters_agree
            && f.convention == g.convention
            && self.types(f.result.without_qualifier_bits(), g.result.without_qualifier_bits());
        self.depth -= 1;
        agree
    }

    fn parameters(&mut self, a: Type, b: Type) -> bool {
        let rules = self.rules;
        let is_member = |union: Type, other: Type| {
            let body = union.record().and_then(Tag::body).filter(|body| body.has(AttributeFlags::TRANSPARENT_UNION));
            body.is_some_and(|body| body.members.iter().any(|member| rules.holds_unqualified(member.ty, other)))
        };
        let is_transparent = a.is_union() != b.is_union() && (is_member(a, b) || is_member(b, a));
        is_transparent || self.types(a, b)
    }

    // C23 6.2.7p1
    fn tags(&mut self, a: Tag, b: Tag) -> bool {
        a == b || self.rules.tags_by_content && a.name().is_some() && self.contents(a, b)
    }

    fn contents(&mut self, a: Tag, b: Tag) -> bool {
        let Some((first, second)) = a.body().zip(b.body()) else { return false };
        if a.kind() != b.kind() || a.name() != b.name() {
            return false;
        }
        if !self.assumed_tags.insert((a, b)) {
            return true;
        }
        match a.kind() {
            TagKind::Enum => same_enumerators(&first, &second),
            _ if first.members.len() != second.members.len() => false,
            TagKind::Struct => first.members.iter().zip(second.members.iter()).all(|(a, b)| self.members(a, b)),
            TagKind::Union => first.members.iter().enumerate().all(|(index, member)| {
                let index = member.name.map_or(Some(index), |name| second.find(name));
                index.and_then(|index| second.members.get(index)).is_some_and(|other| self.members(member, other))
            }),
        }
    }

    fn members(&mut self, a: Member, b: Member) -> bool {
        let placement =
            |member: Member| (member.name, member.offset, member.bit_field, member.align, member.ty.qualifiers());
        if placement(a) != placement(b) {
            return false;
        }
        match (a.ty.tag(), b.ty.tag()) {
            (Some(a), Some(b)) if a != b && a.name().is_none() => self.contents(a, b),
            _ => self.types(a.ty.canonical(), b.ty.canonical()),
        }
    }
}

fn same_enumerators(a: &Body, b: &Body) -> bool {
    let values = |body: &Body| body.enumerators.iter().map(|e| (e.name, e.value)).collect::<FxHashSet<_>>();
    let underlying = |body: &Body| (body.underlying.map(Type::canonical), body.has_fixed_underlying);
    underlying(a) == underlying(b) && values(a) == values(b)
}

impl FunctionType {
    /// Whether a call without a prototype could pass what this one expects.
    pub fn accepts_promoted_arguments(&self) -> bool {
        !self.is_variadic && !self.parameters.iter().any(Type::is_changed_by_default_promotion)
    }
}

impl Type {
    pub fn is_changed_by_default_promotion(self) -> bool {
        use IntKind::*;
        let kind = self.integer().and_then(|integer| integer.kind);
        matches!(kind, Some(Bool | Char | SignedChar | UnsignedChar | Short | UnsignedShort))
            || matches!(self.float(), Some((FloatKind::Float | FloatKind::Fp16, _)))
    }
}
