//! How the layers above look at a unit while its scopes are alive.

use ctyck_check::Reference;
use ctyck_diagnostics::Diagnostics;
use ctyck_scope::{LayoutUses, Scopes};
use ctyck_source::SourceMap;

/// Types and locations mean something only during these calls, so an observer keeps what it needs as owned data.
pub trait Observer {
    /// Whether [`Observer::declaration`] is to be called.
    fn wants_references(&self) -> bool {
        false
    }

    /// Whether [`Observer::layout_uses`] is to be called.
    fn wants_layout_uses(&self) -> bool {
        false
    }

    /// A check may start over. The observer then forgets what it has seen.
    fn begin_unit(&mut self) {}

    /// The names that an external declaration declares and uses. A header that is replayed gives none.
    fn declaration(&mut self, _references: Vec<Reference>, _scopes: &Scopes, _sources: &SourceMap) {}

    /// Those of the main file. It comes just before [`Observer::end_unit`].
    fn layout_uses(&mut self, _uses: LayoutUses) {}

    fn end_unit(&mut self, _scopes: &Scopes, _diagnostics: &Diagnostics) {}
}

/// Looks at nothing.
pub struct Unobserved;

impl Observer for Unobserved {}
