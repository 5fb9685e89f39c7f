//! What is kept of a unit for the checks across files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::catalog::{EXTERN_MISMATCH, LAYOUT_MISMATCH};
use ctyck_diagnostics::{Class, Diagnostics, Place, Severity, name_paths};
use ctyck_scope::{Event, Linkage, Scopes, SymbolData, SymbolFlags};
use ctyck_source::{Loc, Name, SourceFile, SourceMap};
use rustc_hash::FxHashSet;

use super::shape::{Layout, Shape, ShapeCache, Shaper};
use crate::job::Job;

pub struct Summary {
    pub(super) triple: &'static str,
    pub(super) definitions: Vec<Definition>,
    /// Of what the unit does not define: the first use of each name, and each call without a prototype.
    pub(super) uses: Vec<Use>,
    /// Sorted by the index of the name.
    pub(super) layouts: Vec<(Name, Arc<Layout>)>,
    /// Where relative paths start.
    directory: PathBuf,
    files: Vec<(Arc<Path>, Arc<SourceFile>)>,
}

pub(super) struct Definition {
    pub name: Name,
    pub shape: Arc<Shape>,
    pub site: Site,
}

pub(super) struct Use {
    pub name: Name,
    pub shape: Arc<Shape>,
    pub site: Site,
    pub declared_at: Fingerprint,
    /// Of a call without a prototype, after their promotion.
    pub arguments: Option<Box<[Arc<Shape>]>>,
    pub misfit_severity: Option<Severity>,
    pub layout_severity: Option<Severity>,
}

/// Tells a place from others, whatever path led to its file: the file's length, and the offset.
pub(super) type Fingerprint = Option<(u32, u32)>;

/// A [`Place`] in a quarter of its size.
#[derive(Clone, Copy)]
pub(super) struct Site {
    file: u32,
    offset: u32,
    line: u32,
}

impl Summary {
    pub(crate) fn new(scopes: &Scopes, diagnostics: &Diagnostics, job: &Job, cache: &mut ShapeCache) -> Summary {
        let (triple, directory) = (job.config.target.triple, job.config.search.directory.clone());
        let (definitions, uses, layouts, files) = Default::default();
        let mut summary = Summary { triple, directory, definitions, uses, layouts, files };
        let sources = diagnostics.sources();
        let (mut shaper, mut seen) = (Shaper::new(cache, sources), FxHashSet::default());
        for &event in scopes.events() {
            let (name, used_at, arguments) = match event {
                Event::Declared(name) => (name, None, None),
                Event::Used { name, loc, is_evaluated: true } => (name, Some(loc), None),
                Event::Used { .. } => continue,
                Event::CalledWithoutPrototype { name, loc, arguments } => (name, Some(loc), Some(arguments)),
            };
            let Some(symbol) = scopes.linked(name).map(|symbol| symbol.get()).filter(is_linked_by_name) else {
                continue;
            };
            let is_defined =
                symbol.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE) && !symbol.is(SymbolFlags::INLINE_ONLY);
            if is_defined == used_at.is_some() || arguments.is_none() && !seen.insert(name) {
                continue;
            }
            let Some(loc) = used_at else {
                // An old-style definition is called as the prototype of its promoted parameters would be.
                let shape = shaper.shape(symbol.related_type.unwrap_or(symbol.ty));
                let site = summary.site(sources, symbol.loc);
                summary.definitions.extend(site.map(|site| Definition { name, shape, site }));
                continue;
            };
            // What a system header declares is the system's, whatever another program of the project calls its own.
            if sources.is_in_system_header(symbol.loc) {
                continue;
            }
            let [misfit_severity, layout_severity] = [EXTERN_MISMATCH, LAYOUT_MISMATCH]
                .map(|rule| diagnostics.severity(Class::Warning, rule, sources.used_at(loc)));
            if let Some(site) = misfit_severity.or(layout_severity).and_then(|_| summary.site(sources, loc)) {
                let shape = shaper.shape(symbol.ty);
                let arguments = arguments.map(|arguments| arguments.iter().map(|ty| shaper.shape(ty)).collect());
                let declared_at =
                    sources.text_at(symbol.loc).map(|(file, offset, _)| (file.text().len() as u32, offset));
                summary.uses.push(Use { name, shape, site, declared_at, arguments, misfit_severity, layout_severity });
            }
        }
        summary.layouts = shaper.into_layouts();
        summary.uses.shrink_to_fit();
        summary
    }

    fn site(&mut self, sources: &SourceMap, loc: Loc) -> Option<Site> {
        let at = sources.position(loc)?;
        if !self.files.last().is_some_and(|(path, file)| Arc::ptr_eq(path, &at.path) && Arc::ptr_eq(file, &at.file)) {
            self.files.push((at.path, at.file));
        }
        Some(Site { file: self.files.len() as u32 - 1, offset: at.offset, line: at.line })
    }

    pub(super) fn place(&self, site: Site) -> Place {
        let (path, file) = self.files[site.file as usize].clone();
        let mut place = Place::in_file(path, file, site.offset);
        place.line = site.line;
        name_paths(&self.directory, [&mut place]);
        place
    }

    pub fn definition_of(&self, name: Name) -> Option<Place> {
        self.definitions.iter().find(|definition| definition.name == name).map(|definition| self.place(definition.site))
    }

    /// `None` if the tag is opaque in this unit.
    pub(super) fn layout(&self, tag: Name) -> Option<&Arc<Layout>> {
        let index = self.layouts.binary_search_by_key(&tag.index(), |(name, _)| name.index()).ok()?;
        Some(&self.layouts[index].1)
    }
}

/// An `asm` label gives the linker another name.
fn is_linked_by_name(symbol: &SymbolData) -> bool {
    symbol.linkage == Linkage::External && !symbol.is(SymbolFlags::INVALID) && symbol.attributes().asm_label.is_none()
}
