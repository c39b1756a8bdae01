//! A colour for each owner, and no two players' alike.

use std::collections::{BTreeMap, BTreeSet};

use crate::decor::{Decor, Style};
use crate::svg::palette;
use crate::{Colour, Owner};

pub struct Sides {
    /// Those of the players who have pieces, and any others that were asked for.
    colours: BTreeMap<Owner, Colour>,
}

impl Sides {
    /// Those who asked choose first. Whoever finds their colour taken gets the first usual one that is free.
    pub fn of(decor: &Decor) -> Self {
        let asked = |owner| {
            let (_, colour) = decor.players.iter().rfind(|it| it.0 == owner)?;
            Some(colour.over(palette::BOARD))
        };
        let owners = (decor.pieces.iter().map(|piece| piece.1))
            .chain(decor.players.iter().map(|player| player.0));
        let mut owners = Vec::from_iter(BTreeSet::from_iter(owners));
        owners.sort_by_cached_key(|&owner| asked(owner).is_none());

        let mut colours = BTreeMap::<Owner, Colour>::new();
        for owner in owners {
            let colour = match owner {
                Owner::Player(_) => {
                    let wish = asked(owner).unwrap_or(usual(owner, decor.style));
                    let is_free = |colour: &Colour| {
                        let mut taken = colours.iter();
                        !taken.any(|(by, it)| matches!(by, Owner::Player(_)) && it.is_like(*colour))
                    };
                    let mut choices = [wish].into_iter().chain(palette::PLAYERS);
                    Some(choices.find(is_free).unwrap_or(wish))
                }
                _ => asked(owner),
            };
            colours.extend(colour.map(|colour| (owner, colour)));
        }
        Self { colours }
    }

    pub fn players(&self) -> impl Iterator<Item = Owner> {
        let owners = self.colours.keys().copied();
        owners.filter(|owner| matches!(owner, Owner::Player(_)))
    }

    pub fn colour(&self, owner: Owner) -> Colour {
        let own = self.colours.get(&owner).copied();
        own.unwrap_or(palette::piece(owner))
    }

    /// The same for things so small that the usual grey of nobody's pieces would be lost.
    pub fn weighty(&self, owner: Owner) -> Colour {
        match owner {
            Owner::Player(_) => self.colour(owner),
            _ => self.colours.get(&owner).copied().unwrap_or(palette::SEED),
        }
    }
}

fn usual(owner: Owner, style: Style) -> Colour {
    match (style, owner) {
        (Style::Go, Owner::Player(first @ (1 | 2))) => palette::piece(Owner::Player(3 - first)),
        (Style::Xiangqi, Owner::Player(1)) | (Style::Janggi, Owner::Player(2)) => palette::RED,
        (Style::Janggi, Owner::Player(1)) => palette::GREEN,
        _ => palette::piece(owner),
    }
}
