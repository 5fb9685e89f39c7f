//! The member declarations of a struct or union (C17 6.7.2.1).

use ctyck_diagnostics::{error, pedwarn};
use ctyck_parser::ast::{self, SpecifierKind};
use ctyck_scope::{Attributes, Field, Tag, Type};
use ctyck_source::Loc;
use ctyck_target::builtins::Subjects;

use super::DeclarationContext;
use super::declarator::DeclaratorName;
use super::record::Fields;
use super::specifiers::Specified;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn read_members(&mut self, body: &'a ast::RecordBody<'a>, tag: Tag, fields: &mut Fields) {
        for member in body.members {
            match member {
                ast::Member::Declaration(declaration) => {
                    self.extension_if(declaration.is_extension, |check| {
                        check.member_declaration(declaration, tag, fields)
                    });
                }
                ast::Member::StaticAssert(assertion) => self.static_assertion(assertion),
                ast::Member::Empty(loc) => {
                    pedantic!(self, *loc, "ISO C does not allow an extra ';' in a struct or union");
                }
            }
        }
    }

    fn member_declaration(&mut self, declaration: &'a ast::MemberDeclaration<'a>, tag: Tag, fields: &mut Fields) {
        let specified =
            self.specifiers(declaration.specifiers, DeclarationContext::Member, declaration.declarators.is_empty());
        if declaration.declarators.is_empty() {
            fields.extend(self.anonymous_member(&specified, declaration.loc, tag));
        }
        for member in declaration.declarators {
            fields.push(self.field(&specified, member, tag));
        }
    }

    // C17 6.7.2.1p13
    fn anonymous_member(&mut self, specified: &Specified<'a>, loc: Loc, tag: Tag) -> Option<Field> {
        let mut ty = specified.ty;
        let is_untagged = |specifier: &ast::Specifier| matches!(specifier.kind, SpecifierKind::Record(record) if record.tag.is_none());
        let allows_tags = self.dialect.ms_extensions || self.dialect.plan9_extensions;
        let is_anonymous = ty.is_record() && (allows_tags || specified.list.iter().any(is_untagged));
        if !is_anonymous {
            if !ty.holds_error() {
                pedwarn!(self.diagnostics, EMPTY_DECLARATION, loc, "empty declaration: no member is declared here");
            }
            return None;
        }
        since!(self, C11, loc, "ISO C before C11 does not have anonymous structs and unions");
        if !ty.is_complete() {
            error!(self.diagnostics, INCOMPLETE_TYPE, loc, "anonymous member has the incomplete type {}", ty.quoted());
            ty = self.error_type();
        }
        let align = self.specified_alignment(specified, ty, loc);
        let mut attributes = None;
        if align.is_some() {
            let aligned = Attributes { align, ..Attributes::default() };
            attributes = Some(self.scopes.types.store(aligned, tag.is_temporary()));
        }
        Some(Field { name: None, loc, ty, width: None, attributes })
    }

    fn field(&mut self, specified: &Specified<'a>, member: &'a ast::MemberDeclarator<'a>, tag: Tag) -> Field {
        let declarator = &member.declarator;
        let name = declarator.name;
        let loc = declarator.loc;
        self.report_implicit_int(specified, name, loc);
        let mut derived = self.declarator(specified, declarator, DeclarationContext::Member, None);
        let mut attributes = self.declaration_attributes(specified, declarator, Subjects::FIELD, &mut derived);
        let ty = if member.width.is_some() { self.bit_field_type(specified, derived.ty) } else { derived.ty };
        let width = member.width.and_then(|width| self.bit_field_width(width, declarator, ty));
        if member.width.is_some() {
            self.forbid_alignas(specified, "a bit-field", loc);
        } else if let Some(align) = self.specified_alignment(specified, ty, loc) {
            let attributes = attributes.get_or_insert_default();
            attributes.align = attributes.align.max(Some(align));
        }
        let has_invalid_width = member.width.is_some() && width.is_none();
        let ty = if has_invalid_width { self.error_type() } else { self.checked_member_type(ty, declarator) };
        let attributes = attributes.map(|attributes| self.scopes.types.store(attributes, tag.is_temporary()));
        Field { name, loc, ty, width, attributes }
    }

    /// Whether a typedef was written with `signed` is not kept, so `-funsigned-bitfields` leaves each as it is.
    fn bit_field_type(&self, specified: &Specified, ty: Type) -> Type {
        let keeps_sign = |specifier: &ast::Specifier| {
            matches!(specifier.kind, SpecifierKind::Basic(ast::BasicType::Signed) | SpecifierKind::TypedefName(_))
        };
        match ty.int_kind() {
            Some(kind)
                if self.dialect.unsigned_bit_fields && !ty.is_enum() && !specified.list.iter().any(keeps_sign) =>
            {
                self.scopes.types.integer(kind.unsigned()).qualified(ty.qualifiers())
            }
            _ => ty,
        }
    }

    /// `ty`, or the error type if no member can have it (C17 6.7.2.1p3, p9).
    #[inline]
    fn checked_member_type(&mut self, ty: Type, declarator: &ast::Declarator) -> Type {
        let name = DeclaratorName(declarator);
        let loc = declarator.loc;
        if ty.is_function() {
            error!(self.diagnostics, INVALID_MEMBER, loc, "member {name} cannot be a function; use a function pointer");
            return self.error_type();
        }
        if !ty.is_complete() && !ty.is_array() {
            if !self.diagnostics.lacks_header() {
                error!(self.diagnostics, INCOMPLETE_TYPE, loc, "member {name} has the incomplete type {}", ty.quoted());
            }
            return self.error_type();
        }
        if ty.is_variably_modified() && self.is_file_scope() {
            error!(
                self.diagnostics,
                NOT_CONSTANT,
                loc,
                "variably modified type at file scope: member {name} has type {}",
                ty.quoted()
            );
            return self.error_type();
        }
        if ty.is_variably_modified() {
            pedantic!(self, loc, "ISO C does not allow the member {name} to have a variably modified type");
        } else if let Some(space) = ty.innermost_element().address_space() {
            error!(self.diagnostics, INVALID_SPECIFIERS, loc, "a member cannot be in the address space '{space}'");
        }
        ty
    }
}
