//! Which C is being read.

use ctyck_source::{Name, Spelling};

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
        }
    }
}

impl Dialect {
    pub fn add_plain_function(&mut self, name: &str) {
        let earlier = self.plain_functions.map_or(&[][..], Spelling::as_bytes);
        self.plain_functions = Some(Spelling::new(&[earlier, b" ", name.as_bytes()].concat()));
    }

    pub fn is_plain_function(&self, name: Name) -> bool {
        self.plain_functions
            .is_some_and(|names| names.as_bytes().split(|&byte| byte == b' ').any(|it| it == name.as_bytes()))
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

    pub fn has_gnu89_inline(&self) -> bool {
        self.gnu89_inline || !self.c99()
    }
}
