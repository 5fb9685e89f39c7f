//! `#pragma pack` and `#pragma scalar_storage_order`, whose values travel to the parser as a token.

use std::rc::Rc;

use ctyck_diagnostics::{pedwarn, warning};
use ctyck_literal::Literals;
use ctyck_source::{LayoutPragmas, Loc, Name, Token, TokenKind};

use crate::Preprocessor;
use crate::pragma::word;
use crate::spelling::{Shown, spelling};

#[derive(Clone, PartialEq, Eq, Default, Debug)]
pub(crate) struct Packing {
    current: LayoutPragmas,
    pushed_packs: Vec<(Option<Name>, u8)>,
}

impl Preprocessor {
    /// `pack()`, `pack(n)`, `pack(push[, name][, n])` or `pack(pop[, name])`. As in gcc, macros are not expanded.
    pub(crate) fn pack(&mut self, operands: &[Token], loc: Loc) -> Option<Token> {
        let malformed = |this: &Self| {
            warning!(this.diagnostics, PRAGMAS, loc, "malformed #pragma pack is ignored");
            None
        };
        let close = operands.iter().position(|token| token.kind == TokenKind::RightParen);
        let (Some(TokenKind::LeftParen), Some(close)) = (operands.first().map(|token| token.kind), close) else {
            return malformed(self);
        };
        if let Some(&extra) = operands.get(close + 1) {
            pedwarn!(self.diagnostics, PRAGMAS, extra.loc, "extra tokens at the end of #pragma pack");
        }
        let items = &operands[1..close];
        let action = word(items.first());
        let mut label = None;
        let mut cap = None;
        for (index, item) in items.split(|token| token.kind == TokenKind::Comma).enumerate() {
            match *item {
                [] if items.is_empty() => cap = Some(0),
                [_] if index == 0 && matches!(action, "push" | "pop") => {}
                [name] if index > 0 && !action.is_empty() && name.kind == TokenKind::Identifier && label.is_none() => {
                    label = Some(name.name());
                }
                [number] if number.kind == TokenKind::Number && cap.is_none() && action != "pop" => {
                    cap = Some(self.pack_alignment(number)?);
                }
                _ => return malformed(self),
            }
        }
        let Packing { current, pushed_packs } = &mut Rc::make_mut(self.recorded.pragmas.get_mut()).packing;
        let pack = &mut current.pack;
        match action {
            "push" => pushed_packs.push((label, *pack)),
            "pop" if pushed_packs.is_empty() => {
                warning!(self.diagnostics, PRAGMAS, loc, "#pragma pack(pop) without #pragma pack(push)");
            }
            "pop" => {
                let named = pushed_packs.iter().rposition(|&(pushed, _)| label.is_none() || pushed == label);
                if let (None, Some(label)) = (named, label) {
                    warning!(self.diagnostics, PRAGMAS, loc, "no #pragma pack(push) has the name '{label}'");
                }
                let index = named.unwrap_or(pushed_packs.len() - 1);
                cap = pushed_packs.drain(index..).next().map(|(_, pack)| pack);
            }
            _ => {}
        }
        *pack = cap.unwrap_or(*pack);
        Some(Token::of_layout_pragmas(*current, loc))
    }

    /// `big-endian`, `little-endian` or `default`.
    pub(crate) fn storage_order(&mut self, operands: &[Token], loc: Loc) -> Option<Token> {
        let is_big_endian = match word(operands.first()) {
            "big" => Some(true),
            "little" => Some(false),
            "default" => None,
            _ => {
                warning!(self.diagnostics, PRAGMAS, loc, "malformed #pragma scalar_storage_order is ignored");
                return None;
            }
        };
        let current = &mut Rc::make_mut(self.recorded.pragmas.get_mut()).packing.current;
        current.is_big_endian = is_big_endian;
        Some(Token::of_layout_pragmas(*current, loc))
    }

    fn pack_alignment(&self, number: Token) -> Option<u8> {
        let literals = Literals::new(&self.settings.dialect, &self.settings.target, &self.diagnostics);
        let is_integer = !spelling(number).contains(&b'.');
        let value = if is_integer { literals.condition_number(number.spelling(), number.loc)?.0 } else { u64::MAX };
        if !matches!(value, 0 | 1 | 2 | 4 | 8 | 16) {
            warning!(
                self.diagnostics,
                PRAGMAS,
                number.loc,
                "#pragma pack alignment must be 1, 2, 4, 8 or 16, not {}",
                Shown(number)
            );
            return None;
        }
        Some(value as u8)
    }
}
