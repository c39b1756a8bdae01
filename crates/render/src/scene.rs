//! What there is to draw.

use std::collections::{BTreeMap, BTreeSet};

use krida_board::{Board, Point, Site};

use super::place::{self, Place};
use crate::decor::{Decor, Patch};
use crate::symbols::are_numerals;
use crate::{Owner, Pile};

/// A position as plain data. Sites that have no place are left out of the drawing.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub board: &'a Board,
    pub title: &'a str,
    pub ground: Ground,
    pub decor: &'a Decor,
    /// Shaded regions and symbols. The later ones lie on top.
    pub patches: Vec<Patch<'a>>,
    /// The sites that are drawn, in order: the board's or some of them, and any of other kinds.
    pub places: Vec<Place>,
    /// The name of each kind of piece, without an owner, in the order of declaration.
    pub kinds: Vec<&'a str>,
    /// What stands on each occupied site. A stack has an entry for each run, from the bottom.
    pub pieces: Vec<(Site, Pile)>,
    /// The sites that each large piece covers, the one that it stands on first.
    pub footprints: Vec<(Owner, Vec<Site>)>,
    pub hands: Vec<Hand>,
    pub dice: Vec<Die>,
    pub routes: Vec<Route>,
    /// The sites that bear a mark.
    pub marks: Vec<Site>,
    pub hints: Vec<Hint>,
    /// The holes that players have won.
    pub claims: Vec<(Site, Owner)>,
    /// The sites that players have to join, or sow from. A corner may belong to several.
    pub sides: Vec<(Site, Owner)>,
    pub last_move: LastMove,
    /// Sites to point out, such as those that a piece can move to.
    pub highlights: Vec<Site>,
    /// What the legend calls them.
    pub highlight_meaning: &'static str,
    /// Whether there may be more than is drawn.
    pub has_secrets: bool,
}

/// Pieces held off the board.
#[derive(Clone, Debug)]
pub struct Hand {
    pub owner: Owner,
    pub piles: Vec<(Site, Pile)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    /// Absent if it is hidden.
    pub pips: Option<i32>,
    pub is_used: bool,
}

/// What a puzzle says of one site or several.
#[derive(Clone, Debug)]
pub struct Hint {
    /// Where each is, and its label.
    pub places: Vec<(Point, String)>,
    pub number: Option<i32>,
    /// Whether a piece stands on the first.
    pub is_covered: bool,
}

impl Hint {
    /// Its number and its place, if there is room to write the one in the other.
    pub(super) fn in_place(&self) -> Option<(i32, Point)> {
        match self.places[..] {
            [(at, _)] if !self.is_covered => Some((self.number?, at)),
            _ => None,
        }
    }
}

/// The way that somebody's pieces go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub owner: Owner,
    /// Those on the board. A loop ends with its first again.
    pub sites: Vec<Site>,
    pub starts_in_hand: bool,
    pub leaves_board: bool,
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
            ground: Ground::Plain,
            decor: Decor::PLAIN,
            patches: Vec::new(),
            places: place::of_board(board),
            kinds: Vec::new(),
            pieces: Vec::new(),
            footprints: Vec::new(),
            hands: Vec::new(),
            dice: Vec::new(),
            routes: Vec::new(),
            marks: Vec::new(),
            hints: Vec::new(),
            claims: Vec::new(),
            sides: Vec::new(),
            last_move: LastMove::default(),
            highlights: Vec::new(),
            highlight_meaning: "target",
            has_secrets: false,
        }
    }

    /// What stands on each occupied site that is drawn, from the bottom.
    pub fn stacks(&self) -> BTreeMap<Site, Vec<Pile>> {
        let mut stacks = BTreeMap::<_, Vec<_>>::new();
        for &(site, pile) in self
            .pieces
            .iter()
            .filter(|(site, _)| self.place(*site).is_some())
        {
            stacks.entry(site).or_default().push(pile);
        }
        stacks
    }

    /// What the dice add up to, while there are several and all are still to be played.
    pub fn throw(&self) -> Option<i64> {
        let pips = |die: &Die| die.pips.filter(|_| !die.is_used).map(i64::from);
        let sum: Option<i64> = self.dice.iter().map(pips).sum();
        sum.filter(|_| self.dice.len() > 1)
    }

    /// Every pile, on the board or in a hand.
    pub(super) fn piles(&self) -> impl Iterator<Item = Pile> {
        let held = self.hands.iter().flat_map(Hand::held);
        self.pieces.iter().map(|&(_, pile)| pile).chain(held)
    }

    /// Those who have a piece in the drawing, unless there are only seeds or numbers.
    pub(super) fn owners(&self) -> BTreeSet<Owner> {
        let owners = self.piles().map(|pile| pile.owner);
        let needs_key = |&owner: &Owner| !self.are_seeds(owner) && !are_numerals(&self.kinds);
        owners.filter(needs_key).collect()
    }

    /// The kinds whose symbols need explaining, with their indices.
    pub(super) fn named_kinds(&self) -> impl Iterator<Item = (usize, &&str)> {
        let are_plain = are_numerals(&self.kinds);
        self.kinds.iter().enumerate().filter(move |_| !are_plain)
    }

    /// Whether this owner's pieces are told by their number alone.
    pub(super) fn are_seeds(&self, owner: Owner) -> bool {
        self.ground == Ground::Holes
            && self.kinds.len() == 1
            && matches!(owner, Owner::Shared | Owner::Neutral)
    }

    /// What is said of a hand that shows nothing.
    pub(super) fn empty_hand(&self) -> &'static str {
        if self.has_secrets {
            "nothing in sight"
        } else {
            "empty"
        }
    }
}

impl Hand {
    /// The piles that are not used up.
    pub(super) fn held(&self) -> impl Iterator<Item = Pile> {
        let piles = self.piles.iter().map(|&(_, pile)| pile);
        piles.filter(|pile| pile.count != Some(0))
    }
}

impl Route {
    /// What a legend calls it.
    pub fn name(&self) -> String {
        match self.owner {
            Owner::Player(_) => format!("{}'s way", self.owner),
            _ => "Everybody's way".to_owned(),
        }
    }
}

/// How a board's sites are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    /// As the cells or the lines of its graph.
    #[default]
    Plain,
    /// As holes to sow in.
    Holes,
    /// As the two rows of points of backgammon.
    Points,
}
