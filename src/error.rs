//! The crate's one error type: a sentence that gives the place, the cause and the remedy.

use std::{fmt, io};

/// Anything that stops a search: bad input, a limit, or a failed write.
///
/// The message is for people, and its wording may change. Programs should go by [`Error::kind`].
#[derive(Debug, Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// How much of the message's end is a remedy that [`Self::advising`] gave.
    remedy_bytes: usize,
    /// The remedy in the command line's terms, which would mean nothing to a library's caller.
    flags: Option<String>,
}

/// What sort of thing went wrong.
///
/// ```
/// use lootsweep::{ErrorKind, Game};
///
/// assert_eq!(Game::classic().with_hit("damage +").unwrap_err().kind(), ErrorKind::Formula);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value, a name or a file's contents cannot be used.
    Input,
    /// A formula cannot be read, or cannot be worked out for some fight.
    Formula,
    /// The input, or the work that it asks for, is past a limit.
    Limit,
    /// A file cannot be read.
    Read,
    /// The output cannot be written.
    Write,
    /// The reader of the output went away.
    ClosedPipe,
    /// The caller asked for the work to stop.
    Stopped,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), remedy_bytes: 0, flags: None }
    }

    pub(crate) fn writing(cause: io::Error) -> Self {
        let remedy = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                "free some space, or write elsewhere"
            }
            _ => "check the output path and its permissions",
        };
        let is_closed = cause.kind() == io::ErrorKind::BrokenPipe;
        let kind = if is_closed { ErrorKind::ClosedPipe } else { ErrorKind::Write };
        Self::new(kind, format!("write failed: {cause}; {remedy}"))
    }

    /// Puts a file, line or key in front of the message.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Ends the message with a remedy, in place of any that it was given before.
    pub(crate) fn advising(self, remedy: &str) -> Self {
        let remedy = format!("; {remedy}");
        Self { message: format!("{}{remedy}", self.cause()), remedy_bytes: remedy.len(), flags: None, ..self }
    }

    /// The message without that remedy.
    pub(crate) fn cause(&self) -> &str {
        &self.message[..self.message.len() - self.remedy_bytes]
    }

    /// Names the flags that carry out the remedy. Only the command line shows them.
    pub(crate) fn flags(self, flags: impl Into<String>) -> Self {
        Self { flags: Some(flags.into()), ..self }
    }

    pub(crate) fn has_flags(&self, flags: &str) -> bool {
        self.flags.as_deref() == Some(flags)
    }

    /// The message with its flags.
    pub(crate) fn for_command_line(&self) -> String {
        match &self.flags {
            Some(flags) => format!("{} ({flags})", self.message),
            None => self.message.clone(),
        }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the reader of the output went away, as `head` does. Most programs take that as success.
    pub fn is_closed_pipe(&self) -> bool {
        self.kind == ErrorKind::ClosedPipe
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// `error!("...")` is about the input, and `error!(Limit: "...")` is of that kind.
macro_rules! error {
    ($kind:ident: $($message:tt)*) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($message)*))
    };
    ($($message:tt)*) => { $crate::error::error!(Input: $($message)*) };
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
