//! The types that keywords spell (C17 6.7.2p2).

use ctyck_diagnostics::{catalog, error};
use ctyck_parser::ast::{self, BasicType};
use ctyck_scope::{FloatKind, Type};
use ctyck_source::Loc;
use ctyck_target::IntKind;

use crate::Check;
use crate::constant::as_u64;

const MAX_BIT_INT_WIDTH: u64 = 65535;

#[derive(Clone, Copy, PartialEq)]
enum BaseType {
    Keyword(BasicType),
    BitInt(u16),
    /// A typedef name, a tag or `typeof`, which no keyword may modify.
    Whole(Type),
}

/// The type specifiers of one list, as far as they have been read.
#[derive(Default)]
pub(super) struct TypeSpecifiers {
    base: Option<BaseType>,
    sign: Option<BasicType>,
    longs: u8,
    is_short: bool,
    complex: Option<Loc>,
    loc: Loc,
}

fn spelling(word: BasicType) -> &'static str {
    match word {
        BasicType::Void => "void",
        BasicType::Bool => "_Bool",
        BasicType::Char => "char",
        BasicType::Short => "short",
        BasicType::Int => "int",
        BasicType::Long => "long",
        BasicType::Signed => "signed",
        BasicType::Unsigned => "unsigned",
        BasicType::Int128 => "__int128",
        BasicType::Complex => "_Complex",
        BasicType::Imaginary => "_Imaginary",
        BasicType::Float128x => "_Float128x",
        _ => float_kind(word).map_or("", FloatKind::spelling),
    }
}

fn float_kind(word: BasicType) -> Option<FloatKind> {
    Some(match word {
        BasicType::Float => FloatKind::Float,
        BasicType::Double => FloatKind::Double,
        BasicType::Float16 => FloatKind::Float16,
        BasicType::Float32 => FloatKind::Float32,
        BasicType::Float64 => FloatKind::Float64,
        BasicType::Float128 => FloatKind::Float128,
        BasicType::Float32x => FloatKind::Float32x,
        BasicType::Float64x => FloatKind::Float64x,
        BasicType::Decimal32 => FloatKind::Decimal32,
        BasicType::Decimal64 => FloatKind::Decimal64,
        BasicType::Decimal128 => FloatKind::Decimal128,
        _ => return None,
    })
}

impl TypeSpecifiers {
    pub(super) fn is_empty(&self) -> bool {
        self.base.is_none() && !self.has_modifier()
    }

    fn has_error(&self) -> bool {
        matches!(self.base, Some(BaseType::Whole(ty)) if ty.holds_error())
    }

    /// `_Complex` with no other type specifier.
    fn is_plain_complex(&self) -> bool {
        self.complex.is_some() && self.sign.is_none() && self.longs == 0 && !self.is_short
    }

    fn has_modifier(&self) -> bool {
        self.sign.is_some() || self.longs > 0 || self.is_short || self.complex.is_some()
    }

    fn is_valid(&self) -> bool {
        let is_sized = self.is_short || self.longs > 0;
        match self.base {
            None | Some(BaseType::Keyword(BasicType::Int)) if self.is_short => self.longs == 0,
            None | Some(BaseType::Keyword(BasicType::Int)) => self.longs <= 2,
            Some(BaseType::Keyword(BasicType::Char | BasicType::Int128)) => !is_sized,
            Some(BaseType::BitInt(_)) => !is_sized && self.complex.is_none(),
            Some(BaseType::Keyword(BasicType::Double)) => self.sign.is_none() && !self.is_short && self.longs <= 1,
            Some(BaseType::Keyword(word)) if float_kind(word).is_some_and(|kind| !kind.is_decimal()) => {
                self.sign.is_none() && !is_sized
            }
            Some(BaseType::Whole(ty)) if ty.holds_error() => true,
            Some(_) => !self.has_modifier(),
        }
    }
}

impl<'a> Check<'_, 'a> {
    #[inline]
    pub(super) fn add_keyword(&mut self, words: &mut TypeSpecifiers, word: BasicType, loc: Loc) {
        let mut next = TypeSpecifiers { loc, ..*words };
        let is_repeated = match word {
            BasicType::Signed | BasicType::Unsigned => next.sign.replace(word).is_some(),
            BasicType::Short => std::mem::replace(&mut next.is_short, true),
            BasicType::Complex => next.complex.replace(loc).is_some(),
            BasicType::Long => {
                next.longs += 1;
                false
            }
            _ => next.base.replace(BaseType::Keyword(word)).is_some(),
        };
        if words.is_empty() || !is_repeated && next.is_valid() {
            *words = next;
        } else if !words.has_error() {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                loc,
                "invalid type: '{}' cannot be combined with the type specifiers before it",
                spelling(word)
            );
        }
    }

    #[inline]
    pub(super) fn add_type(&mut self, words: &mut TypeSpecifiers, ty: Type, loc: Loc) {
        self.add_base(words, BaseType::Whole(ty), loc);
    }

    #[inline]
    fn add_base(&mut self, words: &mut TypeSpecifiers, base: BaseType, loc: Loc) {
        let next = TypeSpecifiers { base: Some(base), loc, ..*words };
        let can_add = words.is_empty() || words.base.is_none() && next.is_valid();
        if can_add || next.has_error() {
            *words = next;
        } else if !words.has_error() {
            error!(self.diagnostics, INVALID_SPECIFIERS, loc, "more than one type in this declaration");
            words.base = Some(BaseType::Whole(self.error_type()));
        }
    }

    #[cold]
    pub(super) fn add_bit_int(&mut self, words: &mut TypeSpecifiers, width: &'a ast::Expr<'a>, loc: Loc) {
        since!(self, C23, loc, "ISO C before C23 does not have '_BitInt'");
        let base = match self.integer_constant(width, "the width of '_BitInt'").map(as_u64) {
            Some(Some(bits @ 1..=MAX_BIT_INT_WIDTH)) => BaseType::BitInt(bits as u16),
            Some(_) => {
                error!(
                    self.diagnostics,
                    INVALID_SPECIFIERS, width.loc, "the width of '_BitInt' must be from 1 to {MAX_BIT_INT_WIDTH}"
                );
                BaseType::Whole(self.error_type())
            }
            None => BaseType::Whole(self.error_type()),
        };
        self.add_base(words, base, loc);
    }

    /// The type that the specifiers name together: `int` if there are none.
    #[inline]
    pub(super) fn spelled_type(&mut self, words: &TypeSpecifiers) -> Type {
        let is_unsigned = words.sign == Some(BasicType::Unsigned);
        let integer = |check: &Self, kind: IntKind| {
            let kind = if is_unsigned { kind.unsigned() } else { kind };
            check.scopes.types.integer(kind)
        };
        let real = match words.base {
            Some(BaseType::Whole(ty)) => return ty,
            None if words.is_plain_complex() => {
                pedantic!(self, words.loc, "ISO C does not allow '_Complex' alone; write 'double _Complex'");
                self.scopes.types.float(FloatKind::Double)
            }
            None | Some(BaseType::Keyword(BasicType::Int)) => match words.longs {
                0 if words.is_short => integer(self, IntKind::Short),
                0 => integer(self, IntKind::Int),
                1 => integer(self, IntKind::Long),
                _ => {
                    self.warn_of_long_long(words.loc);
                    integer(self, IntKind::LongLong)
                }
            },
            Some(BaseType::Keyword(BasicType::Char)) if words.sign.is_some() => integer(self, IntKind::SignedChar),
            Some(BaseType::Keyword(BasicType::Char)) => integer(self, IntKind::Char),
            Some(BaseType::Keyword(BasicType::Void)) => self.scopes.types.void,
            Some(BaseType::Keyword(BasicType::Double)) if words.longs > 0 => {
                self.scopes.types.float(FloatKind::LongDouble)
            }
            Some(BaseType::Keyword(word)) => self.optional_type(word, is_unsigned, words.loc),
            Some(BaseType::BitInt(1)) if !is_unsigned => {
                error!(
                    self.diagnostics,
                    INVALID_SPECIFIERS, words.loc, "a signed '_BitInt' must be at least 2 bits wide"
                );
                self.error_type()
            }
            Some(BaseType::BitInt(bits)) => self.scopes.types.bit_int(bits, !is_unsigned),
        };
        match words.complex {
            Some(loc) if !real.holds_error() => self.complex_type(real, loc),
            _ => real,
        }
    }

    #[cold]
    fn complex_type(&mut self, real: Type, loc: Loc) -> Type {
        since!(self, C99, loc, "ISO C90 does not have complex types");
        if real.is_integer() {
            pedantic!(self, loc, "ISO C does not have complex integer types");
        }
        self.scopes.types.complex(real)
    }

    fn warn_of_long_long(&self, loc: Loc) {
        if let Some(class) = self.diagnostics.class_for_feature(catalog::LONG_LONG, !self.dialect.c99())
            && !self.mode.is_extension
        {
            self.diagnostics.report(class, catalog::LONG_LONG, loc, format_args!("ISO C90 does not have 'long long'"));
        }
    }

    /// A type that some editions of the standard, or some targets, do not have.
    #[inline(never)]
    fn optional_type(&mut self, word: BasicType, is_unsigned: bool, loc: Loc) -> Type {
        let types = &self.scopes.types;
        let target = self.target;
        let is_supported = match word {
            BasicType::Int128 => target.has_int128,
            BasicType::Imaginary | BasicType::Float128x => false,
            BasicType::Float16 => target.has_float16,
            BasicType::Float128 => target.has_float128,
            BasicType::Float64x => target.float64x_format().is_some(),
            BasicType::Decimal32 | BasicType::Decimal64 | BasicType::Decimal128 => target.has_decimal_floats,
            _ => true,
        };
        if !is_supported {
            error!(self.diagnostics, INVALID_SPECIFIERS, loc, "'{}' is not supported on this target", spelling(word));
            return self.error_type();
        }
        match word {
            BasicType::Float | BasicType::Double => {}
            BasicType::Bool => since!(self, C99, loc, "ISO C90 does not have '_Bool'"),
            BasicType::Int128 => pedantic!(self, loc, "ISO C does not have '__int128'"),
            _ => since!(self, C23, loc, "ISO C before C23 does not have '{}'", spelling(word)),
        }
        match (word, float_kind(word)) {
            (_, Some(kind)) => types.float(kind),
            (BasicType::Bool, _) => types.integer(IntKind::Bool),
            _ if is_unsigned => types.integer(IntKind::UnsignedInt128),
            _ => types.integer(IntKind::Int128),
        }
    }
}
