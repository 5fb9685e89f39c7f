//! Declaring and completing tags.

use ctyck_source::{Loc, Name};
use rustc_hash::FxHashMap;

use crate::tag::{TagData, TagState};
use crate::{AttributeFlags, Body, Found, ScopeKind, Scopes, Tag, TagKind, Type};

/// A file's named tag is known by its name. Any other permanent tag is known by its place, and by how many the unit
/// has declared there before.
type Identity = (TagKind, Option<Name>, Loc, u32);

/// Lets the units that share a [`Scopes`] use the same tags, and so the same types.
#[derive(Default)]
pub(crate) struct TagRegistry {
    /// From the first checkpoint on.
    pub(crate) is_shared: bool,
    /// How often a tag has been defined as deprecated.
    pub(crate) deprecations: u32,
    by_identity: FxHashMap<Identity, Tag>,
    pub(crate) identities: Vec<Identity>,
    pub(crate) undo: Vec<(Tag, TagState)>,
}

impl TagRegistry {
    pub(crate) fn set_state(&mut self, tag: Tag, state: TagState) {
        let old = tag.state();
        if self.is_shared && !tag.is_temporary() {
            self.undo.push((tag, old));
        }
        tag.0.update(|data| data.state = state);
    }

    pub(crate) fn roll_back(&mut self, undo_len: usize, identity_count: usize) {
        for (tag, state) in self.undo.drain(undo_len..).rev() {
            tag.0.update(|data| data.state = state);
        }
        for identity in self.identities.drain(identity_count..) {
            self.by_identity.remove(&identity);
        }
    }
}

impl Scopes {
    pub fn find_tag(&self, name: Name) -> Option<Found<Tag>> {
        self.local_tags.get(name).or_else(|| self.file_tags.get(name).map(|item| Found { item, depth: 0 }))
    }

    /// Scans every name that the process has seen, and gives no particular order.
    pub fn file_tags(&self) -> impl Iterator<Item = Tag> {
        self.file_tags.iter().filter_map(|(_, tag)| tag)
    }

    /// Declares a new, incomplete tag in the innermost scope.
    ///
    /// A body's tags are temporary. Those of a file-scope parameter list are not, since calls are checked against them.
    pub fn declare_tag(&mut self, kind: TagKind, name: Option<Name>, loc: Loc) -> Tag {
        let tag = if self.is_in_body() || !self.registry.is_shared {
            self.new_tag(kind, name, self.is_in_body())
        } else {
            self.shared_tag(kind, name, loc)
        };
        self.registry.set_state(tag, TagState { loc: Some(loc), body: None });
        self.bind_tag(tag);
        if let Some(trace) = self.trace.as_mut().filter(|_| !loc.is_none()) {
            trace.tag(&self.types, tag, loc);
        }
        tag
    }

    /// A temporary tag that no name leads to, to hold a repeated or faulty definition.
    pub fn scratch_tag(&mut self, kind: TagKind, name: Option<Name>, loc: Loc) -> Tag {
        let tag = self.new_tag(kind, name, true);
        self.registry.set_state(tag, TagState { loc: Some(loc), body: None });
        tag
    }

    /// A permanent tag that no name leads to.
    pub fn builtin_tag(&mut self, kind: TagKind, name: Name) -> Tag {
        self.new_tag(kind, Some(name), false)
    }

    fn new_tag(&mut self, kind: TagKind, name: Option<Name>, is_temporary: bool) -> Tag {
        let is_from_parameter_list = self.kind() == ScopeKind::Parameters;
        let state = TagState::default();
        let data = TagData {
            kind,
            name,
            is_temporary,
            is_from_parameter_list,
            scope: None,
            was_deprecated: false,
            noted_in: 0,
            state,
        };
        Tag(self.types.store(data, is_temporary))
    }

    /// The tag that this name has at file scope in every unit that declares it.
    pub(crate) fn file_tag_named(&mut self, kind: TagKind, name: Name) -> Tag {
        let identity = (kind, Some(name), Loc::NONE, 0);
        self.registry.by_identity.get(&identity).copied().unwrap_or_else(|| self.register_tag(identity))
    }

    fn shared_tag(&mut self, kind: TagKind, name: Option<Name>, loc: Loc) -> Tag {
        let mut identity = (kind, name, if name.is_some() && self.depth() == 0 { Loc::NONE } else { loc }, 0);
        loop {
            match self.registry.by_identity.get(&identity) {
                Some(tag) if tag.state().loc.is_some() => identity.3 += 1,
                Some(&tag) => return tag,
                None => break,
            }
        }
        self.register_tag(identity)
    }

    fn register_tag(&mut self, identity: Identity) -> Tag {
        let tag = self.new_tag(identity.0, identity.1, false);
        self.registry.by_identity.insert(identity, tag);
        self.registry.identities.push(identity);
        tag
    }

    pub(crate) fn bind_tag(&mut self, tag: Tag) {
        let depth = self.depth();
        tag.0.update(|data| data.scope = Some(depth));
        if depth > 0 {
            self.declared_tags.push(tag);
        }
        match tag.name() {
            Some(name) if depth == 0 => self.file_tags.set(name, Some(tag)),
            Some(name) => self.local_tags.bind(name, tag, depth),
            None => {}
        }
    }

    /// Whatever the body refers to must live as long as the tag.
    pub fn complete_tag(&mut self, tag: Tag, body: Body) {
        if body.has(AttributeFlags::DEPRECATED | AttributeFlags::UNAVAILABLE)
            && !tag.may_be_deprecated()
            && !tag.is_temporary()
        {
            self.registry.deprecations += 1;
        }
        if body.has(AttributeFlags::DEPRECATED | AttributeFlags::UNAVAILABLE) {
            tag.0.update(|data| data.was_deprecated = true);
        }
        let body = Some(self.types.store(body, tag.is_temporary()));
        self.registry.set_state(tag, TagState { body, ..tag.state() });
    }

    #[inline]
    pub fn tag_type(&mut self, tag: Tag) -> Type {
        self.types.tagged(tag)
    }
}
