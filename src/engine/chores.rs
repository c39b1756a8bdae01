//! The records that only some games need kept as they go. The others pay one test for them all.

use bitflags::bitflags;
use smallvec::SmallVec;

use super::machine::too_long;
use super::{Action, Bindings, Draft, Level, List, Machine, MoveKind, OFF, Register};
use crate::board::Site;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Chores: u16 {
        /// Removing pieces at the end of the turn.
        const REMOVALS = 1;
        const VISITS = 1 << 1;
        /// Recalling who moved before, and beginning a new turn when players swap.
        const SWAPS = 1 << 2;
        /// The registers that recall earlier moves.
        const RECALL = 1 << 3;
        /// The sites that the last move touched.
        const FOOTPRINTS = 1 << 4;
        const POSITIONS = 1 << 5;
        const POSITIONS_IN_TURN = 1 << 6;
        const SITUATIONS = 1 << 7;
        const SITUATIONS_IN_TURN = 1 << 8;
        const CYCLES = 1 << 9;
        /// The sites that a move passes over.
        const PASSAGES = 1 << 10;
        /// The levels that the last move left and reached.
        const LEVELS = 1 << 11;
        /// Forgetting what chance had decided, once a move is made.
        const CHANCE = 1 << 12;

        const REPETITIONS = Self::CYCLES.bits()
            | Self::POSITIONS.bits() | Self::POSITIONS_IN_TURN.bits()
            | Self::SITUATIONS.bits() | Self::SITUATIONS_IN_TURN.bits();
        /// Those that go by whether a turn has just begun.
        const BY_TURN = Self::SWAPS.bits() | Self::RECALL.bits() | Self::REPETITIONS.bits();
    }
}

impl Machine<'_> {
    /// Does all that a move does to the board, but does not end it.
    #[inline]
    pub fn try_out(&mut self, draft: Draft, at: Bindings) {
        match self.rules.chores.is_empty() {
            true => self.perform(draft, at, &mut |_| ()),
            false => self.perform_with_chores(draft, at, &mut |_| ()),
        }
    }

    /// Plays a move of any game. `done` sees each plain action. A failure is left in the machine.
    #[inline(never)]
    pub fn advance(&mut self, draft: Draft, done: &mut dyn FnMut(Action)) {
        let (chores, mut has_swapped) = (self.rules.chores, false);
        let play = &self.rules.phase_of(&self.state, self.state.turn.mover).play;
        if chores.contains(Chores::CHANCE) && !self.is_looking_ahead() {
            self.state.luck.clear();
            self.chance.log.clear();
        }
        self.begin(draft.kind);
        self.perform_with_chores(draft, Bindings::NONE, &mut |action| {
            has_swapped |= matches!(action, Action::SwapSeats(..));
            done(action);
        });
        if !self.burn(0) {
            self.give_up(too_long, play.origin());
        }
        self.conclude();
        if chores.intersects(Chores::REPETITIONS) {
            self.record_position(false);
        }
        if !self.state.is_over() {
            self.close_move(chores, draft);
        }
        self.hand_over();
        let turn = &mut self.state.turn;
        if has_swapped && turn.ending.is_none() && turn.mover == turn.prev {
            (turn.turns, turn.moves_this_turn) = (turn.turns + 1, 0);
        }
    }

    #[inline(never)]
    pub fn perform_with_chores(
        &mut self,
        draft: Draft,
        at: Bindings,
        done: &mut dyn FnMut(Action),
    ) {
        let turn = self.state.turn;
        if self.rules.chores.contains(Chores::RECALL) && turn.mover != turn.prev {
            self.set(Register::FIRST_FROM, draft.from);
        }
        if self.rules.chores.contains(Chores::PASSAGES) {
            self.clear(List::PASSED);
        }
        if self.rules.chores.contains(Chores::LEVELS) {
            self.note_levels(draft);
        }
        // Consequences see the marks of the move's own actions, and later rules those of all.
        let has_marks = (self.rules.chores).intersects(Chores::RECALL | Chores::FOOTPRINTS);
        let (mut actions, mut has_chosen_next) = (SmallVec::<[Action; 8]>::new(), false);
        if has_marks {
            actions.extend_from_slice(&self.actions[draft.actions()]);
            self.leave_marks(draft, &actions);
            actions.clear();
        }
        self.perform(draft, at, &mut |action| {
            if has_marks {
                actions.push(action);
            }
            has_chosen_next |= matches!(action, Action::SetNext(_));
            done(action);
        });
        if has_marks {
            self.leave_marks(draft, &actions);
        }
        // To Ludii, the turn goes on whenever a move says who is next, whoever that is.
        if !has_chosen_next && self.rules.chores.contains(Chores::REMOVALS) {
            for site in Vec::from_iter(self.state.numbers(List::DOOMED).map(|it| Site(it as u32))) {
                self.act(match self.rules.has_stacks {
                    true => Action::RemoveLevel(site, Level::BOTTOM),
                    false => Action::Remove(site),
                });
            }
            self.clear(List::DOOMED);
        }
    }

    /// As in Ludii, a piece that goes on top of a stack is said to reach level 0.
    fn note_levels(&mut self, draft: Draft) {
        let height = |site| self.state.height(site) as i32;
        let levels = |action: &Action| match *action {
            Action::Move { from, .. } | Action::Copy { from, .. } => Some((height(from) - 1, 0)),
            Action::MoveLevel {
                from,
                level,
                to_level,
                ..
            } => Some((
                level.number().unwrap_or(height(from) - 1),
                to_level.number().unwrap_or(0),
            )),
            Action::Carry { from, to, count } => {
                Some((height(from).saturating_sub(count), height(to)))
            }
            Action::Add { site, .. } => Some((height(site), height(site))),
            Action::Insert { level, .. } => level.number().zip(level.number()),
            _ => None,
        };
        let (from, to) = (self.actions[draft.own_actions()]
            .iter()
            .rev()
            .find_map(levels))
        .unwrap_or_default();
        self.set(Register::LEVEL_FROM, from);
        self.set(Register::LEVEL_TO, to);
    }

    fn leave_marks(&mut self, draft: Draft, actions: &[Action]) {
        if self.rules.chores.contains(Chores::RECALL) {
            let last = |end: fn(Action) -> Option<Site>, own| {
                actions
                    .iter()
                    .rev()
                    .copied()
                    .find_map(end)
                    .map_or(own, i32::from)
            };
            self.set(Register::LAST_TOUCHED, last(Action::site, draft.to));
            self.set(Register::LAST_LEFT, last(Action::source, draft.from));
        }
        if self.rules.chores.contains(Chores::FOOTPRINTS) {
            let ends: [fn(Action) -> Option<Site>; 2] = [Action::source, Action::site];
            for ((list, own), end) in [(List::LEFT, draft.from), (List::REACHED, draft.to)]
                .into_iter()
                .zip(ends)
            {
                let equipment = self.equipment();
                let mut sites = equipment.set_of(actions.iter().copied().filter_map(end));
                sites.keep(&equipment.on_board);
                sites.extend(equipment.site(own));
                self.clear(list);
                sites
                    .iter()
                    .for_each(|site| self.append(list, site.0.into()));
            }
        }
    }

    fn close_move(&mut self, chores: Chores, draft: Draft) {
        let turn = self.state.turn;
        if chores.intersects(Chores::SITUATIONS | Chores::SITUATIONS_IN_TURN) {
            let before = self.state.get(Register::PASSES).max(0);
            self.set(
                Register::PASSES,
                if draft.is_pass() { before + 1 } else { OFF },
            );
        }
        if turn.next != turn.mover {
            if chores.contains(Chores::VISITS) {
                self.clear(List::VISITED);
            }
            if chores.intersects(Chores::RECALL | Chores::SWAPS) {
                self.set(Register::FIRST_FROM, OFF);
                self.set(Register::EARLIER_MOVER, turn.mover.into());
            }
        } else {
            self.visit_last_move();
        }
    }

    pub fn visit_last_move(&mut self) {
        let last = self.state.turn.last;
        for site in [last.from, last.to] {
            if self.rules.chores.contains(Chores::VISITS) && !self.state.lists(List::VISITED, site)
            {
                self.append(List::VISITED, site.into());
            }
        }
    }

    /// Opens the records, once the start rules have been applied.
    pub fn open_records(&mut self) {
        // To Ludii, placements are moves of player 0.
        let last = self.state.turn.last;
        if last.to != OFF && self.rules.chores.intersects(Chores::RECALL | Chores::SWAPS) {
            self.set(Register::EARLIER_MOVER, 0);
        }
        self.leave_marks(self.draft(0, MoveKind::Other, last.from, last.to), &[]);
        self.record_position(true);
    }
}
