//! Feeds a unit's declarations to the printer that was asked for.

use std::rc::Rc;

use ctyck_ir::Code;
use ctyck_scope::{Scopes, SymbolFlags};
use ctyck_source::SourceMap;
use ctyck_typed::{External, ExternalKind};

use crate::c::CFile;
use crate::declarations::DeclaredNames;
use crate::layout::{Layouts, RecordLayout};
use crate::scope_tree::ScopeTree;
use crate::{dag, tac};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Emit {
    Types,
    Layout,
    Scopes,
    Dag,
    Tac,
    C,
}

pub enum Emitted {
    Text(String),
    /// Units share headers, so these are printed only once those of all units are merged.
    Layouts(Vec<RecordLayout>),
}

enum Output {
    /// Calls are expanded for the statistics alone.
    Nothing,
    Types(DeclaredNames),
    Layout(Layouts),
    Dag(DeclaredNames),
    Scopes(ScopeTree),
    Tac(String),
    C(Box<CFile>),
}

pub struct Emitter {
    output: Output,
    expands_calls: bool,
    sources: Rc<SourceMap>,
}

impl Emitter {
    /// Call it before the unit's first declaration.
    pub fn new(emit: Option<Emit>, inline: bool, sources: Rc<SourceMap>, scopes: &mut Scopes) -> Emitter {
        let output = match emit {
            None => Output::Nothing,
            Some(Emit::Types) => Output::Types(DeclaredNames::default()),
            Some(Emit::Layout) => Output::Layout(Layouts::default()),
            Some(Emit::Dag) => Output::Dag(DeclaredNames::default()),
            Some(Emit::Scopes) => Output::Scopes(ScopeTree::new(scopes)),
            Some(Emit::Tac) => Output::Tac(String::new()),
            Some(Emit::C) => Output::C(Box::new(CFile::new(scopes.types.target()))),
        };
        // The tree of scopes shows what an inline function keeps.
        let expands_calls = inline || emit == Some(Emit::Scopes);
        Emitter { output, expands_calls, sources }
    }

    /// Whether its code must have the calls of inline functions expanded.
    pub fn expands_calls(&self) -> bool {
        self.expands_calls
    }

    /// Takes each declaration that has no errors, before it is lowered.
    pub fn declaration(&mut self, external: &External, scopes: &mut Scopes) {
        let is_in_main_file = self.sources.is_in_main_file(external.loc);
        match &mut self.output {
            Output::Types(names) | Output::Dag(names) if is_in_main_file => names.add(external),
            Output::Layout(layouts) => layouts.add(external, scopes, &self.sources),
            Output::Scopes(tree) => tree.next_declaration(scopes, is_in_main_file),
            _ => {}
        }
    }

    /// Whether the declaration's code is printed, or may be expanded in other code.
    pub fn wants_code(&self, external: &External) -> bool {
        match (&self.output, external.kind) {
            (Output::C(_), _) | (Output::Nothing, ExternalKind::Function(_)) => true,
            (_, ExternalKind::Function(function)) => {
                let is_printed =
                    matches!(self.output, Output::Tac(_)) && !self.sources.is_in_system_header(external.loc);
                is_printed || self.expands_calls && function.symbol.is(SymbolFlags::INLINE)
            }
            _ => false,
        }
    }

    /// Takes the code that it wants, without annotations.
    pub fn code(&mut self, external: &External, code: &Code) {
        match &mut self.output {
            Output::C(file) => file.add(external, code),
            Output::Tac(out) if !self.sources.is_in_system_header(external.loc) => tac::print(out, code),
            _ => {}
        }
    }

    /// The text means nothing if the unit had errors.
    pub fn finish(self, scopes: &mut Scopes) -> Emitted {
        Emitted::Text(match self.output {
            Output::Layout(layouts) => return Emitted::Layouts(layouts.finish(scopes, &self.sources)),
            Output::Nothing => String::new(),
            Output::Types(names) => names.print(scopes),
            Output::Dag(names) => dag::print(names.with_types(scopes)),
            Output::Scopes(tree) => tree.finish(scopes),
            Output::Tac(out) => out,
            Output::C(file) => file.finish(scopes),
        })
    }
}
