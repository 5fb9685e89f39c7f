//! Gives many cases to both compilers at once, a case to a line.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Output};

use crate::Case;

pub enum Comparison {
    SameBytes,
    BothReject,
    /// gcc's message shows that its answer is not the only right one.
    NoReference,
    Different(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Verdict {
    Clean,
    Warning,
    Error,
}

/// What a compiler says of one line.
#[derive(Clone)]
struct Response {
    verdict: Verdict,
    messages: String,
}

const NO_REFERENCE: &[&str] = &[
    // The value is undefined.
    "[-Wdiv-by-zero]",
    "[-Wshift-count-negative]",
    "[-Wshift-count-overflow]",
    // gcc 12 rejects the `{}` for a scalar that C23 allows.
    "empty scalar initializer",
];

pub fn compare<C: Case>(cases: &[C]) -> Vec<Comparison> {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let lines = Vec::from_iter(cases.iter().enumerate().map(|(index, case)| {
        let name = format!("object_{index}");
        format!("{} const unsigned long size_{index} = sizeof {name};\n", case.definition(&name))
    }));
    std::fs::write(folder.join("all.c"), lines.concat()).unwrap();
    let flags = [&["-fsyntax-only", "-fno-diagnostics-show-caret", "all.c"], C::FLAGS].concat();
    let from_gcc = responses(run(gcc(), &flags, folder), cases.len());
    let from_ctyck = responses(run(ctyck(), &flags, folder), cases.len());

    let mut comparisons = Vec::new();
    let mut accepted = Vec::new();
    for (index, (gcc, ctyck)) in from_gcc.iter().zip(&from_ctyck).enumerate() {
        let has_error = gcc.verdict.max(ctyck.verdict) == Verdict::Error;
        comparisons.push(if NO_REFERENCE.iter().any(|words| gcc.messages.contains(words)) {
            Comparison::NoReference
        } else if gcc.verdict != ctyck.verdict && (has_error || C::COMPARES_WARNINGS) {
            Comparison::Different(format!(
                "gcc: {:?}\n{}ctyck: {:?}\n{}",
                gcc.verdict, gcc.messages, ctyck.verdict, ctyck.messages
            ))
        } else if has_error {
            Comparison::BothReject
        } else {
            accepted.push(index);
            Comparison::SameBytes
        });
    }

    let source = String::from_iter(accepted.iter().map(|&index| &*lines[index]));
    std::fs::write(folder.join("source.c"), source).unwrap();
    std::fs::write(folder.join("print.c"), printer(&accepted)).unwrap();
    succeed(run(ctyck(), &["-w", "--emit=c", "source.c", "-o", "emitted.c"], folder));
    succeed(run(gcc(), &["-c", "print.c"], folder));
    let direct = bytes_of_objects("source.c", folder);
    let emitted = bytes_of_objects("emitted.c", folder);
    assert_eq!([direct.len(), emitted.len()], [accepted.len(); 2]);
    for (index, (direct, emitted)) in accepted.into_iter().zip(direct.iter().zip(&emitted)) {
        if direct != emitted {
            comparisons[index] = Comparison::Different(format!("gcc:  {direct}\nctyck:{emitted}"));
        }
    }
    comparisons
}

fn responses(output: Output, line_count: usize) -> Vec<Response> {
    let text = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {text}", output.status);
    let mut responses = vec![Response { verdict: Verdict::Clean, messages: String::new() }; line_count];
    for line in text.lines() {
        let ["all.c", number, _column, kind, message] = Vec::from_iter(line.splitn(5, ':'))[..] else { continue };
        let verdict = match kind.trim() {
            "error" => Verdict::Error,
            "warning" => Verdict::Warning,
            _ => continue,
        };
        let response = &mut responses[number.parse::<usize>().unwrap() - 1];
        response.verdict = response.verdict.max(verdict);
        writeln!(response.messages, " {message}").unwrap();
    }
    responses
}

/// A program that prints each object on a line, in hexadecimal. It knows none of their types.
fn printer(indices: &[usize]) -> String {
    let mut declarations = String::new();
    let mut rows = String::new();
    for index in indices {
        writeln!(declarations, "extern unsigned char object_{index}[]; extern const unsigned long size_{index};")
            .unwrap();
        writeln!(rows, "{{ object_{index}, &size_{index} }},").unwrap();
    }
    format!(
        r#"#include <stdio.h>
        {declarations}
        static const struct row {{ const unsigned char *bytes; const unsigned long *size; }} rows[] = {{ {rows} {{ 0 }} }};
        int main(void) {{
            for (const struct row *row = rows; row->bytes; row++) {{
                for (unsigned long at = 0; at < *row->size; at++)
                    printf(" %02x", row->bytes[at]);
                putchar('\n');
            }}
        }}"#
    )
}

fn bytes_of_objects(file: &str, folder: &Path) -> Vec<String> {
    succeed(run(gcc(), &["-w", file, "print.o", "-o", "print"], folder));
    let output = Command::new(folder.join("print")).output().unwrap();
    succeed(output).lines().map(str::to_owned).collect()
}

fn gcc() -> Command {
    Command::new(std::env::var_os("CTYCK_GCC").unwrap_or("gcc".into()))
}

fn ctyck() -> Command {
    Command::new(env!("CARGO_BIN_EXE_ctyck"))
}

fn run(mut compiler: Command, arguments: &[&str], folder: &Path) -> Output {
    compiler.arg("-std=gnu17").args(arguments).current_dir(folder).env("LC_ALL", "C");
    compiler.output().unwrap_or_else(|error| panic!("cannot run {compiler:?}: {error}"))
}

#[track_caller]
fn succeed(output: Output) -> String {
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
