//! A puzzle's hints: a line through the sites of each, and its number by the first.

use krida_board::{Point, SiteKind};
use svg::Node;
use svg::node::element::{Group, Polyline};

use super::diagram::Diagram;
use super::shapes::text;
use super::{PITCH, palette};

/// They lie beneath the pieces.
pub fn lines(diagram: &Diagram) -> impl Iterator<Item = Polyline> {
    let joined = diagram.scene.hints.iter().filter(|it| it.places.len() > 1);
    joined.map(|hint| {
        let points = hint.places.iter().map(|&(at, _)| diagram.pixel(at));
        let points = Vec::from_iter(points.map(|at| format!("{:.1},{:.1}", at.x, at.y)));
        Polyline::new()
            .set("points", points.join(" "))
            .set("fill", "none")
            .set("stroke", palette::FAINT_INK)
            .set("stroke-opacity", 0.3)
            .set("stroke-width", 0.25 * PITCH)
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
    })
}

pub fn numbers(diagram: &Diagram) -> Option<Group> {
    let (scene, mut group) = (diagram.scene, Group::new().set("class", "hints"));
    for hint in &scene.hints {
        let points = Vec::from_iter(hint.places.iter().map(|&(at, _)| diagram.pixel(at)));
        // Two hints may start on one site, so each stands on the side that it leaves by.
        let (at, size) = match points[..] {
            [only] if scene.board.kind() == SiteKind::Edge => (only, 16.0),
            [only] => (only - Point::splat(0.36 * PITCH), 11.0),
            [first, next, ..] => (
                first + (next - first).normalize_or_zero() * 0.5 * PITCH,
                11.0,
            ),
            [] => continue,
        };
        let number = hint.number.map_or("•".to_owned(), |it| it.to_string());
        let at = hint.number.map_or(at.lerp(points[0], 0.25), |_| at);
        group.append(text(&number, at, size));
    }
    let haloed = group
        .set("fill", palette::ink_on(diagram.surface))
        .set("stroke", diagram.surface)
        .set("stroke-width", 3)
        .set("paint-order", "stroke");
    (!scene.hints.is_empty()).then(|| haloed.set("font-weight", "bold"))
}
