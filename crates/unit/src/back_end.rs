//! Lowers a declaration, once, if anything reads its code: the flow warnings, `-Wproject`, `--emit`, or a caller
//! that keeps it.

use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::Diagnostics;
use ctyck_emit::{Emitted, Emitter};
use ctyck_flow::{Flow, FlowRecording};
use ctyck_ir::{Chunk, KeptUnit, Live};
use ctyck_lower::{Inliner, Lowerer, remove_annotations};
use ctyck_scope::{ExternalEvent, Scopes};
use ctyck_source::{Recorded, Spelling};
use ctyck_target::Dialect;
use ctyck_typed::{External, ExternalKind};

use crate::job::Wanted;
use crate::kept_code::KeptCode;

/// The warnings alone are not worth a function whose jumps repeat more cleanups and VLAs than this.
const MAX_EXIT_ACTIONS: usize = 200_000;

pub(crate) struct BackEnd {
    diagnostics: Rc<Diagnostics>,
    lowerer: Lowerer,
    pub flow: Flow,
    keeper: Option<KeptCode>,
    /// The code is kept for a caller, who wants all of it.
    keeps_all: bool,
    lists_externals: bool,
    /// As [`Wanted::stands_alone`] says of the unit under way.
    pub stands_alone: bool,
    emitter: Option<Emitter>,
    inliner: Inliner,
}

impl BackEnd {
    pub fn new(dialect: Dialect, wanted: Wanted, diagnostics: Rc<Diagnostics>, scopes: &mut Scopes) -> BackEnd {
        let sources = diagnostics.sources();
        let needs_emitter = wanted.emit.is_some() || wanted.expansion;
        let emitter = if needs_emitter {
            Some(Emitter::new(wanted.emit, wanted.expansion, sources.clone(), scopes))
        } else {
            None
        };
        let keeps_code = wanted.code || diagnostics.control().analyzes();
        let keeper = if keeps_code { Some(KeptCode::new(sources.clone())) } else { None };
        let flow = Flow::new(diagnostics.clone());
        BackEnd {
            lists_externals: diagnostics.control().lists_externals(),
            diagnostics,
            lowerer: Lowerer::new(dialect),
            flow,
            keeper,
            keeps_all: wanted.code,
            stands_alone: false,
            emitter,
            inliner: Inliner::default(),
        }
    }

    /// Whether anything but the flow warnings reads the code.
    pub fn keeps_code(&self) -> bool {
        self.keeper.is_some() || self.emitter.is_some()
    }

    /// Makes ready for another unit.
    pub fn reset(&mut self) {
        self.flow.reset();
        if let Some(keeper) = &mut self.keeper {
            keeper.reset();
        }
    }

    /// Call it before the declaration is released.
    #[inline]
    pub fn declaration(&mut self, external: &External, scopes: &mut Scopes) {
        if external.has_errors {
            return;
        }
        let is_for_flow = self.flow.wants_code(external);
        if is_for_flow || self.lists_externals || self.keeper.is_some() || self.emitter.is_some() {
            self.serve_readers(external, is_for_flow, scopes);
        }
    }

    fn serve_readers(&mut self, external: &External, is_for_flow: bool, scopes: &mut Scopes) {
        let is_valid = self.diagnostics.error_count() == 0;
        let mut emitter = self.emitter.as_mut().filter(|_| is_valid);
        if let Some(emitter) = &mut emitter {
            emitter.declaration(external, scopes);
        }
        let emitter = emitter.filter(|emitter| emitter.wants_code(external));
        let defines = match external.kind {
            ExternalKind::Function(_) => true,
            ExternalKind::Declarations(all) => all.iter().any(|declared| declared.initializer.is_some()),
            ExternalKind::Asm(_) => false,
        };
        let sources = self.diagnostics.sources();
        let is_passed_over =
            || sources.is_in_system_header(external.loc) || self.stands_alone && sources.is_in_main_file(external.loc);
        let keeper = self.keeper.as_mut().filter(|_| defines && !is_passed_over());
        let is_listed = self.lists_externals && defines && !is_passed_over();
        if let ExternalKind::Asm(text) = external.kind
            && self.lists_externals
        {
            scopes.note_external(ExternalEvent::Assembly(Spelling::new(text)));
        }
        if emitter.is_none() && keeper.is_none() && !is_for_flow && !is_listed {
            return;
        }
        let is_asked_for = emitter.is_some() || self.keeps_all;
        let max_exit_actions = if is_asked_for { usize::MAX } else { MAX_EXIT_ACTIONS };
        let Some(code) = self.lowerer.lower(external, &mut scopes.types, max_exit_actions) else { return };
        if is_for_flow {
            self.flow.check(external, code);
        }
        if is_listed {
            self.flow.list_externals(external, code, scopes);
        }
        if let Some(keeper) = keeper {
            keeper.add(code);
        }
        if let Some(emitter) = emitter {
            remove_annotations(code, &Live);
            if emitter.expands_calls() {
                self.inliner.expand_calls(code, &mut scopes.types);
                self.inliner.keep_if_inline(code, &mut scopes.types);
            }
            emitter.code(external, code);
        }
    }

    /// What [`Wanted::emit`] asks for, unless the unit has errors.
    pub fn finish(&mut self, wanted: Wanted, scopes: &mut Scopes) -> Option<Emitted> {
        let emitter = self.emitter.take()?;
        let is_valid = self.diagnostics.error_count() == 0;
        if is_valid && wanted.emit.is_some() { Some(emitter.finish(scopes)) } else { None }
    }

    /// The code that [`Wanted::code`] or `-fanalyzer` asks for, unless the unit has errors.
    pub fn take_code(&mut self) -> Option<KeptUnit> {
        let keeper = self.keeper.as_mut().filter(|_| self.diagnostics.error_count() == 0 && !self.stands_alone)?;
        Some(keeper.take(self.diagnostics.sources()))
    }
}

pub(crate) struct BackEndRecording {
    flow: FlowRecording,
    chunks: Box<[Arc<Chunk>]>,
}

impl Recorded for BackEnd {
    type Recording = BackEndRecording;

    fn begin_recording(&mut self) {
        let BackEnd {
            // Fixed, or buffers that each function fills anew.
            diagnostics: _,
            lowerer: _,
            keeps_all: _,
            lists_externals: _,
            // It bears only on the main file, which is never recorded.
            stands_alone: _,
            // Only for a unit that needs every declaration, and so shares none.
            emitter: _,
            inliner: _,
            flow,
            keeper,
        } = self;
        flow.begin_recording();
        if let Some(keeper) = keeper {
            keeper.begin_recording();
        }
    }

    fn end_recording(&mut self) -> Option<BackEndRecording> {
        let chunks = self.keeper.as_mut().and_then(KeptCode::end_recording).unwrap_or_default();
        Some(BackEndRecording { flow: self.flow.end_recording()?, chunks })
    }

    fn holds(&self, recording: &BackEndRecording) -> bool {
        self.flow.holds(&recording.flow)
    }

    fn replay(&mut self, recording: &BackEndRecording) {
        self.flow.replay(&recording.flow);
        if let Some(keeper) = &mut self.keeper {
            keeper.replay(&recording.chunks);
        }
    }
}
