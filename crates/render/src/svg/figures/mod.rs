//! What each piece looks like: its figure, its colours and what is written on it.

pub mod art;
mod colours;
mod look;
pub mod names;
mod sides;
mod writing;

use art::Art;
use krida_board::SiteKind;
pub use look::{Look, Tag};
use names::Figure;
use sides::Sides;

use super::board::surface;
use crate::decor::{Feature, Style};
use crate::symbols::are_numerals;
use crate::{Colour, Owner, Pile, Scene, Symbols};

/// The looks of a scene's pieces. They follow from a [`Pile`] alone, and so show nothing that is hidden.
pub struct Looks<'a> {
    scene: &'a Scene<'a>,
    symbols: &'a Symbols,
    /// By kind, where it has one.
    figures: Vec<Option<Figure>>,
    sides: Sides,
    has_dark_ground: bool,
}

impl<'a> Looks<'a> {
    pub fn new(scene: &'a Scene<'a>, symbols: &'a Symbols) -> Self {
        let named = |name: &&str| Figure::named(name, scene.decor.style);
        let mut figures = Vec::from_iter(scene.kinds.iter().map(named));
        // Some names mean another thing in certain company.
        let bodies = Vec::from_iter(figures.iter().map(|it| it.map_or("", |it| it.body.name)));
        match bodies[..] {
            ["counter" | "disc", "king" | "queen"] => figures[1] = Figure::of("counter", "crown"),
            ["king" | "queen", "counter" | "disc"] => figures[0] = Figure::of("counter", "crown"),
            ["disc", "cross"] => figures[0] = Figure::of("ring", ""),
            ["cross", "disc"] => figures[1] = Figure::of("ring", ""),
            _ => {}
        }
        Self {
            scene,
            symbols,
            figures,
            sides: Sides::of(scene.decor),
            has_dark_ground: surface::has_dark_parts(scene),
        }
    }

    /// The colour of an owner's lines, arrowheads and seeds.
    pub fn colour(&self, owner: Owner) -> Colour {
        self.sides.weighty(owner)
    }

    pub fn is_seed(&self, pile: Pile) -> bool {
        self.figure(pile).is_some_and(|it| it.body.name == "seed")
    }

    /// A piece of some kind, in the colours of the first who can have it.
    pub fn of_kind(&self, kind: usize) -> Look {
        let mut pieces = self.scene.decor.pieces.iter();
        let owner = pieces.find(|piece| piece.0 == kind).map(|piece| piece.1);
        self.of(Pile::of(kind, owner.unwrap_or(Owner::Player(1))))
    }

    /// The only kind of piece that somebody has, or else a blank one of theirs.
    pub fn of_owner(&self, owner: Owner) -> Look {
        let pieces = self.scene.decor.pieces.iter();
        let kinds = Vec::from_iter(pieces.filter(|piece| piece.1 == owner).map(|piece| piece.0));
        let look = self.of(Pile::of(kinds.first().copied().unwrap_or(0), owner));
        match kinds[..] {
            [_] => look,
            _ => look.blank(),
        }
    }

    pub fn of(&self, pile: Pile) -> Look {
        let figure = self.figure(pile);
        let (fill, ink) = self.colours(pile, figure);
        let is_numeral = pile.kind.is_some() && are_numerals(&self.scene.kinds);
        let is_bare = is_numeral && self.scene.footprints.is_empty() && self.scene.hands.is_empty();
        let mut look = Look {
            figure: figure.filter(|_| !is_bare),
            fill,
            ink,
            is_on_dark: self.has_dark_ground,
            scale: 1.0,
            pips: None,
            degrees: self.degrees(pile, figure),
            is_turned: pile.degrees.is_some_and(|degrees| degrees != 0),
            letters: self.letters(pile, figure),
            owner: pile.owner,
            count: pile.count,
            tags: Vec::new(),
            told: Vec::new(),
        };
        for feature in self.features(pile) {
            match *feature {
                // A piece keeps its place in the order of sizes, and yet can be seen and fits its site.
                Feature::Scale(scale) => look.scale = 0.45 + 0.6 * scale.clamp(0.0, 1.15),
                Feature::Pips(pips) => look.pips = Some(pips),
                _ => {}
            }
        }
        if !is_numeral {
            self.add_numbers(pile, &mut look);
        }
        look
    }

    fn features(&self, pile: Pile) -> impl Iterator<Item = &'a Feature> + use<'a> {
        let all = self.scene.decor.features.iter();
        let own = all.filter(move |(selector, _)| selector.selects(pile));
        own.map(|(_, feature)| feature)
    }

    fn figure(&self, pile: Pile) -> Option<Figure> {
        let style = self.scene.decor.style;
        if self.scene.board.kind() == SiteKind::Edge
            && self.scene.places.len() == self.scene.board.len()
        {
            return Figure::of("minus", "");
        }
        let Some(kind) = pile.kind else {
            return Figure::blank(style);
        };
        let mut figure = self.figures.get(kind).copied().flatten();
        let (mut body, mut device) = (None, None);
        for feature in self.features(pile) {
            match feature {
                Feature::Name(name) => figure = Figure::named(name, style).or(figure),
                Feature::Background(name) => body = Figure::named(name, Style::Plain),
                Feature::Foreground(name) => device = picture(name).or(device),
                _ => {}
            }
        }
        let mut figure = figure.or(Figure::blank(style))?;
        if let Some(body) = body.filter(|it| it.is_blank() && !figure.has_plain_body()) {
            (figure.body, figure.device) = (body.body, Some(figure.body));
        }
        if figure.is_blank() {
            figure.device = device;
        }
        Some(figure)
    }

    fn degrees(&self, pile: Pile, figure: Option<Figure>) -> f64 {
        let asked = self.features(pile).filter_map(|feature| match feature {
            Feature::Degrees(degrees) => Some(*degrees),
            _ => None,
        });
        let own = match figure.map(|it| it.body.name) {
            Some("hexagon") => self.scene.hexagon_turn(),
            Some("wedge") if pile.owner == Owner::Player(2) => asked.last().unwrap_or(180.0),
            _ => asked.last().unwrap_or(0.0),
        };
        own + f64::from(pile.degrees.unwrap_or(0))
    }
}

/// A foreground that is more than a shine on the piece.
fn picture(name: &str) -> Option<Art> {
    let figure = Figure::named(name, Style::Plain)?;
    (!figure.is_blank()).then(|| figure.picture())
}
