//! Keeping inline functions, and expanding calls of them.

use ctyck_ir::{
    Case, Code, IndexRange, Instruction, Label, Live, Op, Operand, PathId, PathStep, Selector, Switch, UnaryOp, Value,
    ValueKind, verify,
};
use ctyck_scope::{AttributeFlags, Bound, Kind, Length, SymbolFlags, Type, Types};
use ctyck_source::{Loc, Name};
use rustc_hash::FxHashMap;

use crate::draft::Draft;
use crate::list::NodeId;
use crate::simplify::Simplifier;

/// Expansion adds at most this many instructions and values to one function. Further calls stay calls: without a limit,
/// a chain of functions that each call the one before twice would grow exponentially.
const MAX_EXPANDED: usize = 50_000;

/// Serves one translation unit. The code that it is given must have no annotations.
#[derive(Default)]
pub struct Inliner {
    /// Each has tables of its own, and refers to temporary types and symbols that have been kept.
    kept: FxHashMap<Name, Code>,
}

/// A call, with the nodes of its arguments before it.
struct CallSite {
    routine: u32,
    call: NodeId,
    arguments: Vec<Operand>,
    to: Option<Operand>,
    loc: Loc,
}

impl Inliner {
    pub fn keep_if_inline(&mut self, code: &Code, types: &mut Types) {
        let Some(routine) = code.routines.first() else { return };
        let symbol = routine.symbol;
        // GNU C lets a second definition replace an inline one.
        self.kept.remove(&symbol.name());
        if !symbol.is(SymbolFlags::INLINE) {
            return;
        }
        types.keep_temporaries();
        let is_bound_to_frame = routine.needs_own_frame || code.routines.len() > 1 || !code.computed_targets.is_empty();
        if !is_bound_to_frame && !symbol.has(AttributeFlags::NOINLINE | AttributeFlags::NAKED) {
            self.kept.insert(symbol.name(), Code { data: Vec::new(), ..code.clone() });
        }
    }

    /// A callee's own calls were expanded when it was kept, so one pass is enough.
    pub fn expand_calls(&self, code: &mut Code, types: &mut Types) {
        let mut draft = Draft::without_annotations(code);
        let mut room = MAX_EXPANDED;
        let mut arguments = Vec::new();
        for routine in 0..draft.anchors.len() {
            let anchor = draft.anchors[routine];
            let mut node = draft.lists.next(anchor);
            while node != anchor {
                let Instruction { op, loc, .. } = draft.lists[node];
                match op {
                    Op::Param(argument) => arguments.push(argument),
                    Op::Call { to, callee, .. } => {
                        let arguments = std::mem::take(&mut arguments);
                        let site = CallSite { routine: routine as u32, call: node, arguments, to, loc };
                        if let Some(callee) = self.expandable(code, callee, &site)
                            && let Some(left) = room.checked_sub(callee.instructions.len() + callee.values.len())
                        {
                            room = left;
                            expand(code, &mut draft, types, callee, &site);
                        }
                    }
                    _ => {}
                }
                node = draft.lists.next(node);
            }
        }
        if room < MAX_EXPANDED {
            Simplifier::default().simplify(code, &mut draft, &Live);
            draft.flatten_into(code);
            debug_assert_eq!(verify(code), Ok(()));
        }
    }

    fn expandable(&self, code: &Code, callee: Operand, site: &CallSite) -> Option<&Code> {
        let ValueKind::Linked(symbol) = code[callee].kind else { return None };
        let is_recursive = code.routines[0].symbol.name() == symbol.name();
        if is_recursive {
            return None;
        }
        let kept = self.kept.get(&symbol.name())?;
        // Without a prototype, a call may pass anything.
        let fits = |(&parameter, &argument): (&Operand, &Operand)| {
            let wanted = kept[parameter].ty;
            let given = code[argument].ty;
            wanted.is_arithmetic() && given.is_arithmetic()
                || wanted.is_pointer() && given.is_pointer()
                || wanted.is_same_unqualified(given)
        };
        let has_all_arguments = kept.parameters.len() <= site.arguments.len();
        if has_all_arguments && kept.parameters.iter().zip(&site.arguments).all(fits) { Some(kept) } else { None }
    }
}

/// Builds a copy of the callee as a list of its own, and splices that in where the call stood.
fn expand(code: &mut Code, draft: &mut Draft, types: &mut Types, callee: &Code, site: &CallSite) {
    let renaming = Renaming::adopt(code, types, callee, site.routine);
    let body = draft.lists.new_list();
    let end = code.new_label();
    for (&parameter, &argument) in callee.parameters.iter().zip(&site.arguments) {
        draft.insert_before(body, assignment(code, renaming.operand(parameter), argument, site.loc));
    }
    for &Instruction { op, path, loc } in &callee.instructions {
        if let (Op::Return(Some(result)), Some(to)) = (op, site.to) {
            draft.insert_before(body, assignment(code, to, renaming.operand(result), loc));
        }
        let is_return = matches!(op, Op::Return(_) | Op::End);
        let op = if is_return { Op::Goto(end) } else { renaming.op(code, callee, op) };
        draft.insert_before(body, Instruction { op, path: renaming.path(path), loc });
    }
    draft.insert_before(body, Instruction::new(Op::Label(end), site.loc));
    let lists = &mut draft.lists;
    for _ in &site.arguments {
        lists.remove(lists.previous(site.call));
    }
    lists.splice_before(site.call, body);
    lists.remove(site.call);
}

fn assignment(code: &Code, to: Operand, from: Operand, loc: Loc) -> Instruction {
    let op = if code[to].ty.is_same_unqualified(code[from].ty) { UnaryOp::Copy } else { UnaryOp::Convert };
    Instruction::new(Op::Unary { op, to, from }, loc)
}

/// Where one expansion's values, labels and paths start among the caller's.
struct Renaming {
    first_value: usize,
    first_label: u32,
    first_path: usize,
}

impl Renaming {
    fn adopt(code: &mut Code, types: &mut Types, callee: &Code, routine: u32) -> Renaming {
        let renaming = Renaming {
            first_value: code.values.len(),
            first_label: code.label_count as u32,
            first_path: code.paths.len(),
        };
        code.label_count += callee.label_count;
        let first_number = IndexRange::append(&mut code.numbers, callee.numbers.iter().copied()).start;
        let first_byte = IndexRange::append(&mut code.bytes, callee.bytes.iter().copied()).start;
        let mut fresh = FreshTypes::default();
        for value in &callee.values {
            let kind = match value.kind {
                ValueKind::Temporary { .. } => ValueKind::Temporary { routine },
                ValueKind::Automatic { symbol, .. } => ValueKind::Automatic { symbol, routine },
                ValueKind::Number(index) => ValueKind::Number(first_number + index),
                ValueKind::String { bytes, unit_size } => {
                    ValueKind::String { bytes: IndexRange { start: first_byte + bytes.start, ..bytes }, unit_size }
                }
                kind => kind,
            };
            code.add(Value { ty: fresh.intern(types, value.ty), kind });
        }
        for step in &callee.paths {
            let selector = match step.selector {
                Selector::Element(index) => Selector::Element(renaming.operand(index)),
                member => member,
            };
            code.paths.push(PathStep { previous: renaming.path(step.previous), selector });
        }
        renaming
    }

    fn path(&self, path: Option<PathId>) -> Option<PathId> {
        Some(PathId::from_index(self.first_path + path?.index()))
    }

    fn operand(&self, operand: Operand) -> Operand {
        Operand::from_index(self.first_value + operand.index())
    }

    fn label(&self, label: Label) -> Label {
        Label(self.first_label + label.0)
    }

    fn op(&self, code: &mut Code, callee: &Code, mut op: Op) -> Op {
        op.each_input_mut(|operand| *operand = self.operand(*operand));
        if let Some(result) = op.result_mut() {
            *result = self.operand(*result);
        }
        match &mut op {
            Op::Label(label) | Op::Goto(label) | Op::If { target: label, .. } => *label = self.label(*label),
            Op::Switch { table, .. } => {
                let Switch { cases, default, has_default } = callee.switches[*table as usize];
                let cases = callee.cases[cases.range()].iter().map(|&it| Case { target: self.label(it.target), ..it });
                *table = code.switches.len() as u32;
                code.switches.push(Switch {
                    cases: IndexRange::append(&mut code.cases, cases),
                    default: self.label(default),
                    has_default,
                });
            }
            Op::Asm(index) => {
                let mut asm = callee.asms[*index as usize].clone();
                for it in asm.outputs.iter_mut().chain(&mut asm.inputs) {
                    it.value = self.operand(it.value);
                }
                for (_, label) in asm.labels.iter_mut() {
                    *label = self.label(*label);
                }
                *index = code.asms.len() as u32;
                code.asms.push(asm);
            }
            _ => {}
        }
        op
    }
}

/// Interns a kept function's temporary types anew in the caller's table, with bounds of their own. Tags are shared.
#[derive(Default)]
struct FreshTypes {
    bounds: FxHashMap<Bound, Bound>,
    done: FxHashMap<Type, Type>,
}

impl FreshTypes {
    fn intern(&mut self, types: &mut Types, ty: Type) -> Type {
        if !ty.is_temporary() {
            return ty;
        }
        if let Some(&known) = self.done.get(&ty) {
            return known;
        }
        let bare = match ty.kind() {
            Kind::Pointer(pointee) => {
                let pointee = self.intern(types, pointee);
                types.pointer(pointee)
            }
            Kind::Array(element, mut length) => {
                if let Length::Variable(bound) = &mut length {
                    *bound = *self.bounds.entry(*bound).or_insert_with(|| types.new_bound(bound.text));
                }
                let element = self.intern(types, element);
                types.array(element, length)
            }
            Kind::Function(function) => {
                let result = self.intern(types, function.result);
                let parameters: Vec<Type> = function.parameters.iter().map(|ty| self.intern(types, ty)).collect();
                types.function_like(function, result, &parameters)
            }
            _ => ty.unqualified().canonical(),
        };
        let aligned = if ty.has_explicit_align() { types.aligned(bare, ty.align()) } else { bare };
        let fresh = types.qualified_like(aligned, ty);
        self.done.insert(ty, fresh);
        fresh
    }
}
