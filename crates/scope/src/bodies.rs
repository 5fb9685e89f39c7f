//! What the body of a function has done to the file scope. It is only known after [`Scopes::mark`].

use crate::file_scope::FileScope;
use crate::{Event, Scopes, Tag};

/// How far the file scope had come when the last body at file scope began.
#[derive(Clone, Copy, Default)]
pub(crate) struct BodyStart {
    writes: usize,
    events: usize,
}

impl FileScope {
    #[inline]
    pub(crate) fn body_start(&self) -> BodyStart {
        let FileScope { symbols, tags, tag_states, events } = self;
        BodyStart {
            writes: symbols.write_count() + tags.write_count() + tag_states.write_count(),
            events: events.len(),
        }
    }
}

impl Scopes {
    /// The next use of each name is logged, whatever came before.
    pub fn log_uses_anew(&mut self) {
        self.unit.logged_uses.clear();
    }

    /// Just after a function's definition: what its body has logged, unless it has also changed what a name means.
    pub fn events_of_last_body(&self) -> Option<&[Event]> {
        let start = self.unit.last_body;
        (self.file.body_start().writes == start.writes).then(|| &self.file.events[start.events..])
    }

    /// How often the unit has declared or completed a permanent tag.
    pub fn tag_write_count(&self) -> usize {
        self.file.tag_states.write_count()
    }

    /// The tags of those writes, from the one at `first` on.
    pub fn tags_written(&self, first: usize) -> impl Iterator<Item = Tag> {
        self.file.tag_states.written(first)
    }
}
