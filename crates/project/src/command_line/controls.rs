//! Works out each rule's setting once for a run of entries with the same warning options.

use ctyck_diagnostics::{Control, WarningFlags};
use ctyck_target::{Family, Standard};

#[derive(Default)]
pub(crate) struct Controls {
    last: Option<Resolved>,
}

struct Resolved {
    flags: WarningFlags,
    compiler: (Standard, Family, u32),
    control: Control,
}

impl Controls {
    pub fn resolve(&mut self, flags: &WarningFlags, standard: Standard, family: Family, major_version: u32) -> Control {
        let compiler = (standard, family, major_version);
        self.last.take_if(|last| last.compiler != compiler || last.flags != *flags);
        let resolve =
            || Resolved { flags: flags.clone(), compiler, control: flags.resolve_for(standard, family, major_version) };
        self.last.get_or_insert_with(resolve).control.clone()
    }
}
