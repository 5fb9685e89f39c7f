//! Enums (C23 6.7.3.3).

use ctyck_diagnostics::error;
use ctyck_parser::ast;
use ctyck_scope::{
    AttributeFlags, Attributes, Body, ConstantPart, Enumerator, Integer, StoredValue, Symbol, SymbolData, SymbolKind,
    Tag, TagKind, Type, Wide,
};
use ctyck_source::Loc;
use ctyck_target::IntKind;
use ctyck_target::builtins::Subjects;

use super::tag::Opened;
use crate::Check;

/// An enumerator's value, and the type that it has while the list is being read.
#[derive(Clone, Copy)]
struct Value {
    value: i128,
    ty: Type,
}

impl Value {
    fn fits(self, ty: Type) -> bool {
        let is_signed = self.ty.integer().is_some_and(|integer| integer.is_signed);
        ty.integer().is_some_and(|integer| integer.holds(self.value, is_signed))
    }
}

impl<'a> Check<'_, 'a> {
    pub(super) fn enum_specifier(&mut self, syntax: &'a ast::Enum<'a>, keyword: Loc, is_bare: bool) -> Type {
        let fixed = syntax.underlying.and_then(|type_name| self.fixed_underlying(type_name));
        let (None, Some(name)) = (&syntax.body, syntax.tag) else {
            return self.enum_definition(syntax, fixed, keyword);
        };
        let visible = self.scopes.find_tag(name.name).map(|found| found.item.kind());
        let is_new = visible.is_none();
        // Unlike `struct s;`, a plain `enum e;` names the enum that is in sight, if there is one.
        let declares = is_bare && (fixed.is_some() || visible != Some(TagKind::Enum));
        let Some(tag) = self.mention_tag(TagKind::Enum, name, declares) else {
            return self.error_type();
        };
        match fixed {
            Some(_) if !is_bare => {
                error!(
                    self.diagnostics,
                    INVALID_ENUM,
                    name.loc,
                    "an enum's underlying type may be given only where it is defined or declared alone"
                );
            }
            Some(fixed) => self.fix_underlying(tag, Some(fixed), is_new, name.loc),
            None if self.diagnostics.may_warn(ctyck_diagnostics::catalog::PEDANTIC) && tag.body().is_none() => {
                pedantic!(self, name.loc, "ISO C forbids naming '{tag}' before its enumerators");
            }
            None => {}
        }
        self.use_tag(tag, name.loc)
    }

    fn fixed_underlying(&mut self, type_name: &'a ast::TypeName<'a>) -> Option<Type> {
        if !self.dialect.c23() {
            pedantic!(self, type_name.loc, "ISO C before C23 does not let an enum name its underlying type");
        }
        let ty = self.unevaluated_type_name(type_name).unqualified();
        if ty.int_kind().is_none() && !ty.holds_error() {
            error!(
                self.diagnostics,
                INVALID_ENUM,
                type_name.loc,
                "{} cannot be the underlying type of an enum",
                ty.quoted()
            );
        }
        Some(ty.canonical()).filter(|ty| ty.int_kind().is_some())
    }

    /// An enum with a fixed type is complete at once, and all its declarations must agree on that type.
    fn fix_underlying(&mut self, tag: Tag, fixed: Option<Type>, is_new: bool, loc: Loc) {
        let earlier = tag.body().filter(|body| body.has_fixed_underlying).and_then(|body| body.underlying);
        if earlier != fixed && !is_new && tag.loc() != loc {
            error!(
                self.diagnostics,
                REDECLARATION, loc, "the declarations of '{tag}' do not agree on its underlying type"
            )
            .note(tag.loc(), format_args!("the earlier one is here"));
        }
        if let Some(fixed) = fixed.filter(|_| tag.body().is_none()) {
            let mut body = enum_body(fixed, loc);
            (body.has_fixed_underlying, body.awaits_enumerators) = (true, true);
            self.scopes.complete_tag(tag, body);
        }
    }

    fn enum_definition(&mut self, syntax: &'a ast::Enum<'a>, fixed: Option<Type>, keyword: Loc) -> Type {
        let Some(list) = &syntax.body else { return self.error_type() };
        let opened = self.open_tag(TagKind::Enum, syntax.tag, keyword);
        let (tag, loc) = (opened.tag, syntax.tag.map_or(keyword, |name| name.loc));
        self.fix_underlying(tag, fixed, false, loc);
        if let Some(comma) = list.trailing_comma.filter(|_| !self.dialect.c99()) {
            pedantic!(self, comma, "ISO C90 forbids a comma after the last enumerator");
        }
        let ty = self.scopes.tag_type(opened.repeats.unwrap_or(tag));
        let mut declared = Vec::with_capacity(list.enumerators.len());
        let mut previous = None;
        for enumerator in list.enumerators {
            let value = self.enumerator_value(enumerator, previous, fixed);
            let symbol =
                self.declare_enumerator(enumerator, value, if fixed.is_some() { ty } else { value.ty }, opened, ty);
            declared.push((symbol, value));
            previous = Some(value);
        }

        let (mut attributes, mut by_mode) = (Attributes::default(), self.scopes.tag_type(tag));
        self.apply_attributes(syntax.attributes, Subjects::ENUM, tag.name(), &mut by_mode, &mut attributes);
        let is_short = self.target.short_enums || attributes.flags.contains(AttributeFlags::PACKED);
        let underlying = fixed.unwrap_or_else(|| self.smallest_underlying(&declared, is_short, by_mode, loc));
        let int = self.scopes.types.int();
        if fixed.is_none() && !declared.iter().all(|(_, value)| value.fits(int)) {
            declared.iter().for_each(|(symbol, _)| symbol.update(|data| data.ty = ty));
        }
        let enumerator = |&(symbol, value): &(Symbol, Value)| Enumerator {
            name: symbol.name(),
            loc: symbol.loc(),
            value: Wide::new(value.value),
            flags: symbol.attributes().flags,
        };
        let mut body = enum_body(underlying, loc);
        body.has_fixed_underlying = fixed.is_some();
        body.enumerators =
            self.scopes.types.store_all(&declared.iter().map(enumerator).collect::<Vec<_>>(), tag.is_temporary());
        body.attributes =
            (attributes != Attributes::default()).then(|| self.scopes.types.store(attributes, tag.is_temporary()));
        self.close_tag(opened, body)
    }

    fn enumerator_value(
        &mut self,
        enumerator: &'a ast::Enumerator<'a>,
        previous: Option<Value>,
        fixed: Option<Type>,
    ) -> Value {
        let ast::Identifier { name, loc } = enumerator.name;
        let int = self.scopes.types.int();
        let written = enumerator.value.and_then(|value| self.integer_constant(value, "the value of an enumerator"));
        let value = match (written, previous) {
            (Some(written), _) => Value { value: written.integer().unwrap_or(0), ty: self.promoted_type(written) },
            (None, None) => Value { value: 0, ty: int },
            (None, Some(Value { value, ty })) => {
                let next = Value { value: value.wrapping_add(1), ty };
                let is_signed = ty.integer().is_some_and(|integer| integer.is_signed);
                let wider = [8, 16].into_iter().filter_map(|size| self.scopes.types.integer_of_size(size, is_signed));
                let candidates = std::iter::once(ty).chain(wider.filter(|_| fixed.is_none()));
                let Some(ty) = candidates.into_iter().find(|&ty| next.fits(ty)) else {
                    error!(self.diagnostics, INVALID_ENUM, loc, "the value of '{name}' overflows {}", ty.quoted());
                    return Value { value: 0, ty };
                };
                Value { ty, ..next }
            }
        };
        match fixed {
            Some(ty) if value.fits(ty) => Value { ty, ..value },
            Some(ty) => {
                error!(
                    self.diagnostics,
                    INVALID_ENUM,
                    loc,
                    "the value of '{name}' is outside the range of {}",
                    ty.quoted()
                );
                Value { value: 0, ty }
            }
            None if value.fits(int) => Value { ty: int, ..value },
            None => {
                if !self.dialect.c23() {
                    pedantic!(self, loc, "ISO C before C23 keeps the value of '{name}' to the range of 'int'");
                }
                value
            }
        }
    }

    fn declare_enumerator(
        &mut self,
        enumerator: &'a ast::Enumerator<'a>,
        value: Value,
        ty: Type,
        opened: Opened,
        of_enum: Type,
    ) -> Symbol {
        let ast::Identifier { name, loc } = enumerator.name;
        let is_local = self.scopes.depth() > 0;
        let mut data = SymbolData::new(name, loc, SymbolKind::Enumerator, ty);
        let part = ConstantPart {
            offset: 0,
            bit_field: None,
            ty: value.ty.canonical(),
            value: StoredValue::Integer(Wide::new(value.value)),
        };
        data.constant = Some(self.scopes.types.store_all(&[part], is_local));
        data.related_type = Some(if is_local { of_enum } else { self.scopes.types.escape(of_enum) });
        if !enumerator.attributes.is_empty() {
            let mut attributes = Attributes::default();
            self.apply_attributes(
                enumerator.attributes,
                Subjects::ENUMERATOR,
                Some(name),
                &mut { ty },
                &mut attributes,
            );
            data.attributes = Some(self.scopes.types.store(attributes, is_local));
        }
        let is_repeated = |earlier: Symbol| opened.repeats.is_some() && earlier.get().related_type == Some(of_enum);
        if self.scopes.find_in_scope(name).is_some_and(is_repeated) {
            self.scopes.declare(data)
        } else {
            self.declare_unlinked(data)
        }
    }

    /// Unsigned if no value is negative, and at least as wide as `int` unless the enum is short.
    fn smallest_underlying(&self, declared: &[(Symbol, Value)], is_short: bool, by_mode: Type, loc: Loc) -> Type {
        let types = &self.scopes.types;
        let is_negative =
            |value: &Value| value.value < 0 && value.ty.integer().is_some_and(|integer: Integer| integer.is_signed);
        let is_signed = declared.iter().any(|(_, value)| is_negative(value));
        let by_mode = by_mode.int_kind().and(by_mode.size());
        let least = by_mode.unwrap_or(if is_short { 1 } else { self.target.int.size.into() });
        let sizes =
            [1, 2, 4, 8, 16].into_iter().filter(|&size| size >= least && by_mode.is_none_or(|mode| mode == size));
        let mut candidates = sizes.filter_map(|size| types.integer_of_size(size, is_signed));
        candidates.find(|&ty| declared.iter().all(|(_, value)| value.fits(ty))).unwrap_or_else(|| {
            if by_mode.is_some() {
                error!(self.diagnostics, INVALID_ENUM, loc, "the enum's mode is too small for its values");
            } else {
                ctyck_diagnostics::pedwarn!(
                    self.diagnostics,
                    OVERFLOW,
                    loc,
                    "the enum's values exceed the range of the largest integer type"
                );
            }
            types.integer(IntKind::LongLong)
        })
    }
}

fn enum_body(underlying: Type, loc: Loc) -> Body {
    let mut body = Body::default();
    (body.loc, body.underlying) = (loc, Some(underlying));
    (body.size, body.align) = (underlying.size().unwrap_or(0), underlying.align());
    body
}
