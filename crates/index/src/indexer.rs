//! The stage that turns what the preprocessor and the checker have met into chunks.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use ctyck_check::{Reference, Referent, Role};
use ctyck_parser::ast::ExternalDeclaration;
use ctyck_preprocess::Event;
use ctyck_scope::{Linkage, SymbolFlags, SymbolKind, Type};
use ctyck_source::{Drift, Loc, Name, SourceMap};
use ctyck_typed::External;

use crate::builder::{ChunkBuilder, Mention};
use crate::chunk::{Chunk, FunctionBody, IndexedFile};
use crate::symbol::{Binding, Kind, Symbol};

#[derive(Default)]
pub struct UnitIndex {
    /// In the order of the text.
    pub chunks: Vec<Arc<Chunk>>,
    /// The `#include` lines of the file that the unit is checked for.
    pub includes: Vec<Include>,
}

pub struct Include {
    pub file: Arc<IndexedFile>,
    /// Of the header's name, at its opening quote or bracket.
    pub offset: usize,
    /// As the search has found it.
    pub header: Arc<Path>,
}

pub struct Indexer {
    sources: Rc<SourceMap>,
    builder: ChunkBuilder,
    /// The canonical path of the header that the unit is checked for, if it is not checked for its main file.
    focus: Option<PathBuf>,
    unit: UnitIndex,
}

impl Indexer {
    pub fn new(sources: Rc<SourceMap>) -> Indexer {
        Indexer { sources, builder: ChunkBuilder::default(), focus: None, unit: UnitIndex::default() }
    }

    pub fn begin_unit(&mut self, focus: Option<PathBuf>) {
        self.builder.begin_unit();
        self.focus = focus;
        self.unit = UnitIndex::default();
    }

    pub fn add_events(&mut self, events: impl Iterator<Item = Event>) {
        let sources = self.sources.clone();
        sources.unrecorded(|| events.for_each(|event| self.add_event(event, &sources)));
    }

    fn add_event(&mut self, event: Event, sources: &SourceMap) {
        let builder = &mut self.builder;
        let mention = |name, binding, loc, role| Mention {
            symbol: Symbol { name, kind: Kind::Macro, binding },
            ty: None,
            loc,
            role,
            declaration: 0,
        };
        match event {
            Event::Defined { name, loc } => builder.add(mention(name, Binding::File, loc, Role::Definition), sources),
            Event::Mentioned { name, loc } => builder.add(mention(name, Binding::File, loc, Role::Use), sources),
            Event::Expanded { name, loc, definition } => {
                builder.cover(definition, sources);
                builder.add(mention(name, Binding::Macro(definition), loc, Role::Use), sources);
            }
            Event::Pasted { name, loc } => {
                let spelled = sources.spelled_at(loc);
                if builder.cover(spelled, sources).is_some() {
                    builder.paste_operands.insert((name, spelled));
                }
            }
            Event::Skipped { start, end } => {
                if builder.cover(start, sources).is_some() {
                    builder.skipped.push((start, end));
                }
            }
            Event::Included { loc, path } => self.add_include(sources.used_at(loc), path, sources),
        }
    }

    fn add_include(&mut self, loc: Loc, header: Arc<Path>, sources: &SourceMap) {
        if self.focus.is_none() && !sources.is_in_main_file(loc) {
            return;
        }
        if let Some(file) = self.builder.file_at(loc, sources)
            && self.focus.as_ref().is_none_or(|focus| *file.path == **focus)
        {
            let offset = (loc.raw() - file.base.raw()) as usize;
            self.unit.includes.push(Include { file, offset, header });
        }
    }

    /// Call it before the declaration is released.
    pub fn add_declaration(&mut self, syntax: ExternalDeclaration, external: &External, references: &[Reference]) {
        let Indexer { sources, builder, .. } = self;
        builder.declaration += 1;
        let declaration = builder.declaration;
        sources.unrecorded(|| {
            for &Reference { loc, referent, role } in references {
                let Some(Identity { name, kind, ty, scope }) = identify(referent, external) else { continue };
                let binding = match scope {
                    Scope::File => Binding::File,
                    Scope::External => Binding::External,
                    Scope::DeclaredAt(loc) => declared_at(loc, builder, sources),
                };
                builder.add(Mention { symbol: Symbol { name, kind, binding }, ty, loc, role, declaration }, sources);
            }
            if let ExternalDeclaration::Function(function) = syntax
                && let Some(name) = function.declarator.name
            {
                let [start, end] = [function.loc, function.body.close].map(|loc| sources.used_at(loc));
                if builder.cover(start, sources).is_some() && builder.cover(end, sources).is_some() {
                    builder.functions.push(FunctionBody { name, declaration, start, end });
                }
            }
        });
    }

    /// Ends the chunk under way, and gives it for a recording to keep.
    pub fn cut(&mut self) -> Option<Arc<Chunk>> {
        let chunk = self.builder.finish()?;
        self.unit.chunks.push(chunk.clone());
        Some(chunk)
    }

    pub fn replay(&mut self, chunk: &Arc<Chunk>) {
        self.unit.chunks.push(chunk.clone());
    }

    /// Those of the unit so far.
    pub fn chunks(&self) -> &[Arc<Chunk>] {
        &self.unit.chunks
    }

    /// Whether it must be told of the `#include` lines of a header.
    pub fn has_focus(&self) -> bool {
        self.focus.is_some()
    }

    /// Adds a chunk that an earlier text of the main file gave, and gives it as it lies in this text.
    pub fn replay_moved(&mut self, chunk: &Chunk, drift: Drift) -> Option<Arc<Chunk>> {
        let main_file = self.builder.file_at(self.sources.main_file_start(), &self.sources)?;
        let moved = Arc::new(chunk.moved(&main_file, drift));
        self.replay(&moved);
        Some(moved)
    }

    pub fn end_unit(&mut self) -> UnitIndex {
        self.cut();
        self.unit.chunks.shrink_to_fit();
        std::mem::take(&mut self.unit)
    }
}

struct Identity {
    name: Name,
    kind: Kind,
    ty: Option<Type>,
    scope: Scope,
}

enum Scope {
    File,
    External,
    DeclaredAt(Loc),
}

fn identify(referent: Referent, external: &External) -> Option<Identity> {
    Some(match referent {
        Referent::Symbol(symbol) => {
            let data = symbol.get();
            let scope = match data.linkage {
                Linkage::External => Scope::External,
                Linkage::None if data.is(SymbolFlags::LOCAL) => Scope::DeclaredAt(data.loc),
                Linkage::None | Linkage::Internal => Scope::File,
            };
            let ty = match data.kind {
                SymbolKind::Typedef => data.ty.typedef().map(|(_, aliased)| aliased),
                SymbolKind::Enumerator => data.related_type,
                SymbolKind::Object | SymbolKind::Function => Some(data.ty),
            };
            Identity { name: data.name, kind: Kind::of_symbol(&data), ty, scope }
        }
        Referent::Member { name, ty, declared_at, .. } => {
            Identity { name, kind: Kind::Member, ty: Some(ty), scope: Scope::DeclaredAt(declared_at) }
        }
        Referent::Tag(tag) => {
            // Where a file's tag is declared is not asked: that would tie a header to whoever declared it first.
            let scope = if tag.scope_depth() == Some(0) { Scope::File } else { Scope::DeclaredAt(tag.loc()) };
            Identity { name: tag.name()?, kind: Kind::of_tag(tag.kind()), ty: None, scope }
        }
        Referent::Label(name, id) => {
            let scope = Scope::DeclaredAt(external.labels.get(id.0 as usize)?.loc);
            Identity { name, kind: Kind::Label, ty: None, scope }
        }
    })
}

#[inline]
fn declared_at(loc: Loc, builder: &mut ChunkBuilder, sources: &SourceMap) -> Binding {
    let spelled = sources.spelled_at(loc);
    let used = sources.used_at(loc);
    builder.cover(spelled, sources);
    builder.cover(used, sources);
    Binding::Declared { spelled, used }
}
