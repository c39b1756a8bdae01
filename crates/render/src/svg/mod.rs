//! Draws a position as an SVG figure.

mod board;
pub mod chart;
mod diagram;
mod die;
mod domino;
mod figures;
pub mod heat;
mod hints;
mod holes;
mod key;
mod labels;
mod last_move;
mod palette;
pub mod parts;
mod pieces;
mod points;
mod routes;
mod shapes;

use diagram::{BORDER, Diagram};
use krida_board::Point;
use shapes::{rounded, text, text_width};
use svg::Document;
use svg::node::element::{Rectangle, Title};

use super::{Scene, printable};
use crate::Symbols;

/// The distance in pixels between the nearest sites.
const PITCH: f64 = 48.0;

const MARGIN: f64 = 16.0;
const TITLE_SIZE: f64 = 20.0;

/// The least width inside the margins, which leaves room for a legend under a narrow board.
const MIN_WIDTH: f64 = 400.0;

/// A picture to go in a page, which sets its size.
fn inline(size: Point, title: &str) -> Document {
    Document::new()
        .set("viewBox", (0, 0, rounded(size.x), rounded(size.y)))
        .set("role", "img")
        .set("text-anchor", "middle")
        .set("fill", palette::INK)
        .add(Title::new(title))
}

/// The title, the board, the dice, the hands and a legend, one under another.
pub fn draw(scene: &Scene) -> String {
    let symbols = Symbols::new(&scene.kinds);
    let title = printable(scene.title);
    let diagram = Diagram::new(scene, &symbols);
    let key = key::sections(&diagram);
    let needs = [
        diagram.size().x,
        text_width(&title, TITLE_SIZE),
        key::least_width(&key) + 2.0 * BORDER,
    ];
    let width = needs.into_iter().fold(MIN_WIDTH, f64::max);

    let heading = text(
        &title,
        Point::new(MARGIN + width / 2.0, MARGIN + TITLE_SIZE / 2.0),
        TITLE_SIZE,
    );
    let diagram_at = Point::new(
        MARGIN + (width - diagram.size().x) / 2.0,
        MARGIN + 1.5 * TITLE_SIZE,
    );
    let key_at = Point::new(MARGIN + BORDER, diagram_at.y + diagram.size().y);
    let (key, key_height) = key::draw(key, width - 2.0 * BORDER);
    let (width, height) = (
        rounded(width + 2.0 * MARGIN),
        rounded(key_at.y + key_height + MARGIN),
    );

    let page = Rectangle::new().set("width", width).set("height", height);
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("font-family", "sans-serif")
        .set("text-anchor", "middle")
        .set("fill", palette::INK)
        .add(Title::new(&title))
        .add(page.set("fill", palette::PAGE))
        .add(heading.set("font-family", "serif"))
        .add(shapes::moved(diagram.draw(), diagram_at))
        .add(shapes::moved(key, key_at));
    format!("{document}\n")
}
