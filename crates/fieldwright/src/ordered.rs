//! Works on items in parallel and hands the results over in order, with a bounded number in flight.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How far each thread may run ahead of a slow item.
const AHEAD: usize = 32;
/// Readers recurse as deep as the nesting limit; every worker gets what a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

struct Results<R, S, B> {
    waiting: BTreeMap<usize, R>,
    next: usize,
    sink: S,
    stop: Option<B>,
    /// Whether the thread that takes items waits for room, which spares the others a system call.
    is_full: bool,
}

pub fn cores() -> NonZero<usize> {
    std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives what `sink` broke off with, if it did. Whichever thread finishes the next result in order
/// runs `sink`, so no result changes threads just to be written.
pub fn for_each<T, R: Send, B: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: NonZero<usize>,
    work: impl Fn(T) -> R + Sync,
    sink: impl FnMut(R) -> ControlFlow<B> + Send,
) -> Option<B> {
    let items = Mutex::new((items.fuse(), 0));
    let results = Mutex::new(Results { waiting: BTreeMap::new(), next: 0, sink, stop: None, is_full: false });
    let (room, window) = (Condvar::new(), jobs.get().saturating_mul(AHEAD));
    let take = || {
        let (items, taken) = &mut *lock(&items);
        let state = room.wait_while(lock(&results), |state| {
            state.is_full = state.stop.is_none() && *taken - state.next >= window;
            state.is_full
        });
        if state.ok()?.stop.is_some() {
            return None;
        }
        let item = items.next()?;
        *taken += 1;
        Some((*taken - 1, item))
    };
    let worker = || {
        while let Some((number, item)) = take() {
            let result = work(item);
            let state = &mut *lock(&results);
            state.waiting.insert(number, result);
            while state.stop.is_none()
                && let Some(result) = state.waiting.remove(&state.next)
            {
                state.next += 1;
                state.stop = (state.sink)(result).break_value();
            }
            if state.is_full {
                room.notify_all();
            }
        }
    };
    std::thread::scope(|scope| {
        // If the system gives fewer threads than asked for, those that exist do the work.
        let spawn = || std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        let _ = (1..jobs.get()).try_for_each(|_| spawn().map(drop));
        worker();
    });
    lock(&results).stop.take()
}
