//! Where a header's recorded text can be replayed, and where it cannot.

use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::{Control, Diagnostics};
use ctyck_preprocess::{Config, Files, Preprocessor, Segment};
use ctyck_source::{TokenKind, TokenSource};

/// Units that each include `header.h`, after some text of their own.
struct Units {
    preprocessor: Preprocessor,
    diagnostics: Rc<Diagnostics>,
}

impl Units {
    fn with_header(text: &str) -> Units {
        let files = Arc::new(Files::default());
        files.set_overlay("header.h".as_ref(), Some(text.into()));
        let diagnostics = Rc::new(Diagnostics::new(Rc::default(), Control::default()));
        let mut preprocessor = Preprocessor::new(files, Config::default().settings(), diagnostics.clone());
        preprocessor.share_headers(true);
        Units { preprocessor, diagnostics }
    }

    fn run_to_boundary(&mut self) {
        while self.preprocessor.advance() {
            let mut tokens = Vec::new();
            self.preprocessor.fill(&mut tokens);
            assert_ne!(tokens[0].kind, TokenKind::Eof);
        }
    }

    fn enter_header_after(&mut self, before: &str) {
        let main = Files::decode(format!("{before}\n#include \"header.h\"\nRESULT").into());
        self.preprocessor.start(&Config::default(), "main.c".as_ref(), main);
        loop {
            self.run_to_boundary();
            self.preprocessor.cross();
            let position = self.preprocessor.segment_start().and_then(|at| self.diagnostics.sources().position(at));
            if position.is_some_and(|position| position.path.ends_with("header.h")) {
                return;
            }
        }
    }

    fn record_after(&mut self, before: &str) -> Option<Segment> {
        self.enter_header_after(before);
        self.preprocessor.begin_recording();
        self.run_to_boundary();
        self.preprocessor.end_recording()
    }

    fn holds_after(&mut self, segment: &Segment, before: &str) -> bool {
        self.enter_header_after(before);
        self.preprocessor.holds(segment)
    }
}

#[test]
fn a_segment_holds_where_the_macros_that_it_read_are_the_same() {
    let mut units = Units::with_header("#ifdef WANTED\nint word;\n#define RESULT replayed\n#endif");
    let segment = units.record_after("#define WANTED 1").unwrap();
    assert!(!units.holds_after(&segment, ""));
    assert!(!units.holds_after(&segment, "#define WANTED 1\n#define word other"));
    assert!(!units.holds_after(&segment, "#define WANTED 1\n#pragma GCC poison other"));
    assert!(units.holds_after(&segment, "#define UNRELATED\n#define WANTED 2"));

    units.preprocessor.replay(&segment);
    let mut tokens = Vec::new();
    units.preprocessor.fill(&mut tokens);
    assert_eq!(tokens[0].name().as_str(), "replayed");
}

#[test]
fn what_depends_on_the_unit_is_not_kept() {
    assert!(Units::with_header("VALUE").record_after("#define VALUE 1").is_none());
    assert!(Units::with_header("__BASE_FILE__").record_after("").is_none());
}

#[test]
fn the_counter_ties_a_segment_unless_it_only_makes_reserved_names() {
    let macros = "#define PASTE(a, b) a ## b\n#define JOIN(a, b) PASTE(a, b)\n";
    for (text, is_free) in
        [("JOIN(__own_, __COUNTER__)", true), ("JOIN(own_, __COUNTER__)", false), ("__COUNTER__", false)]
    {
        let mut units = Units::with_header(&format!("{macros}{text}"));
        let segment = units.record_after("").unwrap();
        assert!(units.holds_after(&segment, ""));
        assert_eq!(units.holds_after(&segment, "__COUNTER__"), is_free, "{text}");
    }
}
