//! The calls that matter to a function's control flow, though its graph goes on past them.

use ctyck_ir::{Code, Graph, Op, Routine, ValueKind};
use ctyck_source::Name;

/// Each list holds positions in the function, in order.
#[derive(Default)]
pub(crate) struct Calls {
    /// Of the function itself.
    pub recursive: Vec<u32>,
    /// Of a function that is only inferred not to return. gcc's other warnings go on past such a call.
    pub never_returning: Vec<u32>,
}

impl Calls {
    pub fn find(&mut self, code: &Code, routine: &Routine, graph: &Graph, never_returns: impl Fn(Name) -> bool) {
        self.recursive.clear();
        self.never_returning.clear();
        let body = code.body(routine);
        let own_name = routine.symbol.name();
        let is_nested = routine.parent.is_some();
        for &at in graph.calls() {
            let Op::Call { callee, is_cleanup: false, .. } = body[at as usize].op else { continue };
            match code[callee].kind {
                ValueKind::Linked(symbol) => {
                    if !is_nested && symbol.name() == own_name {
                        self.recursive.push(at);
                    }
                    if never_returns(symbol.name()) {
                        self.never_returning.push(at);
                    }
                }
                ValueKind::Nested(symbol) if is_nested && symbol.index() == routine.symbol.index() => {
                    self.recursive.push(at);
                }
                _ => {}
            }
        }
    }
}
