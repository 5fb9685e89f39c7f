//! Keeps a recording free of whether a struct was declared before it.
//!
//! At file scope `struct s` declares the tag unless it is declared already, and gives the same tag either way. Headers
//! name dozens of structs so, and each would double the ways in which the header must be remembered. So a recording
//! notes no read for such a mention: it notes the mention, and a replay declares the tag if it has to.

use ctyck_source::{Loc, Name};

use crate::tag::TagState;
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
        if self.file_tags.is_recording()
            && self.depth() == 0
            && kind != TagKind::Enum
            && !self.file_tags.is_touched(name)
        {
            let mention = Mention { name, tag: self.file_tag_named(kind, name), loc };
            if self.mention_holds(mention) {
                self.replay_mention(mention);
                self.mentions.push(mention);
            }
        }
    }

    pub(crate) fn mention_holds(&self, mention: Mention) -> bool {
        self.file_tags.peek(mention.name).is_none_or(|tag| tag == mention.tag)
    }

    pub(crate) fn replay_mention(&mut self, Mention { name, tag, loc }: Mention) {
        let state = tag.0.get().state;
        if state.loc.is_none() {
            self.registry.undo.push((tag, state));
            tag.0.update(|data| (data.state.loc, data.scope) = (Some(loc), Some(0)));
        } else if !self.file_tags.is_recording() {
            return;
        }
        self.file_tags.set(name, Some(tag));
    }
}

impl Tag {
    /// Whether reading this tag gives what it gave in `recorded`. Where a file's named tag was first declared shows
    /// only in findings, which no recording has.
    pub(crate) fn is_as_in(self, recorded: TagState) -> bool {
        let state = self.state();
        state.body == recorded.body
            && (state.loc == recorded.loc || self.name().is_some() && self.scope_depth() == Some(0))
    }
}
