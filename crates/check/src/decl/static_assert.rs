//! Static assertions (C23 6.7.12).

use ctyck_diagnostics::error;
use ctyck_parser::ast;

use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(crate) fn static_assertion(&mut self, assertion: &'a ast::StaticAssert<'a>) {
        self.extension_if(assertion.is_extension, |check| check.check_assertion(assertion));
    }

    fn check_assertion(&mut self, assertion: &'a ast::StaticAssert<'a>) {
        let loc = assertion.loc;
        since!(self, C11, loc, "ISO C before C11 does not have '_Static_assert'");
        if assertion.message.is_none() && self.dialect.c11() {
            since!(self, C23, loc, "ISO C before C23 needs a message in '_Static_assert'");
        }
        if let Some(message) = assertion.message {
            // Decoding the message reports its invalid escapes.
            self.string(message);
        }
        let Some(condition) = self.integer_constant(assertion.condition, "the condition of a static assertion") else {
            return;
        };
        if condition.integer() == Some(0) {
            let mut message = String::new();
            for piece in assertion.message.unwrap_or_default() {
                let separator = if message.is_empty() { ": " } else { " " };
                message += &format!("{separator}{}", piece.spelling);
            }
            error!(self.diagnostics, STATIC_ASSERT, loc, "static assertion failed{message}");
        }
    }
}
