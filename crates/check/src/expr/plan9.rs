//! `-fplan9-extensions`: an anonymous member has the name of its typedef, and a pointer to a struct converts to a
//! pointer to such a member.

use ctyck_scope::{Member, Slot, Tag, Type};
use ctyck_source::{Loc, Name};
use ctyck_typed::{Expr, ExprFlags, ExprKind};
use rustc_hash::FxHashSet;

use super::node::{inherited, lvalue_of};
use crate::Check;

/// The anonymous members that lead from `record` down to one whose type is wanted, the innermost first.
fn path_to(record: Type, is_wanted: &dyn Fn(Type) -> bool, searched: &mut FxHashSet<Tag>) -> Option<Vec<Slot<Member>>> {
    let members = record.record().filter(|&tag| searched.insert(tag)).and_then(Tag::body)?.members;
    let slots = (0..members.len()).map(|index| members.slot(index));
    slots.filter(|slot| slot.get().is_anonymous()).find_map(|slot| {
        let ty = slot.get().ty;
        let mut path = if is_wanted(ty) { Vec::new() } else { path_to(ty, is_wanted, searched)? };
        path.push(slot);
        Some(path)
    })
}

impl<'a> Check<'_, 'a> {
    pub(super) fn member_by_typedef(&mut self, object: &'a Expr<'a>, name: Name, loc: Loc) -> Option<&'a Expr<'a>> {
        self.embedded(object, &|ty| ty.typedef().is_some_and(|(typedef, _)| typedef == name), loc)
    }

    /// `pointer` as a pointer to its anonymous member of the type `wanted`.
    pub(super) fn pointer_to_embedded(&mut self, pointer: &'a Expr<'a>, wanted: Type) -> Option<&'a Expr<'a>> {
        let record = pointer.ty.pointee().filter(|_| self.dialect.plan9_extensions)?;
        let loc = pointer.loc;
        let flags = lvalue_of(record) | inherited(pointer) | ExprFlags::IMPLICIT;
        let object = self.node(ExprKind::Dereference(pointer), record, loc, flags);
        let member = self.embedded(object, &|ty| ty.is_same_unqualified(wanted), loc)?;
        Some(self.pointer_to(ExprKind::AddressOf(member), member, member.ty, loc, ExprFlags::IMPLICIT))
    }

    fn embedded(&mut self, object: &'a Expr<'a>, is_wanted: &dyn Fn(Type) -> bool, loc: Loc) -> Option<&'a Expr<'a>> {
        if !self.dialect.plan9_extensions {
            return None;
        }
        let path = path_to(object.ty, is_wanted, &mut FxHashSet::default())?;
        Some(path.into_iter().rev().fold(object, |parent, member| self.member_node(parent, member, loc)))
    }
}
