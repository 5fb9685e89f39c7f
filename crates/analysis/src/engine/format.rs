//! What a `printf` format does with the arguments after it.

use ctyck_ir::ValueKind;

use super::Engine;
use crate::domain::{Fact, State, Value};
use crate::summary::UseKind;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Conversion {
    Value,
    /// `%s` with no precision, which could be zero.
    String,
    /// `%n`.
    Count,
}

/// One for each argument that the format takes. It stops at a conversion that names its argument.
fn conversions(format: &[u8]) -> Vec<Conversion> {
    let mut all = Vec::new();
    let mut rest = format;
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        rest = &rest[percent + 1..];
        let length = rest.iter().take_while(|byte| b"-+ #'0123456789.*$hljztLqI".contains(byte)).count();
        let (options, [letter, after @ ..]) = rest.split_at(length) else { break };
        if options.contains(&b'$') {
            break;
        }
        all.extend(options.iter().filter(|&&byte| byte == b'*').map(|_| Conversion::Value));
        match letter {
            b'%' | b'm' => {}
            b's' if !options.contains(&b'.') => all.push(Conversion::String),
            b'n' => all.push(Conversion::Count),
            _ => all.push(Conversion::Value),
        }
        rest = after;
    }
    all
}

impl Engine<'_, '_> {
    pub(super) fn check_printed(&mut self, state: &mut State, format: usize, first_argument: usize) {
        let code = self.body.code;
        let later = self.arguments.get(first_argument..).unwrap_or_default();
        if !later.iter().any(|argument| self.body.is_pointer(argument.operand)) {
            return;
        }
        let Some(ValueKind::String { bytes, unit_size: 1 }) =
            self.arguments.get(format).map(|it| code[it.operand].kind)
        else {
            return;
        };
        for (index, conversion) in (first_argument..self.arguments.len()).zip(conversions(&code.bytes[bytes.range()])) {
            let value = self.argument(index);
            match conversion {
                Conversion::String => self.check_printed_string(state, value),
                Conversion::Count => self.overwrite_argument(state, index),
                Conversion::Value => {}
            }
        }
    }

    /// Most libraries print a null string, and programs count on it.
    fn check_printed_string(&mut self, state: &mut State, string: Value) {
        let root = self.domain.symbols.root(string.symbol);
        let is_released = state.fact(root).is_some_and(Fact::is_released_resource);
        if is_released || !self.domain.range(state, string).contains(0) {
            self.check_access(state, string, UseKind::String, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Conversion::*;
    use super::conversions;

    #[test]
    fn each_argument_has_its_conversion() {
        assert_eq!(conversions(b"%d%% %-8s %.*s %m %zn %"), [Value, String, Value, Value, Count]);
        assert_eq!(conversions(b"%s %2$s"), [String]);
    }
}
