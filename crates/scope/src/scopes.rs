//! The stack of scopes, and what names mean in it.

use ctyck_source::{Loc, Name};
use ctyck_target::Target;
use rustc_hash::FxHashMap;

use crate::bodies::BodyStart;
use crate::events::LoggedUses;
use crate::file_scope::{FileBinding, FileScope};
use crate::history::History;
use crate::local_names::LocalNames;
use crate::sharing::OpenRecording;
use crate::tag_registry::TagRegistry;
use crate::trace::Trace;
use crate::{Found, Symbol, SymbolData, SymbolFlags, Tag, Types};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ScopeKind {
    File,
    /// A parameter list, while it is being read.
    Parameters,
    /// A function's parameters and the outermost block of its body.
    Function,
    Block,
}

/// The scopes of a translation unit, with its types.
///
/// One `Scopes` can serve many units, and a header that is replayed must leave what reading it would. So all state is
/// of one of three kinds, and [`Scopes::roll_back`] names each field:
/// - fixed for the run. That covers the interned types and tags, since a key has the same answer in each unit;
/// - recorded: [`FileScope`];
/// - made anew for each unit: [`UnitState`].
pub struct Scopes {
    pub types: Types,
    pub(crate) registry: TagRegistry,
    pub(crate) file: FileScope,
    pub(crate) unit: UnitState,
    pub(crate) history: History,
}

/// Scratch space for one unit. Between external declarations, no check's result may depend on it.
#[derive(Default)]
pub(crate) struct UnitState {
    open: Vec<Scope>,
    /// How many of the open scopes are not parameter lists.
    block_depth: u32,
    locals: Vec<Symbol>,
    local_symbols: LocalNames<Symbol>,
    pub(crate) local_tags: LocalNames<Tag>,
    /// The tags of the open scopes but the file's, anonymous ones too.
    pub(crate) declared_tags: Vec<Tag>,
    /// Those that have been used. They are not bound, so that no header depends on which one used them first.
    builtins: FxHashMap<Name, Symbol>,
    pub(crate) logged_uses: LoggedUses,
    pub(crate) last_body: BodyStart,
    pub(crate) recording: Option<OpenRecording>,
    pub(crate) trace: Option<Trace>,
}

impl UnitState {
    /// The default state, but with the memory of the tables that have a place for every name.
    pub(crate) fn renew(&mut self) {
        let UnitState { mut local_symbols, mut local_tags, mut logged_uses, .. } = std::mem::take(self);
        local_symbols.truncate(0);
        local_tags.truncate(0);
        logged_uses.clear();
        *self = UnitState { local_symbols, local_tags, logged_uses, ..UnitState::default() };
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
pub struct SuspendedScope {
    symbols: Vec<Symbol>,
    tags: Vec<Tag>,
}

impl Scopes {
    pub fn new(target: Target) -> Scopes {
        Scopes {
            types: Types::new(target),
            registry: TagRegistry::default(),
            file: FileScope::default(),
            unit: UnitState::default(),
            history: History::default(),
        }
    }

    #[inline]
    pub fn depth(&self) -> u32 {
        self.unit.open.len() as u32
    }

    #[inline]
    pub fn kind(&self) -> ScopeKind {
        self.unit.open.last().map_or(ScopeKind::File, |scope| scope.kind)
    }

    /// Whether a function's body is open.
    #[inline]
    pub fn is_in_body(&self) -> bool {
        self.unit.block_depth > 0
    }

    #[inline]
    pub fn open(&mut self, kind: ScopeKind, loc: Loc) {
        if let Some(trace) = &mut self.unit.trace {
            trace.open(&self.types, kind, loc);
        }
        self.push(kind);
    }

    #[inline]
    fn push(&mut self, kind: ScopeKind) {
        if kind != ScopeKind::Parameters {
            self.unit.block_depth += 1;
        }
        self.unit.open.push(Scope {
            kind,
            first_symbol: self.unit.local_symbols.len(),
            first_tag: self.unit.local_tags.len(),
            first_declared_tag: self.unit.declared_tags.len(),
        });
    }

    #[inline]
    pub fn close(&mut self) {
        if let Some(trace) = &mut self.unit.trace {
            trace.close(&self.types);
        }
        self.pop();
    }

    #[inline]
    pub(crate) fn pop(&mut self) {
        let Some(scope) = self.unit.open.pop() else { return };
        if scope.kind != ScopeKind::Parameters {
            self.unit.block_depth -= 1;
        }
        self.unit.local_symbols.truncate(scope.first_symbol);
        if self.unit.declared_tags.len() > scope.first_declared_tag {
            self.unit.local_tags.truncate(scope.first_tag);
            // The tag may outlive its scope, but nothing may point at a dead scope.
            for tag in self.unit.declared_tags.drain(scope.first_declared_tag..) {
                tag.0.update(|data| data.scope = None);
            }
        }
    }

    /// Closes a definition's parameter list, so that the function's own name can be declared outside it.
    pub fn suspend(&mut self) -> SuspendedScope {
        let suspended =
            SuspendedScope { symbols: self.symbols_in_scope().collect(), tags: self.tags_in_scope().to_vec() };
        self.pop();
        suspended
    }

    /// Opens the list again, as the scope of the body.
    pub fn resume(&mut self, suspended: SuspendedScope) {
        if self.unit.open.is_empty() {
            self.unit.last_body = self.file.body_start();
        }
        self.push(ScopeKind::Function);
        if let Some(trace) = &mut self.unit.trace {
            trace.resume();
        }
        let depth = self.depth();
        for symbol in suspended.symbols {
            self.unit.local_symbols.bind(symbol.name(), symbol, depth);
        }
        for tag in suspended.tags {
            self.bind_tag(tag);
        }
    }

    /// Those of the innermost scope, if it is not the file's.
    pub fn symbols_in_scope(&self) -> impl Iterator<Item = Symbol> {
        self.unit.local_symbols.items_from(self.unit.open.last().map_or(0, |scope| scope.first_symbol))
    }

    pub fn is_scope_empty(&self) -> bool {
        self.symbols_in_scope().next().is_none() && self.tags_in_scope().is_empty()
    }

    pub fn tags_in_scope(&self) -> &[Tag] {
        &self.unit.declared_tags[self.unit.open.last().map_or(0, |scope| scope.first_declared_tag)..]
    }

    #[inline]
    pub fn find(&self, name: Name) -> Option<Found<Symbol>> {
        self.unit.local_symbols.get(name).or_else(|| self.file_symbol(name).map(|item| Found { item, depth: 0 }))
    }

    #[inline]
    pub fn find_in_scope(&self, name: Name) -> Option<Symbol> {
        if self.unit.open.is_empty() {
            return self.file_symbol(name);
        }
        self.unit.local_symbols.get(name).filter(|found| found.depth == self.depth()).map(|found| found.item)
    }

    #[inline]
    pub fn file_symbol(&self, name: Name) -> Option<Symbol> {
        self.file.symbols.get(name).visible
    }

    /// Scans every name that the process has seen, and gives no particular order.
    pub fn file_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.file.symbols.iter().filter_map(|(_, binding)| binding.visible)
    }

    /// The symbols of all open scopes but the file's, hidden ones too.
    pub fn local_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.unit.local_symbols.items_from(0)
    }

    /// Binds a name in the innermost scope.
    #[inline]
    pub fn declare(&mut self, data: SymbolData) -> Symbol {
        if self.unit.open.is_empty() {
            return self.declare_in_file(data);
        }
        let symbol = self.add_local(data);
        self.unit.local_symbols.bind(data.name, symbol, self.unit.open.len() as u32);
        symbol
    }

    /// A local that no name leads to.
    #[inline]
    pub fn add_local(&mut self, data: SymbolData) -> Symbol {
        let local = SymbolData { index: self.unit.locals.len() as u32, flags: data.flags | SymbolFlags::LOCAL, ..data };
        let symbol = Symbol(self.types.store(local, true));
        self.unit.locals.push(symbol);
        if let Some(trace) = &mut self.unit.trace {
            trace.symbol(&self.types, symbol);
        }
        symbol
    }

    /// Binds a name at file scope, whatever scopes are open.
    pub fn declare_in_file(&mut self, data: SymbolData) -> Symbol {
        let symbol = self.add_permanent(data);
        let binding = self.file.symbols.get(data.name);
        self.file.symbols.set(data.name, FileBinding { visible: Some(symbol), ..binding });
        if let Some(trace) = &mut self.unit.trace
            && !data.loc.is_none()
        {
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
        self.unit.builtins.get(&name).copied()
    }

    pub fn add_builtin(&mut self, data: SymbolData) -> Symbol {
        let symbol = self.add_permanent(data);
        self.unit.builtins.insert(data.name, symbol);
        symbol
    }

    /// The locals of the current external declaration, by their index.
    pub fn locals(&self) -> &[Symbol] {
        &self.unit.locals
    }

    /// Ends an external declaration, and releases all that only it needed.
    pub fn release(&mut self) {
        debug_assert!(self.unit.open.is_empty());
        if let Some(trace) = &mut self.unit.trace {
            trace.finish_declaration(&self.types);
        }
        self.unit.locals.clear();
        self.types.release();
        if let Some(trace) = &mut self.unit.trace {
            trace.restart(&self.types);
        }
    }
}
