//! The stack of scopes, and what names mean in it.
//!
//! A name's id indexes straight to its innermost binding. Closing a scope undoes a log.

use ctyck_source::{Loc, Name, NameTable};
use ctyck_target::Target;
use rustc_hash::FxHashMap;

use crate::events::Events;
use crate::mentions::Mention;
use crate::tags::TagRegistry;
use crate::trace::Trace;
use crate::{Symbol, SymbolData, SymbolFlags, Tag, Types};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ScopeKind {
    File,
    /// A parameter list, while it is being read.
    Parameters,
    /// A function's parameters and the outermost block of its body.
    Function,
    Block,
}

/// What a look-up found, and in which scope: 0 is the file.
#[derive(Clone, Copy)]
pub struct Found<T> {
    pub item: T,
    pub depth: u32,
}

/// What a name means at file scope.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) struct FileBinding {
    pub(crate) visible: Option<Symbol>,
    /// All that declarations with linkage in blocks have said of the name.
    pub(crate) hidden: Option<Symbol>,
}

#[derive(Clone, Copy)]
struct Binding<T> {
    name: Name,
    found: Found<T>,
    /// The binding that this one hides, as in `innermost`.
    hidden: u32,
}

/// One name space, in all the scopes but the file's.
pub(crate) struct LocalNames<T> {
    /// One more than the index of each name's binding, or 0.
    innermost: NameTable<u32>,
    bindings: Vec<Binding<T>>,
}

impl<T: Copy> LocalNames<T> {
    fn new() -> Self {
        LocalNames { innermost: NameTable::default(), bindings: Vec::new() }
    }

    #[inline]
    pub(crate) fn get(&self, name: Name) -> Option<Found<T>> {
        self.bindings.get((self.innermost.peek(name) as usize).wrapping_sub(1)).map(|binding| binding.found)
    }

    #[inline]
    pub(crate) fn bind(&mut self, name: Name, item: T, depth: u32) {
        self.bindings.push(Binding { name, found: Found { item, depth }, hidden: self.innermost.peek(name) });
        self.innermost.set(name, self.bindings.len() as u32);
    }

    #[inline]
    fn unbind_from(&mut self, start: usize) {
        for binding in self.bindings.drain(start..).rev() {
            self.innermost.set(binding.name, binding.hidden);
        }
    }

    fn items_from(&self, start: usize) -> impl Iterator<Item = T> {
        self.bindings[start..].iter().map(|binding| binding.found.item)
    }
}

#[derive(Clone, Copy)]
struct Scope {
    kind: ScopeKind,
    first_symbol: usize,
    first_tag: usize,
    first_declared_tag: usize,
}

/// A definition's parameter list, between its end and the start of the body.
pub struct ClosedScope {
    symbols: Vec<Symbol>,
    tags: Vec<Tag>,
}

/// The scopes of one translation unit, with its types.
pub struct Scopes {
    pub types: Types,
    pub(crate) file_symbols: NameTable<FileBinding>,
    pub(crate) file_tags: NameTable<Option<Tag>>,
    pub(crate) local_symbols: LocalNames<Symbol>,
    pub(crate) local_tags: LocalNames<Tag>,
    /// The tags of the open scopes but the file's, anonymous ones too.
    pub(crate) declared_tags: Vec<Tag>,
    pub(crate) registry: TagRegistry,
    /// Those of the recording under way.
    pub(crate) mentions: Vec<Mention>,
    pub(crate) events: Events,
    pub(crate) trace: Option<Trace>,
    /// Those that have been used. They are not bound, so that no header depends on which one used them first.
    pub(crate) builtins: FxHashMap<Name, Symbol>,
    open: Vec<Scope>,
    /// How many of the open scopes are not parameter lists.
    block_depth: u32,
    locals: Vec<Symbol>,
}

impl Scopes {
    pub fn new(target: Target) -> Scopes {
        Scopes {
            types: Types::new(target),
            file_symbols: NameTable::default(),
            file_tags: NameTable::default(),
            local_symbols: LocalNames::new(),
            local_tags: LocalNames::new(),
            declared_tags: Vec::new(),
            registry: TagRegistry::default(),
            mentions: Vec::new(),
            events: Events::default(),
            trace: None,
            builtins: FxHashMap::default(),
            open: Vec::new(),
            block_depth: 0,
            locals: Vec::new(),
        }
    }

    #[inline]
    pub fn depth(&self) -> u32 {
        self.open.len() as u32
    }

    #[inline]
    pub fn kind(&self) -> ScopeKind {
        self.open.last().map_or(ScopeKind::File, |scope| scope.kind)
    }

    /// Whether a function's body is open.
    #[inline]
    pub fn is_in_body(&self) -> bool {
        self.block_depth > 0
    }

    #[inline]
    pub fn open(&mut self, kind: ScopeKind, loc: Loc) {
        if let Some(trace) = &mut self.trace {
            trace.open(&self.types, kind, loc);
        }
        self.push(kind);
    }

    #[inline]
    fn push(&mut self, kind: ScopeKind) {
        self.block_depth += u32::from(kind != ScopeKind::Parameters);
        self.open.push(Scope {
            kind,
            first_symbol: self.local_symbols.bindings.len(),
            first_tag: self.local_tags.bindings.len(),
            first_declared_tag: self.declared_tags.len(),
        });
    }

    #[inline]
    pub fn close(&mut self) {
        if let Some(trace) = &mut self.trace {
            trace.close(&self.types);
        }
        self.pop();
    }

    #[inline]
    fn pop(&mut self) {
        let Some(scope) = self.open.pop() else { return };
        self.block_depth -= u32::from(scope.kind != ScopeKind::Parameters);
        self.local_symbols.unbind_from(scope.first_symbol);
        if self.declared_tags.len() > scope.first_declared_tag {
            self.local_tags.unbind_from(scope.first_tag);
            // The tag may outlive its scope, but nothing may point at a dead scope.
            self.declared_tags.drain(scope.first_declared_tag..).for_each(|tag| tag.0.update(|data| data.scope = None));
        }
    }

    /// Closes a definition's parameter list, so that the function's own name can be declared outside it.
    pub fn suspend(&mut self) -> ClosedScope {
        let closed = ClosedScope { symbols: self.symbols_in_scope().collect(), tags: self.tags_in_scope().to_vec() };
        self.pop();
        closed
    }

    /// Opens the list again, as the scope of the body.
    pub fn resume(&mut self, closed: ClosedScope) {
        self.push(ScopeKind::Function);
        if let Some(trace) = &mut self.trace {
            trace.resume();
        }
        let depth = self.depth();
        closed.symbols.into_iter().for_each(|symbol| self.local_symbols.bind(symbol.name(), symbol, depth));
        closed.tags.into_iter().for_each(|tag| self.bind_tag(tag));
    }

    /// Those of the innermost scope, if it is not the file's.
    pub fn symbols_in_scope(&self) -> impl Iterator<Item = Symbol> {
        self.local_symbols.items_from(self.open.last().map_or(0, |scope| scope.first_symbol))
    }

    pub fn is_scope_empty(&self) -> bool {
        self.symbols_in_scope().next().is_none() && self.tags_in_scope().is_empty()
    }

    pub fn tags_in_scope(&self) -> &[Tag] {
        &self.declared_tags[self.open.last().map_or(0, |scope| scope.first_declared_tag)..]
    }

    #[inline]
    pub fn find(&self, name: Name) -> Option<Found<Symbol>> {
        self.local_symbols.get(name).or_else(|| self.file_symbol(name).map(|item| Found { item, depth: 0 }))
    }

    #[inline]
    pub fn find_in_scope(&self, name: Name) -> Option<Symbol> {
        if self.open.is_empty() {
            return self.file_symbol(name);
        }
        self.local_symbols.get(name).filter(|found| found.depth == self.depth()).map(|found| found.item)
    }

    #[inline]
    pub fn file_symbol(&self, name: Name) -> Option<Symbol> {
        self.file_symbols.get(name).visible
    }

    /// Scans every name that the process has seen, and gives no particular order.
    pub fn file_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.file_symbols.iter().filter_map(|(_, binding)| binding.visible)
    }

    /// The symbols of all open scopes but the file's, hidden ones too.
    pub fn local_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.local_symbols.items_from(0)
    }

    /// Binds a name in the innermost scope.
    #[inline]
    pub fn declare(&mut self, data: SymbolData) -> Symbol {
        if self.open.is_empty() {
            return self.declare_in_file(data);
        }
        let symbol = self.add_local(data);
        self.local_symbols.bind(data.name, symbol, self.open.len() as u32);
        symbol
    }

    /// A local that no name leads to.
    #[inline]
    pub fn add_local(&mut self, data: SymbolData) -> Symbol {
        let local = SymbolData { index: self.locals.len() as u32, flags: data.flags | SymbolFlags::LOCAL, ..data };
        let symbol = Symbol(self.types.store(local, true));
        self.locals.push(symbol);
        if let Some(trace) = &mut self.trace {
            trace.symbol(&self.types, symbol);
        }
        symbol
    }

    /// Binds a name at file scope, whatever scopes are open.
    pub fn declare_in_file(&mut self, data: SymbolData) -> Symbol {
        let symbol = self.add_permanent(data);
        self.file_symbols.set(data.name, FileBinding { visible: Some(symbol), ..self.file_symbols.get(data.name) });
        if let Some(trace) = self.trace.as_mut().filter(|_| !data.loc.is_none()) {
            trace.symbol(&self.types, symbol);
        }
        symbol
    }

    /// A permanent symbol that no name leads to. What it refers to, but for its type, must be permanent.
    pub fn add_permanent(&mut self, data: SymbolData) -> Symbol {
        let ty = self.types.escape(data.ty);
        Symbol(self.types.store(SymbolData { ty, flags: data.flags - SymbolFlags::LOCAL, index: 0, ..data }, false))
    }

    #[inline]
    pub fn builtin(&self, name: Name) -> Option<Symbol> {
        self.builtins.get(&name).copied()
    }

    pub fn add_builtin(&mut self, data: SymbolData) -> Symbol {
        let symbol = self.add_permanent(data);
        self.builtins.insert(data.name, symbol);
        symbol
    }

    /// The locals of the current external declaration, by their index.
    pub fn locals(&self) -> &[Symbol] {
        &self.locals
    }

    /// Ends an external declaration, and releases all that only it needed.
    pub fn release(&mut self) {
        debug_assert!(self.open.is_empty());
        if let Some(trace) = &mut self.trace {
            trace.settle(&self.types);
        }
        self.locals.clear();
        self.types.release();
        if let Some(trace) = &mut self.trace {
            trace.restart(&self.types);
        }
    }
}
