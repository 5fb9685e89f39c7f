//! Runs a job for each function on threads, each after those that it depends on.

use std::sync::{Condvar, Mutex};
use std::thread;

use super::{CallGraph, Program};

struct Queue {
    ready: Vec<usize>,
    /// For each function, how many of its dependencies are not done.
    awaited: Vec<u32>,
    remaining: usize,
    sleepers: usize,
}

/// `work` takes a thread's own buffers and a function's number, and must not panic. The calling thread works too.
pub(crate) fn run_in_order<Buffers: Default>(
    program: &Program,
    graph: &CallGraph,
    thread_count: usize,
    work: impl Fn(&mut Buffers, usize) + Sync,
) {
    let count = graph.functions.len();
    let mut users = vec![Vec::new(); count];
    let mut awaited = vec![0; count];
    for (number, dependencies) in graph.dependencies.iter().enumerate() {
        for dependency in dependencies.iter().filter(|dependency| dependency.is_earlier) {
            users[program.number(dependency.function)].push(number);
            awaited[number] += 1;
        }
    }
    let ready = (0..count).rev().filter(|&number| awaited[number] == 0).collect();
    let queue = Mutex::new(Queue { ready, awaited, remaining: count, sleepers: 0 });
    let has_news = Condvar::new();
    let serve = || {
        let mut buffers = Buffers::default();
        let mut locked = queue.lock().expect("no job panics");
        while locked.remaining > 0 {
            let Some(number) = locked.ready.pop() else {
                locked.sleepers += 1;
                locked = has_news.wait(locked).expect("no job panics");
                locked.sleepers -= 1;
                continue;
            };
            drop(locked);
            work(&mut buffers, number);
            locked = queue.lock().expect("no job panics");
            locked.remaining -= 1;
            for &user in &users[number] {
                locked.awaited[user] -= 1;
                if locked.awaited[user] == 0 {
                    locked.ready.push(user);
                }
            }
            // This thread takes one of the ready jobs itself.
            if locked.sleepers > 0 && (locked.ready.len() > 1 || locked.remaining == 0) {
                has_news.notify_all();
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread_count {
            // The share of a thread that the system refuses falls to the others.
            if thread::Builder::new().spawn_scoped(scope, serve).is_err() {
                break;
            }
        }
        serve();
    });
}
