//! The flags that define macros on every target.

use super::{Compiler, Definitions};
use crate::{Arch, Library, Os, Sanitizers};

#[derive(Clone, Copy)]
pub(super) struct Flags<'a>(pub &'a [String]);

impl<'a> Flags<'a> {
    /// The rest of the last flag that starts so.
    pub fn value(self, prefix: &str) -> Option<&'a str> {
        self.0.iter().rev().find_map(|flag| flag.strip_prefix(prefix))
    }

    /// As [`Flags::value`], if that can be a part of a macro's name.
    pub fn word(self, prefix: &str) -> Option<&'a str> {
        self.value(prefix).filter(|word| word.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    }

    /// Which of these flags comes last.
    pub fn last_of(self, choices: &[&str]) -> Option<&'a str> {
        self.0.iter().rev().map(String::as_str).find(|flag| choices.contains(flag))
    }

    pub fn has(self, flag: &str) -> bool {
        self.last_of(&[flag]).is_some()
    }

    /// Whether `-fNAME` stands, and no `-fno-NAME` after it.
    pub fn is_on(self, name: &str) -> bool {
        let mut options = self.0.iter().rev().filter_map(|flag| flag.strip_prefix("-f"));
        options.find(|option| option.strip_prefix("no-").unwrap_or(option) == name) == Some(name)
    }

    pub fn is_fast_math(self) -> bool {
        self.is_on("fast-math") || self.value("-O") == Some("fast") && !self.has("-fno-fast-math")
    }

    pub fn define(self, macros: &mut Definitions, compiler: &Compiler) {
        let level = self.value("-O").unwrap_or(if compiler.dialect.optimizing { "1" } else { "0" });
        macros.list_if(level != "0", "__OPTIMIZE__");
        macros.list_if(matches!(level, "s" | "z"), "__OPTIMIZE_SIZE__");
        let inlines = level != "0" && self.last_of(&["-finline", "-fno-inline"]) != Some("-fno-inline");
        macros.list_if(!inlines, "__NO_INLINE__");
        self.define_for_math(macros, compiler);
        self.define_for_libraries(macros, compiler);
        self.define_for_hardening(macros, compiler);
    }

    fn define_for_math(self, macros: &mut Definitions, compiler: &Compiler) {
        let target = &compiler.target;
        let is_fast = self.is_fast_math();
        let sets_errno = matches!(target.os(), Os::Linux | Os::Mingw | Os::BareMetal);
        let lacks_math_errno = target.is_clang() && (!sets_errno || target.triple.library != Library::Gnu);
        macros.list_if(
            is_fast,
            "__FAST_MATH__ __ASSOCIATIVE_MATH__ __RECIPROCAL_MATH__ __NO_SIGNED_ZEROS__ __NO_TRAPPING_MATH__",
        );
        macros.list_if(
            is_fast || self.has("-fno-math-errno") || lacks_math_errno && !self.has("-fmath-errno"),
            "__NO_MATH_ERRNO__",
        );
        macros.define("__FINITE_MATH_ONLY__", u8::from(is_fast || self.is_on("finite-math-only")));
        macros.list_if(self.is_on("rounding-math"), "__ROUNDING_MATH__");
        macros.list_if(self.is_on("signaling-nans"), "__SUPPORT_SNAN__");
    }

    fn define_for_libraries(self, macros: &mut Definitions, compiler: &Compiler) {
        let target = &compiler.target;
        macros.list_if(self.has("-pthread") || self.is_on("openmp"), "_REENTRANT");
        macros.list_if(self.is_on("openmp"), if target.is_clang() { "_OPENMP=202011" } else { "_OPENMP=201511" });
        macros.list_if(self.is_on("openacc"), "_OPENACC=201711");
        macros.list_if(self.is_on("exceptions"), "__EXCEPTIONS");
        macros.list_if(target.os() == Os::Linux, "__GCC_HAVE_DWARF2_CFI_ASM");

        let has_underscore = target.os().is_apple() || (target.os(), target.arch()) == (Os::Mingw, Arch::I386);
        let underscore = self.last_of(&["-fleading-underscore", "-fno-leading-underscore"]);
        let has_underscore = underscore.map_or(has_underscore, |flag| flag == "-fleading-underscore");
        macros.define("__USER_LABEL_PREFIX__", if has_underscore { "_" } else { "" });
        macros.list_if(target.os() == Os::Mingw && self.has("-municode"), "UNICODE");
        macros.list_if(target.os() == Os::Mingw && self.has("-mthreads"), "_MT");
        macros.list_if(self.has("-posix"), "_POSIX_SOURCE");
    }

    fn define_for_hardening(self, macros: &mut Definitions, compiler: &Compiler) {
        let target = &compiler.target;
        if !target.is_clang() {
            let sanitizers = compiler.dialect.sanitizers;
            macros.list_if(sanitizers.contains(Sanitizers::ADDRESS), "__SANITIZE_ADDRESS__");
            macros.list_if(sanitizers.contains(Sanitizers::HARDWARE_ADDRESS), "__SANITIZE_HWADDRESS__");
            macros.list_if(sanitizers.contains(Sanitizers::THREAD), "__SANITIZE_THREAD__");
        }
        let protectors =
            ["-fno-stack-protector", "-fstack-protector", "-fstack-protector-all", "-fstack-protector-strong"];
        macros.list(match self.last_of(&protectors) {
            Some("-fstack-protector") => "__SSP__",
            Some("-fstack-protector-all") => "__SSP_ALL__=2",
            Some("-fstack-protector-strong") => "__SSP_STRONG__=3",
            _ => "",
        });
        macros.list(match (target.os(), self.position_independence(compiler)) {
            (Os::Mingw, _) if target.arch() == Arch::I386 => "",
            (Os::MacOs | Os::Ios, _) => "__PIC__=2 __pic__=2",
            (Os::Mingw, _) | (_, "-fpic") => "__PIC__ __pic__",
            (_, "-fPIC") => "__PIC__=2 __pic__=2",
            (_, "-fpie") => "__PIC__ __pic__ __PIE__ __pie__",
            (_, "-fPIE") => "__PIC__=2 __pic__=2 __PIE__=2 __pie__=2",
            _ => "",
        });
    }

    /// The flag in force, or the empty string. Linux distributions build gcc to default to `-fPIE`.
    pub fn position_independence(self, compiler: &Compiler) -> &'a str {
        match self.last_of(&["-fpic", "-fPIC", "-fpie", "-fPIE", "-fno-pic", "-fno-PIC", "-fno-pie", "-fno-PIE"]) {
            None if compiler.target.os() == Os::Linux => "-fPIE",
            flag => flag.filter(|flag| !flag.starts_with("-fno")).unwrap_or_default(),
        }
    }
}
