//! When a parameter list closes, the values of its bounds are gone, and its VLAs become incomplete arrays.

use ctyck_scope::{Length, Type, Types};

/// A parameter's type as the function's own type holds it. The result may be an array of incomplete arrays.
#[inline]
pub fn demote(types: &mut Types, parameter: Type) -> Type {
    if !parameter.is_variably_modified() {
        return parameter;
    }
    types.note_demoted(parameter);
    types.replace_bounds(parameter, &mut |_, _| Length::Incomplete)
}
