//! What moves and their actions do to the state.

use std::ops::Range;

use krida_board::Site;

use super::state::LastMove;
use super::{Action, Attribute, Bindings, Consequence, Contents, Draft, List, Machine, OFF, Piece};
use crate::ludemes::build::Rule;
use crate::ludemes::moves::{Effect, Moves};

impl Machine<'_> {
    /// Does a move's actions and consequences, but does not end it. `done` sees each plain action.
    #[inline(always)]
    pub fn perform(&mut self, draft: Draft, at: Bindings, done: &mut impl FnMut(Action)) {
        self.run(draft.own_actions(), at, done);
        self.note_last(draft.from, draft.to, draft.is_pass());
        self.run(draft.own_end as usize..draft.end as usize, at, done);
    }

    /// Does a move as an effect of another, so that it does not become the last move.
    pub fn do_effect(&mut self, draft: Draft, at: Bindings, done: &mut impl FnMut(Action)) {
        self.run(draft.actions(), at, done);
    }

    /// The same as [`Self::perform`], for a move that is not written out.
    #[inline(always)]
    pub(super) fn perform_journey(&mut self, from: Site, to: Site) {
        self.move_piece(from, to);
        self.note_last(from.into(), to.into(), false);
    }

    #[inline(always)]
    pub(super) fn place(&mut self, piece: Piece, site: Site) {
        match self.state.at(site).is_blank() && !self.is_journalling() {
            true => self.state.fill(site, self.equipment().one(piece)),
            false if self.rules.has_stacks => self.stack_one(site, piece),
            false => self.add_piece(site, piece, 1, OFF),
        }
    }

    /// The last of them first.
    #[inline(always)]
    pub(super) fn follow_all(&mut self, consequences: &[Consequence]) {
        for &consequence in consequences.iter().rev() {
            self.follow(consequence, Bindings::NONE, &mut drop);
        }
    }

    #[inline]
    pub(super) fn note_last(&mut self, from: i32, to: i32, was_pass: bool) {
        self.state.turn.last = LastMove { from, to, was_pass };
        self.state.turn.moves += 1;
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
                Action::Move { from, to } if !self.rules.is_intricate => self.move_piece(from, to),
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
            && !self.rules.is_intricate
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
            m.calling(rule, |m| rule.begin_making(m, at, done));
            m.run(start..m.actions.len(), at, done);
        });
        self.actions.truncate(start);
    }

    #[inline]
    pub fn act(&mut self, action: Action) {
        if self.rules.is_intricate && self.act_intricately(action) {
            return;
        }
        match action {
            Action::Move { from, to } => self.move_piece(from, to),
            Action::Sow { from, to } => self.sow(from, [to]),
            Action::TurnDie(site, face) => self.turn_die(site, face),
            Action::UseDie(site) => self.set_attribute(site, Attribute::Value, 0),
            Action::Hide {
                site,
                level,
                player,
                facets,
                is_hidden,
            } => {
                let mut hidden = self.state.hidden(site, level, player);
                hidden.set(facets, is_hidden);
                self.hide(site, level, player, hidden);
            }
            // Only games of stacks have these.
            Action::MoveLevel { .. }
            | Action::MoveStack { .. }
            | Action::Insert { .. }
            | Action::RemoveLevel(..)
            | Action::SetAtLevel(..) => {}
            Action::Add {
                site,
                piece,
                count,
                state,
            } => self.add_piece(site, piece, count, state),
            // The whole pile goes, however many the rule asked for.
            Action::Remove(site) => self.put(site, Contents::default()),
            Action::Copy { from, to } => {
                let original = *self.state.at(from);
                self.move_piece(from, to);
                self.put(from, original);
            }
            Action::Carry { from, to, count } => self.carry(from, to, count),
            Action::Doom(site) => self.append(List::DOOMED, site.0.into()),
            Action::Convert(site, piece) => {
                let owner = self.equipment()[piece].owner;
                let old = *self.state.at(site);
                self.put(
                    site,
                    Contents {
                        piece,
                        owner,
                        count: old.count.max(1),
                        ..old
                    },
                );
            }
            Action::Append(list, value) => self.append(list, value.into()),
            Action::Drop(list, value) => self.drop_first(list, value.into()),
            Action::StorePosition => self.store_position(),
            Action::Vote(saying) => self.vote(saying),
            Action::SwapSeats(a, b) => self.swap_seats(a, b),
            Action::Promote(site, piece) => self.put(site, self.equipment().one(piece)),
            Action::SetAttribute(site, attribute, number) => {
                self.set_attribute(site, attribute, number)
            }
            Action::Set(register, value) => self.set(register, value),
            Action::Increase(register, by) => {
                let sum = self.read(register).wrapping_add(by);
                self.set(register, sum);
            }
            Action::AddPending(value) => self.add_pending(value),
            Action::SetNext(player) => self.state.turn.next = player,
            Action::Last(from, to) => {
                let last = &mut self.state.turn.last;
                (last.from, last.to) = (from, to);
            }
            // Neither is a change in itself. `run` evaluates a consequence.
            Action::Then(_) | Action::By(_) => {}
            Action::Fire(tag) => self.fire(tag),
            Action::Note(index) => self.give_note(index),
        }
    }

    /// Keeps the records of tracks and secrets. Returns whether it has also done the action itself.
    #[inline(never)]
    fn act_intricately(&mut self, action: Action) -> bool {
        if self.rules.has_laps {
            self.follow_tracks(action);
        }
        if self.rules.has_stacks {
            return self.act_on_stacks(action);
        }
        if let Action::Move { from, to } | Action::Sow { from, to } = action
            && self.rules.hides
        {
            self.carry_secrets(from, to);
        }
        false
    }

    #[inline(always)]
    fn set_attribute(&mut self, site: Site, attribute: Attribute, number: i32) {
        match attribute {
            Attribute::Count if number <= 0 => self.put(site, Contents::default()),
            Attribute::Count => self.put(
                site,
                Contents {
                    count: number,
                    ..*self.state.at(site)
                },
            ),
            _ => self.relabel(site, |contents| contents.set(attribute, number)),
        }
    }

    #[inline(always)]
    fn move_piece(&mut self, from: Site, to: Site) {
        let (moving, target) = (self.state.at(from), self.state.at(to));
        if moving.count == 1 && !moving.is_empty() && target.is_blank() {
            self.relocate(from, to);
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

    /// As in Ludii, the pieces leave their states behind, and vanish if they meet another kind.
    fn carry(&mut self, from: Site, to: Site, count: i32) {
        let moving = *self.state.at(from);
        if !moving.is_empty() && count > 0 {
            self.set_attribute(from, Attribute::Count, moving.count - count);
            if [Piece::NONE, moving.piece].contains(&self.state.at(to).piece) {
                self.add_piece(to, moving.piece, count, OFF);
            }
        }
    }

    /// As in Ludii, a piece that is already there stays, even an enemy, and its pile grows.
    #[inline(never)]
    fn add_piece(&mut self, site: Site, piece: Piece, count: i32, state: i32) {
        let mut contents = *self.state.at(site);
        if contents.count == 1 && !contents.is_empty() && !self.rules.has_piles && state >= 0 {
            return self.relabel(site, |contents| contents.state = state);
        }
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
