//! The text that the preprocessor makes of small inputs, and its limits.

use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::{Control, Diagnostics};
use ctyck_preprocess::{Config, Files, MacroOption, Output, Preprocessor};
use ctyck_target::Target;

/// The output with single spaces between its words, and the messages.
fn run(config: &Config, source: &[u8]) -> (String, Vec<String>) {
    let diagnostics = Rc::new(Diagnostics::new(Rc::default(), Control::default()));
    let mut preprocessor = Preprocessor::new(Arc::default(), config.settings(), diagnostics.clone());
    preprocessor.start(config, "test.c".as_ref(), Files::decode(source.to_vec()));
    let mut text = Vec::new();
    preprocessor.write(Output::Text, &mut text).unwrap();
    let words = String::from_utf8_lossy(&text).split_whitespace().collect::<Vec<_>>().join(" ");
    (words, diagnostics.take().into_iter().map(|found| found.message).collect())
}

#[track_caller]
fn check(source: &str, expected: &str) {
    assert_eq!(run(&Config::default(), source.as_bytes()), (expected.to_owned(), Vec::new()));
}

#[track_caller]
fn check_refused(source: impl AsRef<[u8]>, part: &str) {
    let source = source.as_ref().to_vec();
    let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(move || run(&Config::default(), &source).1);
    let messages = thread.unwrap().join().unwrap();
    assert!(matches!(&messages[..], [only] if only.contains(part)), "{messages:?}");
}

#[test]
fn a_macro_is_not_expanded_within_itself() {
    check("#define n n + 1\n#define id(x) x\nid(id(n))", "n + 1");
    check("#define ping() pong()\n#define pong() ping()\nping()", "ping()");
    check("#define id(x) x\n#define open id(open\nopen)", "open");
    check("#define left(x) x right\n#define right(x) x left\nleft(1)(2)(3)", "1 2 3 right");
}

#[test]
fn a_call_needs_its_parenthesis_next() {
    check("#define f(x) [x]\n#define P (\nf P 1) f /* */\n(2) f", "f ( 1) [2] f");
    check("#define f(x) [x]\nf\n#undef g\n(1)", "f (1)");
    check("#define NONE\nNONE # define x", "# define x");
}

#[test]
fn empty_operands_of_paste_leave_placemarkers() {
    check(
        "#define j(a, b, c) <a ## b ## c>\nj(,,) j(x,,z) j(,y,) j(1 2,,3 4) j(<,<,=)",
        "< > <xz> <y> <1 23 4> < <<= >",
    );
    check("#define wide(s) L ## s\n#define e(a, b) a ## b\nwide(\"x\") e(1e, +)", "L\"x\" 1e+");
}

#[test]
fn stringizing_keeps_spacing_and_escapes_literals() {
    let prelude = "#define s(...) #__VA_ARGS__\n#define x(...) s(__VA_ARGS__)\n#define NONE\n";
    check(&format!("{prelude}s( a\n+b , \"\\n\" '\"' <: )"), r#""a +b , \"\\n\" '\"' <:""#);
    check(&format!("{prelude}x(a NONE+b) x(a+NONE b) x(NONE)"), r#""a +b" "a+ b" """#);
    check(&format!("{prelude}#define in(a) <a>\nx(in( NONE a NONE) in( a ))"), r#""< a > <a>""#);
}

#[test]
fn optional_groups_follow_the_expanded_arguments() {
    check("#define NONE\n#define f(...) (0 __VA_OPT__(,) __VA_ARGS__)\nf() f(NONE) f(1)", "(0 ) (0 ) (0 , 1)");
    check("#define f(a, ...) x ## __VA_OPT__(a ## a y) ## z\nf(,1) f(b,1) f(b)", "x yz xbb yz xz");
    check("#define f(a, ...) #__VA_OPT__(a ## a a)\nf(b,1) f(b)", "\"bb b\" \"\"");
}

#[test]
fn the_gnu_comma_goes_only_with_omitted_arguments() {
    check("#define f(a, rest...) (a, ## rest)\nf(1) f(1,) f(1, 2, 3)", "(1) (1,) (1, 2, 3)");
    check("#define f(...) (0, ## __VA_ARGS__)\nf()", "(0)");
    check("#define f(a, ...) a ## , ## __VA_ARGS__\nf(1)", "1");
}

#[test]
fn an_argument_is_expanded_once_and_only_if_needed() {
    check("#define f(a, b, c) c c #b a\nf(__COUNTER__, __COUNTER__, __COUNTER__)", "0 0 \"__COUNTER__\" 1");
    check("#define twice(x) x x\ntwice(_Pragma(\"weak w\"))", "#pragma weak w #pragma weak w");
}

#[test]
fn tokens_do_not_merge_in_the_output() {
    check("#define id(x) x\n-id(-)id(a)id(b) id(1)id(.)", "- -a b 1 .");
}

#[test]
fn files_are_read_as_people_save_them() {
    let clean = "#define A \\\n 1 // one\n#if A\nx __LINE__\n#endif";
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let variants =
        [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}{clean}"), format!("\x0c{clean}")];
    for source in
        variants.map(String::into_bytes).into_iter().chain([utf16(clean), [b"/*\xe9*/", clean.as_bytes()].concat()])
    {
        assert_eq!(run(&Config::default(), &source), ("x 4".to_owned(), Vec::new()));
    }
}

#[test]
fn options_and_flags_define_macros() {
    let define = |text: &str| MacroOption::Define(text.to_owned());
    let macros = vec![define("A"), define("F(x)=x=x"), define("B=2"), MacroOption::Undefine("B".to_owned())];
    let macro_flags = ["-O2", "-march=haswell", "-mno-avx2", "-fPIC"].map(String::from).to_vec();
    let config = Config { macros, macro_flags, target: Target::X86_64_LINUX, ..Config::default() };
    let source = b"A F(y) B __OPTIMIZE__ __FMA__ __AVX2__ __PIC__ __PIE__";
    assert_eq!(run(&config, source).0, "1 y=y B 1 1 __AVX2__ 2 __PIE__");
    for (target, flag, name) in [
        (Target::from_triple("avr").unwrap(), "-mmcu=atmega328p", "__AVR_ATmega328P__"),
        (Target::from_triple("arm-none-eabi").unwrap(), "-mcpu=cortex-m4", "__ARM_ARCH_7EM__"),
    ] {
        let config = Config { target, macro_flags: vec![flag.to_owned()], ..Config::default() };
        assert_eq!(run(&config, name.as_bytes()).0, "1");
    }
}

#[test]
fn growth_and_nesting_meet_their_limits() {
    check_refused(format!("#define d(x) x x\n{}1{}", "d(".repeat(40), ")".repeat(40)), "exceeds the limit");
    check_refused(format!("#define id(x) x\n{}1{}", "id(".repeat(2000), ")".repeat(2000)), "nested deeper");
    check_refused(format!("#if {}\n#endif", "(".repeat(100_000)), "nested deeper");
    check_refused(b"\x7fELF\x02\x01\x01\0\0\0\0\0", "binary file");
}

#[test]
#[cfg(unix)]
fn devices_are_not_read() {
    check_refused("#include \"/dev/zero\"", "device");
    check_refused("#embed \"/dev/zero\"", "device");
}
