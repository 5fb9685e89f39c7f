//! The values of `string.h`'s functions for constant strings.

use ctyck_typed::{BinaryOp, Expr, ExprKind};
use memchr::{memchr, memmem, memrchr};

use crate::Check;

impl<'a> Check<'_, 'a> {
    /// Without its terminator.
    pub(super) fn constant_string(&self, pointer: &'a Expr<'a>) -> Option<Vec<u8>> {
        let mut bytes = self.stored_bytes(pointer)?;
        bytes.truncate(memchr(0, &bytes)?);
        Some(bytes)
    }

    /// The functions that measure and compare.
    pub(super) fn string_number(&self, stem: &str, arguments: &[&'a Expr<'a>]) -> Option<i128> {
        let string = |index: usize| self.constant_string(arguments.get(index)?);
        let bytes = |index: usize| self.stored_bytes(arguments.get(index)?);
        let count = || usize::try_from(arguments.get(2)?.integer()?).ok();
        match stem {
            "strlen" => Some(string(0)?.len() as i128),
            "strcmp" => Some(string(0)?.cmp(&string(1)?) as i128),
            "strcasecmp" => (string(0)? == string(1)?).then_some(0),
            "strncmp" | "strncasecmp" | "memcmp" | "bcmp" if count()? == 0 && self.mode.folds_addresses => Some(0),
            "strncmp" => Some(string(0)?.iter().take(count()?).cmp(string(1)?.iter().take(count()?)) as i128),
            "memcmp" | "bcmp" => Some(bytes(0)?.get(..count()?)?.cmp(bytes(1)?.get(..count()?)?) as i128),
            "strspn" | "strcspn" => {
                let set = string(1)?;
                let goes_on = |byte: &&u8| set.contains(byte) == (stem == "strspn");
                Some(string(0)?.iter().take_while(goes_on).count() as i128)
            }
            _ => None,
        }
    }

    /// The functions that search: a pointer into their first argument, or null.
    pub(super) fn string_pointer(
        &mut self,
        stem: &str,
        call: &'a Expr<'a>,
        arguments: &[&'a Expr<'a>],
    ) -> Option<&'a Expr<'a>> {
        let string = |index: usize| self.constant_string(arguments.get(index)?);
        let terminated = || Some([string(0)?, vec![0]].concat());
        let character = || arguments.get(1)?.integer().map(|value| value as u8);
        let found = match stem {
            "strchr" | "index" => memchr(character()?, &terminated()?),
            "strrchr" | "rindex" => memrchr(character()?, &terminated()?),
            "strstr" => memmem::find(&string(0)?, &string(1)?),
            "strpbrk" => {
                let set = string(1)?;
                string(0)?.iter().position(|byte| set.contains(byte))
            }
            "memchr" => {
                let count = usize::try_from(arguments.get(2)?.integer()?).ok()?;
                memchr(character()?, self.stored_bytes(arguments[0])?.get(..count)?)
            }
            _ => return None,
        };
        let offset = self.integer_literal(found.unwrap_or(0) as i128, self.scopes.types.ptrdiff_t(), call.loc);
        if found.is_none() {
            return Some(self.convert(offset, call.ty));
        }
        let start = self.convert(arguments[0], call.ty);
        Some(self.node(ExprKind::Binary(BinaryOp::PointerAdd, start, offset), call.ty, call.loc, Default::default()))
    }
}
