//! The names in one segment of text.

use std::path::Path;
use std::sync::Arc;

use ctyck_check::Role;
use ctyck_source::{Drift, Loc, Name, SourceFile};

use crate::symbol::{Binding, Namespace, Symbol};

/// A file as it was checked.
pub struct IndexedFile {
    /// Canonical, unless it is a name such as `<built-in>`.
    pub path: Arc<Path>,
    pub text: Arc<SourceFile>,
    pub is_system: bool,
    pub(crate) base: Loc,
}

/// A byte of a file.
#[derive(Clone, Copy)]
pub struct Site<'c> {
    pub file: &'c Arc<IndexedFile>,
    pub offset: usize,
}

/// None of its locations is in a macro expansion. Each means something only to [`Chunk::site`].
pub struct Chunk {
    /// In the order of their bases.
    pub(crate) files: Box<[Arc<IndexedFile>]>,
    /// Sorted by name.
    pub(crate) entries: Box<[ChunkSymbol]>,
    /// Those of each entry in turn.
    pub(crate) occurrences: Box<[Occurrence]>,
    /// In the order of their `declaration`.
    pub functions: Box<[FunctionBody]>,
    /// The names that are operands of `##`, where they are spelled.
    pub paste_operands: Box<[(Name, Loc)]>,
    /// The false groups of conditionals, each with a part of the directive before it.
    pub skipped: Box<[(Loc, Loc)]>,
}

#[derive(Clone, Copy)]
pub(crate) struct ChunkSymbol {
    pub symbol: Symbol,
    pub type_name: Option<(Namespace, Name)>,
    /// Just past its last occurrence.
    pub end: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Occurrence {
    /// In a `#define`, if a macro's body wrote the name.
    pub spelled: Loc,
    /// Where a file uses the outermost macro that led to the name, or else `spelled` again.
    pub used: Loc,
    /// Counts the chunk's external declarations from 1. It is 0 for a macro, which belongs to none.
    pub declaration: u32,
    pub role: Role,
    /// `##` made the name, and `spelled` is that operator.
    pub is_pasted: bool,
}

/// A function definition at file scope.
#[derive(Clone, Copy)]
pub struct FunctionBody {
    pub name: Name,
    pub declaration: u32,
    pub start: Loc,
    /// Its closing brace.
    pub end: Loc,
}

impl IndexedFile {
    /// With the end of the file.
    #[inline]
    pub(crate) fn holds(&self, loc: Loc) -> bool {
        loc.raw().wrapping_sub(self.base.raw()) as usize <= self.text.text().len()
    }
}

impl Chunk {
    pub fn files(&self) -> &[Arc<IndexedFile>] {
        &self.files
    }

    /// `None` for what is built in.
    pub fn site(&self, loc: Loc) -> Option<Site<'_>> {
        let index = self.files.partition_point(|file| file.base.raw() <= loc.raw()).checked_sub(1)?;
        let file = &self.files[index];
        file.holds(loc).then(|| Site { file, offset: (loc.raw() - file.base.raw()) as usize })
    }

    pub fn symbols(&self) -> impl Iterator<Item = (&Symbol, &[Occurrence])> {
        (0..self.entries.len()).map(|index| self.entry(index))
    }

    pub fn symbols_named(&self, name: Name) -> impl Iterator<Item = (&Symbol, &[Occurrence])> {
        let indices = self.first_named(name)..self.entries.len();
        indices.map(|index| self.entry(index)).take_while(move |(symbol, _)| symbol.name == name)
    }

    /// The typedef or tag that the symbol's type is derived from.
    pub fn type_name(&self, symbol: &Symbol) -> Option<(Namespace, Name)> {
        self.entries[self.first_named(symbol.name)..].iter().find(|entry| entry.symbol == *symbol)?.type_name
    }

    pub fn function_around(&self, occurrence: &Occurrence) -> Option<&FunctionBody> {
        let index = self.functions.binary_search_by_key(&occurrence.declaration, |function| function.declaration);
        Some(&self.functions[index.ok()?])
    }

    /// The same names in a later text of the main file. None of them may lie in what has been replaced.
    pub(crate) fn moved(&self, main_file: &Arc<IndexedFile>, drift: Drift) -> Chunk {
        let Chunk { files, entries, occurrences, functions, paste_operands, skipped } = self;
        let base = main_file.base;
        // Headers lie below the main file.
        let follow = |loc: Loc| {
            let offset = loc.raw().checked_sub(base.raw()).and_then(|offset| drift.follow(offset as usize));
            offset.map_or(loc, |offset| base.offset(offset as u32))
        };
        let follow_entry = |entry: &ChunkSymbol| {
            let binding = match entry.symbol.binding {
                Binding::Macro(loc) => Binding::Macro(follow(loc)),
                Binding::Declared { spelled, used } => {
                    Binding::Declared { spelled: follow(spelled), used: follow(used) }
                }
                nowhere @ (Binding::File | Binding::External) => nowhere,
            };
            ChunkSymbol { symbol: Symbol { binding, ..entry.symbol }, ..*entry }
        };
        let follow_occurrence =
            |it: &Occurrence| Occurrence { spelled: follow(it.spelled), used: follow(it.used), ..*it };
        let follow_function = |it: &FunctionBody| FunctionBody { start: follow(it.start), end: follow(it.end), ..*it };
        Chunk {
            files: files.iter().map(|file| if file.base == base { main_file } else { file }).cloned().collect(),
            entries: entries.iter().map(follow_entry).collect(),
            occurrences: occurrences.iter().map(follow_occurrence).collect(),
            functions: functions.iter().map(follow_function).collect(),
            paste_operands: paste_operands.iter().map(|&(name, loc)| (name, follow(loc))).collect(),
            skipped: skipped.iter().map(|&(start, end)| (follow(start), follow(end))).collect(),
        }
    }

    fn first_named(&self, name: Name) -> usize {
        self.entries.partition_point(|entry| entry.symbol.name.index() < name.index())
    }

    fn entry(&self, index: usize) -> (&Symbol, &[Occurrence]) {
        let start = index.checked_sub(1).map_or(0, |before| self.entries[before].end);
        let entry = &self.entries[index];
        (&entry.symbol, &self.occurrences[start as usize..entry.end as usize])
    }
}
