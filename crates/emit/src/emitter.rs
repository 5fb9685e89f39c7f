//! Feeds a unit's declarations to the printer that was asked for.

use std::rc::Rc;

use ctyck_lower::{Lowerer, Purpose};
use ctyck_scope::{Scopes, SymbolFlags};
use ctyck_source::SourceMap;
use ctyck_target::Dialect;
use ctyck_typed::{External, ExternalKind};

use crate::c::Unit;
use crate::listing::{DeclaredNames, ScopeTree};
use crate::{dag, tac};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Emit {
    Types,
    Scopes,
    Dag,
    Tac,
    C,
}

enum Printer {
    /// Calls are expanded for the statistics alone.
    Nothing,
    Types(DeclaredNames),
    Dag(DeclaredNames),
    Scopes(ScopeTree),
    Tac(String),
    C(Box<Unit>),
}

pub struct Emitter {
    printer: Printer,
    lowerer: Lowerer,
    expands: bool,
    sources: Rc<SourceMap>,
}

impl Emitter {
    /// Call it before the unit's first declaration.
    pub fn new(
        emit: Option<Emit>,
        inline: bool,
        dialect: Dialect,
        sources: Rc<SourceMap>,
        scopes: &mut Scopes,
    ) -> Self {
        let printer = match emit {
            None => Printer::Nothing,
            Some(Emit::Types) => Printer::Types(DeclaredNames::default()),
            Some(Emit::Dag) => Printer::Dag(DeclaredNames::default()),
            Some(Emit::Scopes) => Printer::Scopes(ScopeTree::new(scopes)),
            Some(Emit::Tac) => Printer::Tac(String::new()),
            Some(Emit::C) => Printer::C(Box::default()),
        };
        // The tree of scopes shows what an inline function keeps.
        let expands = inline || emit == Some(Emit::Scopes);
        let lowerer = Lowerer::new(if expands { Purpose::Expansion } else { Purpose::Execution }, dialect);
        Emitter { printer, lowerer, expands, sources }
    }

    /// Call it before the declaration is released.
    pub fn declaration(&mut self, external: &External, scopes: &mut Scopes) {
        if external.has_errors {
            return;
        }
        let function = if let ExternalKind::Function(function) = external.kind { Some(function) } else { None };
        let is_in_main_file = self.sources.is_in_main_file(external.loc);
        match &mut self.printer {
            Printer::C(unit) => return unit.add(external, self.lowerer.lower(external, &mut scopes.types)),
            Printer::Tac(out) if !self.sources.is_in_system_header(external.loc) => {
                return tac::print(out, self.lowerer.lower(external, &mut scopes.types));
            }
            Printer::Types(names) | Printer::Dag(names) if is_in_main_file => names.add(external),
            Printer::Scopes(tree) => tree.next_declaration(scopes, is_in_main_file),
            _ => {}
        }
        let is_wanted = |is_inline| is_inline || matches!(self.printer, Printer::Nothing);
        if self.expands && function.is_some_and(|function| is_wanted(function.symbol.is(SymbolFlags::INLINE))) {
            self.lowerer.lower(external, &mut scopes.types);
        }
    }

    /// The text means nothing if the unit had errors.
    pub fn finish(self, scopes: &mut Scopes) -> String {
        match self.printer {
            Printer::Nothing => String::new(),
            Printer::Types(names) => names.print(scopes),
            Printer::Dag(names) => dag::print(names.with_types(scopes)),
            Printer::Scopes(tree) => tree.finish(scopes),
            Printer::Tac(out) => out,
            Printer::C(unit) => unit.finish(scopes),
        }
    }
}
