//! Whether two units' types are compatible (C17 6.2.7p1), taking their tagged types' bodies on trust.

use std::sync::Arc;

use ctyck_target::IntKind;
use rustc_hash::FxHashSet;

use super::shape::{Form, Layout, Shape};
use super::summary::Summary;

/// The first shape of each pair belongs to `here`, and the second to `there`.
pub(super) struct Comparison<'s> {
    here: &'s Summary,
    there: &'s Summary,
    /// Without it, a type that doubles through typedefs costs exponential time.
    fitting: FxHashSet<(u64, u64)>,
}

impl<'s> Comparison<'s> {
    pub fn new(here: &'s Summary, there: &'s Summary) -> Comparison<'s> {
        Comparison { here, there, fitting: FxHashSet::default() }
    }

    pub fn fits(&mut self, a: &Shape, b: &Shape) -> bool {
        let is_unknown = |shape: &Shape| matches!(shape.form, Form::Unknown);
        let has_same_qualifiers = a.qualifiers == b.qualifiers && a.is_atomic == b.is_atomic;
        (has_same_qualifiers || is_unknown(a) || is_unknown(b)) && self.fits_unqualified(a, b)
    }

    /// The bodies of the structs or unions that two compatible types are, or are arrays of.
    pub fn bodies<'a>(&self, a: &'a Shape, b: &'a Shape) -> Option<(&'a Layout, &'a Layout)>
    where
        's: 'a,
    {
        match (&a.form, &b.form) {
            (Form::Array(a, _), Form::Array(b, _)) => self.bodies(a, b),
            (Form::Named(_, tag), Form::Named(..)) => Some((self.here.layout(*tag)?, self.there.layout(*tag)?)),
            (Form::Anonymous(a), Form::Anonymous(b)) => Some((a, b)),
            _ => None,
        }
    }

    fn fits_unqualified(&mut self, a: &Shape, b: &Shape) -> bool {
        if a.hash == b.hash || self.fitting.contains(&(a.hash, b.hash)) {
            return true;
        }
        let fits = match (&a.form, &b.form) {
            (Form::Unknown, _) | (_, Form::Unknown) | (Form::Void, Form::Void) => true,
            (Form::Spelled { canonical: a, .. }, Form::Spelled { canonical: b, .. }) => a == b,
            (Form::Integer(_), _) | (_, Form::Integer(_)) => integer(a, self.here) == integer(b, self.there),
            (Form::Pointer(a), Form::Pointer(b)) => self.fits(a, b),
            (Form::Array(a, m), Form::Array(b, n)) => {
                m.zip(*n).is_none_or(|(m, n)| m == n) && self.fits_unqualified(a, b)
            }
            (Form::Function { .. }, Form::Function { .. }) => self.functions_fit(&a.form, &b.form),
            (Form::Named(kind, name), Form::Named(other_kind, other_name)) => (kind, name) == (other_kind, other_name),
            (Form::Anonymous(a), Form::Anonymous(b)) => a.kind == b.kind,
            _ => false,
        };
        if fits {
            self.fitting.insert((a.hash, b.hash));
        }
        fits
    }

    // C17 6.7.6.3p15
    fn functions_fit(&mut self, a: &Form, b: &Form) -> bool {
        let (
            Form::Function { result, parameters, is_variadic },
            Form::Function { result: other_result, parameters: others, is_variadic: other_is_variadic },
        ) = (a, b)
        else {
            return false;
        };
        let survives_promotion = |list: &[Arc<Shape>]| !list.iter().any(|parameter| is_promoted(parameter));
        self.fits_unqualified(result, other_result)
            && is_variadic == other_is_variadic
            && match (parameters, others) {
                (Some(a), Some(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.fits_unqualified(a, b)),
                (Some(list), None) | (None, Some(list)) => survives_promotion(list),
                (None, None) => true,
            }
    }

    /// What is wrong with the arguments of a call without a prototype (C17 6.5.2.2p6).
    pub fn fault_in_call(&mut self, arguments: &[Arc<Shape>], callee: &Shape) -> Option<String> {
        let Form::Function { parameters: Some(parameters), .. } = &callee.form else { return None };
        if arguments.len() != parameters.len() {
            return Some(format!("{} argument{}", arguments.len(), if arguments.len() == 1 { "" } else { "s" }));
        }
        let wrong =
            arguments.iter().zip(parameters).position(|(argument, parameter)| !self.passes(argument, parameter))?;
        Some(format!("'{}' as argument {}", arguments[wrong].spelling, wrong + 1))
    }

    /// Beyond the standard's exceptions, a pointer may gain a qualifier or stand for `void *`, which harms on no target.
    fn passes(&mut self, argument: &Shape, parameter: &Shape) -> bool {
        match (&argument.form, &parameter.form, integer(argument, self.here), integer(parameter, self.there)) {
            (_, _, Some(a), Some(b)) => a.unsigned() == b.unsigned(),
            (Form::Pointer(a), Form::Pointer(b), ..) => {
                matches!(a.form, Form::Void) || matches!(b.form, Form::Void) || self.fits_unqualified(a, b)
            }
            _ => self.fits_unqualified(argument, parameter),
        }
    }
}

/// An enum is compatible with its underlying type.
fn integer(shape: &Shape, unit: &Summary) -> Option<IntKind> {
    let layout: &Layout = match &shape.form {
        Form::Integer(kind) => return Some(*kind),
        Form::Named(_, tag) => unit.layout(*tag)?,
        Form::Anonymous(layout) => layout,
        _ => return None,
    };
    layout.underlying
}

fn is_promoted(shape: &Shape) -> bool {
    match shape.form {
        Form::Integer(kind) => matches!(kind.signed(), IntKind::Bool | IntKind::SignedChar | IntKind::Short),
        Form::Spelled { is_promoted, .. } => is_promoted,
        _ => false,
    }
}
