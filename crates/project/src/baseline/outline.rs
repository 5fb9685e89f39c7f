//! Where a warning stands, in terms that stay the same when the lines around it change.
//!
//! It is read from the text alone, so it is the same in every unit and for every kind of warning.

use std::ops::Range;

use ctyck_diagnostics::Place;
use ctyck_diagnostics::render::visible;
use ctyck_source::plain_text::{Piece, pieces};
use rustc_hash::FxHashSet;

/// Stands for a function's name at file scope.
const FILE_SCOPE: &str = "-";

/// Of a longer line, only so many bytes around the warning are recorded.
const MAX_CODE_BYTES: usize = 240;

/// The function definitions of a file.
pub(super) struct Outline {
    /// In order, each from its first specifier to its `}`.
    functions: Vec<(Range<usize>, String)>,
    names: FxHashSet<String>,
}

/// The external declaration being read.
#[derive(Clone, Copy, Default)]
struct Declaration<'t> {
    start: Option<usize>,
    /// The last word that came before a `(` outside all brackets.
    name: Option<&'t [u8]>,
    is_function: bool,
}

struct OutlineReader<'t> {
    text: &'t [u8],
    functions: Vec<(Range<usize>, String)>,
    declaration: Declaration<'t>,
    /// The last declaration with a word after its `)`. If a body follows a `;`, that was its old-style head.
    old_style_head: Declaration<'t>,
    braces: usize,
    parens: usize,
    last: Piece,
    last_text: &'t [u8],
}

impl<'t> OutlineReader<'t> {
    fn new(text: &'t [u8]) -> Self {
        OutlineReader {
            text,
            functions: Vec::new(),
            declaration: Declaration::default(),
            old_style_head: Declaration::default(),
            braces: 0,
            parens: 0,
            last: Piece::LineEnd,
            last_text: &[],
        }
    }

    fn read(&mut self, piece: Piece, range: Range<usize>) {
        let is_outside = self.braces == 0 && self.parens == 0;
        self.declaration.start.get_or_insert(range.start);
        match (self.last, piece) {
            (Piece::Mark(b')'), Piece::Word) if is_outside => self.old_style_head = self.declaration,
            (last, Piece::Mark(b'(')) => {
                if is_outside && last == Piece::Word && !self.last_text.starts_with(b"__attribute") {
                    self.declaration.name = Some(self.last_text);
                }
                self.parens += 1;
            }
            (_, Piece::Mark(b')')) => self.parens = self.parens.saturating_sub(1),
            (_, Piece::Mark(b'{')) if self.braces == 0 => self.open_outer_brace(),
            (_, Piece::Mark(b'{')) => self.braces += 1,
            (_, Piece::Mark(b'}')) if self.braces > 1 => self.braces -= 1,
            (_, Piece::Mark(b'}')) => self.close_outer_brace(range.end),
            (_, Piece::Mark(b';')) if self.braces == 0 => self.end_declaration(),
            _ => {}
        }
        self.last = piece;
        self.last_text = &self.text[range];
    }

    fn open_outer_brace(&mut self) {
        // What `extern "C" {` holds is at file scope.
        if self.last_text == b"\"C\"" {
            return self.end_declaration();
        }
        if self.last == Piece::Mark(b';') {
            self.declaration = self.old_style_head;
        }
        self.declaration.is_function |= matches!(self.last, Piece::Mark(b')' | b';'));
        self.braces = 1;
    }

    fn close_outer_brace(&mut self, end: usize) {
        let closes_linkage = self.braces == 0;
        self.braces = 0;
        if let Declaration { start: Some(start), name: Some(name), is_function: true } = self.declaration {
            self.functions.push((start..end, String::from_utf8_lossy(name).into_owned()));
            self.old_style_head = Declaration::default();
        }
        if self.declaration.is_function || closes_linkage {
            self.end_declaration();
        }
    }

    fn end_declaration(&mut self) {
        self.declaration = Declaration::default();
        self.parens = 0;
    }
}

impl Outline {
    pub fn new(text: &[u8]) -> Outline {
        let mut reader = OutlineReader::new(text);
        for (piece, range) in code_pieces(text) {
            reader.read(piece, range);
        }
        let functions = reader.functions;
        let names = functions.iter().map(|(_, name)| name.clone()).collect();
        Outline { functions, names }
    }

    pub fn function_at(&self, offset: usize) -> &str {
        let function = self.functions.get(self.functions.partition_point(|(range, _)| range.end <= offset));
        function.filter(|(range, _)| range.contains(&offset)).map_or(FILE_SCOPE, |(_, name)| name)
    }

    pub fn has_function(&self, name: &str) -> bool {
        name == FILE_SCOPE || self.names.contains(name)
    }
}

/// Without comments and directives. The `#else` of a conditional is left out too if its braces do not balance, since
/// it then opens or closes the same block as the first branch.
fn code_pieces(text: &[u8]) -> Vec<(Piece, Range<usize>)> {
    let mut code: Vec<(Piece, Range<usize>)> = Vec::new();
    // For each open conditional, where its later branches start in `code`.
    let mut later_branches: Vec<Option<usize>> = Vec::new();
    let mut pieces = pieces(text).filter(|(piece, _)| *piece != Piece::Comment);
    while let Some((piece, range)) = pieces.next() {
        if piece == Piece::LineEnd {
            continue;
        }
        if piece != Piece::Mark(b'#') {
            code.push((piece, range));
            continue;
        }
        let directive = Vec::from_iter(pieces.by_ref().take_while(|(piece, _)| *piece != Piece::LineEnd));
        match directive.first().map_or(&[][..], |(_, name)| &text[name.clone()]) {
            b"if" | b"ifdef" | b"ifndef" => later_branches.push(None),
            [b'e', b'l', ..] => {
                if let Some(start @ None) = later_branches.last_mut() {
                    *start = Some(code.len());
                }
            }
            b"endif" => {
                if let Some(start) = later_branches.pop().flatten()
                    && !is_balanced(&code[start..])
                {
                    code.truncate(start);
                }
            }
            _ => {}
        }
    }
    code
}

fn is_balanced(code: &[(Piece, Range<usize>)]) -> bool {
    let count = |mark| code.iter().filter(|(piece, _)| *piece == Piece::Mark(mark)).count();
    count(b'{') == count(b'}')
}

/// Without comments, and with no white space but one blank between two words.
pub(super) fn code_of_line(place: &Place) -> String {
    let text = place.file_text();
    let at = place.range().start;
    let line_start = at + 1 - place.column as usize;
    let from = line_start.max(at.saturating_sub(MAX_CODE_BYTES));
    let around = &text[from..text.len().min(at + MAX_CODE_BYTES)];
    let line = around.split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
    let mut code = Vec::new();
    let mut last = Piece::LineEnd;
    for (piece, range) in pieces(line).filter(|(piece, _)| *piece != Piece::Comment) {
        if piece == Piece::Word && last == Piece::Word {
            code.push(b' ');
        }
        code.extend_from_slice(&line[range]);
        last = piece;
    }
    visible(&String::from_utf8_lossy(&code)).replace('\t', " ").trim_end().to_owned()
}
