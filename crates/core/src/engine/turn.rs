//! The order of events when a move is played.

use krida_syntax::diagnostic::Diagnostic;

use super::machine::too_long;
use super::{
    Bindings, Consequence, Digits, Draft, Ending, Found, HistoryFlags, Machine, MoveKind, OFF,
    Outcome, Random, Register, Verdicts,
};
use crate::lower::Sampler;
use crate::ludemes::EndRule;

impl<'g> Machine<'g> {
    /// Plays a move whose actions are in the machine's buffer.
    pub fn play(&mut self, draft: Draft) -> Result<(), Diagnostic> {
        if self.rules.history_flags.is_empty() {
            self.begin(draft.kind);
            self.perform(draft, Bindings::NONE, &mut drop);
            self.conclude();
            self.hand_over();
        } else {
            self.advance(draft, &mut drop);
        }
        self.finish(())
    }

    /// Plays one move at random. Each weighs as often as the rules yield it, unless the machine draws distinct ones.
    #[inline(always)]
    pub fn play_random(&mut self, random: &mut Random) -> Result<(), Diagnostic> {
        let found = self.find_random(true, random);
        self.play_found(found)
    }

    /// The commonest kinds of move are played without being written out.
    #[inline(always)]
    pub(super) fn play_found(&mut self, found: Found) -> Result<(), Diagnostic> {
        let (rules, flags) = (self.rules, self.rules.history_flags - HistoryFlags::CHANCE);
        // Only a consequence could swap the players here, which takes more care.
        let is_simple = |consequences: &[Consequence]| {
            flags.is_empty() || flags == HistoryFlags::SWAPS && consequences.is_empty()
        };
        let consequences = match found {
            Found::Journey(from, to, consequences)
                if is_simple(consequences) && !rules.is_intricate =>
            {
                self.forget_luck();
                self.begin(MoveKind::Travel);
                self.perform_journey(from, to);
                consequences
            }
            Found::Placement(piece, site, consequences)
                if is_simple(consequences) && (!rules.is_intricate || rules.stacks_plainly()) =>
            {
                self.forget_luck();
                self.begin(MoveKind::Add(piece));
                self.place(piece, site);
                self.note_last(site.into(), site.into(), false);
                consequences
            }
            found => {
                let draft = self.write_out(found);
                return self.play(draft);
            }
        };
        self.follow_all(consequences);
        self.conclude();
        self.pass_turn();
        self.finish(())
    }

    /// Chooses as [`Self::play_random`] does, and leaves the move in the machine's buffer.
    pub fn draw(&mut self, random: &mut Random) -> Draft {
        let found = self.find_random(false, random);
        let draft = self.write_out(found);
        self.settle(draft);
        draft
    }

    #[inline(always)]
    fn find_random(&mut self, is_played: bool, random: &mut Random) -> Found<'g> {
        self.actions.clear();
        let mover = self.state.turn.mover;
        let phase = self.rules.phase_of(&self.state, mover);
        let Some(plan) = phase.plan(mover) else {
            return self.draw_from_list(random);
        };
        // Nothing encloses the rule of play, so it need not be entered, only blamed.
        let outer = self.chance.begin_listing();
        let found = plan.draw(is_played, self, random);
        self.chance.end_listing(outer);
        if !self.burn(0) {
            self.give_up(too_long, phase.play.origin());
        }
        found.unwrap_or_else(|| Found::Drafted(self.forced_pass()))
    }

    #[inline(never)]
    fn draw_from_list(&mut self, random: &mut Random) -> Found<'g> {
        let mut drafts = Vec::new();
        self.generate_all(&mut drafts);
        if self.draws_distinct {
            self.keep_distinct(&mut drafts);
        }
        Found::Drafted(drafts[Digits::new(random).below(drafts.len())])
    }

    #[inline]
    pub fn with_sampler<T>(&mut self, draw: impl FnOnce(&mut Sampler<'g>, &mut Self) -> T) -> T {
        let mut sampler = self.sampler.take().unwrap_or_default();
        let drawn = draw(&mut sampler, self);
        self.sampler = Some(sampler);
        drawn
    }

    /// Notes who has moved, if the turn is about to pass.
    #[inline]
    pub(super) fn recall_mover(&mut self) {
        let turn = self.state.turn;
        if turn.next != turn.mover {
            self.set(Register::FIRST_FROM, OFF);
            self.set(Register::EARLIER_MOVER, turn.mover.into());
        }
    }

    /// Hands over the turn, in a game whose only history is that of swapping.
    #[inline(always)]
    pub(super) fn pass_turn(&mut self) {
        if self.rules.history_flags.contains(HistoryFlags::SWAPS) && !self.state.is_over() {
            self.recall_mover();
        }
        self.hand_over();
    }

    /// Whether the last move completed a round of passes.
    pub fn all_passed(&self) -> bool {
        let turn = &self.state.turn;
        let others = self.equipment().players - 1;
        turn.last.was_pass
            && (others == 0 || turn.moves_this_turn == 0 && turn.passing_turns >= others)
    }

    #[inline]
    pub(super) fn begin(&mut self, kind: MoveKind) {
        self.clear_pending();
        let turn = &mut self.state.turn;
        turn.stalemated
            .set(turn.mover, kind == MoveKind::ForcedPass);
        turn.is_passing = match turn.moves_this_turn {
            0 => kind.is_pass(),
            1 => turn.is_passing,
            _ => false,
        };
    }

    /// All that follows a move's own effects, up to handing over the turn.
    #[inline(always)]
    pub(super) fn conclude(&mut self) {
        self.judge();
        if !self.state.is_over() {
            if self.rules.phases.len() > 1 {
                self.change_phases();
            }
            self.raise_counter(1);
        }
    }

    #[inline(always)]
    pub(super) fn raise_counter(&mut self, moves: u32) {
        let counter = self.state.get(Register::COUNTER);
        self.set(Register::COUNTER, counter.wrapping_add_unsigned(moves));
    }

    /// Whether the end rules would make the mover lose now.
    pub fn would_lose(&mut self) -> bool {
        let mover = self.state.turn.mover;
        self.look_ahead(|m| {
            m.judge();
            !m.state.turn.active.contains(mover) && m.outcome(mover) == Outcome::Loss
        })
    }

    /// Applies the end rules of the mover's phase, then the game's, then the limits.
    #[inline(always)]
    fn judge(&mut self) {
        let rules = self.rules;
        let of_phase = &rules.phase_of(&self.state, self.state.turn.mover).end;
        if !of_phase.is_empty() {
            self.judge_by(of_phase);
        }
        if !self.state.is_over() {
            self.judge_by(&rules.end);
        }
        if !self.state.is_over() && self.moves_to_limit() == 0 {
            self.draw_game(Ending::Limit);
        }
    }

    /// How many more moves or turns it takes to reach a limit.
    #[inline(always)]
    pub(super) fn moves_to_limit(&self) -> u32 {
        let (turn, limits) = (&self.state.turn, self.rules.limits);
        let most_turns = limits.turns.saturating_mul(self.equipment().players.into());
        match self.ignores_limits {
            true => u32::MAX,
            false => {
                (most_turns.saturating_sub(turn.turns)).min(limits.moves.saturating_sub(turn.moves))
            }
        }
    }

    #[inline(always)]
    fn judge_by(&mut self, end: &[EndRule]) {
        // As in Ludii, every rule is tried, even after one has ended the game.
        let mut verdicts = Verdicts::default();
        for rule in end {
            rule.apply(self, &mut verdicts);
        }
        if self.all_passed() && self.rules.passing_draws && !self.state.is_over() {
            self.draw_game(Ending::AllPassed);
        }
    }

    #[inline(never)]
    fn change_phases(&mut self) {
        for player in self.equipment().all_players() {
            let changes = &self.rules.phase_of(&self.state, player).changes;
            if let Some(phase) = changes
                .iter()
                .find_map(|change| change.target(self, player))
            {
                self.set(Register::phase(player), phase as i32);
            }
        }
    }

    #[inline]
    pub(super) fn hand_over(&mut self) {
        let turn = &mut self.state.turn;
        turn.prev = turn.mover;
        if turn.ending.is_some() {
            return;
        }
        turn.mover = turn.next;
        turn.next = turn.active.after(turn.mover);
        if turn.mover == turn.prev {
            turn.moves_this_turn += 1;
        } else {
            turn.turns += 1;
            turn.moves_this_turn = 0;
            turn.passing_turns = if turn.is_passing {
                turn.passing_turns.saturating_add(1)
            } else {
                0
            };
        }
    }
}
