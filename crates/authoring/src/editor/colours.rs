//! What each token is, for an editor to colour.

use std::ops::Range;

use krida_syntax::parser::{Kind, Node};

use super::expect::named;
use super::{Snapshot, forms, unquoted};

/// What a token is, for highlighting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// From `//` on.
    Comment,
    /// The head of a form such as `define`, which is no ludeme.
    Form,
    /// The head of any other form.
    Ludeme,
    /// The name of a define.
    Define,
    /// Such as `Mover`.
    Word,
    /// Such as `if:`.
    Label,
    /// Such as `#1`.
    Parameter,
    /// What an option stands for, or an open gap.
    Placeholder,
    /// Whole or not.
    Number,
    /// Any other string.
    Text,
}

impl Snapshot<'_> {
    /// In the order of the text.
    pub fn colours(&self) -> Vec<(Range<usize>, Colour)> {
        let comments = self.own.tree.comments.iter();
        let mut all = Vec::from_iter(comments.map(|it| (it.range(), Colour::Comment)));
        self.paint(&self.own.tree.nodes, 0, &mut all);
        all.sort_by_cached_key(|(range, _)| range.start);
        all
    }

    /// The first `naming` of the nodes are the name of their form.
    fn paint(&self, nodes: &[Node], naming: usize, all: &mut Vec<(Range<usize>, Colour)>) {
        for (index, node) in nodes.iter().enumerate() {
            let text = node.span.text();
            let is_number =
                text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
            let colour = match &node.kind {
                Kind::Form(parts) => {
                    let keywords = named(parts).into_iter().map(|it| it.keywords().count());
                    self.paint(parts, 1 + keywords.max().unwrap_or(0), all);
                    continue;
                }
                Kind::Gap(parts) if !node.is_listed_gap() && parts.len() == 1 => {
                    Colour::Placeholder
                }
                Kind::List(parts) | Kind::Value(parts) | Kind::Gap(parts) => {
                    self.paint(parts, 0, all);
                    continue;
                }
                Kind::Word if index < naming && forms::find(text).is_some() => Colour::Form,
                Kind::Word if index < naming => Colour::Ludeme,
                Kind::Word if is_number => Colour::Number,
                Kind::Word => Colour::Word,
                Kind::Text if self.define(unquoted(node)).is_some() => Colour::Define,
                Kind::Text => Colour::Text,
                Kind::Label => Colour::Label,
                Kind::Parameter => Colour::Parameter,
                Kind::Placeholder => Colour::Placeholder,
                Kind::Dots => Colour::Number,
            };
            all.push((node.span.range(), colour));
        }
    }
}
