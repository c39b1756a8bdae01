//! A domino.

use krida_board::Point;
use krida_board::geometry::Bounds;
use svg::node::element::Group;

use super::shapes::{lines, rectangle};
use super::{die, palette};

/// Each half is a square round its centre. They lie side by side, or one above the other.
pub fn draw(halves: [(i32, Point); 2]) -> Group {
    let [(_, a), (_, b)] = halves;
    let half = 0.46 * a.distance(b);
    let Bounds { min, max } = Bounds::of([a, b]);
    let body = rectangle(min - half, max - min + 2.0 * half, palette::IVORY)
        .set("rx", (0.2 * half).round());
    let (middle, aside) = (a.midpoint(b), 0.36 * (b - a).perp());
    let tile = Group::new()
        .add(body.set("stroke", palette::INK).set("stroke-width", 1.2))
        .add(lines([[middle - aside, middle + aside]], palette::INK, 1.2));
    halves.into_iter().fold(tile, |tile, (pips, centre)| {
        tile.add(die::face(Some(pips), centre, half))
    })
}
