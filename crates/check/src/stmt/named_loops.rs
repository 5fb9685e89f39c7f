//! C2y's `break name;` and `continue name;`, which become jumps to labels that the source does not have.

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, Identifier, StmtKind as Syntax};
use ctyck_source::Loc;
use ctyck_typed::{Block, LabelId, Labeled, Stmt, StmtKind};

use crate::Check;

/// A loop or a `switch` that has labels right before it.
pub(super) struct NamedStatement<'a> {
    labels: &'a [LabelId],
    /// `None` for a `switch`.
    loop_body: Option<&'a ast::Stmt<'a>>,
    /// The targets of `break` and of `continue`, once one is needed.
    after_statement: Option<LabelId>,
    after_body: Option<LabelId>,
}

impl<'a> Check<'_, 'a> {
    /// The statement after some labels.
    #[inline]
    pub(super) fn named_statement(&mut self, labels: &'a [LabelId], statement: &'a ast::Stmt<'a>) -> Stmt<'a> {
        let mut named = statement;
        while let Syntax::Pragma(ast::Pragma { statement: Some(inner), .. })
        | Syntax::Declaring(ast::Declaring { statement: inner, .. }) = named.kind
        {
            named = inner;
        }
        let loop_body = match named.kind {
            Syntax::While { body, .. } | Syntax::DoWhile { body, .. } => Some(body),
            Syntax::For(parts) => Some(&parts.body),
            Syntax::Switch { .. } => None,
            _ => return self.statement(statement),
        };
        self.jumps.function.named_statements.push(NamedStatement {
            labels,
            loop_body,
            after_statement: None,
            after_body: None,
        });
        let checked = self.statement(statement);
        let target = self.jumps.function.named_statements.pop().and_then(|named| named.after_statement);
        self.with_label_after(checked, target)
    }

    /// Gives the body of a loop the target of any `continue` that names the loop.
    #[inline]
    pub(super) fn finish_loop_body(&self, syntax: &ast::Stmt<'a>, body: Stmt<'a>) -> Stmt<'a> {
        match self.jumps.function.named_statements.last() {
            Some(named) if named.loop_body.is_some_and(|own| std::ptr::eq(own, syntax)) => {
                self.with_label_after(body, named.after_body)
            }
            _ => body,
        }
    }

    fn with_label_after(&self, statement: Stmt<'a>, label: Option<LabelId>) -> Stmt<'a> {
        let Some(label) = label else { return statement };
        let labeled = Labeled { labels: self.arena.alloc([label]), statement: None };
        let target = Stmt { loc: statement.loc, kind: StmtKind::Labeled(self.arena.alloc(labeled)) };
        self.implicit_block([statement, target], statement.loc)
    }

    pub(super) fn implicit_block(&self, statements: [Stmt<'a>; 2], loc: Loc) -> Stmt<'a> {
        let block = Block { open: loc, statements: self.arena.alloc(statements), close: loc };
        Stmt { loc, kind: StmtKind::Block(self.arena.alloc(block)) }
    }

    pub(super) fn named_jump(&mut self, Identifier { name, loc }: Identifier, is_continue: bool) -> StmtKind<'a> {
        let keyword = if is_continue { "continue" } else { "break" };
        self.c2y_feature(loc, format_args!("a label after '{keyword}'"));
        let jumps = &mut self.jumps;
        let has_name = |label: &&LabelId| jumps.labels[label.0 as usize].info.name == Some(name);
        let mut open = jumps.function.named_statements.iter().enumerate().rev();
        let Some((index, &written)) =
            open.find_map(|(index, named)| Some((index, named.labels.iter().find(has_name)?)))
        else {
            error!(
                self.diagnostics,
                INVALID_JUMP, loc, "'{keyword} {name}' is not within a loop or a switch with that label"
            );
            return StmtKind::Empty;
        };
        jumps.labels[written.0 as usize].info.is_used = true;
        let named = &jumps.function.named_statements[index];
        if is_continue && named.loop_body.is_none() {
            error!(
                self.diagnostics,
                INVALID_JUMP, loc, "'continue' needs a loop, but '{name}' is the label of a switch"
            );
            return StmtKind::Empty;
        }
        let known = if is_continue { named.after_body } else { named.after_statement };
        let target = known.unwrap_or_else(|| jumps.add_label(Some(name), loc));
        let info = &mut jumps.labels[target.0 as usize].info;
        info.is_defined = true;
        info.is_used = true;
        let named = &mut jumps.function.named_statements[index];
        if is_continue {
            named.after_body = Some(target);
        } else {
            named.after_statement = Some(target);
        }
        StmtKind::Goto(target)
    }
}
