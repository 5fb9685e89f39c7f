//! The first line of each report. It names the value, what is wrong with it, and the line where that began.

use ctyck_ir::Op;

use super::naming::{Namer, text};
use super::{Point, Results};
use crate::domain::Family;
use crate::fault::{Fault, FaultKind, Loss, NonHeap, NullSource, NullableUse, Overrun};
use crate::program::FunctionId;
use crate::shape::View;

pub(super) struct Words<'w> {
    pub results: Results<'w>,
    pub function: FunctionId,
    pub fault: &'w Fault,
    pub is_thread_routine: bool,
}

pub(super) fn released(family: Family) -> &'static str {
    if matches!(family, Family::Heap | Family::Stack) { "freed" } else { "closed" }
}

fn resource(family: Family) -> &'static str {
    match family {
        Family::Heap | Family::Stack => "memory",
        Family::Stream | Family::Pipe => "stream",
        Family::Directory => "directory stream",
        Family::Descriptor => "file descriptor",
    }
}

fn releaser(family: Family) -> &'static str {
    match family {
        Family::Heap | Family::Stack => "free",
        Family::Stream => "fclose",
        Family::Pipe => "pclose",
        Family::Directory => "closedir",
        Family::Descriptor => "close",
    }
}

fn bytes(count: i64) -> String {
    if count == 1 { "1 byte".to_owned() } else { format!("{count} bytes") }
}

fn quoted_or(name: Option<String>, otherwise: &str) -> String {
    name.map_or_else(|| otherwise.to_owned(), |name| format!("'{name}'"))
}

impl Words<'_> {
    pub fn namer(&self, function: FunctionId) -> Namer<'_> {
        let (part, code) = self.results.program.code(function);
        Namer { chunk: &part.chunk, code }
    }

    fn own(&self) -> Namer<'_> {
        self.namer(self.function)
    }

    fn subject_name(&self) -> Option<String> {
        self.own().subject(self.fault.subject, self.fault.site.position)
    }

    fn subject(&self) -> String {
        quoted_or(self.subject_name(), "a pointer")
    }

    fn accessed(&self) -> String {
        quoted_or(self.own().accessed(self.fault.site.position), "an access")
    }

    /// The function in which the fault happens, if that is not this one.
    fn callee(&self) -> Option<String> {
        let namer = self.own();
        let Op::Call { callee, .. } = namer.code.instructions[self.fault.site.position as usize].op else {
            return None;
        };
        let is_the_callee = self.fault.subject.operand == Some(callee);
        if is_the_callee { None } else { Some(quoted_or(namer.callee(self.fault.site.position), "the callee")) }
    }

    fn origin_line(&self) -> u32 {
        let point = self.fault.origin.map(|origin| Point { function: self.function, position: origin.position });
        point.and_then(|point| self.results.place(point)).map_or(0, |place| place.line)
    }

    fn origin_callee(&self) -> String {
        quoted_or(self.fault.origin.and_then(|origin| self.own().callee(origin.position)), "the callee")
    }

    pub fn message(&self) -> String {
        let subject = self.subject();
        let line = self.origin_line();
        let by = self.origin_callee();
        match self.fault.kind {
            FaultKind::Null { source, .. } => self.null(source == NullSource::Test),
            FaultKind::PossibleNull { .. } => {
                format!("{subject} is used with no test of whether {by} failed at line {line}")
            }
            FaultKind::Nullable(used_as) => self.nullable(used_as),
            FaultKind::NullResult => {
                let result = quoted_or(self.subject_name(), "the result");
                format!("{result} is null, but '{}' is declared never to return null", self.own_name())
            }
            FaultKind::PastCount(counter) => {
                let accessed = self.accessed();
                format!("{accessed} lies past the elements that '{}' counts", text(counter))
            }
            FaultKind::TestAfterUse => format!("{subject} is tested for null after it was dereferenced at line {line}"),
            FaultKind::UseAfterRelease(family) => {
                format!("{subject} is used after {by} {} it at line {line}", released(family))
            }
            FaultKind::DoubleRelease(family) => {
                format!("{subject} is {0} again after {by} {0} it at line {line}", released(family))
            }
            FaultKind::ReleaseOfNonHeap(what) => match what {
                NonHeap::Variable(Some(name)) => {
                    format!("{subject} is freed, but it points to the variable '{}'", text(name))
                }
                NonHeap::Variable(None) | NonHeap::Stack => {
                    format!("{subject} is freed, but it does not point to the heap")
                }
                NonHeap::Literal => format!("{subject} is freed, but it points to a string literal"),
                NonHeap::Inner(offset) => {
                    format!("{subject} is freed, but it is at offset {offset} of the block from line {line}")
                }
            },
            FaultKind::WrongRelease { allocated, released } => {
                format!(
                    "{subject} is released with '{}', but what {by} gave at line {line} needs '{}'",
                    releaser(released),
                    releaser(allocated)
                )
            }
            FaultKind::Leak(family, loss) => self.leak(family, loss),
            FaultKind::ArgumentListLeak => format!("{} needs 'va_end' before this return", self.lock_name()),
            FaultKind::OutOfBounds { is_write, overrun } => self.out_of_bounds(is_write, overrun),
            FaultKind::IndexOutOfBounds { index, length } => {
                let accessed = self.accessed();
                format!("{accessed} has index {index} in an array of {length} elements")
            }
            FaultKind::AllocationSize { bytes: size, ty } => {
                let needed = self.own().chunk[ty].size.unwrap_or(0);
                format!("{by} allocates {} for '{}', which needs {needed}", bytes(size), self.own().type_name(ty))
            }
            FaultKind::Uninitialized { is_pointee } => match self.callee().filter(|_| is_pointee) {
                Some(callee) => format!("{callee} reads what {subject} points to, which is uninitialized"),
                None => format!("{} is read while it is uninitialized", quoted_or(self.subject_name(), "a value")),
            },
            FaultKind::StaleUse => format!("{subject} points to a local variable of {by}, which has returned"),
            FaultKind::StaleResult(variable) => {
                let name = variable.and_then(|variable| self.own().expression(variable, 0, 0));
                format!("the result points to {}, which ends with this call", quoted_or(name, "the stack"))
            }
            FaultKind::WriteToLiteral => match self.callee() {
                Some(callee) => format!("{callee} writes to the string literal that it is passed"),
                None => format!("{subject} points to a string literal, which is written to"),
            },
            FaultKind::DivisionByZero => {
                let divisor = quoted_or(self.subject_name(), "a value");
                match self.callee() {
                    Some(callee) => format!("{callee} divides by {divisor}, which is zero"),
                    None => format!("division by {divisor}, which is zero here"),
                }
            }
            FaultKind::LockedTwice => format!("{} is locked again while it is held from line {line}", self.lock_name()),
            FaultKind::UnlockedTwice => format!("{} is unlocked again after line {line}", self.lock_name()),
            FaultKind::UnlockedUnheld => format!("{} is unlocked by a thread that has not locked it", self.lock_name()),
            FaultKind::HeldAtExit if self.is_thread_routine => {
                format!("the thread ends while {} is held from line {line}", self.lock_name())
            }
            FaultKind::HeldAtExit => {
                format!(
                    "{} is still held from line {line} at this return, though other paths unlock it",
                    self.lock_name()
                )
            }
            FaultKind::WrongType { actual, view, callback } => {
                self.wrong_type(self.own().type_name(actual), view, callback)
            }
            FaultKind::WrongSignature(function) => {
                let namer = self.own();
                let pointer = self.fault.subject.operand;
                let ty = pointer.map(|pointer| namer.type_name(namer.code[pointer].ty)).unwrap_or_default();
                let name = text(self.results.program.name(function));
                format!("'{name}' is called through '{ty}', which has other parameters")
            }
        }
    }

    fn null(&self, is_tested: bool) -> String {
        let line = self.origin_line();
        let origin = self.fault.origin.filter(|origin| origin.position != self.fault.site.position);
        let reason = match origin.map(|origin| self.own().code.instructions[origin.position as usize].op) {
            None => String::new(),
            Some(_) if is_tested => format!(", as the test at line {line} found"),
            Some(Op::Call { .. }) => format!(", as {} gave it at line {line}", self.origin_callee()),
            Some(_) => format!(", as it was set at line {line}"),
        };
        let subject = self.subject();
        match (self.callee(), self.subject_name()) {
            (Some(callee), None) => format!("{callee} dereferences a null pointer"),
            (Some(callee), Some(_)) => format!("{callee} dereferences {subject}, which is null{reason}"),
            (None, _) => format!("{subject} is dereferenced, but it is null{reason}"),
        }
    }

    fn own_name(&self) -> String {
        text(self.results.program.name(self.function))
    }

    fn nullable(&self, used_as: NullableUse) -> String {
        let subject = self.subject();
        let what = match (used_as, self.callee()) {
            (NullableUse::Result, _) => {
                format!("{subject} is returned from '{}', which never returns null,", self.own_name())
            }
            (_, Some(callee)) => format!("{subject} is passed to {callee}, which needs an object,"),
            (_, None) => format!("{subject} is dereferenced"),
        };
        match self.fault.origin {
            Some(_) => format!("{what} with no test of the '_Nullable' result of {}", self.origin_callee()),
            None => format!("{what} with no test, though it is '_Nullable'"),
        }
    }

    fn leak(&self, family: Family, loss: Loss) -> String {
        let line = self.origin_line();
        let by = self.origin_callee();
        let noun = resource(family);
        let what = match self.fault.origin.and_then(|origin| self.own().destination(origin.position, family)) {
            Some(name) => format!("the {noun} in '{name}', from {by} at line {line},"),
            None => format!("the {noun} from {by} at line {line}"),
        };
        match loss {
            Loss::Return => format!("{what} leaks at this return"),
            Loss::Overwrite => format!("{what} leaks here, where the last reference to it is lost"),
            Loss::EndOfRound => format!("{what} leaks at the end of the loop's round"),
            Loss::Unused => format!("{what} leaks, since nothing keeps it"),
        }
    }

    fn out_of_bounds(&self, is_write: bool, overrun: Overrun) -> String {
        let object = quoted_or(self.subject_name(), "an object");
        let verb = if is_write { "writes" } else { "reads" };
        let who = self.callee().unwrap_or_else(|| self.accessed());
        match overrun {
            Overrun::Exact { offset, size, extent } => {
                format!("{who} {verb} {} at offset {offset}, outside the {} of {object}", bytes(size), bytes(extent))
            }
            Overrun::PastEnd(excess) => format!("{who} {verb} {} past the end of {object}", bytes(excess)),
            Overrun::BeforeStart(distance) => format!("{who} {verb} {} before the start of {object}", bytes(distance)),
        }
    }

    /// By the argument of the call that took it, or else of the one that is at fault.
    fn lock_name(&self) -> String {
        let site =
            if self.fault.is_omission() { self.fault.origin.unwrap_or(self.fault.site) } else { self.fault.site };
        let last = self.results.chain(self.function, site).pop();
        quoted_or(last.and_then(|point| self.namer(point.function).first_argument(point.position)), "a lock")
    }

    fn wrong_type(&self, actual: String, view: View, callback: Option<FunctionId>) -> String {
        let subject = self.subject();
        let taken = view.record.map_or_else(|| view.shape.description(), |(name, _)| format!("a '{}'", text(name)));
        let user =
            callback.map(|function| format!("'{}'", text(self.results.program.name(function)))).or(self.callee());
        let is_misplaced = view.record.is_some_and(|(name, _)| actual.rsplit(' ').next() == Some(&text(name)));
        match user {
            _ if is_misplaced => format!("{subject} points into '{actual}', but at another member than is assumed"),
            Some(user) => format!("{subject} points to '{actual}', but {user} uses that as {taken}"),
            None => format!("{subject} points to '{actual}', but is used as {taken}"),
        }
    }
}
