//! A caller that breaks the rules gets a panic or a wrong value, and never undefined behaviour.

use std::cell::RefCell;
use std::sync::mpsc;
use std::thread;

use ctyck_scope::{BoundStep, Length, Scopes, Type};

use crate::{churn, complete, declare_struct, record, scopes};

/// Makes more permanent types than the first slab holds.
fn grow(scopes: &mut Scopes) {
    for length in 0..40 {
        scopes.types.array(scopes.types.int(), Length::Fixed(length));
    }
}

#[test]
#[should_panic = "a stale or foreign checkpoint"]
fn a_checkpoint_of_other_scopes_is_refused() {
    let mut other = scopes();
    grow(&mut other);
    let foreign = other.mark();
    let scopes = &mut scopes();
    let own = scopes.mark();
    scopes.roll_back(&own, &foreign);
}

#[test]
#[should_panic = "a stale or foreign checkpoint"]
fn a_checkpoint_whose_memory_is_released_is_refused() {
    let scopes = &mut scopes();
    let start = scopes.mark();
    grow(scopes);
    let stale = scopes.mark();
    scopes.roll_back(&start, &start);
    scopes.mark();
    scopes.roll_back(&start, &stale);
}

#[test]
#[should_panic = "a stale or foreign checkpoint"]
fn a_checkpoint_whose_names_are_undone_is_refused_as_a_state() {
    let scopes = &mut scopes();
    let start = scopes.mark();
    declare_struct(scopes, "undone");
    let memory = scopes.mark();
    scopes.roll_back(&start, &memory);
    scopes.roll_back(&memory, &memory);
}

#[test]
#[should_panic = "would release what its state refers to"]
fn a_rollback_cannot_release_what_its_names_mean() {
    let scopes = &mut scopes();
    let start = scopes.mark();
    declare_struct(scopes, "needed");
    let later = scopes.mark();
    scopes.roll_back(&later, &start);
}

#[test]
fn a_stale_or_foreign_recording_never_holds() {
    let other = &mut scopes();
    other.mark();
    let scopes = &mut scopes();
    let start = scopes.mark();
    let recording = record(scopes, grow);
    assert!(scopes.holds(&recording));
    assert!(!other.holds(&recording));
    scopes.roll_back(&start, &start);
    assert!(!scopes.holds(&recording));
}

#[test]
#[should_panic = "a stale or foreign recording"]
fn a_recording_is_not_replayed_into_other_scopes() {
    let first = &mut scopes();
    first.mark();
    let recording = record(first, |scopes| _ = declare_struct(scopes, "foreign"));
    scopes().replay(&recording);
}

#[test]
fn of_two_recordings_at_once_the_first_never_holds_and_the_second_sees_only_its_own_tags() {
    let first = &mut scopes();
    let second = &mut scopes();
    first.mark();
    second.mark();
    let (tag, _) = declare_struct(first, "first");
    first.begin_recording();
    second.begin_recording();
    complete(first, tag, first.types.int());
    let interrupted = first.end_recording();
    let whole = second.end_recording();
    assert!(!first.holds(&interrupted));
    assert!(second.holds(&whole));
}

#[test]
fn a_stale_list_reads_the_values_that_took_its_place() {
    let scopes = &mut scopes();
    let stale = scopes.types.store_all(&[BoundStep::Add, BoundStep::Subtract], true);
    let mut values = stale.iter();
    scopes.release();
    scopes.types.store(BoundStep::Multiply, true);
    assert_eq!(values.next(), Some(BoundStep::Multiply));
    assert_eq!(values.next(), Some(BoundStep::Subtract));
}

#[test]
fn a_type_outlives_its_scopes() {
    let int = scopes().types.int();
    churn(&mut scopes());
    assert_eq!(int.to_string(), "int");
}

/// Does its work when it is dropped.
struct AtExit(Option<Box<dyn FnOnce()>>);

impl Drop for AtExit {
    fn drop(&mut self) {
        if let Some(work) = self.0.take() {
            work();
        }
    }
}

/// Runs `prepare` on a new thread, and the closure that it returns in a destructor there. That destructor is registered
/// before the crate is used or after it, since destructors run in one order on some hosts and in the other on others.
fn at_thread_exit<F: FnOnce() -> String + 'static>(prepare: fn() -> F) -> [String; 2] {
    thread_local! {
        static AT_EXIT: RefCell<AtExit> = const { RefCell::new(AtExit(None)) };
    }
    [true, false].map(|is_registered_first| {
        let (sender, receiver) = mpsc::channel();
        let run = move || {
            if is_registered_first {
                AT_EXIT.with(|_| ());
            }
            let work = prepare();
            AT_EXIT.with_borrow_mut(|at_exit| at_exit.0 = Some(Box::new(move || sender.send(work()).unwrap())));
        };
        thread::spawn(run).join().unwrap();
        receiver.recv().unwrap()
    })
}

/// Uses the pool and the log of a recording.
fn recorded_pointer(scopes: &mut Scopes) -> Type {
    scopes.mark();
    let (tag, ty) = declare_struct(scopes, "late");
    record(scopes, |scopes| complete(scopes, tag, scopes.types.int()));
    scopes.types.pointer(ty)
}

#[test]
fn new_scopes_work_in_a_thread_locals_destructor() {
    let spellings = at_thread_exit(|| {
        recorded_pointer(&mut scopes());
        || recorded_pointer(&mut scopes()).to_string()
    });
    assert_eq!(spellings, ["struct late *"; 2]);
}

#[test]
fn scopes_kept_in_a_thread_local_work_in_its_destructor() {
    let spellings = at_thread_exit(|| {
        let mut scopes = scopes();
        move || {
            let pointer = recorded_pointer(&mut scopes);
            drop(scopes);
            pointer.to_string()
        }
    });
    assert_eq!(spellings, ["struct late *"; 2]);
}

#[test]
fn a_type_kept_in_a_thread_local_is_not_overwritten_by_another_thread() {
    let spellings = at_thread_exit(|| {
        let pointer = recorded_pointer(&mut scopes());
        move || {
            thread::spawn(|| grow(&mut scopes())).join().unwrap();
            pointer.to_string()
        }
    });
    assert_eq!(spellings, ["struct late *"; 2]);
}
