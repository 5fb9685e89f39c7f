//! Calls of gcc's builtins: the types and constraints of those that no prototype describes, and constant folding.
//!
//! A function here gives `None` once it has reported a fault, or met an operand that already has one.

mod atomic;
mod bits;
mod declaration;
mod floating;
mod folding;
mod object_size;
mod overflow;
mod queries;
mod tgmath;
mod variadic;
mod vector;

use std::fmt::Arguments;
use std::ops::RangeInclusive;

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast;
use ctyck_scope::{Symbol, SymbolFlags, Type, Wide};
use ctyck_source::{Loc, Name};
use ctyck_target::builtins::{Builtin, SpecialBuiltin};
use ctyck_typed::{BuiltinCall, Constant, Expr, ExprFlags, ExprKind};
use smallvec::SmallVec;

use crate::{Check, Purpose};

type Operands<'a> = SmallVec<[&'a Expr<'a>; 6]>;

/// A call of a special builtin, before its arguments are checked.
#[derive(Clone, Copy)]
struct Site<'a> {
    special: SpecialBuiltin,
    stem: &'static str,
    callee: Symbol,
    call: &'a ast::Call<'a>,
    loc: Loc,
}

impl Site<'_> {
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
        let Some(special) = builtin.special().filter(|_| !is_redeclared) else {
            let plain = self.plain_call(callee, call, loc);
            return Some(self.fold_call(builtin, plain));
        };
        let site = Site { special, stem: builtin.stem(), callee, call, loc: call.callee.loc };
        Some(self.special_call(site).unwrap_or_else(|| self.error_expr(loc)))
    }

    fn special_call(&mut self, site: Site<'a>) -> Option<&'a Expr<'a>> {
        use SpecialBuiltin::*;
        match site.special {
            VaStart | C23VaStart => self.va_start(site),
            VaEnd | VaCopy => self.va_list_call(site),
            ConstantP => self.constant_p(site),
            ClassifyType => self.classify_operand(site),
            Line | File | Function => self.source_position(site),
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
            AtomicLockFree => self.lock_free(site),
            AssocBarrier | SpeculationSafeValue | CallWithStaticChain | ClearPadding => self.pass_through(site),
            VaArgPack | NextArg | Expect | Alloca | AllocaWithAlign | Unreachable | Trap | AssumeAligned | Prefetch
            | FrameAddress | Longjmp | CpuTest => self.constrained_call(site),
        }
    }

    /// The builtins that have a prototype, and need some of their arguments to be constants.
    fn constrained_call(&mut self, site: Site<'a>) -> Option<&'a Expr<'a>> {
        let (call, arguments) = self.prototyped_call(site)?;
        let constant = |check: &Self, index: usize| match arguments.get(index) {
            None => Some(0),
            Some(argument) if argument.constant.is_none() && check.may_become_constant(site) => Some(0),
            Some(argument) => {
                let value = argument.integer().filter(|_| argument.ty.is_integer());
                value.or_else(|| check.bad_argument(site, index, format_args!("must be an integer constant")))
            }
        };
        match site.special {
            SpecialBuiltin::Expect => {
                if let Some(value) = arguments[0].integer().filter(|_| !arguments[1].is(ExprFlags::SIDE_EFFECTS)) {
                    return Some(self.with_integer(call, value));
                }
            }
            SpecialBuiltin::Prefetch => {
                for (index, most) in [(1, 2), (2, 3)] {
                    if !(0..=most).contains(&constant(self, index)?) {
                        let (loc, position) = (arguments[index].start(), index + 1);
                        warning!(
                            self.diagnostics,
                            ARGUMENT_OUTSIDE_RANGE,
                            loc,
                            "argument {position} of '{}' is not from 0 to {most}",
                            site.name()
                        );
                    }
                }
            }
            SpecialBuiltin::FrameAddress if constant(self, 0)? != 0 => {
                warning!(
                    self.diagnostics,
                    FRAME_ADDRESS,
                    site.loc,
                    "'{}' is unsafe with a nonzero argument",
                    site.name()
                );
            }
            SpecialBuiltin::Longjmp if constant(self, 1)? != 1 => {
                self.bad_argument(site, 1, format_args!("must be 1"))?
            }
            SpecialBuiltin::AllocaWithAlign => {
                let bits = constant(self, 1)?;
                if !(8..1 << 31).contains(&bits) || bits.count_ones() != 1 {
                    self.bad_argument(site, 1, format_args!("must be a power of 2 of at least 8 bits"))?
                }
            }
            SpecialBuiltin::AssumeAligned => {
                self.check_count(site, 2..=3)?;
                self.require(site, 2, arguments.get(2).is_none_or(|offset| offset.ty.is_integer()), "an integer")?;
            }
            SpecialBuiltin::CpuTest => {
                let is_literal = matches!(arguments[0].as_written().kind, ExprKind::String(_));
                self.require(site, 0, is_literal, "a string literal")?;
            }
            _ => {}
        }
        Some(call)
    }

    /// gcc asks for these constants only after inlining, and its own `_mm_prefetch` relies on that.
    fn may_become_constant(&self, site: Site) -> bool {
        let is_inline = self.current_function().is_some_and(|function| function.is(SymbolFlags::INLINE));
        matches!(site.special, SpecialBuiltin::Prefetch | SpecialBuiltin::FrameAddress | SpecialBuiltin::ObjectSize)
            && (is_inline || self.dialect.optimizing)
    }

    /// The builtins that only steer the optimizer or the calling sequence.
    fn pass_through(&mut self, site: Site<'a>) -> Option<&'a Expr<'a>> {
        match site.special {
            SpecialBuiltin::CallWithStaticChain => {
                self.check_count(site, 2..=2)?;
                let (call, chain) = (self.expr(&site.call.arguments[0]), self.operand(site, 1)?);
                self.require(site, 0, matches!(call.kind, ExprKind::Call(_) | ExprKind::Error), "a call")?;
                self.require(site, 1, chain.ty.is_pointer(), "a pointer")?;
                let flags = ExprFlags::SIDE_EFFECTS | ExprFlags::IMPLICIT;
                let chain = self.convert(chain, self.scopes.types.void);
                Some(self.node(ExprKind::Comma(chain, call), call.ty, site.loc, flags))
            }
            SpecialBuiltin::ClearPadding => {
                let operands = self.operands(site, 1..=1)?;
                let is_object = |ty: Type| ty.is_complete() && !ty.is_const() && !ty.is_atomic();
                self.require(
                    site,
                    0,
                    operands[0].ty.pointee().is_some_and(is_object),
                    "a pointer to a modifiable object",
                )?;
                Some(self.effect(site, &operands, self.scopes.types.void))
            }
            SpecialBuiltin::SpeculationSafeValue => {
                let operands = self.operands(site, 1..=2)?;
                let ty = operands[0].ty.unqualified();
                self.require(site, 0, ty.is_integer() || ty.is_pointer(), "an integer or a pointer")?;
                Some(self.effect(site, &operands, ty))
            }
            _ => {
                let operands = self.operands(site, 1..=1)?;
                Some(self.computed(site, &operands, operands[0].ty.unqualified(), operands[0].constant.copied()))
            }
        }
    }

    /// The call as its prototype has it, with the converted arguments.
    fn prototyped_call(&mut self, site: Site<'a>) -> Option<(&'a Expr<'a>, &'a [&'a Expr<'a>])> {
        let call = self.plain_call(site.callee, site.call, site.loc);
        let ExprKind::Call(typed) = call.kind else { return None };
        let is_whole = typed.arguments.len() >= site.callee.ty().function()?.parameters.len();
        (is_whole && !typed.arguments.iter().any(|argument| argument.ty.holds_error()))
            .then_some((call, typed.arguments))
    }

    fn check_count(&self, site: Site, allowed: RangeInclusive<usize>) -> Option<()> {
        let count = site.call.arguments.len();
        if allowed.contains(&count) {
            return Some(());
        }
        let (fault, wanted) = if count < *allowed.start() { ("few", allowed.start()) } else { ("many", allowed.end()) };
        let name = site.name();
        error!(
            self.diagnostics,
            BUILTIN_CALL, site.loc, "too {fault} arguments to '{name}': expected {wanted}, have {count}"
        );
        None
    }

    fn operand(&mut self, site: Site<'a>, index: usize) -> Option<&'a Expr<'a>> {
        Some(self.value(&site.call.arguments[index])).filter(|operand| !operand.ty.holds_error())
    }

    /// The arguments, decayed but not promoted.
    fn operands(&mut self, site: Site<'a>, allowed: RangeInclusive<usize>) -> Option<Operands<'a>> {
        let operands: Operands = site.call.arguments.iter().map(|argument| self.value(argument)).collect();
        if operands.iter().any(|operand| operand.ty.holds_error()) {
            return None;
        }
        self.check_count(site, allowed).map(|()| operands)
    }

    /// Converts an operand as a parameter of type `ty` would.
    fn pass_as(&mut self, site: Site, index: usize, operand: &'a Expr<'a>, ty: Type) -> Option<&'a Expr<'a>> {
        let purpose = Purpose::Argument { function: Some(site.callee), position: index + 1 };
        Some(self.assign_convert(operand, ty, purpose)).filter(|converted| !converted.ty.holds_error())
    }

    fn require(&self, site: Site, index: usize, holds: bool, what: &str) -> Option<()> {
        if holds { Some(()) } else { self.bad_argument(site, index, format_args!("must be {what}")) }
    }

    #[cold]
    fn bad_argument<T>(&self, site: Site, index: usize, fault: Arguments) -> Option<T> {
        let (loc, position) = (site.call.arguments[index].start(), index + 1);
        error!(self.diagnostics, BUILTIN_CALL, loc, "argument {position} of '{}' {fault}", site.name());
        None
    }

    fn builtin_kind(&self, site: Site, operands: &[&'a Expr<'a>]) -> ExprKind<'a> {
        let arguments = self.arena.alloc_slice_copy(operands);
        ExprKind::Builtin(self.arena.alloc(BuiltinCall { builtin: site.special, name: site.name(), arguments }))
    }

    fn effect(&mut self, site: Site, operands: &[&'a Expr<'a>], ty: Type) -> &'a Expr<'a> {
        self.node(self.builtin_kind(site, operands), ty, site.loc, ExprFlags::SIDE_EFFECTS)
    }

    /// A call that has no effect but those of its operands.
    fn computed(
        &mut self,
        site: Site,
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
        let value = integer_constant(call.ty, value);
        self.folded(call.kind, call.ty, call.loc, constant_flags(call.ty, value), value)
    }
}

fn integer_constant<'a>(ty: Type, value: i128) -> Option<Constant<'a>> {
    ty.integer().map(|integer| Constant::Integer(Wide::new(integer.wrap(value))))
}

/// gcc takes a `__builtin_` call that it has folded for an integer constant expression.
fn constant_flags(ty: Type, value: Option<Constant>) -> ExprFlags {
    if value.is_some() && ty.is_integer() {
        ExprFlags::INTEGER_CONSTANT | ExprFlags::INTEGER_OPERANDS
    } else {
        ExprFlags::empty()
    }
}
