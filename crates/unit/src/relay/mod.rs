//! Runs the preprocessor and the parser of a lone unit on a thread of their own, ahead of the checker.
//!
//! That thread has its own source map and sink. What it adds to them travels with each batch of trees, in a
//! [`Journal`]. It has the more work while it is in the headers, so the checker's thread helps it out when it would wait.

mod receiver;
mod sender;

use bumpalo::Bump;
use ctyck_parser::ast::ExternalDeclaration;
use ctyck_preprocess::Journal;

pub(crate) use self::receiver::Relay;

/// `None` is the end of the unit.
type Declarations<'a> = Vec<Option<ExternalDeclaration<'a>>>;

self_cell::self_cell! {
    struct Trees {
        owner: Bump,
        #[covariant]
        dependent: Declarations,
    }
}

struct Batch {
    trees: Trees,
    /// It has an entry for each declaration.
    journal: Journal,
}
