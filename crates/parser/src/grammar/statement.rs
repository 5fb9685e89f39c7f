//! Statements and blocks.

use ctyck_source::{Keyword, Loc, TokenKind};
use smallvec::SmallVec;

use super::{Expected, Grammar, Parsed};
use crate::ast::{
    Attributed, Block, BlockItem, Declarator, Declaring, Expr, ExprKind, For, ForStart, If, IfArm, InitDeclarator,
    Label, LabelKind, Labeled, Pragma, Stmt, StmtKind,
};
use crate::recovery::Item;

impl<'a> Grammar<'_, 'a> {
    /// `{ local-labels… item… }`
    pub(super) fn block(&mut self) -> Parsed<&'a Block<'a>> {
        let open = self.expect(TokenKind::LeftBrace)?;
        let scope = self.names.open_scope();
        let mut items = SmallVec::<[BlockItem; 8]>::new();
        while !self.at_end_of_braces()? {
            let loc = self.peek().loc;
            let item = self.item(Item::Block, Self::block_item)?;
            let item = item.unwrap_or(BlockItem::Statement(Stmt { loc, kind: StmtKind::Error }));
            let is_local_labels = |item: &BlockItem| matches!(item, BlockItem::LocalLabels(_));
            if is_local_labels(&item) && !items.last().is_none_or(is_local_labels) {
                self.report_and_continue(loc, "'__label__' must come first in its block")?;
            }
            items.push(item);
        }
        self.names.close_scope(scope);
        let close = self.advance();
        Ok(self.node(Block { open, items: self.slice(&items), close }))
    }

    /// Whether the `}` of a block or a struct comes next, and no further item.
    #[inline]
    pub fn at_end_of_braces(&mut self) -> Parsed<bool> {
        self.pack_pragmas();
        match self.peek().kind {
            TokenKind::Eof => Err(self.fail(Expected::Token(TokenKind::RightBrace))),
            kind => Ok(kind == TokenKind::RightBrace),
        }
    }

    #[inline]
    pub fn block_item(&mut self) -> Parsed<BlockItem<'a>> {
        if self.starts_declaration(self.position) {
            self.block_declaration()
        } else if self.eat_keyword(Keyword::Label) {
            let labels = self.identifiers("a label")?;
            self.end_list(TokenKind::Semicolon)?;
            Ok(BlockItem::LocalLabels(labels))
        } else {
            self.statement(true).map(BlockItem::Statement)
        }
    }

    /// The body of a selection, a loop or a label, which is a scope of its own from C99 on (C17 6.8.4p3).
    fn substatement(&mut self) -> Parsed<Stmt<'a>> {
        self.nested(|grammar| {
            grammar.scoped(|grammar| {
                grammar.pack_pragmas();
                grammar.statement_only(false)
            })
        })
    }

    /// A statement, where the caller has not yet ruled out a declaration.
    #[inline]
    fn statement_only(&mut self, is_block_item: bool) -> Parsed<Stmt<'a>> {
        if self.starts_declaration(self.position) {
            self.misplaced_declaration()
        } else {
            self.statement(is_block_item)
        }
    }

    #[cold]
    fn misplaced_declaration(&mut self) -> Parsed<Stmt<'a>> {
        self.check_braces()?;
        let loc = self.peek().loc;
        let item = self.block_declaration()?;
        self.report_and_continue(loc, "expected a statement; a declaration is allowed here only inside braces")?;
        let block = self.node(Block { open: loc, items: self.slice(&[item]), close: loc });
        Ok(Stmt { loc, kind: StmtKind::Block(block) })
    }

    #[inline(always)]
    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let scope = self.names.open_scope();
        let inside = inside(self)?;
        if self.language.dialect.c99() {
            self.names.close_scope(scope);
        }
        Ok(inside)
    }

    fn statement(&mut self, is_block_item: bool) -> Parsed<Stmt<'a>> {
        let token = self.peek();
        let kind = match token.kind {
            TokenKind::LeftBrace => StmtKind::Block(self.nested(Self::block)?),
            TokenKind::Semicolon => {
                self.position += 1;
                StmtKind::Empty
            }
            TokenKind::Identifier if self.starts_label(self.position) => self.labeled(is_block_item)?,
            TokenKind::PragmaLoop | TokenKind::PragmaOpenMp => self.pragma_statement(is_block_item)?,
            TokenKind::LeftBracket if self.starts_standard_attributes(self.position) => {
                let after = self.past_standard_attributes(self.position);
                if self.starts_label(after) { self.labeled(is_block_item)? } else { self.attributed()? }
            }
            _ => match self.keyword() {
                Some(Keyword::If | Keyword::Switch) if self.declares_in_condition() => self.declaring_selection()?,
                Some(Keyword::If) => self.scoped(Self::if_statement)?,
                Some(Keyword::For) => self.for_statement()?,
                Some(keyword @ (Keyword::Switch | Keyword::While)) => self.scoped(|grammar| {
                    grammar.position += 1;
                    let value = grammar.condition()?;
                    let body = grammar.substatement()?;
                    let body = grammar.node(body);
                    let is_switch = keyword == Keyword::Switch;
                    Ok(if is_switch {
                        StmtKind::Switch { value, body }
                    } else {
                        StmtKind::While { condition: value, body }
                    })
                })?,
                Some(Keyword::Asm) => StmtKind::Asm(self.asm()?),
                Some(Keyword::Attribute) => self.attributed()?,
                Some(Keyword::Skipped) if !self.continues_expression() => self.pass_skipped(StmtKind::Error),
                keyword => {
                    let kind = self.before_semicolon(keyword)?;
                    self.expect(TokenKind::Semicolon)?;
                    kind
                }
            },
        };
        Ok(Stmt { loc: token.loc, kind })
    }

    /// Whether an operator follows the current token.
    #[cold]
    fn continues_expression(&mut self) -> bool {
        use TokenKind::*;
        let next = self.token_at(self.position + 1);
        !next.flags.contains(ctyck_source::TokenFlags::STARTS_LINE)
            && !matches!(next.kind, Identifier | Number | Character | String | Semicolon | LeftBrace | RightBrace | Eof)
    }

    /// A statement that ends in a `;`, up to it.
    #[inline]
    fn before_semicolon(&mut self, keyword: Option<Keyword>) -> Parsed<StmtKind<'a>> {
        use Keyword::{Break, Continue, Do, Goto, Return};
        let Some(keyword @ (Break | Continue | Do | Goto | Return)) = keyword else {
            return self.full(Self::expression).map(StmtKind::Expr);
        };
        self.position += 1;
        Ok(match keyword {
            Break | Continue
                if self.kind_at(self.position) == TokenKind::Identifier
                    && self.kind_at(self.position + 1) == TokenKind::Semicolon
                    && let Some(label) = self.optional_identifier() =>
            {
                StmtKind::NamedJump { label, is_continue: keyword == Continue }
            }
            Break => StmtKind::Break,
            Continue => StmtKind::Continue,
            Return => StmtKind::Return(self.expression_before(TokenKind::Semicolon)?),
            Goto if self.eat(TokenKind::Star) => StmtKind::ComputedGoto(self.full(Self::expression)?),
            Goto => StmtKind::Goto(self.identifier("a label")?),
            _ => self.scoped(Self::do_statement)?,
        })
    }

    fn do_statement(&mut self) -> Parsed<StmtKind<'a>> {
        let body = self.substatement()?;
        if self.keyword() != Some(Keyword::While) {
            return Err(self.fail(Expected::Phrase("'while'")));
        }
        Ok(StmtKind::DoWhile { body: self.node(body), while_loc: self.advance(), condition: self.condition()? })
    }

    /// `( expression )`
    pub(super) fn condition(&mut self) -> Parsed<&'a Expr<'a>> {
        self.parenthesized(|grammar| grammar.full(Self::expression))
    }

    #[inline]
    fn expression_before(&mut self, end: TokenKind) -> Parsed<Option<&'a Expr<'a>>> {
        if !self.at(end) {
            return self.full(Self::expression).map(Some);
        }
        // Recovery may have dropped all of it.
        let loc = self.peek().loc;
        Ok(self.is_guessed_since(self.position).then(|| self.expr(loc, ExprKind::Error)))
    }

    fn if_statement(&mut self) -> Parsed<StmtKind<'a>> {
        let loc = self.advance();
        let condition = self.condition()?;
        self.if_arms(loc, condition)
    }

    /// The rest of an `if`, after its first condition.
    #[inline]
    fn if_arms(&mut self, mut loc: Loc, mut condition: &'a Expr<'a>) -> Parsed<StmtKind<'a>> {
        let mut arms = SmallVec::<[IfArm; 2]>::new();
        let otherwise = loop {
            let body = self.substatement()?;
            let else_loc = if self.keyword() == Some(Keyword::Else) { Some(self.advance()) } else { None };
            arms.push(IfArm { loc, else_loc, condition, body });
            if else_loc.is_none() {
                break None;
            }
            if self.keyword() != Some(Keyword::If) || self.declares_in_condition() {
                let otherwise = self.substatement()?;
                break Some(self.node(otherwise));
            }
            loc = self.advance();
            condition = self.condition()?;
        };
        Ok(StmtKind::If(self.node(If { arms: self.slice(&arms), otherwise })))
    }

    /// Whether a declaration follows the current keyword and its `(`.
    #[inline]
    fn declares_in_condition(&mut self) -> bool {
        let start = self.position + 2;
        self.kind_at(start - 1) == TokenKind::LeftParen && self.starts_declaration(start) && !self.is_undeclared(start)
    }

    /// `if` or `switch`, and then `( declaration expression )` or `( specifiers declarator = initializer )`
    #[cold]
    fn declaring_selection(&mut self) -> Parsed<StmtKind<'a>> {
        let is_switch = self.keyword() == Some(Keyword::Switch);
        let loc = self.advance();
        self.position += 1;
        let scope = self.names.open_scope();
        let declaration = self.selection_declaration()?;
        let value = match *declaration.declarators {
            [InitDeclarator { declarator: Declarator { name: Some(name), loc, .. }, initializer: Some(_) }]
                if !self.at(TokenKind::Semicolon) =>
            {
                self.expr(loc, ExprKind::Identifier(name))
            }
            _ => {
                self.expect(TokenKind::Semicolon)?;
                self.full(Self::expression)?
            }
        };
        self.expect(TokenKind::RightParen)?;
        let kind = if is_switch {
            let body = self.substatement()?;
            StmtKind::Switch { value, body: self.node(body) }
        } else {
            self.if_arms(loc, value)?
        };
        self.names.close_scope(scope);
        Ok(StmtKind::Declaring(self.node(Declaring { declaration, statement: Stmt { loc, kind } })))
    }

    #[cold]
    fn pragma_statement(&mut self, is_block_item: bool) -> Parsed<StmtKind<'a>> {
        let token = self.peek();
        let loc = self.advance();
        let is_for_loop = token.kind == TokenKind::PragmaLoop;
        let starts_loop = matches!(self.keyword(), Some(Keyword::For | Keyword::While | Keyword::Do))
            || matches!(self.peek().kind, TokenKind::PragmaLoop | TokenKind::PragmaOpenMp);
        if is_for_loop && !starts_loop {
            let next = self.peek().loc;
            self.report_and_continue(next, "expected a 'for', 'while' or 'do' loop after this kind of '#pragma GCC'")?;
        }
        let stands_alone = is_block_item && !(is_for_loop && starts_loop);
        let statement =
            if stands_alone { None } else { Some(self.nested(|grammar| grammar.statement_only(is_block_item))?) };
        Ok(StmtKind::Pragma(self.node(Pragma { loc, text: token.spelling(), statement })))
    }

    /// `for ( (declaration | expression? ;) expression? ; expression? ) statement`
    fn for_statement(&mut self) -> Parsed<StmtKind<'a>> {
        self.position += 1;
        self.expect(TokenKind::LeftParen)?;
        let scope = self.names.open_scope();
        let start = if self.starts_declaration(self.position) {
            self.extension(|grammar, is_extension| match grammar.keyword() {
                Some(Keyword::StaticAssert) => grammar.static_assert(is_extension).map(ForStart::StaticAssert),
                _ => grammar.declaration(is_extension).map(ForStart::Declaration),
            })?
        } else {
            let start = self.expression_before(TokenKind::Semicolon)?;
            self.expect(TokenKind::Semicolon)?;
            start.map_or(ForStart::Empty, ForStart::Expr)
        };
        let condition = self.expression_before(TokenKind::Semicolon)?;
        self.expect(TokenKind::Semicolon)?;
        let step = self.expression_before(TokenKind::RightParen)?;
        self.expect(TokenKind::RightParen)?;
        let body = self.substatement()?;
        if self.language.dialect.c99() || matches!(start, ForStart::Declaration(_)) {
            self.names.close_scope(scope);
        }
        Ok(StmtKind::For(self.node(For { start, condition, step, body })))
    }

    fn attributed(&mut self) -> Parsed<StmtKind<'a>> {
        let attributes = self.attributes()?;
        let statement = self.nested(|grammar| grammar.statement(false))?;
        Ok(StmtKind::Attributed(self.node(Attributed { attributes, statement })))
    }

    /// `label… statement`. As an item of a block, labels may also stand alone (C23 6.8.3).
    fn labeled(&mut self, is_block_item: bool) -> Parsed<StmtKind<'a>> {
        let mut labels = SmallVec::<[Label; 4]>::new();
        loop {
            labels.push(self.label()?);
            self.pack_pragmas();
            let next = self.past_standard_attributes(self.position);
            if !self.starts_label(next) {
                break;
            }
        }
        let stands_alone = is_block_item && (self.at(TokenKind::RightBrace) || self.starts_declaration(self.position));
        let statement = if stands_alone {
            None
        } else {
            let statement = self.nested(|grammar| grammar.statement_only(is_block_item))?;
            Some(self.node(statement))
        };
        Ok(StmtKind::Labeled(self.node(Labeled { labels: self.slice(&labels), statement })))
    }

    /// `name : attributes`, `case value :`, `case first ... last :` or `default :`
    fn label(&mut self) -> Parsed<Label<'a>> {
        let mut attributes = self.standard_attributes()?;
        let loc = self.peek().loc;
        let kind = if self.eat_keyword(Keyword::Case) {
            let first = self.full(Self::assignment)?;
            if self.at(TokenKind::Ellipsis) {
                LabelKind::Range { first, ellipsis: self.advance(), last: self.full(Self::assignment)? }
            } else {
                LabelKind::Case(first)
            }
        } else if self.eat_keyword(Keyword::Default) {
            LabelKind::Default
        } else {
            LabelKind::Named(self.identifier("a label")?.name)
        };
        self.expect(TokenKind::Colon)?;
        if let LabelKind::Named(_) = kind {
            let trailing = self.gnu_attributes()?;
            attributes = self.joined(attributes, trailing);
        }
        Ok(Label { loc, kind, attributes })
    }
}
