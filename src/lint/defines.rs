//! Defines, and arguments of options, that nothing uses in any reading.

use std::collections::HashMap;

use super::subject::{Subject, rule_text};
use crate::diagnostic::Diagnostic;
use crate::syntax::{Kind, Node};

pub fn lint(subject: &mut Subject) -> Vec<Diagnostic> {
    let mut found = unused_defines(subject);
    found.extend(unused_option_arguments(subject));
    found
}

fn unused_defines(subject: &Subject) -> Vec<Diagnostic> {
    let trees = (subject.evidence.iter().map(|tree| &**tree)).chain([subject.tree]);
    let nodes = trees.flat_map(|tree| &tree.nodes).flat_map(Node::all);
    let mut mentions = HashMap::<&str, usize>::new();
    for string in nodes.filter(|node| matches!(node.kind, Kind::Text)) {
        *mentions.entry(string.content()).or_default() += 1;
    }
    // A string such as "Board#1" may come to name any define that starts and ends as it does.
    let patterns = Vec::from_iter(mentions.keys().filter_map(|string| {
        let (start, rest) = string.split_once(['#', '<'])?;
        let end = rest.rsplit_once('>').map_or(rest.get(1..)?, |(_, end)| end);
        Some((start, end))
    }));
    let is_used = |name: &str| {
        let quoted = format!("\"{name}\"");
        mentions.get(name).is_some_and(|&count| count > 1)
            || (patterns.iter()).any(|(start, end)| name.starts_with(start) && name.ends_with(end))
            || (subject.borrowed.iter()).any(|source| source.text.contains(&quoted))
    };
    let names = rule_text(subject.own).filter_map(|node| node.arguments_of("define")?.first());
    let warn = |name: &Node| {
        let message = format!("the define `{}` is never used", name.content());
        Diagnostic::warning("unused-define", message)
            .at(&name.origin())
            .with_help("use it, or remove it".to_owned())
    };
    names
        .filter(|name| !is_used(name.content()))
        .map(warn)
        .collect()
}

fn unused_option_arguments(subject: &Subject) -> Vec<Diagnostic> {
    let sources = subject.borrowed.iter().chain([&subject.own.source]);
    let sources = sources.chain(subject.evidence.iter().map(|tree| &tree.source));
    let count = |placeholder: String| -> usize {
        let counts = (sources.clone()).map(|source| source.text.matches(&placeholder).count());
        counts.sum()
    };
    let mut found = Vec::new();
    for option in &subject.own.nodes {
        let Some([_, tag, _, arguments, items]) = option.arguments_of("option") else {
            continue;
        };
        let arguments = arguments.children().iter();
        let (tag, arguments) = (tag.content(), arguments.map(|it| (it, it.content())));
        for (index, (argument, name)) in arguments.enumerate() {
            // The bare tag stands for the first argument, besides in the option's own declaration.
            let is_used =
                count(format!("<{tag}:{name}>")) > 0 || index == 0 && count(format!("<{tag}>")) > 1;
            let mut values = items
                .children()
                .iter()
                .filter_map(|item| item.children().get(2 + index));
            let has_values = values.any(|value| !value.children().is_empty());
            if matches!(argument.kind, Kind::Placeholder) && has_values && !is_used {
                let message =
                    format!("`<{tag}:{name}>` is never used, so its values change nothing");
                found.push(
                    Diagnostic::warning("unused-argument", message)
                        .at(&argument.origin())
                        .with_help("use it in the rules, or remove it from each item".to_owned()),
                );
            }
        }
    }
    found
}
