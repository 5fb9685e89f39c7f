//! Types as far as they can be confused, in a form that means the same in every unit.

use ctyck_ir::kept::{RecordId, TypeId, TypeKind};
use ctyck_ir::{Chunk, Code, Kept, PathId, Selector};
use ctyck_scope::TagKind;
use ctyck_source::Name;

use crate::body::selectors_backwards;

/// How an access takes the bytes that it reads or writes.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct View {
    /// The struct that it takes them to be in, and their offset there.
    pub record: Option<(Name, i64)>,
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Shape {
    class: Class,
    pointee: Class,
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Class {
    /// `void`, and whatever else fits everything.
    Any,
    Integer(u64),
    Floating(u64),
    Pointer(u64),
    Record(Option<Name>),
}

impl Class {
    fn of(chunk: &Chunk, ty: TypeId) -> Class {
        let size = chunk[ty].size.unwrap_or(0);
        match chunk[ty].kind {
            TypeKind::Integer(_) => Class::Integer(size),
            TypeKind::Float(_) => Class::Floating(size),
            TypeKind::Pointer(_) => Class::Pointer(size),
            TypeKind::Record(record) => Class::Record(record_name(chunk, ty, record)),
            _ => Class::Any,
        }
    }

    /// Two structs may have a common leading part.
    fn may_point_like(self, other: Class) -> bool {
        matches!((self, other), (Class::Any, _) | (_, Class::Any) | (Class::Record(_), Class::Record(_)))
            || self == other
    }
}

fn record_name(chunk: &Chunk, ty: TypeId, record: RecordId) -> Option<Name> {
    chunk[record].name.or(chunk[ty].typedef)
}

pub(crate) fn pointee(chunk: &Chunk, ty: TypeId) -> Option<TypeId> {
    if let TypeKind::Pointer(pointee) = chunk[ty].kind { Some(pointee) } else { None }
}

pub(crate) fn is_void_pointer(chunk: &Chunk, ty: TypeId) -> bool {
    pointee(chunk, ty).is_some_and(|pointee| chunk[pointee].kind == TypeKind::Void)
}

impl Shape {
    pub fn of(chunk: &Chunk, ty: TypeId) -> Shape {
        Shape { class: Class::of(chunk, ty), pointee: pointee(chunk, ty).map_or(Class::Any, |to| Class::of(chunk, to)) }
    }

    /// Whether bytes that were stored as one can be read as the other.
    fn is_stored_like(self, other: Shape) -> bool {
        match (self.class, other.class) {
            (Class::Any | Class::Integer(1), _) | (_, Class::Any | Class::Integer(1)) => true,
            (Class::Pointer(_), Class::Pointer(_)) => self.pointee.may_point_like(other.pointee),
            (Class::Pointer(first), Class::Integer(second)) | (Class::Integer(first), Class::Pointer(second)) => {
                first == second
            }
            (first, second) => first == second,
        }
    }

    /// Whether an argument of one can be taken by a parameter of the other.
    pub fn is_passed_like(self, other: Shape) -> bool {
        match (self.class, other.class) {
            (Class::Integer(first), Class::Integer(second)) => first.max(4) == second.max(4),
            (Class::Integer(1), _) | (_, Class::Integer(1)) => false,
            _ => self.is_stored_like(other),
        }
    }

    /// For a message about an access that names no struct.
    pub fn description(self) -> String {
        match self.class {
            Class::Integer(size) => format!("an integer of {size} bytes"),
            Class::Floating(size) => format!("a floating number of {size} bytes"),
            _ => "a pointer of another type".to_owned(),
        }
    }
}

impl View {
    /// `None` if the access goes through a union or an array, which may be meant to see any type.
    pub fn of(chunk: &Chunk, code: &Code<Kept>, path: Option<PathId>, accessed: TypeId) -> Option<View> {
        let mut record = None;
        let mut offset = 0;
        for selector in selectors_backwards(code, path) {
            let Selector::Member { record: ty, member } = selector else { return None };
            let member = &chunk[member];
            if chunk[member.record].kind == TagKind::Union || member.bit_field.is_some() {
                return None;
            }
            offset += member.offset as i64;
            record = Some((record_name(chunk, ty, member.record), offset));
        }
        let record = match record {
            Some((name, offset)) => Some((name?, offset)),
            None => None,
        };
        Some(View { record, shape: Shape::of(chunk, accessed) })
    }

    /// Whether the bytes at an offset from an object of a type can be taken in this way. Unless `is_whole`, the object
    /// may be the first part of a larger one.
    pub fn fits(&self, chunk: &Chunk, mut ty: TypeId, mut offset: i64, mut is_whole: bool) -> bool {
        // Structs can hold one another to any depth.
        loop {
            let Some(size) = chunk[ty].size.filter(|&size| size > 1).map(|size| size as i64) else { return true };
            let shape = Shape::of(chunk, ty);
            match (shape.class, shape.pointee, self.record) {
                (Class::Record(Some(own)), _, Some((taken, at))) if own == taken => return (offset - at) % size == 0,
                (Class::Pointer(_), Class::Record(Some(own)), Some((taken, at))) if own == taken && at == offset => {
                    return !is_whole;
                }
                _ => {}
            }
            match chunk[ty].kind {
                TypeKind::Array(element, _) if offset >= 0 => {
                    offset %= chunk[element].size.unwrap_or(1).max(1) as i64;
                    ty = element;
                }
                _ if offset < 0 || offset >= size => return !is_whole,
                TypeKind::Record(record) if chunk[record].kind != TagKind::Union => {
                    let members = chunk.members(record).into_iter().flatten().map(|member| &chunk[member]);
                    let holder = members.filter(|member| member.offset as i64 <= offset).last();
                    let Some(member) = holder.filter(|member| member.bit_field.is_none()) else { return true };
                    offset -= member.offset as i64;
                    ty = member.ty;
                }
                TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Pointer(_) => {
                    return self.shape.class == Class::Integer(1) || offset == 0 && shape.is_stored_like(self.shape);
                }
                _ => return true,
            }
            is_whole = false;
        }
    }
}
