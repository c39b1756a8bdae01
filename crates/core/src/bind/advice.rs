//! The small change that would most likely mend an argument.

use krida_syntax::diagnostic::{did_you_mean, nearest};
use krida_syntax::expand::{Kind, Name, Node, OWN_LUDII};
use krida_syntax::source::Origin;

use super::shape::{Param, Shape, Way};
use super::table::{self, Ludeme, Table};

/// Help for an argument that fits nothing from `param` on. `ways` are those of every overload.
pub fn mend_unlabelled(
    arg: &Node,
    ludeme: &Ludeme,
    param: usize,
    ways: &[&Way],
    table: &Table,
) -> Option<String> {
    let fits = |way: &Way| resembles(arg, &way.shape, table);
    let unlabelled = || ways.iter().filter(|way| way.label().is_none());
    let by_name = || {
        let mut ways_left = ludeme.params[param..].iter().flat_map(|param| &param.ways);
        let way = ways_left.find(|way| way.label().is_some() && fits(way))?;
        Some(format!(
            "this argument is given by name: write `{}` before it",
            way.name
        ))
    };
    let in_a_list = || {
        let mut items = unlabelled().flat_map(|way| way.shape.items());
        items
            .any(|item| resembles(arg, item, table))
            .then(|| LIST.to_owned())
    };
    punctuate(arg, ways, table)
        .or_else(|| unlabelled().find_map(|way| mend(arg, &way.shape)))
        .or_else(by_name)
        .or_else(in_a_list)
        .or_else(|| as_define(arg).filter(|_| !unlabelled().any(|way| fits(way))))
        .or_else(|| reorder(ludeme, param, |way| way.label().is_none() && fits(way)))
        .or_else(|| unlabelled().find_map(|way| quote(arg, &way.shape)))
}

const LIST: &str = "several values make one list: wrap them in `{ }`";

/// A bare word may be a label without its colon, or a ludeme without its brackets.
fn punctuate(arg: &Node, ways: &[&Way], table: &Table) -> Option<String> {
    let Kind::Word(word) = &arg.kind else {
        return None;
    };
    if ways.iter().any(|way| way.label() == Some(word)) {
        return Some(format!("a label ends in a colon: write `{word}:`"));
    }
    (!table.with_head(word).is_empty())
        .then(|| format!("a ludeme stands in brackets: write `({word} ...)`"))
}

/// Help for an argument that would fit another place of the signature.
fn reorder(ludeme: &Ludeme, param: usize, fits: impl Fn(&Way) -> bool) -> Option<String> {
    let takes_it = |param: &Param| param.ways.iter().any(&fits);
    let (earlier, later) = ludeme.params.split_at(param);
    match later.iter().position(takes_it) {
        Some(place) => {
            let skipped = later[..place].iter().find(|param| !param.optional)?;
            Some(format!("{skipped} has to come before it"))
        }
        None => (earlier.iter().any(takes_it))
            .then(|| "it is one too many, or else it belongs further to the front".to_owned()),
    }
}

pub fn quote(node: &Node, shape: &Shape) -> Option<String> {
    let Kind::Word(word) = &node.kind else {
        return None;
    };
    let string = Kind::Text(String::new());
    (shape.terms().iter().any(|term| term.accepts_leaf(&string)))
        .then(|| format!("a name is written in quotes: `\"{word}\"`"))
}

/// A string where none belongs was most likely meant as the use of a define.
pub fn as_define(node: &Node) -> Option<String> {
    let name = node.string()?;
    let help = match nearest(name, defines_beside(&node.origin)) {
        Some(meant) => format!("did you mean the define `{meant}`?"),
        None => format!("no define is named `{name}`; Ludii's known defines need {OWN_LUDII}"),
    };
    Some(help)
}

/// Help for a head that no ludeme has, among these `names`.
pub fn unknown_head<'a>(head: &Name, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let written = &head.text;
    if defines_beside(&head.origin).any(|define| define == written) {
        return Some(format!(
            "a define's name is written in quotes: `(\"{written}\" ...)`"
        ));
    }
    let mut names = Vec::from_iter(names);
    let is_run_together =
        |name: &&&str| name.contains(' ') && name.replace(' ', "").eq_ignore_ascii_case(written);
    if let Some(name) = names.iter().find(is_run_together) {
        return Some(format!("did you mean `{name}`?"));
    }
    // Of equally near names, `==` means `=` and not `!=`.
    names.sort_by_cached_key(|name| !written.starts_with(table::head(name)));
    did_you_mean(written, names.into_iter().map(table::head))
}

/// The names of the defines in the same file, which expansion has by now forgotten.
fn defines_beside(origin: &Origin) -> impl Iterator<Item = &str> {
    let declarations = origin.span.source.text.split("(define \"").skip(1);
    declarations.filter_map(|rest| rest.split('"').next())
}

/// Whether `node` is of the right type for `shape`, whatever may be wrong inside it.
pub fn resembles(node: &Node, shape: &Shape, table: &Table) -> bool {
    let mut terms = shape.terms().into_iter();
    match &node.kind {
        Kind::List(_) => !shape.items().is_empty(),
        Kind::Form { head, .. } => terms.any(|term| {
            table
                .with_head(&head.text)
                .iter()
                .any(|ludeme| ludeme.yields == term.id)
        }),
        leaf => terms.any(|term| term.accepts_leaf(leaf)),
    }
}

/// A small change that would make `node` fit `shape`.
pub fn mend(node: &Node, shape: &Shape) -> Option<String> {
    let accepts =
        |shape: &Shape, kind: &Kind| shape.terms().iter().any(|term| term.accepts_leaf(kind));
    match &node.kind {
        Kind::Text(text)
            if text
                .parse()
                .is_ok_and(|number| accepts(shape, &Kind::Int(number))) =>
        {
            Some(format!("write `{text}` without quotes"))
        }
        leaf if shape.items().iter().any(|item| accepts(item, leaf)) => Some(LIST.to_owned()),
        Kind::Word(word) if !accepts(shape, &node.kind) => {
            did_you_mean(word, shape.terms().iter().flat_map(|term| &term.words))
        }
        _ => None,
    }
}
