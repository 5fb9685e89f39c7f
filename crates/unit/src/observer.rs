//! How the layers above look at a unit while its scopes are alive.

use ctyck_diagnostics::Diagnostics;
use ctyck_scope::{LayoutUses, Scopes};

/// Types and locations mean something only during these calls, so an observer keeps what it needs as owned data.
pub trait Observer {
    /// Whether [`Observer::layout_uses`] is to be called.
    fn wants_layout_uses(&self) -> bool {
        false
    }

    /// A check may start over. The observer then forgets what it has seen.
    fn begin_unit(&mut self) {}

    /// Those of the main file. It comes just before [`Observer::end_unit`].
    fn layout_uses(&mut self, _uses: LayoutUses) {}

    fn end_unit(&mut self, _scopes: &Scopes, _diagnostics: &Diagnostics) {}
}

/// Looks at nothing.
pub struct Unobserved;

impl Observer for Unobserved {}
