//! Whether a name is a typedef name, which the grammar cannot do without (C17 6.7.8).
//!
//! What an external declaration declares is held apart until it has been read for good. So a failed attempt leaves no
//! trace, and the file-scope table never sees a parameter or a local.

use ctyck_source::{Keyword, Name, NameTable, TableValue};
use ctyck_target::Target;

use crate::ast::{
    Declarator, Enum, Member, PREDECLARED_TYPEDEFS, Parameters, Record, SpecifierKind, Specifiers, StorageClass,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub(crate) enum Meaning {
    #[default]
    Undeclared,
    /// Still undeclared, but already reported as an unknown type name.
    UnknownType,
    Typedef,
    /// An object, a function or an enumerator.
    Value,
}

impl Meaning {
    #[inline]
    pub fn declared_by(specifiers: Specifiers) -> Meaning {
        let is_typedef = specifiers.iter().any(|it| matches!(it.kind, SpecifierKind::Storage(StorageClass::Typedef)));
        if is_typedef { Meaning::Typedef } else { Meaning::Value }
    }
}

/// What the parser knows of a name at file scope.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct FileName {
    meaning: Meaning,
    /// `struct`, `union` or `enum`, if such a tag is defined: for telling that the keyword was left out.
    tag: Option<Keyword>,
}

impl TableValue for FileName {}

#[derive(Default)]
pub(crate) struct Names {
    pub file: NameTable<FileName>,
    /// By a name's index: what the current external declaration has made of it.
    pending: Vec<Meaning>,
    /// Each pending name, with the meaning that it hides.
    hidden: Vec<(Name, Meaning)>,
}

#[derive(Clone, Copy)]
pub(crate) struct ScopeMark(usize);

impl Names {
    pub fn predeclare(&mut self, target: &Target) {
        for (name, _) in PREDECLARED_TYPEDEFS.iter().filter(|(_, which)| which.exists_on(target)) {
            self.file.set(Name::new(name), FileName { meaning: Meaning::Typedef, tag: None });
        }
    }

    #[inline]
    pub fn meaning(&self, name: Name) -> Meaning {
        match self.pending.get(name.index()) {
            None | Some(Meaning::Undeclared) => self.file.get(name).meaning,
            Some(&meaning) => meaning,
        }
    }

    #[inline]
    pub fn declare(&mut self, name: Name, meaning: Meaning) {
        if name.index() >= self.pending.len() {
            self.pending.resize(name.index() + 4096, Meaning::Undeclared);
        }
        let outer_meaning = std::mem::replace(&mut self.pending[name.index()], meaning);
        self.hidden.push((name, outer_meaning));
    }

    #[inline]
    pub fn declare_declarator(&mut self, declarator: &Declarator, meaning: Meaning) {
        if let Some(name) = declarator.name {
            self.declare(name, meaning);
        }
    }

    /// Brings a parameter list's names back into scope for the function's body (C17 6.2.1p4).
    pub fn redeclare_parameters(&mut self, parameters: Parameters) {
        match parameters {
            Parameters::Identifiers(identifiers) => {
                for identifier in identifiers {
                    self.declare(identifier.name, Meaning::Value);
                }
            }
            Parameters::Prototype { list, .. } => {
                for parameter in list {
                    self.redeclare_enumerators(parameter.specifiers);
                    self.declare_declarator(&parameter.declarator, Meaning::Value);
                }
            }
        }
    }

    fn redeclare_enumerators(&mut self, specifiers: Specifiers) {
        for specifier in specifiers {
            match specifier.kind {
                SpecifierKind::Enum(Enum { body: Some(body), .. }) => {
                    for enumerator in body.enumerators {
                        self.declare(enumerator.name.name, Meaning::Value);
                    }
                }
                SpecifierKind::Record(Record { body: Some(body), .. }) => {
                    for member in body.members {
                        if let Member::Declaration(member) = member {
                            self.redeclare_enumerators(member.specifiers);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub fn open_scope(&self) -> ScopeMark {
        ScopeMark(self.hidden.len())
    }

    #[inline]
    pub fn close_scope(&mut self, mark: ScopeMark) {
        while self.hidden.len() > mark.0
            && let Some((name, meaning)) = self.hidden.pop()
        {
            self.pending[name.index()] = meaning;
        }
    }

    /// Moves what an external declaration declared to file scope.
    pub fn commit(&mut self) {
        while let Some((name, _)) = self.hidden.pop() {
            let meaning = std::mem::take(&mut self.pending[name.index()]);
            if meaning != Meaning::Undeclared {
                self.set_at_file_scope(name, meaning);
            }
        }
    }

    pub fn set_at_file_scope(&mut self, name: Name, meaning: Meaning) {
        let old = self.file.get(name);
        if old.meaning != meaning {
            self.file.set(name, FileName { meaning, ..old });
        }
    }

    pub fn define_tag(&mut self, name: Name, keyword: Keyword) {
        let old = self.file.get(name);
        self.file.set(name, FileName { tag: Some(keyword), ..old });
    }

    pub fn tag(&self, name: Name) -> Option<Keyword> {
        self.file.get(name).tag
    }

    /// The typedef names in scope, in no order.
    pub fn typedefs(&self) -> impl Iterator<Item = Name> {
        let file = self.file.iter().filter(|(_, known)| known.meaning == Meaning::Typedef).map(|(name, _)| name);
        file.chain(self.hidden.iter().map(|&(name, _)| name)).filter(|&name| self.meaning(name) == Meaning::Typedef)
    }
}
