//! A distinct name for each variable, temporary and label of one declaration's code.

use ctyck_ir::{Code, Form, Label, Op, Operand, Tables, ValueKind};
use ctyck_scope::SymbolFlags;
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
    pub fn new<F: Form>(code: &Code<F>, tables: &impl Tables<F>, separator: char) -> Names {
        let mut registry = Registry { taken: FxHashSet::default(), next_suffix: FxHashMap::default(), separator };
        for value in &code.values {
            if let ValueKind::Linked(symbol) = value.kind {
                registry.taken.insert(tables.name(symbol).to_string());
            }
        }
        let mut routines = Vec::new();
        for routine in &code.routines {
            let name = tables.name(routine.symbol);
            routines.push(if routine.parent.is_some() { registry.claim(name.as_str()) } else { name.to_string() });
        }
        let mut names = Names {
            routines,
            values: vec![None; code.values.len()],
            labels: vec![None; code.label_count],
            label_count: 0,
            order: Vec::new(),
        };
        names.find_mentions(code);
        let mut statics = FxHashMap::default();
        let mut unnamed = Vec::new();
        for &operand in &names.order {
            let symbol = code[operand].symbol().filter(|symbol| !tables.flags(*symbol).contains(SymbolFlags::UNNAMED));
            names.values[operand.index()] = Some(match (code[operand].kind, symbol) {
                (ValueKind::Nested(symbol), _) => names.nested(code, tables, symbol),
                (ValueKind::Static { id, .. }, _) => {
                    let wanted = symbol.map_or("literal", |symbol| tables.name(symbol).as_str());
                    statics.entry(id).or_insert_with(|| registry.claim(wanted)).clone()
                }
                (_, Some(symbol)) => registry.claim(tables.name(symbol).as_str()),
                (_, None) => {
                    unnamed.push(operand);
                    continue;
                }
            });
        }
        let free = (0..).map(|number| format!("t{number}")).filter(|name| !registry.taken.contains(name));
        for (operand, name) in unnamed.into_iter().zip(free) {
            names.values[operand.index()] = Some(name);
        }
        names
    }

    fn find_mentions<F: Form>(&mut self, code: &Code<F>) {
        let mut is_seen = vec![false; code.values.len()];
        let mut mention = |names: &mut Names, operand: Operand| match code[operand].kind {
            ValueKind::LabelAddress(label) => names.number(label),
            ValueKind::Temporary { .. }
            | ValueKind::Automatic { .. }
            | ValueKind::Static { .. }
            | ValueKind::Nested(_)
                if !is_seen[operand.index()] =>
            {
                is_seen[operand.index()] = true;
                names.order.push(operand);
            }
            _ => {}
        };
        for &parameter in code.parameters.iter() {
            mention(self, parameter);
        }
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
    fn nested<F: Form>(&self, code: &Code<F>, tables: &impl Tables<F>, symbol: F::Symbol) -> String {
        let name = tables.name(symbol);
        let defines = |other| tables.name(other) == name && tables.local_index(other) >= tables.local_index(symbol);
        let routine = code.routines.iter().position(|routine| routine.parent.is_some() && defines(routine.symbol));
        routine.map_or_else(|| name.to_string(), |index| self.routines[index].clone())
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
