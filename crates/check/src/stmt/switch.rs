//! `switch` and its labels (C17 6.8.4.2).

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast::{self, LabelKind};
use ctyck_scope::{Integer, Wide};
use ctyck_source::Loc;
use ctyck_typed::{Case, Expr, LabelId, StmtKind, Switch};

use super::jumps::BarrierId;
use crate::Check;

pub(super) struct OpenSwitch<'a> {
    /// The promoted type of the value. `None` after an error.
    ty: Option<Integer>,
    /// The value before its promotion.
    written: &'a Expr<'a>,
    cases: Vec<Case<'a>>,
    default: Option<LabelId>,
    barrier: BarrierId,
}

/// A key that orders values as their type does.
fn order(value: Wide, ty: Integer) -> u128 {
    let bits = value.get() as u128;
    // Flipping the sign bit puts the negative values first.
    if ty.is_signed { bits ^ (1 << 127) } else { bits }
}

impl<'a> Check<'_, 'a> {
    pub(super) fn switch(&mut self, value: &'a ast::Expr<'a>, body: &'a ast::Stmt<'a>) -> StmtKind<'a> {
        let mut value = self.value(value);
        if !value.ty.is_integer() && !value.ty.holds_error() {
            value = fail!(
                self,
                INVALID_OPERANDS,
                value.start(),
                "'switch' value must be an integer, not {}",
                value.ty.quoted()
            );
        }
        let written = value;
        let value = self.promote(value);
        let barrier = self.jumps.barrier();
        self.jumps.function.switches.push(OpenSwitch {
            ty: value.ty.integer(),
            written,
            cases: Vec::new(),
            default: None,
            barrier,
        });
        let body = self.substatement(body);
        let Some(OpenSwitch { ty: Some(ty), mut cases, default, .. }) = self.jumps.function.switches.pop() else {
            return body.kind;
        };
        self.note_switch(written.ty, &cases);
        cases.sort_by_key(|case| order(case.first, ty));
        self.report_overlaps(&cases, ty);
        StmtKind::Switch(self.arena.alloc(Switch { value, body, cases: self.arena.alloc_slice_copy(&cases), default }))
    }

    fn report_overlaps(&self, sorted: &[Case<'a>], ty: Integer) {
        let Some(mut widest) = sorted.first() else { return };
        for case in &sorted[1..] {
            if order(case.first, ty) <= order(widest.last, ty) {
                let (first, again) = if widest.label.0 < case.label.0 { (widest, case) } else { (case, widest) };
                let loc = |case: &Case| self.jumps.labels[case.label.0 as usize].info.loc;
                error!(self.diagnostics, INVALID_LABEL, loc(again), "duplicate case value {}", case.first.get())
                    .note(loc(first), format_args!("the value is first used here"));
            }
            if order(case.last, ty) > order(widest.last, ty) {
                widest = case;
            }
        }
    }

    /// A `case` or a `default`.
    pub(super) fn switch_label(&mut self, label: &'a ast::Label<'a>) -> LabelId {
        let loc = label.loc;
        let id = self.jumps.add_label(None, label.loc);
        let values = match label.kind {
            LabelKind::Case(value) => self.narrow_integer_constant(value, "the case label").map(|value| (value, value)),
            LabelKind::Range { first, ellipsis, last } => {
                self.c2y_feature(ellipsis, format_args!("case ranges"));
                self.narrow_integer_constant(first, "the case label")
                    .zip(self.narrow_integer_constant(last, "the case label"))
            }
            _ => None,
        };
        let is_default = matches!(label.kind, LabelKind::Default);
        let Some(&OpenSwitch { ty, written, default, barrier, .. }) = self.jumps.function.switches.last() else {
            error!(
                self.diagnostics,
                INVALID_LABEL,
                loc,
                "'{}' is not within a switch",
                if is_default { "default" } else { "case" }
            );
            return id;
        };
        if let Some(barrier) = self.jumps.entered(barrier, self.jumps.barrier()) {
            self.report_entry("'switch'", barrier, loc);
        }
        if is_default && let Some(first) = default {
            error!(self.diagnostics, INVALID_LABEL, loc, "duplicate 'default' label in this switch")
                .note(self.jumps.labels[first.0 as usize].info.loc, format_args!("it first appears here"));
        }
        if let Some((first, _)) = values.filter(|_| ty.is_some())
            && (written.ty.holds_mark() || first.ty.holds_mark())
        {
            self.check_case_marks(written, first);
        }
        let case = match (values, ty) {
            (Some((first, last)), Some(ty)) => self.case_range(id, first, last, ty, loc),
            _ => None,
        };
        if let Some(open) = self.jumps.function.switches.last_mut() {
            open.cases.extend(case);
            if is_default {
                open.default.get_or_insert(id);
            }
        }
        id
    }

    /// The values of a `case`, converted to the type of the switch. `None` for an empty range.
    fn case_range(
        &self,
        label: LabelId,
        written: &'a Expr<'a>,
        last: &Expr,
        ty: Integer,
        loc: Loc,
    ) -> Option<Case<'a>> {
        let convert = |value: &Expr| Wide::new(ty.wrap(value.integer().unwrap_or(0)));
        let first = convert(written);
        let last = convert(last);
        if order(last, ty) < order(first, ty) {
            warning!(self.diagnostics, EMPTY_RANGE, loc, "empty case range");
            return None;
        }
        Some(Case { label, first, last, written })
    }
}
