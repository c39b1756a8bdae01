//! A file as a flat run of tokens, which exists even where brackets do not match.

use std::ops::Range;
use std::sync::Arc;

use pest::Parser;
use pest::iterators::Pairs;

use super::{Grammar, Rule};
use crate::diagnostic::{Diagnostic, Result};
use crate::source::{Origin, Source, Span};

/// A bracket, a string, or a stretch of anything else within one line.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub rule: Rule,
    pub source: &'a Arc<Source>,
    start: u32,
    end: u32,
}

/// Applies one of the grammar's entry rules.
pub fn pairs(rule: Rule, source: &Arc<Source>) -> Result<Pairs<'_, Rule>> {
    Grammar::parse(rule, &source.text).map_err(|failure| {
        let (pest::error::InputLocation::Pos(at) | pest::error::InputLocation::Span((at, _))) =
            failure.location;
        Diagnostic::error("syntax", failure.variant.message())
            .at(&Span::new(source, at..at).into())
            .into()
    })
}

/// All but the comments.
pub fn tokens(source: &Arc<Source>) -> Result<Vec<Token<'_>>> {
    let tokens = pairs(Rule::tokens, source)?
        .filter(|pair| !matches!(pair.as_rule(), Rule::comment | Rule::EOI))
        .map(|pair| Token {
            rule: pair.as_rule(),
            source,
            start: pair.as_span().start() as u32,
            end: pair.as_span().end() as u32,
        });
    Ok(tokens.collect())
}

impl<'a> Token<'a> {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(self) -> &'a str {
        &self.source.text[self.range()]
    }

    pub fn before(self) -> &'a str {
        &self.source.text[..self.range().start]
    }

    pub fn after(self) -> &'a str {
        &self.source.text[self.range().end..]
    }

    pub fn origin(self) -> Origin {
        Span::new(self.source, self.range()).into()
    }

    /// The bracket that closes this one.
    pub fn closer(self) -> &'static str {
        if self.text() == "{" { "}" } else { ")" }
    }

    /// An opening bracket as a message names it: `` `(play` of line 35 ``.
    pub fn describe(self) -> String {
        let head = leading_word(self.after());
        let (line, _) = self.origin().span.line_and_column();
        format!("the `{}{head}` of line {line}", self.text())
    }
}

/// The letters and digits that `text` starts with.
pub fn leading_word(text: &str) -> &str {
    let rest = text.trim_start_matches(char::is_alphanumeric);
    &text[..text.len() - rest.len()]
}
