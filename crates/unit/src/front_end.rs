//! The ways from a unit's bytes to its syntax trees.

use std::rc::Rc;
use std::sync::Arc;

use bumpalo::Bump;
use ctyck_diagnostics::Diagnostics;
use ctyck_parser::Parser;
use ctyck_parser::ast::ExternalDeclaration;
use ctyck_parser::lang_c::LangC;
use ctyck_parser::lang_c::upstream::driver::Parse;
use ctyck_preprocess::{Dependencies, Files, Preprocessor, Survey};
use ctyck_source::SourceFile;

use crate::job::Job;
use crate::relay::Relay;

#[allow(clippy::large_enum_variant, reason = "there is one to a unit")]
pub(crate) enum FrontEnd {
    Native(Preprocessor, Parser),
    LangC(Preprocessor, LangC),
    /// The preprocessor and the parser are on another thread.
    Relayed(Relay),
}

impl FrontEnd {
    pub fn on_this_thread(files: &Arc<Files>, job: &Job, file: Arc<SourceFile>, sink: &Rc<Diagnostics>) -> FrontEnd {
        let mut preprocessor = job.preprocessor(files, file, sink);
        if !job.config.for_lang_c {
            return FrontEnd::Native(preprocessor, job.parser(sink));
        }
        let lang_c = LangC::from_tokens(&mut preprocessor, &job.config.dialect, &job.config.target, sink.clone());
        FrontEnd::LangC(preprocessor, lang_c)
    }

    /// Takes the declarations from a tree that lang-c has made of the file.
    pub fn of_tree(parse: Arc<Parse>, mut preprocessor: Preprocessor, job: &Job, sink: &Rc<Diagnostics>) -> FrontEnd {
        let lang_c = LangC::from_parse(parse, &mut preprocessor, &job.config.dialect, &job.config.target, sink.clone());
        FrontEnd::LangC(preprocessor, lang_c)
    }

    /// `None` at the end of the unit.
    #[inline]
    pub fn next<'a>(&'a mut self, arena: &'a Bump) -> Option<ExternalDeclaration<'a>> {
        match self {
            FrontEnd::Native(preprocessor, parser) => parser.next(preprocessor, arena),
            FrontEnd::LangC(_, lang_c) => lang_c.next(arena),
            FrontEnd::Relayed(relay) => relay.next(),
        }
    }

    /// `None` if it is on another thread.
    pub fn preprocessor(&mut self) -> Option<&mut Preprocessor> {
        match self {
            FrontEnd::Native(preprocessor, _) | FrontEnd::LangC(preprocessor, _) => Some(preprocessor),
            FrontEnd::Relayed(_) => None,
        }
    }

    pub fn take_survey(&mut self) -> Option<Survey> {
        match self {
            FrontEnd::Native(preprocessor, _) | FrontEnd::LangC(preprocessor, _) => preprocessor.take_survey(),
            FrontEnd::Relayed(_) => None,
        }
    }

    /// `None` if the preprocessor is on another thread.
    pub fn dependencies(&self) -> Option<Dependencies> {
        match self {
            FrontEnd::Native(preprocessor, _) | FrontEnd::LangC(preprocessor, _) => Some(preprocessor.dependencies()),
            FrontEnd::Relayed(_) => None,
        }
    }
}
