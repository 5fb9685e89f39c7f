//! The checks of an access to memory. What they cannot decide about an input is left for the callers.

use ctyck_ir::kept::TypeKind;
use ctyck_ir::{Op, Operand, PathId, Selector};
use ctyck_scope::{Length, TagKind};
use ctyck_source::Name;

use super::{Engine, Focus};
use crate::body::Body;
use crate::domain::{AccessKey, Definition, Family, Flags, Range, Scalar, SiteId, State, Symbol, Traits, Value};
use crate::fault::{FaultKind, NullSource, NullableUse, Overrun};
use crate::report::rule_of;
use crate::shape::View;
use crate::summary::{Use, UseKind};

/// A smaller address is a member of a null pointer.
const NULL_PAGE: i64 = 4096;
/// As many as [`State::uses`] has bits.
const MAX_USES: usize = 64;
/// What lies deeper behind an input is seldom known to a caller.
const MAX_FOLLOWED_DEPTH: u8 = 1;

impl Engine<'_, '_> {
    /// Returns `false` if the pointer leads nowhere.
    pub(super) fn dereference(&mut self, state: &mut State, pointer: Value) -> bool {
        let is_searched = self.domain.symbols[pointer.symbol].definition.is_search_result();
        let root = self.domain.symbols.root(pointer.symbol);
        if is_searched && self.domain.constant(state, Value::of(pointer.symbol)) == Some(0) {
            return self.report_null(state, pointer.symbol);
        }
        let entry = &self.domain.symbols[root];
        let is_followed = entry.depth <= MAX_FOLLOWED_DEPTH;
        match entry.definition {
            Definition::Local(_) | Definition::Global(_) | Definition::Literal { .. } => return true,
            Definition::Zero if !(0..NULL_PAGE).contains(&pointer.offset) => return false,
            Definition::Zero | Definition::Null(_) => return self.report_null(state, root),
            Definition::Stale(declaration) => {
                self.fault(state, FaultKind::StaleUse, Some(declaration));
                return false;
            }
            _ => {}
        }
        match state.fact(root).copied() {
            Some(fact) if fact.range == Range::ZERO => return self.report_null(state, root),
            Some(fact) if fact.flags.contains(Flags::RELEASED) && fact.resource.family != Some(Family::Descriptor) => {
                let family = fact.resource.family.unwrap_or(Family::Heap);
                self.fault(state, FaultKind::UseAfterRelease(family), Some(fact.origin));
                return false;
            }
            Some(fact) if fact.flags.contains(Flags::DEREFERENCED) => return true,
            Some(fact) if fact.flags.contains(Flags::NULLABLE) => {
                self.check_nullable(state, root, NullableUse::Dereference)
            }
            Some(fact) if fact.flags.contains(Flags::MAY_FAIL) && fact.range.contains(0) => {
                self.report_possible_null(state, fact.origin)
            }
            None if !is_followed => return true,
            _ => {}
        }
        let site = self.site_id();
        let fact = state.fact_mut(root);
        fact.flags |= Flags::DEREFERENCED;
        fact.first_use = site;
        true
    }

    pub(super) fn origin_of_zero(&self, state: &State, symbol: Symbol) -> Option<SiteId> {
        match self.domain.symbols[symbol].definition {
            Definition::Null(site) => Some(site),
            _ => Some(state.fact(symbol).filter(|fact| fact.flags.contains(Flags::TESTED))?.origin),
        }
    }

    #[cold]
    pub(super) fn report_null(&mut self, state: &mut State, symbol: Symbol) -> bool {
        let is_argument = matches!(self.focus, Focus::Argument(_));
        let source = match self.domain.symbols[symbol].definition {
            Definition::Null(site) if self.body.calls_stub(self.sites.get(site).position) => {
                let has_arguments =
                    matches!(self.body.op(self.sites.get(site).position.saturating_sub(1)), Op::Param(_));
                if has_arguments { NullSource::Stub } else { NullSource::Constant }
            }
            Definition::Null(site) if self.body.calls_nullable(self.sites.get(site).position) => NullSource::Declared,
            _ if state.flags(symbol).contains(Flags::TESTED) => NullSource::Test,
            _ => NullSource::Other,
        };
        self.fault(state, FaultKind::Null { is_argument, source }, self.origin_of_zero(state, symbol));
        false
    }

    fn report_possible_null(&mut self, state: &mut State, origin: SiteId) {
        let kind = FaultKind::PossibleNull { is_argument: matches!(self.focus, Focus::Argument(_)) };
        if self.program.unit(self.id).may_warn(rule_of(kind)) {
            self.fault(state, kind, Some(origin));
        }
    }

    #[cold]
    pub(super) fn report_uninitialized(&mut self, state: &mut State, address: Value, is_pointee: bool) {
        let root = self.domain.symbols.root(address.symbol);
        let origin = match self.domain.symbols[root].definition {
            Definition::Local(variable) => self.body.declaration_of(variable).map(SiteId),
            _ => state.fact(root).map(|fact| fact.origin),
        };
        self.fault(state, FaultKind::Uninitialized { is_pointee }, origin);
    }

    /// [`Value::UNINITIALIZED`] if the bytes have no value, which is the caller's to report.
    pub(super) fn checked_load(
        &mut self,
        state: &mut State,
        address: Value,
        ty: Scalar,
        (name, key): (Option<Name>, AccessKey),
        view: Option<View>,
    ) -> Value {
        let size = Value::constant(ty.size.into());
        if !self.dereference(state, address) || !self.check_bounds(state, address, size, false) {
            return self.domain.unknown(ty);
        }
        let value = self.load(state, address, ty, key, name);
        let is_initial = match self.domain.symbols[value.symbol].definition {
            Definition::Loaded { address: from, version, .. } => from == address && version == 0,
            _ => false,
        };
        let kind = if is_initial { UseKind::Load(ty, key) } else { UseKind::Read(size) };
        self.note_access(state, address, kind, view);
        value
    }

    /// Any use but a load.
    pub(super) fn check_access(&mut self, state: &mut State, address: Value, kind: UseKind, view: Option<View>) {
        let size = if let UseKind::Read(size) | UseKind::Write(size) = kind { size } else { Value::constant(1) };
        let is_write = matches!(kind, UseKind::Write(_));
        let root = self.domain.symbols.root(address.symbol);
        // No bytes may be copied to or from any pointer that has not been freed.
        let may_be_empty = self.domain.range(state, size).contains(0);
        if may_be_empty && !state.flags(root).contains(Flags::RELEASED) {
            if self.check_bounds(state, address, size, is_write) {
                self.note_access(state, address, kind, view);
            }
            return;
        }
        if may_be_empty && (self.domain.constant(state, size).is_some() || self.domain.is_vacuous(state, root)) {
            return;
        }
        if !self.dereference(state, address) {
            return;
        }
        if is_write && matches!(self.domain.symbols[root].definition, Definition::Literal { .. }) {
            return self.fault(state, FaultKind::WriteToLiteral, None);
        }
        if !self.check_bounds(state, address, size, is_write) {
            return;
        }
        if kind == UseKind::String {
            let has_cells = !self.domain.cells_of(state, root).is_empty();
            if has_cells && self.domain.load(state, address, Scalar::BYTE, AccessKey::UNNAMED) == Value::UNINITIALIZED {
                return self.report_uninitialized(state, address, true);
            }
            let is_rewritten = has_cells || state.fact(root).is_some_and(|fact| fact.version != 0);
            if is_rewritten || state.versions[AccessKey::UNNAMED.class()] != 0 {
                return;
            }
        }
        self.note_access(state, address, kind, view);
    }

    #[inline]
    fn note_access(&mut self, state: &mut State, address: Value, kind: UseKind, view: Option<View>) {
        if let Some(view) = view {
            self.check_view_of_variable(state, address, view);
        }
        if !self.domain.symbols.has(address.symbol, Traits::OBJECT) {
            self.record_use(state, address, kind, view);
        }
    }

    pub(super) fn record_use(&mut self, state: &mut State, value: Value, kind: UseKind, view: Option<View>) {
        let symbols = &self.domain.symbols;
        let has_input_size = match kind {
            UseKind::Read(size) | UseKind::Write(size) => symbols.has(size.symbol, Traits::INPUT),
            _ => true,
        };
        let is_followed = symbols[symbols.root(value.symbol)].depth <= MAX_FOLLOWED_DEPTH || kind == UseKind::Divisor;
        let is_input = value.symbol != Symbol::NONE && symbols.has(value.symbol, Traits::INPUT);
        if !is_input || !has_input_size || !is_followed {
            return;
        }
        let known = self.uses.iter().position(|known| known.value == value && known.kind == kind && known.view == view);
        let index = known.unwrap_or(self.uses.len());
        if index == MAX_USES {
            return;
        }
        if known.is_none() {
            let site = self.site_id();
            self.uses.push(Use { value, kind, view, site });
        }
        state.uses |= 1 << index;
    }

    /// Returns `false` if the bytes certainly lie outside their object.
    #[inline]
    fn check_bounds(&mut self, state: &mut State, address: Value, size: Value, is_write: bool) -> bool {
        let root = self.domain.symbols.root(address.symbol);
        let Some(extent) = self.domain.extent(state, root) else { return true };
        let Some(overrun) = self.overrun(state, address, size, extent) else { return true };
        let origin = match self.domain.symbols[root].definition {
            Definition::Object { .. } => state.fact(root).map(|fact| fact.origin),
            Definition::Local(variable) => self.body.declaration_of(variable).map(SiteId),
            _ => None,
        };
        self.fault(state, FaultKind::OutOfBounds { is_write, overrun }, origin);
        false
    }

    fn overrun(&mut self, state: &State, address: Value, size: Value, extent: Value) -> Option<Overrun> {
        let root = self.domain.symbols.root(address.symbol);
        let (index, scale) = match self.domain.symbols[address.symbol].definition {
            _ if address.symbol == root => (Symbol::NONE, 1),
            Definition::Element { base, index, scale } if base == root => (index, scale),
            _ => return None,
        };
        self.note_index(index);
        let offsets = self.domain.range(state, Value::of(index)).scaled(scale).shifted(address.offset);
        let sizes = self.domain.range(state, size);
        let extents = self.domain.range(state, extent);
        let has_known_start = self.domain.symbols.has(root, Traits::OBJECT);
        if let (Some(offset), Some(size @ 1..), Some(extent @ 0..)) =
            (offsets.constant(), sizes.constant(), extents.constant())
        {
            let is_outside = offset < 0 && has_known_start || offset.saturating_add(size) > extent;
            return is_outside.then_some(Overrun::Exact { offset, size, extent });
        }
        if sizes.low > 0 && offsets.high < 0 && has_known_start {
            return Some(Overrun::BeforeStart(offsets.high.saturating_neg()));
        }
        // Of the offset and the size, one may have the symbol that the extent has.
        let end = match (index, size.symbol) {
            (Symbol::NONE, Symbol::NONE) => None,
            (_, Symbol::NONE) => Some((index, scale)),
            (Symbol::NONE, _) => Some(self.domain.linear(size)),
            _ => None,
        };
        let excess = if end == Some(self.domain.linear(extent)) {
            address.offset.saturating_add(size.offset).saturating_sub(extent.offset)
        } else if sizes.low > 0 && extents.low >= 0 && offsets.low >= 0 {
            offsets.low.saturating_add(sizes.low).saturating_sub(extents.high)
        } else {
            0
        };
        (excess > 0).then_some(Overrun::PastEnd(excess))
    }

    /// An array within a struct or another array has bounds of its own, unless it may be meant to be flexible.
    pub(super) fn check_indices(&mut self, state: &mut State, base: Operand, path: PathId) {
        let Body { chunk, code, .. } = *self.body;
        let mut steps =
            std::iter::successors(Some(code.paths[path.index()]), |step| Some(code.paths[step.previous?.index()]));
        if !steps.any(|step| matches!(step.selector, Selector::Element(_)) && step.previous.is_some()) {
            return;
        }
        let mut ty = if self.body.is_pointer(base) { None } else { Some(code[base].ty) };
        let mut is_bounded = false;
        for selector in code.selectors(path) {
            match (selector, ty.map(|ty| &chunk[ty].kind)) {
                (Selector::Member { member, .. }, _) => {
                    let record = chunk[member].record;
                    let is_last = chunk.members(record).and_then(Iterator::last) == Some(member);
                    is_bounded = !is_last && chunk[record].kind != TagKind::Union;
                    ty = Some(chunk[member].ty);
                }
                (Selector::Element(index), Some(&TypeKind::Array(element, length))) => {
                    if is_bounded && let Length::Fixed(length @ 2..) = length {
                        self.check_index(state, index, length);
                    }
                    is_bounded = true;
                    ty = Some(element);
                }
                (Selector::Element(_), _) => ty = None,
            }
        }
    }

    fn check_index(&mut self, state: &mut State, operand: Operand, length: u64) {
        let value = self.read(state, operand);
        let range = self.domain.range(state, value);
        self.note_index(value.symbol);
        if range.high < 0 || range.low >= 0 && range.low as u64 >= length {
            let index = if range.high < 0 { range.high } else { range.low };
            self.fault(state, FaultKind::IndexOutOfBounds { index, length }, None);
        }
    }
}
