//! The types that keywords spell (C17 6.7.2p2).

use ctyck_diagnostics::{catalog, error};
use ctyck_parser::ast::{self, BasicType};
use ctyck_scope::{FloatKind, Type};
use ctyck_source::Loc;
use ctyck_target::{Arch, IntKind};

use crate::Check;
use crate::constant::as_u64;

const WIDEST_BIT_INT: u64 = 65535;

#[derive(Clone, Copy, PartialEq)]
enum Core {
    Keyword(BasicType),
    BitInt(u16),
    /// A typedef name, a tag or `typeof`, which no keyword may modify.
    Whole(Type),
}

/// The type specifiers of one list, as far as they have been read.
#[derive(Default)]
pub(super) struct TypeWords {
    core: Option<Core>,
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

impl TypeWords {
    pub(super) fn is_empty(&self) -> bool {
        self.core.is_none() && !self.has_modifier()
    }

    fn has_modifier(&self) -> bool {
        self.sign.is_some() || self.longs > 0 || self.is_short || self.complex.is_some()
    }

    fn is_valid(&self) -> bool {
        let is_sized = self.is_short || self.longs > 0;
        match self.core {
            None | Some(Core::Keyword(BasicType::Int)) => self.longs + 2 * u8::from(self.is_short) <= 2,
            Some(Core::Keyword(BasicType::Char | BasicType::Int128)) => !is_sized,
            Some(Core::BitInt(_)) => !is_sized && self.complex.is_none(),
            Some(Core::Keyword(BasicType::Double)) => self.sign.is_none() && !self.is_short && self.longs <= 1,
            Some(Core::Keyword(word)) if float_kind(word).is_some_and(|kind| !kind.is_decimal()) => {
                self.sign.is_none() && !is_sized
            }
            Some(Core::Whole(ty)) if ty.holds_error() => true,
            Some(_) => !self.has_modifier(),
        }
    }
}

impl<'a> Check<'_, 'a> {
    #[inline]
    pub(super) fn add_keyword(&mut self, words: &mut TypeWords, word: BasicType, loc: Loc) {
        let mut next = TypeWords { loc, ..*words };
        let is_repeated = match word {
            BasicType::Signed | BasicType::Unsigned => next.sign.replace(word).is_some(),
            BasicType::Short => std::mem::replace(&mut next.is_short, true),
            BasicType::Complex => next.complex.replace(loc).is_some(),
            BasicType::Long => {
                next.longs += 1;
                false
            }
            _ => next.core.replace(Core::Keyword(word)).is_some(),
        };
        if !is_repeated && next.is_valid() {
            *words = next;
        } else if !matches!(words.core, Some(Core::Whole(ty)) if ty.holds_error()) {
            error!(
                self.diagnostics,
                INVALID_SPECIFIERS,
                loc,
                "'{}' cannot be combined with the type specifiers before it",
                spelling(word)
            );
        }
    }

    #[inline]
    pub(super) fn add_type(&mut self, words: &mut TypeWords, ty: Type, loc: Loc) {
        self.add_core(words, Core::Whole(ty), loc);
    }

    #[inline]
    fn add_core(&mut self, words: &mut TypeWords, core: Core, loc: Loc) {
        let next = TypeWords { core: Some(core), loc, ..*words };
        let is_error = |core| matches!(core, Some(Core::Whole(ty)) if ty.holds_error());
        if words.core.is_none() && next.is_valid() || is_error(next.core) {
            *words = next;
        } else if !is_error(words.core) {
            error!(self.diagnostics, INVALID_SPECIFIERS, loc, "two or more types in one list of specifiers");
            words.core = Some(Core::Whole(self.error_type()));
        }
    }

    pub(super) fn add_bit_int(&mut self, words: &mut TypeWords, width: &'a ast::Expr<'a>, loc: Loc) {
        if !self.dialect.c23() {
            pedantic!(self, loc, "ISO C before C23 does not have '_BitInt'");
        }
        let core = match self.integer_constant(width, "the width of '_BitInt'").map(as_u64) {
            Some(Some(bits @ 1..=WIDEST_BIT_INT)) => Core::BitInt(bits as u16),
            Some(_) => {
                error!(
                    self.diagnostics,
                    INVALID_SPECIFIERS, width.loc, "the width of '_BitInt' must be from 1 to {WIDEST_BIT_INT}"
                );
                Core::Whole(self.error_type())
            }
            None => Core::Whole(self.error_type()),
        };
        self.add_core(words, core, loc);
    }

    /// With no word at all, `int`.
    #[inline]
    pub(super) fn spelled_type(&mut self, words: &TypeWords) -> Type {
        let is_unsigned = words.sign == Some(BasicType::Unsigned);
        let integer =
            |check: &Self, kind: IntKind| check.scopes.types.integer(if is_unsigned { kind.unsigned() } else { kind });
        let real = match words.core {
            Some(Core::Whole(ty)) => return ty,
            None if words.complex.is_some() && words.sign.is_none() && words.longs == 0 && !words.is_short => {
                pedantic!(self, words.loc, "ISO C does not let a plain '_Complex' mean 'double _Complex'");
                self.scopes.types.float(FloatKind::Double)
            }
            None | Some(Core::Keyword(BasicType::Int)) => match words.longs {
                0 => integer(self, if words.is_short { IntKind::Short } else { IntKind::Int }),
                1 => integer(self, IntKind::Long),
                _ => {
                    if !self.dialect.c99() {
                        self.extension(
                            catalog::LONG_LONG,
                            words.loc,
                            format_args!("ISO C90 does not have 'long long'"),
                        );
                    }
                    integer(self, IntKind::LongLong)
                }
            },
            Some(Core::Keyword(BasicType::Char)) => {
                integer(self, if words.sign.is_some() { IntKind::SignedChar } else { IntKind::Char })
            }
            Some(Core::Keyword(BasicType::Void)) => self.scopes.types.void,
            Some(Core::Keyword(BasicType::Double)) if words.longs > 0 => self.scopes.types.float(FloatKind::LongDouble),
            Some(Core::Keyword(word)) => self.optional_type(word, is_unsigned, words.loc),
            Some(Core::BitInt(1)) if !is_unsigned => {
                error!(
                    self.diagnostics,
                    INVALID_SPECIFIERS, words.loc, "a signed '_BitInt' must be at least 2 bits wide"
                );
                self.error_type()
            }
            Some(Core::BitInt(bits)) => self.scopes.types.bit_int(bits, !is_unsigned),
        };
        let Some(loc) = words.complex.filter(|_| !real.holds_error()) else { return real };
        if !self.dialect.c99() {
            pedantic!(self, loc, "ISO C90 does not have complex types");
        } else if real.is_integer() {
            pedantic!(self, loc, "ISO C does not have complex integer types");
        }
        self.scopes.types.complex(real)
    }

    /// One that an edition of the standard, or a target, may lack.
    fn optional_type(&mut self, word: BasicType, is_unsigned: bool, loc: Loc) -> Type {
        let (types, target) = (&self.scopes.types, self.target);
        let (is_standard, exists) = match word {
            BasicType::Float | BasicType::Double => (true, true),
            BasicType::Bool => (self.dialect.c99(), true),
            BasicType::Int128 => (false, target.has_int128),
            BasicType::Imaginary | BasicType::Float128x => (true, false),
            BasicType::Float16 => (self.dialect.c23(), target.has_float16),
            BasicType::Float128 => (self.dialect.c23(), target.has_float128),
            BasicType::Float64x => (self.dialect.c23(), target.long_double.size > 8),
            BasicType::Float32 | BasicType::Float64 | BasicType::Float32x => (self.dialect.c23(), true),
            _ => (self.dialect.c23(), matches!(target.arch, Arch::X86_64 | Arch::I386 | Arch::Aarch64)),
        };
        if !exists {
            error!(self.diagnostics, INVALID_SPECIFIERS, loc, "'{}' is not supported on this target", spelling(word));
            return self.error_type();
        } else if !is_standard {
            pedantic!(self, loc, "this edition of ISO C does not have '{}'", spelling(word));
        }
        match (word, float_kind(word)) {
            (_, Some(kind)) => types.float(kind),
            (BasicType::Bool, _) => types.integer(IntKind::Bool),
            _ => types.integer(if is_unsigned { IntKind::UnsignedInt128 } else { IntKind::Int128 }),
        }
    }
}
