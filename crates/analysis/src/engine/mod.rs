//! Runs one function on symbolic states, and gives its faults and its summary.

mod access;
mod apply;
mod branch;
mod call;
mod cases;
mod confusion;
mod contracts;
mod explore;
mod export;
mod format;
mod instruction;
mod library;
mod locks;
mod loops;
mod operands;
mod resources;

use ctyck_ir::dataflow::{Budget, OutOfBudget};
use ctyck_ir::{Graph, Operand};
use rustc_hash::{FxHashMap, FxHashSet};

use self::call::Argument;
use self::locks::LockHistory;
use self::loops::Round;
use crate::body::{Body, Callees};
use crate::domain::{Definition, Domain, SiteId, State, Symbol, Value};
use crate::fault::{Fault, FaultKind, Subject};
use crate::program::{FunctionId, Program};
use crate::summary::{InnerSite, Site, Sites, Summary, Use};
use crate::trail::{Shown, Trail, Witness};

/// A function may take this many steps, and more for each of its instructions.
const BASE_STEPS: usize = 30_000;
const STEPS_PER_INSTRUCTION: usize = 150;
/// Up to this many instructions, paths that differ in any effect on the inputs are kept apart.
const MAX_SMALL_FUNCTION: usize = 48;

/// What the analysis of one function leaves.
pub(crate) struct Outcome {
    pub verdict: Verdict,
    pub summary: Option<Summary>,
    pub reports: Vec<Report>,
    /// The functions that it starts as threads.
    pub thread_routines: Vec<FunctionId>,
    /// Where callees took the locks that it releases.
    pub released_for_callees: Vec<InnerSite>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Verdict {
    Followed,
    /// It calls `setjmp`, has nested functions, or nests its loops too deeply.
    Unsupported,
    OutOfSteps,
    Panicked,
}

pub(crate) struct Report {
    pub fault: Fault,
    pub witness: Witness,
    pub condition: Condition,
}

/// What only the whole program can say of a report.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Condition {
    Always,
    NoMutexIsRecursive,
    IsThreadRoutine,
    /// No caller releases the lock. If the result tells whether it is held, there must also be a caller to look at.
    NoCallerReleases {
        is_told_by_result: bool,
    },
}

impl Outcome {
    pub fn without_summary(verdict: Verdict) -> Outcome {
        Outcome {
            verdict,
            summary: None,
            reports: Vec::new(),
            thread_routines: Vec::new(),
            released_for_callees: Vec::new(),
        }
    }
}

/// What a thread keeps from one function to the next.
#[derive(Default)]
pub(crate) struct Buffers {
    domain: Domain,
    trail: Trail,
    graph: Graph,
}

struct Engine<'e, 'a> {
    program: &'e Program<'a>,
    id: FunctionId,
    callees: &'e Callees<'a>,
    body: &'e Body<'a>,
    domain: &'e mut Domain,
    trail: &'e mut Trail,
    sites: Sites,
    budget: Budget,
    /// With fewer steps left than this, fewer states are kept apart.
    low_budget: usize,
    /// How many steps may still go into running loops round by round.
    unrolling_left: usize,
    clock: u32,

    /// The states that wait at each block.
    waiting: Vec<Vec<Box<State>>>,
    /// Of the loops that are being run, the innermost last.
    rounds: Vec<Round>,
    /// The further outcomes of the call that has just been run.
    forks: Vec<Box<State>>,
    /// The states that have returned.
    exits: Vec<Box<State>>,

    /// The instruction being run.
    position: u32,
    focus: Focus<'a>,
    /// By operand: the value of a temporary that lives within one block, or the address of an object.
    scratch: Vec<Value>,
    arguments: Vec<Argument>,

    uses: Vec<Use>,
    /// For each test for null, its fault if the pointer was used before on every path so far.
    null_tests: FxHashMap<u32, Option<Fault>>,
    locks: LockHistory,
    thread_routines: Vec<FunctionId>,
    may_not_return: bool,
    is_small: bool,
    has_division: bool,
}

/// What the checks are looking at, in case they find a fault.
#[derive(Clone, Copy)]
enum Focus<'a> {
    Operand(Operand),
    Argument(Operand),
    /// One of a callee's inputs, and where the callee uses it.
    Input {
        summary: &'a Summary,
        symbol: Symbol,
        site: InnerSite,
    },
}

pub(crate) fn analyze<'a>(
    program: &Program<'a>,
    id: FunctionId,
    callees: &Callees<'a>,
    buffers: &mut Buffers,
) -> Outcome {
    let Buffers { domain, trail, graph } = buffers;
    let Some(body) = Body::new(program, id, callees, graph) else {
        return Outcome::without_summary(Verdict::Unsupported);
    };
    let size = body.code.instructions.len();
    let steps = BASE_STEPS + STEPS_PER_INSTRUCTION * size;
    domain.reset();
    let engine = Engine {
        program,
        id,
        callees,
        body: &body,
        domain,
        trail,
        sites: Sites::new(size),
        budget: Budget(steps),
        low_budget: STEPS_PER_INSTRUCTION * size * 2 / 3,
        unrolling_left: BASE_STEPS * 2 / 3,
        clock: 0,
        waiting: body.blocks.iter().map(|_| Vec::new()).collect(),
        rounds: Vec::new(),
        forks: Vec::new(),
        exits: Vec::new(),
        position: 0,
        focus: Focus::Operand(Operand::from_index(0)),
        scratch: vec![Value::ZERO; body.slots.len()],
        arguments: Vec::new(),
        uses: Vec::new(),
        null_tests: FxHashMap::default(),
        locks: LockHistory::default(),
        thread_routines: Vec::new(),
        may_not_return: false,
        is_small: size <= MAX_SMALL_FUNCTION,
        has_division: body.code.instructions.iter().any(|instruction| instruction::is_division(instruction.op)),
    };
    engine.run().unwrap_or_else(|OutOfBudget| Outcome::without_summary(Verdict::OutOfSteps))
}

impl Engine<'_, '_> {
    fn run(mut self) -> Result<Outcome, OutOfBudget> {
        let mut state = self.domain.spares.copy(&State::new(self.trail.reset()));
        self.tick();
        self.bind_parameters(&mut state);
        self.assume_own_contract(&mut state);
        self.waiting[0].push(state);
        self.run_blocks(0..self.body.blocks.len())?;

        let mut shown = self.trail.shown_faults();
        shown.extend(self.null_tests.values().flatten().map(|&fault| Shown { fault, witness: Witness::Entry }));
        shown.sort_by_key(|shown| shown.fault.site.position);
        // The program does not outlive a null dereference, so it cannot come to a second one.
        let mut fatal = FxHashSet::default();
        shown
            .retain(|&Shown { fault, witness }| !matches!(fault.kind, FaultKind::Null { .. }) || fatal.insert(witness));
        let report = |Shown { fault, witness }| Report { fault, witness, condition: self.condition_of(&fault) };
        let reports = shown.into_iter().map(report).collect();
        let cases = self.merge_exits()?;
        Ok(Outcome {
            verdict: Verdict::Followed,
            summary: Some(self.export(cases)),
            reports,
            thread_routines: self.thread_routines,
            released_for_callees: self.locks.released_for_callees,
        })
    }

    /// Starts a moment that no earlier name can belong to.
    #[inline]
    fn tick(&mut self) {
        self.clock += 1;
        self.domain.set_time(self.clock);
    }

    fn site(&self) -> Site {
        let inner = if let Focus::Input { site, .. } = self.focus { Some(site) } else { None };
        Site { position: self.position, inner }
    }

    #[inline]
    fn site_id(&mut self) -> SiteId {
        self.sites.add(self.site())
    }

    fn subject(&self) -> Subject {
        let (summary, mut symbol) = match self.focus {
            Focus::Operand(operand) | Focus::Argument(operand) => {
                return Subject { operand: Some(operand), path: [None; 3] };
            }
            Focus::Input { summary, symbol, .. } => (summary, symbol),
        };
        let mut names = Vec::new();
        let operand = loop {
            let shared = &summary.symbols[symbol.0 as usize];
            match shared.definition {
                Definition::Parameter { index, .. } => break self.arguments.get(index as usize).map(|it| it.operand),
                Definition::Loaded { address, .. } => {
                    names.push(shared.name);
                    symbol = address.symbol;
                }
                Definition::Element { base, .. } | Definition::Converted { from: Value { symbol: base, .. }, .. } => {
                    symbol = base;
                }
                _ => break None,
            }
        };
        let mut path = [None; 3];
        if names.len() > path.len() || names.contains(&None) {
            return Subject::default();
        }
        for (step, name) in path.iter_mut().zip(names.into_iter().rev()) {
            *step = name;
        }
        Subject { operand, path }
    }

    /// The path goes on, so that one mistake does not hide the next.
    #[cold]
    fn fault(&mut self, state: &mut State, kind: FaultKind, origin: Option<SiteId>) {
        let origin = origin.map(|origin| self.sites.get(origin));
        state.node = self.trail.fault(state.node, Fault { kind, site: self.site(), subject: self.subject(), origin });
    }
}
