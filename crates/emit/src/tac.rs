//! `--emit=tac`: three-address code, one instruction a line.

use ctyck_ir::{Access, AccessFlags, Code, Form, Live, Number, Op, Operand, Tables, UnaryOp, ValueKind};
use ctyck_scope::Wide;

use crate::names::Names;
use crate::{asm, quote};

/// One function as text.
#[derive(Clone)]
pub struct Listing {
    pub name: String,
    /// An instruction or a label each.
    pub lines: Vec<String>,
}

/// A function, and then those nested in it. The code must have no annotations.
pub fn listings<F: Form>(code: &Code<F>, tables: &impl Tables<F>) -> Vec<Listing> {
    let printer = TacPrinter { code, tables, names: Names::new(code, tables, '.') };
    let mut listings = Vec::new();
    for (routine, name) in code.routines.iter().zip(&printer.names.routines) {
        let lines = code.body(routine).iter().map(|instruction| printer.instruction(instruction.op));
        listings.push(Listing { name: name.clone(), lines: lines.collect() });
    }
    listings
}

pub(crate) fn print(out: &mut String, code: &Code) {
    for Listing { name, lines } in listings(code, &Live) {
        put!(out, "{name}:\n");
        for line in lines {
            put!(out, "  {line}\n");
        }
    }
}

struct TacPrinter<'c, F: Form, T> {
    code: &'c Code<F>,
    tables: &'c T,
    names: Names,
}

impl<F: Form, T: Tables<F>> TacPrinter<'_, F, T> {
    /// The largest values of `unsigned __int128` are stored as negative ones.
    fn wide(&self, value: Wide, ty: F::Type) -> String {
        if self.tables.is_signed(ty) { value.get().to_string() } else { (value.get() as u128).to_string() }
    }

    fn operand(&self, operand: Operand) -> String {
        let value = self.code[operand];
        match value.kind {
            ValueKind::Linked(symbol) => self.tables.name(symbol).to_string(),
            ValueKind::Builtin(name) => name.to_string(),
            ValueKind::Integer(value) => value.to_string(),
            ValueKind::Number(index) => match self.code.numbers[index as usize] {
                Number::Integer(integer) => self.wide(integer, value.ty),
                Number::Large(digits) => quote::large_integer(digits),
                Number::Float(float) => float.to_string(),
                Number::ComplexInteger(x, y) => format!("({}, {})", self.wide(x, value.ty), self.wide(y, value.ty)),
                Number::ComplexFloat(x, y) => format!("({x}, {y})"),
            },
            ValueKind::String { bytes, unit_size } => quote::string(&self.code.bytes[bytes.range()], unit_size),
            ValueKind::LabelAddress(label) => format!("&&{}", self.names.label(label)),
            _ => self.names.value(operand).unwrap_or_default().into(),
        }
    }

    fn memory(&self, base: Operand, offset: Option<Operand>, access: Access) -> String {
        let mut text = match offset {
            Some(offset) => format!("{}[{}]", self.operand(base), self.operand(offset)),
            None => format!("*{}", self.operand(base)),
        };
        if let Some(field) = access.bit_field() {
            put!(text, "{{{}:{}}}", field.first_bit, field.width);
        }
        if access.flags().contains(AccessFlags::REVERSED) {
            text.insert_str(0, "reversed ");
        }
        match access.flags() {
            flags if flags.contains(AccessFlags::ATOMIC) => format!("atomic {text}"),
            flags if flags.contains(AccessFlags::VOLATILE) => format!("volatile {text}"),
            _ => text,
        }
    }

    fn instruction(&self, op: Op) -> String {
        let name = |operand| self.operand(operand);
        let label = |label| self.names.label(label);
        match op {
            Op::Unary { op, to, from } => {
                let ty = || self.tables.spelling(self.code[to].ty);
                let operator = match op {
                    UnaryOp::Copy => String::new(),
                    UnaryOp::Negate => "-".into(),
                    UnaryOp::Complement => "~".into(),
                    UnaryOp::Address => "&".into(),
                    UnaryOp::Convert => format!("({})", ty()),
                    UnaryOp::Reinterpret => format!("reinterpret ({})", ty()),
                    UnaryOp::VaArg => format!("va_arg ({})", ty()),
                };
                format!("{} := {operator}{}", name(to), name(from))
            }
            Op::Binary { op, to, left, right } => {
                format!("{} := {} {} {}", name(to), name(left), op.spelling(), name(right))
            }
            Op::Load { to, base, offset, access } => format!("{} := {}", name(to), self.memory(base, offset, access)),
            Op::Store { base, offset, from, access } => {
                format!("{} := {}", self.memory(base, offset, access), name(from))
            }
            Op::Clear { base, offset, size } => {
                format!("clear {}, {}", self.memory(base, offset, Access::default()), name(size))
            }
            Op::Move { target, source, size } => format!("move *{}, *{}, {}", name(target), name(source), name(size)),
            Op::Param(argument) => format!("param {}", name(argument)),
            Op::Call { to: Some(to), callee, .. } => format!("{} := call {}", name(to), name(callee)),
            Op::Call { to: None, callee, .. } => format!("call {}", name(callee)),
            Op::Alloca { object, size } => format!("alloca {}, {}", name(object), name(size)),
            Op::Dealloca(object) => format!("dealloca {}", name(object)),
            Op::Asm(index) => format!("asm {}", asm::parts(&self.code.asms[index as usize], &self.names, name)),
            Op::Label(here) => format!("{}:", label(here)),
            Op::If { op, left, right, target } => {
                format!("if {} {} {} goto {}", name(left), op.spelling(), name(right), label(target))
            }
            Op::Goto(target) => format!("goto {}", label(target)),
            Op::ComputedGoto(address) => format!("goto *{}", name(address)),
            Op::NonlocalGoto(target) => format!("nonlocal goto {}", label(target)),
            Op::Switch { value, table } => {
                let switch = self.code.switches[table as usize];
                let ty = self.code[value].ty;
                let mut text = format!("switch {} goto ", name(value));
                for case in &self.code.cases[switch.cases.range()] {
                    let last = if case.last == case.first {
                        String::new()
                    } else {
                        format!("...{}", self.wide(case.last, ty))
                    };
                    put!(text, "{}{last}: {}, ", self.wide(case.first, ty), label(case.target));
                }
                text + "default: " + &label(switch.default)
            }
            Op::Return(Some(value)) => format!("return {}", name(value)),
            Op::Return(None) | Op::End => "return".into(),
            Op::Unreachable => "unreachable".into(),
            Op::Annotation(_) => unreachable!("the annotations have been removed"),
        }
    }
}
