//! A board of the backgammon family: two rows of points, with the pieces in columns on them.

use krida_board::{Point, Site};
use svg::Node;
use svg::node::element::Group;

use super::diagram::Diagram;
use super::shapes::{self, DISC, rectangle};
use super::{PITCH, palette};
use crate::place::{POINT_HEIGHT, Place};
use crate::{Colour, Pile};

/// How far a point reaches into the board, and the room that is left between the rows.
pub const LENGTH: f64 = POINT_HEIGHT as f64 * 2.0 * DISC;
pub const AISLE: f64 = 56.0;

pub fn ground(diagram: &Diagram, colour: impl Fn(Site) -> Option<Colour>) -> Group {
    let mut group = Group::new().add(diagram.panel());
    let places = diagram.scene.own_places();
    let (bars, points): (Vec<_>, Vec<_>) = places.partition(|place| diagram.scene.is_bar(place));
    if let Some(bar) = bars.first() {
        let size = Point::new(PITCH - 4.0, diagram.panel_size().y);
        let middle = diagram.pixel(bar.at).with_y(diagram.size().y / 2.0);
        group.append(rectangle(middle - size / 2.0, size, palette::LINE));
    }
    let mut darkness = [true, false];
    for place in points {
        let (foot, inward) = foot(place, diagram);
        let is_dark = &mut darkness[usize::from(inward.y > 0.0)];
        let own = if *is_dark {
            palette::DARK_POINT
        } else {
            palette::MIDDLE_CELL
        };
        *is_dark = !*is_dark;
        let half = Point::X * (PITCH / 2.0 - 2.0);
        let triangle = shapes::path([[foot - half, foot + inward * LENGTH, foot + half]]);
        group.append(triangle.set("fill", colour(place.site).unwrap_or(own)));
    }
    group
}

/// The pieces of one point. If they do not all fit, the last says how many there are.
pub fn column(stack: &[Pile], place: &Place, diagram: &Diagram) -> Group {
    let mut group = Group::new();
    for (level, pile) in Pile::column(stack).into_iter().enumerate() {
        let at = slot(place, level, diagram);
        group.append(diagram.looks.of(pile).unscaled().draw(at, DISC));
    }
    group
}

/// The middle of the piece that is so far up a point.
pub fn slot(place: &Place, level: usize, diagram: &Diagram) -> Point {
    let (foot, inward) = foot(place, diagram);
    foot + inward * (2 * level.min(POINT_HEIGHT - 1) + 1) as f64 * DISC
}

/// The middle of a point's base, and the way that it points.
pub fn foot(place: &Place, diagram: &Diagram) -> (Point, Point) {
    let middle = diagram.pixel(place.at);
    let inward = Point::Y * (diagram.size().y / 2.0 - middle.y).signum();
    (middle - inward * LENGTH / 2.0, inward)
}
