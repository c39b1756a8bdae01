//! A die.

use krida_board::Point;
use svg::Node;
use svg::node::element::Group;

use super::palette;
use super::shapes::{self, circle, rectangle, text};
use crate::{Die, numeral};

/// A used die is faint, and struck through.
pub fn draw(die: Die, centre: Point, half: f64) -> Group {
    let body = rectangle(centre - half, Point::splat(2.0 * half), palette::PAGE);
    let body = body.set("rx", 0.35 * half).set("stroke", palette::INK);
    let group = Group::new()
        .add(body.set("stroke-width", 1.2))
        .add(face(die.pips, centre, half));
    if !die.is_used {
        return group;
    }
    let slash = shapes::lines([[centre - half, centre + half]], palette::INK, 1.5);
    group.add(slash).set("opacity", 0.35)
}

/// Up to six pips are drawn, and more are written.
pub fn face(pips: Option<i32>, centre: Point, half: f64) -> Group {
    let mut group = Group::new();
    match pips {
        Some(pips @ 0..=6) => {
            let pairs = [Point::new(-1.0, 1.0), Point::ONE, Point::X].into_iter();
            let paired = pairs.take(pips as usize / 2).flat_map(|way| [way, -way]);
            for way in paired.chain((pips % 2 == 1).then_some(Point::ZERO)) {
                group.append(circle(centre + 0.5 * half * way, 0.18 * half, palette::INK));
            }
        }
        pips => group.append(text(&numeral(pips), centre, half).set("font-weight", "bold")),
    }
    group
}
