//! The symbols on sites.

use std::collections::HashSet;
use std::f64::consts::{FRAC_PI_4, SQRT_2};

use krida_board::{Point, SiteKind};
use svg::Node;
use svg::node::element::{Group, Path};

use super::surface;
use crate::decor::{Emblem, Paint, Style};
use crate::svg::diagram::Diagram;
use crate::svg::figures::art::Inks;
use crate::svg::figures::names::Figure;
use crate::svg::shapes::{self, pair, rounded, text};
use crate::svg::{PITCH, palette};
use crate::{Colour, Scene};

/// A shape that is larger than this, and has no colour, is left hollow so as not to pass for a piece.
const LARGEST_SPOT: f64 = 0.35;

enum Picture {
    Figure(Figure),
    Rosette,
    Number(u16),
}

/// A symbol that has no picture is drawn as a plain [`mark`].
pub fn draw(diagram: &Diagram) -> Group {
    let (scene, mut group) = (diagram.scene, Group::new());
    for (emblem, kind, numbers) in emblems(scene) {
        let Some(picture) = picture(&emblem.name) else {
            continue;
        };
        let positions = scene.positions(kind);
        for &at in numbers.iter().filter_map(|&number| positions.get(number)) {
            group.append(pictured(emblem, &picture, diagram.pixel(at), diagram));
        }
    }
    for (kind, at) in marks(scene) {
        let ink = scene.decor.symbols.unwrap_or(surface::line_colour(scene));
        let mark = mark(kind, diagram.pixel(at), cross_reach(diagram));
        group.append(mark.set("stroke", ink));
    }
    group
}

/// Where the plain marks are.
pub fn marks(scene: &Scene) -> Vec<(SiteKind, Point)> {
    let (mut marks, mut drawn) = (Vec::new(), HashSet::new());
    for (emblem, kind, numbers) in emblems(scene) {
        drawn.extend(numbers.iter().map(|&number| (kind, number)));
        if picture(&emblem.name).is_none() {
            let positions = scene.positions(kind);
            marks.extend(
                numbers
                    .iter()
                    .filter_map(|&it| Some((kind, *positions.get(it)?))),
            );
        }
    }
    let places = scene.marks.iter().filter_map(|&site| scene.place(site));
    let others = places.filter(|place| !drawn.contains(&(place.kind, place.number)));
    marks.extend(others.map(|place| (place.kind, place.at)));
    marks
}

/// At full size its tips show from under a piece.
pub fn mark(kind: SiteKind, centre: Point, reach: f64) -> Path {
    let strokes = match kind {
        SiteKind::Cell => {
            let arms = [Point::new(reach, reach), Point::new(reach, -reach)];
            arms.map(|arm| vec![centre - arm, centre + arm]).to_vec()
        }
        // A cross would be lost among the lines that meet there.
        _ => {
            let corners = [Point::X, Point::Y, -Point::X, -Point::Y, Point::X];
            vec![corners.map(|way| centre + SQRT_2 * reach * way).to_vec()]
        }
    };
    shapes::lines(strokes, palette::FAINT_INK, 1.6)
}

/// A cross fills a square from corner to corner, and keeps inside any other site.
fn cross_reach(diagram: &Diagram) -> f64 {
    let board = diagram.scene.board;
    let is_square = |cell: &Vec<usize>| cell.len() == 4;
    let squares = board.kind() == SiteKind::Cell && board.drawing().cells().iter().all(is_square);
    PITCH * if squares { 0.5 } else { 0.36 }
}

fn emblems<'a>(scene: &'a Scene) -> impl Iterator<Item = (&'a Emblem, SiteKind, &'a [usize])> {
    scene.patches.iter().filter_map(|patch| match patch.paint {
        Paint::Symbol(emblem) => Some((emblem, patch.kind, &patch.numbers[..])),
        Paint::Shade(..) => None,
    })
}

fn picture(name: &str) -> Option<Picture> {
    match name.to_lowercase().trim_end_matches(".svg") {
        "thincross" | "x" => None,
        "flower" | "rosette" => Some(Picture::Rosette),
        word => (word.parse().ok().map(Picture::Number))
            .or_else(|| Figure::named(name, Style::Plain).map(Picture::Figure)),
    }
}

fn pictured(emblem: &Emblem, picture: &Picture, centre: Point, diagram: &Diagram) -> Group {
    let scene = diagram.scene;
    let scale = emblem.scale.unwrap_or(0.9).clamp(0.05, 4.0);
    let size = scale * diagram.pitch();
    let usual = scene.decor.symbols.unwrap_or(surface::line_colour(scene));
    let asked = emblem.fill.or(emblem.edge);
    let mut group = Group::new();
    match *picture {
        Picture::Rosette => {
            let colour = asked.or(scene.decor.symbols);
            group.append(
                rosette(centre, 0.66 * size).set("fill", colour.unwrap_or(palette::DARK_POINT)),
            );
        }
        Picture::Number(number) => {
            let numeral = text(&number.to_string(), centre, size);
            group.append(numeral.set("fill", asked.unwrap_or(usual)));
        }
        Picture::Figure(figure) if figure.is_blank() => {
            let is_spot = scale <= LARGEST_SPOT || figure.body.name == "dot";
            let hollow = if is_spot { usual } else { diagram.surface };
            let inks = Inks {
                fill: emblem.fill.unwrap_or(hollow),
                ..Inks::all(emblem.edge.or(emblem.fill).unwrap_or(usual), 0.9)
            };
            let size = size * if figure.body.name == "dot" { 1.6 } else { 1.15 };
            group.append(figure.body.draw(centre, size, inks));
        }
        Picture::Figure(figure) => {
            let art = figure.picture();
            let inks = match art.is_linear() {
                true => Inks::all(emblem.edge.or(asked).unwrap_or(usual), 2.0),
                false => Inks {
                    fill: emblem.fill.unwrap_or(usual),
                    ..Inks::all(emblem.edge.unwrap_or(Colour::CLEAR), 0.6)
                },
            };
            group.append(art.draw(centre, size, inks));
        }
    }
    if emblem.degrees != 0.0 {
        let turn = format!("rotate({} {})", rounded(emblem.degrees), pair(centre));
        group.assign("transform", turn);
    }
    group
}

/// Eight petals, of which those that point to a square's corners are the longer.
fn rosette(centre: Point, reach: f64) -> Path {
    let petal = |turn: u8| {
        let length = if turn % 2 == 1 { reach } else { 0.7 * reach };
        let way = Point::from_angle(f64::from(turn) * FRAC_PI_4);
        let (waist, aside) = (centre + 0.6 * length * way, 0.16 * reach * way.perp());
        [centre, waist + aside, centre + length * way, waist - aside]
    };
    shapes::path((0..8).map(petal))
}
