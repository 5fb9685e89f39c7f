//! Given the same preprocessed text, the default parser and lang-c lead to the same findings, types and code.

use std::sync::Arc;

use ctyck_driver::job::{Job, Status, Wanted};
use ctyck_driver::lang_c::driver::{Config, parse_preprocessed};
use ctyck_driver::session::{Session, with_large_stack};
use ctyck_driver::{Finding, Options, check_lang_c, check_text};
use ctyck_preprocess::{Files, Output};
use ctyck_unit::Emit;

use crate::samples;

fn lines_and_names(findings: &[Finding]) -> Vec<(String, u32, &'static str)> {
    let key = |found: &Finding| (found.place.path.display().to_string(), found.place.line, found.name());
    let mut keys = Vec::from_iter(findings.iter().map(key));
    keys.sort();
    keys
}

/// `None` if lang-c says that it cannot read the file. Otherwise whether the two agree.
fn compare(session: &mut Session, mut job: Job) -> Option<bool> {
    let mut text = Vec::new();
    job.config.for_lang_c = true;
    session.preprocess(&job, Output::TextWithLineMarkers, &mut text).unwrap();
    (job.text, job.config.is_preprocessed) = (Some(Files::decode(text)), true);
    job.config.forced_includes.clear();
    for emit in [Emit::Types, Emit::Tac] {
        let [theirs, ours] = [true, false].map(|for_lang_c| {
            job.config.for_lang_c = for_lang_c;
            session.check(&job, Wanted { emit: Some(emit), isolation: true, ..Wanted::default() })
        });
        if theirs.findings.iter().any(|found| found.message.contains("lang-c")) {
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
    let (mut session, total, mut compared, mut wrong) = (Session::new(files), jobs.len(), 0, Vec::new());
    for job in jobs {
        let path = job.path.clone();
        let Some(agrees) = with_large_stack(|| compare(&mut session, job)) else { continue };
        compared += 1;
        if !agrees {
            wrong.push(path);
        }
    }
    println!("lang-c reads {compared} of {total} files");
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(compared * 4 > total || std::env::var_os("CTYCK_DATABASE").is_some());
}

/// What lang-c's tree does not hold: parentheses, `__extension__`, pragmas, lone semicolons, a trailing comma.
#[test]
fn a_tree_is_checked_as_its_text_is() {
    let text = "# 1 \"box.c\"
#pragma pack(1)
struct tight { char c;; int n; };;
#pragma pack()
struct loose { char c; int n; };
_Static_assert(sizeof(struct tight) == 5 && sizeof(struct loose) == 8, \"layout\");
enum colour { red, };
int f(int a, int b) {
    if ((a = b)) return __extension__ ({ a; });
    if (a = b) return ({ b; });
    return (a && b) || (a & 1) == 1 || a && b;
}
";
    let options = Options::from_flags(["-std=gnu89", "-Wall", "-pedantic"]).unwrap();
    let parse = parse_preprocessed(&Config::with_gcc(), text.to_owned()).unwrap();
    let shown = |unit: ctyck_driver::Unit| Vec::from_iter(unit.findings().iter().map(Finding::to_string));
    let (from_tree, from_text) = (check_lang_c("box.i", parse, &options), check_text("box.i", text, &options));
    let lines = Vec::from_iter(from_tree.findings().iter().map(|found| found.place.line));
    assert_eq!(lines, [2, 2, 5, 6, 9, 9, 10]);
    assert_eq!(shown(from_tree), shown(from_text));
}

#[test]
fn clangs_extensions_are_adapted() {
    let text = "int *_Nonnull first(char *_Nullable text) __attribute__((availability(macos, introduced=10.4)));
int (^twice)(int);";
    let parse = parse_preprocessed(&Config::with_clang(), text.to_owned()).unwrap();
    let unit = check_lang_c("a.i", parse, &Options::default());
    assert!(!unit.has_errors());
    assert_eq!(unit.declaration("first").unwrap().ty.to_string(), "int *(char *)");
    assert_eq!(unit.declaration("twice").unwrap().ty.to_string(), "int (*)(int)");
}

fn messages_with_lang_c(text: impl Into<Vec<u8>>) -> Vec<String> {
    let mut options = Options::default();
    options.use_lang_c();
    check_text("a.c", text, &options).findings().iter().map(Finding::to_string).collect()
}

#[test]
fn what_lang_c_misreads_is_put_right() {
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
