//! Running long work: the ordered parallel pipeline, shards and progress.

mod pipeline;
mod progress;
mod shard;

pub use pipeline::{Outlet, each, in_order, may_share};
pub use progress::{Hushed, Progress, Silent, go_on, step};
pub use shard::{Part, Shard, pieces};
