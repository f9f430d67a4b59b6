//! From text to a tree.

pub mod effect;
mod inline;
pub mod lexer;
pub mod parser;
mod rewrite;
pub mod scope;
pub mod term;
