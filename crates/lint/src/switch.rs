//! Cases that a `switch` lacks or cannot reach.

use ctyck_diagnostics::catalog::{SWITCH, SWITCH_DEFAULT, SWITCH_ENUM};
use ctyck_diagnostics::{Class, warning};
use ctyck_scope::{AttributeFlags, Body, SymbolFlags, Tag};
use ctyck_source::Loc;
use ctyck_typed::{Case, ExprFlags, ExprKind, LabelInfo, Stmt, StmtKind, Switch, ValueRange, integer_of};

use crate::Lint;
use crate::form::{enum_of, is_truth_value};

impl Lint<'_> {
    pub(crate) fn check_switch(&self, switch: &Switch, loc: Loc, labels: &[LabelInfo]) {
        let written = switch.value.as_written();
        let loc_of = |case: &Case| labels.get(case.label.0 as usize).map_or(loc, |label| label.loc);
        if switch.default.is_none() && self.wants(SWITCH_DEFAULT) {
            warning!(self.diagnostics, SWITCH_DEFAULT, loc, "missing 'default' in the 'switch'");
        }
        if let Some(FirstInBody::Code(first)) = first_in_body(&switch.body) {
            warning!(
                self.diagnostics,
                SWITCH_UNREACHABLE,
                first,
                "unreachable code before the first label of the 'switch'"
            );
        }
        for case in switch.cases {
            self.check_case_conversion(case.written.as_written(), switch.value.ty);
        }

        let is_outside = |case: &Case, range: ValueRange| case.first.get() < range.min || case.last.get() > range.max;
        if is_truth_value(written) {
            let is_cast = matches!(written.kind, ExprKind::Convert(_));
            let has_dead_default = switch.default.is_some() && switch.cases.len() == 2;
            let has_dead_case = switch.cases.iter().any(|case| is_outside(case, ValueRange::TRUTH));
            if !is_cast && (has_dead_default || has_dead_case) {
                warning!(
                    self.diagnostics,
                    SWITCH_BOOL,
                    loc,
                    "'switch' on a boolean has a label that neither 0 nor 1 reaches"
                );
            }
        } else if let Some(narrow) = integer_of(written).filter(|narrow| narrow.bits < 128) {
            for case in switch.cases.iter().filter(|case| is_outside(case, ValueRange::of_type(narrow))) {
                let ty = written.ty.unqualified().quoted();
                let field = written.bit_field().map(|field| format!("{} bits of ", field.width)).unwrap_or_default();
                warning!(
                    self.diagnostics,
                    SWITCH_OUTSIDE_RANGE,
                    loc_of(case),
                    "case value is outside the range of {field}{ty}"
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
        let mut missing = body.enumerators.iter().filter(|enumerator| {
            !is_handled(enumerator.value.get()) && !enumerator.flags.contains(AttributeFlags::UNUSED)
        });
        let names: Vec<_> =
            missing.by_ref().take(MAX_NAMED).map(|enumerator| format!("'{}'", enumerator.name)).collect();
        if !names.is_empty() {
            let more = match missing.count() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            let message = format_args!("missing case: the 'switch' does not handle {}{more}", names.join(", "));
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
                    format_args!("case value {value} matches no enumerator of '{tag}'"),
                );
            }
        }
    }
}

enum FirstInBody {
    Code(Loc),
    /// A label, or what may hold one: loops and `if`s are wrapped around cases on purpose.
    Label,
}

/// `None` if the statement does nothing and has no label.
fn first_in_body(statement: &Stmt) -> Option<FirstInBody> {
    match statement.kind {
        StmtKind::Block(block) => block.statements.iter().find_map(first_in_body),
        StmtKind::Declarations(list) => {
            let mut automatic = list.iter().filter(|declared| declared.symbol.is(SymbolFlags::AUTOMATIC));
            let initialized = automatic.find(|declared| declared.initializer.is_some())?;
            Some(FirstInBody::Code(initialized.loc))
        }
        StmtKind::Expr(expr) if expr.is(ExprFlags::SIDE_EFFECTS) => Some(FirstInBody::Code(statement.loc)),
        StmtKind::Return(_) | StmtKind::Goto(_) | StmtKind::Asm(_) => Some(FirstInBody::Code(statement.loc)),
        StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Function(_) => None,
        _ => Some(FirstInBody::Label),
    }
}
