//! Enums (C23 6.7.3.3).

use ctyck_diagnostics::{error, pedwarn};
use ctyck_parser::ast;
use ctyck_scope::{
    AttributeFlags, Attributes, Body, ConstantPart, Enumerator, StoredValue, Symbol, SymbolData, SymbolKind, Tag,
    TagKind, Type, Wide,
};
use ctyck_source::Loc;
use ctyck_target::IntKind;
use ctyck_target::builtins::Subjects;

use super::tag::OpenTag;
use crate::{Check, Referent, Role};

/// An enumerator's value, and the type that it has while the list is being read.
#[derive(Clone, Copy)]
struct EnumeratorValue {
    value: i128,
    ty: Type,
    /// The type of the expression that gives it, if that has a mark.
    marked: Option<Type>,
}

impl EnumeratorValue {
    fn is_signed(self) -> bool {
        self.ty.integer().is_some_and(|integer| integer.is_signed)
    }

    fn is_negative(self) -> bool {
        self.value < 0 && self.is_signed()
    }

    fn fits(self, ty: Type) -> bool {
        ty.integer().is_some_and(|integer| integer.holds(self.value, self.is_signed()))
    }
}

impl<'a> Check<'_, 'a> {
    #[inline(never)]
    pub(super) fn enum_specifier(&mut self, syntax: &'a ast::Enum<'a>, keyword: Loc, is_bare: bool) -> Type {
        let fixed = syntax.underlying.and_then(|type_name| self.fixed_underlying(type_name));
        let (None, Some(name)) = (&syntax.body, syntax.tag) else {
            return self.enum_definition(syntax, fixed, keyword);
        };
        let visible = self.scopes.find_tag(name.name).map(|found| found.item.kind());
        let is_new = visible.is_none();
        // Unlike `struct s;`, a plain `enum e;` names the enum that is visible, if there is one.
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
                    "an enum's underlying type is allowed only in its definition or in a declaration of the enum alone"
                );
            }
            Some(fixed) => self.declare_underlying(tag, Some(fixed), is_new, name.loc),
            None if self.diagnostics.may_warn(ctyck_diagnostics::catalog::PEDANTIC) && tag.body().is_none() => {
                pedantic!(self, name.loc, "ISO C does not allow a forward reference to '{tag}'");
            }
            None => {}
        }
        self.use_tag(tag, name.loc)
    }

    fn fixed_underlying(&mut self, type_name: &'a ast::TypeName<'a>) -> Option<Type> {
        since!(self, C23, type_name.loc, "ISO C before C23 does not have enums with a fixed underlying type");
        let ty = self.unevaluated_type_name(type_name).unqualified();
        if ty.int_kind().is_some() {
            return Some(ty.canonical());
        }
        if !ty.holds_error() {
            error!(
                self.diagnostics,
                INVALID_ENUM,
                type_name.loc,
                "{} cannot be the underlying type of an enum",
                ty.quoted()
            );
        }
        None
    }

    /// An enum with a fixed type is complete at once, and all its declarations must agree on that type.
    fn declare_underlying(&mut self, tag: Tag, fixed: Option<Type>, is_new: bool, loc: Loc) {
        let earlier = tag.body().filter(|body| body.has_fixed_underlying).and_then(|body| body.underlying);
        if earlier != fixed && !is_new && tag.loc() != loc {
            error!(self.diagnostics, REDECLARATION, loc, "conflicting underlying types for '{tag}'")
                .note(tag.loc(), format_args!("the earlier declaration is here"));
        }
        if let Some(fixed) = fixed
            && tag.body().is_none()
        {
            let mut body = enum_body(fixed, loc);
            body.has_fixed_underlying = true;
            body.awaits_enumerators = true;
            self.scopes.complete_tag(tag, body);
        }
    }

    fn enum_definition(&mut self, syntax: &'a ast::Enum<'a>, fixed: Option<Type>, keyword: Loc) -> Type {
        let Some(list) = &syntax.body else { return self.error_type() };
        let opened = self.open_tag(TagKind::Enum, syntax.tag, keyword);
        let tag = opened.tag;
        let loc = syntax.tag.map_or(keyword, |name| name.loc);
        self.declare_underlying(tag, fixed, false, loc);
        if let Some(comma) = list.trailing_comma {
            since!(self, C99, comma, "ISO C90 forbids a comma after the last enumerator");
        }
        let ty = self.scopes.tag_type(opened.repeats.unwrap_or(tag));
        let mut declared = Vec::with_capacity(list.enumerators.len());
        let mut previous = None;
        for enumerator in list.enumerators {
            let value = self.enumerator_value(enumerator, previous, fixed);
            let enumerator_type = if fixed.is_some() { ty } else { value.ty };
            let enumerator_type = self.branded_as(enumerator_type, value.marked);
            let symbol = self.declare_enumerator(enumerator, value, enumerator_type, opened, ty);
            self.refer(enumerator.name.loc, Referent::Symbol(symbol), Role::Definition);
            declared.push((symbol, value));
            previous = Some(value);
        }

        let mut attributes = Attributes::default();
        // A `mode` attribute replaces this with an integer type.
        let mut mode_type = self.scopes.tag_type(tag);
        self.apply_attributes(syntax.attributes, Subjects::ENUM, tag.name(), &mut mode_type, &mut attributes);
        let is_short = self.target.short_enums || attributes.flags.contains(AttributeFlags::PACKED);
        let underlying = fixed.unwrap_or_else(|| self.smallest_underlying(&declared, is_short, mode_type, loc));
        let int = self.scopes.types.int();
        if fixed.is_none() && !declared.iter().all(|(_, value)| value.fits(int)) {
            for (symbol, value) in &declared {
                let ty = self.branded_as(ty, value.marked);
                symbol.update(|data| data.ty = ty);
            }
        }

        let enumerator = |&(symbol, value): &(Symbol, EnumeratorValue)| Enumerator {
            name: symbol.name(),
            loc: symbol.loc(),
            value: Wide::new(value.value),
            flags: symbol.attributes().flags,
        };
        let underlying = self.branded_as_all(underlying, declared.iter().map(|&(symbol, _)| symbol));
        let mut body = enum_body(underlying, loc);
        body.has_fixed_underlying = fixed.is_some();
        let enumerators: Vec<Enumerator> = declared.iter().map(enumerator).collect();
        body.enumerators = self.scopes.types.store_all(&enumerators, tag.is_temporary());
        if attributes != Attributes::default() {
            body.attributes = Some(self.scopes.types.store(attributes, tag.is_temporary()));
        }
        self.close_tag(opened, body)
    }

    fn enumerator_value(
        &mut self,
        enumerator: &'a ast::Enumerator<'a>,
        previous: Option<EnumeratorValue>,
        fixed: Option<Type>,
    ) -> EnumeratorValue {
        let ast::Identifier { name, loc } = enumerator.name;
        let int = self.scopes.types.int();
        let written =
            enumerator.value.and_then(|value| self.narrow_integer_constant(value, "the value of an enumerator"));
        let value = match (written, previous) {
            (Some(written), _) => EnumeratorValue {
                value: written.integer().unwrap_or(0),
                ty: self.promoted_type(written),
                marked: Some(written.ty).filter(|ty| ty.holds_mark()),
            },
            (None, None) => EnumeratorValue { value: 0, ty: int, marked: None },
            (None, Some(previous)) => {
                let Some(next) = self.successor(previous, fixed.is_none()) else {
                    error!(
                        self.diagnostics,
                        INVALID_ENUM,
                        loc,
                        "enumerator overflow: the value of '{name}' does not fit in {}",
                        previous.ty.quoted()
                    );
                    return EnumeratorValue { value: 0, ..previous };
                };
                next
            }
        };
        match fixed {
            Some(ty) if value.fits(ty) => EnumeratorValue { ty, ..value },
            Some(ty) => {
                error!(
                    self.diagnostics,
                    INVALID_ENUM,
                    loc,
                    "enumerator out of range: the value of '{name}' does not fit in the underlying type {}",
                    ty.quoted()
                );
                EnumeratorValue { value: 0, ty, ..value }
            }
            None if value.fits(int) => EnumeratorValue { ty: int, ..value },
            None => {
                since!(self, C23, loc, "ISO C before C23 requires the enumerator '{name}' to fit in 'int'");
                value
            }
        }
    }

    /// One more than `previous`, in its type or, if `may_widen`, in a wider one of the same signedness.
    fn successor(&self, previous: EnumeratorValue, may_widen: bool) -> Option<EnumeratorValue> {
        let next = EnumeratorValue { value: previous.value.wrapping_add(1), ..previous };
        if next.fits(previous.ty) {
            return Some(next);
        }
        if !may_widen {
            return None;
        }
        let mut wider =
            [8, 16].into_iter().filter_map(|size| self.scopes.types.integer_of_size(size, previous.is_signed()));
        let ty = wider.find(|&ty| next.fits(ty))?;
        Some(EnumeratorValue { ty, ..next })
    }

    fn declare_enumerator(
        &mut self,
        enumerator: &'a ast::Enumerator<'a>,
        value: EnumeratorValue,
        ty: Type,
        opened: OpenTag,
        enum_type: Type,
    ) -> Symbol {
        let ast::Identifier { name, loc } = enumerator.name;
        let is_local = self.is_local_scope();
        let mut data = SymbolData::new(name, loc, SymbolKind::Enumerator, ty);
        let part = ConstantPart {
            offset: 0,
            bit_field: None,
            ty: value.ty.canonical(),
            value: StoredValue::Integer(Wide::new(value.value)),
        };
        data.constant = Some(self.scopes.types.store_all(&[part], is_local));
        data.related_type = Some(if is_local { enum_type } else { self.scopes.types.escape(enum_type) });
        if !enumerator.attributes.is_empty() {
            let mut attributes = Attributes::default();
            let mut ignored = ty;
            self.apply_attributes(
                enumerator.attributes,
                Subjects::ENUMERATOR,
                Some(name),
                &mut ignored,
                &mut attributes,
            );
            data.attributes = Some(self.scopes.types.store(attributes, is_local));
        }
        let is_repeated = |earlier: Symbol| opened.repeats.is_some() && earlier.get().related_type == Some(enum_type);
        if self.scopes.find_in_scope(name).is_some_and(is_repeated) {
            self.scopes.declare(data)
        } else {
            self.declare_unlinked(data)
        }
    }

    /// Unsigned if no value is negative, and at least as wide as `int` unless the enum is short.
    fn smallest_underlying(
        &self,
        declared: &[(Symbol, EnumeratorValue)],
        is_short: bool,
        mode_type: Type,
        loc: Loc,
    ) -> Type {
        let types = &self.scopes.types;
        let is_signed = declared.iter().any(|(_, value)| value.is_negative());
        let mode_size = mode_type.int_kind().and(mode_type.size());
        let min_size = if is_short { 1 } else { u64::from(self.target.int.size) };
        for size in [1, 2, 4, 8, 16] {
            let is_allowed = match mode_size {
                Some(mode_size) => size == mode_size,
                None => size >= min_size,
            };
            if is_allowed
                && let Some(ty) = types.integer_of_size(size, is_signed)
                && declared.iter().all(|(_, value)| value.fits(ty))
            {
                return ty;
            }
        }
        if mode_size.is_some() {
            error!(
                self.diagnostics,
                INVALID_ENUM, loc, "enumerator values do not fit in the size that the 'mode' attribute gives"
            );
        } else {
            pedwarn!(self.diagnostics, OVERFLOW, loc, "enumerator values do not fit in any integer type");
        }
        types.integer(IntKind::LongLong)
    }
}

fn enum_body(underlying: Type, loc: Loc) -> Body {
    let mut body = Body::default();
    body.loc = loc;
    body.underlying = Some(underlying);
    body.size = underlying.size().unwrap_or(0);
    body.align = underlying.align();
    body
}
