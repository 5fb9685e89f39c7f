//! Reads and writes operands, wherever they live.

use std::hash::BuildHasher;

use ctyck_ir::kept::{TypeId, TypeKind};
use ctyck_ir::{Chunk, Code, Kept, Operand, PieceValue, ValueKind};
use ctyck_scope::{AttributeFlags, SymbolFlags, SymbolKind};
use ctyck_source::Name;
use rustc_hash::FxBuildHasher;

use super::{Engine, Focus};
use crate::body::{Callee, Storage};
use crate::domain::{AccessKey, Contents, Definition, Range, Scalar, SiteId, State, Symbol, Value};
use crate::fault::FaultKind;
use crate::program::Entity;

impl Engine<'_, '_> {
    pub(super) fn bind_parameters(&mut self, state: &mut State) {
        for (index, &parameter) in (0..).zip(&self.body.code.parameters) {
            let slot = self.body.slot(parameter);
            let value =
                self.domain.symbols.value(Definition::Parameter { index, ty: slot.scalar.unwrap_or(Scalar::POINTER) });
            match slot.storage {
                Storage::Local => self.write(state, parameter, value),
                _ => _ = state.set_variable(parameter, value),
            }
        }
    }

    #[inline]
    pub(super) fn scalar(&self, operand: Operand) -> Scalar {
        self.body.slot(operand).scalar.unwrap_or(Scalar::POINTER)
    }

    pub(super) fn size_of(&self, operand: Operand) -> Option<i64> {
        self.body.chunk[self.body.code[operand].ty].size.and_then(|size| size.try_into().ok())
    }

    pub(super) fn name_of(&self, operand: Operand) -> Option<Name> {
        Some(self.body.chunk[self.body.code[operand].symbol()?].name)
    }

    /// The value of a scalar, or the address of anything else.
    #[inline]
    pub(super) fn read(&mut self, state: &mut State, operand: Operand) -> Value {
        let slot = self.body.slot(operand);
        match slot.storage {
            Storage::Constant(value) => Value::constant(value),
            Storage::Scratch => self.scratch[operand.index()],
            Storage::Variable => match state.variable(operand) {
                Some(Value::UNINITIALIZED) => self.read_uninitialized(state, operand),
                Some(value) => value,
                None => self.domain.unknown(self.scalar(operand)),
            },
            Storage::Opaque => self.domain.unknown(self.scalar(operand)),
            _ => self.read_from_memory(state, operand),
        }
    }

    fn read_from_memory(&mut self, state: &mut State, operand: Operand) -> Value {
        let slot = self.body.slot(operand);
        let address = self.address_of(state, operand);
        let Some(ty) = slot.scalar.filter(|_| matches!(slot.storage, Storage::Local | Storage::Global(_))) else {
            return address;
        };
        if slot.is_volatile {
            self.domain.escape_contents(state, address.symbol);
            return self.domain.unknown(ty);
        }
        match self.load(state, address, ty, self.key_of(operand), self.name_of(operand)) {
            Value::UNINITIALIZED => self.read_uninitialized(state, operand),
            value => value,
        }
    }

    #[cold]
    fn read_uninitialized(&mut self, state: &mut State, operand: Operand) -> Value {
        let focus = std::mem::replace(&mut self.focus, Focus::Operand(operand));
        let declaration = self.body.declaration_of(operand).map(SiteId);
        self.fault(state, FaultKind::Uninitialized { is_pointee: false }, declaration);
        self.focus = focus;
        self.domain.unknown(self.scalar(operand))
    }

    /// What is passed or returned for a struct: the address of a new object with its contents.
    pub(super) fn copy_of_aggregate(&mut self, state: &mut State, operand: Operand, address: Value) -> Value {
        let copy = self.domain.new_object(state);
        self.domain.copy(state, copy, address, self.size_of(operand));
        copy
    }

    /// That of a scalar variable as a whole.
    fn key_of(&self, operand: Operand) -> AccessKey {
        match (self.body.slot(operand).storage, self.name_of(operand)) {
            (Storage::Global(_), Some(name)) => AccessKey::named(name),
            _ => AccessKey::unnamed(self.scalar(operand)),
        }
    }

    /// The operand must be a scalar.
    #[inline]
    pub(super) fn write(&mut self, state: &mut State, operand: Operand, value: Value) {
        match self.body.slot(operand).storage {
            Storage::Scratch => self.scratch[operand.index()] = value,
            Storage::Variable => {
                let value = self.with_origin(value, self.scalar(operand));
                if let Some(old) = state.set_variable(operand, value)
                    && self.domain.is_owned(state, old)
                {
                    self.note_dropped_owner(state);
                }
            }
            _ => {
                let address = self.address_of(state, operand);
                self.store(state, address, self.scalar(operand), self.key_of(operand), value);
            }
        }
    }

    /// A null pointer remembers where it was stored.
    #[inline]
    fn with_origin(&mut self, value: Value, ty: Scalar) -> Value {
        if value == Value::ZERO && ty.is_pointer() {
            let site = self.site_id();
            return self.domain.symbols.value(Definition::Null(site));
        }
        value
    }

    pub(super) fn note_dropped_owner(&self, state: &mut State) {
        state.dropped_at = Some(self.position);
        state.may_have_leaked = true;
    }

    pub(super) fn store(&mut self, state: &mut State, address: Value, ty: Scalar, key: AccessKey, value: Value) {
        let contents = Contents::Scalar(self.with_origin(value, ty));
        if self.domain.store(state, address, ty.size.into(), key, contents) {
            self.note_dropped_owner(state);
        }
    }

    /// It checks nothing. `name` is that of the variable or member, for messages.
    pub(super) fn load(
        &mut self,
        state: &mut State,
        address: Value,
        ty: Scalar,
        key: AccessKey,
        name: Option<Name>,
    ) -> Value {
        if let Definition::Global(entity) = self.domain.symbols[address.symbol].definition
            && let Some(value) = self.constant_at(entity, address.offset, ty)
        {
            return value;
        }
        let value = self.domain.load(state, address, ty, key);
        let entry = &mut self.domain.symbols[value.symbol];
        if entry.name.is_none()
            && matches!(entry.definition, Definition::Loaded { address: from, .. } if from == address)
        {
            entry.name = name;
        }
        value
    }

    fn constant_at(&mut self, entity: Entity, offset: i64, ty: Scalar) -> Option<Value> {
        if ty.is_opaque() || entity.unit.is_some_and(|unit| unit != self.id.unit) {
            return None;
        }
        let (chunk, code, piece) = self.program.unit(self.id).constant(entity, offset, ty.size)?;
        match piece {
            PieceValue::Zero => Some(Value::ZERO),
            PieceValue::Constant(operand) => Some(Value::constant(ty.wrap(code[operand].integer()?))),
            PieceValue::Address(operand, bytes) => Some(self.static_address(chunk, code, operand)?.plus(bytes)),
            PieceValue::LabelDifference(..) => None,
        }
    }

    /// Of a literal, or of an object or function with linkage, in any code of this unit.
    fn static_address(&mut self, chunk: &Chunk, code: &Code<Kept>, operand: Operand) -> Option<Value> {
        let symbol = match code[operand].kind {
            ValueKind::String { bytes, unit_size } => return Some(self.literal(&code.bytes[bytes.range()], unit_size)),
            ValueKind::Linked(symbol) => &chunk[symbol],
            _ => return None,
        };
        let entity = Entity::linked(symbol, self.id.unit);
        let is_function = symbol.kind == SymbolKind::Function;
        let function = is_function.then(|| self.program.resolve(self.id, symbol.name, entity.unit.is_none())).flatten();
        let flags = symbol.attributes.as_ref().map_or(AttributeFlags::empty(), |attributes| attributes.flags);
        if flags.intersects(AttributeFlags::WEAK | AttributeFlags::WEAKREF) {
            return Some(self.domain.unknown(Scalar::POINTER));
        }
        let address = self.domain.symbols.value(function.map_or(Definition::Global(entity), Definition::Function));
        // A linker's symbol is declared as a scalar, and stands for the memory after it.
        let is_defined = symbol.flags.intersects(SymbolFlags::DEFINED | SymbolFlags::TENTATIVE);
        if !is_function && (is_defined || matches!(chunk[code[operand].ty].kind, TypeKind::Array(..))) {
            let entry = &mut self.domain.symbols[address.symbol];
            entry.extent = entry.extent.max(extent_of(chunk, code[operand].ty));
            entry.name = Some(symbol.name);
        }
        Some(address)
    }

    fn literal(&mut self, bytes: &[u8], unit_size: u8) -> Value {
        const MAX_HASHED_BYTES: usize = 64;
        let hash = FxBuildHasher.hash_one(&bytes[..bytes.len().min(MAX_HASHED_BYTES)]) as u32;
        let length = bytes.iter().position(|&byte| byte == 0).filter(|_| unit_size == 1).map(|length| length as u32);
        self.domain.symbols.value(Definition::Literal { hash, size: bytes.len() as u32, length })
    }

    pub(super) fn address_of(&mut self, state: &mut State, operand: Operand) -> Value {
        let known = self.scratch[operand.index()];
        let body = self.body;
        let definition = match body.slot(operand).storage {
            Storage::Passed => return state.variable(operand).unwrap_or_else(|| self.domain.unknown(Scalar::POINTER)),
            Storage::Local | Storage::Global(_) | Storage::Literal | Storage::Function(_)
                if known.symbol != Symbol::NONE =>
            {
                return known;
            }
            Storage::Local => Definition::Local(operand),
            Storage::Global(entity) => Definition::Global(entity),
            Storage::Function(Callee::Defined(function, _)) => Definition::Function(function),
            _ => {
                let address = self.static_address(body.chunk, body.code, operand);
                return address.unwrap_or_else(|| self.domain.unknown_in(state, Scalar::POINTER, Range::NONZERO));
            }
        };
        let linked = if let Definition::Global(_) = definition {
            self.static_address(body.chunk, body.code, operand)
        } else {
            None
        };
        let address = linked.unwrap_or_else(|| self.domain.symbols.value(definition));
        if !matches!(definition, Definition::Function(_)) {
            let name = self.name_of(operand);
            let entry = &mut self.domain.symbols[address.symbol];
            entry.ty = Some(body.code[operand].ty);
            if linked.is_none() {
                entry.extent = extent_of(body.chunk, body.code[operand].ty);
                entry.name = name;
            }
        }
        self.scratch[operand.index()] = address;
        address
    }
}

/// 0 if it is not known. An initializer can give a flexible array member its elements.
fn extent_of(chunk: &Chunk, ty: TypeId) -> u32 {
    let last_member = match chunk[ty].kind {
        TypeKind::Record(record) => chunk.members(record).and_then(Iterator::last),
        _ => None,
    };
    let is_flexible = last_member.is_some_and(|member| chunk[chunk[member].ty].size.unwrap_or(0) == 0);
    chunk[ty].size.filter(|_| !is_flexible).and_then(|size| size.try_into().ok()).unwrap_or(0)
}
