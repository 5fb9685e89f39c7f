//! A record of each scope's names, tags and temporary types, and of what became of them, for `--emit=scopes`.

use ctyck_source::{Loc, Name};

use crate::arena::SlabMark;
use crate::{ScopeKind, Scopes, Symbol, SymbolFlags, SymbolKind, Tag, Type, Types};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fate {
    Released,
    /// Permanent, or temporary but still needed.
    Kept,
    Demoted,
}

/// Types are spelled out, since they may be gone when the line is read.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum TraceItem {
    Scope(ScopeKind),
    Name(Name, String),
    Tag(String),
    TemporaryType(String),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct TraceLine {
    /// That of the enclosing scope: 0 for what stands in the file.
    pub depth: u32,
    /// [`Loc::NONE`] for a temporary type.
    pub loc: Loc,
    pub item: TraceItem,
    pub fate: Fate,
}

/// What a line is about, until its external declaration ends.
#[derive(Clone, Copy)]
enum Subject {
    Scope(ScopeKind),
    Symbol(Symbol),
    Tag(Tag),
    Type(Type),
}

struct PendingLine {
    depth: u32,
    loc: Loc,
    subject: Subject,
}

pub(crate) struct Trace {
    finished: Vec<TraceLine>,
    pending: Vec<PendingLine>,
    depth: u32,
    /// The temporary types below this have their lines.
    seen: SlabMark,
}

impl Trace {
    fn add(&mut self, types: &Types, loc: Loc, subject: Subject) {
        self.add_new_types(types);
        // A function's name is declared between its parameters and its body, but belongs outside both.
        let is_in_file = matches!(subject, Subject::Symbol(symbol) if !symbol.is(SymbolFlags::LOCAL));
        if is_in_file && self.depth > 0 {
            let scope = self.pending.iter().rposition(|line| line.depth == 0).unwrap_or(0);
            self.pending.insert(scope, PendingLine { depth: 0, loc, subject });
        } else {
            self.pending.push(PendingLine { depth: self.depth, loc, subject });
        }
    }

    fn add_new_types(&mut self, types: &Types) {
        let nodes = &types.tables.temporary.arena.nodes;
        let made: Vec<Type> = nodes.since(self.seen).map(Type::from_slot).collect();
        for (index, &ty) in made.iter().enumerate() {
            // A tag has a line of its own, and a canonical form would only repeat its written type.
            let is_canonical_of_next = made.get(index + 1).is_some_and(|next| next.canonical() == ty);
            if ty.tag().is_none() && !is_canonical_of_next {
                self.pending.push(PendingLine { depth: self.depth, loc: Loc::NONE, subject: Subject::Type(ty) });
            }
        }
        self.restart(types);
    }

    pub(crate) fn restart(&mut self, types: &Types) {
        self.seen = types.tables.temporary.arena.nodes.mark();
    }

    pub(crate) fn open(&mut self, types: &Types, kind: ScopeKind, loc: Loc) {
        self.add(types, loc, Subject::Scope(kind));
        self.depth += 1;
    }

    pub(crate) fn close(&mut self, types: &Types) {
        self.add_new_types(types);
        self.depth -= 1;
    }

    pub(crate) fn symbol(&mut self, types: &Types, symbol: Symbol) {
        self.add(types, symbol.loc(), Subject::Symbol(symbol));
    }

    pub(crate) fn tag(&mut self, types: &Types, tag: Tag, loc: Loc) {
        self.add(types, loc, Subject::Tag(tag));
    }

    /// A definition's parameter list turned out to be the scope of a body.
    pub(crate) fn resume(&mut self) {
        let is_list = |line: &PendingLine| line.depth + 1 == self.depth && matches!(line.subject, Subject::Scope(_));
        if let Some(index) = self.pending.iter().rposition(is_list) {
            self.pending[index].subject = Subject::Scope(ScopeKind::Function);
        }
    }

    pub(crate) fn finish_declaration(&mut self, types: &Types) {
        self.add_new_types(types);
        for PendingLine { depth, loc, subject } in self.pending.drain(..) {
            self.finished.push(TraceLine { depth, loc, item: subject.item(), fate: subject.fate(types) });
        }
    }
}

impl Subject {
    fn item(self) -> TraceItem {
        match self {
            Subject::Scope(kind) => TraceItem::Scope(kind),
            Subject::Tag(tag) => TraceItem::Tag(tag.to_string()),
            Subject::Type(ty) => TraceItem::TemporaryType(ty.to_string()),
            Subject::Symbol(symbol) => {
                let shown = match symbol.ty().typedef() {
                    Some((_, aliased)) if symbol.kind() == SymbolKind::Typedef => aliased,
                    _ => symbol.ty(),
                };
                TraceItem::Name(symbol.name(), shown.to_string())
            }
        }
    }

    fn fate(self, types: &Types) -> Fate {
        let is_temporary = match self {
            Subject::Type(ty) if is_demoted(ty, types) => return Fate::Demoted,
            Subject::Symbol(symbol) if symbol.is(SymbolFlags::PARAMETER) && is_demoted(symbol.ty(), types) => {
                return Fate::Demoted;
            }
            Subject::Scope(_) | Subject::Type(_) => true,
            Subject::Tag(tag) => tag.is_temporary(),
            Subject::Symbol(symbol) => symbol.is(SymbolFlags::LOCAL | SymbolFlags::PARAMETER),
        };
        if is_temporary && !types.will_keep() { Fate::Released } else { Fate::Kept }
    }
}

fn is_demoted(ty: Type, types: &Types) -> bool {
    let parts = |&outer: &Type| std::iter::successors(Some(outer), |part| part.pointee().or(part.element()));
    ty.is_variably_modified() && types.unit.demoted.iter().flat_map(parts).any(|part| part.is_same_unqualified(ty))
}

impl Scopes {
    /// Traces the rest of this unit.
    pub fn start_trace(&mut self) {
        let seen = self.types.tables.temporary.arena.nodes.mark();
        self.unit.trace = Some(Trace { finished: Vec::new(), pending: Vec::new(), depth: 0, seen });
    }

    /// The lines of the external declarations that have been released since the last call.
    pub fn take_trace(&mut self) -> Vec<TraceLine> {
        match &mut self.unit.trace {
            Some(trace) => std::mem::take(&mut trace.finished),
            None => Vec::new(),
        }
    }
}
