//! The objects of static storage that keep their first value: those that are `const`, and those that only their unit
//! can name and that it never writes.

use ctyck_ir::kept::{Part, TypeId, TypeKind};
use ctyck_ir::{Chunk, Code, Datum, Kept, Op, Operand, PieceValue, UnaryOp, ValueKind};
use ctyck_scope::{AttributeFlags, Linkage, Qualifiers};
use ctyck_source::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entity, UnitCode};

/// The name of an [`Entity`], and its number within its function.
type Key = (Name, u32);

#[derive(Default)]
pub(crate) struct Constants {
    definitions: FxHashMap<Key, Home>,
    /// A mutex is initialized as something other than the default kind.
    pub has_unusual_mutex: bool,
}

/// Where an object's initializer is.
#[derive(Clone, Copy)]
enum Home {
    File { part: u32, code: u32, datum: u32 },
    Block { function: u32, datum: u32 },
}

impl Constants {
    pub fn find(unit: &UnitCode) -> Constants {
        let mut candidates = Vec::new();
        let mut changed = FxHashSet::<Key>::default();
        for (part, Part { chunk, .. }) in (0..).zip(&unit.kept.parts) {
            changed.extend(chunk.addressed.iter().map(|&symbol| (chunk[symbol].name, 0)));
            for (code, objects) in (0..).zip(&chunk.objects) {
                candidates.extend((0..objects.data.len() as u32).map(|datum| Home::File { part, code, datum }));
            }
        }
        for function in 0..unit.functions.len() as u32 {
            let (part, code) = unit.code(function);
            candidates.extend((0..code.data.len() as u32).map(|datum| Home::Block { function, datum }));
            each_changed(&part.chunk, code, |operand| changed.extend(key(&part.chunk, code, operand)));
        }
        let mut constants = Constants::default();
        for home in candidates {
            let (chunk, code, datum) = home.find(unit);
            let object = code[datum.object];
            let Some(key) = key(chunk, code, datum.object) else { continue };
            let symbol = object.symbol().map(|symbol| &chunk[symbol]);
            let attributes = symbol.and_then(|symbol| symbol.attributes.as_ref());
            let is_opaque =
                attributes.is_some_and(|known| known.flags.intersects(AttributeFlags::WEAK | AttributeFlags::USED));
            let is_visible = symbol.is_some_and(|symbol| symbol.linkage == Linkage::External);
            let qualifiers = innermost_qualifiers(chunk, object.ty);
            let is_fixed = qualifiers.contains(Qualifiers::CONST) || !is_visible && !changed.contains(&key);
            if is_fixed && !is_opaque && !qualifiers.contains(Qualifiers::VOLATILE) {
                constants.definitions.insert(key, home);
            }
            let is_mutex = chunk[object.ty].typedef.is_some_and(|name| name.prefix() == b"pthread_mutex_t");
            let is_set = |value| matches!(value, PieceValue::Constant(operand) if code[operand].integer() != Some(0));
            constants.has_unusual_mutex |= is_mutex && datum.pieces.iter().any(|piece| is_set(piece.value));
        }
        constants
    }
}

impl Home {
    fn find(self, unit: &UnitCode) -> (&Chunk, &Code<Kept>, &Datum<Kept>) {
        let (part, code, datum) = match self {
            Home::File { part, code, datum } => {
                let part = &unit.kept.parts[part as usize];
                (part, &part.chunk.objects[code as usize], datum)
            }
            Home::Block { function, datum } => {
                let (part, code) = unit.code(function);
                (part, code, datum)
            }
        };
        (&part.chunk, code, &code.data[datum as usize])
    }
}

impl UnitCode {
    /// The piece of a constant object that gives exactly these bytes. The entity must be this unit's, or external.
    pub(crate) fn constant(&self, entity: Entity, offset: i64, size: u8) -> Option<(&Chunk, &Code<Kept>, PieceValue)> {
        const MAX_SEARCHED_PIECES: usize = 64;
        let (chunk, code, datum) = self.constants.definitions.get(&(entity.name, entity.local))?.find(self);
        let is_external = code[datum.object].symbol().is_some_and(|symbol| chunk[symbol].linkage == Linkage::External);
        let start = u64::try_from(offset).ok()?;
        let end = start + u64::from(size);
        if is_external != entity.unit.is_none()
            || datum.pieces.len() > MAX_SEARCHED_PIECES
            || end > chunk[code[datum.object].ty].size?
        {
            return None;
        }
        for piece in datum.pieces.iter().rev() {
            let piece_end = piece.offset + chunk[piece.ty].size?;
            if !piece.repeats.is_empty() {
                return None;
            }
            if piece.offset < end && start < piece_end {
                let is_exact = (piece.offset, piece_end) == (start, end) && piece.bit_field.is_none();
                return is_exact.then_some((chunk, code, piece.value));
            }
        }
        Some((chunk, code, PieceValue::Zero))
    }
}

fn key(chunk: &Chunk, code: &Code<Kept>, operand: Operand) -> Option<Key> {
    match code[operand].kind {
        ValueKind::Linked(symbol) => Some((chunk[symbol].name, 0)),
        ValueKind::Static { .. } => Some((chunk[code.routines.first()?.symbol].name, operand.index() as u32 + 1)),
        _ => None,
    }
}

/// With those of its elements, at any depth.
fn innermost_qualifiers(chunk: &Chunk, mut ty: TypeId) -> Qualifiers {
    let mut qualifiers = chunk[ty].qualifiers;
    while let TypeKind::Array(element, _) = chunk[ty].kind {
        qualifiers |= chunk[element].qualifiers;
        ty = element;
    }
    qualifiers
}

/// Visits each operand that the code writes, or takes the address of.
fn each_changed(chunk: &Chunk, code: &Code<Kept>, mut visit: impl FnMut(Operand)) {
    for instruction in &code.instructions {
        match instruction.op {
            Op::Unary { op: UnaryOp::Address, from, .. } => visit(from),
            Op::Store { base, .. } | Op::Clear { base, .. }
                if !matches!(chunk[code[base].ty].kind, TypeKind::Pointer(_)) =>
            {
                visit(base);
            }
            Op::Asm(_) => code.each_operand(instruction.op, &mut visit),
            _ => {}
        }
        if let Some(result) = instruction.op.result() {
            visit(result);
        }
    }
    for piece in code.data.iter().flat_map(|datum| &datum.pieces) {
        if let PieceValue::Address(operand, _) = piece.value {
            visit(operand);
        }
    }
}
