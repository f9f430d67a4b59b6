//! What lootsweep says to a person, with the flags in it kept apart from the words.
//!
//! A flag is `--boss-stat agi=3` in a shell and `boss_stat={"agi": 3}` in Python, so a [`Message`] knows where it
//! names one. Only the source's own text can name a flag, and never a user's:
//!
//! - in a literal, or in the template of [`message!`] and `error!`: `--slot`, `--boss NAME`, `--column {stat}=HEADER`;
//! - with a value to paste, which is then quoted: `message!("if so, add ") + flag("ban", name)`.

use crate::words::shell_word;
use std::fmt::{self, Display};
use std::ops::{Add, Deref, Range};

/// A sentence for a person. As text, it spells its flags for a shell.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Message {
    text: String,
    /// In order, each with its place in the text.
    mentions: Vec<(Range<usize>, Mention)>,
}

/// A flag that a [`Message`] names.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Mention {
    /// Its long name, without the leading dashes.
    pub flag: String,
    /// What to give it.
    pub value: Option<String>,
    /// Whether the value, like `N` or `STAT=HEADER`, stands for one of the user's own.
    pub is_placeholder: bool,
}

/// A flag with a value that can be pasted as it stands.
pub(crate) fn flag(name: &str, value: impl Display) -> Message {
    let value = value.to_string();
    let text = format!("--{name} {}", shell_word(&value));
    let mention = Mention { flag: name.into(), value: Some(value), is_placeholder: false };
    Message { mentions: vec![(0..text.len(), mention)], text }
}

/// As `format!`.
macro_rules! message {
    ($template:literal $($arguments:tt)*) => {
        $crate::error::Message::from_template($template, format!($template $($arguments)*))
    };
}

pub(crate) use message;

/// The word after a flag, unless it is prose, and whether it is a placeholder: `N` and `agi=RANGE` are, `5..20` is not.
fn value_in(after_flag: &str) -> Option<(&str, bool)> {
    let word =
        after_flag.strip_prefix(' ')?.split([' ', ';', ')', '`']).next()?.trim_end_matches(['.', ',', ':']);
    let last = word.rsplit('=').next()?;
    let is_placeholder = !last.is_empty() && last.chars().all(|c| c.is_ascii_uppercase() || c == '.');
    let is_literal =
        word.contains(|c: char| c.is_ascii_digit() || ",=".contains(c)) && !word.contains(['"', '\'']);
    (is_placeholder || is_literal).then_some((word, is_placeholder))
}

/// Where each flag's dashes start, and its name.
fn flags_in(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices("--").filter_map(|(start, _)| {
        let name = text[start + 2..].split(|c: char| !c.is_ascii_lowercase() && c != '-').next()?;
        let opens_word = start == 0 || text[..start].ends_with([' ', '(']);
        (opens_word && name.starts_with(|c| c != '-')).then_some((start, name))
    })
}

impl Message {
    /// `text` is `template` filled in.
    pub(crate) fn from_template(template: &str, text: String) -> Self {
        let written = flags_in(&text).filter(|(_, name)| flags_in(template).any(|(_, own)| own == *name));
        let mentions = written.map(|(start, name)| {
            let end = start + 2 + name.len();
            let (value, is_placeholder) = value_in(&text[end..]).unzip();
            let mention = Mention {
                flag: name.into(),
                value: value.map(Into::into),
                is_placeholder: is_placeholder == Some(true),
            };
            (start..end + value.map_or(0, |value| 1 + value.len()), mention)
        });
        Self { mentions: mentions.collect(), text }
    }

    /// A file, a line or a key; or the flag that it starts with.
    pub(crate) fn of_place(place: String) -> Self {
        let first_word = place.split(' ').next().unwrap_or_default().to_string();
        Self::from_template(&first_word, place)
    }

    /// The flags that it names, in order.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().map(|(_, mention)| mention)
    }

    /// The text with its flags spelt in another way. Those for which `spell` gives `None` stay as they are.
    pub fn spelled(&self, mut spell: impl FnMut(&Mention) -> Option<String>) -> String {
        let mut text = self.text.clone();
        for (place, mention) in self.mentions.iter().rev() {
            if let Some(spelling) = spell(mention) {
                text.replace_range(place.clone(), &spelling);
            }
        }
        text
    }
}

impl From<&'static str> for Message {
    fn from(literal: &'static str) -> Self {
        Self::from_template(literal, literal.into())
    }
}

/// Plain text, which names no flag.
impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, mentions: Vec::new() }
    }
}

impl<M: Into<Message>> Add<M> for Message {
    type Output = Self;

    fn add(mut self, more: M) -> Self {
        let (more, shift) = (more.into(), self.text.len());
        let shifted = |(place, mention): (Range<usize>, _)| (place.start + shift..place.end + shift, mention);
        self.mentions.extend(more.mentions.into_iter().map(shifted));
        self.text.push_str(&more.text);
        self
    }
}

/// Messages with a space between each two.
impl FromIterator<Message> for Message {
    fn from_iter<I: IntoIterator<Item = Self>>(messages: I) -> Self {
        messages.into_iter().reduce(|joined, next| joined + " " + next).unwrap_or_default()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Something that is said beside an answer. As text, it is a line of standard error.
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    /// How much it matters.
    pub kind: NoteKind,
    /// What it says.
    pub message: Message,
}

/// How much a [`Note`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// What was decided or skipped.
    Remark,
    /// Why the answer may not be what was meant. Even a quiet run says it.
    Warning,
    /// What the answer comes to.
    Summary,
}

impl Note {
    pub(crate) fn remark(message: impl Into<Message>) -> Self {
        Self { kind: NoteKind::Remark, message: message.into() }
    }

    pub(crate) fn warning(message: impl Into<Message>) -> Self {
        Self { kind: NoteKind::Warning, message: message.into() }
    }

    pub(crate) fn summary(message: impl Into<Message>) -> Self {
        Self { kind: NoteKind::Summary, message: message.into() }
    }
}

impl NoteKind {
    /// What its line starts with.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Remark => "note: ",
            Self::Warning => "warning: ",
            Self::Summary => "",
        }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.kind.prefix(), self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(message: &Message) -> String {
        message.spelled(|named| Some(format!("<{}|{}>", named.flag, named.value.as_deref().unwrap_or(""))))
    }

    #[test]
    fn only_the_templates_own_flags_are_flags() {
        let (stat, name) = ("agi", "Axe --hp");
        let message = message!(
            "{name} lacks it; add --boss-stat {stat}=N, or --slot NAME=MIN..MAX (--quiet), as in --turns 5..20."
        );
        assert_eq!(
            marked(&message),
            "Axe --hp lacks it; add <boss-stat|agi=N>, or <slot|NAME=MIN..MAX> (<quiet|>), as in <turns|5..20>."
        );
    }

    #[test]
    fn a_value_is_quoted_for_the_shell_alone() {
        let message = message!("é: add ")
            + ["Great Axe", "Club"].iter().map(|name| flag("ban", name)).collect::<Message>();
        assert_eq!(message.replace('"', "'"), "é: add --ban 'Great Axe' --ban Club");
        assert_eq!(marked(&message), "é: add <ban|Great Axe> <ban|Club>");
    }
}
