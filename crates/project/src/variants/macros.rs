//! Which macros a flag may change, and what each is in the build.

use ctyck_preprocess::MacroOption;
use rustc_hash::FxHashMap;

use super::condition::Condition;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Value {
    Undefined,
    Number(i64),
    /// Defined as something else, or as nothing.
    Text,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Owner {
    /// The flags decide it.
    Build,
    /// A file defines it unless a flag has.
    Default,
    /// A file of the project defines it, whatever the flags say.
    Project,
    /// The compiler's, the system's, or one that says which system this is.
    System,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Macro {
    pub value: Value,
    pub owner: Owner,
}

pub(super) type Definitions = FxHashMap<String, Macro>;

/// Names outside the reserved space by which code tells the system, or the C library's mode.
const SYSTEM_NAMES: &[&str] = &[
    "AIX",
    "AMIGA",
    "ANDROID",
    "BSD",
    "CYGWIN",
    "DARWIN",
    "DOS",
    "HPUX",
    "MACOSX",
    "MINGW",
    "MSDOS",
    "OS2",
    "SOLARIS",
    "UNDER_CE",
    "VMS",
    "WIN32",
    "WIN64",
    "WINDOWS",
    "WINNT",
    "hpux",
    "i386",
    "linux",
    "macintosh",
    "mips",
    "sgi",
    "sparc",
    "sun",
    "unix",
    "vax",
];

/// What one unit's conditions see.
pub(super) struct Macros<'a> {
    pub of_flags: FxHashMap<&'a str, Value>,
    pub of_main_file: Definitions,
    pub of_headers: &'a Definitions,
    /// Those of the compiler and of system headers, as one unit for this target has them at its end.
    pub of_system: &'a FxHashMap<String, Value>,
}

impl Macros<'_> {
    pub fn get(&self, name: &str) -> Macro {
        let in_file = self.of_main_file.get(name).or_else(|| self.of_headers.get(name)).copied();
        let by_flag = self.of_flags.get(name).copied();
        let is_reserved = matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]) || SYSTEM_NAMES.contains(&name);
        let mut found = match (in_file, by_flag, self.of_system.get(name)) {
            (Some(Macro { owner: Owner::Default, .. }), Some(value), _) if value != Value::Undefined => {
                Macro { value, owner: Owner::Default }
            }
            (Some(defined), ..) => defined,
            (None, Some(value), _) => Macro { value, owner: Owner::Build },
            (None, None, Some(&value)) => Macro { value, owner: Owner::System },
            (None, None, None) => Macro { value: Value::Undefined, owner: Owner::Build },
        };
        if is_reserved {
            found.owner = Owner::System;
        }
        found
    }
}

pub(super) fn value_of(body: &str) -> Value {
    Condition::integer_of(&[body.trim().as_bytes()]).map_or(Value::Text, Value::Number)
}

pub(super) fn of_flags(options: &[MacroOption]) -> FxHashMap<&str, Value> {
    let mut values = FxHashMap::default();
    for option in options {
        match option {
            MacroOption::Define(text) => {
                let (name, body) = text.split_once('=').unwrap_or((text, "1"));
                values.insert(name.split('(').next().unwrap_or(name), value_of(body));
            }
            MacroOption::Undefine(name) => _ = values.insert(name, Value::Undefined),
            MacroOption::Assert(_) => {}
        }
    }
    values
}
