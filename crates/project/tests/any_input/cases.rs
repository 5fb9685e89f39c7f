//! Runs numbered cases of damaged input. `CTYCK_CASES=FIRST..END` chooses them; the default is a quick sample.

use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;

use ctyck_unit::with_large_stack;

use crate::mutator::Random;

/// So that a hang fails the test.
const TIMEOUT: Duration = Duration::from_secs(120);

fn chosen(sample: u64) -> Range<u64> {
    let Ok(chosen) = std::env::var("CTYCK_CASES") else { return 0..sample };
    let (first, end) = chosen.split_once("..").expect("CTYCK_CASES is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// `run` gives a report if the case shows a new fault.
pub fn run_cases(sample: u64, mut run: impl FnMut(&mut Random) -> Option<String> + Send + 'static) {
    let cases = chosen(sample);
    let (progress, watcher) = mpsc::channel();
    let mut current = cases.start;
    let worker = std::thread::spawn(move || {
        with_large_stack(|| {
            for case in cases {
                progress.send((case, run(&mut Random(case)))).unwrap();
            }
        });
    });
    let mut faults = 0;
    loop {
        match watcher.recv_timeout(TIMEOUT) {
            Ok((case, report)) => {
                current = case + 1;
                if let Some(report) = report {
                    println!("case {case}: {report}");
                    faults += 1;
                }
            }
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("case {current} hangs"),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    worker.join().unwrap_or_else(|_| panic!("case {current} panics"));
    assert_eq!(faults, 0, "kinds of fault");
}
