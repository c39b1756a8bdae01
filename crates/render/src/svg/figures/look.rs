//! One piece, as it is drawn.

use krida_board::Point;
use svg::Node;
use svg::node::element::Group;

use super::art::Inks;
use super::names::Figure;
use crate::svg::shapes::{self, badge, pair, rounded, text};
use crate::svg::{domino, palette};
use crate::{Colour, Owner, numeral};

/// The side of a figure's square, in radii of a disc.
const SQUARE: f64 = 2.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// A puzzle's number has none.
    pub figure: Option<Figure>,
    pub fill: Colour,
    /// The colour of what is drawn or written on it.
    pub ink: Colour,
    /// Whether it needs a pale outline if it is dark itself.
    pub is_on_dark: bool,
    pub scale: f64,
    pub pips: Option<[i32; 2]>,
    /// Clockwise.
    pub degrees: f64,
    /// Whether it has been turned in play, which a round figure would not show.
    pub is_turned: bool,
    pub letters: Option<String>,
    pub owner: Owner,
    pub count: Option<u32>,
    pub tags: Vec<(Tag, i32)>,
    /// The numbers that its figure or its colours tell, and that need no tag.
    pub told: Vec<(Tag, i32)>,
}

/// A number that a piece carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tag {
    State,
    Value,
}

impl Tag {
    pub fn name(self) -> &'static str {
        match self {
            Self::State => "State",
            Self::Value => "Value",
        }
    }

    pub fn draw(self, number: &str, centre: Point) -> Group {
        match self {
            Self::State => badge(number, centre, 9.0, palette::STATE),
            Self::Value => badge(number, centre, 9.0, palette::VALUE),
        }
    }
}

impl Look {
    /// The same without anything that tells its kind.
    pub fn blank(self) -> Self {
        let body = self
            .figure
            .filter(|it| it.is_written)
            .map(|it| it.body.name);
        Self {
            figure: Figure::of(body.unwrap_or("disc"), "").map(|figure| Figure {
                is_written: body.is_some(),
                ..figure
            }),
            pips: None,
            letters: None,
            tags: Vec::new(),
            ..self
        }
    }

    /// At full size, as in a legend.
    pub fn unscaled(self) -> Self {
        Self { scale: 1.0, ..self }
    }

    /// With its badges. A disc would have this radius.
    pub fn draw(&self, centre: Point, radius: f64) -> Group {
        if let Some([left, right]) = self.pips {
            let aside = 0.62 * radius * Point::X;
            return domino::draw([(left, centre - aside), (right, centre + aside)]);
        }
        let (mut group, radius) = (Group::new(), self.scale * radius);
        group.append(self.body(centre, radius));
        match (&self.letters, self.figure) {
            (Some(letters), None) => group.append(text(letters, centre, 1.45 * radius)),
            (Some(letters), Some(figure)) if figure.is_blank() => {
                let size = radius * f64::min(1.05, 2.3 / (letters.chars().count() as f64 + 0.6));
                let letters = text(letters, centre, size).set("font-weight", "bold");
                group.append(letters.set("fill", self.ink));
            }
            (Some(letters), _) => {
                group.append(badge(
                    letters,
                    centre + 0.85 * radius * Point::Y,
                    9.0,
                    self.fill,
                ));
            }
            (None, _) => {}
        }
        // Colour alone would not tell many players apart for everybody.
        let tag = self.owner.tag();
        if let Some(tag) = tag.filter(|_| !matches!(self.owner, Owner::Neutral | Owner::Shared)) {
            group.append(badge(&tag, centre - 0.8 * radius, 8.0, self.fill));
        }
        for &(tag, number) in &self.tags {
            let side = if tag == Tag::State { 1.0 } else { -1.0 };
            let corner = centre + 0.8 * side * radius * Point::new(1.0, -1.0);
            group.append(tag.draw(&number.to_string(), corner));
        }
        if self.count.is_none_or(|count| count > 1) {
            group.append(shapes::count(&numeral(self.count), centre + 0.85 * radius));
        }
        group
    }

    /// The figure alone.
    pub fn body(&self, centre: Point, radius: f64) -> Group {
        let mut group = Group::new();
        let Some(figure) = self.figure else {
            return group;
        };
        let size = SQUARE * radius;
        let is_pale_ink = self.fill.is_dark() && !self.ink.is_dark();
        let inks = Inks {
            fill: self.fill,
            outline: match is_pale_ink && !figure.body.is_stencil() && !self.is_on_dark {
                true => palette::INK,
                false => self.ink,
            },
            details: match figure.body.name {
                "counter" | "ball" if !figure.is_written => self.fill.towards(self.ink, 0.45),
                _ => self.ink,
            },
            width: radius / if figure.body.is_stencil() { 20.0 } else { 16.0 },
        };
        group.append(figure.body.draw(centre, size, inks));

        let red = figure
            .red_device
            .filter(|_| self.ink.is_red() || self.fill.is_red());
        if let Some(device) = red.or(figure.device) {
            let (part, drop) = match figure.body.name {
                "wedge" => (0.56, 0.04),
                "triangle" => (0.36, 0.06),
                "counter" => (0.5, 0.0),
                _ => (0.58, 0.0),
            };
            let width = if device.is_linear() { 18.0 } else { 45.0 };
            let inks = Inks::all(self.ink, radius / width);
            group.append(device.draw(centre + drop * size * Point::Y, part * size, inks));
        }
        if self.is_turned && figure.has_plain_body() {
            let pointer = [(0.0, -1.25), (0.3, -0.75), (-0.3, -0.75), (0.0, -1.25)];
            let pointer = shapes::path([pointer.map(|(x, y)| centre + radius * Point::new(x, y))]);
            group.append(pointer.set("fill", self.ink).set("stroke", self.fill));
        }
        if self.degrees != 0.0 {
            let turn = format!("rotate({} {})", rounded(self.degrees), pair(centre));
            group.assign("transform", turn);
        }
        group
    }
}
