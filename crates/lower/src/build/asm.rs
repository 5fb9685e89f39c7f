//! GNU `asm` statements.

use ctyck_ir::{Asm, AsmOperand, Label, Op, Operand, UnaryOp};
use ctyck_source::Loc;
use ctyck_typed as typed;

use super::Builder;
use super::lvalue::{Addressing, Lvalue};

impl<'a> Builder<'_, 'a> {
    pub(super) fn asm(&mut self, asm: &'a typed::Asm<'a>, loc: Loc) {
        let mut stores = Vec::new();
        let outputs = asm.outputs.iter().map(|output| self.asm_operand(output, Some(&mut stores))).collect();
        let inputs = asm.inputs.iter().map(|input| self.asm_operand(input, None)).collect();
        // Each way out has its own code, which stores the outputs and leaves the scopes.
        let labels: Vec<_> =
            asm.labels.iter().map(|id| (self.labels[id.0 as usize].name, self.code.new_label())).collect();
        let end = self.code.new_label();
        self.emit(Op::Asm(self.code.asms.len() as u32), loc);
        for &(lvalue, value) in stores.iter() {
            self.store(lvalue, value, loc);
        }
        self.emit(Op::Goto(end), loc);
        for (&(_, landing), target) in labels.iter().zip(asm.labels) {
            self.place_label(landing);
            for &(lvalue, value) in stores.iter() {
                self.store(lvalue, value, loc);
            }
            self.jump_to_source_label(Op::Goto(Label(target.0)), loc);
        }
        self.place_label(end);
        let typed::Asm { is_volatile, is_extended, .. } = *asm;
        let template = asm.template.into();
        let clobbers = asm.clobbers.iter().map(|&name| name.into()).collect();
        self.code.asms.push(Asm { is_volatile, is_extended, template, outputs, inputs, clobbers, labels });
    }

    /// An output that is no variable goes through a temporary, which is added to `stores`.
    fn asm_operand(
        &mut self,
        operand: &'a typed::AsmOperand<'a>,
        stores: Option<&mut Vec<(Lvalue, Operand)>>,
    ) -> AsmOperand {
        let expr = operand.value;
        let loc = operand.value.loc;
        let is_indirect = operand.is_memory || expr.ty.is_array() || expr.ty.has_variable_size();
        let value = match stores {
            _ if is_indirect => {
                let lvalue = self.lvalue(expr);
                let ty = self.types.pointer(expr.ty);
                self.address(lvalue, ty, loc)
            }
            None => self.value(expr),
            Some(stores) => match self.lvalue(expr) {
                Lvalue { addressing: Addressing::Whole, base, .. } => base,
                mut lvalue => {
                    // The statement may also write a variable that says where this output lies.
                    if let Some(index) = lvalue.index {
                        lvalue.index = Some(self.snapshot(index, loc));
                    }
                    if lvalue.addressing == Addressing::Indirect {
                        lvalue.base = self.snapshot(lvalue.base, loc);
                    }
                    let to = self.temporary(expr.ty);
                    if operand.constraint.contains(&b'+') {
                        let from = self.load(lvalue, loc);
                        self.emit(Op::Unary { op: UnaryOp::Copy, to, from }, loc);
                    }
                    stores.push((lvalue, to));
                    to
                }
            },
        };
        AsmOperand { name: operand.name, constraint: operand.constraint.into(), value, is_indirect }
    }
}
