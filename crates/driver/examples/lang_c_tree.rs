//! Parses C with the lang-c crate, checks that tree, and prints the type of each declaration.
//!
//! `cargo run -p ctyck-driver --example lang_c_tree -- FILE [gcc's flags]`, for which lang-c runs `gcc -E`. With no
//! arguments it shows a sample, and needs no compiler.

use std::error::Error;
use std::process::ExitCode;

use ctyck_driver::lang_c::driver::{Config, parse, parse_preprocessed};
use ctyck_driver::{Options, check_lang_c};

const SAMPLE: &str = "typedef struct { int width, height; } box;
box shelf[] = { {1, 2}, {3, 4}, {5, 6} };
int is_square(const box *b) { return b->width == b->height; b->width; }
";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next();
    let flags = Vec::from_iter(arguments);
    let mut config = Config::with_gcc();
    config.cpp_options.extend(flags.iter().cloned());
    let tree = match &path {
        Some(path) => parse(&config, path)?,
        None => parse_preprocessed(&config, SAMPLE.to_owned()).map_err(|error| error.to_string())?,
    };

    let options = Options::from_flags(["-Wall".to_owned()].into_iter().chain(flags))?;
    let unit = check_lang_c(path.as_deref().unwrap_or("sample.c"), tree, &options);
    for finding in unit.findings() {
        eprintln!("{finding}");
    }
    for declaration in unit.declarations() {
        println!("{}: {}", declaration.name, declaration.ty);
    }
    Ok(if unit.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
