//! Checks what the readers of code rely on. Debug builds run it on all code.

use ctyck_scope::{Kind, Type};

use crate::{BinaryOp, Code, Op, Operand, Routine, UnaryOp, ValueKind};

type Checked = Result<(), &'static str>;

fn require(holds: bool, fault: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(fault) }
}

/// Says what is wrong with the first faulty instruction.
pub fn verify(code: &Code) -> Result<(), String> {
    let mut label_owners = vec![None; code.label_count];
    for (index, routine) in code.routines.iter().enumerate() {
        for instruction in code.body(routine) {
            if let Op::Label(label) = instruction.op
                && label_owners[label.index()].replace(index).is_some()
            {
                return Err(format!("{}: {label:?} is defined twice", routine.symbol.name()));
            }
        }
    }
    for (index, routine) in code.routines.iter().enumerate() {
        let verifier = Verifier { code, routine, index, label_owners: &label_owners };
        let body = code.body(routine);
        for (at, instruction) in body.iter().enumerate() {
            let next = body.get(at + 1).map(|next| next.op);
            if let Err(fault) = verifier.instruction(instruction.op, next) {
                let types = operand_types(code, instruction.op);
                return Err(format!(
                    "{}: {fault} in {:?}, with the types {types:?}",
                    routine.symbol.name(),
                    instruction.op
                ));
            }
        }
    }
    Ok(())
}

/// Those that are safe to print.
fn operand_types(code: &Code, op: Op) -> Vec<Type> {
    let mut types = Vec::new();
    code.each_operand(op, |operand| {
        if let Some(value) = code.values.get(operand.index())
            && is_alive(value.ty)
        {
            types.push(value.ty);
        }
    });
    types
}

fn is_alive(ty: Type) -> bool {
    !ty.is_released()
        && match ty.kind() {
            Kind::Pointer(part) | Kind::Array(part, _) => is_alive(part),
            Kind::Function(function) => is_alive(function.result) && !function.parameters.iter().any(Type::is_released),
            _ => true,
        }
}

/// Whether a value of one type can be copied to the other as it is.
fn is_alike(a: Type, b: Type) -> bool {
    a.is_same_unqualified(b) || a.is_pointer() && b.is_pointer() || !a.is_scalar() && a.size() == b.size()
}

struct Verifier<'c> {
    code: &'c Code,
    routine: &'c Routine,
    index: usize,
    label_owners: &'c [Option<usize>],
}

impl Verifier<'_> {
    fn instruction(&self, op: Op, next: Option<Op>) -> Checked {
        let mut result = require(next.is_some() || !op.falls_through(), "the code runs off its end");
        self.code.each_operand(op, |operand| result = result.and_then(|()| self.operand(operand)));
        self.code.each_target(op, |label| {
            result = result.and(require(self.label_owners[label.index()] == Some(self.index), "an undefined label"));
        });
        result?;
        if let Some(to) = op.result().map(|to| self.code[to]) {
            require(to.is_temporary() || to.is_variable(), "a result that is no object")?;
        }
        if let Op::Param(_) = op {
            require(matches!(next, Some(Op::Param(_) | Op::Call { .. })), "an argument without a call")?;
        }
        self.types(op)
    }

    fn is_within(&self, outer: usize) -> bool {
        let parent = |&index: &usize| self.code.routines[index].parent.map(|parent| parent as usize);
        std::iter::successors(Some(self.index), parent).any(|index| index == outer)
    }

    fn operand(&self, operand: Operand) -> Checked {
        let value = self.code.values.get(operand.index()).ok_or("an operand that does not exist")?;
        require(!matches!(value.kind, ValueKind::Unused), "an operand that is not declared")?;
        require(value.routine().is_none_or(|owner| self.is_within(owner)), "an operand of another frame")?;
        require(is_alive(value.ty), "a released type")?;
        require(!value.ty.holds_error(), "an operand without a type")?;
        require(!value.is_temporary() || !value.ty.is_void(), "a void temporary")
    }

    fn types(&self, op: Op) -> Checked {
        let ty = |operand: Operand| self.code[operand].ty;
        let is_number = |operand| ty(operand).is_arithmetic() || ty(operand).is_vector();
        let is_location =
            |base, offset: Option<Operand>| !ty(base).is_real() && offset.is_none_or(|offset| ty(offset).is_integer());
        let are_comparable = |left, right| {
            is_alike(ty(left), ty(right))
                || ty(left).is_complex()
                || ty(right).is_complex()
                || !is_number(left) && !is_number(right)
        };
        let holds = match op {
            Op::Unary { op, to, from } => match op {
                UnaryOp::Copy | UnaryOp::Negate | UnaryOp::Complement => is_alike(ty(to), ty(from)),
                UnaryOp::Convert => {
                    ty(from).is_scalar() && !ty(to).is_record() || is_alike(ty(to), ty(from)) || ty(to).is_vector()
                }
                UnaryOp::Reinterpret => ty(to).size() == ty(from).size(),
                UnaryOp::Address => ty(to).is_pointer() && self.code[from].integer().is_none(),
                UnaryOp::VaArg => ty(from).is_pointer(),
            },
            Op::Binary { op, to, left, right } => match op {
                BinaryOp::PointerAdd | BinaryOp::PointerSubtract => {
                    ty(to).is_pointer() && ty(left).is_pointer() && ty(right).is_integer()
                }
                BinaryOp::PointerDifference => ty(to).is_integer() && ty(left).is_pointer() && ty(right).is_pointer(),
                _ if op.is_comparison() => is_number(to) && are_comparable(left, right),
                _ => is_number(to) && is_number(left) && is_number(right),
            },
            Op::If { op, left, right, .. } => op.is_comparison() && ty(left).is_scalar() && are_comparable(left, right),
            Op::Load { base, offset, .. } | Op::Store { base, offset, .. } => is_location(base, offset),
            Op::Clear { base, offset, size } => is_location(base, offset) && ty(size).is_integer(),
            Op::Move { target, source, size } => {
                ty(target).is_pointer() && ty(source).is_pointer() && ty(size).is_integer()
            }
            Op::Call { callee, .. } => {
                let is_builtin = matches!(self.code[callee].kind, ValueKind::Builtin(_));
                is_builtin || ty(callee).pointee().unwrap_or(ty(callee)).is_function()
            }
            Op::Alloca { object, size } => ty(object).has_variable_size() && ty(size).is_integer(),
            Op::Dealloca(object) => ty(object).has_variable_size(),
            Op::ComputedGoto(target) => ty(target).is_pointer(),
            Op::NonlocalGoto(label) => {
                self.label_owners[label.index()].is_some_and(|owner| owner != self.index && self.is_within(owner))
            }
            Op::Switch { value, .. } => ty(value).is_integer(),
            Op::Return(Some(value)) => {
                self.routine.symbol.ty().function().is_some_and(|function| is_alike(function.result, ty(value)))
            }
            _ => true,
        };
        require(holds, "operands that do not fit")
    }
}

#[cfg(test)]
mod tests {
    use ctyck_scope::{Scopes, SymbolData, SymbolKind};
    use ctyck_source::{Loc, Name};
    use ctyck_target::Target;

    use super::*;
    use crate::{IndexRange, Instruction, Label, Value};

    /// Verifies a `void` function whose temporaries have the given types.
    fn verify_ops(scopes: &mut Scopes, types: &[Type], ops: &[Op]) -> Result<(), String> {
        let ty = scopes.types.function(scopes.types.void, &[], false, true);
        let symbol = scopes.add_permanent(SymbolData::new(Name::new("f"), Loc::NONE, SymbolKind::Function, ty));
        let mut code: Code = Code { label_count: 1, ..Code::default() };
        code.values.extend(types.iter().map(|&ty| Value { ty, kind: ValueKind::Temporary { routine: 0 } }));
        let instructions =
            IndexRange::append(&mut code.instructions, ops.iter().map(|&op| Instruction::new(op, Loc::NONE)));
        code.routines.push(Routine { instructions, ..Routine::new(symbol, Loc::NONE) });
        verify(&code)
    }

    #[test]
    fn finds_each_kind_of_fault() {
        let scopes = &mut Scopes::new(Target::X86_64_LINUX);
        let types = [scopes.types.int(), scopes.types.size_t()];
        let [int, size, missing] = [0, 1, 2].map(Operand::from_index);
        let label = Label(0);
        let copy = |to, from| Op::Unary { op: UnaryOp::Copy, to, from };
        assert_eq!(verify_ops(scopes, &types, &[Op::Label(label), copy(int, int), Op::Goto(label)]), Ok(()));
        let faults: [(&[Op], &str); 6] = [
            (&[copy(int, size), Op::End], "do not fit"),
            (&[copy(int, missing), Op::End], "does not exist"),
            (&[copy(int, int)], "runs off its end"),
            (&[Op::Goto(label)], "undefined label"),
            (&[Op::Label(label), Op::Label(label), Op::End], "defined twice"),
            (&[Op::Param(int), Op::End], "without a call"),
        ];
        for (ops, fault) in faults {
            assert!(verify_ops(scopes, &types, ops).is_err_and(|said| said.contains(fault)), "{fault}");
        }
    }

    #[test]
    #[cfg(debug_assertions)]
    fn finds_a_released_type() {
        use ctyck_scope::Length;
        use ctyck_source::Spelling;

        let scopes = &mut Scopes::new(Target::X86_64_LINUX);
        let bound = scopes.types.new_bound(Spelling::new(b"n"));
        let array = scopes.types.array(scopes.types.int(), Length::Variable(bound));
        let ops = [Op::Dealloca(Operand::from_index(0)), Op::End];
        assert_eq!(verify_ops(scopes, &[array], &ops), Ok(()));
        scopes.release();
        assert!(verify_ops(scopes, &[array], &ops).is_err_and(|said| said.contains("a released type")));
    }
}
