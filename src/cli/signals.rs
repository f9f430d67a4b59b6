//! Leaving no temporary file behind when the program is told to stop.

use crate::error::{Result, error};
use crate::table::abandon_outputs;

const INTERRUPTED: i32 = 130;

#[cfg(unix)]
pub fn watch() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // Catching SIGXFSZ turns a file size limit into an ordinary failed write.
    let watched =
        [SIGINT, SIGTERM, SIGQUIT, SIGXFSZ].into_iter().chain((!is_ignored(SIGHUP)).then_some(SIGHUP));
    let watcher = signal_hook::iterator::Signals::new(watched).and_then(|mut signals| {
        std::thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                abandon_outputs(|| std::process::exit(INTERRUPTED - SIGINT + signal));
            }
        })
    });
    watcher.map(drop).map_err(|cause| {
        error!("cannot watch for Ctrl-C: {cause}; raise the limits on threads and open files")
    })
}

/// `nohup` works by ignoring a signal, which watching it would undo.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only reads.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn watch() -> Result<()> {
    ctrlc::set_handler(|| abandon_outputs(|| std::process::exit(INTERRUPTED)))
        .map_err(|cause| error!("cannot watch for Ctrl-C: {cause}"))
}
