//! GNU's `asm`: its operands, their constraints, and the template's references to them.

use ctyck_diagnostics::error;
use ctyck_literal::Encoding;
use ctyck_parser::ast;
use ctyck_scope::SymbolFlags;
use ctyck_source::Loc;
use ctyck_target::Arch;
use ctyck_typed::{Asm, AsmOperand, Expr, ExprFlags, ExprKind};

use crate::Check;

const MAX_OPERANDS: usize = 30;

/// The kinds of operand that a constraint allows.
#[derive(Default)]
struct AllowedOperands {
    register: bool,
    memory: bool,
    constant: bool,
}

fn allowed_operands(constraint: &[u8], arch: Arch) -> AllowedOperands {
    let mut allowed = AllowedOperands::default();
    for &letter in constraint {
        match letter {
            b'=' | b'+' | b'&' | b'%' | b',' | b'?' | b'!' | b'*' | b'#' | b'^' | b'$' | b' ' => {}
            b'm' | b'o' | b'V' | b'<' | b'>' => allowed.memory = true,
            b'Q' if matches!(arch, Arch::Arm | Arch::Aarch64) => allowed.memory = true,
            b'Q' | b'Z' if arch.widest() == Arch::PowerPc64 => allowed.memory = true,
            b'Q'..=b'T' if arch == Arch::S390x => allowed.memory = true,
            b'R' | b'Z' if matches!(arch.widest(), Arch::Mips64 | Arch::LoongArch64) => allowed.memory = true,
            b'A' if matches!(arch, Arch::Riscv32 | Arch::Riscv64) => allowed.memory = true,
            b'i' | b'n' | b's' | b'E'..=b'P' => allowed.constant = true,
            _ => allowed.register = true,
        }
    }
    allowed
}

/// Whether each output that an input's constraint names, by number or in brackets, is there.
fn matches_exist(constraint: &[u8], outputs: &[AsmOperand]) -> bool {
    let text = String::from_utf8_lossy(constraint);
    let is_number = |digits: &str| digits.is_empty() || digits.parse().is_ok_and(|index: usize| index < outputs.len());
    let are_numbers = |letters: &str| letters.split(|letter: char| !letter.is_ascii_digit()).all(is_number);
    let is_name = |name: &str| outputs.iter().any(|output| output.name.is_some_and(|it| it.as_str() == name));
    let mut pieces = text.split('[');
    pieces.next().is_none_or(are_numbers)
        && pieces.all(|piece| piece.split_once(']').is_some_and(|(name, rest)| is_name(name) && are_numbers(rest)))
}

impl<'a> Check<'_, 'a> {
    pub(crate) fn asm_string(&self, pieces: ast::StringLiteral<'a>) -> &'a [u8] {
        let string = self.string(pieces);
        if string.encoding != Encoding::Plain {
            error!(self.diagnostics, INVALID_ASM, pieces[0].loc, "an 'asm' string cannot have an encoding prefix");
        }
        string.bytes
    }

    pub(crate) fn file_scope_asm(&mut self, asm: &'a ast::Asm<'a>) -> &'a [u8] {
        if asm.is_extended {
            self.asm_statement(asm);
        }
        self.asm_string(asm.template)
    }

    pub(super) fn asm_statement(&mut self, asm: &'a ast::Asm<'a>) -> &'a Asm<'a> {
        let arena = self.arena;
        let template = self.asm_string(asm.template);
        let outputs = &*arena.alloc_slice_fill_iter(asm.outputs.iter().map(|operand| self.asm_output(operand)));
        let inputs = &*arena.alloc_slice_fill_iter(asm.inputs.iter().map(|operand| self.asm_input(operand, outputs)));
        let clobbers = arena.alloc_slice_fill_iter(asm.clobbers.iter().map(|clobber| self.asm_string(clobber)));
        let labels = arena.alloc_slice_fill_iter(asm.labels.iter().map(|&label| self.goto(label, asm.loc)));
        if asm.is_extended {
            self.check_asm_references(asm, template, outputs);
        }
        let ast::Asm { is_volatile, is_goto, is_extended, .. } = *asm;
        arena.alloc(Asm { is_volatile, is_goto, is_extended, template, outputs, inputs, clobbers, labels })
    }

    fn asm_output(&mut self, operand: &'a ast::AsmOperand<'a>) -> AsmOperand<'a> {
        let constraint = self.asm_string(operand.constraint);
        let loc = operand.constraint[0].loc;
        let mut value = self.expr(operand.value);
        // gcc lets a cast that changes nothing stand around the lvalue.
        while let ExprKind::Convert(inner) = value.kind
            && inner.ty.size() == value.ty.size()
            && !inner.ty.is_real_floating()
            && !value.ty.is_real_floating()
        {
            value = inner;
        }
        let allowed = allowed_operands(constraint, self.target.arch());
        let is_memory = allowed.memory && !allowed.register;
        let is_writable_memory = is_memory && value.is(ExprFlags::LVALUE) && !value.ty.is_const();
        // A flag output such as `=@ccc` may hold digits that are not an operand's number.
        let matches_operand = constraint.iter().any(u8::is_ascii_digit) && !constraint.contains(&b'@');
        if !constraint.iter().any(|letter| b"=+".contains(letter)) {
            error!(self.diagnostics, INVALID_ASM, loc, "'asm' output constraint needs '=' or '+'");
        } else if matches_operand {
            error!(self.diagnostics, INVALID_ASM, loc, "'asm' output constraint cannot match another operand");
        } else if !allowed.register && !allowed.memory {
            error!(self.diagnostics, INVALID_ASM, loc, "'asm' output constraint must allow a register or memory");
        } else if !is_writable_memory && !value.ty.is_array() {
            self.is_modifiable(value, "an 'asm' output", value.start());
        }
        self.check_memory_operand(is_memory, value);
        AsmOperand { name: operand.name.map(|name| name.name), constraint, is_memory, value }
    }

    fn asm_input(&mut self, operand: &'a ast::AsmOperand<'a>, outputs: &[AsmOperand]) -> AsmOperand<'a> {
        let constraint = self.asm_string(operand.constraint);
        let loc = operand.constraint[0].loc;
        let allowed = allowed_operands(constraint, self.target.arch());
        let mut value = self.expr(operand.value);
        let needs_memory = allowed.memory && !allowed.register && !allowed.constant;
        let has_address = value.is(ExprFlags::LVALUE) || value.ty.is_function();
        let is_memory = needs_memory && has_address;
        if !is_memory {
            value = self.read(value);
        }

        // gcc can put a constant, an aggregate or the result of a cast in memory by itself.
        let can_be_spilled =
            value.constant.is_some() || !value.ty.is_scalar() || matches!(value.kind, ExprKind::Convert(_));
        if constraint.iter().any(|letter| b"=+&".contains(letter)) {
            error!(self.diagnostics, INVALID_ASM, loc, "'asm' input constraint cannot contain '=', '+' or '&'");
        } else if !matches_exist(constraint, outputs) {
            error!(self.diagnostics, INVALID_ASM, loc, "'asm' input constraint matches an output that does not exist");
        } else if needs_memory && !has_address && !can_be_spilled {
            error!(self.diagnostics, INVALID_ASM, value.start(), "'asm' memory input must be an lvalue");
        }
        self.check_memory_operand(is_memory, value);
        AsmOperand { name: operand.name.map(|name| name.name), constraint, is_memory, value }
    }

    fn check_memory_operand(&self, is_memory: bool, value: &Expr) {
        if !is_memory {
            return;
        }
        if value.bit_field().is_some() || value.is(ExprFlags::IN_REGISTER) {
            error!(
                self.diagnostics,
                INVALID_ASM,
                value.start(),
                "'asm' memory operand cannot be a bit-field or a 'register' variable, which has no address"
            );
        } else if let Some(symbol) = value.symbol()
            && symbol.is(SymbolFlags::LOCAL)
        {
            symbol.update(|data| data.flags |= SymbolFlags::ADDRESS_TAKEN);
        }
    }

    fn check_asm_references(&self, asm: &ast::Asm, template: &[u8], outputs: &[AsmOperand]) {
        let operands = asm.outputs.iter().chain(asm.inputs).filter_map(|operand| operand.name);
        let names: Vec<_> = operands.chain(asm.labels.iter().copied()).collect();
        // An operand that is both read and written counts twice.
        let read_outputs = outputs.iter().filter(|output| output.constraint.contains(&b'+')).count();
        let count = outputs.len() + read_outputs + asm.inputs.len() + asm.labels.len();
        if count > MAX_OPERANDS {
            error!(self.diagnostics, INVALID_ASM, asm.loc, "'asm' has more than {MAX_OPERANDS} operands");
            return;
        }
        for (index, name) in names.iter().enumerate() {
            if names[..index].iter().any(|earlier| earlier.name == name.name) {
                error!(self.diagnostics, INVALID_ASM, name.loc, "duplicate 'asm' operand name '{}'", name.name);
            }
        }
        let is_named = |text: &[u8]| names.iter().any(|name| name.name.as_bytes() == text);
        let mut rest = template;
        while let Some(at) = rest.iter().position(|&byte| byte == b'%') {
            let after = &rest[at + 1..];
            let reference = match after {
                [b'%', ..] => &[],
                [modifier, reference @ ..] if modifier.is_ascii_alphabetic() => reference,
                _ => after,
            };
            self.check_asm_reference(reference, count, is_named, asm.loc);
            rest = after.get(1..).unwrap_or_default();
        }
    }

    fn check_asm_reference(&self, text: &[u8], count: usize, is_named: impl Fn(&[u8]) -> bool, loc: Loc) {
        if let Some(inner) = text.strip_prefix(b"[") {
            let name = inner.split(|&byte| byte == b']').next().unwrap_or_default();
            if !is_named(name) {
                error!(
                    self.diagnostics,
                    INVALID_ASM,
                    loc,
                    "'asm' has no operand named '{}'",
                    String::from_utf8_lossy(name)
                );
            }
        }
        let digit_count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = String::from_utf8_lossy(&text[..digit_count]);
        if let Ok(index) = digits.parse::<usize>()
            && index >= count
        {
            error!(
                self.diagnostics,
                INVALID_ASM, loc, "'asm' operand number {index} is out of range: the number of operands is {count}"
            );
        }
    }
}
