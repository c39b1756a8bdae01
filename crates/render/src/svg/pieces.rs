//! What stands on the board: figures, stacks, seeds, lines on edges, and large pieces.

use std::collections::{BTreeMap, BTreeSet};

use krida_board::geometry::mean;
use krida_board::{Point, Site, SiteKind};
use svg::Node;
use svg::node::element::Group;

use super::diagram::Diagram;
use super::figures::Looks;
use super::shapes::{self, DISC};
use super::{domino, holes, palette, points};
use crate::place::Place;
use crate::{Colour, Ground, Pile, numeral};

/// The most pieces of a stack that are drawn, and how far the top one is from the bottom one.
const MOST_LEVELS: usize = 6;
const STACK_RISE: f64 = 16.0;

const EDGE_WIDTH: f64 = 6.0;

/// All that stands on a site is in one group, which a page can move.
pub fn draw(diagram: &Diagram) -> Group {
    let (scene, mut group) = (diagram.scene, Group::new());
    let footprints = scene.footprints.iter().map(|(_, sites)| sites);
    let footprints = BTreeMap::from_iter(footprints.filter_map(|it| Some((*it.first()?, it))));
    let mut stacks = Vec::from_iter(scene.stacks());
    // Others may stand on what a large piece covers.
    stacks.sort_by_cached_key(|(site, _)| !footprints.contains_key(site));
    let mut under_dominoes = BTreeSet::new();
    for (site, piles) in &stacks {
        let (Some(place), Some(&top)) = (scene.place(*site), piles.last()) else {
            continue;
        };
        let drawing = match footprints.get(site) {
            None if under_dominoes.contains(site) => continue,
            None => standing(piles, top, place, diagram),
            Some(sites) => match halves(sites, diagram) {
                Some(halves) => {
                    under_dominoes.extend(sites.iter().copied());
                    domino::draw(halves)
                }
                None => slab(top, sites, diagram),
            },
        };
        let piece = Group::new().set("class", "piece").set("data-site", site.0);
        group.append(piece.add(drawing));
    }
    group
}

/// The pips and the middle of each half of a domino, which has a numeral on each of its eight sites.
fn halves(sites: &[Site], diagram: &Diagram) -> Option<[(i32, Point); 2]> {
    let scene = diagram.scene;
    let half = |sites: &[Site; 4]| {
        let (_, pile) = scene.pieces.iter().find(|it| it.0 == sites[0])?;
        let pips = scene.kinds.get(pile.kind?)?.parse().ok()?;
        Some((
            pips,
            mean(sites.iter().filter_map(|&it| diagram.centre(it))),
        ))
    };
    match sites.as_chunks() {
        ([first, second], []) => Some([half(first)?, half(second)?]),
        _ => None,
    }
}

fn standing(piles: &[Pile], top: Pile, place: &Place, diagram: &Diagram) -> Group {
    let (scene, looks, at) = (diagram.scene, &diagram.looks, diagram.pixel(place.at));
    let is_figure = Pile::height(piles) == Some(1) && scene.kinds.len() > 1 && !looks.is_seed(top);
    match (place.kind, scene.ground) {
        (SiteKind::Edge, _) => line(piles, top, place, diagram),
        (_, Ground::Holes) if !is_figure => holes::seeds(piles, at, looks),
        (_, Ground::Points) => points::column(piles, place, diagram),
        _ if scene.is_numbered(place) => stack(piles, looks, at, 0.7 * DISC),
        _ => stack(piles, looks, at, diagram.piece_radius()),
    }
}

/// One pile is a figure with its count. Several are figures that rise one above another.
pub fn stack(piles: &[Pile], looks: &Looks, centre: Point, radius: f64) -> Group {
    if let &[pile] = piles {
        return looks.of(pile).draw(centre, radius);
    }
    let singles = Pile::singles(piles, MOST_LEVELS);
    let gaps = singles.len().saturating_sub(1).max(1) as f64;
    let (step, radius) = ((STACK_RISE / gaps).min(6.0), 0.85 * radius);
    let mut group = Group::new();
    for (level, &pile) in singles.iter().enumerate() {
        let (look, at) = (
            looks.of(pile),
            centre + Point::Y * step * (gaps / 2.0 - level as f64),
        );
        group.append(match level + 1 == singles.len() {
            true => look.draw(at, radius),
            false => look.body(at, look.scale * radius),
        });
    }
    let height = numeral(Pile::height(piles));
    group.add(shapes::count(&height, centre + radius))
}

/// A piece on an edge is a stroke along it. It is lettered if its owner has another kind there.
fn line(piles: &[Pile], top: Pile, place: &Place, diagram: &Diagram) -> Group {
    let (scene, looks, at) = (diagram.scene, &diagram.looks, diagram.pixel(place.at));
    let colour = looks.of(top).fill;
    let mut group = outlined(
        vec![diagram.edge(place.number)],
        colour,
        EDGE_WIDTH,
        "round",
    );
    let is_rival = |&(site, other): &(Site, Pile)| {
        (other.owner == top.owner && other.kind != top.kind)
            && scene
                .place(site)
                .is_some_and(|it| it.kind == SiteKind::Edge)
    };
    if let Some(symbol) = top
        .kind
        .filter(|_| scene.pieces.iter().any(is_rival))
        .and_then(|it| looks.symbol(it))
    {
        group.append(shapes::badge(&symbol, at - 8.0, 9.0, colour));
    }
    match Pile::height(piles) {
        Some(1) => group,
        count => group.add(shapes::count(&numeral(count), at)),
    }
}

/// A large piece is a band through all that it covers.
fn slab(pile: Pile, sites: &[Site], diagram: &Diagram) -> Group {
    let centres = Vec::from_iter(sites.iter().filter_map(|&site| diagram.centre(site)));
    let mut links = Vec::new();
    for (index, &a) in centres.iter().enumerate() {
        let near = centres[..index]
            .iter()
            .filter(|b| a.distance(**b) < 1.1 * diagram.pitch());
        links.extend(near.map(|&b| vec![a, b]));
    }
    let look = diagram.looks.of(pile);
    let is_square = |cell: &Vec<usize>| cell.len() == 4;
    let cap = match diagram.scene.board.drawing().cells().iter().all(is_square) {
        true => "square",
        false => "round",
    };
    let mut group = outlined(links, look.fill, 2.0 * diagram.piece_radius() + 2.0, cap);
    if let (Some(letters), Some(&at)) = (&look.letters, centres.first()) {
        group.append(shapes::text(letters, at, 16.0).set("fill", look.ink));
    }
    group
}

fn outlined(strokes: Vec<Vec<Point>>, colour: Colour, width: f64, cap: &str) -> Group {
    let band =
        |colour, width| shapes::lines(strokes.clone(), colour, width).set("stroke-linecap", cap);
    Group::new()
        .add(band(palette::INK, width + 2.0))
        .add(band(colour, width))
}
