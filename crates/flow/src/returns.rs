//! Whether a function returns when it should, and only then.

use ctyck_diagnostics::{Diagnostics, catalog, warning};
use ctyck_lower::{Code, Instruction, Op, Routine};
use ctyck_scope::{AttributeFlags, SymbolFlags};

use crate::graph::Graph;

fn returns(instruction: &Instruction) -> bool {
    matches!(instruction.op, Op::Return(_) | Op::End)
}

pub(crate) fn check(diagnostics: &Diagnostics, code: &Code, routine: &Routine, graph: &Graph) {
    let (symbol, body) = (routine.symbol.get(), code.body(routine));
    let name = symbol.name;
    // The body of a naked function is assembly, which returns by itself.
    if symbol.has(AttributeFlags::NAKED) {
        return;
    }
    if let Some(&Instruction { op: Op::End, loc }) = body.last() {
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
    if !graph.self_calls.is_empty()
        && !symbol.is(SymbolFlags::INLINE_ONLY)
        && diagnostics.may_warn(catalog::INFINITE_RECURSION)
    {
        check_recursion(diagnostics, body, routine, graph);
    }
}

/// Whether every call of a file-scope function is sure to run this code, and never to come back from it.
pub(crate) fn never_returns(code: &Code, routine: &Routine, graph: &Graph) -> bool {
    let (symbol, body) = (routine.symbol, code.body(routine));
    let is_cut_off = || {
        let is_final = graph.blocks_of(&graph.final_calls);
        let is_reached = graph.reach([0], |block| !is_final[block]);
        (0..graph.len())
            .all(|block| !is_reached[block] || is_final[block] || !body[graph.range(block)].iter().any(returns))
    };
    (!body.iter().rev().any(returns) || !graph.final_calls.is_empty() && is_cut_off())
        && routine.parent.is_none()
        && !symbol.has(AttributeFlags::WEAK)
}

fn check_recursion(diagnostics: &Diagnostics, body: &[Instruction], routine: &Routine, graph: &Graph) {
    let recurses = graph.blocks_of(&graph.self_calls);
    let is_reached = graph.reach([0], |block| !recurses[block]);
    let is_way_out = |block: usize| is_reached[block] && !recurses[block] && graph.successors(block).len() == 0;
    // A function that never returns may be meant to run for ever.
    if (0..graph.len()).any(is_way_out) || !body.iter().any(returns) {
        return;
    }
    let first = graph.self_calls.iter().find(|&&at| is_reached[graph.block_at(at as usize)]);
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
