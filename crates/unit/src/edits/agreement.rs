//! Follows the last check of a file, for as long as this one is sure to be in the same state at the same place.

use std::iter::Peekable;
use std::sync::Arc;

use ctyck_preprocess::Inclusion;
use ctyck_source::{Drift, SourceFile};

use super::body::{Body, HeaderCount};

pub(super) struct Agreement {
    pub drift: Drift,
    /// The edit may have changed the numbers of the lines after it.
    moves_lines: bool,
    /// Of the line on which the edit ends. Some warnings read the columns of a body's tokens.
    end_of_edited_line: usize,
    /// The body that holds the edit has been checked, and has had the same effect as before.
    is_past_edit: bool,
    /// How often `__LINE__` had been expanded at the end of the last body.
    line_uses: u32,
    /// Those of the last check: the bodies that are still to come, and all the look-ups.
    bodies: Peekable<std::vec::IntoIter<Body>>,
    inclusions: Vec<Inclusion>,
    inclusions_compared: usize,
}

/// What the last check knew of the body that begins here.
pub(super) enum Earlier {
    Nothing,
    /// To check it would do what it did then.
    Same(Body),
    Changed(Body),
}

/// The two checks have parted, for the rest of the file.
pub(super) struct Parted;

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl Agreement {
    pub fn new(old: &Arc<SourceFile>, new: &SourceFile, bodies: Vec<Body>, inclusions: Vec<Inclusion>) -> Agreement {
        let drift = Drift::between(old.text(), new.text());
        let runs = [old.text().get(drift.removed()), new.text().get(drift.inserted())];
        let edit_end = drift.inserted().end.min(new.text().len());
        // What comes between `\r` and `\n` makes two line ends of one.
        let may_split_line_end = new.text()[..drift.inserted().start.min(edit_end)].ends_with(b"\r");
        Agreement {
            drift,
            moves_lines: may_split_line_end || runs.into_iter().flatten().flatten().any(is_line_end),
            end_of_edited_line: edit_end + new.text()[edit_end..].iter().take_while(|byte| !is_line_end(byte)).count(),
            is_past_edit: false,
            line_uses: 0,
            bodies: bodies.into_iter().peekable(),
            inclusions,
            inclusions_compared: 0,
        }
    }

    /// At an opening brace, with the look-ups so far.
    pub fn reach(
        &mut self,
        open: usize,
        headers: HeaderCount,
        inclusions: &[Inclusion],
        line_uses: u32,
    ) -> Result<Earlier, Parted> {
        let edit_start = self.drift.inserted().start;
        let is_after_edit = open >= edit_start;
        let has_moved = is_after_edit && self.moves_lines;
        let is_edit_outside_bodies = is_after_edit && !self.is_past_edit;
        let has_other_line_number = has_moved && line_uses != self.line_uses;
        let uncompared = std::mem::replace(&mut self.inclusions_compared, inclusions.len())..inclusions.len();
        let has_other_headers = self.inclusions.get(uncompared.clone()) != Some(&inclusions[uncompared]);
        if is_edit_outside_bodies || has_other_line_number || has_other_headers {
            return Err(Parted);
        }

        let drift = self.drift;
        while self.bodies.next_if(|body| drift.follow(body.open) < Some(open)).is_some() {}
        let Some(body) = self.bodies.next_if(|body| drift.follow(body.open) == Some(open)) else {
            return Ok(Earlier::Nothing);
        };
        if body.headers != headers {
            return Err(Parted);
        }
        let is_changed = if is_after_edit {
            has_moved && body.uses_line || open < self.end_of_edited_line
        } else {
            body.close >= edit_start
        };
        Ok(if is_changed { Earlier::Changed(body) } else { Earlier::Same(body) })
    }

    /// After a body that the last check has met too. `now` is `None` if it has not turned out to be one.
    pub fn leave(&mut self, earlier: &Earlier, now: Option<&Body>, line_uses: u32) -> Result<(), Parted> {
        match earlier {
            Earlier::Nothing => return Ok(()),
            Earlier::Same(_) => {}
            Earlier::Changed(before) => {
                let now = now.ok_or(Parted)?;
                let has_same_end = self.drift.follow(before.close) == Some(now.close);
                if !has_same_end || now.effect.is_none() || now.effect != before.effect {
                    return Err(Parted);
                }
                self.is_past_edit = true;
            }
        }
        self.line_uses = line_uses;
        Ok(())
    }
}
