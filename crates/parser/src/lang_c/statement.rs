//! lang-c's statements.

use ::lang_c::span::Node;
use ctyck_diagnostics::error;
use ctyck_source::{Keyword, Loc, TokenKind};

use super::{Adapter, theirs};
use crate::ast::*;
use crate::grammar::{ASM_QUALIFIERS, is_qualifier};

type TheirStmt = Node<theirs::Statement>;

impl<'a> Adapter<'_, 'a> {
    pub(super) fn block(&mut self, statement: &TheirStmt) -> &'a Block<'a> {
        let items = self.scoped(|it| match &statement.node {
            theirs::Statement::Compound(items) => it.each(items, |it, item| match &item.node {
                theirs::BlockItem::Declaration(declaration) => BlockItem::Declaration(it.declaration(declaration)),
                theirs::BlockItem::StaticAssert(assertion) => BlockItem::StaticAssert(it.static_assert(assertion)),
                theirs::BlockItem::Statement(statement) => BlockItem::Statement(it.statement(statement)),
            }),
            _ => it.each([statement], |it, statement| BlockItem::Statement(it.statement(statement))),
        });
        self.node(Block { open: self.text.start(statement), items, close: self.text.last(statement) })
    }

    fn substatement(&mut self, statement: &TheirStmt) -> &'a Stmt<'a> {
        let statement = self.statement(statement);
        self.node(statement)
    }

    fn statement(&mut self, statement: &TheirStmt) -> Stmt<'a> {
        use theirs::Statement as Their;
        let loc = self.text.start(statement);
        let kind = match &statement.node {
            Their::Labeled(_) => self.labeled(statement),
            Their::Compound(_) => StmtKind::Block(self.block(statement)),
            Their::Expression(None) => StmtKind::Empty,
            Their::Expression(Some(value)) => {
                self.asm_call(loc, value).unwrap_or_else(|| StmtKind::Expr(self.expression(value)))
            }
            Their::If(first) => self.scoped(|it| it.if_statement(first)),
            Their::Switch(switch) => self.scoped(|it| StmtKind::Switch {
                value: it.expression(&switch.node.expression),
                body: it.substatement(&switch.node.statement),
            }),
            Their::While(repeat) => self.scoped(|it| StmtKind::While {
                condition: it.expression(&repeat.node.expression),
                body: it.substatement(&repeat.node.statement),
            }),
            Their::DoWhile(repeat) => self.scoped(|it| StmtKind::DoWhile {
                body: it.substatement(&repeat.node.statement),
                while_loc: it.text.after(&repeat.node.statement).loc,
                condition: it.expression(&repeat.node.expression),
            }),
            Their::For(repeat) => self.scoped(|it| it.for_statement(&repeat.node)),
            Their::Goto(label) => StmtKind::Goto(self.identifier(label)),
            Their::Continue => StmtKind::Continue,
            Their::Break => StmtKind::Break,
            Their::Return(value) => StmtKind::Return(value.as_ref().map(|value| self.expression(value))),
            Their::Asm(asm) => self.asm(asm),
        };
        Stmt { loc, kind }
    }

    fn labeled(&mut self, mut statement: &TheirStmt) -> StmtKind<'a> {
        let mut labels = Vec::new();
        while let theirs::Statement::Labeled(labeled) = &statement.node {
            let kind = match &labeled.node.label.node {
                theirs::Label::Identifier(name) => LabelKind::Named(self.identifier(name).name),
                theirs::Label::Case(value) => LabelKind::Case(self.expression(value)),
                theirs::Label::CaseRange(range) => LabelKind::Range {
                    first: self.expression(&range.node.low),
                    ellipsis: self.text.after(&range.node.low).loc,
                    last: self.expression(&range.node.high),
                },
                theirs::Label::Default => LabelKind::Default,
            };
            labels.push(Label { loc: self.text.start(labeled), kind, attributes: &[] });
            statement = &labeled.node.statement;
        }
        let statement = Some(self.substatement(statement));
        StmtKind::Labeled(self.node(Labeled { labels: self.slice(&labels), statement }))
    }

    fn if_statement(&mut self, mut arm: &Node<theirs::IfStatement>) -> StmtKind<'a> {
        let mut arms = Vec::new();
        let otherwise = loop {
            let theirs::IfStatement { condition, then_statement, else_statement } = &arm.node;
            arms.push(IfArm {
                loc: self.text.start(arm),
                else_loc: else_statement.is_some().then(|| self.text.after(then_statement).loc),
                condition: self.expression(condition),
                body: self.statement(then_statement),
            });
            match else_statement.as_deref() {
                Some(Node { node: theirs::Statement::If(next), .. }) => arm = next,
                last => break last.map(|last| self.substatement(last)),
            }
        };
        StmtKind::If(self.node(If { arms: self.slice(&arms), otherwise }))
    }

    fn for_statement(&mut self, repeat: &theirs::ForStatement) -> StmtKind<'a> {
        let start = match &repeat.initializer.node {
            theirs::ForInitializer::Empty => ForStart::Empty,
            theirs::ForInitializer::Expression(value) => ForStart::Expr(self.expression(value)),
            theirs::ForInitializer::Declaration(declaration) => ForStart::Declaration(self.declaration(declaration)),
            theirs::ForInitializer::StaticAssert(assertion) => ForStart::StaticAssert(self.static_assert(assertion)),
        };
        let condition = repeat.condition.as_ref().map(|condition| self.expression(condition));
        let step = repeat.step.as_ref().map(|step| self.expression(step));
        let body = self.statement(&repeat.statement);
        StmtKind::For(self.node(For { start, condition, step, body }))
    }

    /// lang-c reads `asm("nop");` as a call.
    fn asm_call(&mut self, loc: Loc, value: &Node<theirs::Expression>) -> Option<StmtKind<'a>> {
        let theirs::Expression::Call(call) = &value.node else { return None };
        let [Node { node: theirs::Expression::StringLiteral(template), .. }] = &call.node.arguments[..] else {
            return None;
        };
        if self.called_keyword(&call.node) != Some(Keyword::Asm) {
            return None;
        }
        let template = self.string_literal(template);
        Some(StmtKind::Asm(self.node(Asm { template, ..Asm::empty(loc) })))
    }

    fn asm(&mut self, statement: &Node<theirs::AsmStatement>) -> StmtKind<'a> {
        // The tree has no qualifier for a basic `asm`.
        let second = self.text.token(self.text.index(statement.span.start) + 1);
        let qualifier = self.keywords.of(second).filter(|&keyword| is_qualifier(keyword));
        let mut asm =
            Asm { is_volatile: qualifier == Some(Keyword::Volatile), ..Asm::empty(self.text.start(statement)) };
        if second.kind != TokenKind::LeftParen && !asm.is_volatile {
            error!(self.diagnostics, SYNTAX, second.loc, "{ASM_QUALIFIERS}");
        }
        match &statement.node {
            theirs::AsmStatement::GnuBasic(template) => asm.template = self.string_literal(template),
            theirs::AsmStatement::GnuExtended(extended) => {
                asm.is_extended = true;
                asm.template = self.string_literal(&extended.template);
                asm.outputs = self.each(&extended.outputs, Self::asm_operand);
                asm.inputs = self.each(&extended.inputs, Self::asm_operand);
                asm.clobbers = self.each(&extended.clobbers, Self::string_literal);
            }
        }
        StmtKind::Asm(self.node(asm))
    }

    fn asm_operand(&mut self, operand: &Node<theirs::GnuAsmOperand>) -> AsmOperand<'a> {
        AsmOperand {
            name: operand.node.symbolic_name.as_ref().map(|name| self.identifier(name)),
            constraint: self.string_literal(&operand.node.constraints),
            value: self.expression(&operand.node.variable_name),
        }
    }
}
