//! The functions of all units, and which one a name stands for.

mod constants;
mod order;
mod schedule;
mod unit;

use std::sync::Arc;

use ctyck_ir::kept::{KeptSymbol, Part};
use ctyck_ir::{Code, Kept};
use ctyck_scope::Linkage;
use ctyck_source::Name;
use rustc_hash::FxHashMap;

pub(crate) use self::order::{CallGraph, Dependency};
pub(crate) use self::schedule::run_in_order;
pub use self::unit::UnitCode;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct FunctionId {
    pub unit: u32,
    pub index: u32,
}

/// An object of static storage, or a function, as every unit knows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Entity {
    /// For a static object of a block, the name of its function.
    pub name: Name,
    /// `None` if it has external linkage.
    pub unit: Option<u32>,
    /// For a static object of a block, its operand counted from 1.
    pub local: u32,
}

impl Entity {
    pub fn linked(symbol: &KeptSymbol, unit: u32) -> Entity {
        let unit = if symbol.linkage == Linkage::External { None } else { Some(unit) };
        Entity { name: symbol.name, unit, local: 0 }
    }
}

pub(crate) struct Program<'a> {
    /// `None` for a unit that keeps no code.
    units: &'a [Option<Arc<UnitCode>>],
    /// The number of each unit's first function, and last the number of all functions.
    first_numbers: Vec<usize>,
    /// `None` for a name with several definitions.
    exported: FxHashMap<Name, Option<FunctionId>>,
}

impl<'a> Program<'a> {
    pub fn new(units: &'a [Option<Arc<UnitCode>>]) -> Program<'a> {
        let mut first_numbers = vec![0];
        let mut exported = FxHashMap::default();
        for (unit, code) in (0..).zip(units) {
            let functions = code.as_ref().map_or(&[][..], |code| &code.functions);
            first_numbers.push(first_numbers[unit as usize] + functions.len());
            for (index, function) in (0..).zip(functions).filter(|(_, function)| function.is_exported) {
                let id = if function.is_weak { None } else { Some(FunctionId { unit, index }) };
                exported.entry(function.name).and_modify(|known| *known = None).or_insert(id);
            }
        }
        Program { units, first_numbers, exported }
    }

    pub fn units(&self) -> impl Iterator<Item = &'a UnitCode> {
        self.units.iter().flatten().map(|unit| &**unit)
    }

    /// In the order of their [numbers](Program::number).
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> {
        let of_unit = |(unit, bounds): (u32, &[usize])| {
            (0..(bounds[1] - bounds[0]) as u32).map(move |index| FunctionId { unit, index })
        };
        (0..).zip(self.first_numbers.windows(2)).flat_map(of_unit)
    }

    /// Counts the functions of all units from 0.
    #[inline]
    pub fn number(&self, id: FunctionId) -> usize {
        self.first_numbers[id.unit as usize] + id.index as usize
    }

    pub fn unit(&self, id: FunctionId) -> &'a UnitCode {
        self.units[id.unit as usize].as_ref().expect("a function's unit has code")
    }

    pub fn name(&self, id: FunctionId) -> Name {
        self.unit(id).functions[id.index as usize].name
    }

    pub fn code(&self, id: FunctionId) -> (&'a Part, &'a Code<Kept>) {
        self.unit(id).code(id.index)
    }

    /// The function that a name means within the unit of `from`, if it has just one definition.
    pub fn resolve(&self, from: FunctionId, name: Name, is_external: bool) -> Option<FunctionId> {
        match self.unit(from).by_name.get(&name) {
            Some(&index) if self.unit(from).functions[index as usize].is_weak => None,
            Some(&index) => Some(FunctionId { unit: from.unit, index }),
            None if is_external => *self.exported.get(&name)?,
            None => None,
        }
    }
}
