//! Records a header with all that it includes, to replay the whole *include tree* at once.
//!
//! A tree is recorded while its segments are replayed, and is a [`Segment`](crate::Segment) from the header's start to its end. What is
//! added here is the work between segments: the look-ups, and what the unit has entered.

use ctyck_source::{Loc, Name, Recorded};
use rustc_hash::FxHashMap;

use crate::Preprocessor;
use crate::files::Content;
use crate::frame::Boundary;
use crate::headers::{HeaderId, Query, TextId};
use crate::include::{MAX_BYTES_ENTERED, MAX_ENTERED, MAX_NESTED};
use crate::segment::SegmentStart;
use crate::survey::Survey;

/// A tree is replayed only under the key that it was recorded under, and while no look-up may have changed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TreeKey {
    start: Loc,
    header: HeaderId,
    next_folder: Option<u32>,
    search_path: u32,
    /// Only a guess at where the tree will hold: see [`UnitState::context`](crate::unit_state::UnitState::context).
    context: u64,
}

/// What a tree has done between its segments.
pub struct Crossings {
    queries: Box<[Query]>,
    /// For each header that it has asked about: what the unit knew of it before, and after.
    headers: Box<[(HeaderId, HeaderState, Entry)]>,
    /// How many of each text's ranges were taken before, and after.
    ranges: Box<[(TextId, u32, u32)]>,
    marked_once: Box<[Content]>,
    added: Totals,
    /// Of its deepest header, below its root.
    depth: usize,
    /// The files and groups that it has told a survey of.
    surveyed: Option<Box<Survey>>,
}

/// `None` if the header has not been entered, and else its guard.
type Entry = Option<Option<Name>>;

#[derive(Clone, Copy, PartialEq)]
struct HeaderState {
    entry: Entry,
    is_once: bool,
}

#[derive(Clone, Copy)]
struct Totals {
    files: u32,
    bytes: usize,
    context: u64,
}

/// The recording under way.
pub(crate) struct OpenTree {
    start: SegmentStart,
    first_query: usize,
    first_surveyed_file: usize,
    headers: FxHashMap<HeaderId, HeaderState>,
    ranges: FxHashMap<TextId, u32>,
    marked_once: Vec<Content>,
    before: Totals,
    root_depth: usize,
    max_depth: usize,
}

impl Preprocessor {
    /// Where a segment starts: the key for a tree, if that is the start of a header.
    #[inline]
    pub fn tree_key(&self) -> Option<TreeKey> {
        if self.lexer.at != 0 {
            return None;
        }
        Some(TreeKey {
            start: self.lexer.base,
            header: self.unit.origin.header?,
            next_folder: self.unit.origin.next_folder,
            search_path: self.unit.search.path,
            context: self.unit.context,
        })
    }

    /// Differs from an earlier unit's if a look-up may have another answer now.
    pub fn generation(&self) -> u64 {
        self.unit.search.generation
    }

    /// How many files wait for the one being read.
    pub fn include_depth(&self) -> usize {
        self.unit.includers.len()
    }

    /// Lets the recording that has just begun go on across boundaries.
    pub fn open_tree(&mut self) {
        self.tree = self.segment.take().map(|start| OpenTree {
            start,
            first_query: self.unit.search.asked.len(),
            first_surveyed_file: self.surveyor.as_ref().map_or(0, |surveyor| surveyor.survey.files.len()),
            headers: FxHashMap::default(),
            ranges: FxHashMap::default(),
            marked_once: Vec::new(),
            before: self.totals(),
            root_depth: self.include_depth(),
            max_depth: self.include_depth(),
        });
    }

    /// Whether it stands at the end of the open tree's root.
    #[inline]
    pub fn is_at_end_of_tree(&self) -> bool {
        let is_in_root = self.tree.as_ref().is_some_and(|tree| tree.root_depth == self.include_depth());
        is_in_root && self.boundary == Some(Boundary::EndOfHeader)
    }

    /// Comes just before the end of the recording. `None` if the tree has not come to its end.
    pub fn close_tree(&mut self) -> Option<Crossings> {
        let is_whole = self.is_at_end_of_tree();
        let OpenTree {
            mut start,
            first_query,
            first_surveyed_file,
            headers,
            ranges,
            marked_once,
            before,
            root_depth,
            max_depth,
        } = self.tree.take()?;
        let surveyed = self.surveyor.as_ref().map(|surveyor| {
            let Survey { files, taken_groups, .. } = &surveyor.survey;
            // The segment would take all the groups for those of the root.
            let first_group = std::mem::replace(&mut start.groups_before, taken_groups.len());
            let (files, taken_groups) = (files[first_surveyed_file..].into(), taken_groups[first_group..].into());
            Box::new(Survey { files, taken_groups, ..Survey::default() })
        });
        self.segment = Some(start);
        let now = self.totals();
        let unit = &*self.unit;
        let crossings = is_whole.then(|| Crossings {
            queries: unit.search.asked[first_query..].into(),
            headers: headers.into_iter().map(|(id, before)| (id, before, unit.entered.get(id))).collect(),
            ranges: ranges
                .into_iter()
                .map(|(text, before)| (text, before, unit.ranges_taken.get(text).unwrap_or(0)))
                .collect(),
            marked_once: marked_once.into(),
            added: Totals {
                files: now.files - before.files,
                bytes: now.bytes - before.bytes,
                context: now.context.wrapping_sub(before.context),
            },
            depth: max_depth - root_depth,
            surveyed,
        });
        // All that has been asked of the unit is in the crossings.
        self.unit.begin_recording();
        crossings
    }

    pub fn crossings_hold(&self, crossings: &Crossings) -> bool {
        let unit = &*self.unit;
        let is_within_limits = unit.includers.len() + crossings.depth <= MAX_NESTED
            && unit.files_entered + crossings.added.files <= MAX_ENTERED
            && unit.bytes_entered + crossings.added.bytes <= MAX_BYTES_ENTERED;
        let taken = |text: &TextId| unit.ranges_taken.get(*text).unwrap_or(0);
        is_within_limits
            && crossings.headers.iter().all(|&(id, before, _)| self.state_of(id) == before)
            && crossings.ranges.iter().all(|(text, before, _)| taken(text) == *before)
    }

    /// The tree's [`Segment`](crate::Segment) is replayed with them.
    pub fn replay_crossings(&mut self, crossings: &Crossings) {
        let Crossings { queries, headers, ranges, marked_once, added, depth: _, surveyed } = crossings;
        if let Some((surveyor, surveyed)) = self.surveyor.as_mut().zip(surveyed.as_ref()) {
            surveyor.survey.files.extend_from_slice(&surveyed.files);
            surveyor.survey.taken_groups.extend_from_slice(&surveyed.taken_groups);
        }
        let unit = &mut *self.unit;
        unit.search.asked.extend_from_slice(queries);
        for (id, guard) in headers.iter().filter_map(|&(id, _, after)| Some((id, after?))) {
            unit.entered.insert(id, guard);
        }
        for &(text, _, after) in ranges {
            unit.ranges_taken.insert(text, after);
        }
        for content in marked_once {
            unit.mark_once(content.clone());
        }
        unit.files_entered += added.files;
        unit.bytes_entered += added.bytes;
        unit.context = unit.context.wrapping_add(added.context);
    }

    fn totals(&self) -> Totals {
        Totals { files: self.unit.files_entered, bytes: self.unit.bytes_entered, context: self.unit.context }
    }

    fn state_of(&self, id: HeaderId) -> HeaderState {
        HeaderState { entry: self.unit.entered.get(id), is_once: self.unit.is_once(&self.headers[id].content) }
    }

    /// Comes before the unit is asked or told whether it has entered the header.
    #[inline]
    pub(crate) fn log_header(&mut self, id: HeaderId) {
        let state = self.tree.is_some().then(|| self.state_of(id));
        if let Some((tree, state)) = self.tree.as_mut().zip(state) {
            tree.headers.entry(id).or_insert(state);
        }
    }

    /// A header is about to be entered, whose text has so many ranges taken.
    #[inline]
    pub(crate) fn log_range(&mut self, text: TextId, taken: u32) {
        if let Some(tree) = &mut self.tree {
            tree.ranges.entry(text).or_insert(taken);
            tree.max_depth = tree.max_depth.max(self.unit.includers.len() + 1);
        }
    }

    pub(crate) fn mark_once(&mut self, content: Content) {
        if let Some(tree) = &mut self.tree {
            tree.marked_once.push(content.clone());
        }
        self.unit.mark_once(content);
    }
}
