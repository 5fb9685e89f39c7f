//! Defining labels and jumping to them (C17 6.8.1, 6.8.6.1).

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, Identifier, LabelKind};
use ctyck_scope::{AttributeFlags, Attributes};
use ctyck_source::{Loc, Name};
use ctyck_target::builtins::Subjects;
use ctyck_typed::{Expr, ExprFlags, ExprKind, LabelId, Labeled, StmtKind};

use super::jumps::{Barrier, Goto};
use crate::expr::Hint;
use crate::{Check, Referent, Role};

impl<'a> Check<'_, 'a> {
    pub(super) fn labeled(&mut self, syntax: &'a ast::Labeled<'a>) -> StmtKind<'a> {
        let arena = self.arena;
        let labels = &*arena.alloc_slice_fill_iter(syntax.labels.iter().map(|label| {
            let (id, name) = match label.kind {
                LabelKind::Named(name) => (self.define_label(name, label.loc), Some(name)),
                _ => (self.switch_label(label), None),
            };
            if !label.attributes.is_empty() {
                let mut attributes = Attributes::default();
                let mut no_type = self.scopes.types.void;
                self.apply_attributes(label.attributes, Subjects::LABEL, name, &mut no_type, &mut attributes);
                self.jumps.labels[id.0 as usize].info.is_used |= attributes.flags.contains(AttributeFlags::UNUSED);
            }
            id
        }));

        let statement = syntax.statement.map(|statement| &*arena.alloc(self.named_statement(labels, statement)));
        StmtKind::Labeled(arena.alloc(Labeled { labels, statement }))
    }

    fn define_label(&mut self, name: Name, loc: Loc) -> LabelId {
        let id = self.jumps.label_named(name, loc);
        self.jumps.has_named_label = true;
        self.refer(loc, Referent::Label(name, id), Role::Definition);
        let barrier = self.jumps.barrier();
        let nesting = self.jumps.nesting;
        let label = &mut self.jumps.labels[id.0 as usize];
        if label.info.is_defined || label.nesting != nesting {
            error!(self.diagnostics, INVALID_LABEL, loc, "redefinition of label '{name}'")
                .note(label.info.loc, format_args!("it first appears here"));
        } else {
            label.info.is_defined = true;
            label.info.loc = loc;
            label.barrier = barrier;
        }
        id
    }

    pub(super) fn declare_local_labels(&mut self, labels: &[Identifier]) {
        for (index, &Identifier { name, loc }) in labels.iter().enumerate() {
            if index == 0 {
                pedantic!(self, loc, "ISO C does not have '__label__'");
            }
            if labels[..index].iter().any(|earlier| earlier.name == name) {
                error!(self.diagnostics, INVALID_LABEL, loc, "redeclaration of local label '{name}'");
                continue;
            }
            let id = self.jumps.add_label(Some(name), loc);
            self.refer(loc, Referent::Label(name, id), Role::Declaration);
            self.jumps.local_labels.push((name, id));
        }
    }

    fn use_label(&mut self, Identifier { name, loc }: Identifier) -> LabelId {
        let id = self.jumps.label_named(name, loc);
        self.refer(loc, Referent::Label(name, id), Role::Use);
        let nesting = self.jumps.nesting;
        let label = &mut self.jumps.labels[id.0 as usize];
        label.first_use.get_or_insert(loc);
        label.info.is_used = true;
        label.info.is_nonlocal |= label.nesting != nesting;
        id
    }

    pub(super) fn goto(&mut self, label: Identifier, loc: Loc) -> LabelId {
        let id = self.use_label(label);
        let barrier = self.jumps.barrier();
        self.jumps.function.gotos.push(Goto { target: id, loc, barrier });
        id
    }

    pub(super) fn computed_goto(&mut self, target: &'a ast::Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        pedantic!(self, loc, "ISO C does not have computed 'goto'");
        let target = self.value(target);
        if !target.ty.is_pointer() && !target.is(ExprFlags::NULL_POINTER_CONSTANT) && !target.ty.holds_error() {
            return fail!(
                self,
                INVALID_JUMP,
                target.start(),
                "a computed 'goto' needs a pointer, not {}",
                target.ty.quoted()
            );
        }
        let pointer = self.scopes.types.pointer(self.scopes.types.void);
        if target.ty.is_pointer() { target } else { self.convert(target, pointer) }
    }

    pub(crate) fn label_address(&mut self, label: Identifier, loc: Loc) -> &'a Expr<'a> {
        if self.function.is_none() {
            return fail!(self, INVALID_LABEL, loc, "address of label '{}' taken outside a function", label.name);
        }
        pedantic!(self, loc, "ISO C does not allow taking the address of a label");
        let id = self.use_label(label);
        self.jumps.labels[id.0 as usize].info.is_address_taken = true;
        let ty = self.scopes.types.pointer(self.scopes.types.void);
        self.node(ExprKind::LabelAddress(id), ty, loc, ExprFlags::empty())
    }

    /// At the end of a function, when all its labels are known.
    pub(super) fn check_jumps(&mut self) {
        let is_recovered = self.function.as_ref().is_some_and(|function| function.is_recovered);
        if !is_recovered {
            self.report_undefined_labels();
        }
        for goto in &self.jumps.function.gotos {
            let label = &self.jumps.labels[goto.target.0 as usize];
            if label.info.is_defined
                && let Some(barrier) = self.jumps.entered(goto.barrier, label.barrier)
            {
                self.report_entry("'goto'", barrier, goto.loc);
            }
        }
    }

    fn report_undefined_labels(&self) {
        let jumps = &self.jumps;
        let own_labels =
            || jumps.labels[jumps.function.first_label..].iter().filter(|label| label.nesting == jumps.nesting);
        for (index, label) in own_labels().filter(|label| !label.info.is_defined).enumerate() {
            let (Some(name), Some(loc)) = (label.info.name, label.first_use) else { continue };
            let defined = own_labels().filter(|label| label.info.is_defined).filter_map(|label| label.info.name);
            // A search for each undefined label would take quadratic time.
            let hint = if index == 0 { Hint::nearest(name, defined) } else { Hint::None };
            let report = error!(self.diagnostics, INVALID_LABEL, loc, "undefined label '{name}'{hint}");
            hint.apply(report, name, loc);
        }
    }

    pub(super) fn report_entry(&self, jump: &str, barrier: Barrier, loc: Loc) {
        match barrier.name {
            Some(name) => error!(
                self.diagnostics,
                INVALID_JUMP, loc, "{jump} jumps into the scope of '{name}', which has a variably modified type"
            )
            .note(barrier.loc, format_args!("'{name}' is declared here")),
            None => error!(self.diagnostics, INVALID_JUMP, loc, "{jump} jumps into a statement expression")
                .note(barrier.loc, format_args!("the statement expression starts here")),
        };
    }
}
