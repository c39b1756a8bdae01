//! A file as it is written.

use std::sync::Arc;

use super::QUOTES;
use crate::source::{Origin, Source, Span};

/// Everything in a file: only whitespace lies between the spans of its nodes and comments.
#[derive(Debug)]
pub struct Tree {
    pub source: Arc<Source>,
    pub nodes: Vec<Node>,
    /// In the order of the file, whatever their depth.
    #[cfg_attr(
        not(test),
        expect(
            dead_code,
            reason = "the tree is lossless, though no stage reads these"
        )
    )]
    pub comments: Vec<Span>,
}

/// A bracket with its contents, or one token, whose text is that of its span.
#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Debug)]
pub enum Kind {
    /// `(...)`
    Form(Vec<Node>),
    /// `{...}`
    List(Vec<Node>),
    /// `<...>`, in an option's item.
    Value(Vec<Node>),
    /// `"Pawn"`
    Text,
    /// `if:`
    Label,
    /// `#1`
    Parameter,
    /// `<Board:size>`
    Placeholder,
    /// A name, a number or an operator.
    Word,
    /// `..`
    Dots,
}

impl Node {
    pub fn origin(&self) -> Origin {
        self.span.clone().into()
    }

    /// A token's text, without the quotes, colon, `#` or angle brackets that mark its kind.
    pub fn content(&self) -> &str {
        let text = self.span.text();
        let content = match self.kind {
            Kind::Text => text
                .strip_prefix(QUOTES)
                .and_then(|rest| rest.strip_suffix(QUOTES)),
            Kind::Label => text.strip_suffix(':'),
            Kind::Parameter => text.strip_prefix('#'),
            Kind::Placeholder | Kind::Value(_) => text
                .strip_prefix('<')
                .and_then(|rest| rest.strip_suffix('>')),
            _ => None,
        };
        content.unwrap_or(text)
    }

    /// What this says, if it is a string. As in Ludii, `\"` stands for an apostrophe.
    pub fn string(&self) -> Option<String> {
        matches!(self.kind, Kind::Text).then(|| self.content().replace("\\\"", "'"))
    }

    /// What follows the head, if this is a form that starts with the word `head`.
    pub fn arguments_of(&self, head: &str) -> Option<&[Node]> {
        let Kind::Form(nodes) = &self.kind else {
            return None;
        };
        let (first, rest) = nodes.split_first()?;
        (first.span.text() == head).then_some(rest)
    }
}
