//! What may stand at a place, by the table of ludemes.
//!
//! The binder needs a whole game with nothing left to expand. This looks only at the heads on the way
//! to the place, passes over whatever fits nowhere, and lets a parameter stand for anything.

use std::collections::BTreeSet;

use krida_analysis::evidence::TABLE;
use krida_core::bind::{Ludeme, Shape, Way};
use krida_syntax::expand;
use krida_syntax::parser::{Kind, Node};

use super::cursor::Cursor;
use super::{Snapshot, descendants, unquoted};

/// How many defines and options are followed to find a type.
const MAX_HOPS: usize = 4;

/// With no shapes, nothing is known, and so anything may stand there.
pub type Shapes = Vec<&'static Shape>;

/// A signature that a form may have, and how far some of its arguments have got in it.
pub struct Candidate {
    pub ludeme: &'static Ludeme,
    /// Each is a parameter that may be the next.
    next: BTreeSet<usize>,
    /// How many of the arguments fit nowhere.
    pub misfits: usize,
}

impl Candidate {
    fn new(ludeme: &'static Ludeme) -> Self {
        Self {
            ludeme,
            next: BTreeSet::from([0]),
            misfits: 0,
        }
    }

    /// The ways in which the next argument may be written, each with its parameter.
    pub fn open(&self) -> Vec<(usize, &'static Way)> {
        let params = &self.ludeme.params;
        let reachable = self.next.iter().flat_map(|&first| {
            let required = (first..params.len()).find(|&index| !params[index].optional);
            first..required.map_or(params.len(), |index| index + 1)
        });
        let ways = |index: usize| params[index].ways.iter().map(move |way| (index, way));
        let reachable = BTreeSet::from_iter(reachable);
        reachable.into_iter().flat_map(ways).collect()
    }
}

/// The label that `earlier` ends with.
pub fn pending_label(earlier: &[Node]) -> Option<&str> {
    let label = earlier.last().filter(|it| matches!(it.kind, Kind::Label));
    label.map(Node::content)
}

pub fn yields(ludeme: &Ludeme, shapes: &[&Shape]) -> bool {
    let mut terms = shapes.iter().flat_map(|shape| shape.terms());
    shapes.is_empty() || terms.any(|term| term.id == ludeme.yields)
}

/// The signatures that have the head and the keywords that `nodes` begin with.
pub fn named(nodes: &[Node]) -> Vec<&'static Ludeme> {
    let word = |index: usize| nodes.get(index).map(|node| node.span.text());
    let is_written = |ludeme: &&Ludeme| {
        (ludeme.keywords().zip(1..)).all(|(keyword, index)| word(index) == Some(keyword))
    };
    let all = TABLE.with_head(word(0).unwrap_or_default()).iter();
    all.filter(is_written).collect()
}

impl Snapshot<'_> {
    pub(super) fn expected(&self, cursor: &Cursor) -> Shapes {
        self.expected_within(cursor, MAX_HOPS)
    }

    /// The signatures that the form of `nodes` may have where `shapes` are expected, best first.
    pub(super) fn readings(&self, nodes: &[Node], shapes: &[&Shape]) -> Vec<Candidate> {
        let mut ludemes = named(nodes);
        if ludemes.iter().any(|ludeme| yields(ludeme, shapes)) {
            ludemes.retain(|ludeme| yields(ludeme, shapes));
        }
        let read = |ludeme: &'static Ludeme| {
            let (mut reading, first) = (Candidate::new(ludeme), 1 + ludeme.keywords().count());
            for index in first..nodes.len() {
                self.advance(&mut reading, pending_label(&nodes[..index]), &nodes[index]);
            }
            reading
        };
        let mut readings = Vec::from_iter(ludemes.into_iter().map(read));
        readings.sort_by_cached_key(|reading| reading.misfits);
        let fewest = readings.first().map_or(0, |best| best.misfits);
        readings.retain(|reading| reading.misfits == fewest);
        readings
    }

    /// Whether a define's body may stand where `shapes` are expected.
    pub(super) fn suits(&self, body: &[Node], shapes: &[&Shape]) -> bool {
        let fits = |shape: &&Shape| body.first().is_none_or(|it| self.fits(it, shape, MAX_HOPS));
        shapes.is_empty() || shapes.iter().any(fits)
    }

    fn expected_within(&self, cursor: &Cursor, hops: usize) -> Shapes {
        let (Some(bracket), Some(outer)) = (cursor.bracket(), cursor.outer()) else {
            return Vec::new();
        };
        let earlier = cursor.earlier();
        match (&bracket.kind, earlier) {
            (Kind::List(_), _) => {
                let lists = self.expected_within(&outer, hops).into_iter();
                lists.flat_map(Shape::items).collect()
            }
            (Kind::Gap(_), _) => self.expected_within(&outer, hops),
            (Kind::Value(_), []) => self.expected_of_value(&outer, hops),
            (_, [_, name]) if bracket.is("define") => {
                let is_use = |node: &Node| node == name && !std::ptr::eq(node, name);
                self.expected_at_uses(self.roots(), &is_use, hops)
            }
            (_, [_, pattern, ..]) if bracket.is("replace") => {
                let is_match = |node: &Node| {
                    node.children().starts_with(pattern.children()) && !std::ptr::eq(node, pattern)
                };
                let roots = self.others.iter().map(|file| &file.tree.nodes[..]);
                self.expected_at_uses(roots, &is_match, hops)
            }
            (Kind::Form(_), [name, given @ ..]) if name.is_text() => {
                let parameter = format!("#{}", values(given) + 1);
                let body = self.define(unquoted(name)).map(|define| define.body);
                self.expected_at_uses(body, &|node| node.span.text() == parameter, hops)
            }
            (Kind::Form(_), _) => {
                let readings = self.readings(earlier, &self.expected_within(&outer, hops));
                let ways = readings.iter().flat_map(Candidate::open);
                let labelled = ways.filter(|(_, way)| way.label() == pending_label(earlier));
                labelled.map(|(_, way)| &way.shape).collect()
            }
            _ => Vec::new(),
        }
    }

    /// An item's value has the type of its placeholder. `value` is its place in the item.
    fn expected_of_value(&self, value: &Cursor, hops: usize) -> Shapes {
        let option = value.brackets.iter().rfind(|form| form.is("option"));
        let Some([_, _, tag, _, arguments, ..]) = option.map(|option| option.children()) else {
            return Vec::new();
        };
        let index = value.earlier().len().saturating_sub(2);
        let argument = arguments.children().get(index).map_or("", Node::content);
        let full = format!("<{}:{argument}>", tag.content());
        let is_use = |node: &Node| {
            node.span.text() == full || (index == 0 && node == tag && !std::ptr::eq(node, tag))
        };
        self.expected_at_uses(self.roots(), &is_use, hops)
    }

    fn roots(&self) -> impl Iterator<Item = &[Node]> {
        self.files().map(|file| &file.tree.nodes[..])
    }

    /// What is expected at the first of some uses that says anything.
    fn expected_at_uses<'a>(
        &self,
        roots: impl IntoIterator<Item = &'a [Node]>,
        is_use: &dyn Fn(&Node) -> bool,
        hops: usize,
    ) -> Shapes {
        let uses = roots.into_iter().flat_map(|root| {
            let nodes = descendants(root).filter(|node| is_use(node));
            nodes.map(move |node| Cursor::at(root, node.span.range().start))
        });
        let mut shapes = uses.take(hops).map(|cursor| {
            let call = cursor.outer().filter(|_| cursor.is_at_head());
            self.expected_within(&call.unwrap_or(cursor), hops - 1)
        });
        shapes.find(|shapes| !shapes.is_empty()).unwrap_or_default()
    }

    fn advance(&self, reading: &mut Candidate, label: Option<&str>, node: &Node) {
        if matches!(node.kind, Kind::Label) {
            return;
        }
        let mut ways = reading.open();
        ways.retain(|(_, way)| way.label() == label);
        let fitting = (ways.iter()).filter(|(_, way)| self.fits(node, &way.shape, MAX_HOPS));
        let next = BTreeSet::from_iter(fitting.map(|(index, _)| index + 1));
        if label.is_none()
            && matches!(
                node.kind,
                Kind::Parameter | Kind::Placeholder | Kind::Gap(_)
            )
        {
            // These may also stand for nothing.
            reading.next.extend(next);
        } else if next.is_empty() {
            // A slip may be one argument too many, or meant for any of those that are open.
            reading.next.extend(ways.iter().map(|(index, _)| index + 1));
            reading.misfits += 1;
        } else {
            reading.next = next;
        }
    }

    /// Judges by the head alone.
    fn fits(&self, node: &Node, shape: &Shape, hops: usize) -> bool {
        let called = node.children().first().filter(|_| node.head().is_some());
        let name = Some(called.unwrap_or(node)).filter(|it| it.is_text());
        if let Some(define) = name.and_then(|name| self.define(unquoted(name))) {
            let first = define.body.first().filter(|_| hops > 0);
            return first.is_none_or(|first| self.fits(first, shape, hops - 1));
        }
        let text = node.span.text();
        let leaf = match &node.kind {
            Kind::Form(nodes) => {
                let is_handed_in = called.is_some_and(|head| !matches!(head.kind, Kind::Word));
                return is_handed_in || named(nodes).iter().any(|it| yields(it, &[shape]));
            }
            Kind::List(items) => {
                let fits = |shape| items.first().is_none_or(|it| self.fits(it, shape, hops));
                return shape.items().into_iter().any(fits);
            }
            Kind::Text => expand::Kind::Text(String::new()),
            Kind::Word if !text.contains(['#', '<']) => match expand::literal(text, &node.origin())
            {
                Ok(leaf) => leaf,
                Err(_) => return false,
            },
            _ => return true,
        };
        shape.terms().iter().any(|term| term.accepts_leaf(&leaf))
    }
}

/// How many arguments some nodes make, where a label counts with its value.
pub fn values(nodes: &[Node]) -> usize {
    let count = |kind: fn(&Kind) -> bool| nodes.iter().filter(|node| kind(&node.kind)).count();
    let ranges = count(|kind| matches!(kind, Kind::Dots));
    (nodes.len() - count(|kind| matches!(kind, Kind::Label))).saturating_sub(2 * ranges)
}
