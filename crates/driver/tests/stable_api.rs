//! Names everything that the library documents, with its signature, so that a change which would break a caller fails here.

use std::ffi::OsString;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_driver::lang_c::driver::{Config, Parse, parse_preprocessed};
use ctyck_driver::{
    ColumnUnit, Declaration, DeclarationKind, Edit, Error, Finding, Layout, Member, Options, Place, Record, Remark,
    Severity, Type, TypeKind, Unit, check_file, check_lang_c, check_text,
};

/// Compiles only if each type has the traits after it.
macro_rules! implements {
    ($($ty:ty: $($bound:path),+;)+) => {
        $(const _: fn() = {
            fn has_traits<T: $($bound +)+>() {}
            has_traits::<$ty>
        };)+
    };
}

implements! {
    Options: Clone, Debug, Default, Send, Sync, Unpin, UnwindSafe, RefUnwindSafe;
    Error: Debug, Display, std::error::Error, Send, Sync, Unpin;
    Finding: Clone, Debug, Display, Send, Sync, Unpin;
    Remark: Clone, Debug, Send, Sync, Unpin;
    Edit: Clone, Debug, Send, Sync, Unpin;
    Place: Clone, Debug, Display, Send, Sync, Unpin;
    Severity: Copy, Debug, Ord, Hash, Send, Sync;
    ColumnUnit: Copy, Debug, Default, Eq, Send, Sync;
    Unit: Unpin;
    Declaration: Clone, Debug;
    DeclarationKind: Copy, Debug, Eq, Send, Sync;
    Type: Copy, Debug, Display, PartialEq;
    TypeKind: Clone, Debug, PartialEq;
    Record: Copy, Debug, Display, PartialEq;
    Layout: Clone, Debug;
    Member: Clone, Debug;
}

fn checked(text: &str) -> Unit {
    check_text("a.c", text, &Options::from_flags(["--target=x86_64-linux-gnu"]).unwrap())
}

#[test]
fn options_take_flags_as_any_kind_of_string() {
    let from_strings: Result<Options, Error> = Options::from_flags(vec!["-DN=1".to_owned()]);
    assert!(!check_text("a.c", "int n = N;", &from_strings.unwrap()).has_errors());
    assert!(Options::from_flags([OsString::from("-c")]).is_ok());

    let usage = |flag| match Options::from_flags([flag]) {
        Err(Error::Usage(message)) => message,
        other => panic!("{other:?}"),
    };
    assert_eq!(usage("--no-such"), "unknown option '--no-such'");
    assert_eq!(usage("a.c"), "'a.c' is not a flag");
}

#[test]
fn a_file_a_text_and_a_tree_are_checked() {
    let options = Options::default();
    let folder = tempfile::tempdir().unwrap();
    let path: PathBuf = folder.path().join("a.c");
    let missing: Result<Unit, Error> = check_file(&path, &options);
    match missing {
        Err(Error::Open(unopened, reason)) => assert_eq!((&unopened, reason.kind()), (&path, io::ErrorKind::NotFound)),
        Err(Error::Database(finding)) => panic!("{}", Box::<Finding>::as_ref(&finding)),
        _ => panic!("a missing file is not reported"),
    }

    let text = "int n = m;";
    std::fs::write(&path, text).unwrap();
    let parse: Parse = parse_preprocessed(&Config::with_gcc(), text.to_owned()).unwrap();
    let units: [Unit; 4] = [
        check_file(&path, &options).unwrap(),
        check_text(Path::new("a.c"), text.as_bytes().to_vec(), &options),
        check_lang_c("a.c", parse.clone(), &options),
        check_lang_c(&path, Arc::new(parse), &options),
    ];
    assert_eq!(units.each_ref().map(Unit::has_errors), [true; 4]);
}

#[test]
fn a_finding_has_its_place_notes_and_edits() {
    let unit = checked("int count;\n#line 7\n\tint *é😀 = &cuont;\n#warning odd\nlong count;\n");
    let findings: &[Finding] = unit.findings();
    let [typo, warning, conflict] = findings else { panic!("{findings:?}") };

    let Finding { severity, place, message, included_from, edits, guessed_edits, .. } = typo;
    assert!(edits.is_empty(), "the change of a name is a guess");
    let _: (&Severity, &Place, &String, &Vec<Place>, &Vec<Edit>) = (severity, place, message, included_from, edits);
    assert_eq!(typo.to_string(), format!("{place}: error: {message}"));
    let [Edit { place: edited, replacement, .. }] = &guessed_edits[..] else { panic!("{guessed_edits:?}") };
    assert_eq!((edited.range(), replacement), (place.range(), &String::from("count")));

    let Place { path, line, column, .. } = place;
    let position: (&Arc<Path>, u32, u32) = (path, *line, *column);
    assert_eq!(position, (&Path::new("a.c").into(), 7, 17));
    let range: Range<usize> = place.range();
    let text: &[u8] = place.file_text();
    assert_eq!(&text[range], b"cuont");
    let end: Place = place.end();
    assert_eq!((end.column, place.physical_line()), (22_u32, 3_u32));
    assert_eq!(place.line_text(), "\tint *é😀 = &cuont;".as_bytes());
    let units = [ColumnUnit::Byte, ColumnUnit::Display, ColumnUnit::Utf16, ColumnUnit::Utf32];
    assert_eq!(units.map(|unit| place.column_in(unit)), [17_u32, 21, 14, 13]);
    assert_eq!(ColumnUnit::default(), ColumnUnit::Byte);

    let name: &'static str = warning.name();
    let option: Option<String> = warning.option();
    assert_eq!((name, option.as_deref()), ("cpp", Some("-Wcpp")));
    let is_error = |severity| match severity {
        Severity::Warning => false,
        Severity::Error => true,
    };
    assert!(!is_error(warning.severity) && warning.severity < typo.severity);
    let word: &'static str = warning.severity.as_str();
    assert_eq!(word, "warning");

    let notes: &Vec<Remark> = &conflict.notes;
    let [Remark { place: previous, message: note, .. }] = &notes[..] else { panic!("{notes:?}") };
    assert_eq!((previous.line, String::is_empty(note)), (1, false));
    let mut moved = conflict.clone();
    for place in moved.places_mut() {
        place.line += 1;
    }
    assert_eq!((moved.place.line, moved.notes[0].place.line), (10, 2));
}

#[test]
fn a_unit_lists_its_declarations() {
    let unit = checked("int n;\nvoid f(void);\ntypedef long id;\nenum { red = 3 };\n");
    let declarations: Vec<Declaration<'_>> = unit.declarations();
    let kinds = [
        DeclarationKind::Object,
        DeclarationKind::Function,
        DeclarationKind::Typedef,
        DeclarationKind::Enumerator(3_i128),
    ];
    assert_eq!(Vec::from_iter(declarations.iter().map(|declaration| declaration.kind)), kinds);

    let found: Option<Declaration<'_>> = unit.declaration("id");
    let Declaration { name, ty, place, .. } = found.unwrap();
    let fields: (&str, Type<'_>, Option<Place>) = (name, ty, place);
    assert_eq!((fields.0, &*fields.1.to_string(), fields.2.unwrap().line), ("id", "long", 3));
    assert!(unit.declaration("gone").is_none());
}

#[test]
fn a_type_tells_its_kind_size_and_qualifiers() {
    let unit = checked(
        "typedef short id; const volatile id number; short plain; float real; _Complex float complex; void *any;
         short list[3]; short call(short, ...); enum colour { red = 3 } colour; struct box { int n; } box;",
    );
    let ty = |name| unit.declaration(name).unwrap().ty;
    let number = ty("number");
    let extent: (Option<u64>, Option<u64>) = (number.size(), number.alignment());
    assert_eq!(extent, (Some(2), Some(2)));
    assert!(number.is_const() && number.is_volatile());
    let declaration: String = number.canonical().declaring("n");
    assert_eq!(declaration, "const volatile short n");
    assert_eq!(number, number.canonical());

    let short = ty("plain");
    assert_eq!(short.kind(), TypeKind::Integer { bits: 16_u32, is_signed: true });
    assert_eq!(ty("real").kind(), TypeKind::Floating);
    assert_eq!(ty("complex").kind(), TypeKind::Other);
    assert!(matches!(ty("any").kind(), TypeKind::Pointer(pointee) if pointee.kind() == TypeKind::Void));
    assert_eq!(ty("list").kind(), TypeKind::Array { element: short, length: Some(3_u64) });
    assert_eq!(
        ty("call").kind(),
        TypeKind::Function { result: short, parameters: Some(vec![short]), is_variadic: true }
    );
    assert_eq!(ty("colour").kind(), TypeKind::Enum(vec![("red", 3_i128)]));
    assert_eq!(ty("box").kind(), TypeKind::Record(unit.record("box").unwrap()));
}

#[test]
fn a_record_tells_its_layout() {
    let unit = checked("struct box { char kind; unsigned wide : 3; }; union opaque;");
    let records: Vec<Record<'_>> = unit.records();
    let [record, opaque] = records[..] else { panic!("{records:?}") };
    let tag: Option<&str> = record.tag();
    assert_eq!((tag, record.is_union(), &*record.to_string()), (Some("box"), false, "struct box"));
    assert!(opaque.is_union() && opaque.layout().is_none());

    let Layout { size, alignment, members, .. } = record.layout().unwrap();
    assert_eq!((size, alignment), (4_u64, 4_u64));
    let members: Vec<Member<'_>> = members;
    let Member { name, ty, offset, bits, .. } = members[1].clone();
    let fields: (Option<&str>, u64, Option<Range<u32>>) = (name, offset, bits);
    assert_eq!(fields, (Some("wide"), 1, Some(0..3)));
    assert_eq!(Type::size(ty), Some(4));
}

#[test]
fn code_is_kept_on_request() {
    let text = "int next(int n) { return n + 1; }";
    let options: Options = Options::default().keep_code();
    let unit = check_text("a.c", text, &options);
    let code: Option<Vec<&str>> = unit.code("next");
    assert_eq!(code.unwrap(), ["t0 := n + 1", "return t0"]);
    assert_eq!(checked(text).code("next"), None);
}
