//! `counted_by`, whose argument can be checked only when its struct is complete.

use ctyck_diagnostics::error;
use ctyck_scope::{Body, Member, Tag, Type};
use ctyck_source::Name;

use crate::Check;

impl Check<'_, '_> {
    pub(crate) fn check_counted_members(&self, whole: &Body) {
        for member in whole.named_members() {
            if let Some(counter) = member.attributes.and_then(|attributes| attributes.get().counted_by) {
                self.check_counted_member(member, counter, whole);
            }
        }
    }

    fn check_counted_member(&self, member: Member, counter: Name, whole: &Body) {
        let has_plain_size = |ty: Type| {
            !ty.is_function() && !ty.record().and_then(Tag::body).is_some_and(|body| body.has_flexible_array)
        };
        let problem = match (member.ty.pointee(), whole.member_named(counter).map(|found| found.ty)) {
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
