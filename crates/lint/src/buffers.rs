//! Calls that read or write more bytes than an object has.

use ctyck_diagnostics::warning;
use ctyck_scope::{BoundStep, Symbol, SymbolFlags};
use ctyck_source::Name;
use ctyck_typed::{Call, Expr, ExprKind};

use crate::Lint;
use crate::form::{describe, uncast};

/// The variable or the string that `pointer` points to the start of, and its size.
///
/// Only a whole variable is judged: code often writes across the members of a struct on purpose.
pub(crate) fn whole_buffer<'e, 'a>(pointer: &'e Expr<'a>) -> Option<(&'e Expr<'a>, u64)> {
    let object = uncast(pointer);
    let object = match object.kind {
        ExprKind::AddressOf(inner) => inner,
        _ if object.ty.is_array() => object,
        _ => return None,
    };
    let is_flexible = object.ty.record().and_then(|tag| tag.body()).is_some_and(|body| body.has_flexible_array);
    let has_known_size = match object.kind {
        ExprKind::Symbol(symbol) => !symbol.is(SymbolFlags::EXTERN) && !is_flexible && !object.ty.is_function(),
        ExprKind::String(_) => true,
        _ => false,
    };
    Some((object, object.ty.size().filter(|_| has_known_size)?))
}

impl Lint<'_> {
    pub(crate) fn check_written(&self, name: Name, target: &Expr, written: Option<i128>) {
        if let Some((object, size, written)) = self.overrun(target, written) {
            warning!(
                self.diagnostics,
                STRINGOP_OVERFLOW,
                target.start(),
                "buffer overflow: '{name}' writes {written} bytes into {object}, which has {size}"
            );
        }
    }

    pub(crate) fn check_read(&self, name: Name, source: &Expr, read: Option<i128>) {
        if let Some((object, size, read)) = self.overrun(source, read) {
            warning!(
                self.diagnostics,
                STRINGOP_OVERREAD,
                source.start(),
                "read past the end: '{name}' reads {read} bytes from {object}, which has {size}"
            );
        }
    }

    fn overrun(&self, pointer: &Expr, accessed: Option<i128>) -> Option<(String, u64, i128)> {
        let accessed = accessed.filter(|_| self.is_live())?;
        let (object, size) = whole_buffer(pointer).filter(|&(_, size)| accessed > size.into())?;
        Some((if object.symbol().is_some() { describe(object) } else { "a string literal".to_owned() }, size, accessed))
    }

    /// As in gcc, a parameter that is written as an array of a constant length asks for that many elements.
    pub(crate) fn check_array_arguments(&self, call: &Call, callee: Symbol) {
        let data = callee.get();
        for bound in data.parameter_bounds.iter().filter(|bound| bound.depth == 0 && bound.steps.len() == 1) {
            let index = bound.parameter as usize;
            if let Some(BoundStep::Constant(length)) = bound.steps.get(0)
                && let Some(argument) = call.arguments.get(index)
                && let Some(element) = argument.ty.pointee()
            {
                let bytes = element.size().map(|size| i128::from(size) * i128::from(length));
                if element.is_const() {
                    self.check_read(data.name, argument, bytes);
                } else {
                    self.check_written(data.name, argument, bytes);
                }
            }
        }
    }
}
