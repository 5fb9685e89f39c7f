//! Keeps a map on another thread in step with this one.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use super::{HeaderRange, LineMarker, SourceMap};
use crate::{Loc, Name, SourceFile};

/// A call that changed a map, which makes the same change in a map with the same past.
pub struct MapChange(Change);

/// All but the common ones are boxed, to keep it small.
pub(super) enum Change {
    Expand { name: Name, definition: Loc, len: u32, used_at: Loc, use_end: Loc },
    BeginSegment { shared_header: Option<Loc> },
    BeginUnit(Box<(Arc<SourceFile>, Arc<Path>)>),
    AddHeader { header: Box<(Arc<SourceFile>, Arc<Path>)>, is_system: bool },
    EnterHeader { range: HeaderRange, path: Box<Arc<Path>>, included_at: Loc },
    AddLineMarker(Box<LineMarker>),
}

const _: () = assert!(size_of::<MapChange>() == 24);

impl SourceMap {
    pub fn keep_changes(&self) {
        self.changes.replace(Some(Vec::new()));
    }

    #[inline]
    pub(super) fn note(&self, change: impl FnOnce() -> Change) {
        if let Some(changes) = &mut *self.changes.borrow_mut() {
            changes.push(MapChange(change()));
        }
    }

    /// Moves out the changes since the last call, and gives their number.
    pub fn take_changes(&self, to: &mut VecDeque<MapChange>) -> usize {
        let before = to.len();
        if let Some(changes) = &mut *self.changes.borrow_mut() {
            to.extend(changes.drain(..));
        }
        to.len() - before
    }

    pub fn apply(&self, changes: impl Iterator<Item = MapChange>) {
        for MapChange(change) in changes {
            match change {
                Change::Expand { name, definition, len, used_at, use_end } => {
                    self.expand(name, definition, len, used_at, use_end);
                }
                Change::BeginSegment { shared_header } => self.begin_segment(shared_header),
                Change::BeginUnit(main) => {
                    let (file, path) = *main;
                    self.begin_unit(file, path);
                }
                Change::AddHeader { header, is_system } => {
                    let (file, path) = *header;
                    self.add_header(file, path, is_system);
                }
                Change::EnterHeader { range, path, included_at } => self.enter_header(range, &path, included_at),
                Change::AddLineMarker(marker) => self.add_line_marker(*marker),
            }
        }
    }
}
