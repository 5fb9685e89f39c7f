//! Function definitions. Every variable is declared at the top, and nested functions follow the variables.

use ctyck_ir::{Op, Operand, Routine};
use ctyck_scope::{SymbolFlags, Type};

use super::Printer;
use super::spelling::{function_declaration, parameter_list, plain_align};
use super::symbol::attributes;

/// The variable that holds the stack pointer from before an object was allocated.
pub(super) fn stack_mark(name: &str) -> String {
    format!("_Stack_{name}")
}

impl Printer<'_> {
    /// The types that an old-style definition's arguments are passed as, where they differ from its parameters'.
    fn promoted(&self, routine: &Routine, position: usize) -> Option<Type> {
        let symbol = routine.symbol.get();
        let prototype = symbol.ty.function().filter(|it| it.has_prototype).or_else(|| symbol.related_type?.function());
        let passed = prototype.filter(|_| symbol.is(SymbolFlags::OLD_STYLE))?.parameters.get(position)?;
        let declared = self.code[self.code.parameters_of(routine)[position]].ty;
        (passed.is_arithmetic() && !passed.is_same_unqualified(declared)).then_some(passed)
    }

    pub(super) fn declarator(&mut self, index: usize) -> String {
        let routine = &self.code.routines[index];
        let function = routine.symbol.ty().function().expect("a definition has a function type");
        let parameters = self.code.parameters_of(routine).iter().enumerate().map(|(position, &parameter)| {
            let name = self.object(parameter);
            match self.promoted(routine, position) {
                Some(passed) => self.speller.declare(passed, &format!("_Passed_{name}")),
                None => self.speller.declare(self.code[parameter].ty, &name),
            }
        });
        let mut list = parameter_list(function, parameters.collect());
        if list.is_empty() && function.is_variadic {
            list = "...".into();
        }
        function_declaration(function, &self.speller.name(function.result), &self.names.routines[index], &list)
    }

    /// `data` holds the static objects that must stand inside the function.
    pub(super) fn body(&mut self, index: usize, data: &str) -> String {
        let code = self.code;
        let routine = &code.routines[index];
        let mut out = String::from("{\n");
        for instruction in code.body(routine) {
            if let Op::Label(label) = instruction.op
                && code.routines.len() > 1
            {
                put!(out, "  __label__ {};\n", self.names.label(label));
            }
        }
        let parameters = code.parameters_of(routine);
        for (position, &parameter) in parameters.iter().enumerate() {
            if self.promoted(routine, position).is_some() {
                let name = self.object(parameter);
                put!(out, "  {} = _Passed_{name};\n", self.speller.declare(code[parameter].ty, &name));
            }
        }
        // The parameters of all the routines were named first.
        let mut variables = self.names.order[code.parameters.len()..].to_vec();
        variables.retain(|&operand| code[operand].routine() == Some(index));
        for operand in variables {
            self.variable(&mut out, operand);
        }
        for line in data.lines() {
            put!(out, "  {line}\n");
        }
        let nested = || (0..code.routines.len()).filter(|&inner| code.routines[inner].parent == Some(index as u32));
        for inner in nested() {
            put!(out, "  auto {};\n", self.declarator(inner));
        }
        for inner in nested() {
            let text = format!("{} {}", self.declarator(inner), self.body(inner, ""));
            for line in text.lines() {
                put!(out, "  {line}\n");
            }
        }
        self.instructions(&mut out, routine);
        out + "}\n"
    }

    fn variable(&mut self, out: &mut String, operand: Operand) {
        let value = self.code[operand];
        let name = self.object(operand);
        let declaration = self.speller.declare(value.ty, &name);
        match value.symbol() {
            _ if value.ty.has_variable_size() => put!(out, "  {declaration}, *{};\n", stack_mark(&name)),
            Some(symbol) if symbol.attributes().asm_label.is_some() && symbol.is(SymbolFlags::REGISTER) => {
                put!(out, "  register {declaration}{};\n", attributes(symbol));
            }
            _ if self.alignment(operand) > plain_align(value.ty) => {
                put!(out, "  {declaration} __attribute__((aligned({})));\n", self.alignment(operand));
            }
            _ => put!(out, "  {declaration};\n"),
        }
    }

    pub(super) fn alignment(&self, object: Operand) -> u32 {
        let value = self.code[object];
        value.ty.align().max(value.symbol().and_then(|symbol| symbol.attributes().align).unwrap_or(1))
    }
}
