//! The language server: the protocol, and nothing of C.
//!
//! Messages come in on standard input and go out on standard output. What they say of C comes from `ctyck-ide`.
//!
//! The calling thread keeps the open documents and answers each request from the last finished check, so that none waits
//! for a check. Another thread checks, and publishes the diagnostics.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod answers;
mod checks;
mod diagnostics;
mod incoming;
mod initialize;
mod positions;
mod publisher;
mod server;
mod transport;

pub use server::{Ending, serve};
