//! Types as the emitted C spells them.
//!
//! Only what a value's bytes and calling convention depend on is kept: no typedef, enum, `_Atomic` or outermost `const`.
//! An array, function or vector type within another gets a typedef, so a shared type is written out once.

use ctyck_scope::{BitField, FunctionType, Kind, Length, Tag, Type};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Typedef(Type),
    TagName(Tag),
    TagBody(Tag),
    Unaligned(Type),
    /// With whether it is stored reversed.
    BitField(Type, BitField, bool),
    Reversed(Type),
}

#[derive(Default)]
pub(super) struct Speller {
    /// The definitions of the types so far.
    pub text: String,
    /// Of the target.
    pub is_big_endian: bool,
    permanent: FxHashMap<Key, String>,
    temporary: FxHashMap<Key, String>,
    count: usize,
}

/// The alignment of the type as it is spelled here.
pub(super) fn plain_align(ty: Type) -> u32 {
    ty.innermost_element().unqualified().canonical().align()
}

/// Whether it is, or leads to, an array whose length is not a constant.
fn lacks_constant_size(ty: Type) -> bool {
    match ty.kind() {
        Kind::Array(element, Length::Fixed(_)) | Kind::Pointer(element) => lacks_constant_size(element),
        Kind::Array(..) => true,
        _ => ty.is_variably_modified() || ty.has_variable_size(),
    }
}

/// Joins a type's name and what follows it.
pub(super) fn join(name: &str, rest: &str) -> String {
    format!("{name}{}{rest}", if name.ends_with('*') || rest.is_empty() { "" } else { " " })
}

impl Speller {
    /// Their addresses are about to be used again.
    pub fn forget_temporaries(&mut self) {
        self.temporary.clear();
    }

    /// The text that was made for `key`, or else what `make` gives, which is told a number that is new in the unit.
    pub(super) fn once(&mut self, key: Key, make: impl FnOnce(&mut Speller, usize) -> String) -> String {
        let is_temporary = match key {
            Key::TagName(tag) | Key::TagBody(tag) => tag.is_temporary(),
            Key::Typedef(ty) | Key::Unaligned(ty) | Key::BitField(ty, ..) | Key::Reversed(ty) => ty.is_temporary(),
        };
        if let Some(known) = self.texts(is_temporary).get(&key) {
            return known.clone();
        }
        self.count += 1;
        let text = make(self, self.count);
        self.texts(is_temporary).insert(key, text.clone());
        text
    }

    fn texts(&mut self, is_temporary: bool) -> &mut FxHashMap<Key, String> {
        if is_temporary { &mut self.temporary } else { &mut self.permanent }
    }

    /// A name that can stand before a declarator. A struct that has a body is defined.
    pub fn name(&mut self, ty: Type) -> String {
        if let Some(tag) = ty.record().filter(|_| !ty.has_variable_size()) {
            self.define(tag);
        }
        self.mention(ty)
    }

    /// As [`Speller::name`], but a struct may stay incomplete. An object of variable size is known by its address.
    fn mention(&mut self, ty: Type) -> String {
        let ty = ty.unqualified().canonical();
        match ty.kind() {
            _ if ty.has_variable_size() => "void *".into(),
            Kind::Pointer(pointee) if lacks_constant_size(pointee) => "void *".into(),
            Kind::Nullptr => "void *".into(),
            Kind::Pointer(pointee) => {
                let mut text = self.mention(pointee);
                if pointee.is_const() && !pointee.is_function() {
                    text = if pointee.is_pointer() { join(&text, "const") } else { format!("const {text}") };
                }
                join(&text, "*")
            }
            Kind::Record(tag) => self.tag_name(tag),
            Kind::Enum(tag) => tag.underlying().map_or("unsigned".into(), |underlying| self.mention(underlying)),
            Kind::Array(..) => self.typedef(ty, "_Array", |speller, name| speller.declare(ty, name)),
            Kind::Function(_) => self.typedef(ty, "_Function", |speller, name| speller.declare(ty, name)),
            Kind::Vector(element, _) => self.typedef(ty, "_Vector", |speller, name| {
                format!("{} {name} __attribute__((vector_size({})))", speller.name(element), ty.size().unwrap_or(0))
            }),
            _ => ty.to_string(),
        }
    }

    fn typedef(&mut self, ty: Type, stem: &str, declare: impl FnOnce(&mut Speller, &str) -> String) -> String {
        self.once(Key::Typedef(ty), |speller, number| {
            let name = format!("{stem}{number}");
            put!(speller.text, "typedef {};\n", declare(speller, &name));
            name
        })
    }

    /// The declaration of an object or a function, without its storage class.
    pub fn declare(&mut self, ty: Type, name: &str) -> String {
        match ty.kind() {
            _ if ty.has_variable_size() => format!("void *{name}"),
            Kind::Array(element, length) => {
                let length = if let Length::Fixed(length) = length { length.to_string() } else { String::new() };
                self.declare(element.qualified(ty.qualifiers()), &format!("{name}[{length}]"))
            }
            Kind::Function(function) => {
                let parameters = function.parameters.iter().map(|parameter| self.mention(parameter)).collect();
                let list = parameter_list(function, parameters);
                function_declaration(function, &self.mention(function.result), name, &list)
            }
            _ if ty.is_volatile() => join(&self.name(ty), &format!("volatile {name}")),
            _ => join(&self.name(ty), name),
        }
    }

    /// The type for an access at any address.
    pub fn unaligned(&mut self, ty: Type) -> String {
        self.once(Key::Unaligned(ty.unqualified().canonical()), |speller, number| {
            put!(speller.text, "typedef {} _Unaligned{number} __attribute__((aligned(1)));\n", speller.name(ty));
            format!("_Unaligned{number}")
        })
    }
}

/// `result` and `parameters` are spelled already; `function` gives the calling convention.
pub(super) fn function_declaration(function: FunctionType, result: &str, name: &str, parameters: &str) -> String {
    format!("{}{}({parameters})", function.convention, join(result, name))
}

pub(super) fn parameter_list(function: FunctionType, mut parameters: Vec<String>) -> String {
    match (function.is_variadic, parameters.is_empty()) {
        // Only C23 can say `(...)`, and no prototype takes the same calls.
        (true, true) => {}
        (true, false) => parameters.push("...".into()),
        (false, true) if function.has_prototype => parameters.push("void".into()),
        (false, _) => {}
    }
    parameters.join(", ")
}
