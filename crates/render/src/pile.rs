//! Pieces, and whose they are.

use std::fmt;

use crate::Symbols;
use crate::place::POINT_HEIGHT;

/// Some like pieces in one place. What is hidden of them is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pile {
    /// An index into [`Scene::kinds`](crate::Scene::kinds).
    pub kind: Option<usize>,
    pub owner: Owner,
    pub count: Option<u32>,
    /// That of the top piece, like the next two.
    pub state: Option<i32>,
    pub value: Option<i32>,
    /// How far it has been turned, clockwise.
    pub degrees: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// Players count from 1.
    Player(u8),
    Neutral,
    Shared,
    Hidden,
}

impl Pile {
    pub fn one(owner: Owner) -> Self {
        Self::of(0, owner)
    }

    /// One piece, with nothing else to say of it.
    pub fn of(kind: usize, owner: Owner) -> Self {
        Self {
            kind: Some(kind),
            owner,
            count: Some(1),
            state: None,
            value: None,
            degrees: None,
        }
    }

    /// How many pieces some piles have, unless that is hidden.
    pub fn height(stack: &[Self]) -> Option<u32> {
        (stack.iter()).try_fold(0, |sum: u32, pile| Some(sum.saturating_add(pile.count?)))
    }

    /// The top pieces of a stack one by one, from the lowest of them.
    pub(super) fn singles(stack: &[Self], most: usize) -> Vec<Self> {
        let one_by_one = |&pile: &Self| {
            let single = Self {
                count: Some(1),
                ..pile
            };
            std::iter::repeat_n(single, pile.count.unwrap_or(1) as usize)
        };
        let mut singles = Vec::from_iter(stack.iter().rev().flat_map(one_by_one).take(most));
        singles.reverse();
        singles
    }

    /// The pieces that a point shows. If there are more, the last has the count of them all.
    pub(super) fn column(stack: &[Self]) -> Vec<Self> {
        let (mut column, height) = (Self::singles(stack, POINT_HEIGHT), Self::height(stack));
        if height != Some(column.len() as u32)
            && let Some(last) = column.last_mut()
        {
            last.count = height;
        }
        column
    }

    pub(super) fn symbol(self, symbols: &Symbols) -> Option<&str> {
        self.kind.map_or(Some("?"), |kind| symbols.of(kind))
    }
}

/// A count as it is written.
pub fn numeral(count: Option<impl ToString>) -> String {
    count.map_or("?".to_owned(), |count| count.to_string())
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
            Self::Hidden => Some("*".into()),
        }
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(number) => write!(f, "Player {number}"),
            Self::Neutral => f.write_str("Neutral"),
            Self::Shared => f.write_str("Shared"),
            Self::Hidden => f.write_str("Owner hidden"),
        }
    }
}
