//! The steps from a typed tree to finished code.

use ctyck_ir::{Code, Live, verify};
use ctyck_scope::Types;
use ctyck_target::Dialect;
use ctyck_typed::External;

use crate::build::{self, Scratch};
use crate::draft::Draft;
use crate::simplify::Simplifier;

/// Lowers the external declarations of one translation unit. Its buffers serve them all.
pub struct Lowerer {
    dialect: Dialect,
    code: Code,
    draft: Draft,
    scratch: Scratch,
    simplifier: Simplifier,
}

impl Lowerer {
    pub fn new(dialect: Dialect) -> Lowerer {
        Lowerer {
            dialect,
            code: Code::default(),
            draft: Draft::default(),
            scratch: Scratch::default(),
            simplifier: Simplifier::default(),
        }
    }

    /// The declaration must have no errors, and must not have been released.
    ///
    /// Each jump repeats the cleanups and VLAs of the scopes that it leaves, so their number can grow as the square of
    /// the function's size. The result is `None` if it is more than `max_exit_actions`.
    pub fn lower(&mut self, external: &External, types: &mut Types, max_exit_actions: usize) -> Option<&mut Code> {
        let Lowerer { dialect, code, draft, scratch, simplifier } = self;
        code.clear();
        draft.clear();
        scratch.reset(external, types, max_exit_actions);
        build::build(external, dialect, code, draft, scratch, types);
        if scratch.has_too_many_exit_actions() {
            return None;
        }
        simplifier.simplify(code, draft, &Live);
        draft.flatten_into(code);
        debug_assert_eq!(verify(code), Ok(()));
        Some(code)
    }
}
