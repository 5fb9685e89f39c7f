//! The `__atomic` and `__sync` builtins, which take their type from the object that the first argument points to.

use ctyck_diagnostics::warning;
use ctyck_scope::{Qualifiers, Type};
use ctyck_target::IntKind;
use ctyck_target::builtins::SpecialBuiltin::{self, *};
use ctyck_typed::Expr;

use super::BuiltinSite;
use crate::Check;

/// What the arguments after the first are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OperandKind {
    Value,
    /// A pointer to a value that is only read.
    Source,
    /// A pointer to a value that is written.
    Destination,
    Weak,
    LoadOrder,
    StoreOrder,
    Order,
}

fn operand_kinds(special: SpecialBuiltin) -> &'static [OperandKind] {
    use OperandKind::*;
    match special {
        AtomicLoad => &[Destination, LoadOrder],
        AtomicLoadN => &[LoadOrder],
        AtomicStore => &[Source, StoreOrder],
        AtomicStoreN => &[Value, StoreOrder],
        AtomicExchange => &[Source, Destination, Order],
        AtomicExchangeN | AtomicModify => &[Value, Order],
        AtomicCompareExchange => &[Destination, Source, Weak, Order, LoadOrder],
        AtomicCompareExchangeN => &[Destination, Value, Weak, Order, LoadOrder],
        SyncModify => &[Value],
        SyncBoolCompareAndSwap | SyncValCompareAndSwap => &[Value, Value],
        _ => &[],
    }
}

impl<'a> Check<'_, 'a> {
    /// The forms that work on an object of any type, through pointers.
    pub(super) fn generic_atomic(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let is_sized = |ty: Type| ty.size().is_some_and(|size| size > 0);
        self.atomic_call(site, is_sized, "a pointer to an object of constant size")
    }

    pub(super) fn scalar_atomic(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let does_arithmetic = matches!(site.special, AtomicModify | SyncModify) && site.stem.contains("fetch");
        let takes_floats = self.target.is_clang() && site.stem.starts_with("__atomic");
        let is_word = |ty: Type| {
            let is_integer_or_pointer =
                ty.is_integer() || ty.is_pointer() || ty.is_nullptr() || takes_floats && ty.is_real_floating();
            let has_word_size = ty.size().is_some_and(|size| size.is_power_of_two() && size <= 16);
            let is_bool_arithmetic = does_arithmetic && ty.is_bool();
            is_integer_or_pointer && has_word_size && !is_bool_arithmetic
        };
        self.atomic_call(site, is_word, "a pointer to an integer or to a pointer")
    }

    fn atomic_call(
        &mut self,
        site: BuiltinSite<'a>,
        is_valid: impl Fn(Type) -> bool,
        what: &str,
    ) -> Option<&'a Expr<'a>> {
        let operand_kinds = operand_kinds(site.special);
        let count = operand_kinds.len() + 1;
        // A `__sync` builtin may go on with a list of variables to protect, which means nothing.
        let max_count = if site.stem.starts_with("__sync") { usize::MAX } else { count };
        let mut operands = self.operands(site, count..=max_count)?;
        let Some(object) = operands[0].ty.pointee().filter(|&object| is_valid(object)) else {
            return self.bad_argument(site, 0, format_args!("must be {what}, not {}", operands[0].ty.quoted()));
        };
        if !matches!(site.special, AtomicLoad | AtomicLoadN) {
            self.check_writable(site, 0, operands[0]);
        }
        for (index, &kind) in (1..).zip(operand_kinds) {
            operands[index] = self.atomic_operand(site, index, operands[index], kind, object)?;
        }
        let result = match site.special {
            AtomicLoadN | AtomicExchangeN | AtomicModify | SyncModify | SyncValCompareAndSwap => object.unqualified(),
            _ => site.callee.ty().function()?.result,
        };
        Some(self.effect(site, &operands[..count], result))
    }

    fn atomic_operand(
        &mut self,
        site: BuiltinSite,
        index: usize,
        operand: &'a Expr<'a>,
        kind: OperandKind,
        object: Type,
    ) -> Option<&'a Expr<'a>> {
        match kind {
            OperandKind::Value => {
                self.require(site, index, operand.ty.is_scalar(), "an integer or a pointer")?;
                // Arithmetic on a pointer counts bytes.
                let is_number_for_pointer = object.is_pointer() && !operand.ty.is_pointer() && !operand.ty.is_nullptr();
                let is_offset = is_number_for_pointer && (site.stem.contains("fetch") || !operand.ty.is_integer());
                let ty = if is_offset { self.scopes.types.ptrdiff_t() } else { object.unqualified() };
                Some(self.convert(operand, ty))
            }
            OperandKind::Destination if site.special == AtomicCompareExchangeN => {
                let pointer = self.volatile_void_pointer();
                self.pass_as(site, index, operand, pointer)
            }
            OperandKind::Source | OperandKind::Destination => {
                let has_like_size = operand.ty.pointee().is_some_and(|other| other.size() == object.size());
                self.require(site, index, has_like_size, "a pointer to an object as large as the first")?;
                if kind == OperandKind::Destination {
                    self.check_writable(site, index, operand);
                }
                Some(operand)
            }
            OperandKind::Weak => self.pass_as(site, index, operand, self.scopes.types.integer(IntKind::Bool)),
            OperandKind::LoadOrder | OperandKind::StoreOrder | OperandKind::Order => {
                let order = self.pass_as(site, index, operand, self.scopes.types.int())?;
                self.check_memory_order(site, order, kind);
                Some(order)
            }
        }
    }

    /// Passing the pointer as a `volatile void *` draws the usual warning on a discarded `const`.
    fn check_writable(&mut self, site: BuiltinSite, index: usize, pointer: &'a Expr<'a>) {
        if pointer.ty.pointee().is_some_and(Type::is_const) {
            let parameter = self.volatile_void_pointer();
            self.pass_as(site, index, pointer, parameter);
        }
    }

    fn volatile_void_pointer(&mut self) -> Type {
        self.scopes.types.pointer(self.scopes.types.void.qualified(Qualifiers::VOLATILE))
    }

    // C17 7.17.7.1p2, 7.17.7.2p2, 7.17.7.4p2
    fn check_memory_order(&self, site: BuiltinSite, order: &Expr, kind: OperandKind) {
        const ORDERS: [&str; 6] = ["relaxed", "consume", "acquire", "release", "acq_rel", "seq_cst"];
        // The bits above hold a target's hints, such as x86's lock elision.
        let Some(value) = order.integer().map(|value| value as u16) else { return };
        let name = site.name();
        let loc = site.loc;
        match (ORDERS.get(usize::from(value)), kind) {
            (None, _) => {
                warning!(self.diagnostics, INVALID_MEMORY_MODEL, loc, "invalid memory order {value}");
            }
            (Some(&order @ ("release" | "acq_rel")), OperandKind::LoadOrder)
            | (Some(&order @ ("consume" | "acquire" | "acq_rel")), OperandKind::StoreOrder) => {
                warning!(
                    self.diagnostics,
                    INVALID_MEMORY_MODEL,
                    loc,
                    "invalid memory order 'memory_order_{order}' for this argument of '{name}'"
                );
            }
            _ => {}
        }
    }

    pub(super) fn lock_free(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let (call, arguments) = self.prototyped_call(site)?;
        let is_always = site.stem == "__atomic_always_lock_free";
        self.require_constant(site, 0, !is_always || arguments[0].integer().is_some())?;
        let Some(size) = arguments[0].integer() else { return Some(call) };
        let widest = i128::from(self.target.max_lock_free_size);
        let is_aligned =
            arguments.get(1).map(|pointer| pointer.as_written()).is_none_or(|pointer| match pointer.integer() {
                Some(address) => address.checked_rem(size) == Some(0),
                None => pointer
                    .ty
                    .pointee()
                    .is_some_and(|object| object.is_complete() && i128::from(object.align()) >= size),
            });
        let is_free = size.count_ones() == 1 && (1..=widest).contains(&size) && is_aligned;
        Some(if is_free || is_always { self.with_integer(call, is_free.into()) } else { call })
    }
}
