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
#[derive(Default)]
struct Declaration<'t> {
    start: Option<usize>,
    /// The last word that came before a `(` outside all brackets.
    name: Option<&'t [u8]>,
    is_function: bool,
}

impl Outline {
    pub fn new(text: &[u8]) -> Outline {
        let mut functions = Vec::new();
        let mut declaration = Declaration::default();
        let mut braces = 0_usize;
        let mut parens = 0_usize;
        let mut last = Piece::LineEnd;
        let mut last_range = 0..0;
        for (piece, range) in code_pieces(text) {
            let start = *declaration.start.get_or_insert(range.start);
            let mut is_over = false;
            match piece {
                Piece::Mark(b'(') => {
                    let word = &text[last_range.clone()];
                    if braces == 0 && parens == 0 && last == Piece::Word && !word.starts_with(b"__attribute") {
                        declaration.name = Some(word);
                    }
                    parens += 1;
                }
                Piece::Mark(b')') => parens = parens.saturating_sub(1),
                Piece::Mark(b'{') => {
                    declaration.is_function |= braces == 0 && last == Piece::Mark(b')');
                    braces += 1;
                }
                Piece::Mark(b'}') => {
                    braces = braces.saturating_sub(1);
                    is_over = braces == 0 && declaration.is_function;
                }
                Piece::Mark(b';') => is_over = braces == 0,
                _ => {}
            }
            if is_over {
                let name = std::mem::take(&mut declaration).name.filter(|_| piece == Piece::Mark(b'}'));
                functions.extend(name.map(|name| (start..range.end, String::from_utf8_lossy(name).into_owned())));
                parens = 0;
            }
            last = piece;
            last_range = range;
        }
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
