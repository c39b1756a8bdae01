//! What a description says about its game, besides the rules that are played.

pub mod graphics;
mod html;

use krida_syntax::expand::Node;

/// A shorter line was ended on purpose, and not because it reached the margin.
const WRAPPED_LINE_LENGTH: usize = 60;

/// What a description says of its game in words.
///
/// ```
/// let game = krida::Game::load("chess")?;
/// assert!(game.info().rules.as_ref().is_some_and(|rules| rules.contains("castle")));
/// # Ok::<(), krida::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Info {
    /// What kind of game it is.
    pub description: Option<String>,
    /// The rules, in words.
    pub rules: Option<String>,
    /// Where the rules are recorded.
    pub source: Option<String>,
    /// Where and when it was played.
    pub origin: Option<String>,
    /// Who invented it.
    pub author: Option<String>,
}

impl Info {
    /// Takes what it knows from the children of `(metadata ...)`, and passes over the rest.
    pub(crate) fn read(sections: &[Node]) -> Self {
        let info = |name| prose(entries(sections, "info", name));
        Self {
            description: info("description"),
            rules: info("rules"),
            source: info("source"),
            origin: info("origin"),
            author: info("author"),
        }
    }
}

/// The arguments of each `(name ...)` in `(section {...})`.
fn entries<'a>(
    sections: &'a [Node],
    section: &str,
    name: &str,
) -> impl Iterator<Item = &'a [Node]> {
    let lists = sections
        .iter()
        .filter_map(move |node| node.arguments_of(section))
        .flatten();
    lists
        .flat_map(Node::items)
        .filter_map(move |entry| entry.arguments_of(name))
}

/// The entries' strings as paragraphs, since a ruleset may add to what is said of the whole game.
fn prose<'a>(entries: impl Iterator<Item = &'a [Node]>) -> Option<String> {
    let strings = entries.filter_map(|arguments| arguments.first()?.string());
    let mut paragraphs: Vec<_> = strings.flat_map(paragraphs).collect();
    paragraphs.dedup();
    (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n"))
}

/// Drops the layout that only served the file: its indentation, and the wrapping of its lines.
fn paragraphs(text: &str) -> Vec<String> {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> = html::to_text(text).lines().map(tidy).collect();
    let unwrapped = |paragraph: &[String]| {
        let meant = paragraph.chunk_by(|line, next| wraps(line, next));
        meant
            .map(|line| line.join(" "))
            .collect::<Vec<_>>()
            .join("\n")
    };
    lines
        .split(String::is_empty)
        .filter(|paragraph| !paragraph.is_empty())
        .map(unwrapped)
        .collect()
}

/// Whether `next` only carries on the sentence that `line` leaves unfinished.
fn wraps(line: &str, next: &str) -> bool {
    let marker = next.split(' ').next().unwrap_or_default();
    let starts_an_item = marker.starts_with(['-', '*', '•'])
        || (marker.len() <= "10.".len() && marker.ends_with(['.', ')']));
    let carries_on = next.starts_with(char::is_lowercase) || line.len() >= WRAPPED_LINE_LENGTH;
    carries_on && !starts_an_item && !line.ends_with(['.', ':', '!', '?'])
}

#[cfg(test)]
mod tests {
    use krida_syntax::expand::{Choices, expand};
    use krida_syntax::parser;

    use super::*;

    fn read(sections: &str) -> Info {
        let (text, warnings) = (
            format!("(game \"G\") (metadata {sections})"),
            &mut Vec::new(),
        );
        let source = parser::decode("test.game", text.as_bytes(), false, warnings).unwrap();
        let tree = parser::parse(&source, warnings).unwrap();
        let expanded = expand(&tree, &Choices::default(), None, warnings).unwrap();
        Info::read(&expanded.metadata)
    }

    #[test]
    fn info_is_read_and_repeated_entries_add_up() {
        let info = read(
            r#"(info {(author "Ann") (id "7") (rules "Race.") (rules "Twice.") (origin " ") (source 3)})
               (info (description "A   \"race\"."))"#,
        );
        assert_eq!(info.author.unwrap(), "Ann");
        assert_eq!(info.rules.unwrap(), "Race.\n\nTwice.");
        assert_eq!(info.description.unwrap(), "A 'race'.");
        assert_eq!((info.origin, info.source), (None, None));
    }

    #[test]
    fn only_the_line_breaks_that_were_meant_are_kept() {
        let info = read(
            r#"(info {(rules "MOVING
                A piece steps to any empty cell that lies next to it, unless the
                King forbids it, or
                it is stuck.
                Then it may
                a) wait, or
                - pass


                The last to move wins.
            ")})"#,
        );
        insta::assert_snapshot!(info.rules.unwrap(), @"
        MOVING
        A piece steps to any empty cell that lies next to it, unless the King forbids it, or it is stuck.
        Then it may
        a) wait, or
        - pass

        The last to move wins.
        ");
    }
}
