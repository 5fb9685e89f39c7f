//! `__builtin_tgmath(functions…, arguments…)`, which calls the function that suits the arguments (C23 7.27).

use ctyck_diagnostics::error;
use ctyck_scope::{FloatKind, FunctionType, Type};
use ctyck_typed::Expr;

use super::Site;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn tgmath(&mut self, site: Site<'a>) -> Option<&'a Expr<'a>> {
        let operands = self.operands(site, 3..=usize::MAX)?;
        let prototype = |operand: &Expr| {
            operand.ty.pointee()?.function().filter(|function| function.has_prototype && !function.is_variadic)
        };
        let arity = prototype(operands[0]).map_or(0, |function| function.parameters.len());
        self.require(site, 0, arity > 0, "a function with a fixed list of parameters")?;
        self.check_count(site, arity + 2..=usize::MAX)?;
        let (callees, arguments) = operands.split_at(operands.len() - arity);
        let mut functions = Vec::new();
        for (index, callee) in callees.iter().enumerate() {
            let function = prototype(callee).filter(|function| function.parameters.len() == arity);
            self.require(site, index, function.is_some(), "a function with as many parameters as the first")?;
            functions.extend(function);
        }

        let parameter = |function: &FunctionType, index| function.parameters.get(index).map(Type::canonical);
        let varies = |index: &usize| functions.iter().any(|f| parameter(f, *index) != parameter(&functions[0], *index));
        let generic: Vec<usize> = (0..arity).filter(varies).collect();
        let mut common: Option<Type> = None;
        for &index in &generic {
            let ty = arguments[index].ty;
            self.require(site, callees.len() + index, ty.is_arithmetic(), "a number")?;
            let part = Some(ty.real_part()).filter(|part| part.is_real_floating());
            let part = part.unwrap_or(self.scopes.types.float(FloatKind::Double));
            common = common.into_iter().chain([part]).max_by_key(|&part| rank(part));
        }
        self.require(site, 1, common.is_some(), "a function whose parameters differ from those of the first")?;

        // A real argument goes to a complex function only if there is no real one. The narrowing functions, such as
        // `fadd`, have none for the narrowest types, and then the next wider one is taken.
        let generic_type = |index: &usize| parameter(&functions[*index], generic[0]);
        let needs_complex = generic.iter().any(|&index| arguments[index].ty.is_complex());
        let fits = |ty: Type| rank(ty.real_part()) >= common.and_then(rank) && (ty.is_complex() || !needs_complex);
        let candidates = (0..functions.len()).filter(|index| generic_type(index).is_some_and(fits));
        let chosen =
            candidates.min_by_key(|index| generic_type(index).map(|ty| (rank(ty.real_part()), ty.is_complex())));
        let Some(chosen) = chosen else {
            error!(
                self.diagnostics,
                BUILTIN_CALL, site.loc, "no function suits the arguments of this type-generic call"
            );
            return None;
        };
        Some(self.call_with(callees[chosen], arguments, site.loc, site.call.close))
    }
}

fn rank(ty: Type) -> Option<impl Ord + Copy> {
    ty.float().map(|(kind, format)| (kind.is_decimal(), format, kind))
}
