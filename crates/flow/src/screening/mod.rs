//! Clears most functions of all flow warnings with one walk over their trees, so that they need no code.
//!
//! The walk follows the order in which the code would run, and keeps which locals may have no value. It goes through a
//! loop once, and makes sure that the way back brings nothing new. Whatever it cannot rule out makes the function a
//! *suspect*, which is lowered and analysed. A debug build analyses the others too, and asserts that nothing comes of it.

mod expression;
mod statement;
mod subscripts;

use ctyck_scope::{AttributeFlags, Symbol, SymbolFlags};
use ctyck_source::{Name, NameTable};
use ctyck_typed::{External, Function, LabelId, LabelInfo};

use self::subscripts::Indices;

/// What holds on the paths to a place. The low bits are the locals that may have no value. Paths join by `|`.
type Paths = u128;

const NO_PATH: Paths = 0;
/// The code may have a path to here.
const REACHED: Paths = 1 << 127;
/// It surely has one, on which no call is recursive or is known never to return.
const OPEN: Paths = 1 << 126;
const MAX_LOCALS: usize = 126;

/// Chains of operators have no limit, and the walk recurses on them.
const MAX_DEPTH: u32 = 200;

/// The warnings that are on, of those that make many functions suspects.
#[derive(Clone, Copy)]
pub(crate) struct Concerns {
    pub reads: bool,
    pub cases: bool,
    pub bounds: bool,
}

#[derive(Default)]
pub(crate) struct Screening {
    targets: Vec<Target>,
    indices: Indices,
}

/// A label.
#[derive(Clone, Copy, Default)]
struct Target {
    paths: Paths,
    is_passed: bool,
}

struct Walk<'w> {
    concerns: Concerns,
    function: Name,
    never_returning: &'w NameTable<bool>,
    labels: &'w [LabelInfo],
    targets: &'w mut [Target],
    indices: &'w mut Indices,
    here: Paths,
    breaks: Paths,
    continues: Paths,
    returns: Paths,
    /// The last statement was `fallthrough`.
    may_fall_through: bool,
    depth: u32,
    is_suspect: bool,
}

impl Screening {
    /// `false` if no warning can come of the function, and it can return.
    pub fn is_suspect(
        &mut self,
        external: &External,
        function: &Function,
        concerns: Concerns,
        never_returning: &NameTable<bool>,
    ) -> bool {
        let has_computed_jumps = external.labels.iter().any(|label| label.is_address_taken);
        if has_computed_jumps || external.locals.len() > MAX_LOCALS || !function.bounds.is_empty() {
            return true;
        }
        self.targets.clear();
        self.targets.resize(external.labels.len(), Target::default());
        self.indices.reset(external.locals.len());
        // A jump may pass over a declaration, so nothing has a value at the start.
        let variables = external.locals.iter().filter(|local| !local.is(SymbolFlags::PARAMETER));
        let unset = if concerns.reads { variables.fold(0, |all, &local| all | bit_of(local)) } else { 0 };
        let mut walk = Walk {
            concerns,
            function: function.symbol.name(),
            never_returning,
            labels: external.labels,
            targets: &mut self.targets,
            indices: &mut self.indices,
            here: REACHED | OPEN | unset,
            breaks: NO_PATH,
            continues: NO_PATH,
            returns: NO_PATH,
            may_fall_through: false,
            depth: 0,
            is_suspect: false,
        };
        walk.block(function.body);
        let has_result = function.symbol.ty().function().is_none_or(|ty| !ty.result.is_void());
        let must_not_end = has_result || function.symbol.has(AttributeFlags::NORETURN);
        let may_never_return = (walk.returns | walk.here) & OPEN == 0;
        walk.is_suspect || may_never_return || must_not_end && walk.here != NO_PATH
    }
}

/// Zero for what is not in the function's frame.
#[inline]
fn bit_of(symbol: Symbol) -> Paths {
    let data = symbol.get();
    if data.is(SymbolFlags::AUTOMATIC) { 1 << data.index } else { 0 }
}

impl Walk<'_> {
    /// Ends the paths to here, and gives them.
    fn leave(&mut self) -> Paths {
        std::mem::replace(&mut self.here, NO_PATH)
    }

    fn jump(&mut self, label: LabelId, paths: Paths) {
        let target = &mut self.targets[label.0 as usize];
        if target.is_passed {
            let earlier = target.paths;
            self.jump_back(earlier, paths);
        } else {
            target.paths |= paths;
        }
    }

    /// To a place that was walked with the `earlier` paths.
    fn jump_back(&mut self, earlier: Paths, paths: Paths) {
        self.is_suspect |= paths & !earlier & !OPEN != 0;
    }

    fn pass_label(&mut self, label: LabelId) {
        let target = &mut self.targets[label.0 as usize];
        self.here |= target.paths;
        *target = Target { paths: self.here, is_passed: true };
    }
}
