//! The macros that describe the integer types, for `<limits.h>` and `<stdint.h>`.

use super::{Compiler, Definitions};
use crate::{Arch, IntKind, Library, Os, Target};

pub(super) fn define(macros: &mut Definitions, compiler: &Compiler) {
    Integers { macros, target: &compiler.target }.define_all(compiler.dialect.c23());
}

struct Integers<'a> {
    macros: &'a mut Definitions,
    target: &'a Target,
}

/// As gcc spells them.
fn spelling(kind: IntKind) -> &'static str {
    match kind {
        IntKind::Short => "short int",
        IntKind::UnsignedShort => "short unsigned int",
        IntKind::Long => "long int",
        IntKind::UnsignedLong => "long unsigned int",
        IntKind::LongLong => "long long int",
        IntKind::UnsignedLongLong => "long long unsigned int",
        kind => kind.spelling(),
    }
}

impl Integers<'_> {
    fn define_all(&mut self, is_c23: bool) {
        use IntKind::*;
        let target = self.target;
        for (name, kind) in
            [("SCHAR", SignedChar), ("SHRT", Short), ("INT", Int), ("LONG", Long), ("LONG_LONG", LongLong)]
        {
            self.limits(name, kind, true);
        }
        let sig_atomic = if target.arch() == Arch::Avr { Char } else { Int };
        for (name, kind) in [("WCHAR", target.wchar_type), ("WINT", target.wint_type), ("SIG_ATOMIC", sig_atomic)] {
            self.typedef(name, kind, true);
            match target.is_signed(kind) {
                true => self.macros.define(format_args!("__{name}_MIN__"), format_args!("(-__{name}_MAX__ - 1)")),
                false => self.macros.define(format_args!("__{name}_MIN__"), format_args!("0{}", self.suffix(kind))),
            }
        }
        self.typedef("SIZE", target.size_type, true);
        self.typedef("PTRDIFF", target.ptrdiff_type, true);
        self.macros.list_if(is_c23, "__CHAR8_TYPE__=__UINT8_TYPE__");
        self.macros.define("__CHAR16_TYPE__", spelling(target.char16_type));
        self.macros.define("__CHAR32_TYPE__", spelling(target.char32_type));
        self.pair("INTPTR", target.intptr_type, true);
        self.pair("INTMAX", target.intmax_type, true);
        self.constants("INTMAX", target.intmax_type);

        let int16 = if target.arch() == Arch::Avr { Int } else { Short };
        let exact = [SignedChar, int16, target.int32_type, target.int64_type];
        let fast = match (target.os(), target.arch()) {
            _ if target.is_clang() => exact,
            (Os::Linux, _) if target.triple.library == Library::Musl => [SignedChar, Int, Int, exact[3]],
            (Os::Linux, _) => [SignedChar, target.intptr_type, target.intptr_type, exact[3]],
            (Os::Mingw | Os::MacOs | Os::Ios, _) | (_, Arch::Avr) => exact,
            (_, Arch::Msp430) => [Int, Int, Long, exact[3]],
            _ => [Int, Int, Int, exact[3]],
        };
        for ((bits, exact), fast) in [8, 16, 32, 64].into_iter().zip(exact).zip(fast) {
            self.pair(&format!("INT{bits}"), exact, false);
            self.constants(&format!("INT{bits}"), exact);
            self.pair(&format!("INT_LEAST{bits}"), exact, true);
            self.pair(&format!("INT_FAST{bits}"), fast, true);
        }
    }

    /// For a constant of the promoted type.
    fn suffix(&self, kind: IntKind) -> &'static str {
        match kind {
            IntKind::UnsignedShort if self.target.short.size == self.target.int.size => "U",
            IntKind::UnsignedInt => "U",
            IntKind::Long => "L",
            IntKind::UnsignedLong => "UL",
            IntKind::LongLong => "LL",
            IntKind::UnsignedLongLong => "ULL",
            _ => "",
        }
    }

    fn limits(&mut self, name: &str, kind: IntKind, with_width: bool) {
        let width = u32::from(self.target.int_layout(kind).size) * 8;
        let max = u64::MAX >> (64 - width + u32::from(self.target.is_signed(kind)));
        self.macros.define(format_args!("__{name}_MAX__"), format_args!("{max:#x}{}", self.suffix(kind)));
        if with_width {
            self.macros.define(format_args!("__{name}_WIDTH__"), width);
        }
    }

    fn typedef(&mut self, name: &str, kind: IntKind, with_width: bool) {
        let spelling = match kind {
            IntKind::Short | IntKind::UnsignedShort if self.target.is_clang() => kind.spelling(),
            _ => spelling(kind),
        };
        self.macros.define(format_args!("__{name}_TYPE__"), spelling);
        let has_formats = name.contains("INT") && name != "WINT" || matches!(name, "SIZE" | "PTRDIFF");
        if self.target.is_clang() && has_formats {
            self.formats(name, kind);
        }
        self.limits(name, kind, with_width);
    }

    /// clang's macros for `<inttypes.h>`.
    fn formats(&mut self, name: &str, kind: IntKind) {
        let length = match kind.signed() {
            IntKind::SignedChar => "hh",
            IntKind::Short => "h",
            IntKind::Long => "l",
            IntKind::LongLong => "ll",
            _ => "",
        };
        let letters: &[&str] = if self.target.is_signed(kind) { &["d", "i"] } else { &["o", "u", "x", "X"] };
        for letter in letters {
            self.macros.0.extend(["#define __", name, "_FMT", letter, "__ \"", length, letter, "\"\n"]);
        }
    }

    /// A signed type and its unsigned one.
    fn pair(&mut self, name: &str, kind: IntKind, with_width: bool) {
        self.typedef(name, kind, with_width);
        self.typedef(&format!("U{name}"), kind.unsigned(), false);
    }

    fn constants(&mut self, name: &str, kind: IntKind) {
        for (sign, suffix) in [("", self.suffix(kind)), ("U", self.suffix(kind.unsigned()))] {
            let paste = if suffix.is_empty() { "" } else { " ## " };
            self.macros.define(format_args!("__{sign}{name}_C(c)"), format_args!("c{paste}{suffix}"));
            if self.target.is_clang() {
                self.macros.define(format_args!("__{sign}{name}_C_SUFFIX__"), suffix);
            }
        }
    }
}
