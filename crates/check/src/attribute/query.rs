//! `__builtin_has_attribute`, for the attributes that the checker keeps.

use ctyck_diagnostics::error;
use ctyck_parser::ast;
use ctyck_scope::{Attributes, Slot, Tag};
use ctyck_source::Keyword;
use ctyck_target::builtins::AttributeKind;
use ctyck_typed::ExprKind;

use super::symbol::flag_of;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(crate) fn has_attribute(&mut self, query: &'a ast::HasAttribute<'a>) -> bool {
        let (ty, own) = match query.operand {
            ast::TypeOrExpr::Type(name) => (self.unevaluated_type_name(name), None),
            ast::TypeOrExpr::Expr(operand) => {
                let operand = self.unevaluated(|check| check.expr(operand));
                match operand.kind {
                    ExprKind::Symbol(symbol) => (operand.ty, symbol.get().attributes),
                    ExprKind::Member(_, member) => (operand.ty, member.get().attributes),
                    _ => (operand.ty, None),
                }
            }
        };
        let of_tag = ty.tag().and_then(Tag::body).and_then(|body| body.attributes);
        let held = [own, of_tag].into_iter().flatten().map(Slot::get).fold(Attributes::default(), Attributes::merged);

        let ast::Identifier { name, loc } = query.attribute.name;
        let Some(kind) = self.attribute_kind(&query.attribute) else {
            if name != Keyword::Skipped.name() {
                error!(self.diagnostics, INVALID_ATTRIBUTE, loc, "unknown attribute '{name}'");
            }
            return false;
        };
        let first = query.attribute.arguments.and_then(<[_]>::first);
        let mut number = || first.and_then(|argument| self.integer_if_any(argument).ok()?);
        let has_size = |size: Option<u64>, asked: Option<i128>| {
            size.is_some_and(|size| asked.is_none_or(|asked| asked == size.into()))
        };
        match kind {
            AttributeKind::Aligned => {
                let of_type = if ty.has_explicit_align() { Some(ty.align()) } else { None };
                has_size(held.align.or(of_type).map(u64::from), number())
            }
            AttributeKind::VectorSize => {
                let vector_size = if ty.is_vector() { ty.size() } else { None };
                has_size(vector_size, number())
            }
            AttributeKind::Nonnull => match number() {
                Some(position @ 1..=64) => held.nonnull & (1 << (position - 1)) != 0,
                _ => held.nonnull != 0,
            },
            AttributeKind::MayAlias if ty.may_alias() => true,
            AttributeKind::Alias => held.alias.is_some(),
            AttributeKind::Cleanup => held.cleanup.is_some(),
            AttributeKind::CountedBy => held.counted_by.is_some(),
            AttributeKind::Format => held.format.is_some(),
            AttributeKind::FormatArg => held.format_arg.is_some(),
            AttributeKind::Section => held.section.is_some(),
            AttributeKind::Sentinel => held.sentinel.is_some(),
            _ => flag_of(kind).is_some_and(|flag| held.flags.contains(flag)),
        }
    }
}
