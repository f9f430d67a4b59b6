//! Keywords in, and messages out, in Python's terms.

use lootsweep::request::{self, COMMANDS, Given, Input, Mention, Message, NoteKind, Request};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::LazyLock;

pyo3::create_exception!(lootsweep._engine, Failure, PyException, "An error's message, kind and keyword.");

static FLAGS: LazyLock<HashSet<String>> =
    LazyLock::new(|| COMMANDS.iter().flat_map(|command| command.flags()).map(|flag| flag.name).collect());

fn keyword_of(flag: &str) -> String {
    flag.replace('-', "_")
}

#[pyclass(frozen, get_all, module = "lootsweep._engine")]
pub struct Keyword {
    name: String,
    help: String,
    is_positional: bool,
    value_name: Option<String>,
    repeats: bool,
    is_input: bool,
    choices: Vec<&'static str>,
}

/// The keywords of each command.
#[pyfunction]
pub fn commands() -> Vec<(&'static str, Vec<Keyword>)> {
    let keyword =
        |lootsweep::Flag { name, help, is_positional, value_name, repeats, is_input, choices, .. }| Keyword {
            name: keyword_of(&name),
            help,
            is_positional,
            value_name,
            repeats,
            is_input,
            choices,
        };
    COMMANDS
        .iter()
        .map(|command| (command.name, command.flags().into_iter().map(keyword).collect()))
        .collect()
}

/// One value of a keyword, as `_request.py` settles it.
#[derive(FromPyObject)]
pub enum Value {
    Text(String),
    Frame { name: String, text: String },
    File { path: PathBuf },
    On(#[expect(dead_code, reason = "a switch that is off is left out")] bool),
}

pub fn request_of(keywords: Vec<(String, Value)>) -> Request {
    let given = |value| match value {
        Value::Text(text) => Given::Text(text),
        Value::Frame { name, text } => Given::Input(Input::Frame { name, text: text.into() }),
        Value::File { path } => Given::Input(Input::File(path)),
        Value::On(_) => Given::On,
    };
    keywords.into_iter().map(|(keyword, value)| (keyword.replace('_', "-"), given(value))).collect()
}

/// `None` for a flag that only the program has.
fn as_keyword(mention: &Mention) -> Option<String> {
    let keyword = keyword_of(FLAGS.get(&mention.flag)?);
    let Some(value) = &mention.value else { return Some(format!("`{keyword}`")) };
    Some(match value.split_once('=') {
        _ if !mention.is_placeholder => format!("{keyword}={value:?}"),
        Some((key, value)) => format!("{keyword}={{{key}: {value}}}"),
        None => format!("{keyword}={value}"),
    })
}

fn spelled(message: &Message) -> String {
    message.spelled(as_keyword).replace(char::is_control, " ")
}

#[pyclass(frozen, get_all, module = "lootsweep._engine")]
pub struct Note {
    is_warning: bool,
    message: String,
    /// With `note: ` or `warning: ` in front, unless it is a summary.
    line: String,
}

impl Note {
    pub fn of(note: &request::Note) -> Self {
        let message = spelled(&note.message);
        Self {
            is_warning: note.kind == NoteKind::Warning,
            line: format!("{}{message}", note.kind.prefix()),
            message,
        }
    }
}

pub fn failure(error: &lootsweep::Error, request: &Request) -> PyErr {
    let (message, input) = (error.with_flags(), request.input_at_fault(error));
    let named = message.mentions().map(|mention| mention.flag.as_str()).find(|flag| FLAGS.contains(*flag));
    // A frame goes by its keyword already.
    let place = input.filter(|(_, input)| input.path().is_some()).map(|(flag, _)| keyword_of(flag) + ": ");
    let keyword = input.map(|(flag, _)| flag).or(named).map(keyword_of);
    Failure::new_err((
        place.unwrap_or_default() + &spelled(&message),
        format!("{:?}", error.kind()).to_lowercase(),
        keyword,
    ))
}
