//! `-Wswapped-arguments`: two arguments that are each named like the other's parameter.
//!
//! Code also swaps arguments on purpose: to compare or copy the other way round, or to treat two things alike. So a call
//! is left alone if anything around it says that it is one of those.

use ctyck_diagnostics::warning;
use ctyck_scope::{Symbol, Type};
use ctyck_source::Loc;
use ctyck_typed::{Call, Expr, ExprKind, swapped_names, words_of};
use rustc_hash::FxHashSet;

use crate::Lint;

/// Words that only number two things of a kind. So do digits, and single letters other than the axes.
const ORDINALS: [&str; 10] = ["first", "second", "one", "two", "left", "right", "lhs", "rhs", "this", "other"];

/// How a word starts in the name of a function that turns things around, or that takes its operands either way.
const REVERSALS: [&str; 15] = [
    "back", "cmp", "compar", "exchang", "flip", "inver", "mirror", "restor", "rev", "rollback", "rotat", "swap",
    "transpos", "undo", "xchg",
];

/// The words for the ends of a connection, which change places in each reply, and for what an end has.
const ENDS: [&str; 9] = ["s", "d", "src", "dst", "source", "dest", "destination", "local", "remote"];
const OF_ENDS: [&str; 6] = ["addr", "address", "host", "ip", "mac", "port"];

/// The gap between two ranges goes from the end of one to the start of its neighbour.
const NEIGHBOURS: [&str; 4] = ["prev", "previous", "last", "next"];

/// The calls of one external declaration.
#[derive(Default)]
pub(crate) struct ArgumentOrders {
    suspects: Vec<Suspect>,
    /// The name of each parameter that a call has an argument for, with the name of that argument.
    passed: FxHashSet<(&'static str, &'static str)>,
}

struct Suspect {
    loc: Loc,
    callee: Option<Symbol>,
    parameters: Vec<&'static str>,
    arguments: Vec<&'static str>,
    positions: (usize, usize),
}

impl Lint<'_> {
    pub(crate) fn note_argument_order(&self, call: &Call, caller: Option<Symbol>, orders: &mut ArgumentOrders) {
        let Some(names) = call.attributes().and_then(|slot| slot.get().parameter_names) else { return };
        let parameters = Vec::from_iter(names.iter());
        let arguments = Vec::from_iter(call.arguments.iter().map(|argument| name_of(argument)));
        let callee = call.function();
        for positions @ (first, second) in swapped_names(&arguments, &parameters) {
            let is_recursive = callee.zip(caller).is_some_and(|(callee, caller)| callee.name() == caller.name());
            let is_meant = is_recursive
                || are_numbered(parameters[first], parameters[second])
                || is_of_end(parameters[first]) && is_of_end(parameters[second])
                || spans_gap([arguments[first], arguments[second]], [parameters[first], parameters[second]])
                || speaks_of_reversal(name_of(call.callee))
                || caller.is_some_and(|caller| speaks_of_reversal(caller.name().as_str()));
            let (a, b) = (call.arguments[first], call.arguments[second]);
            // A function is named for what it does, so its name says little beside a variable's.
            let are_alike = is_call(a) == is_call(b);
            if !is_meant && are_alike && self.could_change_places(a, b) {
                orders.suspects.push(Suspect {
                    loc: a.start(),
                    callee,
                    parameters: parameters.clone(),
                    arguments: arguments.clone(),
                    positions,
                });
            }
        }
        orders.passed.extend(parameters.into_iter().zip(arguments));
    }

    /// Whether each would be accepted for the other's parameter.
    fn could_change_places(&self, a: &Expr, b: &Expr) -> bool {
        let fits = |argument: &Expr, parameter: Type| {
            let written = argument.as_written().ty;
            match (written.pointee().or(written.element()), parameter.pointee()) {
                (Some(from), Some(to)) => {
                    let keeps_const = to.is_const() || !from.is_const();
                    keeps_const && (from.is_void() || to.is_void() || from.is_same_unqualified(to))
                }
                _ => written.is_same_unqualified(parameter) || written.is_arithmetic() && parameter.is_arithmetic(),
            }
        };
        fits(a, b.ty) && fits(b, a.ty)
    }

    #[inline]
    pub(crate) fn report_swapped_arguments(&self, orders: &ArgumentOrders) {
        for suspect in &orders.suspects {
            if !orders.has_both_ways(suspect) {
                self.report_suspect(suspect);
            }
        }
    }

    #[cold]
    fn report_suspect(&self, Suspect { loc, callee, parameters, arguments, positions: (first, second) }: &Suspect) {
        let report = warning!(
            self.diagnostics,
            SWAPPED_ARGUMENTS,
            *loc,
            "swapped arguments: '{}' is passed for the parameter '{}', and '{}' for '{}'",
            arguments[*first],
            parameters[*first].trim_start_matches('_'),
            arguments[*second],
            parameters[*second].trim_start_matches('_')
        );
        if let Some(callee) = callee {
            report.note(callee.loc(), format_args!("'{}' is declared here", callee.name()));
        }
    }
}

impl ArgumentOrders {
    /// Whether another call passes the same two in the order of the parameters.
    fn has_both_ways(&self, suspect: &Suspect) -> bool {
        let (first, second) = suspect.positions;
        self.passed.contains(&(suspect.parameters[first], suspect.arguments[second]))
            && self.passed.contains(&(suspect.parameters[second], suspect.arguments[first]))
    }
}

/// The last name in `n`, `p->n`, `&n`, `*n`, `n[i]` or `n()`, or a cast of one. Empty for any other expression.
fn name_of(argument: &Expr) -> &'static str {
    let mut expr = argument;
    loop {
        expr = match expr.kind {
            ExprKind::Symbol(symbol) if !symbol.name().is_placeholder() => return symbol.name().as_str(),
            ExprKind::Member(_, member) => return member.get().name.map_or("", |name| name.as_str()),
            ExprKind::Convert(inner) | ExprKind::Decay(inner) | ExprKind::Index(inner, _) => inner,
            ExprKind::AddressOf(inner) | ExprKind::Dereference(inner) => inner,
            ExprKind::Call(call) => call.callee,
            _ => return "",
        }
    }
}

/// As `a` and `b` are, or `s1` and `s2`.
fn are_numbered(a: &str, b: &str) -> bool {
    let (a, b) = (words_of(a), words_of(b));
    let is_ordinal = |word: &String| match word.as_bytes() {
        [b'x' | b'y' | b'w' | b'h'] => false,
        [_] | [b'0'..=b'9', ..] => true,
        _ => ORDINALS.contains(&word.as_str()),
    };
    a.iter().chain(&b).filter(|word| !a.contains(word) || !b.contains(word)).all(is_ordinal)
}

fn is_call(argument: &Expr) -> bool {
    matches!(argument.as_written().kind, ExprKind::Call(_))
}

/// As `saddr` and `remote_port` are.
fn is_of_end(parameter: &str) -> bool {
    let name = words_of(parameter).concat();
    ENDS.iter().filter_map(|end| name.strip_prefix(end)).any(|rest| OF_ENDS.contains(&rest))
}

/// As `(prev_end, start)` does, for `(start, end)`.
fn spans_gap(arguments: [&str; 2], parameters: [&str; 2]) -> bool {
    let is_of_neighbour = |name: &str| words_of(name).iter().any(|word| NEIGHBOURS.contains(&word.as_str()));
    is_of_neighbour(arguments[0]) != is_of_neighbour(arguments[1]) && !parameters.into_iter().any(is_of_neighbour)
}

fn speaks_of_reversal(function: &str) -> bool {
    let is_reversal = |word: &String| word.ends_with("cmp") || REVERSALS.iter().any(|start| word.starts_with(start));
    words_of(function).iter().any(is_reversal)
}
