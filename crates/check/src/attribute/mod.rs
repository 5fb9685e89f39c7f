//! Attributes.

use ctyck_parser::ast;
use ctyck_scope::{Attributes, Type};
use ctyck_source::Name;
use ctyck_source::builtins::Subjects;
use smallvec::SmallVec;

use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(crate) fn apply_attributes(
        &mut self,
        _: ast::Attributes<'a>,
        _: Subjects,
        _: Option<Name>,
        _: &mut Type,
        _: &mut Attributes,
    ) {
    }

    pub(crate) fn type_attributes(
        &mut self,
        _: ast::Attributes<'a>,
        ty: Type,
        _: &mut SmallVec<[ast::Attribute<'a>; 2]>,
    ) -> Type {
        ty
    }

    pub(crate) fn statement_attributes(&mut self, _: ast::Attributes<'a>, _: bool) -> bool {
        false
    }

    pub(crate) fn has_attribute(&mut self, _: &'a ast::HasAttribute<'a>) -> bool {
        false
    }
}
