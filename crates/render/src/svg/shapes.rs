//! The parts that a figure is made of. Points are in pixels, with y down.

use krida_board::Point;
use svg::node::element::{Circle, Group, Path, Rectangle, Text};
use unicode_width::UnicodeWidthStr;

use super::{PITCH, palette};
use crate::Colour;

/// The radius of a piece on the board.
pub const DISC: f64 = 0.4 * PITCH;

/// Keeps files short, and the same on every machine.
pub fn rounded(length: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (length * 10.0).round() / 10.0 + 0.0
}

pub fn moved(group: Group, by: Point) -> Group {
    group.set("transform", format!("translate({})", pair(by)))
}

pub fn pair(point: Point) -> String {
    format!("{} {}", rounded(point.x), rounded(point.y))
}

/// One path through the points of each of `strokes`.
pub fn path<S: IntoIterator<Item = Point>>(strokes: impl IntoIterator<Item = S>) -> Path {
    let stroke = |points: S| {
        format!(
            "M{}",
            Vec::from_iter(points.into_iter().map(pair)).join("L")
        )
    };
    Path::new().set("d", String::from_iter(strokes.into_iter().map(stroke)))
}

pub fn lines<S: IntoIterator<Item = Point>>(
    strokes: impl IntoIterator<Item = S>,
    colour: Colour,
    width: f64,
) -> Path {
    path(strokes)
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", rounded(width))
        .set("stroke-linecap", "round")
}

/// A curve that bows to one side by `bow` pixels.
pub fn arc([from, to]: [Point; 2], bow: f64) -> Path {
    let control = from.midpoint(to) + 2.0 * bow * (to - from).normalize_or_zero().perp();
    Path::new().set(
        "d",
        format!("M{}Q{} {}", pair(from), pair(control), pair(to)),
    )
}

pub fn rectangle(corner: Point, size: Point, fill: Colour) -> Rectangle {
    Rectangle::new()
        .set("x", rounded(corner.x))
        .set("y", rounded(corner.y))
        .set("width", rounded(size.x))
        .set("height", rounded(size.y))
        .set("fill", fill)
}

pub fn circle(centre: Point, radius: f64, fill: Colour) -> Circle {
    Circle::new()
        .set("cx", rounded(centre.x))
        .set("cy", rounded(centre.y))
        .set("r", rounded(radius))
        .set("fill", fill)
}

/// Text centred on a point. The baseline is worked out here because not all viewers will do it.
pub fn text(content: &str, centre: Point, size: f64) -> Text {
    Text::new(content)
        .set("x", rounded(centre.x))
        .set("y", rounded(centre.y + 0.36 * size))
        .set("font-size", rounded(size))
}

/// A generous guess, since the font is the viewer's choice.
pub fn text_width(content: &str, size: f64) -> f64 {
    0.62 * size * content.width() as f64
}

/// The badge that says how many pieces there are.
pub fn count(numeral: &str, centre: Point) -> Group {
    badge(numeral, centre, 12.0, palette::PAGE)
}

/// One step of an owner's track. `way` is a unit vector.
pub fn arrowhead(colour: Colour, centre: Point, way: Point) -> Path {
    let (tip, barb) = (centre + 4.0 * way, 3.6 * way.perp());
    let back = centre - 3.2 * way;
    path([[tip, back + barb, back - barb, tip]])
        .set("fill", colour)
        .set("stroke", palette::INK)
        .set("stroke-width", 0.7)
        .set("stroke-linejoin", "round")
}

pub fn badge(content: &str, centre: Point, size: f64, fill: Colour) -> Group {
    let radius = f64::max(0.7 * size, text_width(content, size) / 2.0 + 2.0);
    let rim = circle(centre, radius, fill).set("stroke", palette::INK);
    Group::new()
        .add(rim.set("stroke-width", 0.7))
        .add(text(content, centre, size).set("fill", palette::ink_on(fill)))
}

/// The sign of a highlighted site.
pub fn dashed_ring(centre: Point, radius: f64) -> Circle {
    circle(centre, radius, Colour::CLEAR)
        .set("stroke", palette::HIGHLIGHT)
        .set("stroke-width", 2)
        .set("stroke-dasharray", "4 3")
}

/// The sign of the site last moved to.
pub fn ring(centre: Point, radius: f64) -> Circle {
    let ring = circle(centre, radius, Colour::CLEAR);
    ring.set("stroke", palette::ARROW).set("stroke-width", 2)
}

pub fn arrow(tail: Point, tip: Point) -> Group {
    let along = (tip - tail).normalize_or_zero();
    let (neck, barb) = (tip - 11.0 * along, 5.0 * along.perp());
    Group::new()
        .add(lines([[tail, neck]], palette::ARROW, 2.5))
        .add(path([[tip, neck + barb, neck - barb]]).set("fill", palette::ARROW))
}
