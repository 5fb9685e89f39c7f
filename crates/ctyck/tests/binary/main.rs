//! Tests that run the `ctyck` binary. Those that drive an outside program are ignored unless asked for.

#[allow(dead_code)]
mod sandbox;

mod command_line;
