//! Tests that run the `ctyck` binary. Those that drive an outside program are ignored unless asked for.

#[path = "../../../project/tests/any_input/cases.rs"]
mod cases;
#[allow(dead_code, reason = "the reducer is not needed here")]
#[path = "../../../project/tests/any_input/mutator.rs"]
mod mutator;
mod sandbox;

mod across_files;
mod adopting;
mod affected;
mod analysis;
mod analysis_soundness;
mod baselines;
mod branches;
mod build_logs;
mod build_systems;
mod catalog;
mod command_line;
mod compilers;
mod configurations;
mod damaged_inputs;
mod databases;
mod editors;
mod execution;
mod failures;
mod fix_mutants;
mod fixes;
mod hosts;
mod ignores;
mod language_server;
mod layouts;
mod lifetimes;
mod released;
mod rendering;
mod settings;
mod sharing;
mod silence;
mod source_limits;
mod stronger_types;
mod targets;
#[cfg(unix)]
mod terminal;
mod watch;
mod whole_project;
#[cfg(windows)]
mod windows;
