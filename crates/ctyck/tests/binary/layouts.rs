//! `--emit=layout`.

use crate::sandbox::Sandbox;

fn layouts(text: &str) -> String {
    Sandbox::with(&[("a.c", text)]).ctyck("--target=x86_64-linux-gnu --emit=layout a.c").success()
}

fn headings(layouts: &str) -> Vec<&str> {
    layouts.lines().filter(|line| !line.is_empty() && !line.starts_with(' ')).collect()
}

#[test]
fn each_member_hole_and_bit_has_its_place() {
    let text = "struct job { char kind; long due; unsigned urgent : 1, level : 4; int id; char name[3]; };\n\
        typedef struct { char tag; union { int number; double real; }; char end; } value;\n\
        union word { char bytes[5]; int whole; };\n";
    let expected = "\
a.c:1: struct job: 32 bytes, aligned to 8
      0        1    char kind
      1        7    (hole)
      8        8    long due
     16:0      0:1  unsigned int urgent : 1
     16:1      0:4  unsigned int level : 4
     16:5      3:3  (hole)
     20        4    int id
     24        3    char name[3]
     27        5    (padding)
  15 bytes and 3 bits unused; it would take 24 bytes in the order due, id, kind, name, urgent, level

a.c:2: value: 24 bytes, aligned to 8
      0        1    char tag
      1        7    (hole)
      8        8    union
      8        4      int number
      8        8      double real
     16        1    char end
     17        7    (padding)
  14 bytes unused; it would take 16 bytes in the order {number}, tag, end

a.c:3: union word: 8 bytes, aligned to 4
      0        5    char bytes[5]
      0        4    int whole
      5        3    (padding)
  3 bytes unused
";
    assert_eq!(layouts(text), expected);
}

#[test]
fn a_struct_with_no_tag_is_named_for_what_it_declares_and_the_system_s_are_left_out() {
    let text = "#include <stddef.h>\nstruct outer { struct { int a; } inner; };\nstruct { int x; } *single;\n\
        void f(int n) { struct local { int v[n]; } l; }\n";
    let expected = [
        "a.c:2: struct outer: 4 bytes, aligned to 4",
        "a.c:2: struct outer.inner: 4 bytes, aligned to 4",
        "a.c:3: struct of single: 4 bytes, aligned to 4",
        "a.c:4: struct local: variable size, aligned to 4",
    ];
    assert_eq!(headings(&layouts(text)), expected);
}

#[test]
fn the_order_that_is_offered_has_the_size_that_is_promised() {
    for (pragma, members, smallest) in [
        ("", &["char a", "long b", "short c", "int d", "char e"][..], 16),
        ("", &["char a", "_Alignas(16) char b", "long c", "int d"], 16),
        ("", &["int a : 20", "int b : 20", "int c : 12", "int d : 12"], 8),
        ("", &["char a", "long b", "char c", "int d[]"], 16),
        ("#pragma pack(2)", &["char a", "long b", "char c"], 10),
    ] {
        let definition = |members: &[&str]| format!("{pragma}\nstruct s {{ {}; }};\n", members.join("; "));
        let before = layouts(&definition(members));
        let (_, order) = before.split_once(&format!("it would take {smallest} bytes in the order ")).expect(&before);
        let member_named =
            |name: &str| *members.iter().find(|it| it.split([' ', '[']).any(|word| word == name)).unwrap();
        let after = layouts(&definition(&Vec::from_iter(order.trim_end().split(", ").map(member_named))));
        assert!(after.contains(&format!("struct s: {smallest} bytes")) && !after.contains("would take"), "{after}");
    }
    for members in ["long a; char b;", "char a; long b; char c; int : 0;"] {
        assert!(!layouts(&format!("struct s {{ {members} }};")).contains("would take"), "{members}");
    }
}

#[test]
fn a_header_s_struct_is_printed_once_unless_its_units_disagree() {
    let header = "struct same { int n; };\nstruct odd { char text[SIZE]; };\n";
    let unit = |size| format!("#define SIZE {size}\n#include \"h.h\"\n");
    let sandbox = Sandbox::with(&[("h.h", header), ("a.c", &unit(2)), ("b.c", &unit(2)), ("c.c", &unit(3))]);
    let expected = [
        "h.h:1: struct same: 4 bytes, aligned to 4",
        "h.h:2: struct odd: 2 bytes, aligned to 1 (as a.c sees it)",
        "h.h:2: struct odd: 3 bytes, aligned to 1 (as c.c sees it)",
    ];
    assert_eq!(headings(&sandbox.ctyck("--emit=layout .").success()), expected);
}

#[test]
fn configurations_are_named_where_their_layouts_differ() {
    let settings = "[configuration.wide]\ntarget = 'x86_64-linux-gnu'\n[configuration.narrow]\ntarget = 'arm-none-eabi'\n\
        [configuration.debug]\ntarget = 'arm-none-eabi'\nflags = ['-DDEBUG']\n";
    let text =
        "struct same { int n; };\nstruct node { void *next; };\n#ifdef DEBUG\nstruct trace { short n; };\n#endif\n";
    let sandbox = Sandbox::with(&[("ctyck.toml", settings), ("a.c", text)]);
    let expected = [
        "a.c:1: struct same: 4 bytes, aligned to 4",
        "a.c:2: struct node: 8 bytes, aligned to 8 (in configuration wide)",
        "a.c:2: struct node: 4 bytes, aligned to 4 (in configurations narrow, debug)",
        "a.c:4: struct trace: 2 bytes, aligned to 2 (in configuration debug)",
    ];
    assert_eq!(headings(&sandbox.ctyck("--all-configurations --emit=layout").success()), expected);
    let refusal = "ctyck: error: --all-configurations can emit only 'layout': choose one with --configuration\n";
    assert_eq!(sandbox.ctyck("--all-configurations --emit=types").stderr, refusal);
}
