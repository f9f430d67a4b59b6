//! Effects: steps and changes, in order, each with a formula of its own.

use super::inline::inline_steps;
use super::lexer::{self, Shape};
use super::parser::{Parser, tidied};
use super::term::Offset;
use crate::error::Result;
use crate::formula::{Formula, Origin, Purpose, Whose};
use crate::words::quoted;

/// `=`, `+=` or `-=`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Assignment {
    Set,
    Add,
    Subtract,
}

#[derive(Debug, Clone)]
pub enum Target {
    /// By its number among the effect's steps.
    Step(usize),
    Stat {
        whose: Whose,
        name: String,
        how: Assignment,
    },
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub target: Target,
    pub value: Formula,
    at: Offset,
}

impl Statement {
    /// Like `character 7 of the effect formula`.
    pub fn place(&self) -> String {
        lexer::place(&self.value.text, self.at, self.value.purpose)
    }
}

#[derive(Debug, Clone)]
pub struct Effect {
    text: String,
    pub statements: Vec<Statement>,
}

impl Effect {
    pub fn parse(text: &str, purpose: Purpose) -> Result<Self> {
        let text = tidied(text)?;
        let (mut parser, mut statements) = (Parser::new(&text, purpose), Vec::new());
        while parser.peek().shape != Shape::End {
            statements.push(statement(&mut parser)?);
            let is_ended = parser.eat(";") || parser.peek().starts_line || parser.peek().shape == Shape::End;
            if !is_ended {
                return Err(parser.expected("an operator, a semicolon or a new line"));
            }
        }
        inline_steps(&mut statements);
        Ok(Self { text, statements })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The steps that nothing after them reads.
    pub fn idle_steps(&self) -> impl Iterator<Item = &Statement> {
        let is_read = |step: usize| {
            self.statements
                .iter()
                .flat_map(|own| own.value.reads())
                .any(|read| read.origin == Origin::Step(step))
        };
        self.statements.iter().filter(move |own| matches!(own.target, Target::Step(step) if !is_read(step)))
    }
}

fn statement(parser: &mut Parser) -> Result<Statement> {
    let first = parser.peek();
    if let Some(name) = parser.step_name()? {
        if name == "hp" {
            return Err(parser.fault(first.at, "hp needs its side; write a.hp or b.hp"));
        }
        let (result, step) = (parser.or()?, parser.step_names.len());
        parser.step_names.push(name);
        return Ok(Statement {
            target: Target::Step(step),
            value: parser.formula(Vec::new(), result),
            at: first.at,
        });
    }
    if first.shape != Shape::Word {
        return Err(parser.expected("a change such as b.hp -= 5, or a step such as x = 2d6"));
    }
    parser.next += 1;
    if !parser.eat(".") {
        let name = quoted(first.text);
        let problem = format!(
            "{name} is no side's stat, so cannot be changed; write it like b.hp -= 5, or a step like x = 2d6"
        );
        return Err(parser.fault(first.at, &problem));
    }
    let (whose, name) = parser.stat_after(first.text, first.at)?;
    let sign = parser.peek();
    let how = match sign.text {
        "+" => Assignment::Add,
        "-" => Assignment::Subtract,
        _ => Assignment::Set,
    };
    parser.next += usize::from(how != Assignment::Set);
    if !parser.eat("=") {
        return Err(parser.fault(
            sign.at,
            "expected =, += or -= after the stat; write a change like b.hp -= 5, or a.might = 2 * a.might",
        ));
    }
    let (opening, result) = (parser.peek(), parser.or()?);
    // Only something added to it can bring a negative amount above 0.
    let may_be_meant = |text: &str| !text.starts_with("- ") && text.contains('+');
    if how == Assignment::Set
        && (opening.text, opening.at) == ("-", sign.at + 1)
        && !may_be_meant(&parser.text[opening.at..parser.peek().at])
    {
        return Err(parser.fault(sign.at, "=- would set the stat to 0; write -= to take an amount off"));
    }
    Ok(Statement {
        target: Target::Stat { whose, name, how },
        value: parser.formula(Vec::new(), result),
        at: first.at,
    })
}
