//! What a name stands for, as far as one segment of text can tell.

use ctyck_scope::{SymbolData, SymbolFlags, SymbolKind, TagKind, Type};
use ctyck_source::{Loc, Name};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Kind {
    Macro,
    Function,
    Variable,
    Parameter,
    Typedef,
    Enumerator,
    Struct,
    Union,
    Enum,
    Member,
    Label,
}

/// C17 6.2.3, and the macros.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Namespace {
    Macro,
    Ordinary,
    Tag,
    Member,
    Label,
}

/// How a symbol is told from its namesakes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Binding {
    /// A unit has one such thing for each name and namespace.
    File,
    /// As `File`, with external linkage.
    External,
    /// A macro that is expanded, with the name in the `#define` that is in force.
    Macro(Loc),
    /// A member, or anything in a function or a parameter list, is known by its declaration: where the name is spelled,
    /// and where that was expanded.
    Declared { spelled: Loc, used: Loc },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Symbol {
    pub name: Name,
    pub kind: Kind,
    pub binding: Binding,
}

impl Symbol {
    /// Whether it is a member or a local, which is told from its namesakes by the place of its declaration.
    pub fn is_known_by_place(&self) -> bool {
        matches!(self.binding, Binding::Declared { .. })
    }

    /// Whether it is declared in a function or a parameter list, and is no member.
    pub fn is_local(&self) -> bool {
        self.is_known_by_place() && self.kind != Kind::Member
    }
}

impl Kind {
    pub fn namespace(self) -> Namespace {
        match self {
            Kind::Macro => Namespace::Macro,
            Kind::Function | Kind::Variable | Kind::Parameter | Kind::Typedef | Kind::Enumerator => Namespace::Ordinary,
            Kind::Struct | Kind::Union | Kind::Enum => Namespace::Tag,
            Kind::Member => Namespace::Member,
            Kind::Label => Namespace::Label,
        }
    }

    pub fn of_symbol(data: &SymbolData) -> Kind {
        match data.kind {
            SymbolKind::Object if data.is(SymbolFlags::PARAMETER) => Kind::Parameter,
            SymbolKind::Object => Kind::Variable,
            SymbolKind::Function => Kind::Function,
            SymbolKind::Typedef => Kind::Typedef,
            SymbolKind::Enumerator => Kind::Enumerator,
        }
    }

    pub fn of_tag(kind: TagKind) -> Kind {
        match kind {
            TagKind::Struct => Kind::Struct,
            TagKind::Union => Kind::Union,
            TagKind::Enum => Kind::Enum,
        }
    }
}

/// The typedef or tag that a type is derived from by pointers, arrays and results.
pub(crate) fn base_type_name(mut ty: Type) -> Option<(Namespace, Name)> {
    loop {
        if let Some((name, _)) = ty.typedef() {
            return Some((Namespace::Ordinary, name));
        }
        if let Some(tag) = ty.tag() {
            return Some((Namespace::Tag, tag.name()?));
        }
        ty = ty.pointee().or(ty.element()).or(ty.function().map(|function| function.result))?;
    }
}
