//! Runs the first stages of a lone unit on a thread of their own, ahead of the checker.
//!
//! That thread has its own source map and sink. What it adds to them travels with each batch, in a
//! [`Journal`](ctyck_preprocess::Journal).

mod channel;
mod tokens;
mod trees;

pub(crate) use self::tokens::TokenRelay;
pub(crate) use self::trees::TreeRelay;
