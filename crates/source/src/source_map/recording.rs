//! What a segment of a header asks the map that may have another answer in another unit.

use std::path::Path;
use std::sync::Arc;

use super::inclusions::FileState;
use super::{HeaderRange, LineMarker, SourceMap};
use crate::{Loc, Recorded};

/// How much of a file's [`FileState`] a question needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NeededDetail {
    Markers,
    MarkersAndPath,
    /// Which file included it, or when. That is hardly ever the same twice.
    Nesting,
}

/// Headers are named by their indices.
#[derive(Default)]
pub struct MapRecording {
    /// As they were when the recording first met them.
    markers_read: Vec<(u32, Box<[LineMarker]>)>,
    paths_read: Vec<(u32, Arc<Path>)>,
    markers_added: Vec<LineMarker>,
    /// The headers that were entered, which only the recording of an include tree has.
    entered: Vec<Entered>,
    /// How many the unit had entered before those.
    entered_before: u32,
}

struct Entered {
    range: HeaderRange,
    path: Arc<Path>,
    included_at: Loc,
}

impl MapRecording {
    /// Then all that can be asked of the header follows from the recording itself.
    fn has_entered(&self, header: u32, entry: &FileState) -> bool {
        let index = entry.order.checked_sub(self.entered_before + 1);
        index.and_then(|index| self.entered.get(index as usize)).is_some_and(|entered| entered.range.index == header)
    }
}

impl SourceMap {
    /// `header` is `None` for the main file.
    #[inline]
    pub(super) fn log_read(&self, header: Option<usize>, entry: &FileState, access: NeededDetail) {
        if self.is_recording.get() {
            self.record_read(header, entry, access);
        }
    }

    #[inline(never)]
    fn record_read(&self, header: Option<usize>, entry: &FileState, access: NeededDetail) {
        let Some(header) = header.filter(|_| access != NeededDetail::Nesting) else {
            return self.invalidate_recording();
        };
        let header = header as u32;
        let Some(recording) = &mut *self.recording.borrow_mut() else { return };
        if recording.has_entered(header, entry) {
            return;
        }
        if let Err(at) = recording.markers_read.binary_search_by_key(&header, |&(read, _)| read) {
            recording.markers_read.insert(at, (header, entry.markers.as_slice().into()));
        }
        if access == NeededDetail::MarkersAndPath
            && let Err(at) = recording.paths_read.binary_search_by_key(&header, |&(read, _)| read)
        {
            recording.paths_read.insert(at, (header, entry.path.clone()));
        }
    }

    pub(super) fn log_added(&self, marker: &LineMarker) {
        if let Some(recording) = &mut *self.recording.borrow_mut() {
            recording.markers_added.push(marker.clone());
        }
    }

    #[inline]
    pub(super) fn log_entered(&self, range: HeaderRange, path: &Arc<Path>, included_at: Loc) {
        if self.is_recording.get()
            && let Some(recording) = &mut *self.recording.borrow_mut()
        {
            recording.entered.push(Entered { range, path: path.clone(), included_at });
        }
    }

    /// Whether the file around `loc` has been entered since the recording under way began.
    pub fn is_entered_in_recording(&self, loc: Loc) -> bool {
        let loc = self.used_at(loc);
        let inclusions = self.inclusions.borrow();
        let Some(header) = inclusions.header_index(loc) else { return false };
        let entry = &inclusions.headers[header].entry;
        self.recording.borrow().as_ref().is_some_and(|recording| recording.has_entered(header as u32, entry))
    }

    #[inline(never)]
    fn log_reads_of(&self, recording: &MapRecording) {
        let inclusions = self.inclusions.borrow();
        let markers = recording.markers_read.iter().map(|&(header, _)| (header as usize, NeededDetail::Markers));
        let paths = recording.paths_read.iter().map(|&(header, _)| (header as usize, NeededDetail::MarkersAndPath));
        for (header, access) in markers.chain(paths) {
            self.record_read(Some(header), &inclusions.headers[header].entry, access);
        }
    }

    #[cold]
    pub(super) fn invalidate_recording(&self) {
        self.recording.take();
        self.is_recording.set(false);
    }

    /// Runs `ask` without logging it, for a caller that records what it makes of the answers.
    #[inline]
    pub fn unrecorded<T>(&self, ask: impl FnOnce() -> T) -> T {
        let was_recording = self.is_recording.replace(false);
        let answer = ask();
        self.is_recording.set(was_recording);
        answer
    }
}

impl Recorded for &SourceMap {
    type Recording = MapRecording;

    fn begin_recording(&mut self) {
        // The first two log their own reads, and a map that shares headers keeps no changes.
        let SourceMap { inclusions, expansions: _, changes: _, is_recording, recording } = self;
        is_recording.set(true);
        recording
            .replace(Some(MapRecording { entered_before: inclusions.borrow().entered, ..MapRecording::default() }));
    }

    fn end_recording(&mut self) -> Option<MapRecording> {
        self.is_recording.set(false);
        let mut recording = self.recording.take()?;
        recording.markers_read.shrink_to_fit();
        Some(recording)
    }

    #[inline]
    fn holds(&self, recording: &MapRecording) -> bool {
        let inclusions = self.inclusions.borrow();
        let entry = |header: &u32| &inclusions.headers[*header as usize].entry;
        recording.markers_read.iter().all(|(header, markers)| entry(header).markers[..] == markers[..])
            && recording.paths_read.iter().all(|(header, path)| entry(header).path.as_os_str() == path.as_os_str())
    }

    #[inline]
    fn replay(&mut self, recording: &MapRecording) {
        if self.is_recording.get() {
            self.log_reads_of(recording);
        }
        for Entered { range, path, included_at } in &recording.entered {
            self.enter_header(*range, path, *included_at);
        }
        for marker in &recording.markers_added {
            self.add_line_marker(marker.clone());
        }
    }
}
