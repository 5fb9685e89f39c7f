//! Collects a chunk. This runs for every name of a project, so a plain occurrence costs one look-up.

use std::path::Path;
use std::sync::Arc;

use ctyck_check::Role;
use ctyck_host::paths;
use ctyck_scope::Type;
use ctyck_source::{Loc, Name, SourceMap};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::chunk::{Chunk, ChunkSymbol, FunctionBody, IndexedFile, Occurrence};
use crate::symbol::{Symbol, base_type_name};

#[derive(Default)]
pub(crate) struct ChunkBuilder {
    /// The headers that any chunk has met, by their bases, which are the same in every unit.
    headers: FxHashMap<Loc, Arc<IndexedFile>>,
    main_file: Option<Arc<IndexedFile>>,
    /// Those of this chunk, the most recently used last.
    files: Vec<Arc<IndexedFile>>,
    /// Until the chunk is finished, `end` counts the entry's occurrences.
    entries: Vec<ChunkSymbol>,
    entry_of: FxHashMap<Symbol, u32>,
    occurrences: Vec<(u32, Occurrence)>,
    /// A name in a macro's body is kept once for each symbol and external declaration, however often it is expanded.
    seen_in_macros: FxHashSet<(u32, Loc, u32)>,
    pub functions: Vec<FunctionBody>,
    pub paste_operands: FxHashSet<(Name, Loc)>,
    pub skipped: Vec<(Loc, Loc)>,
    /// The number of the current external declaration.
    pub declaration: u32,
}

/// A name as a stage has met it.
pub(crate) struct Mention {
    pub symbol: Symbol,
    pub ty: Option<Type>,
    pub loc: Loc,
    pub role: Role,
    pub declaration: u32,
}

impl ChunkBuilder {
    pub fn begin_unit(&mut self) {
        self.finish();
        self.main_file = None;
    }

    /// Makes a location that is in no expansion known to the chunk, and gives the text from there on.
    #[inline]
    pub fn cover(&mut self, loc: Loc, sources: &SourceMap) -> Option<&[u8]> {
        if !self.files.last().is_some_and(|file| file.holds(loc)) {
            self.switch_file(loc, sources)?;
        }
        let file = self.files.last()?;
        Some(&file.text.text()[(loc.raw() - file.base.raw()) as usize..])
    }

    fn switch_file(&mut self, loc: Loc, sources: &SourceMap) -> Option<()> {
        let file = match self.files.iter().rposition(|file| file.holds(loc)) {
            Some(index) => self.files.remove(index),
            None => self.file_at(loc, sources)?,
        };
        self.files.push(file);
        Some(())
    }

    pub fn file_at(&mut self, loc: Loc, sources: &SourceMap) -> Option<Arc<IndexedFile>> {
        let included = sources.included_file(loc)?;
        let describe = || {
            let path = canonical(&included.path);
            Arc::new(IndexedFile {
                path,
                text: included.file.clone(),
                is_system: included.is_system,
                base: included.base,
            })
        };
        let file = if sources.is_in_main_file(loc) {
            self.main_file.get_or_insert_with(describe)
        } else {
            self.headers.entry(included.base).or_insert_with(describe)
        };
        file.holds(loc).then(|| file.clone())
    }

    pub fn add(&mut self, Mention { symbol, ty, loc, role, declaration }: Mention, sources: &SourceMap) {
        // No text spells a placeholder, and asking for its own would keep the header from being shared.
        if symbol.name.is_placeholder() {
            return;
        }
        let spelled = sources.spelled_at(loc);
        let Some(text) = self.cover(spelled, sources) else { return };
        let is_pasted = !text.starts_with(symbol.name.as_bytes());
        // Otherwise the text has a typo, which the check has corrected.
        if is_pasted && !text.starts_with(b"##") && !text.starts_with(b"%:%:") {
            return;
        }
        let entry = *self.entry_of.entry(symbol).or_insert_with(|| {
            self.entries.push(ChunkSymbol { symbol, type_name: ty.and_then(base_type_name), end: 0 });
            self.entries.len() as u32 - 1
        });
        let mut used = loc;
        if loc.is_in_macro_body() {
            if role == Role::Use && !self.seen_in_macros.insert((entry, spelled, declaration)) {
                return;
            }
            used = sources.used_at(loc);
            self.cover(used, sources);
        }
        self.entries[entry as usize].end += 1;
        self.occurrences.push((entry, Occurrence { spelled, used, declaration, role, is_pasted }));
    }

    /// Gives what has been added since the last call, if anything has.
    pub fn finish(&mut self) -> Option<Arc<Chunk>> {
        self.declaration = 0;
        if self.files.is_empty() {
            return None;
        }
        let (entries, occurrences) = self.group_by_name();
        self.entries.clear();
        self.occurrences.clear();
        // Clearing a table costs as much as the largest chunk so far.
        self.entry_of = FxHashMap::default();
        self.seen_in_macros = FxHashSet::default();
        self.files.sort_unstable_by_key(|file| file.base.raw());
        Some(Arc::new(Chunk {
            files: self.files.drain(..).collect(),
            entries,
            occurrences,
            functions: self.functions.drain(..).collect(),
            paste_operands: std::mem::take(&mut self.paste_operands).into_iter().collect(),
            skipped: self.skipped.drain(..).collect(),
        }))
    }

    /// A counting sort, which keeps each symbol's occurrences in the order in which they came.
    fn group_by_name(&self) -> (Box<[ChunkSymbol]>, Box<[Occurrence]>) {
        let mut order =
            Vec::from_iter(self.entries.iter().zip(0u32..).map(|(entry, at)| (entry.symbol.name.index(), at)));
        order.sort_unstable();
        let mut next_slot = vec![0; order.len()];
        let mut entries = Vec::with_capacity(order.len());
        let mut total = 0;
        for (_, at) in order {
            let entry = self.entries[at as usize];
            next_slot[at as usize] = total;
            total += entry.end;
            entries.push(ChunkSymbol { end: total, ..entry });
        }
        let mut occurrences = Box::from_iter(self.occurrences.iter().map(|&(_, occurrence)| occurrence));
        for &(entry, occurrence) in &self.occurrences {
            let slot = &mut next_slot[entry as usize];
            occurrences[*slot as usize] = occurrence;
            *slot += 1;
        }
        (entries.into(), occurrences)
    }
}

fn canonical(path: &Arc<Path>) -> Arc<Path> {
    if paths::is_pseudo(path) { path.clone() } else { paths::canonical(path).into() }
}
