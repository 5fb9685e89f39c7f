//! The types of all the parts of an object.

use ctyck_scope::{Tag, Type};
use rustc_hash::FxHashSet;

/// `ty`, and the types of its elements and members at any depth. Each struct is entered once, however often it recurs.
pub(super) fn stored_types(ty: Type) -> impl Iterator<Item = Type> {
    let mut entered = FxHashSet::default();
    let mut pending = vec![ty];
    std::iter::from_fn(move || {
        let part = pending.pop()?;
        if part.is_array() {
            pending.extend(part.element());
        } else if let Some(body) = part.record().filter(|&tag| entered.insert(tag)).and_then(Tag::body) {
            pending.extend(body.members.iter().map(|member| member.ty));
        }
        Some(part)
    })
}
