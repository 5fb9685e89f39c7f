//! Whether two units' types are compatible (C17 6.2.7p1), without comparing the bodies of their tagged types.

use std::sync::Arc;

use ctyck_target::IntKind;
use rustc_hash::FxHashSet;

use crate::summary::Summary;
use crate::types::{Layout, Member, OwnedKind, OwnedType};

/// Which differences count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// Those that can make a program misbehave on a real machine.
    Harmful,
    /// All that the standard leaves undefined.
    All,
}

impl Strictness {
    pub fn of_level(level: u8) -> Strictness {
        if level >= 2 { Strictness::All } else { Strictness::Harmful }
    }
}

/// The first type of each pair belongs to `here`, and the second to `there`.
pub(crate) struct Comparison<'s> {
    here: &'s Summary,
    there: &'s Summary,
    pub strictness: Strictness,
    is_in_parameter: bool,
    /// Without it, a type that doubles through typedefs costs exponential time.
    known_compatible: FxHashSet<(u64, u64, bool)>,
}

impl<'s> Comparison<'s> {
    pub fn new(here: &'s Summary, there: &'s Summary, strictness: Strictness) -> Comparison<'s> {
        Comparison { here, there, strictness, is_in_parameter: false, known_compatible: FxHashSet::default() }
    }

    pub fn are_compatible(&mut self, a: &OwnedType, b: &OwnedType) -> bool {
        let is_unknown = |ty: &OwnedType| matches!(ty.kind, OwnedKind::Unknown);
        let ignores_qualifiers = self.is_in_parameter && self.strictness == Strictness::Harmful;
        let has_same_qualifiers = (ignores_qualifiers || a.qualifiers == b.qualifiers) && a.is_atomic == b.is_atomic;
        (has_same_qualifiers || is_unknown(a) || is_unknown(b)) && self.are_compatible_unqualified(a, b)
    }

    /// The bodies of the structs or unions that two compatible types are, or are arrays of.
    pub fn bodies<'a>(&self, a: &'a OwnedType, b: &'a OwnedType) -> Option<(&'a Layout, &'a Layout)>
    where
        's: 'a,
    {
        match (&a.kind, &b.kind) {
            (OwnedKind::Array(a, _), OwnedKind::Array(b, _)) => self.bodies(a, b),
            (OwnedKind::Named(_, tag), OwnedKind::Named(..)) => {
                Some((self.here.layout(*tag)?, self.there.layout(*tag)?))
            }
            (OwnedKind::Anonymous(a), OwnedKind::Anonymous(b)) => Some((a, b)),
            _ => None,
        }
    }

    fn are_compatible_unqualified(&mut self, a: &OwnedType, b: &OwnedType) -> bool {
        if a.hash == b.hash || self.known_compatible.contains(&(a.hash, b.hash, self.is_in_parameter)) {
            return true;
        }
        let are_compatible = match (&a.kind, &b.kind) {
            (OwnedKind::Unknown, _) | (_, OwnedKind::Unknown) | (OwnedKind::Void, OwnedKind::Void) => true,
            (OwnedKind::Other { canonical: a, .. }, OwnedKind::Other { canonical: b, .. }) => a == b,
            (OwnedKind::Integer(_), _) | (_, OwnedKind::Integer(_)) => integer(a, self.here) == integer(b, self.there),
            (OwnedKind::Pointer(a), OwnedKind::Pointer(b)) => {
                self.is_harmless_behind_pointer(a, b) || self.are_compatible(a, b)
            }
            (OwnedKind::Array(a, m), OwnedKind::Array(b, n)) => {
                m.zip(*n).is_none_or(|(m, n)| m == n) && self.are_compatible_unqualified(a, b)
            }
            (OwnedKind::Function { .. }, OwnedKind::Function { .. }) => self.are_functions_compatible(&a.kind, &b.kind),
            (OwnedKind::Named(kind, name), OwnedKind::Named(other_kind, other_name)) => {
                (kind, name) == (other_kind, other_name)
            }
            (OwnedKind::Anonymous(a), OwnedKind::Anonymous(b)) => a.kind == b.kind,
            _ => false,
        };
        if are_compatible {
            self.known_compatible.insert((a.hash, b.hash, self.is_in_parameter));
        }
        are_compatible
    }

    /// Whether no difference between two pointed-to types could matter.
    pub fn is_harmless_behind_pointer(&self, a: &OwnedType, b: &OwnedType) -> bool {
        let is_function = |ty: &OwnedType| matches!(ty.kind, OwnedKind::Function { .. });
        let is_void = |ty: &OwnedType| matches!(ty.kind, OwnedKind::Void);
        if self.strictness == Strictness::All || is_function(a) || is_function(b) {
            return false;
        }
        is_void(a) != is_void(b) || !self.here.follows(a) || !self.there.follows(b)
    }

    /// Whether both units may read this member of their layouts.
    pub fn is_member_shared(&self, ours: (&Layout, &Member), theirs: (&Layout, &Member)) -> bool {
        self.strictness == Strictness::All
            || self.here.reliance.has_member(ours.0, ours.1) && self.there.reliance.has_member(theirs.0, theirs.1)
    }

    fn are_parameters_compatible(&mut self, a: &OwnedType, b: &OwnedType) -> bool {
        let outer = std::mem::replace(&mut self.is_in_parameter, true);
        let are_compatible = self.are_compatible_unqualified(a, b);
        self.is_in_parameter = outer;
        are_compatible
    }

    // C17 6.7.6.3p15
    fn are_functions_compatible(&mut self, a: &OwnedKind, b: &OwnedKind) -> bool {
        let (
            OwnedKind::Function { result, parameters, is_variadic },
            OwnedKind::Function { result: other_result, parameters: others, is_variadic: other_is_variadic },
        ) = (a, b)
        else {
            return false;
        };
        if is_variadic != other_is_variadic || !self.are_compatible_unqualified(result, other_result) {
            return false;
        }
        match (parameters, others) {
            (Some(a), Some(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.are_parameters_compatible(a, b))
            }
            (Some(list), None) | (None, Some(list)) => !list.iter().any(|parameter| is_promoted(parameter)),
            (None, None) => true,
        }
    }

    /// What is wrong with the arguments of a call without a prototype (C17 6.5.2.2p6).
    pub fn wrong_arguments(&mut self, arguments: &[Arc<OwnedType>], callee: &OwnedType) -> Option<String> {
        let OwnedKind::Function { parameters: Some(parameters), .. } = &callee.kind else { return None };
        if arguments.len() != parameters.len() {
            let noun = if arguments.len() == 1 { "argument" } else { "arguments" };
            return Some(format!("{} {noun}", arguments.len()));
        }
        let wrong =
            arguments.iter().zip(parameters).position(|(argument, parameter)| !self.can_pass(argument, parameter))?;
        Some(format!("'{}' as argument {}", arguments[wrong].spelling, wrong + 1))
    }

    /// Beyond the standard's exceptions, a pointer may gain a qualifier or stand for `void *`, which is safe on any target.
    fn can_pass(&mut self, argument: &OwnedType, parameter: &OwnedType) -> bool {
        match (&argument.kind, &parameter.kind, integer(argument, self.here), integer(parameter, self.there)) {
            (_, _, Some(a), Some(b)) => a.unsigned() == b.unsigned(),
            (OwnedKind::Pointer(a), OwnedKind::Pointer(b), ..) => {
                matches!(a.kind, OwnedKind::Void)
                    || matches!(b.kind, OwnedKind::Void)
                    || self.is_harmless_behind_pointer(a, b)
                    || self.are_parameters_compatible(a, b)
            }
            _ => self.are_compatible_unqualified(argument, parameter),
        }
    }
}

/// An enum is compatible with its underlying type.
fn integer(ty: &OwnedType, unit: &Summary) -> Option<IntKind> {
    let layout: &Layout = match &ty.kind {
        OwnedKind::Integer(kind) => return Some(*kind),
        OwnedKind::Named(_, tag) => unit.layout(*tag)?,
        OwnedKind::Anonymous(layout) => layout,
        _ => return None,
    };
    layout.underlying
}

fn is_promoted(ty: &OwnedType) -> bool {
    match ty.kind {
        OwnedKind::Integer(kind) => matches!(kind.signed(), IntKind::Bool | IntKind::SignedChar | IntKind::Short),
        OwnedKind::Other { is_promoted, .. } => is_promoted,
        _ => false,
    }
}
