//! What is written on a piece.

use super::names::{Figure, lists};
use super::{Look, Looks, Tag, picture};
use crate::decor::{Feature, Style};
use crate::{Pile, printable};

const CHESSMEN: &str = "king queen rook bishop knight pawn minister elephant";

impl<'a> Looks<'a> {
    /// What the description writes on it, or its symbol where another kind has the same figure.
    pub(super) fn letters(&self, pile: Pile, figure: Option<Figure>) -> Option<String> {
        let Some(kind) = pile.kind else {
            return Some("?".to_owned());
        };
        let legend = self.legend(pile);
        let is_alike = |other| {
            let other = Pile {
                kind: Some(other),
                ..pile
            };
            self.figure(other) == figure && self.legend(other) == legend
        };
        let is_unknown = legend.is_none()
            && figure.is_some_and(Figure::is_blank)
            && self.figures.get(kind).is_none_or(Option::is_none);
        let mut others = (0..self.scene.kinds.len()).filter(|&other| other != kind);
        match is_unknown || others.any(is_alike) {
            true => self.symbol(kind),
            false => legend,
        }
    }

    /// The characters among its foregrounds.
    fn legend(&self, pile: Pile) -> Option<String> {
        let characters = self.features(pile).filter_map(|feature| match feature {
            Feature::Foreground(name) if name.len() == 1 && picture(name).is_none() => {
                Some(&**name)
            }
            _ => None,
        });
        Some(printable(&String::from_iter(characters.take(4)))).filter(|it| !it.is_empty())
    }

    /// The number that ends a name such as `Square16`, if it tells the kind, or else a letter or two.
    pub fn symbol(&self, kind: usize) -> Option<String> {
        let (symbol, kinds) = (self.symbols.of(kind)?, &self.scene.kinds);
        let number = |name: &'a str| name.trim_start_matches(|it: char| !it.is_ascii_digit());
        let own = number(kinds.get(kind)?);
        let is_telling = kinds.iter().filter(|name| number(name) == own).count() == 1;
        if is_telling && own.parse::<u16>().is_ok() {
            return Some(own.to_owned());
        }
        let mut letters = symbol.chars();
        Some(String::from(letters.next()?) + &letters.as_str().to_lowercase())
    }

    /// A state or a value is in the middle if that is asked for. Otherwise it is a tag, unless it is 0
    /// or the look tells it.
    pub(super) fn add_numbers(&self, pile: Pile, look: &mut Look) {
        // On a chessboard they only remember who may castle.
        let is_chessman = self.scene.decor.style == Style::Chess
            && look.figure.is_some_and(|it| lists(CHESSMEN, it.body.name));
        let without = |tag| match tag {
            Tag::State => Pile {
                state: None,
                ..pile
            },
            Tag::Value => Pile {
                value: None,
                ..pile
            },
        };
        let numbers = [
            (Tag::State, pile.state, Feature::ShowsState),
            (Tag::Value, pile.value, Feature::ShowsValue),
        ];
        for (tag, number, request) in numbers {
            let Some(number) = number else { continue };
            let is_asked = self.features(pile).any(|feature| *feature == request);
            let has_room = look.letters.is_none() && look.figure.is_some_and(Figure::is_blank);
            if is_asked && has_room {
                look.letters = Some(number.to_string());
            } else if !is_asked && self.differ(pile, without(tag)) {
                look.told.push((tag, number));
            } else if is_asked || (number > 0 && !is_chessman) {
                look.tags.push((tag, number));
            }
        }
    }

    fn differ(&self, a: Pile, b: Pile) -> bool {
        let [a, b] = [a, b].map(|pile| {
            let figure = self.figure(pile);
            (figure, self.colours(pile, figure), self.legend(pile))
        });
        a != b
    }
}
