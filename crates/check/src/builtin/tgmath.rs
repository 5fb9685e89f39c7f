//! `__builtin_tgmath(functions…, arguments…)`, which calls the function that suits the arguments (C23 7.27).

use ctyck_diagnostics::error;
use ctyck_scope::{FloatKind, FunctionType, Type};
use ctyck_typed::Expr;

use super::BuiltinSite;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn tgmath(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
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

        // The positions of the parameters whose type differs between the functions.
        let varies = |&index: &usize| {
            functions.iter().any(|function| parameter(function, index) != parameter(&functions[0], index))
        };
        let generic: Vec<usize> = (0..arity).filter(varies).collect();
        let mut common: Option<Type> = None;
        for &index in &generic {
            let ty = arguments[index].ty;
            self.require(site, callees.len() + index, ty.is_arithmetic(), "a number")?;
            // An integer argument counts as a `double`.
            let part = if ty.real_part().is_real_floating() {
                ty.real_part()
            } else {
                self.scopes.types.float(FloatKind::Double)
            };
            if common.is_none_or(|common| rank(part) >= rank(common)) {
                common = Some(part);
            }
        }
        self.require(site, 1, common.is_some(), "a function whose parameters differ from those of the first")?;

        let needs_complex = generic.iter().any(|&index| arguments[index].ty.is_complex());
        let Some(chosen) = narrowest_function(&functions, generic[0], common?, needs_complex) else {
            error!(
                self.diagnostics,
                BUILTIN_CALL, site.loc, "no function matches the argument types of this type-generic call"
            );
            return None;
        };
        Some(self.call_with(callees[chosen], arguments, site.loc, site.call.close))
    }
}

fn parameter(function: &FunctionType, index: usize) -> Option<Type> {
    function.parameters.get(index).map(Type::canonical)
}

/// The index of the function whose parameter at `position` is the narrowest that can hold `common`.
///
/// A real argument goes to a complex function only if there is no real one. The narrowing functions, such as `fadd`,
/// have none for the narrowest types, and then the next wider one is taken.
fn narrowest_function(functions: &[FunctionType], position: usize, common: Type, needs_complex: bool) -> Option<usize> {
    let fits = |ty: Type| rank(ty.real_part()) >= rank(common) && (ty.is_complex() || !needs_complex);
    let types =
        functions.iter().enumerate().filter_map(|(index, function)| Some((index, parameter(function, position)?)));
    let (index, _) =
        types.filter(|&(_, ty)| fits(ty)).min_by_key(|&(_, ty)| (rank(ty.real_part()), ty.is_complex()))?;
    Some(index)
}

fn rank(ty: Type) -> Option<impl Ord + Copy> {
    ty.float().map(|(kind, format)| (kind.is_decimal(), format, kind))
}
