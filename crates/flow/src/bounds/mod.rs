//! Array bounds and indices whose values are known, or known to differ.
//!
//! Each integer is kept as a polynomial over unknowns. At a label, whatever another way in may have changed is forgotten
//! beforehand, so a back edge brings nothing new and the solver needs a single sweep. That lets all blocks share one set
//! of values. What flows along the edges is whether a block can run: nothing is said of code that known values rule out.

mod agreement;
mod index;
mod polynomial;
mod regions;
mod values;

use ctyck_diagnostics::{Diagnostics, warning};
use ctyck_ir::dataflow::{Analysis, Budget, Edge, Solver};
use ctyck_ir::{Annotation, Code, Graph, Instruction, Op, Routine};
use ctyck_scope::{Bound, Length};
use ctyck_source::Loc;
use rustc_hash::FxHashMap;

use self::index::Counter;
use self::polynomial::Sum;
use self::regions::Region;
use self::values::Values;

struct Bounds<'b> {
    diagnostics: &'b Diagnostics,
    code: &'b Code,
    body: &'b [Instruction],
    graph: &'b Graph,
    values: Values<'b>,
    /// By label.
    regions: Vec<Region>,
    bounds: FxHashMap<Bound, Sum>,
    /// That of the last label, until a test follows it.
    untested_region: Option<Region>,
    /// The loop whose every iteration runs the current instruction.
    counter: Option<Counter>,
}

/// The edges by which control can leave a block.
#[derive(Clone, Copy)]
enum OpenEdges {
    None,
    Only(usize),
    All,
}

/// Whether the code has anything that [`check`] could warn of.
pub(crate) fn has_work(code: &Code) -> bool {
    use Annotation::{Case, Fallthrough, Uninitialized};
    code.annotations.iter().any(|annotation| !matches!(annotation, Uninitialized(_) | Case(_) | Fallthrough))
}

pub(crate) fn check(diagnostics: &Diagnostics, code: &Code, routine: &Routine, graph: &Graph) {
    let body = code.body(routine);
    let is_symbolic =
        code.annotations.iter().any(|it| matches!(it, Annotation::Bound { .. } | Annotation::Call { .. }));
    let mut bounds = Bounds {
        diagnostics,
        code,
        body,
        graph,
        values: Values::new(code, body, is_symbolic),
        regions: regions::find(code, body),
        bounds: FxHashMap::default(),
        untested_region: None,
        counter: None,
    };
    let mut solver = Solver::default();
    solver.reset(graph);
    *solver.entry_mut(0) = true;
    for block in code.computed_targets.iter().filter_map(|&label| graph.block_of(label)) {
        *solver.entry_mut(block) = true;
    }
    solver.solve(graph, &mut bounds, &mut Budget(graph.block_count())).expect("no back edge asks for a second sweep");
}

impl Analysis for Bounds<'_> {
    /// Whether the block can run.
    type Entry = bool;
    type Exit = OpenEdges;

    fn transfer(&mut self, block: usize, &can_run: &bool) -> OpenEdges {
        let mut open = OpenEdges::All;
        for at in self.graph.range(block) {
            let Instruction { op, loc, .. } = self.body[at];
            self.values.position = at as u32;
            match op {
                Op::Label(label) => {
                    let region = self.regions[label.index()];
                    self.values.enter(region);
                    self.untested_region = Some(region);
                    self.counter = None;
                }
                Op::If { op, left, right, target } => {
                    if let Some(difference) = self.values.difference(left, right) {
                        open = OpenEdges::Only(if values::holds(op, difference) { 0 } else { 1 });
                    }
                    let exit = self.regions[target.index()].start;
                    let region = self.untested_region.take();
                    self.counter = region.and_then(|region| self.counter_of(region, op, left, right, exit));
                }
                // Only one of its cases can run, so none is trusted.
                Op::Switch { value, .. } if self.values.of(value).as_constant().is_some() => open = OpenEdges::None,
                Op::Annotation(index) if can_run => self.annotation(self.code.annotations[index as usize], loc),
                Op::Annotation(_) | Op::Param(_) | Op::Goto(_) | Op::Switch { .. } => {}
                _ => self.values.run(op),
            }
        }
        if can_run { open } else { OpenEdges::None }
    }

    fn join(&mut self, open: &OpenEdges, edge: Edge, can_run: &mut bool) -> bool {
        let is_open = match *open {
            OpenEdges::None => false,
            OpenEdges::Only(index) => index == edge.index,
            OpenEdges::All => true,
        };
        let is_new = is_open && !edge.leads_back() && !*can_run;
        if is_new {
            *can_run = true;
        }
        is_new
    }
}

impl Bounds<'_> {
    fn annotation(&mut self, annotation: Annotation, loc: Loc) {
        match annotation {
            Annotation::Bound { bound, value } => {
                let value = self.values.of(value);
                self.bounds.insert(bound, value);
                // C17 6.7.6.2p5
                if let Some(length @ ..=0) = value.as_constant() {
                    warning!(
                        self.diagnostics,
                        VLA_MISMATCH,
                        loc,
                        "the array bound '{}' is {length}, but must be positive",
                        bound.text
                    );
                }
            }
            Annotation::Subscript(subscript) => self.check_subscript(subscript, loc),
            Annotation::Conversion { context, expected, found } => self.check_conversion(context, expected, found, loc),
            Annotation::Call { callee, arguments } => self.check_call(callee, &self.code.arguments[arguments.range()]),
            Annotation::Uninitialized(_) | Annotation::Case(_) | Annotation::Fallthrough => {}
        }
    }

    fn length(&self, length: Length) -> Option<Sum> {
        match length {
            Length::Incomplete => None,
            Length::Fixed(length) => Some(Sum::constant(length.try_into().ok()?)),
            Length::Variable(bound) => self.bounds.get(&bound).copied(),
        }
    }
}

/// As the source has it.
fn spelled(length: Length) -> String {
    match length {
        Length::Incomplete => String::new(),
        Length::Fixed(length) => length.to_string(),
        Length::Variable(bound) => bound.text.to_string(),
    }
}
