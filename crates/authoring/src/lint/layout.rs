//! Text that Ludii misreads, since it works on characters where krida works on a tree.

use std::collections::BTreeSet;

use krida_syntax::diagnostic::Diagnostic;
use krida_syntax::parser::{Kind, Node, Tree};
use krida_syntax::source::Span;

use super::signatures::refusal;
use super::subject::{Subject, rule_text};

pub fn lint(subject: &mut Subject) -> Vec<Diagnostic> {
    let tree = subject.own;
    // Only `krida export` gives a variant to Ludii, and it writes the text afresh.
    let Some(game) = (tree.nodes.iter()).find(|node| node.arguments_of("game").is_some()) else {
        return Vec::new();
    };
    let mut found = Vec::from_iter(odd_space(tree));
    found.extend(odd_quotes(game, tree));
    found.extend(game.all().filter_map(odd_brackets));
    for node in rule_text(tree) {
        found.extend(opening(node).or_else(|| parameter_gap(node, tree)));
        found.extend(misread_range(node));
    }
    found
}

/// The first blank that is no space, tab or line break, and stands in no string or comment.
fn odd_space(tree: &Tree) -> Option<Diagnostic> {
    let nodes = tree.nodes.iter().flat_map(Node::all);
    let strings = nodes.filter(|node| matches!(node.kind, Kind::Text));
    let mut prose = Vec::from_iter(strings.map(|string| &string.span).chain(&tree.comments));
    prose.sort_by_cached_key(|span| span.start);
    let is_prose = |at: usize| {
        let earlier = &prose[..prose.partition_point(|span| span.range().start <= at)];
        earlier
            .last()
            .is_some_and(|span| span.range().contains(&at))
    };
    let mut blanks = (tree.source.text).match_indices(|c: char| c.is_whitespace() && !c.is_ascii());
    let (at, blank) = blanks.find(|&(at, _)| !is_prose(at))?;
    let help = "write a plain space, here and wherever else there is one";
    let place = Span::new(&tree.source, at..at + blank.len());
    Some(refusal("this no-break or other special space", help).at(&place.into()))
}

fn odd_quotes(game: &Node, tree: &Tree) -> Option<Diagnostic> {
    let mut comments = tree.comments.iter();
    let odd = comments.find(|comment| {
        game.span.range().contains(&comment.range().start)
            && comment.text().matches('"').count() % 2 == 1
    })?;
    let found = refusal(
        "a comment with a lone `\"` within the game",
        "remove the quote",
    );
    Some(found.at(&odd.clone().into()))
}

fn odd_brackets(node: &Node) -> Option<Diagnostic> {
    let count = |bracket| node.content().matches(bracket).count();
    let is_odd =
        matches!(node.kind, Kind::Text) && (count('(') != count(')') || count('{') != count('}'));
    is_odd.then(|| {
        let help = "it counts the brackets in strings too: pair them, or remove them";
        refusal("a string whose brackets do not match", help).at(&node.origin())
    })
}

/// Ludii finds declarations, and the uses of defines, by their first characters.
fn opening(form: &Node) -> Option<Diagnostic> {
    let (Kind::Form(parts), text) = (&form.kind, form.span.text()) else {
        return None;
    };
    let [head, _, ..] = &parts[..] else {
        return None;
    };
    let wanted = match (&head.kind, head.content()) {
        (Kind::Word, word @ ("define" | "option")) => format!("({word} "),
        (Kind::Text, _) => format!("({}", head.span.text()),
        _ => return None,
    };
    (!text.starts_with(&wanted)).then(|| {
        let help = format!("begin it with exactly `{wanted}`");
        refusal("the spacing of this form", &help).at(&head.origin())
    })
}

/// Ludii stops filling in a define's arguments at the first number that it lacks.
fn parameter_gap(define: &Node, tree: &Tree) -> Option<Diagnostic> {
    let name = define.arguments_of("define")?.first()?.span.text();
    let numbers = define.span.text().split('#').skip(1);
    let numbers =
        BTreeSet::from_iter(numbers.filter_map(|after| after.chars().next()?.to_digit(10)));
    let gap = (1..).find(|number| !numbers.contains(number))?;
    let is_past = |node: &&Node| {
        matches!(node.kind, Kind::Parameter) && node.content().parse().is_ok_and(|n: u32| n > gap)
    };
    let stranded = define.all().find(is_past).filter(|_| gap < 10)?;
    let is_used = tree.source.text.matches(name).count() > 1;
    is_used.then(|| {
        let what = format!(
            "`{}` in a define that has no `#{gap}`",
            stranded.span.text()
        );
        refusal(&what, "number the arguments from `#1`, with no gap").at(&stranded.origin())
    })
}

fn misread_range(node: &Node) -> Option<Diagnostic> {
    node.children()
        .array_windows()
        .find_map(|[first, dots, last]| {
            let [from, to] = [first, last].map(|end| end.span.text().parse::<i32>().ok());
            let (from, to) = from.zip(to).filter(|_| matches!(dots.kind, Kind::Dots))?;
            (from.min(to) < 0).then(|| {
                let what = "a range with a negative end, or count it wrongly";
                refusal(what, "list the numbers").at(&dots.origin())
            })
        })
}
