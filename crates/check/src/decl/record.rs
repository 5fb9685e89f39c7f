//! Structs and unions (C17 6.7.2.1).

use ctyck_diagnostics::{error, pedwarn, warning};
use ctyck_parser::ast::{self, RecordKind, SpecifierKind};
use ctyck_scope::{AttributeFlags, Attributes, Field, Length, RecordOptions, Tag, TagKind, Type};
use ctyck_source::Loc;
use ctyck_target::IntKind;
use ctyck_target::builtins::Subjects;
use smallvec::SmallVec;

use super::Place;
use super::declarator::Subject;
use super::specifiers::Specified;
use crate::Check;
use crate::constant::{as_u64, is_negative};

type Fields = SmallVec<[Field; 16]>;

impl<'a> Check<'_, 'a> {
    pub(super) fn record_specifier(&mut self, record: &'a ast::Record<'a>, keyword: Loc, is_bare: bool) -> Type {
        let kind = if record.kind == RecordKind::Struct { TagKind::Struct } else { TagKind::Union };
        match (&record.body, record.tag) {
            (Some(body), _) => self.record_definition(record, body, kind, keyword),
            (None, Some(name)) => match self.mention_tag(kind, name, is_bare) {
                Some(tag) if is_bare => self.scopes.tag_type(tag),
                Some(tag) => self.use_tag(tag, name.loc),
                None => self.error_type(),
            },
            (None, None) => self.error_type(),
        }
    }

    fn record_definition(
        &mut self,
        record: &'a ast::Record<'a>,
        syntax: &'a ast::RecordBody<'a>,
        kind: TagKind,
        keyword: Loc,
    ) -> Type {
        let opened = self.open_tag(kind, record.tag, keyword);
        let (tag, loc) = (opened.tag, record.tag.map_or(keyword, |name| name.loc));
        let was_faulty = std::mem::take(&mut self.is_faulty);
        let mut fields = Fields::new();
        for member in syntax.members {
            match member {
                ast::Member::Declaration(declaration) => {
                    self.extension_if(declaration.is_extension, |check| {
                        check.member_declaration(declaration, tag, &mut fields)
                    });
                }
                ast::Member::StaticAssert(assertion) => self.static_assertion(assertion),
                ast::Member::Empty(loc) => {
                    pedantic!(self, *loc, "ISO C does not allow an extra ';' in a struct or union")
                }
            }
        }
        self.check_flexible_arrays(kind, &mut fields);
        let is_named = |field: &Field| field.name.is_some() || field.width.is_none();
        if !syntax.is_recovered && !self.is_faulty && !fields.iter().any(is_named) {
            pedantic!(self, loc, "ISO C needs a named member in '{tag}'");
        }

        let mut attributes = Attributes::default();
        let subject = if kind == TagKind::Struct { Subjects::STRUCT } else { Subjects::UNION };
        let mut ty = self.scopes.tag_type(tag);
        self.apply_attributes(record.attributes, subject, tag.name(), &mut ty, &mut attributes);
        let attributes =
            (attributes != Attributes::default()).then(|| self.scopes.types.store(attributes, tag.is_temporary()));
        let options =
            RecordOptions { loc, attributes, pack: syntax.pack, has_errors: syntax.is_recovered || self.is_faulty };
        self.is_faulty |= was_faulty;
        let (body, repeats) = self.scopes.types.lay_out(tag, &fields, options);
        for (again, first) in repeats {
            let name = again.name.map_or("", |name| name.as_str());
            error!(self.diagnostics, INVALID_MEMBER, again.loc, "'{tag}' already has a member '{name}'")
                .note(first.loc, format_args!("the first '{name}' is here"));
        }
        if self.is_too_large(body.size) {
            error!(self.diagnostics, INVALID_MEMBER, loc, "'{tag}' is too large");
        }
        if self.references.is_some() {
            for (member, name) in body.members.iter().filter_map(|member| Some((member, member.name?))) {
                self.note_reference(name, member.loc, member.ty, member.loc, Some(member.offset));
            }
        }
        self.close_tag(opened, body)
    }

    fn member_declaration(&mut self, declaration: &'a ast::MemberDeclaration<'a>, tag: Tag, fields: &mut Fields) {
        let specified = self.specifiers(declaration.specifiers, Place::Member, false);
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
        let takes_any = self.dialect.ms_extensions || self.dialect.plan9_extensions;
        if !ty.is_record() || !takes_any && !specified.list.iter().any(is_untagged) {
            if !ty.holds_error() {
                pedwarn!(self.diagnostics, EMPTY_DECLARATION, loc, "this declaration does not declare a member");
            }
            return None;
        }
        if !self.dialect.c11() {
            pedantic!(self, loc, "ISO C before C11 does not have anonymous structs and unions");
        }
        if !ty.is_complete() {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "an anonymous member has the incomplete type {}",
                ty.quoted()
            );
            ty = self.error_type();
        }
        let align = self.specified_alignment(specified, ty, loc);
        let attributes =
            align.map(|_| self.scopes.types.store(Attributes { align, ..Attributes::default() }, tag.is_temporary()));
        Some(Field { name: None, loc, ty, width: None, attributes })
    }

    fn field(&mut self, specified: &Specified<'a>, member: &'a ast::MemberDeclarator<'a>, tag: Tag) -> Field {
        let declarator = &member.declarator;
        let (name, loc, subject) = (declarator.name, declarator.loc, Subject(declarator));
        self.complain_of_implicit_int(specified, name, loc);
        let mut shape = self.declarator(specified, declarator, Place::Member, None);
        let mut attributes = self.declaration_attributes(specified, declarator, Subjects::FIELD, &mut shape);
        let mut ty = shape.ty;
        let width = member.width.and_then(|width| self.bit_field_width(width, declarator, ty));
        if member.width.is_some() {
            self.forbid_alignas(specified, "a bit-field", loc);
        } else if let Some(align) = self.specified_alignment(specified, ty, loc) {
            let attributes = attributes.get_or_insert_default();
            attributes.align = attributes.align.max(Some(align));
        }
        if member.width.is_some() && width.is_none() {
            ty = self.error_type();
        } else if ty.is_function() {
            error!(self.diagnostics, INVALID_MEMBER, loc, "the member {subject} is declared as a function");
            ty = self.error_type();
        } else if !ty.is_complete() && !ty.is_array() {
            if !self.diagnostics.lacks_header() {
                error!(
                    self.diagnostics,
                    INCOMPLETE_TYPE,
                    loc,
                    "the member {subject} has the incomplete type {}",
                    ty.quoted()
                );
            }
            ty = self.error_type();
        } else if ty.is_variably_modified() && self.scopes.depth() == 0 {
            error!(
                self.diagnostics,
                NOT_CONSTANT,
                loc,
                "the member {subject} has the variably modified type {} at file scope",
                ty.quoted()
            );
            ty = self.error_type();
        } else if ty.is_variably_modified() {
            pedantic!(self, loc, "ISO C forbids the member {subject} to have a variably modified type");
        } else if let Some(space) = ty.innermost_element().address_space() {
            error!(self.diagnostics, INVALID_SPECIFIERS, loc, "a member cannot be in the address space '{space}'");
        }
        let attributes = attributes.map(|attributes| self.scopes.types.store(attributes, tag.is_temporary()));
        Field { name, loc, ty, width, attributes }
    }

    // C17 6.7.2.1p4, p5
    fn bit_field_width(&mut self, width: &'a ast::Expr<'a>, declarator: &ast::Declarator, ty: Type) -> Option<u16> {
        let loc = declarator.loc;
        let field =
            || declarator.name.map_or("an unnamed bit-field".to_owned(), |name| format!("the bit-field '{name}'"));
        let value = self.integer_constant(width, "the width of a bit-field")?;
        let Some(integer) = ty.integer().filter(|_| !ty.is_atomic()) else {
            if !ty.holds_error() {
                error!(
                    self.diagnostics,
                    INVALID_MEMBER,
                    loc,
                    "{} has the type {}, which is not a complete, non-atomic integer type",
                    field(),
                    ty.quoted()
                );
            }
            return None;
        };
        let is_standard = matches!(ty.int_kind(), Some(IntKind::Int | IntKind::UnsignedInt | IntKind::Bool))
            || integer.kind.is_none();
        if !is_standard && !self.dialect.c99() {
            pedantic!(self, loc, "the type of {} is a GNU extension", field());
        }
        match as_u64(value) {
            _ if is_negative(value) => {
                error!(self.diagnostics, INVALID_MEMBER, loc, "the width of {} is negative", field())
            }
            Some(0) if declarator.name.is_some() => {
                error!(self.diagnostics, INVALID_MEMBER, loc, "{} has a name, so its width cannot be zero", field())
            }
            Some(width) if width <= integer.bits.into() => {
                let narrowed = ctyck_scope::Integer { bits: width.max(1) as u16, ..integer };
                let enumerators = ty.tag().and_then(Tag::body).map(|body| body.enumerators).unwrap_or_default();
                if width > 0
                    && !enumerators.iter().all(|enumerator| narrowed.holds(enumerator.value.get(), integer.is_signed))
                {
                    warning!(
                        self.diagnostics,
                        BITFIELD_WIDTH,
                        loc,
                        "{} is narrower than the values of its type",
                        field()
                    );
                }
                return Some(width as u16);
            }
            _ => error!(
                self.diagnostics,
                INVALID_MEMBER,
                loc,
                "the width of {} exceeds the {} bits of its type",
                field(),
                integer.bits
            ),
        };
        None
    }

    // C17 6.7.2.1p3, p18
    fn check_flexible_arrays(&mut self, kind: TagKind, fields: &mut Fields) {
        let (count, mut has_named) = (fields.len(), false);
        for (index, field) in fields.iter_mut().enumerate() {
            let Field { loc, ty, .. } = *field;
            if ty.length() == Some(Length::Incomplete) {
                if kind == TagKind::Union {
                    pedantic!(self, loc, "a flexible array member in a union is a GNU extension");
                } else if index + 1 < count {
                    error!(self.diagnostics, INVALID_MEMBER, loc, "a flexible array member must be the last member");
                    field.ty = self.error_type();
                } else if !has_named {
                    pedantic!(
                        self,
                        loc,
                        "a flexible array member in a struct with no other named member is a GNU extension"
                    );
                } else if !self.dialect.c99() {
                    pedantic!(self, loc, "ISO C90 does not have flexible array members");
                }
            } else if kind == TagKind::Struct
                && ty.record().and_then(Tag::body).is_some_and(|body| body.has_flexible_array)
            {
                pedantic!(
                    self,
                    loc,
                    "ISO C forbids a member of the type {}, which has a flexible array member",
                    ty.quoted()
                );
            }
            has_named |= field.name.is_some() || field.width.is_none();
        }
    }

    /// `transparent_union` on a typedef, as glibc has it, marks the union itself.
    pub(super) fn make_transparent(&mut self, ty: Type) {
        let Some((tag, mut body)) = ty.record().and_then(|tag| Some((tag, tag.body()?))) else { return };
        let mut attributes = body.attributes.map(|attributes| attributes.get()).unwrap_or_default();
        attributes.flags |= AttributeFlags::TRANSPARENT_UNION;
        body.attributes = Some(self.scopes.types.store(attributes, tag.is_temporary()));
        self.scopes.complete_tag(tag, body);
    }
}
