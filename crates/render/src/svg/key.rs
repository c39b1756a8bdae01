//! What goes under the board: the dice, the hands and the legend.

use std::collections::BTreeMap;

use krida_board::{Point, Site, SiteKind};
use svg::Node;
use svg::node::element::{Group, Text};

use super::board::emblems;
use super::diagram::Diagram;
use super::figures::{Look, Looks};
use super::shapes::{self, text, text_width};
use super::{die, palette};
use crate::{Ground, Hand, Pile, Scene, printable};

const TEXT_SIZE: f64 = 13.0;
const ITEM_GAP: f64 = 13.0;
const SECTION_GAP: f64 = 8.0;

/// The radius of a piece in the legend, and in a hand.
const SAMPLE: f64 = 12.0;
const HELD: f64 = 15.0;

/// Items that are set in rows, in columns of one width.
pub struct Section {
    heading: String,
    /// Each is drawn rightwards from the origin, and centred on it in height.
    items: Vec<Group>,
    pitch: Point,
}

impl Section {
    fn indent(&self) -> f64 {
        text_width(&self.heading, TEXT_SIZE)
    }
}

pub fn sections(diagram: &Diagram) -> Vec<Section> {
    let (scene, looks) = (diagram.scene, &diagram.looks);
    let hands = scene.hands.iter().map(|held| hand(held, scene, looks));
    dice(scene)
        .into_iter()
        .chain(hands)
        .chain(legend(scene, looks))
        .collect()
}

/// The width that lets every section have an item in each row.
pub fn least_width(sections: &[Section]) -> f64 {
    let widths = sections
        .iter()
        .map(|section| section.indent() + section.pitch.x);
    widths.fold(0.0, f64::max)
}

/// The sections one under another, and their height.
pub fn draw(sections: Vec<Section>, width: f64) -> (Group, f64) {
    let mut group = Group::new();
    let mut top = 0.0;
    for section in sections {
        top += SECTION_GAP;
        let (indent, pitch) = (section.indent(), section.pitch);
        let first = Point::new(indent, top + pitch.y / 2.0);
        if !section.heading.is_empty() {
            group.append(caption(&section.heading, first.with_x(0.0)));
        }
        // The last column needs no gap after it.
        let columns = (((width - indent + ITEM_GAP) / pitch.x) as usize).max(1);
        top += section.items.len().div_ceil(columns).max(1) as f64 * pitch.y;
        for (index, item) in section.items.into_iter().enumerate() {
            let place = Point::new((index % columns) as f64, (index / columns) as f64);
            group.append(shapes::moved(item, first + place * pitch));
        }
    }
    (group, top)
}

fn dice(scene: &Scene) -> Option<Section> {
    let dice = scene
        .dice
        .iter()
        .map(|&one| die::draw(one, Point::X * HELD, HELD));
    let sum =
        (scene.throw()).map(|sum| Group::new().add(caption(&format!("{sum} in all"), Point::ZERO)));
    (!scene.dice.is_empty()).then(|| Section {
        heading: "Dice  ".to_owned(),
        items: dice.chain(sum).collect(),
        pitch: Point::splat(2.0 * HELD + ITEM_GAP),
    })
}

fn hand(hand: &Hand, scene: &Scene, looks: &Looks) -> Section {
    let piece = |pile: Pile| looks.of(pile).unscaled().draw(Point::X * HELD, HELD);
    let mut items: Vec<Group> = hand.held().map(piece).collect();
    if items.is_empty() {
        let empty = caption(scene.empty_hand(), Point::ZERO);
        items.push(Group::new().add(empty.set("fill", palette::FAINT_INK)));
    }
    Section {
        heading: format!("{} hand", hand.owner),
        items,
        pitch: Point::splat(2.0 * HELD + ITEM_GAP),
    }
}

fn legend(scene: &Scene, looks: &Looks) -> Option<Section> {
    let at = Point::X * SAMPLE;
    let sample = |look: Look| look.unscaled().draw(at, SAMPLE);
    let mut entries = Vec::new();
    for owner in scene.owners() {
        entries.push((sample(looks.of_owner(owner)), owner.to_string()));
    }
    for (kind, name) in scene.named_kinds().filter(|_| scene.kinds.len() > 1) {
        entries.push((sample(looks.of_kind(kind)), printable(name)));
    }
    // Seeds and lines carry no tags.
    let has_figure = |site| {
        scene.ground != Ground::Holes
            && scene
                .place(site)
                .is_some_and(|it| it.kind != SiteKind::Edge)
    };
    let held = scene.hands.iter().flat_map(Hand::held);
    let standing = scene
        .pieces
        .iter()
        .filter(|it| has_figure(it.0))
        .map(|it| it.1);
    let mut numbers = BTreeMap::new();
    for pile in standing.chain(held) {
        let look = looks.of(Pile {
            count: Some(1),
            ..pile
        });
        for (tag, _) in &look.tags {
            numbers.insert(tag.name().to_owned(), tag.draw("1", at));
        }
        for (tag, number) in &look.told {
            let name = format!("{} {number}", tag.name());
            numbers.entry(name).or_insert_with(|| sample(look.clone()));
        }
    }
    entries.extend(numbers.into_iter().map(|(name, sign)| (sign, name)));
    for route in &scene.routes {
        let arrowhead =
            Group::new().add(shapes::arrowhead(looks.colour(route.owner), at, Point::X));
        entries.push((arrowhead, route.name()));
    }
    let shows = |sites: &[Site]| sites.iter().any(|&site| scene.place(site).is_some());
    if let Some(&(kind, _)) = emblems::marks(scene).first() {
        entries.push((
            Group::new().add(emblems::mark(kind, at, 0.7 * SAMPLE)),
            "Marked".into(),
        ));
    }
    if shows(scene.last_move.to.as_slice()) {
        let ring = shapes::ring(at, SAMPLE - 1.0).set("fill", palette::LAST_MOVE);
        entries.push((Group::new().add(ring), "Last move".into()));
    }
    if shows(&scene.highlights) {
        entries.push((
            Group::new().add(shapes::dashed_ring(at, SAMPLE - 1.0)),
            "Target".into(),
        ));
    }

    let name_at = Point::X * (2.0 * SAMPLE + 7.0);
    let widest = entries
        .iter()
        .map(|(_, name)| text_width(name, TEXT_SIZE))
        .reduce(f64::max)?;
    let item = |(sign, name): (Group, String)| sign.add(caption(&name, name_at));
    Some(Section {
        heading: String::new(),
        items: entries.into_iter().map(item).collect(),
        pitch: Point::new(name_at.x + widest + ITEM_GAP, 2.0 * SAMPLE + 8.0),
    })
}

fn caption(content: &str, start: Point) -> Text {
    text(content, start, TEXT_SIZE).set("text-anchor", "start")
}
