//! A distinct name for each variable, temporary and label of one declaration's code.

use ctyck_lower::{Code, Label, Op, Operand, ValueKind};
use ctyck_scope::{Symbol, SymbolFlags};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) struct Names {
    values: Vec<Option<String>>,
    labels: Vec<Option<usize>>,
    label_count: usize,
    /// Of each routine.
    pub routines: Vec<String>,
    /// The operands that have a name of their own, in the order in which the code first mentions them.
    pub order: Vec<Operand>,
}

/// Hands out names. A name that is taken gets a number after the separator.
struct Registry {
    taken: FxHashSet<String>,
    next_suffix: FxHashMap<String, usize>,
    separator: char,
}

impl Registry {
    fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_string();
        while !self.taken.insert(name.clone()) {
            let suffix = self.next_suffix.entry(wanted.into()).or_insert(0);
            *suffix += 1;
            name = format!("{wanted}{}{suffix}", self.separator);
        }
        name
    }
}

impl Names {
    /// Temporaries and labels are numbered as they appear. A local keeps its name unless something else has it.
    pub fn new(code: &Code, separator: char) -> Names {
        let mut registry = Registry { taken: FxHashSet::default(), next_suffix: FxHashMap::default(), separator };
        for value in &code.values {
            if let ValueKind::Linked(symbol) = value.kind {
                registry.taken.insert(symbol.name().to_string());
            }
        }
        let routines = code.routines.iter().map(|routine| match routine.parent {
            Some(_) => registry.claim(routine.symbol.name().as_str()),
            None => routine.symbol.name().to_string(),
        });
        let mut names = Names {
            routines: routines.collect(),
            values: vec![None; code.values.len()],
            labels: vec![None; code.label_count],
            label_count: 0,
            order: Vec::new(),
        };
        names.find_mentions(code);
        let mut statics = FxHashMap::default();
        let mut unnamed = Vec::new();
        for &operand in &names.order {
            let symbol = code[operand].symbol().filter(|symbol| !symbol.is(SymbolFlags::UNNAMED));
            names.values[operand.index()] = Some(match (code[operand].kind, symbol) {
                (ValueKind::Nested(symbol), _) => names.nested(code, symbol),
                (ValueKind::Static { id, .. }, _) => {
                    let wanted = symbol.map_or("literal", |symbol| symbol.name().as_str());
                    statics.entry(id).or_insert_with(|| registry.claim(wanted)).clone()
                }
                (_, Some(symbol)) => registry.claim(symbol.name().as_str()),
                (_, None) => {
                    unnamed.push(operand);
                    continue;
                }
            });
        }
        let free = (0..).map(|number| format!("t{number}")).filter(|name| !registry.taken.contains(name));
        unnamed.into_iter().zip(free).for_each(|(operand, name)| names.values[operand.index()] = Some(name));
        names
    }

    fn find_mentions(&mut self, code: &Code) {
        let mut is_seen = vec![false; code.values.len()];
        let mut mention = |names: &mut Names, operand: Operand| match code[operand].kind {
            ValueKind::LabelAddress(label) => names.number(label),
            ValueKind::Temporary { .. }
            | ValueKind::Automatic { .. }
            | ValueKind::Static { .. }
            | ValueKind::Nested(_)
                if !std::mem::replace(&mut is_seen[operand.index()], true) =>
            {
                names.order.push(operand);
            }
            _ => {}
        };
        code.parameters.iter().for_each(|&parameter| mention(self, parameter));
        for instruction in &code.instructions {
            code.each_operand(instruction.op, |operand| mention(self, operand));
            code.each_target(instruction.op, |label| self.number(label));
            if let Op::Label(label) | Op::NonlocalGoto(label) = instruction.op {
                self.number(label);
            }
        }
    }

    fn number(&mut self, label: Label) {
        if self.labels[label.index()].is_none() {
            self.labels[label.index()] = Some(self.label_count);
            self.label_count += 1;
        }
    }

    /// A forward declaration stands for the next definition of its name.
    fn nested(&self, code: &Code, symbol: Symbol) -> String {
        let defines = |other: Symbol| other.name() == symbol.name() && other.index() >= symbol.index();
        let routine = code.routines.iter().position(|routine| routine.parent.is_some() && defines(routine.symbol));
        routine.map_or_else(|| symbol.name().to_string(), |index| self.routines[index].clone())
    }

    /// `None` for a constant, and for what has linkage.
    pub fn value(&self, operand: Operand) -> Option<&str> {
        self.values[operand.index()].as_deref()
    }

    pub fn replace(&mut self, operand: Operand, text: &str) {
        self.values[operand.index()] = Some(text.into());
    }

    pub fn label(&self, label: Label) -> String {
        format!("label{}", self.labels[label.index()].unwrap_or(self.label_count + label.index()))
    }
}
