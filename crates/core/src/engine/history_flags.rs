//! The records that only some games need kept as they go. The others pay one test for them all.

use bitflags::bitflags;
use krida_board::Site;
use smallvec::SmallVec;

use super::machine::too_long;
use super::{Action, Bindings, Draft, Level, List, Machine, MoveKind, OFF, Register};

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct HistoryFlags: u32 {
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
        const LAST_LEVELS = 1 << 11;
        /// The same, for rules to which like pieces of a stack are therefore different choices.
        const LEVELS = 1 << 13 | Self::LAST_LEVELS.bits();
        /// Forgetting what chance had decided, once a move is made.
        const CHANCE = 1 << 12;
        /// Where a random start put the pieces, although no rule asks.
        const START = 1 << 14;
        /// Sealing the choices of a round of simultaneous moves.
        const ROUNDS = 1 << 15;
        /// Going on from one game of a match to the next.
        const MATCH = 1 << 16;
        /// Each [`Trail`](super::Trail) has one, from this on.
        const FIRST_TRAIL = 1 << 24;
        const TRAILS = 0b11111 << 24;

        const REPETITIONS = Self::CYCLES.bits()
            | Self::POSITIONS.bits() | Self::POSITIONS_IN_TURN.bits()
            | Self::SITUATIONS.bits() | Self::SITUATIONS_IN_TURN.bits();
        /// Those that have to do with what a move's actions are.
        const BY_ACTION = Self::REMOVALS.bits() | Self::SWAPS.bits() | Self::RECALL.bits()
            | Self::FOOTPRINTS.bits() | Self::PASSAGES.bits() | Self::LEVELS.bits()
            | Self::TRAILS.bits();
        /// Those that go by whether a turn has just begun.
        const BY_TURN = Self::SWAPS.bits() | Self::RECALL.bits() | Self::REPETITIONS.bits()
            | Self::TRAILS.bits();
        /// Those that only take notes, so that keeping them for a claim leaves the game as it is.
        const NOTES = Self::VISITS.bits() | Self::RECALL.bits() | Self::FOOTPRINTS.bits()
            | Self::PASSAGES.bits() | Self::LAST_LEVELS.bits() | Self::START.bits()
            | Self::TRAILS.bits();
    }
}

/// What the history needs to know of the actions that a move has done.
#[derive(Default)]
struct Deeds {
    /// The last that had a site.
    last_on_site: Option<Action>,
    has_chosen_next: bool,
    has_swapped: bool,
}

impl Deeds {
    #[inline(always)]
    fn note(&mut self, action: Action) {
        match action {
            Action::SetNext(_) => self.has_chosen_next = true,
            Action::SwapSeats(..) => self.has_swapped = true,
            _ if action.site().is_some() => self.last_on_site = Some(action),
            _ => {}
        }
    }
}

impl Machine<'_> {
    /// Does all that a move does to the board, but does not end it.
    #[inline]
    pub fn try_out(&mut self, draft: Draft, at: Bindings) {
        match self.rules.history_flags.intersects(HistoryFlags::BY_ACTION) {
            false => self.perform(draft, at, &mut drop),
            true => _ = self.perform_with_history(draft, at, &mut drop),
        }
    }

    /// Plays a move of any game. `done` sees each plain action. A failure is left in the machine.
    #[inline]
    pub fn advance(&mut self, draft: Draft, done: &mut impl FnMut(Action)) {
        match (self.rules.history_flags).intersects(HistoryFlags::ROUNDS | HistoryFlags::MATCH) {
            false => self.take_turn(draft, done),
            true => self.advance_round_or_match(draft, done),
        }
    }

    #[inline(never)]
    fn advance_round_or_match(&mut self, draft: Draft, mut done: &mut dyn FnMut(Action)) {
        match draft.kind {
            MoveKind::NextGame => self.open_next_game(),
            _ if self.is_in_round() => self.choose_in_round(draft, &mut done),
            _ => self.take_turn(draft, &mut done),
        }
        if let Some(of_match) = &self.rules.as_match
            && self.state.is_over()
        {
            self.close_game(of_match);
        }
    }

    /// The same within one game, and as if nobody else moved. So it is to a rule that looks ahead.
    #[inline(never)]
    pub fn take_turn(&mut self, draft: Draft, done: &mut impl FnMut(Action)) {
        let flags = self.rules.history_flags;
        let play = &self.rules.phase_of(&self.state, self.state.turn.mover).play;
        self.forget_luck();
        self.begin(draft.kind);
        let mut has_swapped = false;
        match flags.intersects(HistoryFlags::BY_ACTION) {
            false => self.perform(draft, Bindings::NONE, done),
            true => has_swapped = self.perform_with_history(draft, Bindings::NONE, done),
        }
        if !self.burn(0) {
            self.give_up(too_long, play.origin());
        }
        self.wind_up(draft, has_swapped);
    }

    /// All that follows a move's actions and consequences.
    #[inline(never)]
    fn wind_up(&mut self, draft: Draft, has_swapped: bool) {
        let flags = self.rules.history_flags;
        self.conclude();
        if flags.intersects(HistoryFlags::REPETITIONS) {
            self.record_position(false);
        }
        if flags.intersects(HistoryFlags::BY_TURN | HistoryFlags::VISITS) && !self.state.is_over() {
            self.close_move(flags, draft);
        }
        self.hand_over();
        let turn = &mut self.state.turn;
        if has_swapped && turn.ending.is_none() && turn.mover == turn.prev {
            (turn.turns, turn.moves_this_turn) = (turn.turns + 1, 0);
        }
    }

    /// Returns whether players have swapped.
    #[inline(never)]
    fn perform_with_history(
        &mut self,
        draft: Draft,
        at: Bindings,
        done: &mut impl FnMut(Action),
    ) -> bool {
        let flags = self.rules.history_flags;
        self.prepare_records(draft);
        let (mut deeds, mut actions) = (Deeds::default(), SmallVec::<[Action; 8]>::new());
        self.perform(draft, at, &mut |action| {
            deeds.note(action);
            if flags.contains(HistoryFlags::FOOTPRINTS) {
                actions.push(action);
            }
            done(action);
        });
        if flags.contains(HistoryFlags::RECALL) {
            self.recall_sites(draft, deeds.last_on_site);
        }
        if flags.contains(HistoryFlags::LAST_LEVELS) {
            self.note_late_levels(deeds.last_on_site);
        }
        if flags.contains(HistoryFlags::FOOTPRINTS) {
            self.leave_footprints(draft, &actions);
        }
        // To Ludii, the turn goes on whenever a move says who is next, whoever that is.
        if !deeds.has_chosen_next && flags.contains(HistoryFlags::REMOVALS) {
            self.remove_doomed(done);
        }
        deeds.has_swapped
    }

    /// Consequences see the records of the move's own actions, and later rules those of all.
    #[inline]
    fn prepare_records(&mut self, draft: Draft) {
        let flags = self.rules.history_flags;
        if flags.contains(HistoryFlags::PASSAGES) {
            self.clear(List::PASSED);
        }
        if flags.intersects(HistoryFlags::TRAILS) {
            self.extend_trails();
        }
        if flags.contains(HistoryFlags::LAST_LEVELS) {
            self.note_levels(draft);
        }
        if flags.contains(HistoryFlags::RECALL) {
            if self.state.turn.mover != self.state.turn.prev {
                self.set(Register::FIRST_FROM, draft.from);
            }
            let mut actions = self.actions[draft.actions()].iter().copied();
            let last = actions.rfind(|action| action.site().is_some());
            self.recall_sites(draft, last);
        }
        if flags.contains(HistoryFlags::FOOTPRINTS) {
            let actions = SmallVec::<[Action; 8]>::from_slice(&self.actions[draft.actions()]);
            self.leave_footprints(draft, &actions);
        }
    }

    fn remove_doomed(&mut self, done: &mut impl FnMut(Action)) {
        for site in SmallVec::<[i32; 16]>::from_iter(self.state.numbers(List::DOOMED)) {
            let site = Site(site as u32);
            let removal = match self.rules.has_stacks {
                true => Action::RemoveLevel(site, Level::BOTTOM),
                false => Action::Remove(site),
            };
            self.act(removal);
            done(removal);
        }
        self.clear(List::DOOMED);
    }

    fn close_move(&mut self, flags: HistoryFlags, draft: Draft) {
        let turn = self.state.turn;
        if flags.intersects(HistoryFlags::SITUATIONS | HistoryFlags::SITUATIONS_IN_TURN) {
            let before = self.state.get(Register::PASSES).max(0);
            self.set(
                Register::PASSES,
                if draft.is_pass() { before + 1 } else { OFF },
            );
        }
        if turn.next != turn.mover {
            if flags.contains(HistoryFlags::VISITS) {
                self.clear(List::VISITED);
            }
            if flags.intersects(HistoryFlags::RECALL | HistoryFlags::SWAPS) {
                self.recall_mover();
            }
        } else {
            self.visit_last_move();
        }
    }

    pub fn visit_last_move(&mut self) {
        let last = self.state.turn.last;
        for site in [last.from, last.to] {
            if self.rules.history_flags.contains(HistoryFlags::VISITS)
                && !self.state.lists(List::VISITED, site)
            {
                self.append(List::VISITED, site.into());
            }
        }
    }

    /// Opens the records, once the start rules have been applied.
    pub fn open_records(&mut self) {
        // To Ludii, placements are moves of player 0.
        let last = self.state.turn.last;
        if last.to != OFF
            && self
                .rules
                .history_flags
                .intersects(HistoryFlags::RECALL | HistoryFlags::SWAPS)
        {
            self.set(Register::EARLIER_MOVER, 0);
        }
        let placement = self.draft(0, MoveKind::Other, last.from, last.to);
        if self.rules.history_flags.contains(HistoryFlags::RECALL) {
            self.recall_sites(placement, None);
        }
        if self.rules.history_flags.contains(HistoryFlags::FOOTPRINTS) {
            self.leave_footprints(placement, &[]);
        }
        self.record_start();
    }
}
