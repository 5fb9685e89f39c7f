//! Cases that a `switch` lacks or cannot reach.

use ctyck_diagnostics::catalog::{SWITCH, SWITCH_DEFAULT, SWITCH_ENUM};
use ctyck_diagnostics::{Class, warning};
use ctyck_scope::{AttributeFlags, Body, SymbolFlags, Tag};
use ctyck_source::Loc;
use ctyck_typed::{Case, ExprFlags, ExprKind, LabelInfo, Stmt, StmtKind, Switch};

use crate::Lint;
use crate::range::{Range, integer_of};
use crate::shape::{enum_of, is_truth_value};

impl Lint<'_> {
    pub(crate) fn check_switch(&self, switch: &Switch, loc: Loc, labels: &[LabelInfo]) {
        let written = switch.value.as_written();
        let loc_of = |case: &Case| labels.get(case.label.0 as usize).map_or(loc, |label| label.loc);
        if switch.default.is_none() && self.wants(SWITCH_DEFAULT) {
            warning!(self.diagnostics, SWITCH_DEFAULT, loc, "the 'switch' has no 'default'");
        }
        if let Err(Some(first)) = find_label(&switch.body) {
            warning!(
                self.diagnostics,
                SWITCH_UNREACHABLE,
                first,
                "this stands before the first label of the 'switch', and never runs"
            );
        }
        switch.cases.iter().for_each(|case| self.check_case_conversion(case.written.as_written(), switch.value.ty));

        let is_outside = |case: &Case, range: Range| case.first.get() < range.least || case.last.get() > range.most;
        if is_truth_value(written) {
            let is_cast = matches!(written.kind, ExprKind::Convert(_));
            let has_idle_default = switch.default.is_some() && switch.cases.len() == 2;
            if !is_cast && (has_idle_default || switch.cases.iter().any(|case| is_outside(case, Range::TRUTH))) {
                warning!(
                    self.diagnostics,
                    SWITCH_BOOL,
                    loc,
                    "the 'switch' tests a truth value, and has a label that neither 0 nor 1 reaches"
                );
            }
        } else if let Some(narrow) = integer_of(written).filter(|narrow| narrow.bits < 128) {
            for case in switch.cases.iter().filter(|case| is_outside(case, Range::of_type(narrow))) {
                let ty = written.ty.unqualified().quoted();
                let field = written.bit_field().map(|field| format!("{} bits of ", field.width)).unwrap_or_default();
                warning!(
                    self.diagnostics,
                    SWITCH_OUTSIDE_RANGE,
                    loc_of(case),
                    "the case lies outside the range of {field}{ty}"
                );
            }
        }

        if (self.wants(SWITCH) || self.wants(SWITCH_ENUM))
            && let Some(tag) = enum_of(written)
            && let Some(body) = tag.body()
        {
            if written.constant.is_none() {
                self.check_missing_enumerators(switch, loc, &body);
            }
            self.check_stray_cases(switch.cases, tag, &body, loc_of);
        }
    }

    fn check_missing_enumerators(&self, switch: &Switch, loc: Loc, body: &Body) {
        const MAX_NAMED: usize = 3;
        let rule = if switch.default.is_none() && self.wants(SWITCH) { SWITCH } else { SWITCH_ENUM };
        if !self.wants(rule) {
            return;
        }
        let is_handled = |value: i128| {
            let next = switch.cases.partition_point(|case| case.last.get() < value);
            switch.cases.get(next).is_some_and(|case| case.first.get() <= value)
        };
        let mut missing = (body.enumerators.iter()).filter(|enumerator| {
            !is_handled(enumerator.value.get()) && !enumerator.flags.contains(AttributeFlags::UNUSED)
        });
        let names: Vec<_> =
            missing.by_ref().take(MAX_NAMED).map(|enumerator| format!("'{}'", enumerator.name)).collect();
        if !names.is_empty() {
            let more = Some(missing.count()).filter(|&count| count > 0).map(|count| format!(" and {count} more"));
            let message = format_args!("the 'switch' does not handle {}{}", names.join(", "), more.unwrap_or_default());
            self.diagnostics.report(Class::Warning, rule, loc, message);
        }
    }

    fn check_stray_cases(&self, cases: &[Case], tag: Tag, body: &Body, loc_of: impl Fn(&Case) -> Loc) {
        let mut doubtful =
            cases.iter().filter(|case| enum_of(case.written) != Some(tag) || case.first != case.last).peekable();
        if doubtful.peek().is_none() || body.has(AttributeFlags::FLAG_ENUM) {
            return;
        }
        let mut values: Vec<i128> = body.enumerators.iter().map(|enumerator| enumerator.value.get()).collect();
        values.sort_unstable();
        for case in doubtful {
            let mut ends = [case.first.get(), case.last.get()].into_iter();
            if let Some(value) = ends.find(|value| values.binary_search(value).is_err()) {
                let rule = if self.wants(SWITCH) { SWITCH } else { SWITCH_ENUM };
                self.diagnostics.report(
                    Class::Warning,
                    rule,
                    loc_of(case),
                    format_args!("the case {value} is not in '{tag}'"),
                );
            }
        }
    }
}

/// `Ok` if the statement does nothing and has no label. Otherwise, where it first does something, unless a label may
/// come before that: loops and `if`s are wrapped around cases on purpose.
fn find_label(statement: &Stmt) -> Result<(), Option<Loc>> {
    match statement.kind {
        StmtKind::Block(block) => block.statements.iter().try_for_each(find_label),
        StmtKind::Declarations(list) => {
            let mut automatic = list.iter().filter(|declared| declared.symbol.is(SymbolFlags::AUTOMATIC));
            automatic.find(|declared| declared.initializer.is_some()).map_or(Ok(()), |declared| Err(Some(declared.loc)))
        }
        StmtKind::Expr(expr) if expr.is(ExprFlags::SIDE_EFFECTS) => Err(Some(statement.loc)),
        StmtKind::Return(_) | StmtKind::Goto(_) | StmtKind::Asm(_) => Err(Some(statement.loc)),
        StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Function(_) => Ok(()),
        _ => Err(None),
    }
}
