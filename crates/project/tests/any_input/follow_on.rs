//! A type or a name that has drawn an error appears in no later message.

use ctyck_project::Options;

use crate::checking::findings;

const MARKS: &str = "#define __user __attribute__((address_space(1), noderef))
    typedef unsigned __attribute__((bitwise)) be32;
    #define NAME(a, b) a\n";

#[test]
fn an_error_is_not_quoted_in_a_later_message() {
    let options = Options::from_flags(["-std=gnu23", "--sparse", "-Wsparse-all"]).unwrap();
    for text in [
        "unknown *f(char __user *p) { return p; }",
        "void *f(char __user *p) { return (__VA_OPT__ *)p; }",
        "void *f(be32 big) { return (__VA_OPT__ *)big; }",
        "extern char __user *p; extern unknown *p;",
        "constexpr volatile unknown n = 1;",
        "_Alignas(1) unknown *p;",
        "void f(void) { (int ()(int)){}; }",
        "int n, has = __builtin_has_attribute(n, NAME());",
    ] {
        let found = findings(format!("{MARKS}{text}"), &options, Default::default());
        let messages = Vec::from_iter(found.into_iter().map(|finding| finding.message));
        assert!(!messages.is_empty(), "{text}");
        assert!(!messages.iter().any(|message| message.contains("<error>")), "{text}: {messages:?}");
    }
}
