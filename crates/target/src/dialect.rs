//! Which C is being read.

use ctyck_source::{Name, Spelling};
use encoding_rs::Encoding;

bitflags::bitflags! {
    /// The sanitizers that code can ask about.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
    pub struct Sanitizers: u8 {
        const ADDRESS = 1;
        const HARDWARE_ADDRESS = 1 << 1;
        const LEAK = 1 << 2;
        const MEMORY = 1 << 3;
        const THREAD = 1 << 4;
        const UNDEFINED = 1 << 5;
    }
}

impl Sanitizers {
    /// Of the list after `-fsanitize=`.
    pub fn named(list: &str) -> Sanitizers {
        let one = |name| match name {
            "address" | "kernel-address" => Sanitizers::ADDRESS,
            "hwaddress" | "kernel-hwaddress" => Sanitizers::HARDWARE_ADDRESS,
            "leak" => Sanitizers::LEAK,
            "memory" | "kernel-memory" => Sanitizers::MEMORY,
            "thread" => Sanitizers::THREAD,
            "undefined" => Sanitizers::UNDEFINED,
            "all" => Sanitizers::all(),
            _ => Sanitizers::empty(),
        };
        list.split(',').map(one).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Standard {
    C89,
    /// C89 with its first amendment, which added digraphs.
    C94,
    C99,
    C11,
    C17,
    C23,
    /// The draft of the next version, as gcc 16 has it.
    C2y,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Dialect {
    pub standard: Standard,
    /// `-std=gnuNN` and not `-std=cNN`.
    pub gnu: bool,
    pub trigraphs: bool,
    pub ms_extensions: bool,
    pub plan9_extensions: bool,
    /// `-fgnu89-inline`: see [`Dialect::has_gnu89_inline`].
    pub gnu89_inline: bool,
    pub freestanding: bool,
    /// Library functions such as `memcpy` are not known to the checker until they are declared.
    pub no_builtin: bool,
    /// The names of each `-fno-builtin-NAME`, with spaces between.
    pub plain_functions: Option<Spelling>,
    pub lax_vector_conversions: bool,
    /// `-fwrapv` or `-fno-strict-overflow`.
    pub wrapping_overflow: bool,
    /// Some `-O` level, at which gcc folds `const` variables and leaves `__builtin_constant_p` open.
    pub optimizing: bool,
    /// `-O2` or above.
    pub optimizing_fully: bool,
    /// What `-fstrict-aliasing` or its opposite has said: see [`Dialect::has_strict_aliasing`].
    pub strict_aliasing: Option<bool>,
    /// `-fasm` or `-fno-asm`: see [`Dialect::has_gnu_keywords`].
    pub gnu_keywords: Option<bool>,
    /// clang's closures.
    pub blocks: bool,
    /// `__declspec` is a keyword of clang's.
    pub declspec: bool,
    /// `-fsingle-precision-constant`
    pub single_precision_constants: bool,
    /// A bit-field that is not declared `signed` is unsigned.
    pub unsigned_bit_fields: bool,
    /// `-fcond-mismatch`: the arms of `?:` may have any types, and then give `void`.
    pub mismatched_arms: bool,
    /// `-undef`
    pub only_standard_macros: bool,
    /// `--sparse`
    pub sparse: bool,
    /// The names of the typedefs that do not mix with other types, with spaces between.
    pub distinct_types: Option<Spelling>,
    pub sanitizers: Sanitizers,
    /// `-finput-charset`, unless it is UTF-8.
    pub input_charset: Option<&'static Encoding>,
    /// `-fexec-charset`, unless it is UTF-8.
    pub execution_charset: Option<&'static Encoding>,
}

impl Default for Dialect {
    fn default() -> Dialect {
        Dialect {
            standard: Standard::C17,
            gnu: true,
            trigraphs: false,
            ms_extensions: false,
            plan9_extensions: false,
            gnu89_inline: false,
            freestanding: false,
            no_builtin: false,
            plain_functions: None,
            lax_vector_conversions: false,
            wrapping_overflow: false,
            optimizing: false,
            optimizing_fully: false,
            strict_aliasing: None,
            gnu_keywords: None,
            blocks: false,
            declspec: false,
            single_precision_constants: false,
            unsigned_bit_fields: false,
            mismatched_arms: false,
            only_standard_macros: false,
            sparse: false,
            distinct_types: None,
            sanitizers: Sanitizers::empty(),
            input_charset: None,
            execution_charset: None,
        }
    }
}

impl Dialect {
    pub fn add_plain_function(&mut self, name: &str) {
        add_name(&mut self.plain_functions, name);
    }

    pub fn is_plain_function(&self, name: Name) -> bool {
        has_name(self.plain_functions, name)
    }

    pub fn add_distinct_type(&mut self, name: &str) {
        add_name(&mut self.distinct_types, name);
    }

    pub fn distinct_type_names(&self) -> impl Iterator<Item = Name> {
        let names = self.distinct_types.and_then(|names| str::from_utf8(names.as_bytes()).ok());
        names.unwrap_or_default().split_whitespace().map(Name::new)
    }

    #[inline]
    pub fn is_distinct_type(&self, name: Name) -> bool {
        has_name(self.distinct_types, name)
    }

    #[inline]
    pub fn c99(&self) -> bool {
        self.standard >= Standard::C99
    }

    #[inline]
    pub fn c11(&self) -> bool {
        self.standard >= Standard::C11
    }

    #[inline]
    pub fn c23(&self) -> bool {
        self.standard >= Standard::C23
    }

    #[inline]
    pub fn c2y(&self) -> bool {
        self.standard >= Standard::C2y
    }

    /// Whether `asm`, `typeof` and `inline` are keywords where ISO C does not have them.
    pub fn has_gnu_keywords(&self) -> bool {
        self.gnu_keywords.unwrap_or(self.gnu)
    }

    pub fn has_strict_aliasing(&self) -> bool {
        self.strict_aliasing.unwrap_or(self.optimizing_fully)
    }

    pub fn has_gnu89_inline(&self) -> bool {
        self.gnu89_inline || !self.c99()
    }
}

fn add_name(list: &mut Option<Spelling>, name: &str) {
    let earlier = list.map_or(&[][..], Spelling::as_bytes);
    *list = Some(Spelling::new(&[earlier, b" ", name.as_bytes()].concat()));
}

#[inline]
fn has_name(list: Option<Spelling>, name: Name) -> bool {
    list.is_some_and(|names| names.as_bytes().split(|&byte| byte == b' ').any(|it| it == name.as_bytes()))
}
