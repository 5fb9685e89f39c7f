//! The library works while its thread is ending.

use std::cell::RefCell;
use std::sync::mpsc::{self, Sender};
use std::thread;

use ctyck_driver::{Options, Unit, check_text};

const SOURCE: &str = "struct box { int side; } boxes[3];\nint *first = boxes;\n";

fn check() -> Unit {
    check_text("box.c", SOURCE, &Options::default())
}

fn summary(unit: &Unit) -> (usize, Option<u64>) {
    (unit.findings().len(), unit.declaration("boxes").unwrap().ty.size())
}

/// When it is dropped, it reads the unit that it kept, and checks another.
struct Farewell {
    kept: Unit,
    summaries: Sender<(usize, Option<u64>)>,
}

impl Drop for Farewell {
    fn drop(&mut self) {
        self.summaries.send(summary(&self.kept)).unwrap();
        self.summaries.send(summary(&check())).unwrap();
    }
}

#[test]
fn a_thread_locals_destructor_can_read_a_unit_and_check_another() {
    thread_local! {
        static FAREWELL: RefCell<Option<Farewell>> = const { RefCell::new(None) };
    }
    // Destructors run in the order of their first use, or in the reverse, depending on the host.
    for is_registered_first in [true, false] {
        let (summaries, received) = mpsc::channel();
        let run = move || {
            if is_registered_first {
                FAREWELL.set(None);
            }
            let kept = check();
            FAREWELL.set(Some(Farewell { kept, summaries }));
        };
        thread::spawn(run).join().unwrap();
        assert_eq!(Vec::from_iter(received), [(1, Some(12)); 2]);
    }
}
