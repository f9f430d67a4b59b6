//! Filling in a request from the command line.

use crate::error::Result;
use crate::input::Input;
use crate::request::form::{Flag, Options};
use crate::request::{Given, Request};
use crate::words::QUOTE;
use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use itertools::Itertools;
use std::marker::PhantomData;
use std::path::PathBuf;

/// The arguments for some options, and what was given for them.
pub struct Filled<T>(Request, PhantomData<T>);

impl<T: Options> Filled<T> {
    pub fn read(&self) -> Result<T> {
        T::of(&self.0)
    }
}

fn argument(flag: Flag) -> Arg {
    let [name, value_name] = flag.literals;
    let argument = Arg::new(name).help(flag.help).help_heading(flag.heading);
    let argument = match name {
        _ if flag.is_positional => argument.allow_negative_numbers(true),
        "quiet" => argument.long(name).short('q'),
        _ => argument.long(name),
    };
    if flag.value_name.is_none() {
        return argument.action(ArgAction::SetTrue);
    }
    let argument = argument.value_name(value_name);
    let argument = argument.action(if flag.repeats { ArgAction::Append } else { ArgAction::Set });
    if flag.is_input {
        argument.value_parser(value_parser!(PathBuf))
    } else if !flag.choices.is_empty() {
        argument.value_parser(PossibleValuesParser::new(flag.choices)).value_delimiter(',').ignore_case(true)
    } else {
        // A name or a formula may start with a dash.
        argument.allow_hyphen_values(!flag.is_positional)
    }
}

/// What was given for these flags, in the order typed.
pub fn request_of(flags: &[Flag], matches: &ArgMatches) -> clap::error::Result<Request> {
    let mut given = Vec::new();
    for Flag { name, value_name, is_input, .. } in flags {
        let values = if value_name.is_none() {
            Vec::from_iter(matches.get_flag(name).then_some(Given::On))
        } else if *is_input {
            let paths = matches.get_many::<PathBuf>(name).into_iter().flatten();
            paths.map(|path| Given::Input(Input::File(path.clone()))).collect()
        } else {
            let texts = matches.get_many::<String>(name).into_iter().flatten();
            let is_flag =
                |text: &&String| flags.iter().any(|flag| text.strip_prefix("--") == Some(&flag.name));
            if let Some(next) = texts.clone().find(is_flag) {
                let fault = format!("a value is required for '--{name}', but {next} follows it; give one");
                return Err(clap::Error::raw(ErrorKind::InvalidValue, fault));
            }
            texts.map(|text| Given::Text(text.replace(QUOTE, "\""))).collect()
        };
        given.extend(matches.indices_of(name).into_iter().flatten().zip(values).map(|pair| (pair, name)));
    }
    let in_order = given.into_iter().sorted_by_key(|((place, _), _)| *place);
    Ok(in_order.map(|((_, value), name)| (name, value)).collect())
}

impl<T: Options> clap::Args for Filled<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::flags().into_iter().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Options> clap::FromArgMatches for Filled<T> {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        Ok(Self(request_of(&T::flags(), matches)?, PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|filled| *self = filled)
    }
}
