//! One statement for each instruction. A call takes in the `param` instructions before it.

use ctyck_ir::{Access, AccessFlags, Asm, BinaryOp, Op, Operand, Routine, UnaryOp, ValueKind};
use ctyck_scope::Type;
use ctyck_source::Name;

use super::function::stack_mark;
use super::spelling::{function_declaration, join};
use super::{Printer, is_intrinsic};
use crate::asm;

impl Printer<'_> {
    pub(super) fn instructions(&mut self, out: &mut String, routine: &Routine) {
        let mut arguments = Vec::new();
        for instruction in self.code.body(routine) {
            match instruction.op {
                Op::Param(argument) => arguments.push(argument),
                Op::Label(label) => put!(out, "{}:;\n", self.names.label(label)),
                // It is no value, and may only stand among the arguments of a call.
                Op::Call { to: Some(to), callee, .. } if self.is_va_arg_pack(callee) => {
                    self.names.replace(to, "__builtin_va_arg_pack()");
                }
                Op::Call { to, callee, .. } => {
                    let call = self.call(routine, callee, &std::mem::take(&mut arguments), to);
                    match to {
                        Some(to) => put!(out, "  {} = {call};\n", self.operand(to)),
                        None => put!(out, "  {call};\n"),
                    }
                }
                Op::Switch { value, table } => put!(out, "  {}\n", self.switch(value, table)),
                Op::End => {}
                op => put!(out, "  {};\n", self.statement(routine, op)),
            }
        }
    }

    fn is_va_arg_pack(&self, callee: Operand) -> bool {
        matches!(self.code[callee].kind, ValueKind::Builtin(name) if name.as_str() == "__builtin_va_arg_pack")
    }

    fn ty(&self, operand: Operand) -> Type {
        self.code[operand].ty
    }

    fn cast(&mut self, ty: Type, text: &str) -> String {
        format!("({}){text}", self.speller.name(ty))
    }

    /// The operand as a type whose values are the same: another spelling of a pointer, or a compatible struct.
    fn fitted(&mut self, operand: Operand, ty: Type) -> String {
        let text = self.operand(operand);
        match self.speller.name(ty) {
            name if name == self.speller.name(self.ty(operand)) => text,
            name if ty.is_record() => format!("*({name} *)&{text}"),
            name => format!("({name}){text}"),
        }
    }

    fn statement(&mut self, routine: &Routine, op: Op) -> String {
        match op {
            Op::Unary { op, to, from } => format!("{} = {}", self.operand(to), self.unary(op, self.ty(to), from)),
            Op::Binary { op, to, left, right } => {
                format!("{} = {}", self.operand(to), self.binary(op, self.ty(to), left, right))
            }
            Op::Load { to, base, access, .. } if access.flags().contains(AccessFlags::ATOMIC) => {
                let ty = self.speller.name(self.ty(to));
                format!("{} = *(__typeof__({ty}) _Atomic *){}", self.operand(to), self.operand(base))
            }
            Op::Store { base, from, access, .. } if access.flags().contains(AccessFlags::ATOMIC) => {
                let ty = self.speller.name(self.ty(from));
                format!("*(__typeof__({ty}) _Atomic *){} = {}", self.operand(base), self.operand(from))
            }
            Op::Load { to, base, offset, access } => {
                format!("{} = {}", self.operand(to), self.lvalue(self.ty(to), base, offset, access))
            }
            Op::Store { base, offset, from, access } => {
                format!("{} = {}", self.lvalue(self.ty(from), base, offset, access), self.operand(from))
            }
            Op::Clear { base, offset, size } => {
                format!("__builtin_memset((void *){}, 0, {})", self.address(base, offset), self.operand(size))
            }
            Op::Move { target, source, size } => {
                format!("__builtin_memmove({})", [target, source, size].map(|it| self.operand(it)).join(", "))
            }
            Op::Alloca { object, size } => self.alloca(object, size),
            Op::Dealloca(object) => format!("__builtin_stack_restore({})", stack_mark(&self.object(object))),
            Op::Asm(index) => self.asm(&self.code.asms[index as usize]),
            Op::If { op, left, right, target } => {
                format!("if ({}) goto {}", self.comparison(op, left, right), self.names.label(target))
            }
            Op::Goto(target) | Op::NonlocalGoto(target) => format!("goto {}", self.names.label(target)),
            Op::ComputedGoto(address) => format!("goto *{}", self.operand(address)),
            Op::Return(value) => match (value, routine.symbol.ty().function().map(|function| function.result)) {
                (Some(value), Some(result)) => format!("return {}", self.fitted(value, result)),
                (None, Some(result)) if !result.is_void() => format!("return ({}){{0}}", self.speller.name(result)),
                _ => "return".into(),
            },
            Op::Unreachable => "__builtin_unreachable()".into(),
            Op::Param(_) | Op::Call { .. } | Op::Label(_) | Op::Switch { .. } | Op::End | Op::Annotation(_) => {
                unreachable!("these are no simple statements")
            }
        }
    }

    fn unary(&mut self, op: UnaryOp, ty: Type, from: Operand) -> String {
        match op {
            UnaryOp::Convert if ty.is_vector() => {
                let text = self.operand(from);
                let name = self.speller.name(ty);
                if self.ty(from).is_vector() {
                    return format!("__builtin_convertvector({text}, {name})");
                }
                let count = ty.size().zip(ty.element().and_then(Type::size)).map_or(0, |(whole, part)| whole / part);
                format!("({name}){{{}}}", vec![text; count as usize].join(", "))
            }
            UnaryOp::Copy | UnaryOp::Convert | UnaryOp::Reinterpret => self.fitted(from, ty),
            UnaryOp::Negate => format!("-{}", self.operand(from)),
            UnaryOp::Complement => format!("~{}", self.operand(from)),
            UnaryOp::Address => {
                let sign = if self.ty(from).has_variable_size() { "" } else { "&" };
                let address = format!("{sign}{}", self.object(from));
                self.cast(ty, &address)
            }
            UnaryOp::VaArg => {
                format!("__builtin_va_arg(*(__builtin_va_list *){}, {})", self.operand(from), self.speller.name(ty))
            }
        }
    }

    fn binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> String {
        let sign = op.spelling();
        match op {
            BinaryOp::PointerAdd | BinaryOp::PointerSubtract => {
                let sum = format!("((char *){} {sign} {})", self.operand(left), self.operand(right));
                self.cast(ty, &sum)
            }
            BinaryOp::PointerDifference => format!("(char *){} - (char *){}", self.operand(left), self.operand(right)),
            _ if op.is_comparison() && ty.is_vector() => {
                let comparison = format!("({})", self.comparison(op, left, right));
                self.cast(ty, &comparison)
            }
            _ if op.is_comparison() => self.comparison(op, left, right),
            _ => {
                let [left, right] = [left, right].map(|operand| {
                    let is_converted = self.ty(operand).is_integer() && ty.is_real();
                    if is_converted { self.fitted(operand, ty) } else { self.operand(operand) }
                });
                format!("{left} {sign} {right}")
            }
        }
    }

    fn comparison(&mut self, op: BinaryOp, left: Operand, right: Operand) -> String {
        let right = if self.ty(left).is_pointer() { self.fitted(right, self.ty(left)) } else { self.operand(right) };
        format!("{} {} {right}", self.operand(left), op.spelling())
    }

    fn address(&mut self, base: Operand, offset: Option<Operand>) -> String {
        let is_address = self.ty(base).is_pointer() || self.ty(base).has_variable_size();
        let start = if is_address { self.operand(base) } else { format!("&{}", self.object(base)) };
        match offset.filter(|&offset| self.code[offset].integer() != Some(0)) {
            Some(offset) => format!("((char *){start} + {})", self.operand(offset)),
            None => start,
        }
    }

    fn lvalue(&mut self, ty: Type, base: Operand, offset: Option<Operand>, access: Access) -> String {
        let star = if access.flags().contains(AccessFlags::VOLATILE) { "volatile *" } else { "*" };
        let address = self.address(base, offset);
        let is_reversed = access.flags().contains(AccessFlags::REVERSED);
        if let Some(field) = access.bit_field() {
            return format!("(({} {star}){address})->bits", self.speller.bit_field(ty, field, is_reversed));
        }
        if is_reversed {
            return format!("(({} {star}){address})->value", self.speller.reversed(ty));
        }
        let is_unaligned = access.flags().contains(AccessFlags::UNALIGNED);
        let name = if is_unaligned { self.speller.unaligned(ty) } else { self.speller.name(ty) };
        format!("*({}){address}", join(&name, star))
    }

    fn alloca(&mut self, object: Operand, size: Operand) -> String {
        const ALIGN_OF_ALLOCA: u32 = 8;
        let name = self.object(object);
        let size = self.operand(size);
        let align = self.alignment(object);
        let bytes = match align {
            ..=ALIGN_OF_ALLOCA => format!("__builtin_alloca({size})"),
            _ => format!("(void *)(((__UINTPTR_TYPE__)__builtin_alloca({size} + {0}ul) + {0}) & -{align})", align - 1),
        };
        format!("{} = __builtin_stack_save(), {name} = {bytes}", stack_mark(&name))
    }

    fn switch(&mut self, value: Operand, table: u32) -> String {
        let switch = self.code.switches[table as usize];
        let ty = self.ty(value);
        let mut text = format!("switch ({}) {{ ", self.operand(value));
        for case in &self.code.cases[switch.cases.range()] {
            put!(text, "case {}", self.integer(ty, case.first.get()));
            if case.last != case.first {
                put!(text, " ... {}", self.integer(ty, case.last.get()));
            }
            put!(text, ": goto {}; ", self.names.label(case.target));
        }
        format!("{text}default: goto {}; }}", self.names.label(switch.default))
    }

    fn asm(&mut self, asm: &Asm) -> String {
        // They are spelled first, since that needs the printer, whose names `parts` borrows.
        let all = asm.outputs.iter().chain(&asm.inputs);
        let mut texts = Vec::from_iter(all.map(|operand| self.operand(operand.value))).into_iter();
        let parts = asm::parts(asm, &self.names, |_| texts.next().unwrap_or_default());
        let volatile = if asm.is_volatile { " __volatile__" } else { "" };
        format!("__asm__{volatile}{}({parts})", if asm.labels.is_empty() { "" } else { " goto" })
    }

    fn call(&mut self, routine: &Routine, callee: Operand, arguments: &[Operand], to: Option<Operand>) -> String {
        let value = self.code[callee];
        let mut function = self.operand(callee);
        if let ValueKind::Builtin(name) = value.kind {
            let call = self.builtin(routine, name, arguments);
            return match to {
                Some(to) if self.ty(to).is_pointer() => self.cast(self.ty(to), &call),
                _ => call,
            };
        }
        let signature = value.ty.pointee().unwrap_or(value.ty).function().expect("the callee is a function");
        let is_intrinsic = matches!(value.kind, ValueKind::Linked(symbol) if is_intrinsic(symbol.name()));
        let texts =
            arguments.iter().enumerate().map(|(position, &argument)| match signature.parameters.get(position) {
                // gcc's own declaration has gcc's own structs.
                _ if is_intrinsic && self.ty(argument).pointee().is_some_and(Type::is_record) => {
                    format!("(void *){}", self.operand(argument))
                }
                Some(parameter) if parameter.is_record() => self.fitted(argument, parameter),
                _ => self.operand(argument),
            });
        let texts = texts.collect::<Vec<_>>().join(", ");
        let result = self.speller.name(signature.result);
        if !signature.has_prototype && !is_intrinsic {
            // The declaration that is printed may have a prototype, which this call did not see.
            let mut types: Vec<String> = arguments.iter().map(|&it| self.speller.name(self.ty(it))).collect();
            types.push(if types.is_empty() { "void" } else { "..." }.into());
            let pointer = function_declaration(signature, &result, "(*)", &types.join(", "));
            function = format!("(({pointer}){function})");
        }
        let call = format!("{function}({texts})");
        // The result of a target's builtin has the type that the source converts it to.
        match to.map(|to| self.ty(to)) {
            Some(ty) if is_intrinsic && !ty.is_same_unqualified(signature.result) => self.cast(ty, &call),
            _ => call,
        }
    }

    fn builtin(&mut self, routine: &Routine, name: Name, arguments: &[Operand]) -> String {
        let mut texts: Vec<String> = arguments.iter().map(|&argument| self.operand(argument)).collect();
        let mut name = name.as_str().replace("c23_va_start", "va_start");
        if name.starts_with("__builtin_va_") {
            for list in texts.iter_mut() {
                *list = format!("*(__builtin_va_list *){list}");
            }
        }
        if name == "__builtin_va_start" || name == "__builtin_next_arg" {
            let last = self.code.parameters_of(routine).last();
            texts.push(last.map_or("0".into(), |&last| self.object(last)));
        }
        put!(name, "({})", texts.join(", "));
        name
    }
}
