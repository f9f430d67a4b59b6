//! The crate's one error type: a sentence that gives the place, the cause and the remedy.

mod message;

pub use message::{Mention, Message, Note, NoteKind};
pub(crate) use message::{flag, message};

use crate::words::quoted;
use std::{fmt, io};

/// Anything that stops a search: bad input, a limit, or a failed write.
///
/// The message is for people, and its wording may change. Programs should go by [`Error::kind`].
#[derive(Debug, Clone)]
pub struct Error(Box<Fault>);

#[derive(Debug, Clone)]
struct Fault {
    kind: ErrorKind,
    cause: Message,
    /// What [`Error::advising`] gave.
    remedy: Option<String>,
    /// The remedy in terms of flags, which would mean nothing to a library's caller.
    flags: Option<Message>,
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
    pub(crate) fn new(kind: ErrorKind, text: impl Into<String>) -> Self {
        Self::saying(kind, text.into().into())
    }

    pub(crate) fn saying(kind: ErrorKind, cause: Message) -> Self {
        Self(Box::new(Fault { kind, cause, remedy: None, flags: None }))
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

    /// Puts a file, a line, a key or a flag in front of the message.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.cause = Message::of_place(place.to_string()) + ": " + self.0.cause;
        self
    }

    /// Says which flag was given the value that is at fault.
    pub(crate) fn of_value(mut self, flag: &str, value: &str) -> Self {
        let value = message!("invalid value {} for ", quoted(value));
        self.0.cause = value + Message::of_place(format!("--{flag}")) + ": " + self.0.cause;
        self
    }

    /// Whether it is about the file or the rows with this name.
    pub(crate) fn is_in(&self, name: &str) -> bool {
        let after = self.cause().trim_start_matches("cannot read ").strip_prefix(name);
        after.is_some_and(|after| after.starts_with([' ', ',', ':']))
    }

    /// As a program gives it, with its flags.
    pub(crate) fn showing_flags(self) -> Self {
        Self::saying(self.kind(), self.with_flags())
    }

    /// Ends the message with a remedy, in place of any that it was given before.
    pub(crate) fn advising(mut self, remedy: &str) -> Self {
        (self.0.remedy, self.0.flags) = (Some(remedy.into()), None);
        self
    }

    /// The message without that remedy.
    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Names the flags that carry out the remedy. Only [`Self::with_flags`] shows them.
    pub(crate) fn flags(mut self, flags: impl Into<Message>) -> Self {
        self.0.flags = Some(flags.into());
        self
    }

    pub(crate) fn has_flags(&self, flags: &str) -> bool {
        self.0.flags.as_deref() == Some(flags)
    }

    fn without_flags(&self) -> Message {
        self.0.remedy.iter().fold(self.0.cause.clone(), |cause, remedy| cause + "; " + remedy.clone())
    }

    /// The message as the commands give it, with the flags that carry out its remedy.
    pub fn with_flags(&self) -> Message {
        self.0.flags.iter().fold(self.without_flags(), |message, flags| message + " (" + flags.clone() + ")")
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether the reader of the output went away, as `head` does. Most programs take that as success.
    pub fn is_closed_pipe(&self) -> bool {
        self.kind() == ErrorKind::ClosedPipe
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.without_flags().fmt(f)
    }
}

impl std::error::Error for Error {}

/// `error!("...")` is about the input, and `error!(Limit: "...")` is of that kind.
macro_rules! error {
    ($kind:ident: $($message:tt)*) => {
        $crate::error::Error::saying($crate::error::ErrorKind::$kind, $crate::error::message!($($message)*))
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
