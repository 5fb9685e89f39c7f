//! Which tag a struct, union or enum specifier means (C17 6.7.2.3).

use ctyck_diagnostics::error;
use ctyck_parser::ast::Identifier;
use ctyck_scope::{Body, Tag, TagKind, Type};
use ctyck_source::Loc;

use crate::Check;

/// The tag that a body is about to complete.
#[derive(Clone, Copy)]
pub(super) struct Opened {
    pub(super) tag: Tag,
    /// In C23, the complete tag whose definition this one repeats.
    pub(super) repeats: Option<Tag>,
}

impl Check<'_, '_> {
    /// A specifier without a body. `is_bare`: it is the whole declaration, so it declares the tag in this scope.
    pub(super) fn mention_tag(&mut self, kind: TagKind, tag: Identifier, is_bare: bool) -> Option<Tag> {
        self.scopes.prepare_mention(kind, tag.name, tag.loc);
        let found = self.scopes.find_tag(tag.name).filter(|found| !is_bare || found.depth == self.scopes.depth());
        match found {
            Some(found) => self.has_kind(found.item, kind, tag.loc).then_some(found.item),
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
            if self.references.is_some() {
                self.note_reference(name, loc, ty, tag.loc(), None);
            }
        }
        ty
    }

    fn has_kind(&self, tag: Tag, kind: TagKind, loc: Loc) -> bool {
        if tag.kind() != kind {
            error!(self.diagnostics, REDECLARATION, loc, "'{tag}' is used with the keyword '{}'", kind.keyword())
                .note(tag.loc(), format_args!("'{tag}' is declared here"));
        }
        tag.kind() == kind
    }

    /// A specifier with a body. After an error, the body completes a tag that nothing else sees.
    pub(super) fn open_tag(&mut self, kind: TagKind, name: Option<Identifier>, keyword: Loc) -> Opened {
        let loc = name.map_or(keyword, |name| name.loc);
        let name = name.map(|name| name.name);
        name.inspect(|&name| self.scopes.prepare_mention(kind, name, loc));
        let earlier =
            name.and_then(|name| self.scopes.find_tag(name)).filter(|found| found.depth == self.scopes.depth());
        let mut repeats = None;
        let tag = match earlier.map(|found| found.item) {
            None => self.scopes.declare_tag(kind, name, loc),
            Some(earlier) => {
                let is_defined = earlier.body().is_some_and(|body| !body.awaits_enumerators);
                let is_open = self.open_tags.contains(&earlier);
                let fits = self.has_kind(earlier, kind, loc);
                if fits && is_open {
                    error!(
                        self.diagnostics,
                        REDECLARATION, loc, "'{earlier}' is defined again inside its own definition"
                    );
                } else if fits && is_defined && self.dialect.c23() {
                    repeats = Some(earlier);
                } else if fits && is_defined {
                    self.report_redefinition(earlier, loc, "");
                }
                if fits && !is_open && !is_defined { earlier } else { self.scopes.scratch_tag(kind, name, loc) }
            }
        };
        self.open_tags.push(tag);
        Opened { tag, repeats }
    }

    fn report_redefinition(&self, earlier: Tag, loc: Loc, how: &str) {
        error!(self.diagnostics, REDECLARATION, loc, "redefinition of '{earlier}'{how}")
            .note(earlier.loc(), format_args!("the first definition is here"));
    }

    pub(super) fn close_tag(&mut self, opened: Opened, body: Body) -> Type {
        self.open_tags.pop();
        self.is_faulty |= body.has_errors;
        self.scopes.complete_tag(opened.tag, body);
        if let Some(first) =
            opened.repeats.filter(|&first| !body.has_errors && !self.compatibility.same_content(first, opened.tag))
        {
            self.report_redefinition(first, body.loc, " with different content");
        }
        let ty = self.scopes.tag_type(opened.repeats.unwrap_or(opened.tag));
        if let Some(name) = opened.tag.name() {
            self.note_reference(name, body.loc, ty, body.loc, None);
        }
        ty
    }
}
