//! What there is to draw.

use std::collections::BTreeSet;
use std::fmt;

use crate::board::{Board, Site};

/// A position as plain data. Sites that are not on the board are left out of the drawing.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub board: &'a Board,
    pub title: &'a str,
    /// The name of each kind of piece, without an owner, in the order of declaration.
    pub kinds: Vec<&'a str>,
    /// What stands on each occupied site.
    pub pieces: Vec<(Site, Pile)>,
    pub hands: Vec<Hand>,
    /// The sites that bear a mark.
    pub marks: Vec<Site>,
    pub is_chequered: bool,
    /// The sites that players have to join. A corner may belong to several.
    pub sides: Vec<(Site, Owner)>,
    pub last_move: LastMove,
    /// Sites to point out, such as those that a piece can move to.
    pub highlights: Vec<Site>,
    /// What the legend calls them.
    pub highlight_meaning: &'static str,
}

/// Some like pieces in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pile {
    /// An index into [`Scene::kinds`].
    pub kind: usize,
    pub owner: Owner,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// Players count from 1.
    Player(u8),
    Neutral,
    Shared,
}

/// Pieces held off the board.
#[derive(Clone, Debug)]
pub struct Hand {
    pub owner: Owner,
    pub piles: Vec<Pile>,
}

/// The ends of the move just made. A placement has no origin, and a pass has neither.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastMove {
    pub from: Option<Site>,
    pub to: Option<Site>,
}

impl<'a> Scene<'a> {
    /// An empty board.
    pub fn new(board: &'a Board, title: &'a str) -> Self {
        Self {
            board,
            title,
            kinds: Vec::new(),
            pieces: Vec::new(),
            hands: Vec::new(),
            marks: Vec::new(),
            is_chequered: false,
            sides: Vec::new(),
            last_move: LastMove::default(),
            highlights: Vec::new(),
            highlight_meaning: "target",
        }
    }

    /// Every pile, on the board or in a hand.
    pub(super) fn piles(&self) -> impl Iterator<Item = Pile> {
        let held = self.hands.iter().flat_map(Hand::held);
        self.pieces.iter().map(|&(_, pile)| pile).chain(held)
    }

    /// Those who have a piece in the drawing.
    pub(super) fn owners(&self) -> BTreeSet<Owner> {
        self.piles().map(|pile| pile.owner).collect()
    }
}

impl Hand {
    /// The piles that are not used up.
    pub(super) fn held(&self) -> impl Iterator<Item = Pile> {
        self.piles.iter().copied().filter(|pile| pile.count > 0)
    }
}

impl Owner {
    /// What tells this owner's pieces apart without colour. The first two players need nothing:
    /// theirs are light and dark, or capital and small.
    pub(super) fn tag(self) -> Option<String> {
        match self {
            Self::Player(1 | 2) => None,
            Self::Player(number) => Some(number.to_string()),
            Self::Neutral => Some("0".into()),
            Self::Shared => Some("+".into()),
        }
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(number) => write!(f, "Player {number}"),
            Self::Neutral => f.write_str("Neutral"),
            Self::Shared => f.write_str("Shared"),
        }
    }
}
