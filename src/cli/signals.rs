//! Leaving no temporary file behind when the program is told to stop.

use super::progress;
use crate::error::{Result, error};
use crate::table::abandon_outputs;

const INTERRUPTED: i32 = 130;

#[cfg(unix)]
pub fn watch() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};

    // Schedulers send the last three as a job's time runs out.
    let heeded = [SIGINT, SIGHUP, SIGQUIT, SIGXCPU, SIGUSR1, SIGUSR2]
        .into_iter()
        .filter(|&signal| !is_ignored(signal));
    // Catching SIGXFSZ turns a file size limit into an ordinary failed write.
    let watched = heeded.chain([SIGTERM, SIGXFSZ]);
    let watcher = signal_hook::iterator::Signals::new(watched).and_then(|mut signals| {
        std::thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                abandon_outputs(|| {
                    progress::clear_for_good();
                    // A shell leaves its loop only if the command died of the signal itself.
                    if signal == SIGINT {
                        signal_hook::low_level::emulate_default_handler(signal).ok();
                    }
                    std::process::exit(INTERRUPTED - SIGINT + signal)
                });
            }
        })
    });
    watcher.map(drop).map_err(|cause| {
        error!("cannot watch for Ctrl-C: {cause}; raise the limits on threads and open files")
    })
}

/// `nohup` and a script's `&` work by ignoring a signal, which watching it would undo.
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
    let stop = || {
        progress::clear_for_good();
        std::process::exit(INTERRUPTED)
    };
    ctrlc::set_handler(move || abandon_outputs(stop))
        .map_err(|cause| error!("cannot watch for Ctrl-C: {cause}"))
}
