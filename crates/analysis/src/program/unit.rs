//! What one unit leaves for the analysis.

use std::path::PathBuf;

use ctyck_diagnostics::{Class, Control, Diagnostics, Rule, Severity, catalog};
use ctyck_ir::kept::{LocationId, Part};
use ctyck_ir::{Chunk, Code, Kept, KeptUnit, Op, ValueKind};
use ctyck_scope::{AttributeFlags, Linkage, SymbolFlags, SymbolKind};
use ctyck_source::Name;
use rustc_hash::FxHashMap;

use super::constants::Constants;

/// The code of one unit, with its warning options. It is owned, and can go to another thread.
pub struct UnitCode {
    pub(crate) kept: KeptUnit,
    /// Without the inline functions of headers that the unit does not use.
    pub(crate) functions: Vec<Function>,
    pub(crate) by_name: FxHashMap<Name, u32>,
    pub(crate) constants: Constants,
    /// What its paths start from.
    pub directory: PathBuf,
    control: Control,
    /// By part, location and rule: where a pragma says otherwise than the options.
    overrides: FxHashMap<(u32, LocationId, u16), Option<Severity>>,
}

pub(crate) struct Function {
    pub name: Name,
    pub part: u32,
    index: u32,
    pub is_exported: bool,
    /// Another definition may take its place.
    pub is_weak: bool,
    pub references: Box<[Reference]>,
}

/// A function that another one names.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Reference {
    pub name: Name,
    pub is_external: bool,
    pub is_called: bool,
}

impl UnitCode {
    /// Call it at the end of the unit.
    pub fn new(kept: KeptUnit, diagnostics: &Diagnostics) -> UnitCode {
        let mut unit = UnitCode {
            kept,
            functions: Vec::new(),
            by_name: FxHashMap::default(),
            constants: Constants::default(),
            directory: PathBuf::new(),
            control: diagnostics.control().clone(),
            overrides: FxHashMap::default(),
        };
        unit.find_used_functions(diagnostics);
        unit.constants = Constants::find(&unit);
        unit.apply_pragmas(diagnostics);
        unit
    }

    fn find_used_functions(&mut self, diagnostics: &Diagnostics) {
        let mut unused = FxHashMap::default();
        let mut used = Vec::new();
        for (part, Part { chunk, .. }) in (0..).zip(&self.kept.parts) {
            for (index, code) in (0..).zip(&chunk.functions) {
                let routine = &code.routines[0];
                let symbol = &chunk[routine.symbol];
                let is_own =
                    chunk.location(routine.loc).is_some_and(|at| diagnostics.sources().is_in_main_file(at.loc));
                if is_own || !symbol.flags.contains(SymbolFlags::INLINE) {
                    used.push((part, index));
                } else {
                    unused.insert(symbol.name, (part, index));
                }
            }
        }
        while let Some(&(part, index)) = used.get(self.functions.len()) {
            let chunk = &self.kept.parts[part as usize].chunk;
            let code = &chunk.functions[index as usize];
            let symbol = &chunk[code.routines[0].symbol];
            let references = references(chunk, code);
            used.extend(references.iter().filter_map(|reference| unused.remove(&reference.name)));
            let is_weak = symbol.attributes.as_ref().is_some_and(|known| known.flags.contains(AttributeFlags::WEAK));
            let is_exported = symbol.linkage == Linkage::External && !symbol.flags.contains(SymbolFlags::INLINE_ONLY);
            self.by_name.insert(symbol.name, self.functions.len() as u32);
            self.functions.push(Function { name: symbol.name, part, index, is_exported, is_weak, references });
        }
    }

    fn apply_pragmas(&mut self, diagnostics: &Diagnostics) {
        for rule in catalog::all().filter(|rule| rule.needs_analyzer() && diagnostics.has_pragma_for(rule)) {
            let by_options = self.control.warning_severity(rule);
            for (part, Part { chunk, .. }) in (0..).zip(&self.kept.parts) {
                for (id, location) in chunk.locations() {
                    let severity = diagnostics.severity(Class::Warning, rule, location.loc);
                    if severity != by_options {
                        self.overrides.insert((part, id, rule.id), severity);
                    }
                }
            }
        }
    }

    pub(crate) fn code(&self, function: u32) -> (&Part, &Code<Kept>) {
        let function = &self.functions[function as usize];
        let part = &self.kept.parts[function.part as usize];
        (part, &part.chunk.functions[function.index as usize])
    }

    /// `None` if the warning is off there.
    pub(crate) fn severity(&self, rule: &Rule, function: u32, location: LocationId) -> Option<Severity> {
        let part = self.functions[function as usize].part;
        let by_pragma = self.overrides.get(&(part, location, rule.id)).copied();
        by_pragma.unwrap_or_else(|| self.control.warning_severity(rule))
    }

    pub(crate) fn may_warn(&self, rule: &Rule) -> bool {
        self.control.warning_severity(rule).is_some() || !self.overrides.is_empty()
    }

    /// Whether a mutex of the program may be one that its holder can take again.
    pub(crate) fn has_recursive_mutex(&self) -> bool {
        let setters = ["pthread_mutexattr_settype", "mtx_init"].map(Name::new);
        let mut references = self.functions.iter().flat_map(|function| &function.references);
        self.constants.has_unusual_mutex || references.any(|reference| setters.contains(&reference.name))
    }
}

/// In the order of their first mention.
fn references(chunk: &Chunk, code: &Code<Kept>) -> Box<[Reference]> {
    let mut is_called = vec![false; code.values.len()];
    for instruction in &code.instructions {
        if let Op::Call { callee, .. } = instruction.op {
            is_called[callee.index()] = true;
        }
    }
    let mut references = Vec::<Reference>::new();
    let mut places = FxHashMap::<Name, usize>::default();
    let functions = code.values.iter().zip(is_called).filter_map(|(value, is_called)| match value.kind {
        ValueKind::Linked(symbol) if chunk[symbol].kind == SymbolKind::Function => Some((symbol, is_called)),
        _ => None,
    });
    for (symbol, is_called) in functions {
        let symbol = &chunk[symbol];
        let place = *places.entry(symbol.name).or_insert(references.len());
        match references.get_mut(place) {
            Some(known) => known.is_called |= is_called,
            None => references.push(Reference {
                name: symbol.name,
                is_external: symbol.linkage == Linkage::External,
                is_called,
            }),
        }
    }
    references.into()
}
