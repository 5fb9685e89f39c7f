//! The queries, with no protocol and no second thread.

#[allow(dead_code, reason = "the reducer is not needed here")]
#[path = "../../../project/tests/any_input/mutator.rs"]
mod mutator;

mod branches;
mod calm;
mod completion;
mod editor;
mod fixes;
mod hover;
mod navigation;
mod random_edits;
mod rename;
