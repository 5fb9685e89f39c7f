//! The recorded state: all that one header leaves to the next.

use ctyck_source::{NameTable, TableMark, TableValue};

use crate::tag_state::{TagMark, TagStates};
use crate::{Event, Symbol, Tag};

/// What a name means at file scope.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) struct FileBinding {
    pub(crate) visible: Option<Symbol>,
    /// All that declarations with linkage in blocks have said of the name.
    pub(crate) hidden: Option<Symbol>,
}

impl TableValue for FileBinding {
    #[inline]
    fn is_identical(self, other: FileBinding) -> bool {
        let addresses = |binding: FileBinding| [binding.visible, binding.hidden].map(|it| it.map(|it| it.0.address()));
        addresses(self) == addresses(other)
    }
}

/// Each field is a table that logs its reads and writes, or a log that is not read before the unit ends.
///
/// Checkpoints and recordings take it apart by patterns that name every field, so none can be forgotten.
#[derive(Default)]
pub(crate) struct FileScope {
    pub(crate) symbols: NameTable<FileBinding>,
    pub(crate) tags: NameTable<Option<Tag>>,
    pub(crate) tag_states: TagStates,
    pub(crate) events: Vec<Event>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FileMark {
    symbols: TableMark,
    tags: TableMark,
    tag_states: TagMark,
    events: usize,
}

impl FileScope {
    pub(crate) fn mark(&mut self) -> FileMark {
        let FileScope { symbols, tags, tag_states, events } = self;
        FileMark { symbols: symbols.mark(), tags: tags.mark(), tag_states: tag_states.mark(), events: events.len() }
    }

    pub(crate) fn roll_back(&mut self, mark: FileMark) {
        let FileScope { symbols, tags, tag_states, events } = self;
        symbols.roll_back(mark.symbols);
        tags.roll_back(mark.tags);
        tag_states.roll_back(mark.tag_states);
        events.truncate(mark.events);
    }
}
