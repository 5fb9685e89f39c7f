//! Given the same preprocessed text, the default parser and lang-c lead to the same findings, types and code.

use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_preprocess::{Files, Output};
use ctyck_project::{Options, Outputs, Runner};
use ctyck_unit::{Emit, Job, Status, Unobserved};

use crate::checking::{emitting, findings, runner};
use crate::samples;

fn lines_and_names(findings: &[Finding]) -> Vec<(String, u32, &'static str)> {
    let key = |found: &Finding| (found.place.path.display().to_string(), found.place.line, found.name());
    let mut keys = Vec::from_iter(findings.iter().map(key));
    keys.sort();
    keys
}

/// `None` if lang-c says that it cannot read the file. Otherwise whether the two agree.
fn compare(runner: &mut Runner, mut job: Job) -> Option<bool> {
    let mut text = Vec::new();
    job.config.for_lang_c = true;
    runner.preprocess_all(&[&job], Output::TextWithLineMarkers, &mut text).unwrap();
    job.text = Some(Files::decode(text));
    job.config.is_preprocessed = true;
    job.config.forced_includes.clear();
    for emit in [Emit::Types, Emit::Tac] {
        let [theirs, ours] = [true, false].map(|for_lang_c| {
            job.config.for_lang_c = for_lang_c;
            runner.check_one(&job, emitting(emit), &mut Unobserved).outcome
        });
        if theirs.findings.iter().any(|found| found.message.contains("lang-c")) {
            return None;
        }
        // lang-c is not given the pragmas, so it cannot tell that one is misplaced.
        if ours.findings.iter().any(|found| found.name() == "syntax" && found.message.contains("#pragma")) {
            return None;
        }
        let is_same =
            lines_and_names(&theirs.findings) == lines_and_names(&ours.findings) && theirs.emitted == ours.emitted;
        if !is_same || theirs.status != Status::Checked {
            return Some(false);
        }
    }
    Some(true)
}

#[test]
fn both_parsers_agree() {
    let files = Arc::<Files>::default();
    let jobs = samples::all("-Wall -Wextra", &files);
    let mut runner = runner(&files, true);
    let total = jobs.len();
    let mut compared = 0;
    let mut wrong = Vec::new();
    for job in jobs {
        let path = job.path.clone();
        let Some(agrees) = compare(&mut runner, job) else { continue };
        compared += 1;
        if !agrees {
            wrong.push(path);
        }
    }
    println!("lang-c reads {compared} of {total} files");
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(compared * 4 > total || std::env::var_os("CTYCK_DATABASE").is_some());
}

fn messages_with_lang_c(text: impl Into<Vec<u8>>) -> Vec<String> {
    let mut options = Options::default();
    options.use_lang_c();
    findings(text, &options, Outputs::default()).iter().map(Finding::to_string).collect()
}

#[test]
fn what_lang_c_misreads_is_corrected() {
    let text = "typedef long T;
struct __attribute__((packed)) tight { char c; int n[2]; };
_Static_assert(sizeof(struct tight) == 9 && sizeof(__extension__ (T)('a')) == sizeof(long), \"\");
_Static_assert(__builtin_types_compatible_p(typeof(1L), T) && _Generic((typeof(T))0, long: 1), \"\");
_Static_assert(sizeof(__builtin_choose_expr(0, 1, (char)1)) == 1, \"\");
void f(void) { asm(\"nop\"); }";
    assert_eq!(messages_with_lang_c(text), [""; 0]);
    let [message] = &messages_with_lang_c("typedef int T; void f(int T, int x) { T * x; }")[0..1] else { panic!() };
    assert!(message.contains("lang-c takes 'T' for a type"), "{message}");
}

#[test]
fn a_syntax_error_names_the_original_line_and_the_other_parser() {
    let [message] = &messages_with_lang_c("#define OR ?:\n\nint n = 1 OR 2;\n")[..] else { panic!() };
    assert!(message.starts_with("a.c:3:11: error: lang-c cannot parse"), "{message}");
    assert!(message.contains("the default parser reads more"), "{message}");
}

#[test]
fn bytes_that_are_not_utf8_keep_their_count() {
    assert_eq!(messages_with_lang_c(&b"_Static_assert(sizeof \"caf\xe91\" == 6, \"\");"[..]), [""; 0]);
}

#[test]
fn what_is_too_deep_for_lang_c_is_refused() {
    let nested =
        |open: &str, middle: &str, close: &str, count| format!("{}{middle}{}", open.repeat(count), close.repeat(count));
    for (text, limit) in [
        (format!("int n = {};", nested("(", "1", ")", 300)), "256 nested brackets"),
        (format!("int n = {};", nested("sizeof(char[", "1", "])", 40)), "10 nested types"),
        (format!("typedef int T; T f{};", nested("(T ", "", ")", 40)), "10 nested types"),
        (nested("struct {", "int", "} a;", 40), "10 nested types"),
        (format!("int n = 1{};", "+1".repeat(100_000)), "4096 operators and statements"),
        (format!("void f(int n) {{ {} ; }}", "if (n) do n++, n++; while (0); else ".repeat(100_000)), "4096 operators"),
    ] {
        let [message] = &messages_with_lang_c(text)[..] else { panic!("not one error for {limit}") };
        assert!(message.contains(limit), "{message}");
    }
    let within = format!(
        "int n = {} + {}{};",
        nested("(", "1", ")", 250),
        nested("sizeof(char[", "1", "])", 10),
        "+1".repeat(4000)
    );
    assert_eq!(messages_with_lang_c(within), [""; 0]);
}

#[test]
fn lang_c_does_not_quote_the_token_that_stands_for_a_wrong_macro_call() {
    let messages = messages_with_lang_c("#define PAIR(a, b)\nPAIR(1)\n");
    assert!(messages.iter().any(|message| message.contains("at code that has an error")), "{messages:?}");
}
