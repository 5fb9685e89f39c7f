//! `--emit=c`: the code as GNU C, one statement an instruction.
//!
//! The text has three sections: types, the declarations of everything with linkage, and definitions. The second is
//! written last, when each name's type and linkage are final.

mod constant;
mod data;
mod function;
mod image;
mod instruction;
mod record;
mod spelling;
mod symbol;

use ctyck_ir::{Code, Live, ValueKind};
use ctyck_scope::{AttributeFlags, Linkage, Scopes, Symbol, SymbolFlags};
use ctyck_source::Name;
use ctyck_typed::{External, ExternalKind};
use rustc_hash::{FxHashMap, FxHashSet};

use self::spelling::Speller;
use self::symbol::{attributes, storage};
use crate::names::Names;
use crate::quote;

/// The code reaches memory by byte offsets, and sees a pointer to a variably modified type as `void *`.
const PRELUDE: &str = "\
#pragma GCC optimize \"no-strict-aliasing\"
#pragma GCC diagnostic ignored \"-Wbuiltin-declaration-mismatch\"
#pragma GCC diagnostic ignored \"-Wincompatible-pointer-types\"
#pragma GCC diagnostic ignored \"-Wdiscarded-qualifiers\"
#pragma GCC diagnostic ignored \"-Wattributes\"
";

#[derive(Default)]
pub(crate) struct CFile {
    speller: Speller,
    definitions: Vec<PrintedDefinition>,
    /// The last definition of each function.
    functions: FxHashMap<Name, usize>,
    /// What must be declared even if no code mentions it: tentative definitions and aliases.
    declared: Vec<Name>,
    /// Symbols that may be bound to no name at the end, as builtins are.
    unbound: FxHashMap<Name, Symbol>,
}

struct PrintedDefinition {
    /// Of a function: its name, and its declarator. The storage class is left for the end.
    function: Option<(Name, String)>,
    text: String,
    mentions: Vec<Name>,
}

/// Prints one external declaration's code.
struct Printer<'p> {
    code: &'p Code,
    names: Names,
    speller: &'p mut Speller,
    /// The names with linkage that the text so far has used.
    mentions: Vec<Name>,
}

/// gcc declares these itself.
fn is_intrinsic(name: Name) -> bool {
    ["__builtin_", "__atomic_", "__sync_"].iter().any(|prefix| name.as_str().starts_with(prefix))
}

/// In C23 a thread's static object has no tentative definition, so its initializer must come with its declaration.
fn is_declared_once(symbol: Symbol) -> bool {
    let flags = symbol.get().flags & (SymbolFlags::THREAD_LOCAL | SymbolFlags::DEFINED | SymbolFlags::TENTATIVE);
    flags == SymbolFlags::THREAD_LOCAL | SymbolFlags::DEFINED && symbol.linkage() == Linkage::Internal
}

impl CFile {
    pub fn new(target: &ctyck_target::Target) -> CFile {
        let mut file = CFile::default();
        file.speller.is_big_endian = target.triple.is_big_endian;
        file
    }

    pub fn add(&mut self, external: &External, code: &Code) {
        for value in &code.values {
            if let ValueKind::Linked(symbol) = value.kind
                && symbol.is(SymbolFlags::BUILTIN | SymbolFlags::IMPLICIT)
                && !symbol.is(SymbolFlags::LOCAL)
            {
                self.unbound.insert(symbol.name(), symbol);
            }
        }
        let mut printer =
            Printer { code, names: Names::new(code, &Live, '_'), speller: &mut self.speller, mentions: Vec::new() };
        // Static objects move to file scope, where every expansion of an inline function finds them. Those that may
        // hold the address of a label cannot.
        let mut data = printer.data();
        if code.computed_targets.is_empty() {
            let text = std::mem::take(&mut data);
            let mentions = std::mem::take(&mut printer.mentions);
            if !text.is_empty() {
                self.definitions.push(PrintedDefinition { function: None, text, mentions });
            }
        }
        match external.kind {
            ExternalKind::Function(function) => {
                let name = function.symbol.name();
                let declarator = printer.declarator(0);
                let text = printer.body(0, &data);
                self.functions.insert(name, self.definitions.len());
                self.definitions.push(PrintedDefinition {
                    function: Some((name, declarator)),
                    text,
                    mentions: printer.mentions,
                });
            }
            ExternalKind::Declarations(all) => {
                let defines =
                    |symbol: &Symbol| symbol.is(SymbolFlags::TENTATIVE) || symbol.attributes().alias.is_some();
                self.declared.extend(all.iter().map(|declared| declared.symbol).filter(defines).map(Symbol::name));
            }
            ExternalKind::Asm(text) => {
                let text = format!("__asm__({});\n", quote::narrow(text));
                self.definitions.push(PrintedDefinition { function: None, text, mentions: Vec::new() });
            }
        }
        self.speller.forget_temporaries();
    }

    pub fn finish(mut self, scopes: &Scopes) -> String {
        let unbound = std::mem::take(&mut self.unbound);
        let symbol_of = |name| scopes.linked(name).or_else(|| unbound.get(&name).copied());
        let (names, is_wanted) = self.wanted(&symbol_of);
        let mut text = String::new();
        for symbol in names.into_iter().filter_map(symbol_of) {
            let definition = self.functions.get(&symbol.name()).map(|&index| &self.definitions[index]);
            let declarator = match definition.and_then(|definition| definition.function.as_ref()) {
                Some((_, declarator)) => declarator.clone(),
                None if is_intrinsic(symbol.name()) || is_declared_once(symbol) => continue,
                None => self.speller.declare(symbol.ty(), symbol.name().as_str()),
            };
            put!(text, "{}{declarator}{};\n", storage(symbol, definition.is_some()), attributes(symbol));
        }
        for (definition, _) in self.definitions.iter().zip(is_wanted).filter(|&(_, is_wanted)| is_wanted) {
            text.push('\n');
            if let Some((name, declarator)) = &definition.function {
                put!(text, "{}{declarator} ", symbol_of(*name).map_or("", |symbol| storage(symbol, true)));
            }
            text += &definition.text;
        }
        format!("{PRELUDE}\n{}\n{text}", self.speller.text)
    }

    /// The names to declare, and which definitions to print: all but the inline functions that nothing leads to.
    fn wanted(&self, symbol_of: &impl Fn(Name) -> Option<Symbol>) -> (Vec<Name>, Vec<bool>) {
        let is_optional = |symbol: Symbol| {
            let is_private = symbol.is(SymbolFlags::INLINE) && symbol.linkage() == Linkage::Internal;
            (is_private || symbol.is(SymbolFlags::INLINE_ONLY))
                && !symbol.has(AttributeFlags::USED | AttributeFlags::CONSTRUCTOR | AttributeFlags::DESTRUCTOR)
        };
        let mut is_wanted: Vec<bool> =
            self.definitions.iter().map(|definition| definition.function.is_none()).collect();
        let mut pending = self.declared.clone();
        for definition in &self.definitions {
            match definition.function {
                Some((name, _)) if symbol_of(name).is_some_and(is_optional) => {}
                Some((name, _)) => pending.push(name),
                None => pending.extend(&definition.mentions),
            }
        }
        let mut names = Vec::new();
        let mut seen = FxHashSet::default();
        let mut next = 0;
        while let Some(&name) = pending.get(next) {
            next += 1;
            if !seen.insert(name) {
                continue;
            }
            names.push(name);
            if let Some(target) = symbol_of(name).and_then(|symbol| symbol.attributes().alias) {
                pending.push(Name::new(&target.to_string()));
            }
            if let Some(&index) = self.functions.get(&name) {
                is_wanted[index] = true;
                pending.extend(&self.definitions[index].mentions);
            }
        }
        (names, is_wanted)
    }
}
