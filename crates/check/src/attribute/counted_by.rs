//! `counted_by`, whose argument can be checked only when its struct is complete.

use ctyck_diagnostics::error;
use ctyck_scope::{Body, Member, Tag, Type};
use ctyck_source::Name;

use crate::Check;

/// The type of the member with this name, also within anonymous members.
fn member_type(body: &Body, name: Name) -> Option<Type> {
    let member = body.members.get(body.find(name)?)?;
    if member.name.is_some() { Some(member.ty) } else { member_type(&member.ty.record()?.body()?, name) }
}

impl Check<'_, '_> {
    /// Checks the members of `part`, which is `whole` or an anonymous member of it.
    pub(crate) fn check_counted_members(&self, part: &Body, whole: &Body) {
        for member in part.members.iter() {
            if let Some(counter) = member.attributes.and_then(|attributes| attributes.get().counted_by) {
                self.check_counted_member(member, counter, whole);
            } else if member.is_anonymous()
                && let Some(inner) = member.ty.record().and_then(Tag::body)
            {
                self.check_counted_members(&inner, whole);
            }
        }
    }

    fn check_counted_member(&self, member: Member, counter: Name, whole: &Body) {
        let has_plain_size = |ty: Type| {
            !ty.is_function() && !ty.record().and_then(Tag::body).is_some_and(|body| body.has_flexible_array)
        };
        let problem = match (member.ty.pointee(), member_type(whole, counter)) {
            (Some(pointee), _) if !has_plain_size(pointee) => {
                format!("cannot count objects of type {}", pointee.quoted())
            }
            (_, None) => format!("names '{counter}', which is not a member of the same struct"),
            (_, Some(ty)) if !ty.is_integer() => {
                format!("names '{counter}', whose type {} is not an integer", ty.quoted())
            }
            _ => return,
        };
        error!(self.diagnostics, INVALID_ATTRIBUTE, member.loc, "invalid attribute 'counted_by': it {problem}");
    }
}
