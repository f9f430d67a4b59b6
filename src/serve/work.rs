//! Working on one question: on threads of its own, and only while someone waits for it.

use super::http::{Reply, Status, has_left};
use super::seats::Seats;
use crate::error::Result;
use crate::limits;
use crate::run::Progress;
use serde_json::Value;
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

const GLANCE: Duration = Duration::from_millis(50);

/// Stops work that nobody wants any more.
#[derive(Default)]
pub struct Brake(AtomicBool);

impl Brake {
    pub fn pull(&self) {
        self.0.store(true, Relaxed);
    }
}

impl Progress for Brake {
    fn should_stop(&self) -> bool {
        self.0.load(Relaxed)
    }
}

pub fn reply(
    client: &TcpStream,
    seats: &Seats,
    work: impl FnOnce(&dyn Progress) -> Result<Value> + Send + 'static,
) -> Reply {
    let Some(seat) = seats.take() else {
        return Reply::refusal(Status::Busy, "too many questions are being worked on; ask again in a moment");
    };
    let ((sender, receiver), brake) = (channel(), Arc::new(Brake::default()));
    let progress = brake.clone();
    let worker = move || {
        // In a shared pool, a quick question would queue behind a slow one.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
        let result = pool.build().map(|pool| pool.install(|| work(&*progress)));
        drop(seat);
        result.map(|result| sender.send(result).ok()).ok();
    };
    // With no thread the sender is dropped, which the loop reports.
    thread::Builder::new().spawn(worker).ok();
    let started = Instant::now();
    while started.elapsed().as_secs() < limits::QUESTION_SECONDS {
        match receiver.recv_timeout(GLANCE) {
            Ok(Ok(answer)) => return Reply::json(Status::Fine, &answer),
            Ok(Err(error)) => return Reply::refusal(Status::BadRequest, &error.to_string()),
            Err(RecvTimeoutError::Disconnected) => {
                return Reply::refusal(Status::Fault, "the work failed; see the terminal");
            }
            Err(RecvTimeoutError::Timeout) if has_left(client) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    brake.pull();
    let message = format!(
        "the question is past the limit of {} seconds; ask it on the command line",
        limits::QUESTION_SECONDS
    );
    Reply::refusal(Status::Late, &message)
}
