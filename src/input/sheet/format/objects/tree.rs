//! Lists and objects that are held whole, as TOML and XML are read into.

use super::node::{Members, Node, Shape};
use crate::error::Result;
use crate::input::text::entry::Content;

pub enum Tree {
    Plain(u32, String, Content),
    List(u32, Vec<Tree>),
    Object(u32, Members<Tree>),
}

impl Node for &Tree {
    fn shape(self) -> Shape {
        match self {
            Tree::Plain(_, text, _) if text.is_empty() => Shape::Null,
            Tree::Plain(..) => Shape::Plain,
            Tree::List(..) => Shape::List,
            Tree::Object(..) => Shape::Object,
        }
    }

    fn members(self) -> Result<Members<Self>> {
        Ok(match self {
            Tree::Plain(..) => Vec::new(),
            Tree::List(_, list) => {
                list.iter().enumerate().map(|(index, tree)| (index.to_string(), tree)).collect()
            }
            Tree::Object(_, members) => members.iter().map(|(key, tree)| (key.clone(), tree)).collect(),
        })
    }

    fn line(self) -> u32 {
        let (Tree::Plain(line, ..) | Tree::List(line, _) | Tree::Object(line, _)) = self;
        *line
    }

    fn cell(self) -> (String, Content) {
        match self {
            Tree::Plain(_, text, content) => (text.clone(), *content),
            _ => (String::new(), Content::Text),
        }
    }
}
