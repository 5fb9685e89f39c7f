//! Writes the cases in symbols that mean something to a caller, and keeps them small.

use ctyck_ir::Op;
use rustc_hash::FxHashMap;

use super::Engine;
use super::cases::result_of;
use crate::body::Body;
use crate::domain::{
    Cell, Contents, Definition, Fact, Fate, Flags, Liveness, Lock, Range, Scalar, SiteId, Stamp, State, Symbol, Traits,
    Value,
};
use crate::shape;
use crate::summary::{Case, ParameterView, SharedSymbol, Summary, Use, UseKind};

const MAX_INPUT_FACTS: usize = 10;
const MAX_EXPORTED_CELLS: usize = 48;
/// Of what is reached through globals, which would else pile up towards the top of the call graph.
const MAX_GLOBAL_CELLS: usize = 4;
const MAX_GLOBAL_FACTS: usize = 3;
const MAX_EXPORTED_LOCKS: usize = 4;
const MAX_EXPORTED_USES: usize = 12;
/// With more members that are kept or changed, the whole argument is said to be.
const MAX_FATES: usize = 12;

#[derive(Default)]
struct Export {
    summary: Summary,
    symbols: FxHashMap<Symbol, Symbol>,
    sites: FxHashMap<SiteId, SiteId>,
    /// The symbols that the current case makes, in the function's own numbering.
    outputs: Vec<Symbol>,
}

impl Engine<'_, '_> {
    pub(super) fn export(&mut self, mut states: Vec<Box<State>>) -> Summary {
        self.tick();
        for state in &mut states {
            self.trim(state);
        }
        self.excuse_stub(&states);
        self.domain.symbols.propagate_fates();
        let mut export = Export::default();
        self.export_symbol(&mut export, Symbol::NONE);
        let used = states.iter().fold(0, |used, state| used | state.uses);
        let uses = Vec::from_iter((0..self.uses.len()).filter(|index| used >> index & 1 != 0).take(MAX_EXPORTED_USES));
        for &index in &uses {
            let exported = self.export_use(&mut export, self.uses[index]);
            export.summary.uses.push(exported);
        }
        for state in &states {
            let mut case = self.export_case(&mut export, state);
            case.uses = uses.iter().enumerate().fold(0, |bits, (new, old)| bits | (state.uses >> old & 1) << new);
            export.summary.cases.push(case);
        }
        self.domain.spares.add_list(states);
        self.export_fates(&mut export);
        self.export_views(&mut export);
        export.summary.may_not_return = self.may_not_return;
        export.summary.releases_other_lock = self.locks.releases_other_lock;
        export.summary
    }

    /// A function that only returns null is a stub for one that would keep its arguments.
    fn excuse_stub(&mut self, states: &[Box<State>]) {
        let returns_pointer = |op| matches!(op, Op::Return(Some(value)) if self.body.is_pointer(value));
        let is_stub = matches!(states, [only] if result_of(only) == Some(Value::ZERO))
            && self.body.code.instructions.iter().any(|instruction| returns_pointer(instruction.op));
        if !is_stub {
            return;
        }
        for symbol in self.domain.symbols.all() {
            if let Definition::Parameter { .. } = self.domain.symbols[symbol].definition {
                self.domain.symbols[symbol].fate |= Fate::KEPT;
            }
        }
    }

    /// Drops the cells that a caller does not need, and lets go of the values that it cannot name.
    fn trim(&mut self, state: &mut State) {
        // The classes that have changed say enough of the globals that are dropped.
        let symbols = &self.domain.symbols;
        let mut global_count = 0;
        state.cells.retain(|cell| {
            let is_global = symbols.has(cell.base, Traits::INPUT) && !symbols.has(cell.base, Traits::FROM_PARAMETER);
            if !is_global || !cell.key.is_named() {
                return true;
            }
            if matches!(cell.contents, Contents::Unknown(_)) {
                return false;
            }
            global_count += 1;
            global_count <= MAX_GLOBAL_CELLS
        });
        self.domain.collect(state, |_| Liveness::Dead, &mut Vec::new());
        let bases = Vec::from_iter(state.cells.chunk_by(|a, b| a.base == b.base).map(|cells| cells[0].base));
        let mut kept = 0;
        for base in bases {
            let is_object = self.domain.symbols[base].definition.is_new_object();
            let is_input = self.domain.symbols.has(base, Traits::INPUT);
            let count = self.domain.cells_of(state, base).len();
            if (is_object || is_input) && kept + count <= MAX_EXPORTED_CELLS {
                kept += count;
            } else {
                self.domain.forget(state, Value::of(base));
            }
        }
        let values = Vec::from_iter(result_of(state).into_iter().chain(state.cells.iter().filter_map(Cell::value)));
        for value in values {
            let root = self.domain.symbols.root(value.symbol);
            let is_object = self.domain.symbols[root].definition.is_new_object();
            if !is_object && !self.domain.symbols.has(root, Traits::INPUT) {
                self.domain.escape(state, value);
            }
        }
    }

    fn export_case(&mut self, export: &mut Export, state: &State) -> Case {
        export.outputs.clear();
        let result = result_of(state).map(|result| self.export_value(export, result));
        let mut cells = Vec::with_capacity(state.cells.len());
        for cell in &state.cells {
            let contents = match cell.contents {
                Contents::Scalar(value) => Contents::Scalar(self.export_value(export, value)),
                other => other,
            };
            cells.push(Cell { base: self.export_symbol(export, cell.base), contents, ..*cell });
        }
        let mut outputs = Vec::new();
        while let Some(&symbol) = export.outputs.get(outputs.len()) {
            let fact = state.fact(symbol).copied().unwrap_or(Fact::new(symbol));
            let is_object = self.domain.symbols.has(symbol, Traits::OBJECT);
            let mut flags = fact.flags.difference(Flags::DEREFERENCED | Flags::TESTED | Flags::NULLABLE);
            // Where the caller stores it decides who can reach it.
            let is_shared = flags.contains(Flags::SHARED) || state.fact(symbol).is_none();
            flags.set(Flags::SHARED, is_object && is_shared && !flags.contains(Flags::OWNED));
            let is_inside =
                self.domain.symbols.root(symbol) != symbol && !self.domain.symbols.has(symbol, Traits::INPUT);
            let range = if is_inside { fact.range } else { self.domain.range(state, Value::of(symbol)) };
            outputs.push(self.export_fact(export, Fact { flags, range, version: 0, ..fact }));
        }
        outputs.retain(|fact| {
            let definition = export.summary.symbols[fact.symbol.0 as usize].definition;
            definition.is_new_object()
                || fact.range != Range::ALL
                || !fact.flags.is_empty()
                || fact.resource.extent.is_some()
        });
        let inputs = self.input_facts(state).into_iter().map(|fact| self.export_fact(export, fact)).collect();
        let mut locks = state.locks.clone();
        locks.sort_by_key(Lock::is_balanced);
        locks.truncate(MAX_EXPORTED_LOCKS);
        for lock in &mut locks {
            lock.address = self.export_value(export, lock.address);
            lock.site = self.export_site(export, lock.site);
            lock.first_operation = self.export_site(export, lock.first_operation);
        }
        let changed_classes = state.changed_classes();
        Case {
            inputs,
            outputs,
            cells,
            locks,
            uses: 0,
            changed_classes,
            result,
            has_failed_allocation: state.has_failed_allocation,
        }
    }

    /// What is released or forgotten must be told. Conditions and uses may be left out, the deepest first.
    fn input_facts(&self, state: &State) -> Vec<Fact> {
        let symbols = &self.domain.symbols;
        let inputs = state.facts.iter().filter(|fact| symbols.has(fact.symbol, Traits::INPUT));
        let mut facts = Vec::from_iter(inputs.map(|fact| {
            // What was forgotten of a caller's object is a part of its fate.
            let version = if symbols.has(fact.symbol, Traits::FROM_PARAMETER) { 0 } else { fact.version };
            let range = if fact.range == symbols[fact.symbol].range { Range::ALL } else { fact.range };
            Fact { flags: fact.flags & (Flags::RELEASED | Flags::DEREFERENCED), version, range, ..*fact }
        }));
        facts.retain(|fact| !fact.flags.is_empty() || fact.version != 0 || fact.range != Range::ALL);
        let is_from_parameter = |fact: &Fact| symbols.has(fact.symbol, Traits::FROM_PARAMETER);
        let must_be_told = |fact: &Fact| fact.flags.contains(Flags::RELEASED) && is_from_parameter(fact);
        facts.sort_by_key(|fact| (!must_be_told(fact), !is_from_parameter(fact), symbols[fact.symbol].depth));
        let from_parameters = facts.iter().filter(|fact| is_from_parameter(fact)).count();
        facts.truncate(from_parameters + MAX_GLOBAL_FACTS);
        facts.truncate(MAX_INPUT_FACTS.max(facts.iter().filter(|fact| must_be_told(fact)).count()));
        facts
    }

    fn export_fact(&mut self, export: &mut Export, mut fact: Fact) -> Fact {
        fact.symbol = self.export_symbol(export, fact.symbol);
        fact.resource.extent = fact.resource.extent.map(|extent| self.export_value(export, extent));
        fact.origin = if fact.resource.family.is_some() { self.export_site(export, fact.origin) } else { SiteId(0) };
        fact.first_use =
            if fact.flags.contains(Flags::DEREFERENCED) { self.export_site(export, fact.first_use) } else { SiteId(0) };
        fact
    }

    fn export_use(&mut self, export: &mut Export, Use { value, kind, view, site }: Use) -> Use {
        let kind = match kind {
            UseKind::Read(size) => UseKind::Read(self.export_value(export, size)),
            UseKind::Write(size) => UseKind::Write(self.export_value(export, size)),
            other => other,
        };
        Use { value: self.export_value(export, value), kind, view, site: self.export_site(export, site) }
    }

    fn export_fates(&mut self, export: &mut Export) {
        let symbols = &self.domain.symbols;
        let mut fates = Vec::new();
        let mut whole = FxHashMap::<Symbol, Fate>::default();
        for symbol in symbols.all() {
            let entry = &symbols[symbol];
            let is_leaf = matches!(entry.definition, Definition::Parameter { .. } | Definition::Loaded { .. });
            if !is_leaf || !self.domain.is_callers(symbol) {
                continue;
            }
            // What an object holds is kept with it.
            let mut fate = if self.domain.is_pointer(symbol) { entry.fate } else { entry.fate & Fate::KEPT };
            let mut top = symbol;
            while let Definition::Loaded { address, .. } = symbols[top].definition {
                top = symbols.root(address.symbol);
                if !symbols[top].fate.is_empty() {
                    fate.remove(Fate::KEPT);
                }
            }
            if fate.is_empty() {
                continue;
            }
            if top == symbol || fates.len() < MAX_FATES {
                fates.push((symbol, fate));
            } else {
                *whole.entry(top).or_insert(Fate::empty()) |= Fate::TOUCHED;
            }
        }
        let mut whole = Vec::from_iter(whole);
        whole.sort_by_key(|&(symbol, _)| symbol);
        for (symbol, fate) in fates.into_iter().chain(whole) {
            let exported = self.export_symbol(export, symbol);
            export.summary.symbols[exported.0 as usize].fate |= fate;
        }
    }

    fn export_views(&mut self, export: &mut Export) {
        let Body { chunk, code, .. } = *self.body;
        let view_of = |&Use { value, view, site, .. }: &Use| {
            let Definition::Parameter { index, .. } = self.domain.symbols[value.symbol].definition else { return None };
            let is_untyped = shape::is_void_pointer(chunk, code[code.parameters[index as usize]].ty);
            is_untyped.then_some(ParameterView { parameter: index, offset: value.offset, view: view?, site })
        };
        let mut views = Vec::from_iter(self.uses.iter().filter_map(view_of));
        let record = |view: &ParameterView| view.view.record.map(|(name, _)| name);
        let all = views.clone();
        views.retain(|view| all.iter().all(|other| other.parameter != view.parameter || record(other) == record(view)));
        for view in &mut views {
            view.site = self.export_site(export, view.site);
        }
        export.summary.views = views;
    }

    fn export_site(&self, export: &mut Export, site: SiteId) -> SiteId {
        *export.sites.entry(site).or_insert_with(|| {
            export.summary.sites.push(self.sites.get(site));
            SiteId(export.summary.sites.len() as u32 - 1)
        })
    }

    fn export_value(&mut self, export: &mut Export, value: Value) -> Value {
        Value { symbol: self.export_symbol(export, value.symbol), ..value }
    }

    fn export_symbol(&mut self, export: &mut Export, symbol: Symbol) -> Symbol {
        let entry = self.domain.symbols[symbol];
        let is_input = entry.traits.contains(Traits::INPUT);
        let root = self.domain.symbols[entry.root];
        let is_in_known_object = root.traits.contains(Traits::INPUT) || root.definition.is_new_object();
        if !is_input && !export.outputs.contains(&symbol) {
            export.outputs.push(symbol);
            if entry.root != symbol && is_in_known_object {
                self.export_symbol(export, entry.root);
            }
        }
        if let Some(&known) = export.symbols.get(&symbol) {
            return known;
        }
        let stamp = Stamp::default();
        let definition = match (entry.definition, root.definition) {
            (Definition::Null(_), _) => return Symbol::NONE,
            _ if is_input => entry.definition.renamed(|operand| self.export_symbol(export, operand)),
            (_, Definition::Local(variable)) => {
                let declaration = self.body.declaration_of(variable).unwrap_or(self.position);
                Definition::Stale(self.export_site(export, SiteId(declaration)))
            }
            (Definition::Object { ty, .. }, _) => Definition::Object { stamp, ty },
            (definition, _) if entry.root != symbol && is_in_known_object => {
                let may_be_null = definition.is_search_result();
                Definition::Inside { base: self.export_symbol(export, entry.root), stamp, may_be_null }
            }
            _ => Definition::Unknown {
                stamp,
                ty: if self.domain.is_pointer(symbol) { Scalar::POINTER } else { Scalar::WIDE },
            },
        };
        let exported = Symbol(export.summary.symbols.len() as u32);
        export.summary.symbols.push(SharedSymbol {
            definition,
            fate: Fate::empty(),
            extent: entry.extent,
            name: entry.name,
        });
        export.symbols.insert(symbol, exported);
        exported
    }
}
