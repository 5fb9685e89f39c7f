//! What one header leaves to the next, and what the unit gives a header to read. Every access to it is logged.

use std::ffi::OsString;
use std::rc::Rc;

use ctyck_source::{Difference, Name, Recorded, Tracked, TrackedRecording};

use crate::Config;
use crate::macros::{Counter, CounterRecording, MacroRecording, Macros};
use crate::pragma::Pragmas;

#[derive(Default)]
pub(crate) struct RecordedState {
    pub macros: Macros,
    pub counter: Counter,
    pub pragmas: Tracked<Rc<Pragmas>>,
    pub flags: Tracked<Rc<UnitFlags>>,
    /// The path of the file being read, as the compiler would spell it.
    pub file_name: Tracked<Rc<OsString>>,
}

/// The flags that change what a header does, other than through its macros, and that may differ from unit to unit.
#[derive(PartialEq, Eq, Default)]
pub(crate) struct UnitFlags {
    pub has_openmp: bool,
    /// Each `OLD=NEW` of `-fmacro-prefix-map` and `-ffile-prefix-map`, for `__FILE__`.
    pub prefix_maps: Vec<String>,
}

impl UnitFlags {
    fn new(flags: &[String]) -> UnitFlags {
        let prefix_map = |flag: &String| {
            let map = flag.strip_prefix("-fmacro-prefix-map=").or(flag.strip_prefix("-ffile-prefix-map="));
            map.map(String::from)
        };
        UnitFlags {
            has_openmp: flags.iter().any(|flag| flag.starts_with("-fopenmp") || flag == "-fopenacc"),
            prefix_maps: flags.iter().filter_map(prefix_map).collect(),
        }
    }
}

pub(crate) struct StateRecording {
    macros: MacroRecording,
    counter: CounterRecording,
    pragmas: TrackedRecording<Rc<Pragmas>>,
    flags: TrackedRecording<Rc<UnitFlags>>,
    file_name: TrackedRecording<Rc<OsString>>,
}

impl RecordedState {
    pub fn begin_unit(&mut self, config: &Config, counts_macro_uses: bool) {
        // The file's name is set at each boundary.
        let RecordedState { macros, counter, pragmas, flags, file_name: _ } = self;
        macros.begin_unit((!config.is_preprocessed).then_some(config.target.compiler), counts_macro_uses);
        counter.begin_unit();
        pragmas.set(Rc::default());
        flags.set(Rc::new(UnitFlags::new(&config.macro_flags)));
    }

    pub fn difference(&self, recording: &StateRecording) -> Option<Difference> {
        if !self.counter.holds(&recording.counter) {
            Some(Difference::Macro(Name::new("__COUNTER__")))
        } else if !self.file_name.holds(&recording.file_name) {
            Some(Difference::Path)
        } else {
            self.macros.first_difference(&recording.macros).map(Difference::Macro)
        }
    }
}

impl Recorded for RecordedState {
    type Recording = StateRecording;

    fn begin_recording(&mut self) {
        let RecordedState { macros, counter, pragmas, flags, file_name } = self;
        macros.begin_recording();
        counter.begin_recording();
        pragmas.begin_recording();
        flags.begin_recording();
        file_name.begin_recording();
    }

    fn end_recording(&mut self) -> Option<StateRecording> {
        let macros = self.macros.end_recording();
        let counter = self.counter.end_recording();
        let pragmas = self.pragmas.end_recording();
        let flags = self.flags.end_recording();
        let file_name = self.file_name.end_recording();
        let recording = StateRecording {
            macros: macros?,
            counter: counter?,
            pragmas: pragmas?,
            flags: flags?,
            file_name: file_name?,
        };

        // The id of a macro of the main file will come to mean another.
        let all_pragmas = recording.pragmas.read.iter().chain(&recording.pragmas.written);
        let mut pushed = all_pragmas.flat_map(|pragmas| pragmas.pushed_macros.values().flatten());
        let is_lasting = pushed.all(|&id| self.macros.is_lasting(id));
        is_lasting.then_some(recording)
    }

    fn holds(&self, recording: &StateRecording) -> bool {
        let StateRecording { macros, counter, pragmas, flags, file_name } = recording;
        self.counter.holds(counter)
            && self.pragmas.holds(pragmas)
            && self.flags.holds(flags)
            && self.file_name.holds(file_name)
            && self.macros.holds(macros)
    }

    fn replay(&mut self, recording: &StateRecording) {
        let StateRecording { macros, counter, pragmas, flags, file_name } = recording;
        self.macros.replay(macros);
        self.counter.replay(counter);
        self.pragmas.replay(pragmas);
        self.flags.replay(flags);
        self.file_name.replay(file_name);
    }
}
