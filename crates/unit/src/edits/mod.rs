//! Checks an edited file again without the bodies of its other functions.
//!
//! Each check of a file that an editor holds leaves a record of its function bodies. The next check reads all that lies
//! between the bodies, so every name at file scope is declared as ever. It *skips* a body, and repeats what that added to
//! the unit's logs and index, if the body
//!
//! - drew no finding and changed nothing at file scope, and
//! - has the same text, and is reached in the same state.
//!
//! The second holds up to the edit, while the headers are the same. It holds past the edit too if that lies within one
//! body, which has the same [effect](body::Effect) on later text as before.

mod agreement;
mod body;
mod recheck;
mod tags;
#[cfg(test)]
mod tests;

pub(crate) use recheck::LastChecks;
