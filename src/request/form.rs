//! Reading typed options from a request. Reading them from an empty one lists the flags that there are.

use super::given::{Given, Request};
use crate::error::{Error, Result, error};
use crate::input::Input;
use crate::words::{position_of, quoted, suggestion};

/// A struct that a request fills in.
pub trait Options: Sized {
    /// It must ask the form for the same flags, whatever their values.
    fn read(form: &mut Form) -> Self;

    fn of(request: &Request) -> Result<Self> {
        Form::fill(request, Self::read)
    }

    fn flags() -> Vec<Flag> {
        Form::flags(Self::read)
    }
}

/// An argument of a command.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Flag {
    /// Its long name, without the leading dashes.
    pub name: String,
    /// What `--help` says of it.
    pub help: String,
    /// Whether it is given by its place, and not by its name.
    pub is_positional: bool,
    /// What `--help` calls its value, such as `FILE` or `RANGE`. `None` for a switch.
    pub value_name: Option<String>,
    /// Whether it may be given several times.
    pub repeats: bool,
    /// Whether it takes a file, or rows in its place.
    pub is_input: bool,
    /// The words that it takes, if it takes no others.
    pub choices: Vec<&'static str>,
    pub(crate) heading: Option<&'static str>,
    /// The name and the value's name, as the command line's parser needs them.
    pub(crate) literals: [&'static str; 2],
}

pub struct Form<'a> {
    request: &'a Request,
    /// For each of the request's values, whether an option took it.
    is_taken: Vec<bool>,
    heading: Option<&'static str>,
    /// `None` unless the flags are being listed.
    flags: Option<Vec<Flag>>,
    fault: Option<Error>,
}

/// A flag, until it is said how many values it takes, and of what type.
#[must_use]
pub struct Field<'f, 'a> {
    form: &'f mut Form<'a>,
    name: &'static str,
}

impl<'a> Form<'a> {
    fn new(request: &'a Request, flags: Option<Vec<Flag>>) -> Self {
        Self { request, is_taken: vec![false; request.iter().count()], heading: None, flags, fault: None }
    }

    pub fn fill<T>(request: &'a Request, read: impl FnOnce(&mut Form) -> T) -> Result<T> {
        let mut form = Self::new(request, None);
        let options = read(&mut form);
        if let Some(((name, _), _)) = request.iter().zip(&form.is_taken).find(|(_, is_taken)| !**is_taken) {
            return Err(error!("there is no flag {} here; drop it", quoted(name)));
        }
        form.fault.map_or(Ok(options), Err)
    }

    pub fn flags<T>(read: impl FnOnce(&mut Form) -> T) -> Vec<Flag> {
        let nothing = Request::new();
        let mut form = Form::new(&nothing, Some(Vec::new()));
        read(&mut form);
        form.flags.unwrap_or_default()
    }

    /// The flags that follow stand under this in the help.
    pub fn heading(&mut self, heading: &'static str) {
        self.heading = Some(heading);
    }

    /// What `read` gives, and the part of the request that it took.
    pub fn recording<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, Request) {
        let was_taken = self.is_taken.clone();
        let options = read(self);
        let is_new = self.is_taken.iter().zip(was_taken).map(|(now, before)| *now && !before);
        let taken = self.request.iter().zip(is_new).filter(|(_, is_new)| *is_new);
        (options, taken.map(|((name, value), _)| (name, value.clone())).collect())
    }

    /// Only the first fault is kept.
    pub fn refuse(&mut self, fault: Error) {
        self.fault.get_or_insert(fault);
    }

    pub fn flag(&mut self, name: &'static str, value_name: &'static str, help: &str) -> Field<'_, 'a> {
        if let Some(flags) = &mut self.flags {
            flags.push(Flag {
                name: name.into(),
                help: help.into(),
                is_positional: false,
                value_name: Some(value_name.into()),
                repeats: false,
                is_input: false,
                choices: Vec::new(),
                heading: self.heading,
                literals: [name, value_name],
            });
        }
        Field { form: self, name }
    }

    pub fn positional(&mut self, name: &'static str, value_name: &'static str, help: &str) -> Field<'_, 'a> {
        self.flag(name, value_name, help).described(|flag| (flag.is_positional, flag.heading) = (true, None))
    }

    pub fn switch(&mut self, name: &'static str, help: &str) -> bool {
        let field = self.flag(name, "", help).described(|flag| flag.value_name = None);
        let is_on = |value: &Given| match value {
            Given::On => Ok(vec![()]),
            _ => Err(error!("it is a switch, and takes no value")),
        };
        !field.values(is_on).is_empty()
    }
}

fn text_of(value: &Given) -> Result<&str> {
    match value {
        Given::Text(text) => Ok(text),
        _ => Err(error!("give a text")),
    }
}

fn input_of(value: &Given) -> Result<Vec<Input>> {
    match value {
        Given::Input(input) => Ok(vec![input.clone()]),
        value => Ok(vec![Input::File(text_of(value)?.into())]),
    }
}

/// For a flag whose value is any text.
pub fn text(text: &str) -> Result<String> {
    Ok(text.into())
}

impl Field<'_, '_> {
    fn described(self, describe: impl FnOnce(&mut Flag)) -> Self {
        self.form.flags.iter_mut().flatten().last().map(describe);
        self
    }

    fn values<T>(self, read: impl Fn(&Given) -> Result<Vec<T>>) -> Vec<T> {
        let Self { form, name } = self;
        let mut values = Vec::new();
        for (place, (_, value)) in form.request.iter().enumerate().filter(|(_, (flag, _))| *flag == name) {
            form.is_taken[place] = true;
            match read(value) {
                Ok(read) => values.extend(read),
                Err(cause) => form.refuse(cause.of_value(name, &value.text().unwrap_or_default())),
            }
        }
        values
    }

    pub fn one<T>(self, parse: impl Fn(&str) -> Result<T>) -> Option<T> {
        self.values(|value| Ok(vec![parse(text_of(value)?)?])).pop()
    }

    /// A value for each time that the flag is given.
    pub fn each<T>(self, parse: impl Fn(&str) -> Result<T>) -> Vec<T> {
        self.described(|flag| flag.repeats = true).values(|value| Ok(vec![parse(text_of(value)?)?]))
    }

    /// As [`Self::each`], and commas part values too.
    pub fn list<T>(self, parse: impl Fn(&str) -> Result<T>) -> Vec<T> {
        self.described(|flag| flag.repeats = true)
            .values(|value| text_of(value)?.split(',').map(&parse).collect())
    }

    /// A list of some of these words, in any letter case.
    pub fn choices(self, words: impl IntoIterator<Item = &'static str>) -> Vec<&'static str> {
        let words = Vec::from_iter(words);
        self.described(|flag| flag.choices.clone_from(&words)).list(|word| {
            let known = words.iter().copied();
            let place = position_of(word, known.clone());
            place.map(|place| words[place]).ok_or_else(|| error!("{}", suggestion(word, known)))
        })
    }

    pub fn input(self) -> Option<Input> {
        self.described(|flag| flag.is_input = true).values(input_of).pop()
    }

    pub fn inputs(self) -> Vec<Input> {
        self.described(|flag| (flag.is_input, flag.repeats) = (true, true)).values(input_of)
    }
}
