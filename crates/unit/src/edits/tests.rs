//! Each check after an edit must give what a fresh one does, and must skip the bodies that it can.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use ctyck_diagnostics::{Diagnostics, WarningFlags};
use ctyck_host::paths;
use ctyck_preprocess::{Config, Files};
use ctyck_scope::{Event, LayoutUse, LayoutUses, Scopes};

use crate::{Job, Observer, Schedule, Session, Wanted, with_large_stack};

#[allow(dead_code, reason = "the reducer is not needed here")]
#[path = "../../../project/tests/any_input/mutator.rs"]
mod mutator;

const HEADER: &str = "struct shape { int width, height; };\nint draw(struct shape *);\n\
    _Noreturn void quit(void);\n#define HERE __LINE__\n#define WIDTH(s) ((s)->width)\n";

const FILE: &str = "#include \"shape.h\"
typedef struct { int x; struct shape shape; } placed;
static int helper(void) {
    return 1;
}
static void fail(void) {
    quit(); /* fails */
}
int first(placed *p) {
    int sum = 0; /* first */
    return sum + p->x + helper();
}
/* between */
int second(struct shape *s) {
#ifdef WIDTH
    draw(s); /* second */
#endif
    return WIDTH(s);
}
int numbered(void) {
    _Static_assert(HERE < 23, \"moved\");
    return __COUNTER__;
}
int last(int n, placed p) {
    int unset;
    _Static_assert(__COUNTER__ == 1, \"counted\");
    if (n) unset = draw(&p.shape); else fail();
    return unset;
}
";

/// What the checks across files would be given.
#[derive(Default, PartialEq, Debug)]
struct Summary {
    first_uses: BTreeMap<(String, bool), u32>,
    layout_uses: BTreeSet<String>,
}

impl Observer for Summary {
    fn wants_layout_uses(&self) -> bool {
        true
    }

    fn layout_uses(&mut self, uses: LayoutUses) {
        let describe = |item| match item {
            LayoutUse::<ctyck_scope::Tag>::Whole(tag) => format!("all of {:?}", tag.name()),
            LayoutUse::Entered(tag) => format!("some of {:?}", tag.name()),
            LayoutUse::Member(name) => format!(".{name}"),
        };
        self.layout_uses = uses.iter().map(describe).collect();
    }

    fn end_unit(&mut self, scopes: &Scopes, diagnostics: &Diagnostics) {
        for event in scopes.events() {
            if let Event::Used { name, loc, is_evaluated } = *event
                && let Some(at) = diagnostics.sources().text_offset(loc)
            {
                self.first_uses.entry((name.to_string(), false)).or_insert(at.offset);
                self.first_uses.entry((name.to_string(), is_evaluated)).or_insert(at.offset);
            }
        }
    }
}

struct Editor {
    files: Arc<Files>,
    session: Session,
    job: Job,
}

impl Editor {
    fn new() -> Editor {
        let files = Arc::<Files>::default();
        let config = Config::default();
        let mut flags = WarningFlags::default();
        assert!(flags.apply("-Wall") && flags.apply("-Wextra"));
        let control = flags.resolve(config.dialect.standard);
        let job = Job::of_file(paths::here().join("edited.c"), config, control);
        let editor = Editor { session: Session::new(files.clone()), files, job };
        editor.set("shape.h", HEADER.as_bytes());
        editor
    }

    fn set(&self, name: &str, text: &[u8]) {
        self.files.set_overlay(&paths::here().join(name), Some(text.to_vec()));
    }

    /// Gives how many bodies were skipped.
    fn check(&mut self, text: &[u8]) -> usize {
        self.set("edited.c", text);
        let check = |session: &mut Session, schedule| {
            let mut summary = Summary::default();
            let outcome = with_large_stack(|| session.check(&self.job, Wanted::default(), schedule, &mut summary));
            (Vec::from_iter(outcome.findings.iter().map(ToString::to_string)), summary)
        };
        let fresh = check(&mut Session::new(self.files.clone()), Schedule::Isolated);
        assert_eq!(check(&mut self.session, Schedule::Shared), fresh, "in\n{}", String::from_utf8_lossy(text));
        self.session.skipped_bodies()
    }
}

fn skipped_after_replacing(old: &str, new: &str) -> usize {
    assert!(FILE.contains(old));
    let mut editor = Editor::new();
    assert_eq!(editor.check(FILE.as_bytes()), 0);
    let skipped = editor.check(FILE.replace(old, new).as_bytes());
    editor.check(FILE.as_bytes());
    skipped
}

#[test]
fn an_edit_within_a_body_leaves_the_others_unread() {
    assert_eq!(skipped_after_replacing("first", "first"), 6);
    for statement in ["sum++;", "missing = 1;", "struct local { int x; };", "int unused;", "draw(&p->shape);"] {
        assert_eq!(skipped_after_replacing("/* first */", statement), 5, "{statement}");
    }
    assert_eq!(skipped_after_replacing(" + helper()", ""), 5);
    // The repair of a syntax error looks ahead, into the next function.
    assert_eq!(skipped_after_replacing("/* first */", "sum = (1 + ;"), 4);
    assert_eq!(skipped_after_replacing("/* second */", "draw(s);"), 5);
}

#[test]
fn a_body_that_reads_its_line_number_is_checked_when_it_moves() {
    assert_eq!(skipped_after_replacing("/* first */", "\n"), 4);
}

#[test]
fn nothing_is_skipped_past_an_edit_that_later_text_could_notice() {
    for statement in [
        "\n#undef WIDTH\n",
        "extern long last;",
        "undeclared();",
        "sum = __COUNTER__;",
        "_Pragma(\"GCC diagnostic ignored \\\"-Wall\\\"\")",
        "return sum; } int draw(struct shape *s) { placed *p = 0; int sum = 0;",
    ] {
        assert_eq!(skipped_after_replacing("/* first */", statement), 2, "{statement}");
    }
    assert_eq!(skipped_after_replacing("quit(); /* fails */", ""), 1);
    assert_eq!(skipped_after_replacing("/* between */", "#undef WIDTH"), 3);
}

#[test]
fn nothing_is_skipped_after_a_header_has_changed() {
    let mut editor = Editor::new();
    editor.check(FILE.as_bytes());
    editor.set("shape.h", HEADER.replace("width,", "breadth,").as_bytes());
    assert_eq!(editor.check(FILE.as_bytes()), 0);
}

#[test]
fn random_edits_give_the_findings_of_a_fresh_check() {
    let testsuite = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testsuite");
    let programs = testsuite.join("programs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let programs = BTreeSet::from_iter(programs.filter(|path| path.extension().is_some_and(|it| it == "c")));
    let mut samples = Vec::from_iter(programs.iter().map(|path| std::fs::read(path).unwrap()));
    samples.extend(vec![FILE.as_bytes().to_vec(); samples.len()]);
    let mut editor = Editor::new();
    let mut skipped = 0;
    let cases = std::env::var("CTYCK_EDITS").map_or(100, |count| count.parse().unwrap());
    for case in 0..cases {
        let mut random = mutator::Random(case);
        let mut text = random.pick(&samples).clone();
        for _ in 0..4 {
            skipped += editor.check(&text);
            text = mutator::edit(&text, &mut random);
        }
    }
    assert!(skipped > 300, "only {skipped} bodies were skipped");
}
