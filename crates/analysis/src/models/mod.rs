//! What the functions of the C library, POSIX and pthreads do, as data.
//!
//! A function with a model changes no memory but what the model says. One without is unknown, which is always safe.

mod iso;
mod posix;
mod threads;

use std::sync::LazyLock;

use ctyck_source::Name;
use rustc_hash::FxHashMap;

use crate::domain::Family;

pub(crate) struct Model {
    names: &'static [&'static str],
    /// Any further argument is a plain value, unless a format says otherwise.
    pub parameters: &'static [Parameter],
    pub behavior: Behavior,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Parameter {
    /// A number, or a pointer that is not kept or written through. The behavior may do more with it.
    Plain,
    String,
    /// So many bytes are read.
    Reads(Size),
    /// The function may write so many bytes.
    Writes(Size),
    /// It writes no more than so many bytes, and as a rule fewer.
    WritesAtMost(Size),
    /// It writes to the object.
    Output,
    OptionalOutput,
    /// It receives a pointer into the first argument.
    EndOfFirst,
    /// An open `FILE *` or `DIR *`.
    Stream,
    Descriptor,
    /// The library keeps it, or hands it to other code.
    Kept,
    PrintFormat,
    /// The arguments after it are written through.
    ScanFormat,
}

/// A number of bytes, by the arguments that give it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Size {
    Argument(u8),
    Product(u8, u8),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Behavior {
    /// It returns any value.
    Any,
    Between(i64, i64),
    /// It returns its first argument.
    First,
    /// It returns a pointer into its first argument.
    WithinFirst,
    /// It returns a pointer into its first argument, or null.
    Search,
    /// It returns a pointer to memory that only the library names, such as `errno`.
    Internal,
    /// Any code of the program may run, on this thread or on another.
    RunsOtherCode,

    Allocate(Size),
    AllocateZeroed(Size),
    AllocateOnStack,
    /// It returns a copy of the string that is its first argument.
    Duplicate,
    /// It returns a new block if this argument is null, and else that argument.
    AllocateIfNull(u8),
    /// It stores a new block through its first argument, and returns at least 0, or else returns -1.
    AllocateInto,
    Reallocate(Size),
    /// It returns a new resource of unknown size, or fails.
    Open(Family),
    Release(Family),

    /// `memcpy`.
    Copy,
    /// `memset`.
    Fill,
    Length,
    /// `strcpy`.
    CopyString,
    /// `strcat`.
    AppendString,
    /// It calls the argument `comparator` with pointers to elements of the argument `array`.
    Compare {
        array: u8,
        comparator: u8,
    },

    StartArguments,
    EndArguments,
    Lock,
    /// It returns 0 if it got the lock.
    TryLock,
    Unlock,
    /// It makes or destroys a lock.
    ResetLock,
    /// The argument after the routine is passed to it.
    StartThread {
        routine: u8,
    },
}

const fn model(names: &'static [&'static str], parameters: &'static [Parameter], behavior: Behavior) -> Model {
    Model { names, parameters, behavior }
}

impl Model {
    /// Whether a call has more than one outcome.
    pub fn may_fork(&self) -> bool {
        matches!(self.behavior, Behavior::Reallocate(_) | Behavior::AllocateInto | Behavior::TryLock)
    }
}

fn all() -> impl Iterator<Item = (&'static [u8], &'static Model)> {
    let models = [iso::MODELS, posix::MODELS, threads::MODELS].into_iter().flatten();
    models.flat_map(|model| model.names.iter().map(move |name| (name.as_bytes(), model)))
}

pub(crate) fn find(name: Name) -> Option<&'static Model> {
    static BY_NAME: LazyLock<FxHashMap<&[u8], &Model>> = LazyLock::new(|| all().collect());
    let name = name.prefix();
    BY_NAME.get(name.strip_prefix(b"__builtin_").unwrap_or(name)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_has_one_model_whose_sizes_name_its_parameters() {
        for (name, model) in all() {
            let name = String::from_utf8_lossy(name);
            assert_eq!(all().filter(|(other, _)| *other == name.as_bytes()).count(), 1, "{name}");
            for parameter in model.parameters {
                let (Parameter::Reads(size) | Parameter::Writes(size) | Parameter::WritesAtMost(size)) = *parameter
                else {
                    continue;
                };
                let (Size::Argument(last) | Size::Product(_, last)) = size;
                assert!(model.parameters.get(usize::from(last)) == Some(&Parameter::Plain), "{name}");
            }
        }
    }
}
