//! What `-Wproject` needs of a declaration's code: the names that an object file would refer to, and a way to return.
//!
//! The code has no unreachable part, so a call under `if (0)` is no reference, as it is none to a linker.

use std::collections::VecDeque;

use ctyck_ir::{Code, Graph, Instruction, Op, Operand, PieceValue, Routine, ValueKind};
use ctyck_scope::{AttributeFlags, ExternalEvent, Scopes, SymbolFlags};
use ctyck_source::{Loc, Name, SourceMap, Spelling};
use rustc_hash::FxHashSet;

/// The library's functions that need not come back, though their declarations do not say so.
const MAY_NOT_RETURN: [&str; 17] = [
    "error",
    "error_at_line",
    "execl",
    "execle",
    "execlp",
    "execv",
    "execve",
    "execvp",
    "execvpe",
    "fexecve",
    "kill",
    "pause",
    "pthread_kill",
    "raise",
    "reboot",
    "setcontext",
    "syscall",
];

/// `start` stands for the places in an initializer, which the code does not keep.
pub(crate) fn note_references(code: &Code, start: Loc, scopes: &mut Scopes) {
    let linked = |operand: Operand| match code[operand].kind {
        ValueKind::Linked(symbol) => Some(symbol),
        _ => None,
    };
    let mut seen = FxHashSet::default();
    let mut refer = |from: Option<Name>, operand, loc| {
        if let Some(name) = linked(operand).map(|symbol| symbol.name())
            && seen.insert((from, name))
        {
            scopes.note_external(ExternalEvent::Refers { from, name, loc });
        }
    };
    let function = code.routines.first().map(|routine| routine.symbol.name());
    for instruction in &code.instructions {
        code.each_operand(instruction.op, |operand| refer(function, operand, instruction.loc));
    }
    for datum in &code.data {
        let object = linked(datum.object);
        let owner = object.map(|symbol| symbol.name()).or(function);
        for piece in &datum.pieces {
            if let PieceValue::Address(operand, _) = piece.value {
                refer(owner, operand, object.map_or(start, |symbol| symbol.loc()));
            }
        }
    }
    for asm in code.asms.iter().filter(|asm| !asm.template.is_empty()) {
        scopes.note_external(ExternalEvent::Assembly(Spelling::new(&asm.template)));
    }
}

/// Logs the shortest path to a return on which every call is of a known function.
pub(crate) fn note_way_out(code: &Code, routine: &Routine, graph: &Graph, sources: &SourceMap, scopes: &mut Scopes) {
    if routine.symbol.has(AttributeFlags::NAKED | AttributeFlags::NORETURN) {
        return;
    }
    let body = code.body(routine);
    let Some((path, loc)) = shortest_way_out(code, body, graph) else { return };
    scopes.note_external(ExternalEvent::CanReturn { function: routine.symbol.name(), loc });
    for instruction in path.into_iter().flat_map(|block| &body[graph.range(block)]) {
        if let Op::Call { callee, .. } = instruction.op
            && let ValueKind::Linked(symbol) = code[callee].kind
            && !symbol.is(SymbolFlags::BUILTIN)
            && !sources.is_in_system_header(symbol.loc())
        {
            scopes.note_external(ExternalEvent::CallsBeforeReturn(symbol.name()));
        }
    }
}

/// Its blocks, and the place of its return.
fn shortest_way_out(code: &Code, body: &[Instruction], graph: &Graph) -> Option<(Vec<usize>, Loc)> {
    let mut came_from = vec![None; graph.block_count()];
    came_from[0] = Some(0);
    let mut pending = VecDeque::from([0]);
    while let Some(block) = pending.pop_front() {
        let instructions = &body[graph.range(block)];
        if instructions.iter().any(|instruction| may_leave_unseen(code, instruction.op)) {
            continue;
        }
        if let Some(&Instruction { op: Op::Return(_) | Op::End, loc, .. }) = instructions.last() {
            let path = std::iter::successors(Some(block), |&later| came_from[later].filter(|_| later != 0));
            return Some((path.collect(), loc));
        }
        for next in graph.successors(block) {
            if came_from[next].is_none() {
                came_from[next] = Some(block);
                pending.push_back(next);
            }
        }
    }
    None
}

fn may_leave_unseen(code: &Code, op: Op) -> bool {
    match op {
        Op::Asm(_) => true,
        Op::Call { callee, .. } => match code[callee].kind {
            ValueKind::Linked(symbol) => {
                !symbol.ty().is_function()
                    || !symbol.name().is_placeholder() && MAY_NOT_RETURN.contains(&symbol.name().as_str())
            }
            ValueKind::Builtin(_) => false,
            _ => true,
        },
        _ => false,
    }
}
