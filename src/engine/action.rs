//! Moves, the actions that they are made of, and what each action does.

use std::ops::Range;

use super::state::LastMove;
use super::{Bindings, Contents, Flow, GO_ON, Machine, OFF, Piece, Player, Register, STOP};
use crate::bind::Rule;
use crate::board::Site;
use crate::ludemes::moves::{Effect, Moves};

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
    /// A negative `state` leaves the site's own.
    Add {
        site: Site,
        piece: Piece,
        count: i32,
        state: i32,
    },
    Remove(Site),
    Promote(Site, Piece),
    SetAttribute(Site, Attribute, i32),
    Set(Register, i32),
    Increase(Register, i32),
    AddPending(i32),
    SetNext(Player),
    /// The exception: it is evaluated when its time comes, and its moves are all made.
    Then(Consequence),
}

/// One of the numbers that a site has besides its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attribute {
    State,
    Value,
    Count,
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
    /// An effect on no site in particular.
    Other,
    Pass,
    /// The pass of a player who has no move.
    ForcedPass,
}

/// A move whose actions lie in a buffer: first its own, then its consequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draft {
    pub kind: MoveKind,
    /// The two sites that `(last From)` and `(last To)` will give.
    pub from: i32,
    pub to: i32,
    start: u32,
    own_end: u32,
    end: u32,
}

impl Draft {
    #[inline]
    pub fn is_pass(&self) -> bool {
        matches!(self.kind, MoveKind::Pass | MoveKind::ForcedPass)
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

impl Machine<'_> {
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

    #[inline]
    pub fn forced_pass(&self) -> Draft {
        self.draft(self.actions.len(), MoveKind::ForcedPass, OFF, OFF)
    }

    /// Adds a consequence to the newest move.
    #[inline]
    pub fn followed_by(&mut self, draft: Draft, consequence: Consequence) -> Draft {
        self.actions.push(Action::Then(consequence));
        Draft {
            end: draft.end + 1,
            ..draft
        }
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

    /// Does a move's actions and consequences, but does not end it. `done` sees each plain action.
    #[inline(always)]
    pub fn perform(&mut self, draft: Draft, at: Bindings, done: &mut impl FnMut(Action)) {
        self.run(draft.start as usize..draft.own_end as usize, at, done);
        let turn = &mut self.state.turn;
        turn.last = LastMove {
            from: draft.from,
            to: draft.to,
            was_pass: draft.is_pass(),
        };
        turn.moves += 1;
        self.run(draft.own_end as usize..draft.end as usize, at, done);
    }

    #[inline(always)]
    fn run(&mut self, actions: Range<usize>, at: Bindings, done: &mut impl FnMut(Action)) {
        for index in actions {
            let action = self.actions[index];
            match action {
                Action::Then(consequence) => {
                    self.follow(consequence, at, done);
                    continue;
                }
                Action::Move { from, to } => self.move_piece(from, to),
                _ => self.act(action),
            }
            done(action);
        }
    }

    /// Evaluates a consequence once, so that none of its moves sees another's changes.
    #[inline(always)]
    fn follow(&mut self, consequence: Consequence, at: Bindings, done: &mut impl FnMut(Action)) {
        let rule = &self.rules.consequences[consequence.0 as usize];
        // Marking the piece that has moved is common, needs no buffer, and is too shallow to recurse.
        if let Moves::Effect(Effect::OnSite(effect)) = &**rule
            && rule.profile().height <= 2
        {
            if let Some(action @ Action::SetAttribute(site, attribute, number)) =
                effect.action(self, at)
            {
                self.set_attribute(site, attribute, number);
                done(action);
            }
            return;
        }
        self.follow_rule(rule, at, done);
    }

    #[inline(never)]
    fn follow_rule(&mut self, rule: &Rule<Moves>, at: Bindings, done: &mut impl FnMut(Action)) {
        let start = self.actions.len();
        self.enter(rule, |m| {
            rule.add_actions(m, at);
            m.run(start..m.actions.len(), at, done);
        });
        self.actions.truncate(start);
    }

    #[inline]
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Move { from, to } => self.move_piece(from, to),
            Action::Add {
                site,
                piece,
                count,
                state,
            } => self.add_piece(site, piece, count, state),
            // The whole pile goes, however many the rule asked for.
            Action::Remove(site) => self.put(site, Contents::default()),
            Action::Promote(site, piece) => {
                let owner = self.equipment()[piece].owner;
                self.put(
                    site,
                    Contents {
                        piece,
                        owner,
                        count: 1,
                        ..Contents::default()
                    },
                );
            }
            Action::SetAttribute(site, attribute, number) => {
                self.set_attribute(site, attribute, number)
            }
            Action::Set(register, value) => self.set(register, value),
            Action::Increase(register, by) => {
                self.set(register, self.state.get(register).wrapping_add(by))
            }
            Action::AddPending(value) => self.add_pending(value),
            Action::SetNext(player) => self.state.turn.next = player,
            // It is no change in itself: `run` evaluates it.
            Action::Then(_) => {}
        }
    }

    #[inline(always)]
    fn set_attribute(&mut self, site: Site, attribute: Attribute, number: i32) {
        match attribute {
            Attribute::State => self.relabel(site, |contents| contents.state = number),
            Attribute::Value => self.relabel(site, |contents| contents.value = number),
            Attribute::Count if number <= 0 => self.put(site, Contents::default()),
            Attribute::Count => self.put(
                site,
                Contents {
                    count: number,
                    ..*self.state.at(site)
                },
            ),
        }
    }

    #[inline(always)]
    fn move_piece(&mut self, from: Site, to: Site) {
        let (moving, target) = (self.state.at(from), self.state.at(to));
        if moving.count == 1 && !moving.is_empty() && *target == Contents::default() {
            self.swap(from, to);
        } else {
            self.move_among_piles(from, to);
        }
    }

    /// One piece leaves its pile. It joins a pile of its own kind, and replaces anything else.
    #[inline(never)]
    fn move_among_piles(&mut self, from: Site, to: Site) {
        let (moving, target) = (*self.state.at(from), *self.state.at(to));
        if moving.is_empty() || from == to {
            return;
        }
        let left = match moving.count {
            ..=1 => Contents::default(),
            count => Contents {
                count: count - 1,
                ..moving
            },
        };
        let joins = self.rules.has_piles && target.piece == moving.piece;
        let count = if joins {
            target.count.saturating_add(1)
        } else {
            1
        };
        self.put(from, left);
        self.put(to, Contents { count, ..moving });
    }

    /// As in Ludii, a piece that is already there stays, even an enemy, and its pile grows.
    #[inline(never)]
    fn add_piece(&mut self, site: Site, piece: Piece, count: i32, state: i32) {
        let mut contents = *self.state.at(site);
        if contents.is_empty() {
            contents = Contents {
                piece,
                owner: self.equipment()[piece].owner,
                count: 0,
                ..contents
            };
        }
        contents.count = if self.rules.has_piles {
            contents.count.saturating_add(count)
        } else {
            1
        };
        if state >= 0 {
            contents.state = state;
        }
        self.put(site, contents);
    }
}
