//! `--emit=scopes`: each scope with its names and types, and what became of them.

use ctyck_scope::{Fate, ScopeKind, Scopes, TraceItem, TraceLine};

pub(crate) struct ScopeTree {
    out: String,
    /// Whether the declaration whose lines come next is in the main file.
    is_shown: bool,
}

impl ScopeTree {
    pub fn new(scopes: &mut Scopes) -> ScopeTree {
        scopes.start_trace();
        ScopeTree { out: "file scope\n".into(), is_shown: false }
    }

    /// Prints the declaration before this one: fates are known only once it has been released.
    pub fn next_declaration(&mut self, scopes: &mut Scopes, is_shown: bool) {
        let was_shown = std::mem::replace(&mut self.is_shown, is_shown);
        let lines = scopes.take_trace();
        if !was_shown {
            return;
        }
        for line in tidied(lines) {
            let fate = match line.fate {
                Fate::Released => "released",
                Fate::Kept => "kept",
                Fate::Demoted => "demoted",
            };
            let text = match line.item {
                TraceItem::Scope(ScopeKind::File) => "file scope".into(),
                TraceItem::Scope(ScopeKind::Parameters) => "parameter scope".into(),
                TraceItem::Scope(ScopeKind::Function) => "function scope".into(),
                TraceItem::Scope(ScopeKind::Block) => "block scope".into(),
                TraceItem::Name(name, ty) => format!("{name}: {ty}"),
                TraceItem::Tag(tag) => tag,
                TraceItem::TemporaryType(ty) => format!("type {ty}"),
            };
            put!(self.out, "{:48} {fate}\n", "  ".repeat(line.depth as usize + 1) + &text);
        }
    }

    pub fn finish(mut self, scopes: &mut Scopes) -> String {
        self.next_declaration(scopes, false);
        self.out
    }
}

/// Drops the scopes that hold nothing, and puts each name before the parameter lists of its declarator.
fn tidied(lines: Vec<TraceLine>) -> Vec<TraceLine> {
    let mut reversed: Vec<TraceLine> = Vec::new();
    // A name that waits until the lists before it have been passed.
    let mut names: Vec<TraceLine> = Vec::new();
    for line in lines.into_iter().rev() {
        let is_within_declarator =
            matches!(line.item, TraceItem::Scope(ScopeKind::Parameters) | TraceItem::TemporaryType(_));
        let is_before_lists_of =
            |name: &mut TraceLine| line.depth < name.depth || line.depth == name.depth && !is_within_declarator;
        while let Some(name) = names.pop_if(is_before_lists_of) {
            reversed.push(name);
        }
        match &line.item {
            TraceItem::Scope(_) if reversed.last().is_none_or(|next| next.depth <= line.depth) => {}
            TraceItem::Name(..) => names.push(line),
            _ => reversed.push(line),
        }
    }
    names.into_iter().chain(reversed.into_iter().rev()).collect()
}
