//! `check_lang_c`.

use ctyck_driver::lang_c::driver::{Config, parse_preprocessed};
use ctyck_driver::{Finding, Options, Unit, check_lang_c, check_text};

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
    let shown = |unit: Unit| Vec::from_iter(unit.findings().iter().map(Finding::to_string));
    let from_tree = check_lang_c("box.i", parse, &options);
    let from_text = check_text("box.i", text, &options);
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
