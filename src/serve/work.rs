//! Working on one question: on threads of its own, and only while someone waits for it.

use super::http::{Reply, Status, has_left};
use super::semaphore::Semaphore;
use crate::limits;
use crate::run::Progress;
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

const GLANCE: Duration = Duration::from_millis(50);

/// Stops work that nobody wants any more.
#[derive(Default)]
pub struct Cancellation(AtomicBool);

impl Cancellation {
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }
}

impl Progress for Cancellation {
    fn should_stop(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// In a shared pool, a quick question would queue behind a slow one. `None` if there are no threads to be had.
pub fn in_own_pool<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    Some(pool.build().ok()?.install(work))
}

pub fn reply(
    client: &TcpStream,
    permits: &Semaphore,
    work: impl FnOnce(&dyn Progress) -> Reply + Send + 'static,
) -> Reply {
    let Some(permit) = permits.take() else {
        return Reply::refusal(Status::Busy, "too many questions are being worked on; ask again in a moment");
    };
    let ((sender, receiver), cancellation) = (channel(), Arc::new(Cancellation::default()));
    let progress = cancellation.clone();
    let worker = move || {
        let reply = in_own_pool(|| work(&*progress));
        drop(permit);
        reply.map(|reply| sender.send(reply));
    };
    // With no thread the sender is dropped, which the loop reports.
    thread::Builder::new().spawn(worker).ok();
    let started = Instant::now();
    while started.elapsed().as_secs() < limits::QUESTION_SECONDS {
        match receiver.recv_timeout(GLANCE) {
            Ok(reply) => return reply,
            Err(RecvTimeoutError::Disconnected) => {
                return Reply::refusal(Status::Fault, "the work failed; see the terminal");
            }
            Err(RecvTimeoutError::Timeout) if has_left(client) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    cancellation.cancel();
    let message = format!(
        "the question is past the limit of {} seconds; run its command instead",
        limits::QUESTION_SECONDS
    );
    Reply::refusal(Status::Late, &message)
}
