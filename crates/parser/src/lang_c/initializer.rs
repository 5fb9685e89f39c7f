//! lang-c's initializers.

use ::lang_c::span::Node;
use ctyck_diagnostics::pedwarn;
use ctyck_source::{Loc, TokenKind};

use super::{Adapter, theirs};
use crate::ast::*;
use crate::grammar::{OBSOLETE_INDEX, OBSOLETE_MEMBER};

impl<'a> Adapter<'_, 'a> {
    pub(super) fn initializer(&mut self, initializer: &Node<theirs::Initializer>) -> Initializer<'a> {
        match &initializer.node {
            theirs::Initializer::Expression(value) => Initializer::Expr(self.expression(value)),
            theirs::Initializer::List(items) => {
                let open = self.text.first_of(TokenKind::LeftBrace, initializer);
                Initializer::List(self.initializer_list(open, items, self.text.last(initializer)))
            }
        }
    }

    pub(super) fn initializer_list(
        &mut self,
        open: Loc,
        items: &[Node<theirs::InitializerListItem>],
        close: Loc,
    ) -> &'a InitializerList<'a> {
        let items = self.each(items, |it, item| {
            let theirs::InitializerListItem { designation, initializer } = &item.node;
            if let Some(last) = designation.last().filter(|_| !it.is_extension)
                && it.text.after(last).kind != TokenKind::Equal
            {
                let (loc, message) = match last.node {
                    theirs::Designator::Member(_) => (it.text.start(last), OBSOLETE_MEMBER),
                    _ => (it.text.after(last).loc, OBSOLETE_INDEX),
                };
                pedwarn!(it.diagnostics, PEDANTIC, loc, "{message}");
            }
            InitializerItem { designators: it.each(designation, Self::designator), value: it.initializer(initializer) }
        });
        self.node(InitializerList { open, items, close, is_recovered: false })
    }

    fn designator(&mut self, designator: &Node<theirs::Designator>) -> Designator<'a> {
        match &designator.node {
            theirs::Designator::Index(index) => Designator::Index(self.expression(index)),
            theirs::Designator::Member(member) => Designator::Member(self.identifier(member)),
            theirs::Designator::Range(range) => Designator::Range {
                first: self.expression(&range.node.from),
                ellipsis: self.text.after(&range.node.from).loc,
                last: self.expression(&range.node.to),
            },
        }
    }
}
