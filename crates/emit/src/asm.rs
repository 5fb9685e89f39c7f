//! `asm` statements, which both kinds of code print alike.

use ctyck_ir::{Asm, AsmOperand, Operand};

use crate::names::Names;
use crate::quote;

/// What stands between the parentheses of an `asm` statement.
pub(crate) fn parts(asm: &Asm, names: &Names, mut spell: impl FnMut(Operand) -> String) -> String {
    // A label has a new name here, and an operand's number says the same.
    let hidden_inputs = asm.outputs.iter().filter(|output| output.constraint.contains(&b'+')).count();
    let mut template = quote::narrow(&asm.template);
    let first_label_number = asm.outputs.len() + asm.inputs.len() + hidden_inputs;
    for (number, (name, _)) in (first_label_number..).zip(&asm.labels) {
        if let Some(name) = name {
            template = template.replace(&format!("%l[{name}]"), &format!("%l{number}"));
        }
    }
    let mut operands = |operands: &[AsmOperand]| {
        let each = operands.iter().map(|operand| {
            let name = operand.name.map_or(String::new(), |name| format!("[{name}] "));
            let star = if operand.is_indirect { "*" } else { "" };
            format!("{name}{}({star}{})", quote::narrow(&operand.constraint), spell(operand.value))
        });
        each.collect::<Vec<_>>().join(", ")
    };
    let mut sections = vec![template];
    if asm.is_extended {
        sections.extend([operands(&asm.outputs), operands(&asm.inputs)]);
        sections.push(asm.clobbers.iter().map(|name| quote::narrow(name)).collect::<Vec<_>>().join(", "));
    }
    if !asm.labels.is_empty() {
        sections.push(asm.labels.iter().map(|&(_, label)| names.label(label)).collect::<Vec<_>>().join(", "));
    }
    sections.join(" : ")
}
