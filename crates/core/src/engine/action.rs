//! Moves, and the actions that they are made of.

use std::ops::Range;

use krida_board::Site;

use super::{
    Facets, Flow, GO_ON, Level, List, Machine, OFF, Piece, Player, Register, STOP, Saying, Tag,
};

/// The fuel that it takes to keep one action.
pub const ACTION_COST: usize = 10;

/// A `then`, by its place in the game's list of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Consequence(pub u32);

/// One change to the state. Its operands were worked out when its move was generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Move {
        from: Site,
        to: Site,
    },
    /// The same, but the piece stays where it was as well.
    Copy {
        from: Site,
        to: Site,
    },
    /// So many pieces of a pile.
    Carry {
        from: Site,
        to: Site,
        count: i32,
    },
    /// One seed. The hole that it goes to keeps its own state.
    Sow {
        from: Site,
        to: Site,
    },
    /// One piece of a stack.
    MoveLevel {
        from: Site,
        level: Level,
        to: Site,
        to_level: Level,
    },
    MoveStack {
        from: Site,
        to: Site,
        to_level: Level,
    },
    /// A negative `state` leaves the site's own.
    Add {
        site: Site,
        piece: Piece,
        count: i32,
        state: i32,
    },
    Insert {
        site: Site,
        level: Level,
        piece: Piece,
        state: i32,
    },
    Remove(Site),
    RemoveLevel(Site, Level),
    /// Removes a piece at the end of the turn.
    Doom(Site),
    Promote(Site, Piece),
    /// Changes the piece and nothing else.
    Convert(Site, Piece),
    SetAttribute(Site, Attribute, i32),
    SetAtLevel(Site, Level, Attribute, i32),
    /// Gives a die the face with this index.
    TurnDie(Site, u32),
    UseDie(Site),
    Hide {
        site: Site,
        level: Level,
        player: Player,
        facets: Facets,
        is_hidden: bool,
    },
    Set(Register, i32),
    Increase(Register, i32),
    AddPending(i32),
    Append(List, i32),
    /// Takes a number out of a list, once.
    Drop(List, i32),
    StorePosition,
    Vote(Saying),
    SetNext(Player),
    SwapSeats(Player, Player),
    /// Gives `(last From)` and `(last To)` their values, within a round of simultaneous moves.
    Last(i32, i32),
    /// No change: it says who may choose the move in such a round.
    By(Player),
    /// The exception: it is evaluated when its time comes, and its moves are all made.
    Then(Consequence),
    /// No change: it names a rule that the move comes from. Only the traced tier has these.
    Fire(Tag),
    /// No change: it gives a note. Only a machine with a notebook makes these.
    Note(u32),
}

impl Action {
    /// Where it takes pieces from and to, if it moves any.
    #[inline]
    pub fn journey(self) -> Option<(Site, Site)> {
        match self {
            Self::Move { from, to }
            | Self::Copy { from, to }
            | Self::Carry { from, to, .. }
            | Self::Sow { from, to }
            | Self::MoveLevel { from, to, .. }
            | Self::MoveStack { from, to, .. } => Some((from, to)),
            _ => None,
        }
    }

    /// The site that it changes, or that it takes a piece to.
    #[inline]
    pub fn site(self) -> Option<Site> {
        match self {
            Self::Add { site, .. }
            | Self::Insert { site, .. }
            | Self::Promote(site, _)
            | Self::Convert(site, _)
            | Self::SetAttribute(site, ..)
            | Self::SetAtLevel(site, ..)
            | Self::TurnDie(site, _)
            | Self::UseDie(site) => Some(site),
            _ => self.journey().map(|(_, to)| to).or(self.removal()),
        }
    }

    /// The site that it takes a piece from, or else that it changes.
    #[inline]
    pub fn source(self) -> Option<Site> {
        self.journey().map(|(from, _)| from).or(self.site())
    }

    /// The site whose piece it removes, now or at the end of the turn.
    #[inline]
    pub fn removal(self) -> Option<Site> {
        match self {
            Self::Remove(site) | Self::RemoveLevel(site, _) | Self::Doom(site) => Some(site),
            _ => None,
        }
    }
}

/// One of the numbers that a site has besides its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attribute {
    State,
    Value,
    Count,
    Rotation,
}

/// What a player would call a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveKind {
    /// A piece goes from one site to another.
    Travel,
    Add(Piece),
    Remove,
    Promote(Piece),
    Select,
    Rotate(u8),
    /// The players exchange colours.
    Swap,
    HandOn(Player),
    /// A proposal or a vote.
    Say(Saying),
    /// Going on to the next game of a match.
    NextGame,
    /// An effect on no site in particular.
    Other,
    Pass,
    /// The pass of a player who has no move.
    ForcedPass,
}

impl MoveKind {
    #[inline]
    pub fn is_pass(self) -> bool {
        matches!(self, Self::Pass | Self::ForcedPass)
    }
}

/// A move whose actions lie in a buffer: first its own, then its consequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draft {
    pub kind: MoveKind,
    /// The two sites that `(last From)` and `(last To)` will give.
    pub from: i32,
    pub to: i32,
    pub(super) start: u32,
    pub(super) own_end: u32,
    pub(super) end: u32,
}

impl Draft {
    #[inline]
    pub fn is_pass(&self) -> bool {
        self.kind.is_pass()
    }

    /// Whether it ends on `target`. Every move does if there is none.
    #[inline]
    pub fn ends_on(&self, target: Option<Site>) -> bool {
        target.is_none_or(|site| self.to == i32::from(site))
    }

    #[inline]
    pub fn actions(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Those of its actions that come before it counts as the last move.
    #[inline]
    pub fn own_actions(&self) -> Range<usize> {
        self.start as usize..self.own_end as usize
    }

    /// The same move, with so many actions of its own and no consequences.
    pub fn made_of(self, actions: usize) -> Self {
        let end = self.start + actions as u32;
        Self {
            own_end: end,
            end,
            ..self
        }
    }

    /// The same move, with its actions at another place or in another buffer.
    #[inline]
    pub fn moved_to(self, start: usize) -> Self {
        let start = start as u32;
        let shifted = |index| index - self.start + start;
        Self {
            start,
            own_end: shifted(self.own_end),
            end: shifted(self.end),
            ..self
        }
    }
}

/// A move that has been found legal. The commonest kinds are not written out until that is needed.
pub enum Found<'a> {
    /// A piece goes from one site to another, and then there are consequences, the last of these first.
    Journey(Site, Site, &'a [Consequence]),
    /// One new piece is put on a site.
    Placement(Piece, Site, &'a [Consequence]),
    Drafted(Draft),
}

impl Machine<'_> {
    #[inline(always)]
    pub fn write_out(&mut self, found: Found) -> Draft {
        match found {
            Found::Drafted(draft) => draft,
            Found::Placement(piece, site, consequences) => {
                let draft = self.add_one(site, piece);
                self.followed_by_all(draft, consequences)
            }
            Found::Journey(from, to, consequences) => {
                let draft = self.arrive(self.actions.len(), from, to);
                self.followed_by_all(draft, consequences)
            }
        }
    }

    /// Adds the consequences of the rules round a move, outermost first.
    #[inline(always)]
    pub fn enclose<'a>(&mut self, found: Found<'a>, outer: &'a [Consequence]) -> Found<'a> {
        match found {
            _ if outer.is_empty() => found,
            Found::Journey(from, to, []) => Found::Journey(from, to, outer),
            _ => Found::Drafted(self.write_out_with(found, outer)),
        }
    }

    #[inline(never)]
    fn write_out_with(&mut self, found: Found, outer: &[Consequence]) -> Draft {
        // A move that was picked from a list need not be the newest.
        let (draft, newest) = (self.write_out(found), self.actions.len());
        self.actions.extend_from_within(draft.actions());
        self.followed_by_all(draft.moved_to(newest), outer)
    }

    /// Completes a move from one site to another, whose effects are in the buffer from `start` on.
    #[inline]
    pub fn arrive(&mut self, start: usize, from: Site, to: Site) -> Draft {
        self.actions.push(Action::Move { from, to });
        self.draft(start, MoveKind::Travel, from, to)
    }

    /// Makes a move of the actions from `start` on.
    #[inline]
    pub fn draft(
        &self,
        start: usize,
        kind: MoveKind,
        from: impl Into<i32>,
        to: impl Into<i32>,
    ) -> Draft {
        let end = self.actions.len() as u32;
        Draft {
            kind,
            from: from.into(),
            to: to.into(),
            start: start as u32,
            own_end: end,
            end,
        }
    }

    /// Builds a move that is one action on one site.
    #[inline]
    pub fn act_on(&mut self, site: Site, kind: MoveKind, action: Action) -> Draft {
        self.actions.push(action);
        self.draft(self.actions.len() - 1, kind, site, site)
    }

    pub fn add_one(&mut self, site: Site, piece: Piece) -> Draft {
        let action = Action::Add {
            site,
            piece,
            count: 1,
            state: OFF,
        };
        self.act_on(site, MoveKind::Add(piece), action)
    }

    /// Makes one move of this one and all that came after it in the buffer.
    pub fn with_all_that_follows(&self, draft: Draft) -> Draft {
        draft.made_of(self.actions.len() - draft.start as usize)
    }

    #[inline]
    pub fn forced_pass(&self) -> Draft {
        self.draft(self.actions.len(), MoveKind::ForcedPass, OFF, OFF)
    }

    /// Adds a consequence to the newest move.
    #[inline]
    pub fn followed_by(&mut self, draft: Draft, consequence: Consequence) -> Draft {
        self.ending_with(draft, Action::Then(consequence))
    }

    /// Adds an action to the end of the newest move.
    #[inline]
    pub fn ending_with(&mut self, draft: Draft, action: Action) -> Draft {
        self.actions.push(action);
        Draft {
            end: draft.end + 1,
            ..draft
        }
    }

    /// Adds consequences to the newest move, the last of them first.
    #[inline]
    pub fn followed_by_all(&mut self, draft: Draft, consequences: &[Consequence]) -> Draft {
        consequences.iter().rfold(draft, |draft, &consequence| {
            self.followed_by(draft, consequence)
        })
    }

    /// Puts actions in front of those of the newest move.
    pub fn preceded_by(&mut self, draft: Draft, actions: &[Action]) -> Draft {
        let start = draft.start as usize;
        self.actions.splice(start..start, actions.iter().copied());
        Draft {
            start: draft.start,
            ..draft.moved_to(start + actions.len())
        }
    }

    /// Adds actions to the newest move, in front of its consequences.
    pub fn extended_by(&mut self, draft: Draft, actions: &[Action]) -> Draft {
        let (own_end, more) = (draft.own_end as usize, actions.len() as u32);
        for (index, &action) in (own_end..).zip(actions) {
            self.actions.insert(index, action);
        }
        Draft {
            own_end: draft.own_end + more,
            end: draft.end + more,
            ..draft
        }
    }

    /// Leaves the newest move where it is. This burns fuel, so that a runaway list ends before memory does.
    #[inline]
    pub fn keep(&mut self, draft: Draft) -> Flow {
        if self.burn(ACTION_COST * (2 + draft.actions().len())) {
            GO_ON
        } else {
            STOP
        }
    }

    /// Drops the newest move.
    #[inline]
    pub fn discard(&mut self, draft: Draft) {
        self.actions.truncate(draft.start as usize);
    }
}
