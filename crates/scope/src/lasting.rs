//! Which types will be there in later units too, so that a caller can keep what it has made of them.

use crate::history::Moment;
use crate::release::TypesMark;
use crate::{Scopes, Tag, Type};

/// A stretch of one [`Scopes`]'s life in which no rollback releases anything that was made before the last checkpoint.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Era(pub(crate) Moment);

#[derive(Clone, Copy)]
pub(crate) struct LastCheckpoint {
    pub era: Era,
    pub moment: Moment,
    pub types: TypesMark,
}

impl Scopes {
    /// `None` if nothing is known to outlive the unit.
    pub fn era(&self) -> Option<Era> {
        self.history.last_checkpoint.map(|last| last.era)
    }

    /// Whether the handle stands for this type until the era ends.
    pub fn is_lasting(&self, ty: Type) -> bool {
        self.history.last_checkpoint.is_some_and(|last| self.types.is_before(ty, &last.types))
    }

    /// Whether the tag, and the body that it has now, stay in memory until the era ends. Another unit may give the tag
    /// another body.
    pub fn has_lasting_body(&self, tag: Tag) -> bool {
        let body = tag.state().body.filter(|_| !tag.is_temporary());
        self.history.last_checkpoint.zip(body).is_some_and(|(last, body)| self.types.is_body_before(body, &last.types))
    }
}
