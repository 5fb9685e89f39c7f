//! A record of each scope's names, tags and temporary types, and of what became of them, for `--emit=scopes`.

use ctyck_source::{Loc, Name};

use crate::arena::SlabMark;
use crate::{ScopeKind, Scopes, Symbol, SymbolFlags, Tag, Type, Types};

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

pub(crate) struct Trace {
    settled: Vec<TraceLine>,
    pending: Vec<(u32, Loc, Subject)>,
    depth: u32,
    /// The temporary types below this have their lines.
    seen: SlabMark,
}

impl Trace {
    fn add(&mut self, types: &Types, loc: Loc, subject: Subject) {
        self.catch_up(types);
        // A function's name is declared between its parameters and its body, but belongs outside both.
        let is_in_file = matches!(subject, Subject::Symbol(symbol) if !symbol.is(SymbolFlags::LOCAL));
        if is_in_file && self.depth > 0 {
            let scope = self.pending.iter().rposition(|(depth, ..)| *depth == 0).unwrap_or(0);
            self.pending.insert(scope, (0, loc, subject));
        } else {
            self.pending.push((self.depth, loc, subject));
        }
    }

    fn catch_up(&mut self, types: &Types) {
        let nodes = &types.temporary.arena.nodes;
        // A tag has a line of its own, and a canonical twin would only repeat its written type.
        let made: Vec<Type> = nodes.since(self.seen).map(Type::from_slot).collect();
        let is_twin = |index: usize| made.get(index + 1).is_some_and(|next| next.canonical() == made[index]);
        for (_, &ty) in made.iter().enumerate().filter(|&(index, ty)| ty.tag().is_none() && !is_twin(index)) {
            self.pending.push((self.depth, Loc::NONE, Subject::Type(ty)));
        }
        self.restart(types);
    }

    pub(crate) fn restart(&mut self, types: &Types) {
        self.seen = types.temporary.arena.nodes.mark();
    }

    pub(crate) fn open(&mut self, types: &Types, kind: ScopeKind, loc: Loc) {
        self.add(types, loc, Subject::Scope(kind));
        self.depth += 1;
    }

    pub(crate) fn close(&mut self, types: &Types) {
        self.catch_up(types);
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
        let scope =
            self.pending.iter_mut().rfind(|(depth, _, it)| depth + 1 == self.depth && matches!(it, Subject::Scope(_)));
        if let Some((.., subject)) = scope {
            *subject = Subject::Scope(ScopeKind::Function);
        }
    }

    pub(crate) fn settle(&mut self, types: &Types) {
        self.catch_up(types);
        let fate = |is_temporary: bool| if is_temporary && !types.will_keep() { Fate::Released } else { Fate::Kept };
        let is_demoted = |ty: Type| {
            let parts = |outer: &Type| std::iter::successors(Some(*outer), |ty| ty.pointee().or(ty.element()));
            let is_part = |part: Type| part.is_same_unqualified(ty);
            ty.is_variably_modified() && types.demoted.iter().any(|outer| parts(outer).any(is_part))
        };
        let fate_of = |ty: Type, is_temporary| if is_demoted(ty) { Fate::Demoted } else { fate(is_temporary) };
        self.settled.extend(self.pending.drain(..).map(|(depth, loc, subject)| {
            let (item, fate) = match subject {
                Subject::Scope(kind) => (TraceItem::Scope(kind), fate(true)),
                Subject::Tag(tag) => (TraceItem::Tag(tag.to_string()), fate(tag.is_temporary())),
                Subject::Type(ty) => (TraceItem::TemporaryType(ty.to_string()), fate_of(ty, true)),
                Subject::Symbol(symbol) => {
                    let ty = symbol.ty();
                    let is_typedef = symbol.kind() == crate::SymbolKind::Typedef;
                    let shown = ty.typedef().filter(|_| is_typedef).map_or(ty, |(_, aliased)| aliased);
                    let is_local = symbol.is(SymbolFlags::LOCAL);
                    let fate = if symbol.is(SymbolFlags::PARAMETER) { fate_of(ty, true) } else { fate(is_local) };
                    (TraceItem::Name(symbol.name(), shown.to_string()), fate)
                }
            };
            TraceLine { depth, loc, item, fate }
        }));
    }
}

impl Scopes {
    pub fn start_trace(&mut self) {
        let seen = self.types.temporary.arena.nodes.mark();
        self.trace = Some(Trace { settled: Vec::new(), pending: Vec::new(), depth: 0, seen });
    }

    /// The lines of the external declarations that have been released since the last call.
    pub fn take_trace(&mut self) -> Vec<TraceLine> {
        self.trace.as_mut().map(|trace| std::mem::take(&mut trace.settled)).unwrap_or_default()
    }
}
