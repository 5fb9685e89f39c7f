//! A syntax error's fix-it gives back the text without the typo.

use ctyck_project::{Options, Outputs};

use crate::checking::findings;

/// `‹…›` marks what is left out, and `«wrong|right»` what is mistyped.
const TYPOS: &[&str] = &[
    "int n = 1‹;›\nint m;",
    "#define ONE 1\nint n = ONE‹;›\nint m;",
    "#define SAME(x) x\nint n = SAME( 1 )‹;›\nint m;",
    "int f(int, int);\nint g(void) { return f(1, 2‹)›; }",
    "int f(int a‹,› int b);",
    "int a[2‹]›;",
    "int puts(const char *);\nvoid f(void) {\n  puts(\"a (b)‹\"›); // c\n}",
    "void f(int n) {\n\tif (n) {\n\t\tn++;‹\n\t}›\n\tn--;\n}",
    "void f(int n) {\r\n  while (n) {\r\n    n--;‹\r\n  }›\r\n}\r\n",
    "void f(int n) {\n  if (n)‹ {›\n    n++;\n  }\n}",
    "struct point { int x; };\n‹struct ›point origin;",
    "«unsinged|unsigned» n;",
    "int f(void) { «retrun|return» 0; }",
    "void f(int n) { switch (n) { case 1«;|:» break; } }",
];

fn version(marked: &str, is_right: bool) -> String {
    let marked = marked.replace('‹', "«|").replace('›', "»");
    let [before, wrong, right, after] = Vec::from_iter(marked.split(['«', '|', '»']))[..] else { panic!("{marked}") };
    [before, if is_right { right } else { wrong }, after].concat()
}

#[test]
fn each_typo_is_one_error_whose_fix_it_undoes_it() {
    for marked in TYPOS {
        let mut text = version(marked, false);
        let found = findings(text.clone(), &Options::default(), Outputs::default());
        let [finding] = &found[..] else { panic!("{marked}: {} findings", found.len()) };
        let [edit] = finding.any_edits() else { panic!("{marked}: {finding}") };
        text.replace_range(edit.place.range(), &edit.replacement);
        assert_eq!(text, version(marked, true));
    }
}

#[test]
fn a_parenthesis_that_fits_in_two_places_is_a_guess() {
    let found = findings("int a, b;\nint f(void) { return (a + b * 2; }", &Options::default(), Outputs::default());
    assert!(matches!(&found[..], [finding] if finding.edits.is_empty()));
}
