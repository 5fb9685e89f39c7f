//! What attributes say of a symbol, a member or a tag.

use std::num::NonZeroU8;

use ctyck_source::{Name, Spelling};

use crate::Symbol;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
    pub struct AttributeFlags: u64 {
        const NORETURN = 1;
        const UNUSED = 1 << 1;
        const USED = 1 << 2;
        const DEPRECATED = 1 << 3;
        const UNAVAILABLE = 1 << 4;
        const WARN_UNUSED_RESULT = 1 << 5;
        /// Unlike `warn_unused_result`, a cast to `void` silences it.
        const NODISCARD = 1 << 6;
        const CONST = 1 << 7;
        const PURE = 1 << 8;
        const MALLOC = 1 << 9;
        const RETURNS_TWICE = 1 << 10;
        const RETURNS_NONNULL = 1 << 11;
        const ALWAYS_INLINE = 1 << 12;
        const NOINLINE = 1 << 13;
        const GNU_INLINE = 1 << 14;
        const WEAK = 1 << 15;
        const WEAKREF = 1 << 16;
        const CONSTRUCTOR = 1 << 17;
        const DESTRUCTOR = 1 << 18;
        const PACKED = 1 << 19;
        const TRANSPARENT_UNION = 1 << 20;
        const DESIGNATED_INIT = 1 << 21;
        const NONSTRING = 1 << 22;
        const NAKED = 1 << 23;
        const MAY_ALIAS = 1 << 24;
        const MS_STRUCT = 1 << 25;
        const GCC_STRUCT = 1 << 26;
        const FLAG_ENUM = 1 << 27;
        const IFUNC = 1 << 28;
        const COLD = 1 << 29;
        const HOT = 1 << 30;
        /// `error`: a compiler refuses any call that it has not optimized away, so none reaches the linker.
        const NEVER_CALLED = 1 << 31;

        /// `scalar_storage_order`, whichever order it names.
        const STORAGE_ORDER = 1 << 38;
        /// The scalars of the struct or union do not have the target's byte order.
        const REVERSED = 1 << 39;
        /// clang's `overloadable`, or the first function of a name that has others.
        const OVERLOADED = 1 << 40;
        /// An overload that `enable_if` or `pass_object_size` tells from another with the same parameters.
        const CONDITIONAL = 1 << 41;
        /// `__block`: a block may change the variable.
        const SHARED_WITH_BLOCKS = 1 << 42;
        /// The type of the function's result is `_Nonnull`.
        const NONNULL_RESULT = 1 << 50;
        /// It is `_Nullable`.
        const NULLABLE_RESULT = 1 << 51;

        /// Something outside the project may refer to it: `dllexport`, default `visibility`, `interrupt` and their kin.
        const EXPORTED = 1 << 56;
        /// Its `visibility` keeps it within its shared library.
        const HIDDEN = 1 << 57;
        /// `common` or `selectany`: the linker makes one of its several definitions.
        const MERGEABLE = 1 << 58;
        /// `dllimport`, or `error` or `warning`: no file of the project is meant to define it.
        const DEFINED_OUTSIDE = 1 << 59;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FormatFamily {
    Printf,
    Scanf,
    Strftime,
    Strfmon,
}

/// Positions count from 1, as in the attribute.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Format {
    pub family: FormatFamily,
    pub string: u16,
    /// 0 if the arguments come as a `va_list`.
    pub first_argument: u16,
}

/// The positions, from 1, of the parameters whose product is the size of the block that a function returns.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct AllocSize {
    pub first: NonZeroU8,
    pub second: Option<NonZeroU8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum AccessMode {
    None,
    ReadOnly,
    WriteOnly,
    ReadWrite,
}

/// One `access` attribute. Positions count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ParameterAccess {
    pub mode: AccessMode,
    pub pointer: NonZeroU8,
    /// The parameter that gives the number of elements.
    pub size: Option<NonZeroU8>,
}

/// The `access` attributes of the first four parameters to be given one.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Accesses([Option<ParameterAccess>; 4]);

impl Accesses {
    /// It replaces an earlier one for the same parameter.
    pub fn add(&mut self, access: ParameterAccess) {
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.is_none_or(|it| it.pointer == access.pointer)) {
            *entry = Some(access);
        }
    }

    pub fn iter(self) -> impl Iterator<Item = ParameterAccess> {
        self.0.into_iter().map_while(|entry| entry)
    }

    fn merged(mut self, later: Accesses) -> Accesses {
        for access in later.iter() {
            self.add(access);
        }
        self
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Deallocators {
    #[default]
    None,
    One(Name),
    Several,
}

impl Deallocators {
    pub fn merged(self, later: Deallocators) -> Deallocators {
        match (self, later) {
            (Deallocators::None, only) | (only, Deallocators::None) => only,
            _ if self == later => self,
            _ => Deallocators::Several,
        }
    }
}

/// The names in a parameter list. They are interned as one text, which outlives every scope.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ParameterNames(Spelling);

impl ParameterNames {
    /// `None` unless two or more have a name, since only those can be swapped.
    pub fn new(names: impl Iterator<Item = Option<Name>>) -> Option<ParameterNames> {
        let names = Vec::from_iter(names.map(|name| name.filter(|name| !name.is_placeholder())));
        if names.iter().flatten().count() < 2 {
            return None;
        }
        let words = Vec::from_iter(names.into_iter().map(|name| name.map_or("", Name::as_str)));
        Some(ParameterNames(Spelling::new(words.join(",").as_bytes())))
    }

    /// A parameter with no name gives an empty one.
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        str::from_utf8(self.0.as_bytes()).unwrap_or_default().split(',')
    }
}

/// Those of a function pointer describe the function that it points to.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Attributes {
    pub flags: AttributeFlags,
    /// From `aligned` or `_Alignas`.
    pub align: Option<u32>,
    pub format: Option<Format>,
    /// The position, from 1, of a format string that the function returns in translation.
    pub format_arg: Option<u16>,
    /// A bit for each parameter that must not be null. A bare `nonnull` sets them all.
    pub nonnull: u64,
    /// A bit for each parameter whose type is `_Nonnull`. The function may still test it.
    pub nonnull_types: u64,
    /// A bit for each parameter whose type is `_Nullable`.
    pub nullable_types: u64,
    pub alloc_size: Option<AllocSize>,
    pub accesses: Accesses,
    /// A bit for each parameter that is a `restrict` pointer to something writable.
    pub restricted: u64,
    /// Kept only under `-Wswapped-arguments`.
    pub parameter_names: Option<ParameterNames>,
    /// Of a flexible array member: the member that holds its length.
    pub counted_by: Option<Name>,
    /// How far from the last argument a null pointer must stand.
    pub sentinel: Option<u16>,
    /// Of a constructor or a destructor.
    pub priority: Option<u16>,
    pub cleanup: Option<Symbol>,
    /// The functions that `malloc` attributes name as the ones that release the result.
    pub deallocators: Deallocators,
    /// Of `deprecated`, `unavailable` or `nodiscard`. This and the next three are decoded, and have no quotes.
    pub message: Option<Spelling>,
    pub asm_label: Option<Spelling>,
    /// The target of `alias`, `weakref` or `ifunc`.
    pub alias: Option<Spelling>,
    pub section: Option<Spelling>,
}

impl Attributes {
    /// Those of two declarations of one thing.
    pub fn merged(self, later: Attributes) -> Attributes {
        Attributes {
            flags: self.flags | later.flags,
            align: self.align.max(later.align),
            format: later.format.or(self.format),
            format_arg: later.format_arg.or(self.format_arg),
            nonnull: self.nonnull | later.nonnull,
            nonnull_types: self.nonnull_types | later.nonnull_types,
            nullable_types: self.nullable_types | later.nullable_types,
            alloc_size: self.alloc_size.or(later.alloc_size),
            accesses: self.accesses.merged(later.accesses),
            restricted: self.restricted | later.restricted,
            parameter_names: later.parameter_names.or(self.parameter_names),
            counted_by: later.counted_by.or(self.counted_by),
            sentinel: later.sentinel.or(self.sentinel),
            priority: later.priority.or(self.priority),
            cleanup: later.cleanup.or(self.cleanup),
            deallocators: self.deallocators.merged(later.deallocators),
            message: later.message.or(self.message),
            asm_label: self.asm_label.or(later.asm_label),
            alias: later.alias.or(self.alias),
            section: self.section.or(later.section),
        }
    }

    /// Those that gcc holds to be part of a function's type, so that a typedef passes them on.
    pub fn of_function_type(self) -> Attributes {
        let Attributes { format, format_arg, nonnull, alloc_size, accesses, sentinel, parameter_names, .. } = self;
        let typed = AttributeFlags::NORETURN | AttributeFlags::WARN_UNUSED_RESULT | AttributeFlags::RETURNS_NONNULL;
        Attributes {
            flags: self.flags & typed,
            format,
            format_arg,
            nonnull,
            alloc_size,
            accesses,
            sentinel,
            parameter_names,
            ..Attributes::default()
        }
    }
}
