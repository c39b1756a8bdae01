//! The names of single sites, for boards whose rows and columns cannot be followed.

use std::collections::HashSet;
use std::f64::consts::TAU;

use krida_board::geometry::cheapest;
use krida_board::{Board, Point, Site, SiteKind};
use svg::Node;
use svg::node::element::Group;

use super::diagram::Diagram;
use super::palette;
use super::shapes::{text, text_width};
use crate::course::course;
use crate::place::Place;
use crate::{Colour, Ground};

const SIZE: f64 = 11.0;

/// An empty cell has its name in the middle. Any other name stands clear of the piece and the lines.
pub fn draw(diagram: &Diagram, is_covered: impl Fn(Site) -> bool) -> Group {
    let (scene, mut group) = (diagram.scene, haloed(diagram.surface));
    let ways = clear_ways(scene.board);
    let hidden = HashSet::<_>::from_iter(scene.footprints.iter().flat_map(|(_, sites)| sites));
    let has_name = |place: &&Place| !scene.is_numbered(place) && !hidden.contains(&place.site);
    for place in scene.own_places().filter(has_name) {
        let half_size = Point::new(text_width(&place.label, SIZE), SIZE) / 2.0;
        let at = diagram.pixel(place.at);
        let (way, clearance) = match (scene.ground, place.kind) {
            (Ground::Holes | Ground::Points, _) => {
                let is_high = at.y < diagram.size().y / 2.0 - 1.0;
                (
                    if is_high { -Point::Y } else { Point::Y },
                    diagram.room(place).y / 2.0 + 5.0,
                )
            }
            _ if is_covered(place.site) => (ways[place.number], diagram.piece_radius() + 1.0),
            (_, SiteKind::Cell) => (ways[place.number], -half_size.y),
            _ => (ways[place.number], 7.0),
        };
        group.append(text(
            &place.label,
            at + way * (clearance + way.abs().dot(half_size)),
            SIZE,
        ));
    }
    group
}

/// Faint writing that can be read across the lines of a board.
pub fn haloed(surface: Colour) -> Group {
    Group::new()
        .set("fill", surface.towards(palette::ink_on(surface), 0.75))
        .set("stroke", surface)
        .set("stroke-width", 3)
        .set("stroke-linejoin", "round")
        .set("paint-order", "stroke")
}

/// For each site, the way on the page that is furthest from its edges; down, for preference.
fn clear_ways(board: &Board) -> Vec<Point> {
    let graph = board.drawing();
    let mut headings = vec![Vec::new(); board.len()];
    for &[a, b] in graph
        .edges()
        .iter()
        .filter(|_| board.kind() == SiteKind::Vertex)
    {
        for edge in [[a, b], [b, a]] {
            let points = course(graph, edge);
            headings[edge[0]]
                .push((points[1] - points[0]).normalize_or_zero() * Point::new(1.0, -1.0));
        }
    }
    let clearest = |headings: Vec<Point>| {
        let ways = (0..24).map(|turn| Point::from_angle(TAU * f64::from(turn) / 24.0).perp());
        let nearness = |way: &Point| {
            headings
                .iter()
                .map(|heading| heading.dot(*way))
                .fold(0.0, f64::max)
        };
        cheapest(ways, |way| nearness(way) - 0.05 * way.y).unwrap_or(Point::Y)
    };
    headings.into_iter().map(clearest).collect()
}
