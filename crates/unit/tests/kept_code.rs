//! Kept code says all that live code says, after its unit is gone.

use std::path::Path;
use std::sync::Arc;

use ctyck_ir::kept::{KeptSymbol, Part, TypeId, TypeKind};
use ctyck_ir::{Chunk, Code, Kept, Op, Selector};
use ctyck_preprocess::Files;
use ctyck_scope::AttributeFlags;
use ctyck_unit::{Emit, Job, Listings, Outcome, Schedule, Session, Unobserved, Wanted, with_large_stack};

/// On a thread of its own, so that every arena is freed before the outcome is read.
fn check(text: impl Into<Vec<u8>>) -> Outcome {
    let text = Some(Files::decode(text.into()));
    let run = move || {
        let job = Job {
            path: "a.c".into(),
            config: Default::default(),
            control: Default::default(),
            text,
            focus: None,
            entry: None,
            notices: Vec::new(),
            settings: None,
        };
        let wanted = Wanted { emit: Some(Emit::Tac), code: true, ..Wanted::default() };
        with_large_stack(|| Session::new(Arc::default()).check(&job, wanted, Schedule::Isolated, &mut Unobserved))
    };
    std::thread::spawn(run).join().unwrap()
}

fn kept_part(text: &str) -> Part {
    check(text).code.expect("the text is valid").parts.remove(0)
}

fn kept(text: &str) -> Arc<Chunk> {
    kept_part(text).chunk
}

fn callees<'u>(unit: &'u Chunk, code: &Code<Kept>) -> Vec<&'u KeptSymbol> {
    let callee = |op| if let Op::Call { callee, .. } = op { code[callee].symbol() } else { None };
    code.instructions.iter().filter_map(|instruction| callee(instruction.op)).map(|symbol| &unit[symbol]).collect()
}

#[test]
fn the_programs_that_are_run_print_the_same_from_kept_code() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testsuite/programs");
    let mut function_count = 0;
    for name in ["control.c", "data.c", "scalars.c", "vla-bounds.c", "vla-pointers.c"] {
        let outcome = check(std::fs::read(folder.join(name)).unwrap());
        let printed = outcome.emitted.unwrap_or_else(|| panic!("{name}: {}", outcome.findings[0]));
        let listings = Listings::new(outcome.code.unwrap());
        let mut lines = printed.lines().peekable();
        while let Some(heading) = lines.next() {
            let body = Vec::from_iter(std::iter::from_fn(|| lines.next_if(|line| line.starts_with(' '))));
            let body = Vec::from_iter(body.into_iter().map(str::trim_start));
            assert_eq!(listings.lines(heading.trim_end_matches(':')).unwrap(), body, "{name}, {heading}");
            function_count += 1;
        }
    }
    assert!(function_count > 20);
}

#[test]
fn a_load_keeps_its_members_and_its_place() {
    let part = kept_part(
        "struct point { int x, y; };\n\
         struct shape { char tag; struct point corners[4]; };\n\
         #define TOP(shape, n) shape->corners[n].y\n\
         int top(struct shape *s, int i) {\n  return TOP(s, i);\n}\n",
    );
    let unit = &part.chunk;
    let code = &unit.functions[0];
    let load = code.instructions.iter().find(|instruction| matches!(instruction.op, Op::Load { .. })).unwrap();
    let steps = code.selectors(load.path.unwrap()).into_iter().map(|selector| match selector {
        Selector::Member { member, .. } => format!("{}@{}", unit[member].name.unwrap(), unit[member].offset),
        Selector::Element(index) => format!("[{}]", unit[code[index].symbol().unwrap()].name),
    });
    assert_eq!(Vec::from_iter(steps), ["corners@4", "[i]", "y@4"]);
    let position = part.position(load.loc).unwrap();
    assert_eq!((&*position.path, position.line, position.column), (Path::new("a.c"), 5, 10));
    assert_eq!(unit.location(load.loc).unwrap().written_by.unwrap().as_str(), "TOP");
}

#[test]
fn a_callee_keeps_its_attributes_and_its_link_name() {
    let unit = kept(
        "void *take(void *pool, unsigned size) __asm__(\"take64\") __attribute__((malloc, alloc_size(2), nonnull(1)));\n\
         static _Noreturn void stop(void) { for (;;); }\n\
         void f(void *pool) { take(pool, 8); stop(); }\n",
    );
    let [take, stop] = callees(&unit, &unit.functions[1])[..] else { panic!("two calls") };
    assert_eq!((take.link_name(), stop.link_name()), (Some(&b"take64"[..]), None));
    let attributes = take.attributes.as_ref().unwrap();
    assert!(attributes.flags.contains(AttributeFlags::MALLOC) && attributes.alloc_size.is_some());
    assert_eq!(attributes.nonnull, 1);
    assert!(stop.attributes.as_ref().unwrap().flags.contains(AttributeFlags::NORETURN));
}

#[test]
fn only_the_structs_that_values_lead_to_have_their_members() {
    let unit = kept("struct far { int n; }; struct near { struct far *far; int key; }; void f(struct near *n) {}");
    let record_behind = |pointer: TypeId| {
        let TypeKind::Pointer(pointee) = unit[pointer].kind else { panic!("a pointer") };
        let TypeKind::Record(record) = unit[pointee].kind else { panic!("a struct") };
        record
    };
    let code = &unit.functions[0];
    let members = Vec::from_iter(unit.members(record_behind(code[code.parameters[0]].ty)).unwrap());
    assert_eq!(Vec::from_iter(members.iter().map(|&member| unit[member].name.unwrap().as_str())), ["far", "key"]);
    assert!(unit.members(record_behind(unit[members[0]].ty)).is_none());
}

#[test]
fn local_types_stay_apart_though_their_memory_is_used_again() {
    let unit =
        kept("void f(void) { struct s { char c; } x = {0}; }\nvoid g(void) { struct s { char c[9]; } x = {0}; }\n");
    let size_of_x = |code: &Code<Kept>| {
        let x = code.values.iter().find(|value| value.symbol().is_some_and(|it| unit[it].name.as_str() == "x"));
        unit[x.unwrap().ty].size
    };
    assert_eq!(Vec::from_iter(unit.functions.iter().map(size_of_x)), [Some(1), Some(9)]);
}

#[test]
fn a_unit_with_an_error_keeps_nothing() {
    assert!(check("int f(void) { return 1; }\nint g(void) { return missing; }\n").code.is_none());
}
