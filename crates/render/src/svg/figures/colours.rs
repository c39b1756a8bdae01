//! The colours of a piece.

use super::Looks;
use super::names::Figure;
use crate::decor::Feature;
use crate::svg::palette;
use crate::{Colour, Owner, Pile};

/// The least contrast at which a piece's lines can be made out against its body.
const LEGIBLE: f64 = 2.5;

impl Looks<'_> {
    /// The fill and the ink that were asked for, unless another player's like piece would then be the same.
    pub(super) fn colours(&self, pile: Pile, figure: Option<Figure>) -> (Colour, Colour) {
        let (fill, ink) = self.asked_colours(pile, figure);
        let is_mistakable = |owner| {
            let other = Pile { owner, ..pile };
            let (their_fill, their_ink) = self.asked_colours(other, figure);
            (fill.is_like(their_fill) && ink.is_like(their_ink))
                && self.figure(other) == figure
                && (self.degrees(other, figure) == self.degrees(pile, figure)
                    || figure.is_none_or(|it| it.body.name != "wedge"))
        };
        let is_player = matches!(pile.owner, Owner::Player(_));
        let mut rivals = self
            .sides
            .players()
            .filter(|&it| is_player && it != pile.owner);
        match rivals.any(is_mistakable) {
            true => with_ink(self.sides.colour(pile.owner), None),
            false => (fill, ink),
        }
    }

    fn asked_colours(&self, pile: Pile, figure: Option<Figure>) -> (Colour, Colour) {
        let own = self.sides.colour(pile.owner);
        let (mut fill, mut ink) = match figure.filter(|it| it.is_written) {
            Some(figure) if figure.body.name == "wedge" => (palette::BOXWOOD, None),
            Some(_) => (palette::IVORY, Some(own)),
            None => (own, None),
        };
        for feature in self.features(pile) {
            match *feature {
                Feature::Fill(colour) => fill = colour.over(palette::BOARD),
                Feature::Stroke(colour) if !colour.is_clear() => ink = Some(colour),
                _ => {}
            }
        }
        with_ink(fill, ink)
    }
}

fn with_ink(fill: Colour, ink: Option<Colour>) -> (Colour, Colour) {
    let ink = ink.map(|ink| ink.over(fill));
    let legible = ink.filter(|ink| ink.contrast(fill) >= LEGIBLE);
    (fill, legible.unwrap_or(palette::ink_on(fill)))
}
