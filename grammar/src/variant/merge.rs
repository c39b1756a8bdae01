//! Joins a variant's own forms to those of its base.

use super::prune::prune;
use crate::diagnostic::Result;
use crate::parser::{Kind, Node, Tree};

pub fn merge(tree: &mut Tree, mut own: Vec<Node>) -> Result<()> {
    let mut take = |head| Vec::from_iter(own.extract_if(.., |node| node.is(head)));
    let (rulesets, metadata) = (take("rulesets"), take("metadata"));

    // Of two defines with one name the first counts, and one may stand within another form.
    for form in &mut tree.nodes {
        remove_overridden_defines(form, &own);
    }
    override_namesakes(&mut tree.nodes, &mut own);
    // Ludii wants the rulesets after the options, and the metadata last.
    let is_closing = |node: &Node| node.is("rulesets") || node.is("metadata");
    let end = tree.nodes.iter().position(is_closing);
    let end = end.unwrap_or(tree.nodes.len());
    tree.nodes.splice(end..end, own);
    prune(tree, None)?;

    let base_metadata = Vec::from_iter(tree.nodes.extract_if(.., |node| node.is("metadata")));
    for form in rulesets {
        add_entries(&mut tree.nodes, form);
    }
    tree.nodes
        .extend(merged_metadata(&base_metadata, &metadata));
    Ok(())
}

/// Moves each of `own` into the place of the define, option or ruleset among `forms` that has its name.
fn override_namesakes(forms: &mut [Node], own: &mut Vec<Node>) {
    let mut waiting = Vec::from_iter(forms);
    // Letter case counts only where it tells two apart.
    for is_namesake in [has_same_name, has_like_name] {
        waiting.retain_mut(|form| {
            let Some(index) = own.iter().position(|other| is_namesake(form, other)) else {
                return true;
            };
            **form = own.remove(index);
            // A ruleset keeps the stars that it had.
            while form.is("ruleset") && own.get(index).is_some_and(Node::is_stars) {
                own.remove(index);
            }
            false
        });
    }
}

fn has_same_name(one: &Node, other: &Node) -> bool {
    names(one, other).is_some_and(|[name, other_name]| name == other_name)
}

fn has_like_name(one: &Node, other: &Node) -> bool {
    let is_alike = |[name, other_name]: [&str; 2]| name.eq_ignore_ascii_case(other_name);
    !one.is("define") && names(one, other).is_some_and(is_alike)
}

/// The names of two defines, two options or two rulesets.
fn names<'a>(one: &'a Node, other: &'a Node) -> Option<[&'a str; 2]> {
    let name = |form: &'a Node| form.children().get(1).map(Node::content);
    match one.head().filter(|&head| other.is(head))? {
        "define" | "option" | "ruleset" => Some([name(one)?, name(other)?]),
        _ => None,
    }
}

fn remove_overridden_defines(node: &mut Node, own: &[Node]) {
    let Some(children) = node.children_mut() else {
        return;
    };
    children.retain(|child| !child.is("define") || !own.iter().any(|it| has_same_name(child, it)));
    for child in children {
        remove_overridden_defines(child, own);
    }
}

/// The variant's sections, with the graphics of the base.
fn merged_metadata(base: &[Node], own: &[Node]) -> Option<Node> {
    let sections_of = |forms: &[Node]| {
        let sections = forms
            .iter()
            .filter_map(|form| form.arguments_of("metadata"));
        Vec::from_iter(sections.flatten().cloned())
    };
    let mut sections = sections_of(base);
    sections.retain(|section| section.is("graphics"));
    for section in sections_of(own) {
        add_entries(&mut sections, section);
    }
    sections.sort_by_cached_key(|section| !section.is("info"));
    let form = own.iter().chain(base).next()?;
    let head = form.children().iter().take(1).cloned();
    (!sections.is_empty()).then(|| form.with_children(head.chain(sections).collect()))
}

/// Adds the entries of `(head {entry...})` to the form among `forms` that has the same head.
fn add_entries(forms: &mut Vec<Node>, form: Node) {
    let known = forms.iter_mut().find(|known| known.head() == form.head());
    let known = known.and_then(Node::children_mut).map(Vec::as_mut_slice);
    let (Some([_, known]), [_, added]) = (known, form.children()) else {
        return forms.push(form);
    };
    let (mut entries, mut added_entries) = (entries_of(known), entries_of(added));
    override_namesakes(&mut entries, &mut added_entries);
    entries.extend(added_entries);
    known.kind = Kind::List(entries);
}

fn entries_of(node: &Node) -> Vec<Node> {
    match &node.kind {
        Kind::List(entries) => entries.clone(),
        _ => vec![node.clone()],
    }
}
