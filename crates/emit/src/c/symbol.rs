//! What a declaration says of its symbol beside the type: the storage class, the `asm` label and the attributes.

use ctyck_scope::{AttributeFlags, Linkage, Symbol, SymbolFlags, SymbolKind};

use super::spelling::plain_align;
use crate::quote;

/// For a declaration without an initializer.
pub(super) fn storage(symbol: Symbol, has_body: bool) -> &'static str {
    let is_tentative = symbol.is(SymbolFlags::TENTATIVE) && !symbol.is(SymbolFlags::DEFINED);
    let is_inline_only = has_body && symbol.is(SymbolFlags::INLINE_ONLY);
    let is_forced_inline = has_body && symbol.has(AttributeFlags::ALWAYS_INLINE);
    match (symbol.linkage() == Linkage::Internal, symbol.is(SymbolFlags::THREAD_LOCAL)) {
        (true, true) => "static __thread ",
        (true, false) if is_forced_inline => "static __inline __attribute__((always_inline)) ",
        (true, false) => "static ",
        _ if is_inline_only && is_forced_inline => "extern __inline __attribute__((gnu_inline, always_inline)) ",
        _ if is_inline_only => "extern __inline __attribute__((gnu_inline)) ",
        _ if symbol.kind() == SymbolKind::Function => "",
        (false, true) if is_tentative => "__thread ",
        (false, true) => "extern __thread ",
        (false, false) if is_tentative => "",
        (false, false) => "extern ",
    }
}

struct PrintedAttribute {
    flag: AttributeFlags,
    name: &'static str,
    takes_priority: bool,
}

const PRINTED_ATTRIBUTES: [PrintedAttribute; 8] = [
    PrintedAttribute { flag: AttributeFlags::NORETURN, name: "noreturn", takes_priority: false },
    PrintedAttribute { flag: AttributeFlags::RETURNS_TWICE, name: "returns_twice", takes_priority: false },
    PrintedAttribute { flag: AttributeFlags::WEAK, name: "weak", takes_priority: false },
    PrintedAttribute { flag: AttributeFlags::WEAKREF, name: "weakref", takes_priority: false },
    PrintedAttribute { flag: AttributeFlags::USED, name: "used", takes_priority: false },
    PrintedAttribute { flag: AttributeFlags::NOINLINE, name: "noinline", takes_priority: false },
    PrintedAttribute { flag: AttributeFlags::CONSTRUCTOR, name: "constructor", takes_priority: true },
    PrintedAttribute { flag: AttributeFlags::DESTRUCTOR, name: "destructor", takes_priority: true },
];

/// The `asm` label and the attributes that change what a program does.
pub(super) fn attributes(symbol: Symbol) -> String {
    let known = symbol.attributes();
    let mut list = Vec::new();
    for attribute in PRINTED_ATTRIBUTES.iter().filter(|attribute| known.flags.contains(attribute.flag)) {
        match known.priority {
            Some(priority) if attribute.takes_priority => list.push(format!("{}({priority})", attribute.name)),
            _ => list.push(attribute.name.to_string()),
        }
    }
    if let Some(target) = known.alias {
        let name = if known.flags.contains(AttributeFlags::IFUNC) { "ifunc" } else { "alias" };
        list.push(format!("{name}({})", quote::narrow(target.as_bytes())));
    }
    if let Some(section) = known.section {
        list.push(format!("section({})", quote::narrow(section.as_bytes())));
    }
    let align = known.align.unwrap_or(1).max(symbol.ty().align());
    if align > plain_align(symbol.ty()) {
        list.push(format!("aligned({align})"));
    }

    let mut text = known.asm_label.map_or(String::new(), |it| format!(" __asm__({})", quote::narrow(it.as_bytes())));
    if !list.is_empty() {
        put!(text, " __attribute__(({}))", list.join(", "));
    }
    text
}
