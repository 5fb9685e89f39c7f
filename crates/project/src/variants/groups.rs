//! The `#if` groups of one file, and its `#define` and `#include` lines, read from its text.

use std::ops::Range;

use ctyck_source::plain_text::{Piece, pieces};

use super::condition::Condition;

/// The lines that one `#if`, `#elif` or `#else` governs.
pub(super) struct Group {
    /// The offset of the directive's name.
    pub directive: usize,
    /// From the end of that directive to the next of its conditional.
    pub body: Range<usize>,
    pub condition: Condition,
    pub parent: Option<usize>,
    /// The group before it in its conditional.
    pub previous: Option<usize>,
    /// It has an `#error` of its own, outside the groups within it.
    pub has_error: bool,
    /// It has anything of its own but conditionals and `#error`.
    pub has_content: bool,
    /// It has a line of its own that is no directive.
    pub has_code: bool,
}

pub(super) struct MacroDefinition {
    pub name: String,
    /// If its body is one integer.
    pub value: Option<i64>,
    pub group: Option<usize>,
}

pub(super) struct GroupTree {
    /// In the order of the text.
    pub groups: Vec<Group>,
    pub definitions: Vec<MacroDefinition>,
    /// The names in the `#include "…"` lines within groups, each with its group.
    pub includes: Vec<(usize, String)>,
}

impl GroupTree {
    pub fn new(text: &[u8]) -> GroupTree {
        let mut tree = GroupTree { groups: Vec::new(), definitions: Vec::new(), includes: Vec::new() };
        let mut open: Option<usize> = None;
        let mut pieces = pieces(text).filter(|(piece, _)| *piece != Piece::Comment);
        while let Some((piece, hash)) = pieces.next() {
            if piece == Piece::LineEnd {
                continue;
            }
            let rest_of_line = pieces.by_ref().take_while(|(piece, _)| *piece != Piece::LineEnd);
            if piece != Piece::Mark(b'#') {
                rest_of_line.for_each(drop);
                tree.note_content(open);
                if let Some(group) = open {
                    tree.groups[group].has_code = true;
                }
                continue;
            }
            let line = Vec::from_iter(rest_of_line.map(|(_, range)| range));
            open = tree.read_directive(text, hash.start, &line, open);
        }
        tree
    }

    /// Gives the group that is open after it.
    fn read_directive(
        &mut self,
        text: &[u8],
        start: usize,
        line: &[Range<usize>],
        open: Option<usize>,
    ) -> Option<usize> {
        let Some((name, operands)) = line.split_first() else { return open };
        let operands = Vec::from_iter(operands.iter().map(|range| &text[range.clone()]));
        let mut group = Group {
            directive: name.start,
            body: line[line.len() - 1].end..text.len(),
            condition: Condition::of_directive(&text[name.clone()], &operands),
            parent: open,
            previous: None,
            has_error: false,
            has_content: false,
            has_code: false,
        };
        match (&text[name.clone()], open) {
            (b"if" | b"ifdef" | b"ifndef", _) => {}
            (b"elif" | b"elifdef" | b"elifndef" | b"else", Some(previous)) => {
                self.groups[previous].body.end = start;
                group.parent = self.groups[previous].parent;
                group.previous = Some(previous);
            }
            (b"endif", Some(last)) => {
                self.groups[last].body.end = start;
                return self.groups[last].parent;
            }
            (b"error", Some(inside)) => {
                self.groups[inside].has_error = true;
                return open;
            }
            (directive, _) => {
                if let (b"define", [name, body @ ..]) = (directive, &operands[..]) {
                    let name = String::from_utf8_lossy(name).into_owned();
                    self.definitions.push(MacroDefinition { name, value: Condition::integer_of(body), group: open });
                }
                if let (b"include", [[b'"', name @ .., b'"']], Some(group)) = (directive, &operands[..], open) {
                    self.includes.push((group, String::from_utf8_lossy(name).into_owned()));
                }
                self.note_content(open);
                return open;
            }
        }
        self.groups.push(group);
        Some(self.groups.len() - 1)
    }

    fn note_content(&mut self, group: Option<usize>) {
        if let Some(group) = group {
            self.groups[group].has_content = true;
        }
    }

    pub fn innermost_at(&self, offset: usize) -> Option<usize> {
        let last_before = self.groups.partition_point(|group| group.body.start <= offset).checked_sub(1)?;
        self.enclosing(last_before).find(|&group| self.groups[group].body.contains(&offset))
    }

    /// The group itself, and then those around it.
    pub fn enclosing(&self, group: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(group), |&inner| self.groups[inner].parent)
    }

    /// The groups before it in its conditional, the nearest first.
    pub fn earlier(&self, group: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.groups[group].previous, |&later| self.groups[later].previous)
    }

    /// Whether it defines a macro that it tests, as an include guard does.
    pub fn is_guard(&self, group: usize) -> bool {
        let mut own = self.definitions.iter().filter(|definition| definition.group == Some(group));
        own.any(|definition| self.groups[group].condition.mentions(&definition.name))
    }

    pub fn with_directive_at(&self, offset: usize) -> Option<usize> {
        self.groups.binary_search_by_key(&offset, |group| group.directive).ok()
    }
}
