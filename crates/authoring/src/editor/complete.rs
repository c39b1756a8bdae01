//! What could be written at a place.

use std::collections::HashSet;
use std::ops::Range;

use krida_analysis::evidence::TABLE;
use krida_core::bind::Ludeme;
use krida_syntax::expand::KnownDefines;
use krida_syntax::parser::{Kind, Node};

use super::cursor::Cursor;
use super::expect::{Candidate, Shapes, pending_label, yields};
use super::forms::{FORMS, ROOTS};
use super::names::{DECLARING, may_name_define};
use super::{Snapshot, name_of, unquoted};

/// From the likeliest to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// A bare word, such as `Mover`.
    Word,
    /// Such as `if:`.
    Label,
    /// That of a piece, a region or the like.
    Name,
    /// One of the description's own.
    Define,
    /// The head of a form.
    Ludeme,
    /// What an option stands for.
    Placeholder,
    /// One of Ludii's.
    KnownDefine,
}

/// Something that may be written at a place.
pub struct Suggestion {
    /// As it is written, with its quotes or its colon.
    pub text: String,
    /// What it is.
    pub sort: Sort,
    /// Whether it is a ludeme where an argument goes, so that it needs brackets.
    pub needs_brackets: bool,
    /// Its signature, or the like.
    pub detail: String,
    /// What it does, in Markdown.
    pub doc: String,
}

impl Suggestion {
    fn new(sort: Sort, text: impl ToString, detail: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            sort,
            needs_brackets: false,
            detail: detail.to_string(),
            doc: String::new(),
        }
    }

    fn of(ludeme: &Ludeme) -> Self {
        Self {
            doc: ludeme.doc.to_owned(),
            ..Self::new(Sort::Ludeme, ludeme.name, ludeme)
        }
    }

    fn string(sort: Sort, text: &str, detail: impl ToString) -> Self {
        Self::new(sort, format!("\"{text}\""), detail)
    }
}

impl Snapshot<'_> {
    /// The suggestions, and the text that each would replace.
    pub fn complete(&self, place: usize) -> (Range<usize>, Vec<Suggestion>) {
        let tree = &self.own.tree;
        let cursor = Cursor::at(&tree.nodes, place);
        let replaced = cursor.token.map_or(place..place, |it| it.span.range());
        let mut comments = tree.comments.iter().map(|comment| comment.range());
        let is_prose = comments.any(|comment| comment.start < place && place <= comment.end)
            || cursor.is_within("info")
            || tree.source.text[replaced.clone()].contains('\n');
        let mut all = match cursor.token {
            _ if is_prose => Vec::new(),
            Some(token) if token.is_text() => self.strings(&cursor),
            _ if cursor.is_at_head() => self.heads(&cursor),
            _ => self.arguments(&cursor),
        };
        all.sort_by_cached_key(|suggestion| suggestion.sort);
        let mut seen = HashSet::new();
        all.retain(|suggestion| seen.insert(suggestion.text.clone()));
        (replaced, all)
    }

    fn heads(&self, cursor: &Cursor) -> Vec<Suggestion> {
        let Some(outer) = cursor.outer() else {
            return Vec::new();
        };
        let parent = match outer.bracket() {
            Some(value) if matches!(value.kind, Kind::Value(_)) => Some("item"),
            _ => outer.brackets.iter().rev().find_map(|it| it.head()),
        };
        let is_here = |place: &str| place == parent.unwrap_or_default();
        let forms = FORMS.iter().filter(|form| is_here(form.parent));
        let forms = forms.map(|form| Suggestion {
            doc: form.doc.to_owned(),
            ..Suggestion::new(Sort::Ludeme, form.head, form.signature)
        });
        let roots = ROOTS.iter().filter(|(_, parent)| is_here(parent));
        let roots = roots.flat_map(|(head, _)| TABLE.with_head(head));
        let mut all = Vec::from_iter(roots.map(Suggestion::of).chain(forms));
        if all.is_empty() && !cursor.is_within("metadata") {
            let shapes = self.expected(&outer);
            all.extend(ludemes(&shapes).map(Suggestion::of));
            all.extend(self.defines(&shapes));
        }
        all
    }

    fn arguments(&self, cursor: &Cursor) -> Vec<Suggestion> {
        let Some(outer) = cursor.outer().filter(|_| !cursor.is_within("metadata")) else {
            return Vec::new();
        };
        let (shapes, earlier) = (self.expected(cursor), cursor.earlier());
        let mut all = Vec::new();
        if cursor.form().is_some() && pending_label(earlier).is_none() {
            let around = self.expected(&outer);
            all.extend(keywords(earlier, &around));
            let readings = self.readings(earlier, &around);
            let ways = readings
                .iter()
                .flat_map(Candidate::open)
                .map(|(_, way)| way);
            let labels = ways.filter(|way| way.label().is_some());
            all.extend(labels.map(|way| Suggestion::new(Sort::Label, way.name, way)));
        }
        for term in shapes.iter().flat_map(|shape| shape.terms()) {
            let word = |word| Suggestion::new(Sort::Word, word, format!("<{}>", term.name));
            all.extend(term.words.iter().map(word));
        }
        if !shapes.is_empty() {
            all.extend(ludemes(&shapes).map(|ludeme| Suggestion {
                needs_brackets: true,
                ..Suggestion::of(ludeme)
            }));
            all.extend(self.defines(&shapes));
        }
        if !cursor.is_within("option") {
            all.extend(self.forms("option").flat_map(placeholders));
        }
        all
    }

    fn strings(&self, cursor: &Cursor) -> Vec<Suggestion> {
        let is_first =
            |head| cursor.form().is_some_and(|it| it.is(head)) && cursor.earlier().len() == 1;
        if is_first("extends") {
            let game = |(name, _): &(&str, _)| Suggestion::string(Sort::Name, name, "shipped");
            return krida_shipped::GAMES.iter().map(game).collect();
        }
        if is_first("choose") || (cursor.is_within("ruleset") && cursor.form().is_none()) {
            return self.forms("option").flat_map(choices).collect();
        }
        if is_first("define") {
            let inherited = self.others.iter().flat_map(|file| file.defines.keys());
            let define = |name: &String| Suggestion::string(Sort::Define, name, "of the base");
            return inherited.map(define).collect();
        }
        match cursor.outer().filter(|_| cursor.is_at_head()) {
            _ if !may_name_define(cursor) => Vec::new(),
            Some(call) => self.defines(&self.expected(&call)),
            None => {
                let shapes = self.expected(cursor);
                let takes_name = self.suits(&Vec::from_iter(cursor.token.cloned()), &shapes);
                let names = self.declared_names().into_iter().filter(|_| takes_name);
                names.chain(self.defines(&shapes)).collect()
            }
        }
    }

    fn declared_names(&self) -> Vec<Suggestion> {
        let mut all = Vec::new();
        for form in DECLARING.iter().flat_map(|head| self.forms(head)) {
            let (Some(name), Some(kind)) = (name_of(form), form.head()) else {
                continue;
            };
            let owner = form.children().get(2).map_or("", |it| it.span.text());
            let numbers: &[&str] = match (kind, owner) {
                ("piece", "Each") => &["", "1", "2"],
                ("piece", "Neutral") => &["", "0"],
                ("piece", _) => &["", owner.strip_prefix('P').unwrap_or_default()],
                _ => &[""],
            };
            let names = numbers.iter().map(|it| format!("{}{it}", unquoted(name)));
            all.extend(names.map(|name| Suggestion::string(Sort::Name, &name, kind)));
        }
        all
    }

    fn defines(&self, shapes: &Shapes) -> Vec<Suggestion> {
        let own = self.files().flat_map(|file| file.defines.keys());
        let known = self.library.into_iter().flat_map(|it| it.define_names());
        let mut names = Vec::from_iter(own.map(String::as_str).chain(known));
        names.sort_unstable();
        let suggestion = |name: &str| {
            let define = self.define(name).filter(|it| self.suits(it.body, shapes))?;
            let sort = define.form.map_or(Sort::KnownDefine, |_| Sort::Define);
            Some(Suggestion {
                doc: self.comment_on(&define),
                ..Suggestion::string(sort, name, define.signature(name).label)
            })
        };
        names.into_iter().filter_map(suggestion).collect()
    }
}

fn ludemes(shapes: &Shapes) -> impl Iterator<Item = &'static Ludeme> {
    let all = TABLE.all().into_iter();
    all.filter(|ludeme| yields(ludeme, shapes))
}

/// The words that could carry on the name of a ludeme, as `Line` does after `is`.
fn keywords(earlier: &[Node], shapes: &Shapes) -> Vec<Suggestion> {
    let written = Vec::from_iter(earlier.iter().map(|node| node.span.text()));
    let start = format!("{} ", written.join(" "));
    let next = |ludeme: &Ludeme| {
        Some(Suggestion {
            text: ludeme.name.strip_prefix(&start)?.to_owned(),
            sort: Sort::Word,
            ..Suggestion::of(ludeme)
        })
    };
    ludemes(shapes).filter_map(next).collect()
}

fn placeholders(option: &Node) -> Vec<Suggestion> {
    let [_, heading, tag, _, arguments, ..] = option.children() else {
        return Vec::new();
    };
    let placeholder = |argument: &Node| {
        let text = format!("<{}:{}>", tag.content(), argument.content());
        Suggestion::new(Sort::Placeholder, text, unquoted(heading))
    };
    arguments.children().iter().map(placeholder).collect()
}

fn choices(option: &Node) -> Vec<Suggestion> {
    let [_, heading, .., items] = option.children() else {
        return Vec::new();
    };
    let choice = |item: &Node| {
        let text = format!("{}/{}", unquoted(heading), unquoted(name_of(item)?));
        Some(Suggestion::string(Sort::Name, &text, "item"))
    };
    items.children().iter().filter_map(choice).collect()
}
