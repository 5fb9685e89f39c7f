//! From a unit's log and its symbols to its [`Externals`].

use ctyck_diagnostics::catalog::{
    DUPLICATE_EXTERNAL, MISSING_STATIC, NORETURN_MISMATCH, UNDEFINED_EXTERNAL, UNUSED_EXTERNAL,
};
use ctyck_diagnostics::{Class, Diagnostics, Place, Rule, Severity};
use ctyck_scope::{AttributeFlags, Event, ExternalEvent, Linkage, Scopes, SymbolData, SymbolFlags, SymbolKind};
use ctyck_source::{Loc, Name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::externals::{Definition, Externals, LinkFlags, Need, Setting, WayOut};

/// Something other than the project's code refers to a symbol with one of these.
const KEPT: AttributeFlags = AttributeFlags::USED
    .union(AttributeFlags::EXPORTED)
    .union(AttributeFlags::CONSTRUCTOR)
    .union(AttributeFlags::DESTRUCTOR);

const WEAK: AttributeFlags = AttributeFlags::WEAK.union(AttributeFlags::WEAKREF);

/// Its names are those of the source.
pub(super) struct Reader<'u> {
    scopes: &'u Scopes,
    diagnostics: &'u Diagnostics,
    /// The objects and functions with linkage, in the order of their definitions.
    defined: Vec<SymbolData>,
    /// By the function or object that holds them.
    references: FxHashMap<Option<Name>, Vec<(Name, Loc)>>,
    /// Of the names that have several.
    first_declarations: FxHashMap<Name, Loc>,
    first_uses: FxHashMap<Name, Loc>,
}

impl<'u> Reader<'u> {
    pub fn new(scopes: &'u Scopes, diagnostics: &'u Diagnostics) -> Reader<'u> {
        Reader {
            scopes,
            diagnostics,
            defined: Vec::new(),
            references: FxHashMap::default(),
            first_declarations: FxHashMap::default(),
            first_uses: FxHashMap::default(),
        }
    }

    fn symbol(&self, name: Name) -> Option<SymbolData> {
        self.scopes.linked(name).map(|symbol| symbol.get())
    }

    pub fn read_events(&mut self, externals: &mut Externals) {
        let mut declared = FxHashSet::default();
        let mut returning = None;
        for &event in self.scopes.events() {
            match event {
                Event::Declared(name) if declared.insert(name) => {
                    self.defined.extend(self.symbol(name).filter(is_definition));
                }
                Event::Used { name, loc, .. } => match self.symbol(name) {
                    Some(symbol) if symbol.linkage == Linkage::Internal => {}
                    Some(symbol) => {
                        self.first_uses.entry(name).or_insert(loc);
                        if externals.used.insert(link_name(&symbol)) && self.is_known_to_system(&symbol) {
                            externals.of_system.push(link_name(&symbol));
                        }
                    }
                    // The target of a `weakref` needs no declaration.
                    None => _ = externals.used.insert(name.resolved()),
                },
                Event::External(ExternalEvent::Redeclared { name, earlier }) => {
                    self.first_declarations.entry(name).or_insert(earlier);
                }
                Event::External(ExternalEvent::Refers { from, name, loc }) => {
                    self.references.entry(from).or_default().push((name, loc));
                }
                Event::External(ExternalEvent::Assembly(text)) => externals.mentions.add_text(text.as_bytes()),
                Event::External(ExternalEvent::CanReturn { function, loc }) => {
                    let symbol = self.symbol(function);
                    returning = symbol.as_ref().map(link_name);
                    let is_external = symbol.is_some_and(|symbol| symbol.linkage == Linkage::External);
                    let place = if is_external { self.place(loc) } else { None };
                    externals.ways_out.extend(returning.map(|name| (name, WayOut { place, callees: Vec::new() })));
                }
                Event::External(ExternalEvent::CallsBeforeReturn(callee)) => {
                    if let Some(way_out) = returning.and_then(|function| externals.ways_out.get_mut(&function))
                        && let Some(callee) = self.symbol(callee)
                    {
                        way_out.callees.push((link_name(&callee), callee.linkage == Linkage::Internal));
                    }
                }
                Event::Declared(_)
                | Event::CalledWithoutPrototype { .. }
                | Event::StaticUsed { .. }
                | Event::Deferred(_) => {}
            }
        }
    }

    fn place(&self, loc: Loc) -> Option<Place> {
        Place::of(self.diagnostics.sources(), loc)
    }

    /// Code knows only the place of an operator or a call. The name's own is known for its first use.
    fn place_of_reference(&self, name: Name, loc: Loc) -> Option<Place> {
        let place = self.place(loc)?;
        let first_use = self.first_uses.get(&name).and_then(|&first| self.place(first));
        Some(first_use.filter(|first| (&first.path, first.line) == (&place.path, place.line)).unwrap_or(place))
    }

    fn severity(&self, rule: &'static Rule, loc: Loc) -> Option<Severity> {
        self.diagnostics.severity(Class::Warning, rule, self.diagnostics.sources().used_at(loc))
    }

    fn setting(&self, rule: &'static Rule, loc: Loc) -> Option<Setting> {
        Some(Setting { severity: self.severity(rule, loc)?, judges_interface: self.diagnostics.level(rule) > 1 })
    }

    fn first_declaration(&self, symbol: &SymbolData) -> Loc {
        self.first_declarations.get(&symbol.name).copied().unwrap_or(symbol.loc)
    }

    /// The system's libraries may define or call such a name.
    fn is_known_to_system(&self, symbol: &SymbolData) -> bool {
        let sources = self.diagnostics.sources();
        symbol.is(SymbolFlags::BUILTIN)
            || [symbol.loc, self.first_declaration(symbol)].iter().any(|&loc| sources.is_in_system_header(loc))
    }

    pub fn definitions(&self, flags: LinkFlags) -> Vec<Definition> {
        self.defined.iter().filter_map(|symbol| self.definition(symbol, flags)).collect()
    }

    fn definition(&self, symbol: &SymbolData, flags: LinkFlags) -> Option<Definition> {
        if symbol.linkage != Linkage::External || symbol.is(SymbolFlags::INLINE_ONLY) {
            return None;
        }
        let loc = symbol.loc;
        let first = self.first_declaration(symbol);
        let is_in_header = first != loc && !self.diagnostics.sources().is_in_main_file(first);
        let is_tentative = symbol.is(SymbolFlags::TENTATIVE) && flags.merges_tentative;
        Some(Definition {
            name: link_name(symbol),
            kind: symbol.kind,
            place: self.place(loc)?,
            declared_at: if is_in_header { self.place(first) } else { None },
            is_mergeable: is_tentative || symbol.has(WEAK | AttributeFlags::MERGEABLE),
            // The external definition of an inline function is there for the calls that are not expanded.
            is_kept: is_kept(symbol)
                || symbol.has(WEAK | AttributeFlags::UNUSED)
                || symbol.is(SymbolFlags::INLINE | SymbolFlags::INVALID)
                || self.is_known_to_system(symbol),
            is_visible: !flags.hides_by_default && !symbol.has(AttributeFlags::HIDDEN),
            duplicate: self.severity(DUPLICATE_EXTERNAL, loc),
            unused: self.setting(UNUSED_EXTERNAL, loc),
            missing_static: self.setting(MISSING_STATIC, loc),
        })
    }

    /// A static or inline function that nothing reaches is left out of an object file, with all that it refers to.
    pub fn needs(&self) -> Vec<Need> {
        let is_emitted = |symbol: &&SymbolData| {
            symbol.linkage == Linkage::External && !symbol.is(SymbolFlags::INLINE_ONLY) || is_kept(symbol)
        };
        let roots = self.defined.iter().filter(is_emitted).map(|symbol| Some(symbol.name));
        let mut holders = Vec::from_iter([None].into_iter().chain(roots));
        let mut seen = FxHashSet::from_iter(holders.iter().flatten().copied());
        let mut needs = Vec::new();
        let mut next = 0;
        while let Some(holder) = holders.get(next).copied() {
            next += 1;
            for &(name, loc) in self.references.get(&holder).into_iter().flatten() {
                match self.symbol(name).filter(|_| seen.insert(name)) {
                    Some(symbol) if is_definition(&symbol) => holders.push(Some(name)),
                    Some(symbol) => needs.extend(self.need(&symbol, loc)),
                    None => {}
                }
            }
        }
        needs
    }

    fn need(&self, symbol: &SymbolData, loc: Loc) -> Option<Need> {
        // An implicit declaration has had its finding, and may be of a library's function.
        let is_unknown = symbol.is(SymbolFlags::IMPLICIT | SymbolFlags::INVALID | SymbolFlags::REGISTER);
        if symbol.linkage != Linkage::External || is_unknown || self.is_known_to_system(symbol) {
            return None;
        }
        let declaration = self.first_declaration(symbol);
        let is_noreturn = symbol.kind == SymbolKind::Function && symbol.has(AttributeFlags::NORETURN);
        Some(Need {
            name: link_name(symbol),
            place: self.place_of_reference(symbol.name, loc).or_else(|| self.place(declaration))?,
            declared_at: self.place(declaration)?,
            is_declared_in_main_file: self.diagnostics.sources().is_in_main_file(declaration),
            may_stay_undefined: symbol.has(WEAK | AttributeFlags::DEFINED_OUTSIDE),
            undefined: self.severity(UNDEFINED_EXTERNAL, loc),
            noreturn: if is_noreturn { self.severity(NORETURN_MISMATCH, declaration) } else { None },
        })
    }
}

fn is_definition(symbol: &SymbolData) -> bool {
    let is_alias = symbol.attributes().alias.is_some() && !symbol.has(AttributeFlags::WEAKREF);
    is_alias || symbol.is(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE)
}

/// A linker script may collect a section, as tables of commands and of interrupts are.
fn is_kept(symbol: &SymbolData) -> bool {
    symbol.has(KEPT) || symbol.attributes().section.is_some()
}

fn link_name(symbol: &SymbolData) -> Name {
    match symbol.attributes().asm_label {
        Some(label) => Name::new(&label.to_string()),
        None => symbol.name.resolved(),
    }
}
