//! The crate's one error type: a sentence that gives the place, the cause and the remedy.

use std::{fmt, io};

/// Anything that stops a search: bad input, a limit, or a failed write.
///
/// The message is for people, and its wording may change.
#[derive(Debug, Clone)]
pub struct Error {
    message: String,
    closed_pipe: bool,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), closed_pipe: false }
    }

    pub(crate) fn writing(cause: io::Error) -> Self {
        let remedy = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                "free some space, or write elsewhere"
            }
            _ => "check the output path and its permissions",
        };
        Self {
            message: format!("write failed: {cause}; {remedy}"),
            closed_pipe: cause.kind() == io::ErrorKind::BrokenPipe,
        }
    }

    /// Puts a file, line or flag in front of the message.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Whether the reader of the output went away, as `head` does. Most programs take that as success.
    pub fn is_closed_pipe(&self) -> bool {
        self.closed_pipe
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

macro_rules! error {
    ($($message:tt)*) => { $crate::error::Error::new(format!($($message)*)) };
}

macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::error::error!($($message)*)) };
}

pub(crate) use {bail, error};

thread_local! {
    static IS_CATCHING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs code from a dependency that panics where it should fail, and returns the panic's message instead.
pub(crate) fn catching_panics<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    IS_CATCHING.set(true);
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    result.map_err(|payload| {
        payload.downcast::<String>().map_or("an internal fault".into(), |message| *message)
    })
}

/// Keeps the panics that [`catching_panics`] turns into errors off standard error.
pub(crate) fn silence_caught_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !IS_CATCHING.get() {
            report(panic);
        }
    }));
}
