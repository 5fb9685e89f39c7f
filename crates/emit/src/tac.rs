//! `--emit=tac`: three-address code, one instruction a line.

use ctyck_lower::{Access, AccessFlags, Asm, AsmOperand, Code, Number, Op, Operand, UnaryOp, ValueKind};
use ctyck_scope::{Type, Wide};

use crate::names::Names;
use crate::quote;

pub(crate) fn print(out: &mut String, code: &Code) {
    let printer = Printer { code, names: Names::new(code, '.') };
    for (routine, name) in code.routines.iter().zip(&printer.names.routines) {
        put!(out, "{name}:\n");
        for instruction in code.body(routine) {
            put!(out, "  {}\n", printer.instruction(instruction.op));
        }
    }
}

struct Printer<'c> {
    code: &'c Code,
    names: Names,
}

/// The largest values of `unsigned __int128` are stored as negative ones.
fn wide(value: Wide, ty: Type) -> String {
    let is_signed = ty.real_part().integer().is_some_and(|integer| integer.is_signed);
    if is_signed { value.get().to_string() } else { (value.get() as u128).to_string() }
}

impl Printer<'_> {
    fn operand(&self, operand: Operand) -> String {
        let value = self.code[operand];
        match value.kind {
            ValueKind::Linked(symbol) => symbol.name().to_string(),
            ValueKind::Builtin(name) => name.to_string(),
            ValueKind::Integer(value) => value.to_string(),
            ValueKind::Number(index) => match self.code.numbers[index as usize] {
                Number::Integer(integer) => wide(integer, value.ty),
                Number::Float(float) => float.to_string(),
                Number::ComplexInteger(x, y) => format!("({}, {})", wide(x, value.ty), wide(y, value.ty)),
                Number::ComplexFloat(x, y) => format!("({x}, {y})"),
            },
            ValueKind::String { bytes, unit_size } => quote::string(&self.code.bytes[bytes.range()], unit_size),
            ValueKind::LabelAddress(label) => format!("&&{}", self.names.label(label)),
            _ => self.names.value(operand).unwrap_or_default().into(),
        }
    }

    fn place(&self, base: Operand, offset: Option<Operand>, access: Access) -> String {
        let mut text = match offset {
            Some(offset) => format!("{}[{}]", self.operand(base), self.operand(offset)),
            None => format!("*{}", self.operand(base)),
        };
        if let Some(field) = access.bit_field() {
            put!(text, "{{{}:{}}}", field.first_bit, field.width);
        }
        match access.flags {
            flags if flags.contains(AccessFlags::ATOMIC) => format!("atomic {text}"),
            flags if flags.contains(AccessFlags::VOLATILE) => format!("volatile {text}"),
            _ => text,
        }
    }

    fn instruction(&self, op: Op) -> String {
        let (it, label) = (|operand| self.operand(operand), |label| self.names.label(label));
        match op {
            Op::Unary { op, to, from } => {
                let ty = self.code[to].ty.unqualified();
                let operator = match op {
                    UnaryOp::Copy => String::new(),
                    UnaryOp::Negate => "-".into(),
                    UnaryOp::Complement => "~".into(),
                    UnaryOp::Address => "&".into(),
                    UnaryOp::Convert => format!("({ty})"),
                    UnaryOp::Reinterpret => format!("reinterpret ({ty})"),
                    UnaryOp::VaArg => format!("va_arg ({ty})"),
                };
                format!("{} := {operator}{}", it(to), it(from))
            }
            Op::Binary { op, to, left, right } => format!("{} := {} {} {}", it(to), it(left), op.spelling(), it(right)),
            Op::Load { to, base, offset, access } => format!("{} := {}", it(to), self.place(base, offset, access)),
            Op::Store { base, offset, from, access } => format!("{} := {}", self.place(base, offset, access), it(from)),
            Op::Clear { base, offset, size } => {
                format!("clear {}, {}", self.place(base, offset, Access::default()), it(size))
            }
            Op::Move { target, source, size } => format!("move *{}, *{}, {}", it(target), it(source), it(size)),
            Op::Param(argument) => format!("param {}", it(argument)),
            Op::Call { to: Some(to), callee } => format!("{} := call {}", it(to), it(callee)),
            Op::Call { to: None, callee } => format!("call {}", it(callee)),
            Op::Alloca { object, size } => format!("alloca {}, {}", it(object), it(size)),
            Op::Dealloca(object) => format!("dealloca {}", it(object)),
            Op::Asm(index) => self.asm(&self.code.asms[index as usize]),
            Op::Label(here) => format!("{}:", label(here)),
            Op::If { op, left, right, target } => {
                format!("if {} {} {} goto {}", it(left), op.spelling(), it(right), label(target))
            }
            Op::Goto(target) => format!("goto {}", label(target)),
            Op::ComputedGoto(address) => format!("goto *{}", it(address)),
            Op::NonlocalGoto(target) => format!("nonlocal goto {}", label(target)),
            Op::Switch { value, table } => {
                let (switch, ty) = (self.code.switches[table as usize], self.code[value].ty);
                let mut text = format!("switch {} goto ", it(value));
                for case in &self.code.cases[switch.cases.range()] {
                    let last =
                        if case.last == case.first { String::new() } else { format!("...{}", wide(case.last, ty)) };
                    put!(text, "{}{last}: {}, ", wide(case.first, ty), label(case.target));
                }
                text + "default: " + &label(switch.default)
            }
            Op::Return(Some(value)) => format!("return {}", it(value)),
            Op::Return(None) | Op::End => "return".into(),
            Op::Unreachable => "unreachable".into(),
            Op::Note(_) => unreachable!("only code for analysis has notes"),
        }
    }

    fn asm(&self, asm: &Asm) -> String {
        let operand = |it: &AsmOperand| format!("{}{}", if it.is_indirect { "*" } else { "" }, self.operand(it.value));
        format!("asm {}", crate::c::asm_parts(asm, &self.names, operand))
    }
}
