//! The sides that each player has to join, as bands of their colour along the board's rim.

use std::collections::BTreeMap;

use krida_board::geometry::{cheapest, sides};
use krida_board::{Site, SiteKind};
use svg::Node;
use svg::node::element::Group;

use crate::svg::diagram::Diagram;
use crate::svg::{palette, shapes};
use crate::{Owner, Scene};

/// It goes under the cells, which hide its inner half.
const BAND: f64 = 9.0;

pub fn draw(scene: &Scene, diagram: &Diagram) -> Group {
    let mut bands = BTreeMap::<Owner, Vec<_>>::new();
    for edge in outer_edges(scene) {
        let stroke = diagram.stroke([edge].into_iter());
        let middle = stroke[0].midpoint(stroke[stroke.len() - 1]);
        // A corner belongs to two sides, so each of its edges goes with the nearer.
        let is_sole = |&&(site, _): &&(Site, Owner)| {
            scene.sides.iter().filter(|side| side.0 == site).count() == 1
        };
        let distance = |&&(site, _): &&(Site, Owner)| {
            diagram
                .centre(site)
                .map_or(f64::MAX, |at| at.distance(middle))
        };
        if let Some(&(_, owner)) = cheapest(scene.sides.iter().filter(is_sole), distance) {
            bands.entry(owner).or_default().push(stroke);
        }
    }
    let mut group = Group::new();
    for (owner, strokes) in bands {
        group.append(shapes::lines(strokes.clone(), palette::INK, BAND + 1.6));
        group.append(shapes::lines(strokes, diagram.looks.colour(owner), BAND));
    }
    group
}

/// The edges that have a player's cell on one hand, and nothing on the other.
fn outer_edges(scene: &Scene) -> Vec<[usize; 2]> {
    if scene.board.kind() != SiteKind::Cell || scene.sides.is_empty() {
        return Vec::new();
    }
    let mut cells_of = BTreeMap::<[usize; 2], Vec<Site>>::new();
    for (site, cell) in scene.board.sites().zip(scene.board.drawing().cells()) {
        for [a, b] in sides(cell) {
            cells_of.entry([a.min(b), a.max(b)]).or_default().push(site);
        }
    }
    let is_owned = |site| scene.sides.iter().any(|side| side.0 == site);
    cells_of.retain(|_, cells| matches!(cells[..], [only] if is_owned(only)));
    cells_of.into_keys().collect()
}
