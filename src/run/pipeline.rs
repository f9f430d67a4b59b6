//! Jobs run in parallel, and their blocks are taken in order.
//!
//! There is no writer thread. A worker that finishes the block whose turn it is writes that block,
//! still in its cache, and any that were parked behind it. A worker that is too far ahead waits, so
//! memory stays flat however slowly the output drains.

use crate::error::{Error, Result, error};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Blocks in flight for each thread. More ride out uneven jobs, and cost memory.
const WINDOW_PER_THREAD: usize = 2;

thread_local! {
    static IS_ONE_OF_MANY: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread may hand work to rayon. A worker among others may not: while it waited, it
/// could pick up another worker, which would then wait for it.
pub fn may_share() -> bool {
    !IS_ONE_OF_MANY.get()
}

/// Maps in order, on several threads if this one [may share](may_share).
pub fn each<T: Sync, R: Send>(things: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    each_place(things.len(), &|place| work(&things[place]))
}

/// The work is `dyn`, here and in [`on_threads`], so that rayon's code is not compiled again for every caller.
fn each_place<R: Send>(count: usize, work: &(dyn Fn(usize) -> R + Sync)) -> Vec<R> {
    use rayon::prelude::*;
    match count > 1 && may_share() {
        true => (0..count).into_par_iter().map(work).collect(),
        false => (0..count).map(work).collect(),
    }
}

type Take<'a, B> = dyn FnMut(&mut B) -> Result<()> + Send + 'a;

struct Pipeline<'a, B> {
    state: Mutex<State<B>>,
    changed: Condvar,
    take: Mutex<&'a mut Take<'a, B>>,
}

struct State<B> {
    /// The job whose block is being taken, or is awaited.
    turn: usize,
    parked: BTreeMap<usize, Result<B>>,
    spare: Vec<B>,
    failure: Option<Error>,
}

/// A job's way out.
pub struct Outlet<'p, 'a, B> {
    pub block: B,
    job: usize,
    pipeline: &'p Pipeline<'a, B>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<B> Outlet<'_, '_, B> {
    /// Waits for this job's turn and hands over the block so far, so that a job of any size fits in memory.
    pub fn spill(&mut self) -> Result<()> {
        drop(self.pipeline.wait_for(self.job)?);
        lock(&self.pipeline.take)(&mut self.block)
    }
}

impl<B> Pipeline<'_, B> {
    fn wait_for(&self, turn: usize) -> Result<MutexGuard<'_, State<B>>> {
        let state =
            self.changed.wait_while(lock(&self.state), |state| state.turn < turn && state.failure.is_none());
        let state = state.unwrap_or_else(PoisonError::into_inner);
        state.failure.clone().map_or(Ok(state), Err)
    }

    fn deliver(&self, job: usize, block: Result<B>) {
        let mut state = lock(&self.state);
        state.parked.insert(job, block);
        let mut turn = job;
        while state.turn == turn
            && let Some(block) = state.parked.remove(&turn)
        {
            drop(state);
            let taken = block.and_then(|mut block| lock(&self.take)(&mut block).map(|()| block));
            state = lock(&self.state);
            match taken {
                Ok(block) => {
                    state.spare.push(block);
                    state.turn += 1;
                }
                Err(failure) => state.failure = Some(failure),
            }
            turn += 1;
            self.changed.notify_all();
        }
    }
}

/// Ends a thread's time as a worker, and wakes the others if it panics.
struct Alarm<'p, 'a, B>(&'p Pipeline<'a, B>);

impl<B> Drop for Alarm<'_, '_, B> {
    fn drop(&mut self) {
        IS_ONE_OF_MANY.set(false);
        if std::thread::panicking() {
            lock(&self.0.state).failure = Some(error!("a worker panicked"));
            self.0.changed.notify_all();
        }
    }
}

/// Runs `work` on each job, with one scratch value for each thread, and gives `take` the blocks in job order.
///
/// `take` must leave a block empty. The error returned is the first in job order. Workers block, so
/// neither function may use rayon itself unless [`may_share`] says so.
pub fn in_order<J: Send, S: Default, B: Clone + Send + Sync>(
    jobs: impl Iterator<Item = J> + Send,
    empty: &B,
    work: impl Fn(J, &mut S, &mut Outlet<B>) -> Result<()> + Sync,
    mut take: impl FnMut(&mut B) -> Result<()> + Send,
) -> Result<()> {
    let mut jobs = itertools::peek_nth(jobs.fuse().enumerate());
    let is_alone = jobs.peek_nth(1).is_none() && may_share();
    let (jobs, threads) = (Mutex::new(jobs), if is_alone { 1 } else { rayon::current_num_threads() });
    let state = Mutex::new(State { turn: 0, parked: BTreeMap::new(), spare: Vec::new(), failure: None });
    let pipeline = Pipeline { state, changed: Condvar::new(), take: Mutex::new(&mut take) };
    let worker = || -> Option<()> {
        let (mut scratch, _alarm) = (S::default(), Alarm(&pipeline));
        IS_ONE_OF_MANY.set(!is_alone);
        loop {
            let (job, input) = lock(&jobs).next()?;
            let spare = pipeline.wait_for(job.saturating_sub(WINDOW_PER_THREAD * threads)).ok()?.spare.pop();
            let mut outlet =
                Outlet { block: spare.unwrap_or_else(|| empty.clone()), job, pipeline: &pipeline };
            let result = work(input, &mut scratch, &mut outlet);
            pipeline.deliver(job, result.map(|()| outlet.block));
        }
    };
    on_threads(threads, &|| _ = worker());
    lock(&pipeline.state).failure.take().map_or(Ok(()), Err)
}

fn on_threads(threads: usize, worker: &(dyn Fn() + Sync)) {
    rayon::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| worker())));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::bail;

    /// Job `n` yields `n` twice, spilling in between on every third; from `failing` on, jobs fail.
    fn run(threads: usize, failing: u32) -> (Vec<u32>, Result<()>) {
        let mut taken = Vec::new();
        let work = |job: u32, (): &mut (), outlet: &mut Outlet<Vec<u32>>| {
            if job >= failing {
                bail!("job {job}");
            }
            outlet.block.push(job);
            if job.is_multiple_of(3) {
                outlet.spill()?;
            }
            outlet.block.push(job);
            Ok(())
        };
        let take = |block: &mut Vec<u32>| {
            taken.append(block);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let result = pool.install(|| in_order(0..500, &Vec::new(), work, take));
        (taken, result)
    }

    #[test]
    fn blocks_and_errors_come_in_job_order() {
        let twice = |jobs| (0..jobs).flat_map(|job| [job, job]).collect::<Vec<_>>();
        for threads in [1, 2, 7] {
            let (taken, result) = run(threads, u32::MAX);
            assert_eq!((taken, result.is_ok()), (twice(500), true));
            let (taken, result) = run(threads, 200);
            assert_eq!((taken, result.unwrap_err().to_string()), (twice(200), "job 200".into()));
        }
    }
}
