//! The pictures in `art/`, by name.

use std::collections::HashMap;
use std::sync::LazyLock;

use krida_board::Point;
use svg::node::element::{Group, Path};

use crate::Colour;
use crate::svg::shapes::{pair, rounded};

/// Each file, with the side of the square that its pictures are drawn in.
const FILES: [(&str, f64); 3] = [
    (include_str!("../../../art/own.txt"), 100.0),
    (include_str!("../../../art/game-icons.txt"), 200.0),
    (include_str!("../../../art/characters.txt"), 200.0),
];

static ALL: LazyLock<HashMap<&str, Art>> = LazyLock::new(|| {
    let pictures = FILES.iter().flat_map(|&(file, side)| {
        let lines = file.lines().filter(|line| !line.starts_with('#'));
        lines.filter_map(move |line| Art::parse(line, side))
    });
    pictures.map(|art| (art.name, art)).collect()
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Art {
    pub name: &'static str,
    outline: &'static str,
    /// Lines that are stroked and not filled.
    details: &'static str,
    side: f64,
}

/// What a picture is drawn with.
#[derive(Clone, Copy)]
pub struct Inks {
    pub fill: Colour,
    pub outline: Colour,
    pub details: Colour,
    /// The width of the lines, in pixels.
    pub width: f64,
}

impl Art {
    pub fn named(name: &str) -> Option<Self> {
        ALL.get(name).copied()
    }

    fn parse(line: &'static str, side: f64) -> Option<Self> {
        let (name, paths) = line.split_once('|')?;
        let (outline, details) = paths.split_once('|').unwrap_or((paths, ""));
        Some(Self {
            name,
            outline,
            details,
            side,
        })
    }

    /// Whether it is all lines, with nothing to fill.
    pub fn is_linear(self) -> bool {
        self.outline.is_empty()
    }

    /// Whether its inner lines are only gaps in its shape, which the outline runs into.
    pub fn is_stencil(self) -> bool {
        self.side > 100.0
    }

    /// It fills a square of `size` pixels.
    pub fn draw(self, centre: Point, size: f64, inks: Inks) -> Group {
        let scale = size / self.side;
        let placing = format!("translate({}) scale({scale:.3})", pair(centre - size / 2.0));
        let stroked = |data: &str, colour: Colour, width: f64| {
            let path = Path::new().set("d", data).set("stroke", colour);
            path.set("stroke-width", rounded(width / scale))
        };
        let mut group = Group::new()
            .set("transform", placing)
            .set("stroke-linejoin", "round");
        if !self.is_linear() {
            // The fill hides the inner half of the stroke, and so the seams of shapes that overlap.
            let body = stroked(self.outline, inks.outline, 2.0 * inks.width);
            group = group.add(body.set("fill", inks.fill).set("paint-order", "stroke"));
        }
        if !self.details.is_empty() {
            let lines = stroked(self.details, inks.details, inks.width);
            group = group.add(lines.set("fill", "none").set("stroke-linecap", "round"));
        }
        group
    }
}

impl Inks {
    pub fn all(colour: Colour, width: f64) -> Self {
        Self {
            fill: colour,
            outline: colour,
            details: colour,
            width,
        }
    }
}
