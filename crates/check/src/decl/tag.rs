//! Which tag a struct, union or enum specifier means (C17 6.7.2.3).

use ctyck_diagnostics::error;
use ctyck_parser::ast::Identifier;
use ctyck_scope::{Body, Tag, TagKind, Type};
use ctyck_source::Loc;

use crate::{Check, CursorPosition, Referent, Role};

/// The tag that a body is about to complete.
#[derive(Clone, Copy)]
pub(super) struct OpenTag {
    pub(super) tag: Tag,
    /// In C23, the complete tag whose definition this one repeats.
    pub(super) repeats: Option<Tag>,
}

impl Check<'_, '_> {
    /// A specifier without a body. `is_bare`: it is the whole declaration, so it declares the tag in this scope.
    pub(super) fn mention_tag(&mut self, kind: TagKind, tag: Identifier, is_bare: bool) -> Option<Tag> {
        if self.meets_cursor(tag.name, CursorPosition::Tag(kind)) {
            return None;
        }
        self.scopes.prepare_mention(kind, tag.name, tag.loc);
        let found = self.scopes.find_tag(tag.name).filter(|found| !is_bare || found.depth == self.scopes.depth());
        match found {
            Some(found) if self.has_kind(found.item, kind, tag.loc) => Some(found.item),
            Some(_) => None,
            None => Some(self.scopes.declare_tag(kind, Some(tag.name), tag.loc)),
        }
    }

    /// The type of a tag that the source names at `loc`.
    #[inline]
    pub(super) fn use_tag(&mut self, tag: Tag, loc: Loc) -> Type {
        let ty = self.scopes.tag_type(tag);
        if let Some(name) = tag.name() {
            // Asking only the tags that are marked keeps a header that names `struct s *` free of its definition.
            if tag.may_be_deprecated() {
                self.warn_if_deprecated(tag.body().and_then(|body| body.attributes), name, loc, tag.loc());
            }
            if self.warns_of_cxx() {
                self.check_visible_in_cxx(tag, format_args!("{tag}"), loc);
            }
            self.refer(loc, Referent::Tag(tag), Role::Use);
        }
        ty
    }

    /// Reports a tag that is used with the wrong keyword.
    fn has_kind(&self, tag: Tag, kind: TagKind, loc: Loc) -> bool {
        if tag.kind() == kind {
            return true;
        }
        error!(
            self.diagnostics,
            REDECLARATION,
            loc,
            "wrong kind of tag: '{tag}' is used with the keyword '{}'",
            kind.keyword()
        )
        .note(tag.loc(), format_args!("'{tag}' is declared here"));
        false
    }

    /// A specifier with a body. After an error, the body completes a tag that nothing else sees.
    pub(super) fn open_tag(&mut self, kind: TagKind, name: Option<Identifier>, keyword: Loc) -> OpenTag {
        let loc = name.map_or(keyword, |name| name.loc);
        let name = name.map(|name| name.name);
        let mut earlier = None;
        if let Some(name) = name {
            self.scopes.prepare_mention(kind, name, loc);
            earlier = self.scopes.find_tag(name).filter(|found| found.depth == self.scopes.depth());
        }
        let opened = match earlier {
            Some(earlier) => self.reopen_tag(earlier.item, kind, loc),
            None => OpenTag { tag: self.scopes.declare_tag(kind, name, loc), repeats: None },
        };
        self.open_tags.push(opened.tag);
        opened
    }

    /// A body for a tag that this scope has already declared.
    fn reopen_tag(&mut self, earlier: Tag, kind: TagKind, loc: Loc) -> OpenTag {
        let is_defined = earlier.body().is_some_and(|body| !body.awaits_enumerators);
        let mut repeats = None;
        if self.has_kind(earlier, kind, loc) {
            if self.open_tags.contains(&earlier) {
                error!(self.diagnostics, REDECLARATION, loc, "redefinition of '{earlier}' inside its own definition");
            } else if !is_defined {
                return OpenTag { tag: earlier, repeats: None };
            } else if self.dialect.c23() {
                repeats = Some(earlier);
            } else {
                self.report_redefinition(earlier, loc, "");
            }
        }
        OpenTag { tag: self.scopes.scratch_tag(kind, earlier.name(), loc), repeats }
    }

    fn report_redefinition(&self, earlier: Tag, loc: Loc, how: &str) {
        error!(self.diagnostics, REDECLARATION, loc, "redefinition of '{earlier}'{how}")
            .note(earlier.loc(), format_args!("the first definition is here"));
    }

    pub(super) fn close_tag(&mut self, opened: OpenTag, mut body: Body) -> Type {
        self.open_tags.pop();
        body.is_nested = self.open_tags.last().is_some_and(|outer| outer.kind() != TagKind::Enum);
        self.has_errors |= body.has_errors;
        self.scopes.complete_tag(opened.tag, body);
        if let Some(first) = opened.repeats
            && !body.has_errors
            && !self.compatibility.same_content(first, opened.tag)
        {
            self.report_redefinition(first, body.loc, " with different content");
        }
        let ty = self.scopes.tag_type(opened.repeats.unwrap_or(opened.tag));
        if opened.tag.name().is_some() {
            self.refer(body.loc, Referent::Tag(opened.repeats.unwrap_or(opened.tag)), Role::Definition);
        }
        ty
    }
}
