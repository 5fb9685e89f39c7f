//! Declaring and completing tags.

use ctyck_source::{Loc, Name};

use crate::tag::TagData;
use crate::tag_registry::TagKey;
use crate::tag_state::TagState;
use crate::{AttributeFlags, Body, Found, ScopeKind, Scopes, Tag, TagKind, Type};

impl Scopes {
    pub fn find_tag(&self, name: Name) -> Option<Found<Tag>> {
        self.unit.local_tags.get(name).or_else(|| self.file.tags.get(name).map(|item| Found { item, depth: 0 }))
    }

    /// Scans every name that the process has seen, and gives no particular order.
    pub fn file_tags(&self) -> impl Iterator<Item = Tag> {
        self.file.tags.iter().filter_map(|(_, tag)| tag)
    }

    /// Declares a new, incomplete tag in the innermost scope.
    ///
    /// A body's tags are temporary. Those of a file-scope parameter list are not, since calls are checked against them.
    pub fn declare_tag(&mut self, kind: TagKind, name: Option<Name>, loc: Loc) -> Tag {
        let tag = if self.is_in_body() || !self.file.tag_states.is_marked() {
            self.new_tag(kind, name, self.is_in_body())
        } else {
            self.shared_tag(kind, name, loc)
        };
        self.file.tag_states.set(tag, TagState { loc: Some(loc), body: None });
        self.bind_tag(tag);
        if let Some(trace) = &mut self.unit.trace
            && !loc.is_none()
        {
            trace.tag(&self.types, tag, loc);
        }
        tag
    }

    /// A temporary tag that no name leads to, to hold a repeated or faulty definition.
    pub fn scratch_tag(&mut self, kind: TagKind, name: Option<Name>, loc: Loc) -> Tag {
        let tag = self.new_tag(kind, name, true);
        self.file.tag_states.set(tag, TagState { loc: Some(loc), body: None });
        tag
    }

    /// A permanent tag that no name leads to.
    pub fn builtin_tag(&mut self, kind: TagKind, name: Name) -> Tag {
        self.new_tag(kind, Some(name), false)
    }

    fn new_tag(&mut self, kind: TagKind, name: Option<Name>, is_temporary: bool) -> Tag {
        let data = TagData {
            kind,
            name,
            is_temporary,
            is_from_parameter_list: self.kind() == ScopeKind::Parameters,
            scope: None,
            was_deprecated: false,
            entry: self.file.tag_states.new_entry(is_temporary),
            ty: None,
        };
        Tag(self.types.store(data, is_temporary))
    }

    /// The registered tag for a declaration in the innermost scope.
    fn shared_tag(&mut self, kind: TagKind, name: Option<Name>, loc: Loc) -> Tag {
        let is_from_parameter_list = self.kind() == ScopeKind::Parameters;
        let mut key = match name {
            Some(name) if self.depth() == 0 => TagKey::in_file(kind, name),
            _ => TagKey { kind, name, is_from_parameter_list, loc, occurrence: 0 },
        };
        loop {
            let tag = self.registered_tag(key);
            let is_declared = tag.state().loc.is_some();
            if !is_declared {
                return tag;
            }
            key.occurrence += 1;
        }
    }

    pub(crate) fn registered_tag(&mut self, key: TagKey) -> Tag {
        if let Some(tag) = self.registry.get(key) {
            return tag;
        }
        let tag = self.new_tag(key.kind, key.name, false);
        self.registry.insert(key, tag);
        tag
    }

    pub(crate) fn bind_tag(&mut self, tag: Tag) {
        let depth = self.depth();
        tag.0.update(|data| data.scope = Some(depth));
        if depth > 0 {
            self.unit.declared_tags.push(tag);
        }
        match tag.name() {
            Some(name) if depth == 0 => self.file.tags.set(name, Some(tag)),
            Some(name) => self.unit.local_tags.bind(name, tag, depth),
            None => {}
        }
    }

    /// Whatever the body refers to must live as long as the tag.
    pub fn complete_tag(&mut self, tag: Tag, body: Body) {
        let is_deprecated = body.has(AttributeFlags::DEPRECATED | AttributeFlags::UNAVAILABLE);
        if is_deprecated && !tag.may_be_deprecated() {
            tag.0.update(|data| data.was_deprecated = true);
            if !tag.is_temporary() {
                self.registry.deprecations += 1;
            }
        }
        let body = Some(self.types.store(body, tag.is_temporary()));
        self.file.tag_states.set(tag, TagState { body, ..tag.state() });
    }

    #[inline]
    pub fn tag_type(&mut self, tag: Tag) -> Type {
        self.types.tagged(tag)
    }
}
