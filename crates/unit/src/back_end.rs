//! The stages that read three-address code: the flow warnings and `--emit`.

use std::rc::Rc;

use ctyck_diagnostics::Diagnostics;
use ctyck_emit::Emitter;
use ctyck_flow::Flow;
use ctyck_scope::Scopes;
use ctyck_target::Dialect;
use ctyck_typed::External;

use crate::job::Wanted;

pub(crate) struct BackEnd {
    diagnostics: Rc<Diagnostics>,
    flow: Flow,
    emitter: Option<Emitter>,
}

impl BackEnd {
    pub fn new(dialect: Dialect, wanted: Wanted, diagnostics: Rc<Diagnostics>, scopes: &mut Scopes) -> BackEnd {
        let flow = Flow::new(dialect, diagnostics.clone());
        let needs_emitter = wanted.emit.is_some() || wanted.expansion;
        let sources = diagnostics.sources();
        let emitter =
            needs_emitter.then(|| Emitter::new(wanted.emit, wanted.expansion, dialect, sources.clone(), scopes));
        BackEnd { diagnostics, flow, emitter }
    }

    /// Makes ready for another unit.
    pub fn reset(&mut self) {
        self.flow.reset();
    }

    /// Call it before the declaration is released.
    #[inline]
    pub fn declaration(&mut self, external: &External, scopes: &mut Scopes) {
        self.flow.check(external, scopes);
        if let Some(emitter) = self.emitter.as_mut().filter(|_| self.diagnostics.error_count() == 0) {
            emitter.declaration(external, scopes);
        }
    }

    /// The text that [`Wanted::emit`] asks for, unless the unit has errors.
    pub fn finish(&mut self, wanted: Wanted, scopes: &mut Scopes) -> Option<String> {
        let emitter = self.emitter.take().filter(|_| wanted.emit.is_some() && self.diagnostics.error_count() == 0);
        emitter.map(|emitter| emitter.finish(scopes))
    }
}
