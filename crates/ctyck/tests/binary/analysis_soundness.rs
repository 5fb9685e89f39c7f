//! Each report on a generated program must be confirmed by AddressSanitizer or LeakSanitizer for some input.
//!
//! `CTYCK_CASES` sets the number of functions, and `CTYCK_SEED` the seed.

use std::fmt::Write;

use fastrand::Rng;
use serde_json::Value;

use crate::sandbox::{Run, Sandbox};

const INPUT_BITS: u32 = 3;
const POINTERS: [&str; 4] = ["a", "b", "c", "box.item"];

const PRELUDE: &str = "#include <stdio.h>
#include <stdlib.h>
struct box { int *item; };
static volatile int sink;
static int *make(int count) { int *p = calloc(count, sizeof *p); if (!p) abort(); return p; }
static void drop(int *p) { if (p) free(p); }
static void drop_if(int *p, int flag) { if (flag) free(p); }
static void clear(int **p) { free(*p); *p = NULL; }
static void make_into(int **p, int count) { *p = make(count); }
static int get(int *p, int index) { return p[index]; }
";

/// The tests on a path are of different bits of the input, so that no branch is dead code.
struct Generator {
    random: Rng,
    text: String,
}

impl Generator {
    fn block(&mut self, length: usize, free_bits: &[u32], may_return: bool) {
        for _ in 0..length {
            self.statement(free_bits, may_return);
        }
    }

    fn statement(&mut self, free_bits: &[u32], may_return: bool) {
        let [p, q] = [(); 2].map(|()| POINTERS[self.random.usize(..POINTERS.len())]);
        let count = self.random.usize(1..4);
        let index = if self.random.usize(..4) == 0 { count } else { 0 };
        let bit = self.random.u32(..INPUT_BITS);
        let line = match self.random.usize(..16) {
            0 => format!("free({p}); {p} = make({count});"),
            1 => format!("clear(&{p}); make_into(&{p}, {count});"),
            2 => format!("{p} = make({count});"),
            3 => format!("drop({p});"),
            4 => format!("clear(&{p});"),
            5 => format!("drop_if({p}, input & {});", 1 << bit),
            6 => format!("{p} = {q};"),
            7 => format!("if ({p}) {p}[{index}] = 1;"),
            8 => format!("sink = get({p}, {index});"),
            9 => format!("if ({p}) for (int i = 0; i < {count}; i++) sink = {p}[i];"),
            10 => format!("for (int i = 0; i < (input & 3); i++) {{ clear(&{p}); {p} = make({count}); }}"),
            _ if free_bits.contains(&bit) => return self.branch(bit, free_bits, may_return),
            _ => format!("if ({p}) sink = *{p};"),
        };
        writeln!(self.text, "  {line}").unwrap();
    }

    fn branch(&mut self, bit: u32, free_bits: &[u32], may_return: bool) {
        let others = Vec::from_iter(free_bits.iter().copied().filter(|&other| other != bit));
        writeln!(self.text, "  if (input & {}) {{", 1 << bit).unwrap();
        let length = self.random.usize(1..3);
        self.block(length, &others, false);
        if may_return && self.random.usize(..4) == 0 {
            self.text += "  return;\n";
        } else if self.random.bool() {
            self.text += "  } else {\n";
            self.block(1, &others, false);
        }
        self.text += "  }\n";
    }
}

/// The program, and the first line of each of its functions.
fn program(seed: u64, count: usize) -> (String, Vec<usize>) {
    let mut generator = Generator { random: Rng::with_seed(seed), text: PRELUDE.to_owned() };
    let mut first_lines = Vec::new();
    for number in 0..count {
        first_lines.push(generator.text.lines().count() + 1);
        writeln!(generator.text, "__attribute__((noinline)) static void f{number}(int input) {{").unwrap();
        generator.text += "  int *a = make(3), *b = make(2), *c = NULL;\n  struct box box = { NULL };\n";
        let length = generator.random.usize(1..5);
        generator.block(length, &Vec::from_iter(0..INPUT_BITS), true);
        generator.text += "  free(a);\n  free(b);\n  free(c);\n  free(box.item);\n}\n";
    }
    let names = Vec::from_iter((0..count).map(|number| format!("f{number}"))).join(", ");
    writeln!(generator.text, "void (*volatile functions[])(int) = {{ {names} }};").unwrap();
    generator.text += "int main(int argc, char **argv) { functions[atoi(argv[1])](atoi(argv[2])); }\n";
    (generator.text, first_lines)
}

/// What the sanitizers say of one run. They go on after a fault, as far as they can.
fn sanitize(sandbox: &Sandbox, function: usize, input: u32) -> String {
    let mut command = sandbox.command(sandbox.root().join("program"));
    command.args([function.to_string(), input.to_string()]);
    command.env("ASAN_OPTIONS", "halt_on_error=0:symbolize=0").env("LSAN_OPTIONS", "use_stacks=0:use_registers=0");
    Run::of(&mut command, "").stderr
}

fn words_of(rule: &str) -> &'static str {
    match rule {
        "analyzer-use-after-free" => "heap-use-after-free",
        "analyzer-double-free" => "double-free",
        "analyzer-malloc-leak" => "detected memory leaks",
        "analyzer-out-of-bounds" => "heap-buffer-overflow",
        "analyzer-null-dereference" => "SEGV",
        other => panic!("no generated program should draw {other}"),
    }
}

#[test]
#[ignore = "needs gcc and its sanitizers"]
fn each_report_is_confirmed_by_a_sanitizer() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let count = setting("CTYCK_CASES", 150) as usize;
    let (text, first_lines) = program(setting("CTYCK_SEED", 1), count);
    let sandbox = Sandbox::with(&[("program.c", &text)]);
    let flags = ["-w", "-fsanitize=address", "-fsanitize-recover=address", "program.c", "-o", "program"];
    sandbox.run("gcc", &flags).success();
    let output = sandbox.ctyck("-fanalyzer -Wno-analyzer-deref-before-check --format=json program.c").success();
    let findings: Vec<Value> = serde_json::from_str(&output).unwrap();
    assert!(findings.len() > count / 4, "only {} reports", findings.len());

    let mut unconfirmed = Vec::new();
    let mut hidden_count = 0;
    for finding in &findings {
        let line = finding["locations"][0]["caret"]["line"].as_u64().unwrap() as usize;
        let function = first_lines.partition_point(|&first| first <= line) - 1;
        let words = words_of(finding["rule"].as_str().unwrap());
        let mut has_crashed = false;
        let is_confirmed = (0..1 << INPUT_BITS).any(|input| {
            let said = sanitize(&sandbox, function, input);
            has_crashed |= said.contains("SEGV");
            said.contains(words)
        });
        // A crash at an earlier fault hides a later one from the sanitizers.
        if !is_confirmed && has_crashed {
            hidden_count += 1;
        } else if !is_confirmed {
            let body = text.lines().skip(first_lines[function] - 1).take_while(|line| *line != "}");
            let numbered = (first_lines[function]..).zip(body).map(|(number, line)| format!("{number} {line}\n"));
            unconfirmed.push(format!("line {line}: {}\n{}", finding["message"], String::from_iter(numbered)));
        }
    }
    println!("{} reports, {hidden_count} behind a crash, {} unconfirmed", findings.len(), unconfirmed.len());
    assert!(unconfirmed.is_empty(), "{}", unconfirmed.join("\n"));
}
