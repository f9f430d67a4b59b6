//! The options for how the work is done.

use super::values::count_in;
use crate::error::{Result, error};
use crate::limits;
use crate::request::form::{Form, Options};
use crate::run::Shard;
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

pub struct RunOptions {
    pub threads: Option<u16>,
    pub quiet: bool,
}

impl Options for RunOptions {
    fn read(form: &mut Form) -> Self {
        form.heading("Run");
        Self {
            threads: form
                .flag("threads", "N", "Threads to work on [default: one for each core]")
                .one(count_in(1..=limits::THREADS as u16)),
            quiet: form.switch("quiet", "Show no progress, notes or summary; only warnings and errors"),
        }
    }
}

pub fn read_shard(form: &mut Form) -> Shard {
    let help = "Write only part I of N, counting from 1; together the parts are the whole table";
    form.flag("shard", "I/N", help).one(str::parse).unwrap_or(Shard::WHOLE)
}

pub fn thread_pool<T>(
    threads: Option<u16>,
    build: fn(ThreadPoolBuilder) -> Result<T, ThreadPoolBuildError>,
) -> Result<T> {
    build(ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()))
        .map_err(|cause| error!("cannot start the threads: {cause}; lower --threads"))
}
