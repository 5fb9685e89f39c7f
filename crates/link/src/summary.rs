//! What is kept of a unit for the checks across files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::catalog::{EXTERN_MISMATCH, LAYOUT_MISMATCH};
use ctyck_diagnostics::{Class, Diagnostics, Place, Severity, name_paths};
use ctyck_scope::{Event, LayoutUses, Linkage, Scopes, SymbolData, SymbolFlags, SymbolKind};
use ctyck_source::{IncludedFile, Loc, Name, SourceFile, SourceMap, TextOffset};
use ctyck_target::Dialect;
use rustc_hash::FxHashSet;

use crate::compatibility::Strictness;
use crate::copier::{TypeCache, TypeCopier};
use crate::marks::MarkSeverities;
use crate::reliance::Reliance;
use crate::types::{Layout, OwnedKind, OwnedType};

pub struct Summary {
    pub(crate) triple: &'static str,
    pub(crate) dialect: Dialect,
    /// Those of the dialect's distinct types that the unit has.
    pub(crate) distinct_typedefs: Vec<Name>,
    pub(crate) definitions: Vec<TypedDefinition>,
    /// Of what the unit does not define: the first use of each name, and each call without a prototype.
    pub(crate) uses: Vec<Use>,
    /// Sorted by the index of the name.
    pub(crate) layouts: Vec<(Name, Arc<Layout>)>,
    pub(crate) reliance: Reliance,
    /// Then its types may not be those that the compiler sees, and it is compared with no other.
    pub(crate) lacks_header: bool,
    pub(crate) extern_strictness: Strictness,
    pub(crate) layout_strictness: Strictness,
    /// Where relative paths start.
    directory: PathBuf,
    files: Vec<(Arc<Path>, Arc<SourceFile>)>,
    /// The base of the last of `files`, if it has no line markers.
    last_base: Option<Loc>,
}

pub(crate) struct TypedDefinition {
    pub name: Name,
    pub ty: Arc<OwnedType>,
    pub site: Site,
}

pub(crate) struct Use {
    pub name: Name,
    pub ty: Arc<OwnedType>,
    pub site: Site,
    pub declared_at: Fingerprint,
    /// Of a call without a prototype, after their promotion.
    pub arguments: Option<Box<[Arc<OwnedType>]>>,
    pub extern_severity: Option<Severity>,
    pub layout_severity: Option<Severity>,
    pub mark_severities: MarkSeverities,
}

/// Tells a place from others, whatever path led to its file: the file's length, and the offset.
pub(crate) type Fingerprint = Option<(u32, u32)>;

/// A [`Place`] in a quarter of its size.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    file: u32,
    offset: u32,
    /// Only where `#line` may have changed it.
    line: Option<u32>,
}

impl Summary {
    /// Summarizes a unit at its end. Its relative paths start from `directory`.
    pub fn new(
        scopes: &Scopes,
        diagnostics: &Diagnostics,
        layout_uses: &LayoutUses,
        (triple, dialect): (&'static str, Dialect),
        directory: &Path,
        cache: &mut TypeCache,
    ) -> Summary {
        let is_typedef = |&name: &Name| scopes.file_symbol(name).is_some_and(|it| it.kind() == SymbolKind::Typedef);
        let mut summary = Summary {
            triple,
            dialect,
            distinct_typedefs: dialect.distinct_type_names().filter(is_typedef).collect(),
            definitions: Vec::new(),
            uses: Vec::new(),
            layouts: Vec::new(),
            reliance: Reliance::default(),
            lacks_header: diagnostics.lacks_header(),
            extern_strictness: Strictness::of_level(diagnostics.level(EXTERN_MISMATCH)),
            layout_strictness: Strictness::of_level(diagnostics.level(LAYOUT_MISMATCH)),
            directory: directory.to_owned(),
            files: Vec::new(),
            last_base: None,
        };
        let mut copier = TypeCopier::new(cache, scopes, diagnostics.sources(), layout_uses);
        // Each segment of a header logs its own first use of a name.
        let mut seen = FxHashSet::with_capacity_and_hasher(scopes.events().len() / 2, Default::default());
        for &event in scopes.events() {
            let (name, used_at, arguments) = match event {
                Event::Declared(name) => (name, None, None),
                Event::Used { name, loc, is_evaluated: true } => (name, Some(loc), None),
                Event::Used { .. } | Event::StaticUsed { .. } | Event::Deferred(_) | Event::External(_) => continue,
                Event::CalledWithoutPrototype { name, loc, arguments } => (name, Some(loc), Some(arguments)),
            };
            // Each call without a prototype has its own arguments to check.
            if arguments.is_none() && !seen.insert((name, used_at.is_some())) {
                continue;
            }
            let Some(symbol) = scopes.linked(name).map(|symbol| symbol.get()).filter(is_linked_by_name) else {
                continue;
            };
            let is_defined =
                symbol.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE) && !symbol.is(SymbolFlags::INLINE_ONLY);
            let concerns_other_units = if is_defined { used_at.is_none() } else { used_at.is_some() };
            if !concerns_other_units {
                continue;
            }
            let name = name.resolved();
            match used_at {
                None => summary.add_definition(name, &symbol, diagnostics.sources(), &mut copier),
                Some(loc) => {
                    if let Some(mut used) = summary.new_use(name, &symbol, loc, diagnostics, &mut copier) {
                        used.arguments = arguments.map(|types| types.iter().map(|ty| copier.copy(ty)).collect());
                        summary.uses.push(used);
                    }
                }
            }
        }
        summary.layouts = copier.layouts();
        summary.reliance = copier.reliance;
        summary.uses.shrink_to_fit();
        summary
    }

    fn add_definition(&mut self, name: Name, symbol: &SymbolData, sources: &SourceMap, copier: &mut TypeCopier) {
        copier.reliance.is_unknown |= symbol.ty.is_function() && !sources.is_in_main_file(symbol.loc);
        // An old-style definition is called as the prototype of its promoted parameters would be.
        let ty = copier.copy(symbol.related_type.unwrap_or(symbol.ty));
        if let Some(site) = self.site(sources, symbol.loc) {
            self.definitions.push(TypedDefinition { name, ty, site });
        }
    }

    /// `None` if no mismatch would be reported there.
    fn new_use(
        &mut self,
        name: Name,
        symbol: &SymbolData,
        loc: Loc,
        diagnostics: &Diagnostics,
        copier: &mut TypeCopier,
    ) -> Option<Use> {
        let sources = diagnostics.sources();
        // What a system header declares is the system's, whatever another program of the project calls its own.
        if sources.is_in_system_header(symbol.loc) {
            return None;
        }
        let loc = sources.used_at(loc);
        let severity_of = |rule| diagnostics.severity(Class::Warning, rule, loc);
        let extern_severity = severity_of(EXTERN_MISMATCH);
        let layout_severity = severity_of(LAYOUT_MISMATCH);
        let mark_severities = MarkSeverities::new(&self.dialect, severity_of);
        if extern_severity.is_none() && layout_severity.is_none() && mark_severities.is_silent() {
            return None;
        }
        let site = self.site(sources, loc)?;
        let ty = copier.copy(symbol.ty);
        let declared_at = sources.text_offset(symbol.loc).map(|at| (at.text_len, at.offset));
        Some(Use { name, ty, site, declared_at, arguments: None, extern_severity, layout_severity, mark_severities })
    }

    fn site(&mut self, sources: &SourceMap, loc: Loc) -> Option<Site> {
        let TextOffset { base, offset, has_line_markers, .. } = sources.text_offset(loc)?;
        let mut line = None;
        if has_line_markers {
            let at = sources.position(loc)?;
            line = Some(at.line);
            self.files.push((at.path, at.file));
            self.last_base = None;
        } else if self.last_base != Some(base) {
            let IncludedFile { path, file, .. } = sources.included_file(loc)?;
            self.files.push((path, file));
            self.last_base = Some(base);
        }
        Some(Site { file: self.files.len() as u32 - 1, offset, line })
    }

    pub(crate) fn place(&self, site: Site) -> Place {
        let (path, file) = self.files[site.file as usize].clone();
        let mut place = Place::in_file(path, file, site.offset);
        place.line = site.line.unwrap_or(place.line);
        name_paths(&self.directory, [&mut place]);
        place
    }

    /// Whether the unit may look behind a pointer to this type. Only of a struct or a union is it known not to.
    pub(crate) fn follows(&self, pointee: &OwnedType) -> bool {
        match &pointee.kind {
            OwnedKind::Named(_, tag) => self.layout(*tag).is_some_and(|layout| self.reliance.has_layout(layout)),
            OwnedKind::Anonymous(layout) => self.reliance.has_layout(layout),
            OwnedKind::Array(element, _) => self.follows(element),
            _ => true,
        }
    }

    /// `None` if the tag is opaque in this unit.
    pub(crate) fn layout(&self, tag: Name) -> Option<&Arc<Layout>> {
        let index = self.layouts.binary_search_by_key(&tag.index(), |(name, _)| name.index()).ok()?;
        Some(&self.layouts[index].1)
    }
}

/// An `asm` label gives the linker another name.
fn is_linked_by_name(symbol: &SymbolData) -> bool {
    symbol.linkage == Linkage::External && !symbol.is(SymbolFlags::INVALID) && symbol.attributes().asm_label.is_none()
}
