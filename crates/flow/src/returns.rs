//! Whether a function returns when it should, and only then.

use ctyck_diagnostics::{Diagnostics, catalog, warning};
use ctyck_ir::{Code, Graph, Instruction, Op, Routine};
use ctyck_scope::{AttributeFlags, SymbolFlags};

use crate::calls::Calls;

fn returns(instruction: &Instruction) -> bool {
    matches!(instruction.op, Op::Return(_) | Op::End)
}

pub(crate) fn check(diagnostics: &Diagnostics, code: &Code, routine: &Routine, graph: &Graph, calls: &Calls) {
    let symbol = routine.symbol.get();
    let body = code.body(routine);
    let name = symbol.name;
    // The body of a naked function is assembly, which returns by itself.
    if symbol.has(AttributeFlags::NAKED) {
        return;
    }
    if let Some(&Instruction { op: Op::End, loc, .. }) = body.last() {
        let result = symbol.ty.function().map(|function| function.result).filter(|result| !result.is_void());
        if symbol.has(AttributeFlags::NORETURN) {
            warning!(diagnostics, INVALID_NORETURN, loc, "'{name}' is declared 'noreturn', but can reach its end");
        } else if let Some(result) = result {
            warning!(
                diagnostics,
                RETURN_TYPE,
                loc,
                "control can reach the end of '{name}', which must return '{result}'"
            );
        }
    }
    // Within GNU's `extern inline`, the function's name means the library's definition.
    let calls_itself = !calls.recursive.is_empty() && !symbol.is(SymbolFlags::INLINE_ONLY);
    if calls_itself && diagnostics.may_warn(catalog::INFINITE_RECURSION) {
        check_recursion(diagnostics, body, routine, graph, calls);
    }
}

/// Whether every call of a file-scope function is sure to run this code, and never to come back from it.
pub(crate) fn never_returns(code: &Code, routine: &Routine, graph: &Graph, calls: &Calls) -> bool {
    if routine.parent.is_some() || routine.symbol.has(AttributeFlags::WEAK) {
        return false;
    }
    let body = code.body(routine);
    if !body.iter().rev().any(returns) {
        return true;
    }
    if calls.never_returning.is_empty() {
        return false;
    }
    let is_final = graph.blocks_holding(&calls.never_returning);
    let is_reached = graph.reachable([0], |block| !is_final[block]);
    let can_return =
        |block: usize| is_reached[block] && !is_final[block] && body[graph.range(block)].iter().any(returns);
    !(0..graph.block_count()).any(can_return)
}

fn check_recursion(diagnostics: &Diagnostics, body: &[Instruction], routine: &Routine, graph: &Graph, calls: &Calls) {
    let recurses = graph.blocks_holding(&calls.recursive);
    let is_reached = graph.reachable([0], |block| !recurses[block]);
    let is_way_out = |block: usize| is_reached[block] && !recurses[block] && graph.successors(block).len() == 0;
    // A function that never returns may be meant to run for ever.
    if (0..graph.block_count()).any(is_way_out) || !body.iter().any(returns) {
        return;
    }
    let first = calls.recursive.iter().find(|&&at| is_reached[graph.block_at(at as usize)]);
    if let Some(&at) = first {
        warning!(
            diagnostics,
            INFINITE_RECURSION,
            routine.loc,
            "infinite recursion: every path through '{}' calls it again",
            routine.symbol.name()
        )
        .note(body[at as usize].loc, format_args!("the recursive call is here"));
    }
}
