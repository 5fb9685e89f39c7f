//! Structs and unions (C17 6.7.2.1).

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, RecordKind};
use ctyck_scope::{AttributeFlags, Attributes, Field, Length, RecordOptions, Slot, Tag, TagKind, Type};
use ctyck_source::Loc;
use ctyck_target::builtins::Subjects;
use smallvec::SmallVec;

use super::array::has_flexible_array;
use crate::{Check, Referent, Role};

pub(super) type Fields = SmallVec<[Field; 16]>;

impl<'a> Check<'_, 'a> {
    pub(super) fn record_specifier(&mut self, record: &'a ast::Record<'a>, keyword: Loc, is_bare: bool) -> Type {
        let kind = if record.kind == RecordKind::Struct { TagKind::Struct } else { TagKind::Union };
        match (&record.body, record.tag) {
            (Some(body), _) => self.record_definition(record, body, kind, keyword),
            (None, Some(name)) => match self.mention_tag(kind, name, is_bare) {
                Some(tag) if is_bare => {
                    self.refer(name.loc, Referent::Tag(tag), Role::Declaration);
                    self.scopes.tag_type(tag)
                }
                Some(tag) => self.use_tag(tag, name.loc),
                None => self.error_type(),
            },
            (None, None) => self.error_type(),
        }
    }

    #[inline(never)]
    fn record_definition(
        &mut self,
        record: &'a ast::Record<'a>,
        syntax: &'a ast::RecordBody<'a>,
        kind: TagKind,
        keyword: Loc,
    ) -> Type {
        let opened = self.open_tag(kind, record.tag, keyword);
        let tag = opened.tag;
        let loc = record.tag.map_or(keyword, |name| name.loc);
        let had_errors = std::mem::take(&mut self.has_errors);
        let mut fields = Fields::new();
        self.read_members(syntax, tag, &mut fields);
        self.check_flexible_arrays(kind, &mut fields);
        if !syntax.is_recovered && !self.has_errors && !fields.iter().any(has_named_member) {
            pedantic!(self, loc, "ISO C requires at least one named member in '{tag}'");
        }

        let attributes = self.record_attributes(record.attributes, tag, syntax.pack.is_big_endian);

        let pack = Some(u32::from(syntax.pack.pack)).filter(|&pack| pack > 0);
        let options = RecordOptions { loc, attributes, pack, has_errors: syntax.is_recovered || self.has_errors };
        self.has_errors |= had_errors;
        let (body, duplicates) = self.scopes.types.lay_out(tag, &fields, options);
        for (again, first) in duplicates {
            let name = again.name.map_or("", |name| name.as_str());
            error!(self.diagnostics, INVALID_MEMBER, again.loc, "duplicate member '{name}' in '{tag}'")
                .note(first.loc, format_args!("the first '{name}' is here"));
        }
        if self.is_too_large(body.size) {
            error!(self.diagnostics, INVALID_MEMBER, loc, "'{tag}' is too large");
        }
        self.warn_of_layout(tag, &body, syntax.close);
        if self.warns_of_cxx() {
            self.check_members_for_cxx(tag, &body, syntax);
        }
        if self.watch.is_some() {
            for member in body.members.iter() {
                if let Some(name) = member.name {
                    self.refer(member.loc, Referent::member(name, member, member.offset), Role::Definition);
                }
            }
        }
        self.close_tag(opened, body)
    }

    /// `is_big_endian`: what `#pragma scalar_storage_order` says.
    fn record_attributes(
        &mut self,
        list: ast::Attributes<'a>,
        tag: Tag,
        is_big_endian: Option<bool>,
    ) -> Option<Slot<Attributes>> {
        let subject = if tag.kind() == TagKind::Struct { Subjects::STRUCT } else { Subjects::UNION };
        let mut attributes = Attributes::default();
        let mut ty = self.scopes.tag_type(tag);
        self.apply_attributes(list, subject, tag.name(), &mut ty, &mut attributes);
        let by_pragma = is_big_endian.map(|is_big_endian| is_big_endian != self.target.triple.is_big_endian);
        if by_pragma.unwrap_or(self.target.reverses_storage_order)
            && !attributes.flags.contains(AttributeFlags::STORAGE_ORDER)
        {
            attributes.flags |= AttributeFlags::REVERSED;
        }
        if attributes == Attributes::default() {
            return None;
        }
        Some(self.scopes.types.store(attributes, tag.is_temporary()))
    }

    // C17 6.7.2.1p3, p18
    fn check_flexible_arrays(&mut self, kind: TagKind, fields: &mut Fields) {
        let count = fields.len();
        let mut has_named = false;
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
                } else {
                    since!(self, C99, loc, "ISO C90 does not have flexible array members");
                }
            } else if kind == TagKind::Struct && has_flexible_array(ty) {
                pedantic!(
                    self,
                    loc,
                    "ISO C forbids a member of the type {}, which has a flexible array member",
                    ty.quoted()
                );
            }
            has_named |= has_named_member(field);
        }
    }

    /// `transparent_union` on a typedef, as glibc has it, marks the union itself.
    pub(super) fn make_transparent(&mut self, ty: Type) {
        let Some(tag) = ty.record() else { return };
        let Some(mut body) = tag.body() else { return };
        let mut attributes = body.attributes.map(|attributes| attributes.get()).unwrap_or_default();
        attributes.flags |= AttributeFlags::TRANSPARENT_UNION;
        body.attributes = Some(self.scopes.types.store(attributes, tag.is_temporary()));
        self.scopes.complete_tag(tag, body);
    }
}

/// Whether the field has a name, or is an anonymous struct or union.
fn has_named_member(field: &Field) -> bool {
    field.name.is_some() || field.width.is_none()
}
