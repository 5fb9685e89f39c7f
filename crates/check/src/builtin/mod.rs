//! Calls of gcc's builtins: the types and constraints of those that no prototype describes, and constant folding.
//!
//! A function here returns `None` once it has reported an error, or met an operand that already has one.

mod atomic;
mod bits;
mod clang;
mod constant_arguments;
mod declaration;
mod floating;
mod folding;
mod math;
mod object_size;
mod overflow;
mod pass_through;
mod processor;
mod queries;
mod strings;
mod tgmath;
mod variadic;
mod vector;

use std::fmt::Arguments;
use std::ops::RangeInclusive;

use ctyck_diagnostics::error;
use ctyck_parser::ast;
use ctyck_scope::{Symbol, Type};
use ctyck_source::{Loc, Name};
use ctyck_target::builtins::{Builtin, SpecialBuiltin};
use ctyck_typed::{BuiltinCall, Constant, Expr, ExprFlags, ExprKind};
use smallvec::SmallVec;

use crate::constant::wrapped_constant;
use crate::{Check, Purpose};

type Operands<'a> = SmallVec<[&'a Expr<'a>; 6]>;

/// A call of a special builtin, before its arguments are checked.
#[derive(Clone, Copy)]
struct BuiltinSite<'a> {
    special: SpecialBuiltin,
    stem: &'static str,
    callee: Symbol,
    call: &'a ast::Call<'a>,
    loc: Loc,
}

impl BuiltinSite<'_> {
    fn name(&self) -> Name {
        self.callee.name()
    }
}

impl<'a> Check<'_, 'a> {
    /// `None` if the callee is to be called as any other function.
    pub(crate) fn builtin_call(&mut self, callee: Symbol, call: &'a ast::Call<'a>, loc: Loc) -> Option<&'a Expr<'a>> {
        let builtin = Builtin::find_in_any_dialect(callee.name())?;
        // glibc declares `isnan` with a prototype, which then holds.
        let is_redeclared = builtin.is_library_name() && callee.ty().function()?.has_prototype;
        let special = if is_redeclared { None } else { builtin.special() };
        let Some(special) = special else {
            let plain = self.plain_call(callee, call, loc);
            return Some(self.fold_call(builtin, plain));
        };
        let site = BuiltinSite { special, stem: builtin.stem(), callee, call, loc: call.callee.loc };
        Some(self.special_call(site).unwrap_or_else(|| self.error_expr(loc)))
    }

    fn special_call(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        use SpecialBuiltin::*;
        match site.special {
            VaStart | C23VaStart => self.va_start(site),
            VaEnd | VaCopy => self.va_list_call(site),
            ConstantP => self.constant_p(site),
            ClassifyType => self.classify_operand(site),
            Line | Column | File | Function => self.source_position(site),
            CountedByRef => self.counted_by_ref(site),
            ObjectSize => self.object_size(site),
            Overflow(operation) | OverflowPredicate(operation) => self.overflow_call(site, operation),
            CountZeros | CountUnsigned | CountSigned | StdcCount | StdcHasSingleBit | StdcRound | StdcRotate => {
                self.bit_call(site)
            }
            FloatTest => self.float_test(site),
            FloatComparison => self.float_comparison(site),
            Fpclassify => self.fpclassify(site),
            Complex => self.make_complex(site),
            Tgmath => self.tgmath(site),
            Shuffle => self.shuffle(site),
            Shufflevector => self.shufflevector(site),
            AtomicLoad | AtomicStore | AtomicExchange | AtomicCompareExchange => self.generic_atomic(site),
            AtomicLoadN
            | AtomicStoreN
            | AtomicExchangeN
            | AtomicCompareExchangeN
            | AtomicModify
            | SyncModify
            | SyncBoolCompareAndSwap
            | SyncValCompareAndSwap
            | SyncLockRelease => self.scalar_atomic(site),
            C11Atomic => self.c11_atomic(site),
            LikeFirstOperand => self.like_first_operand(site),
            Reduce => self.reduce(site),
            VectorElements => self.vector_elements(site),
            NontemporalLoad => self.nontemporal_load(site),
            ConstantString => self.cf_string(site),
            AtomicLockFree => self.lock_free(site),
            AssocBarrier | SpeculationSafeValue | CallWithStaticChain | ClearPadding => self.pass_through(site),
            VaArgPack | NextArg | Expect | Alloca | AllocaWithAlign | Unreachable | Trap | AssumeAligned | Prefetch
            | FrameAddress | Longjmp | CpuTest => self.constrained_call(site),
        }
    }

    /// The call as its prototype has it, with the converted arguments.
    fn prototyped_call(&mut self, site: BuiltinSite<'a>) -> Option<(&'a Expr<'a>, &'a [&'a Expr<'a>])> {
        let call = self.plain_call(site.callee, site.call, site.loc);
        let ExprKind::Call(typed) = call.kind else { return None };
        let lacks_arguments = typed.arguments.len() < site.callee.ty().function()?.parameters.len();
        if lacks_arguments || typed.arguments.iter().any(|argument| argument.ty.holds_error()) {
            return None;
        }
        Some((call, typed.arguments))
    }

    fn check_count(&self, site: BuiltinSite, allowed: RangeInclusive<usize>) -> Option<()> {
        let count = site.call.arguments.len();
        if allowed.contains(&count) {
            return Some(());
        }
        let (problem, wanted) =
            if count < *allowed.start() { ("few", allowed.start()) } else { ("many", allowed.end()) };
        let name = site.name();
        error!(
            self.diagnostics,
            BUILTIN_CALL, site.loc, "too {problem} arguments to '{name}': expected {wanted}, have {count}"
        );
        None
    }

    fn operand(&mut self, site: BuiltinSite<'a>, index: usize) -> Option<&'a Expr<'a>> {
        valid(self.value(&site.call.arguments[index]))
    }

    /// The arguments, decayed but not promoted.
    fn operands(&mut self, site: BuiltinSite<'a>, allowed: RangeInclusive<usize>) -> Option<Operands<'a>> {
        let operands: Operands = site.call.arguments.iter().map(|argument| self.value(argument)).collect();
        if operands.iter().any(|operand| operand.ty.holds_error()) {
            return None;
        }
        self.check_count(site, allowed)?;
        Some(operands)
    }

    /// Converts an operand as a parameter of type `ty` would.
    fn pass_as(&mut self, site: BuiltinSite, index: usize, operand: &'a Expr<'a>, ty: Type) -> Option<&'a Expr<'a>> {
        let purpose = Purpose::Argument { function: Some(site.callee), position: index + 1 };
        valid(self.assign_convert(operand, ty, purpose))
    }

    fn require(&self, site: BuiltinSite, index: usize, holds: bool, what: &str) -> Option<()> {
        if holds { Some(()) } else { self.bad_argument(site, index, format_args!("must be {what}")) }
    }

    fn require_constant(&self, site: BuiltinSite, index: usize, is_constant: bool) -> Option<()> {
        if is_constant { Some(()) } else { self.bad_argument(site, index, format_args!("must be an integer constant")) }
    }

    #[cold]
    fn bad_argument<T>(&self, site: BuiltinSite, index: usize, problem: Arguments) -> Option<T> {
        let loc = site.call.arguments[index].start();
        let position = index + 1;
        error!(self.diagnostics, BUILTIN_CALL, loc, "argument {position} of '{}' {problem}", site.name());
        None
    }

    fn builtin_kind(&self, site: BuiltinSite, operands: &[&'a Expr<'a>]) -> ExprKind<'a> {
        let arguments = self.arena.alloc_slice_copy(operands);
        ExprKind::Builtin(self.arena.alloc(BuiltinCall { builtin: site.special, name: site.name(), arguments }))
    }

    /// A call that has side effects.
    fn effect(&mut self, site: BuiltinSite, operands: &[&'a Expr<'a>], ty: Type) -> &'a Expr<'a> {
        self.node(self.builtin_kind(site, operands), ty, site.loc, ExprFlags::SIDE_EFFECTS)
    }

    /// A call that has no effect but those of its operands.
    fn computed(
        &mut self,
        site: BuiltinSite,
        operands: &[&'a Expr<'a>],
        ty: Type,
        value: Option<Constant<'a>>,
    ) -> &'a Expr<'a> {
        if operands.iter().any(|operand| operand.is(ExprFlags::SIDE_EFFECTS)) {
            return self.effect(site, operands, ty);
        }
        self.folded(self.builtin_kind(site, operands), ty, site.loc, constant_flags(ty, value), value)
    }

    fn with_integer(&mut self, call: &'a Expr<'a>, value: i128) -> &'a Expr<'a> {
        let value = wrapped_constant(call.ty, value);
        self.folded(call.kind, call.ty, call.loc, constant_flags(call.ty, value), value)
    }
}

/// `None` for an expression that has an error.
fn valid<'a>(expr: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
    if expr.ty.holds_error() { None } else { Some(expr) }
}

/// gcc takes a `__builtin_` call that it has folded for an integer constant expression.
fn constant_flags(ty: Type, value: Option<Constant>) -> ExprFlags {
    if value.is_some() && ty.is_integer() {
        ExprFlags::INTEGER_CONSTANT | ExprFlags::INTEGER_OPERANDS
    } else {
        ExprFlags::empty()
    }
}
