//! How much of their headers units have replayed, and why they checked the rest: `--stats=sharing`.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};
use std::ops::AddAssign;

use ctyck_source::{Difference, Loc, SourceMap};
use rustc_hash::FxHashMap;

/// So many of the segments that were checked again are listed.
const MAX_LISTED: usize = 25;

/// Why a segment is checked, and not replayed.
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    FirstVisit,
    Differs(Difference),
    Unkept(Obstacle),
}

/// Why a segment's recording is not kept.
#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    Finding,
    StateOfUnit,
    SplitDeclaration,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) struct Amount {
    pub segments: usize,
    pub bytes: usize,
}

/// Of one unit, or a sum. They depend on the order in which threads take units.
#[derive(Clone, Default)]
pub struct SharingCounts {
    units: usize,
    main_file_bytes: usize,
    replayed: Amount,
    /// A part of that.
    replayed_in_trees: Amount,
    first_visits: Amount,
    /// By the start of the segment and the cause, in words.
    repeated: FxHashMap<String, Amount>,
}

impl SharingCounts {
    pub(crate) fn of_unit(main_file_bytes: usize) -> SharingCounts {
        SharingCounts { units: 1, main_file_bytes, ..SharingCounts::default() }
    }

    pub(crate) fn add_replayed(&mut self, amount: Amount) {
        self.replayed += amount;
    }

    pub(crate) fn add_tree(&mut self, amount: Amount) {
        self.replayed += amount;
        self.replayed_in_trees += amount;
    }

    pub(crate) fn add_checked(&mut self, start: Loc, bytes: usize, cause: Cause, sources: &SourceMap) {
        let amount = Amount { segments: 1, bytes };
        let cause = match cause {
            Cause::FirstVisit => return self.first_visits += amount,
            Cause::Differs(difference) => describe(difference),
            Cause::Unkept(obstacle) => obstacle.words().to_owned(),
        };
        let place = sources.position(start).map(|at| {
            let name = at.physical_path.file_name().unwrap_or_default();
            format!("{}:{}", name.display(), at.file.line_of(at.offset))
        });
        *self.repeated.entry(format!("{}: {cause}", place.unwrap_or_default())).or_default() += amount;
    }
}

fn describe(difference: Difference) -> String {
    // The number of a placeholder is not the same in any two units.
    let text = |name: ctyck_source::Name| String::from_utf8_lossy(name.prefix());
    match difference {
        Difference::Macro(name) => format!("the macro '{}' differs", text(name)),
        Difference::Declaration(name) => format!("the declaration of '{}' differs", text(name)),
        Difference::Tag(Some(name)) => format!("the tag '{}' differs", text(name)),
        Difference::Tag(None) => "a struct, union or enum differs".to_owned(),
        Difference::Path => "the path of a header differs".to_owned(),
        Difference::Other => "a pragma, a flag or the like differs".to_owned(),
    }
}

impl Obstacle {
    fn words(self) -> &'static str {
        match self {
            Obstacle::Finding => "it draws a finding",
            Obstacle::StateOfUnit => "it uses a macro of the main file, or asks about the unit",
            Obstacle::SplitDeclaration => "it ends inside a declaration",
        }
    }
}

impl AddAssign for Amount {
    fn add_assign(&mut self, other: Amount) {
        self.segments += other.segments;
        self.bytes += other.bytes;
    }
}

impl AddAssign<&SharingCounts> for SharingCounts {
    fn add_assign(&mut self, other: &SharingCounts) {
        let SharingCounts { units, main_file_bytes, replayed, replayed_in_trees, first_visits, repeated } = other;
        self.units += units;
        self.main_file_bytes += main_file_bytes;
        self.replayed += *replayed;
        self.replayed_in_trees += *replayed_in_trees;
        self.first_visits += *first_visits;
        for (cause, amount) in repeated {
            *self.repeated.entry(cause.clone()).or_default() += *amount;
        }
    }
}

impl Display for Amount {
    fn fmt(&self, to: &mut Formatter) -> fmt::Result {
        write!(to, "{} segments, {} bytes", self.segments, self.bytes)
    }
}

impl Display for SharingCounts {
    fn fmt(&self, to: &mut Formatter) -> fmt::Result {
        let mut all_repeated = Amount::default();
        for &amount in self.repeated.values() {
            all_repeated += amount;
        }
        writeln!(to, "units that share headers: {}, {} bytes", self.units, self.main_file_bytes)?;
        writeln!(to, "replayed: {}", self.replayed)?;
        writeln!(to, "of those, in whole include trees: {}", self.replayed_in_trees)?;
        writeln!(to, "checked for the first time: {}", self.first_visits)?;
        writeln!(to, "checked again: {all_repeated}")?;
        let mut causes = Vec::from_iter(&self.repeated);
        causes.sort_by_key(|&(cause, amount)| (Reverse(amount.bytes), cause));
        for (cause, Amount { segments, bytes }) in causes.into_iter().take(MAX_LISTED) {
            writeln!(to, "{bytes:>10} bytes in {segments:>4} checks of {cause}")?;
        }
        Ok(())
    }
}
