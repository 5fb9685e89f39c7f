//! The time and memory of a set of commands.

use std::io;
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Figures {
    pub time: Duration,
    /// Of the largest process.
    pub peak_kib: u64,
}

/// Fails if any command does.
pub fn measure(commands: &mut [Command], at_once: usize, runs: u32) -> io::Result<Figures> {
    let (mut times, mut peak_kib) = (Vec::new(), 0);
    for _ in 0..runs {
        let (queue, started) = (Mutex::new(commands.iter_mut()), Instant::now());
        let work =
            || std::iter::from_fn(|| queue.lock().ok()?.next()).try_fold(0, |peak, next| Ok(run(next)?.max(peak)));
        let peaks: io::Result<Vec<u64>> = std::thread::scope(|scope| {
            let workers = Vec::from_iter((0..at_once).map(|_| scope.spawn(work)));
            workers.into_iter().map(|worker| worker.join().expect("a worker does not panic")).collect()
        });
        times.push(started.elapsed());
        peak_kib = peaks?.into_iter().fold(peak_kib, u64::max);
    }
    Ok(Figures { time: median(&mut times), peak_kib })
}

pub fn median(times: &mut [Duration]) -> Duration {
    times.sort();
    times[times.len() / 2]
}

#[cfg(not(unix))]
fn run(_: &mut Command) -> io::Result<u64> {
    Err(io::Error::other("a process's memory is measured only on Unix"))
}

/// Gives the peak memory in KiB.
#[cfg(unix)]
fn run(command: &mut Command) -> io::Result<u64> {
    use std::process::Stdio;

    let id = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.id();
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is a value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers lead to live locals, and nothing else waits for this child.
    if unsafe { libc::wait4(id as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    if status != 0 {
        return Err(io::Error::other(format!("{} refused a file", command.get_program().display())));
    }
    Ok(usage.ru_maxrss as u64)
}
