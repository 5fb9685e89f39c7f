//! What a unit shows of how other flags would change it: the groups of `#if` that it takes, and the macros that it reads.

use std::path::Path;
use std::sync::Arc;

use ctyck_source::{Name, SourceFile, Token};

use crate::Preprocessor;

/// System headers are left out.
#[derive(Clone, Default)]
pub struct Survey {
    /// The main file, and then each header as it is entered.
    pub files: Vec<(Arc<Path>, Arc<SourceFile>)>,
    /// The offset of the directive's name, for each group that is read.
    pub taken_groups: Vec<(Arc<SourceFile>, u32)>,
    /// Those of [`Config::survey`](crate::Config::survey) whose definition or absence has mattered.
    pub macros_read: Vec<Name>,
}

/// A survey under way.
pub(crate) struct Surveyor {
    pub survey: Survey,
    pub watched: Vec<Name>,
}

impl Preprocessor {
    #[inline]
    pub(crate) fn note_taken_group(&mut self, directive: Token) {
        if let Some(Surveyor { survey, .. }) = &mut self.surveyor
            && !self.frame.mode.is_system
            && let Some(offset) = self.lexer.offset_of(directive.loc)
        {
            survey.taken_groups.push((self.lexer.file.clone(), offset as u32));
        }
    }

    /// A `-D` or `-U` reads its own macro, to see what it replaces. That is not the unit's doing.
    pub(crate) fn forget_macros_read(&mut self) {
        let watched = self.surveyor.as_ref().map(|surveyor| &surveyor.watched[..]);
        self.recorded.macros.watch(watched.unwrap_or_default());
    }

    /// At the end of the unit.
    pub fn take_survey(&mut self) -> Option<Survey> {
        self.abandon_segment();
        let survey = self.surveyor.take()?.survey;
        Some(Survey { macros_read: self.recorded.macros.watched_and_read(), ..survey })
    }
}
