//! Heat maps: how much each site of a board is used, and each way between two sites.

use krida_board::{Board, Point, Site};
use svg::Node;
use svg::node::element::Group;

use super::diagram::{BORDER, Diagram};
use super::shapes::{self, rectangle, rounded, text};
use super::{PITCH, inline, palette};
use crate::{Colour, Scene, Symbols};

/// The room under the board for the scale, and the scale's own size.
const KEY_HEIGHT: f64 = 26.0;
const SCALE: Point = Point::new(160.0, 10.0);
const MIN_WIDTH: f64 = 340.0;

/// Each site, by number, has the colour of its value and is labelled with it.
pub fn sites(board: &Board, title: &str, values: &[f64]) -> String {
    let most = values.iter().copied().fold(0.0, f64::max);
    let level = |value: f64| if value > 0.0 { value / most } else { 0.0 };
    figure(board, title, scale(most, palette::heat), |diagram| {
        let mut group =
            diagram.board(|site| Some(palette::heat(level(*values.get(site.index())?))));
        for (site, &value) in board.sites().zip(values) {
            let ink = if level(value) > 0.6 {
                palette::PAGE
            } else {
                palette::INK
            };
            if let Some(at) = diagram.centre(site) {
                group.append(text(&short(value), at, 13.0).set("fill", ink));
            }
        }
        group
    })
}

/// Each link is as dark and as thick as its value, and the later ones lie on top.
pub fn links(board: &Board, title: &str, links: &[([Site; 2], f64)]) -> String {
    let most = links.iter().map(|&(_, value)| value).fold(0.0, f64::max);
    // The palest colours would not show against the board.
    let colour = |level: f64| palette::heat(0.3 + 0.7 * level);
    figure(board, title, scale(most, colour), |diagram| {
        let mut curves = Group::new()
            .set("fill", "none")
            .set("stroke-linecap", "round");
        for &(ends, value) in links {
            if let [Some(from), Some(to)] = ends.map(|site| diagram.centre(site)) {
                // A long move bows aside, or it would hide under the steps along its way.
                let is_long = from.distance(to) > 1.5 * PITCH;
                let bow = if is_long {
                    0.12 * from.distance(to)
                } else {
                    0.0
                };
                let curve = shapes::arc([from, to], bow)
                    .set("stroke", colour(value / most))
                    .set("stroke-width", rounded(1.5 + 6.5 * value / most));
                curves.append(curve);
            }
        }
        let ground = diagram.board(|_| None).set("opacity", 0.5);
        Group::new().add(ground).add(curves)
    })
}

/// What `draw` makes of the board, with coordinates and a scale.
fn figure(
    board: &Board,
    title: &str,
    scale: Group,
    draw: impl FnOnce(&Diagram) -> Group,
) -> String {
    let (scene, symbols) = (Scene::new(board, title), Symbols::new(&[] as &[&str]));
    let diagram = Diagram::new(&scene, &symbols);
    let size = diagram.size();
    let width = size.x.max(MIN_WIDTH);
    let drawn = draw(&diagram).add(diagram.coordinates(|_| true));
    let scale_at = Point::new((width - SCALE.x) / 2.0, size.y + BORDER / 4.0);
    inline(Point::new(width, size.y + KEY_HEIGHT), title)
        .set("width", rounded(width))
        .add(shapes::moved(drawn, Point::X * (width - size.x) / 2.0))
        .add(shapes::moved(scale, scale_at))
        .to_string()
}

fn scale(most: f64, colour: fn(f64) -> Colour) -> Group {
    const STEPS: u8 = 16;
    let step = SCALE.with_x(SCALE.x / f64::from(STEPS));
    let mut group = Group::new().set("shape-rendering", "crispEdges");
    for index in (0..STEPS).map(f64::from) {
        let fill = colour(index / f64::from(STEPS - 1));
        group.append(rectangle(Point::X * index * step.x, step, fill));
    }
    let label = |content: &str, x| text(content, Point::new(x, SCALE.y / 2.0), 13.0);
    group
        .add(label("0", -6.0).set("text-anchor", "end"))
        .add(label(&short(most), SCALE.x + 6.0).set("text-anchor", "start"))
}

/// Brief enough to fit a site. Only what is never used shows as 0.
fn short(value: f64) -> String {
    match value {
        0.0 => "0".to_owned(),
        ..0.005 => "<.01".to_owned(),
        ..0.995 => format!("{value:.2}"),
        ..99.5 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}
