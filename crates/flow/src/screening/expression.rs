//! The reads, writes and paths within expressions.

use ctyck_scope::{AttributeFlags, SymbolFlags};
use ctyck_target::builtins::SpecialBuiltin;
use ctyck_typed::{BuiltinCall, Call, Conditional, Expr, ExprKind, Initializer, bare_condition, fixed_truth};

use super::{MAX_DEPTH, NO_PATH, OPEN, Paths, Walk, bit_of};

/// Whether the code may have a constant for it, though the tree has none.
pub(super) fn may_be_folded(mut expr: &Expr) -> bool {
    use ExprKind::*;
    while expr.constant.is_none() {
        expr = match expr.kind {
            Convert(value) | Assign(_, value) | Comma(_, value) | Statements(_, Some(value)) => value,
            Symbol(_) => return false,
            _ => return !is_computed(expr),
        };
    }
    true
}

/// Whether the code surely has a temporary for it.
pub(super) fn is_computed(expr: &Expr) -> bool {
    use ExprKind::*;
    match expr.kind {
        Binary(..) | Member(..) | Index(..) | Dereference(_) | Step(..) | CompoundAssign(_) | Conditional(_) => true,
        Convert(value) => !value.ty.is_same_unqualified(expr.ty),
        Call(call) => call.as_builtin().is_none(),
        _ => false,
    }
}

fn is_constant_test(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Builtin(BuiltinCall { builtin: SpecialBuiltin::ConstantP, .. }))
}

impl Walk<'_> {
    #[inline]
    pub(super) fn read(&mut self, variable: Paths) {
        self.is_suspect |= self.here & variable != 0;
    }

    /// Of a whole variable, after the walk through its new value.
    #[inline]
    pub(super) fn write(&mut self, variable: Paths, value: Initializer) {
        self.here &= !variable;
        match value {
            _ if !self.follows_indices() => {}
            Initializer::Value(value) => self.indices.assign(variable, value),
            Initializer::Parts(_) => self.indices.assign_anything(variable),
        }
    }

    #[inline]
    fn follows_indices(&self) -> bool {
        self.concerns.bounds && !self.is_suspect
    }

    #[inline(always)]
    pub(super) fn value(&mut self, expr: &Expr) {
        match expr.kind {
            _ if expr.constant.is_some() => {}
            ExprKind::Symbol(symbol) => self.read(bit_of(symbol)),
            _ => self.nested(|walk| walk.operation(expr)),
        }
    }

    #[inline(always)]
    fn nested<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth == MAX_DEPTH {
            self.is_suspect = true;
            return T::default();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn operation(&mut self, expr: &Expr) {
        use ExprKind::*;
        match expr.kind {
            Symbol(_) | Member(..) | Index(..) | Dereference(_) | CompoundLiteral(_) | String(_) => {
                let variable = self.lvalue(expr);
                self.read(variable);
            }
            // Anything may be written through the address.
            AddressOf(object) | Decay(object) => self.here &= !self.lvalue(object),
            Unary(_, operand) | Convert(operand) | Reinterpret(operand) | ToUnion(operand, _) | VaArg(operand) => {
                self.value(operand);
            }
            Binary(op, left, right) => {
                self.value(left);
                self.value(right);
                if self.follows_indices() {
                    self.indices.compare(op, left, right);
                }
            }
            Comma(first, last) => {
                self.value(first);
                self.value(last);
            }
            And(..) | Or(..) => {
                let (holds, fails) = self.branch(expr);
                self.here = holds | fails;
            }
            Assign(target, value) => {
                let variable = self.lvalue(target);
                self.value(value);
                if target.symbol().is_some() {
                    self.write(variable, Initializer::Value(value));
                }
            }
            CompoundAssign(assign) => {
                let variable = self.lvalue(assign.target);
                self.value(assign.value);
                self.read(variable);
            }
            Step(_, target) => {
                let variable = self.lvalue(target);
                self.read(variable);
            }
            Conditional(choice) => self.conditional(choice),
            Call(call) => self.call(call),
            Builtin(call) => self.builtin(call),
            Statements(block, last) => {
                self.block(block);
                self.may_fall_through = false;
                if let Some(last) = last {
                    self.value(last);
                }
            }
            Measure(_) | WithBounds(_) | LabelAddress(_) | Address(..) | Literal | Error => self.is_suspect = true,
        }
    }

    /// Gives the bit of the variable that it is, or is a part of.
    pub(super) fn lvalue(&mut self, mut expr: &Expr) -> Paths {
        while let ExprKind::Member(record, _) = expr.kind {
            expr = record;
        }
        match expr.kind {
            ExprKind::Symbol(symbol) => return bit_of(symbol),
            ExprKind::Index(base, index) => return self.nested(|walk| walk.element(base, index)),
            ExprKind::String(_) => {}
            ExprKind::CompoundLiteral(literal) if literal.is_static => {}
            ExprKind::CompoundLiteral(literal) => self.initializer(literal.initializer),
            ExprKind::Dereference(pointer) => self.value(pointer),
            _ => self.value(expr),
        }
        0
    }

    fn element(&mut self, base: &Expr, index: &Expr) -> Paths {
        let variable = match base.kind {
            ExprKind::Decay(array) => {
                self.is_suspect |= self.concerns.bounds && self.indices.may_be_outside(array, index);
                self.lvalue(array)
            }
            _ if base.ty.is_vector() => self.lvalue(base),
            _ => {
                self.value(base);
                0
            }
        };
        self.value(index);
        variable
    }

    pub(super) fn initializer(&mut self, initializer: Initializer) {
        match initializer {
            Initializer::Value(value) => self.value(value),
            Initializer::Parts(parts) => {
                for value in parts.iter().filter_map(|part| part.value) {
                    self.value(value);
                }
            }
        }
    }

    /// Gives the paths on which the condition holds, and those on which it fails.
    pub(super) fn branch(&mut self, condition: &Expr) -> (Paths, Paths) {
        let (expr, is_negated) = bare_condition(condition);
        let (holds, fails) = self.nested(|walk| walk.test(expr));
        if is_negated { (fails, holds) } else { (holds, fails) }
    }

    #[inline]
    fn test(&mut self, expr: &Expr) -> (Paths, Paths) {
        if let Some(truth) = fixed_truth(expr).or_else(|| is_constant_test(expr).then_some(false)) {
            return if truth { (self.here, NO_PATH) } else { (NO_PATH, self.here) };
        }
        match expr.kind {
            ExprKind::And(left, right) => {
                let left_fails;
                (self.here, left_fails) = self.branch(left);
                let (holds, fails) = self.branch(right);
                (holds, left_fails | fails)
            }
            ExprKind::Or(left, right) => {
                let left_holds;
                (left_holds, self.here) = self.branch(left);
                let (holds, fails) = self.branch(right);
                (left_holds | holds, fails)
            }
            ExprKind::Comma(first, last) => {
                self.value(first);
                self.branch(last)
            }
            ExprKind::Conditional(&Conditional { condition, then: Some(then), otherwise }) => {
                let passed;
                (self.here, passed) = self.branch(condition);
                let first = self.branch(then);
                self.here = passed;
                let second = self.branch(otherwise);
                (first.0 | second.0, first.1 | second.1)
            }
            _ => {
                let paths = self.tested_value(expr);
                (paths, paths)
            }
        }
    }

    /// Gives the paths for either outcome.
    fn tested_value(&mut self, expr: &Expr) -> Paths {
        self.value(expr);
        if may_be_folded(expr) { self.here & !OPEN } else { self.here }
    }

    fn conditional(&mut self, choice: &Conditional) {
        let passed;
        match choice.then {
            Some(then) => {
                (self.here, passed) = self.branch(choice.condition);
                self.value(then);
            }
            None => {
                passed = self.tested_value(choice.condition);
                self.here = passed;
            }
        }
        let done = std::mem::replace(&mut self.here, passed);
        self.value(choice.otherwise);
        self.here |= done;
    }

    fn call(&mut self, call: &Call) {
        if let Some(builtin) = call.as_builtin() {
            return self.builtin(&builtin);
        }
        let function = call.function().filter(|symbol| symbol.ty().is_function());
        if function.is_none() {
            self.value(call.callee);
        }
        for argument in call.arguments {
            self.value(argument);
        }
        if let Some(callee) = call.function().or_else(|| call.callee.symbol()).map(|symbol| symbol.get()) {
            let has_bounds = callee.parameter_bounds.iter().any(|bound| !bound.steps.is_empty());
            self.is_suspect |= has_bounds && self.concerns.bounds;
            let is_linked = !callee.is(SymbolFlags::AUTOMATIC);
            if is_linked && (callee.name == self.function || self.never_returning.get(callee.name)) {
                self.here &= !OPEN;
            }
        }
        if call.attributes().is_some_and(|attributes| attributes.get().flags.contains(AttributeFlags::NORETURN)) {
            self.here = NO_PATH;
        }
    }

    fn builtin(&mut self, call: &BuiltinCall) {
        use SpecialBuiltin::*;
        let evaluated = match call.builtin {
            ConstantP | CountedByRef | ObjectSize | NextArg | Unreachable => &[],
            VaStart | C23VaStart => &call.arguments[..1],
            _ => call.arguments,
        };
        for argument in evaluated {
            self.value(argument);
        }
        if matches!(call.builtin, Unreachable | Trap | Longjmp) {
            self.here = NO_PATH;
        }
    }
}
