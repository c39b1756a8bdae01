//! What the text at a place means, and which arguments its form takes.

use std::ops::Range;

use krida_core::bind::Ludeme;
use krida_syntax::parser::{Kind, Node};
use krida_syntax::source::Span;

use super::cursor::Cursor;
use super::expect::{Candidate, pending_label, values};
use super::names::Define;
use super::{Snapshot, descendants, forms, name_of, unquoted};

/// How many lines of a define or an option are shown.
const MOST_LINES: usize = 24;

/// One way of writing a ludeme.
pub struct Signature {
    /// As the reference has it.
    pub label: String,
    /// What it does, in Markdown.
    pub doc: String,
    /// Where each parameter is in the label.
    pub parameters: Vec<Range<usize>>,
    /// The parameter that is being written.
    pub active: Option<usize>,
}

impl Signature {
    fn new(name: &str, parameters: impl Iterator<Item = String>) -> Self {
        let (mut label, mut places) = (format!("({name}"), Vec::new());
        for parameter in parameters {
            places.push(label.len() + 1..label.len() + 1 + parameter.len());
            label = format!("{label} {parameter}");
        }
        Self {
            label: label + ")",
            doc: String::new(),
            parameters: places,
            active: None,
        }
    }

    fn of(reading: &Candidate, label: Option<&str>) -> Self {
        let ludeme = reading.ludeme;
        let open = reading.open();
        let fitting = Vec::from_iter(open.iter().filter(|(_, way)| way.label() == label));
        // Nothing is written yet, and the parameter that cannot be left out is the likeliest.
        let required = fitting.iter().find(|(it, _)| !ludeme.params[*it].optional);
        let next = required.or(fitting.first()).copied().or(open.first());
        let parameters = ludeme.params.iter().map(ToString::to_string);
        Self {
            doc: ludeme.doc.to_owned(),
            active: next.map(|&(next, _)| next),
            ..Self::new(ludeme.name, parameters)
        }
    }
}

impl Define<'_> {
    pub fn signature(&self, name: &str) -> Signature {
        let parameters = descendants(self.body).filter(|it| matches!(it.kind, Kind::Parameter));
        let numbers = parameters.filter_map(|it| it.content().parse::<u8>().ok());
        let parameters = (1..=numbers.max().unwrap_or(0)).map(|number| format!("#{number}"));
        Signature::new(&format!("\"{name}\""), parameters)
    }
}

impl Snapshot<'_> {
    /// The signatures that the innermost form around `place` may have.
    pub fn signatures(&self, place: usize) -> Vec<Signature> {
        let cursor = Cursor::at(&self.own.tree.nodes, place);
        let mut outwards = std::iter::successors(Some(cursor), Cursor::outer);
        let cursor = outwards.find(|it| it.form().is_some() && !it.earlier().is_empty());
        let Some((cursor, outer)) = cursor.and_then(|it| Some((it.clone(), it.outer()?))) else {
            return Vec::new();
        };
        let (earlier, head) = (cursor.earlier(), &cursor.earlier()[0]);
        if let Some(define) = head
            .is_text()
            .then(|| self.define(unquoted(head)))
            .flatten()
        {
            return vec![Signature {
                doc: self.comment_on(&define),
                active: Some(values(&earlier[1..])),
                ..define.signature(unquoted(head))
            }];
        }
        if let Some(form) = forms::find(head.span.text()) {
            return vec![Signature {
                label: form.signature.to_owned(),
                doc: form.doc.to_owned(),
                parameters: Vec::new(),
                active: None,
            }];
        }
        let own_label = cursor.token.filter(|it| matches!(it.kind, Kind::Label));
        let label = own_label.map(Node::content).or(pending_label(earlier));
        let readings = self.readings(earlier, &self.expected(&outer));
        let mut all = Vec::from_iter(readings.iter().map(|it| Signature::of(it, label)));
        all.retain(|_| !cursor.is_within("metadata"));
        all.sort_by_cached_key(|signature| signature.active.is_none());
        all
    }

    /// The token at `place`, and its meaning in Markdown.
    pub fn hover(&self, place: usize) -> Option<(Span, String)> {
        let cursor = Cursor::at(&self.own.tree.nodes, place);
        let token = cursor.token?;
        let text = match token.kind {
            _ if let Some(text) = cursor.bracket().and_then(|it| about_gap(it, token)) => {
                text.to_owned()
            }
            Kind::Text => self.about_define(&self.define_at(&cursor)?),
            Kind::Placeholder => self.about_placeholder(token)?,
            Kind::Word | Kind::Label => self.about_word(&cursor, token)?,
            _ => return None,
        };
        Some((token.span.clone(), text))
    }

    fn about_word(&self, cursor: &Cursor, word: &Node) -> Option<String> {
        let text = word.span.text();
        if let Some(form) = forms::find(text).filter(|_| cursor.is_at_head()) {
            return Some(format!("{}\n{}", code(form.signature), form.doc));
        }
        let outer = cursor.outer().filter(|_| !cursor.is_within("metadata"))?;
        let nodes = cursor.form().map_or(&[][..], Node::children);
        let readings = self.readings(nodes, &self.expected(&outer));
        let is_its_own = |ludeme: &&Ludeme| match word.kind {
            Kind::Label => ludeme.place_of(word.content()).is_some(),
            _ => cursor.earlier().len() <= ludeme.keywords().count(),
        };
        let ludemes = readings.iter().map(|it| it.ludeme).filter(is_its_own);
        let entries = Vec::from_iter(ludemes.map(|ludeme| {
            let signature = format!("{ludeme} → <{}>", ludeme.yields_name);
            format!("{}\n{}", code(&signature), ludeme.doc)
        }));
        if !entries.is_empty() {
            return Some(entries.join("\n\n"));
        }
        let shapes = self.expected(cursor);
        let mut terms = shapes.iter().flat_map(|shape| shape.terms());
        let term = terms.find(|term| term.words.contains(&text))?;
        let words = term.words.join(", ");
        Some(format!("A word of `<{}>`: {words}.", term.name))
    }

    fn about_define(&self, define: &Define) -> String {
        match define.form {
            Some(form) => format!("{}\n{}", code(form.span.text()), self.comment_on(define)),
            None => {
                let body = Vec::from_iter(define.body.iter().map(|node| node.span.text()));
                format!("{}\nA known define of Ludii's.", code(&body.join("\n")))
            }
        }
    }

    fn about_placeholder(&self, placeholder: &Node) -> Option<String> {
        let (option, index) = self.option_of(placeholder)?;
        let line = |item: &Node| {
            let value = item.children().get(2 + index)?;
            Some(format!("{} {value}", name_of(item)?))
        };
        let items = option.children().last()?.children();
        let lines = Vec::from_iter(items.iter().filter_map(line)).join("\n");
        let heading = name_of(option)?;
        Some(format!(
            "{}\nThe items of the option {heading}.",
            code(&lines)
        ))
    }

    /// The comment on the lines just above a define.
    pub(super) fn comment_on(&self, define: &Define) -> String {
        let Some(Node { span, .. }) = define.form else {
            return String::new();
        };
        let above = span.source.text[..span.range().start].lines().rev();
        let mut lines = Vec::from_iter(above.map_while(|line| line.trim().strip_prefix("//")));
        lines.reverse();
        lines.concat().trim().to_owned()
    }
}

fn code(text: &str) -> String {
    let mut lines = Vec::from_iter(text.lines());
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES.., ["…"]);
    }
    format!("```krida\n{}\n```", lines.join("\n").replace("```", "'''"))
}

/// What a sign means in a gap.
fn about_gap(gap: &Node, sign: &Node) -> Option<&'static str> {
    match sign.span.text() {
        _ if !gap.is_gap() => None,
        "|" | ".." => Some(
            "One of these alternatives. The first is the default, and `--all-readings` takes each.",
        ),
        "?" => {
            Some("Something unknown, or nothing. `krida reconstruct` fills it from other games.")
        }
        marks if marks.bytes().all(|it| it == b'#') => Some(
            "Something that other games have here, within as many like forms as there are `#`. \
             `krida reconstruct` fills it.",
        ),
        _ => None,
    }
}
