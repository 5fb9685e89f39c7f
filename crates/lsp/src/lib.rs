//! The language server: the protocol, and nothing of C.
//!
//! Messages come in on standard input and go out on standard output. What they say of C comes from `ctyck-ide`.
//!
//! The calling thread keeps the open documents and answers requests. Another thread checks, and publishes the
//! diagnostics. A request that needs a check waits in a list, so it holds up no other.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod answers;
mod built_in;
mod checks;
mod client;
mod diagnostics;
mod documents;
mod incoming;
mod initialize;
mod positions;
mod progress;
mod publisher;
mod requests;
mod server;
mod transport;

pub use server::{Ending, serve};
