//! Keeps a recording free of whether a struct was declared before it.
//!
//! A *mention* is `struct s` or `union s` at file scope. It declares the tag unless it is declared already, and gives the
//! same tag either way. A header mentions dozens of structs, and each would double the number of recordings that it
//! needs. So a recording logs no read for a mention: it logs the mention, and a replay declares the tag if it has to.

use ctyck_source::{Loc, Name};

use crate::tag_registry::TagKey;
use crate::tag_state::TagState;
use crate::{Scopes, Tag, TagKind};

#[derive(Clone, Copy)]
pub(crate) struct Mention {
    name: Name,
    tag: Tag,
    loc: Loc,
}

impl Scopes {
    /// Comes before the look-up of a tag that is to be declared in the innermost scope if it is not found.
    #[inline]
    pub fn prepare_mention(&mut self, kind: TagKind, name: Name, loc: Loc) {
        let is_recorded = self.file.tags.is_recording() && self.depth() == 0 && kind != TagKind::Enum;
        if !is_recorded || self.file.tags.is_touched(name) {
            return;
        }
        let mention = Mention { name, tag: self.registered_tag(TagKey::in_file(kind, name)), loc };
        if self.mention_holds(mention) {
            self.replay_mention(mention);
        }
    }

    pub(crate) fn mention_holds(&self, mention: Mention) -> bool {
        self.file.tags.peek(mention.name).is_none_or(|tag| tag == mention.tag)
    }

    pub(crate) fn replay_mention(&mut self, mention: Mention) {
        let Mention { name, tag, loc } = mention;
        if let Some(recording) = &mut self.unit.recording {
            let is_known_as_declared = self.file.tags.is_touched(name) && self.file.tags.peek(name).is_some();
            if is_known_as_declared {
                return;
            }
            recording.mentions.push(mention);
        }
        let state = tag.peek_state();
        if state.loc.is_none() {
            self.file.tag_states.set_unrecorded(tag, TagState { loc: Some(loc), ..state });
            tag.0.update(|data| data.scope = Some(0));
        } else if !self.file.tags.is_recording() {
            return;
        }
        self.file.tags.set(name, Some(tag));
    }
}
