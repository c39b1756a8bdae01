//! Playing at random until the game is over, with no more work for a move than it needs.

use krida_board::Site;
use krida_syntax::diagnostic::Diagnostic;

use super::{Machine, MoveKind, Player, PlayerSet, Random, Turn};
use crate::lower::{Filling, Progress, QuietPlayout, Routine};

/// Is told of each move: by whom, from where and to where.
pub trait Witness: FnMut(Player, i32, i32) {}

impl<T: FnMut(Player, i32, i32)> Witness for T {}

/// The buffers of a playout, kept so that it allocates nothing.
#[derive(Default)]
pub struct Scratch<'g> {
    progress: Progress,
    playout: QuietPlayout<'g>,
}

impl<'g> Machine<'g> {
    pub fn play_out(&mut self, random: &mut Random) -> Result<(), Diagnostic> {
        self.play_on(u32::MAX, random, &mut |_, _, _| ())
    }

    /// Plays until the game is over, or for so many moves.
    pub fn play_on(
        &mut self,
        moves: u32,
        random: &mut Random,
        see: &mut impl Witness,
    ) -> Result<(), Diagnostic> {
        let end = self.state.turn.all_moves().saturating_add(moves);
        let mut scratch = self.scratch.take().unwrap_or_default();
        while self.goes_on(end) {
            let mut has_moved = false;
            if self.rules.has_fillings
                && let Some(filling) = self.filling()
            {
                has_moved = self.fill_board(filling, end, &mut scratch.progress, random, see)?;
            } else if self.rules.has_quiet_moves {
                has_moved = self.play_quietly(end, &mut scratch.playout, random, see)?;
            }
            if !has_moved {
                self.play_seen(see, |m| m.play_random(random))?;
            }
        }
        self.scratch = Some(scratch);
        Ok(())
    }

    #[inline(always)]
    fn goes_on(&self, end: u32) -> bool {
        !self.state.is_over() && self.state.turn.all_moves() < end
    }

    #[inline(always)]
    fn play_seen(
        &mut self,
        see: &mut impl Witness,
        play: impl FnOnce(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mover = self.state.turn.mover;
        play(self)?;
        see(mover, self.state.turn.last.from, self.state.turn.last.to);
        Ok(())
    }

    /// How many moves may be made, up to the move numbered `end`, with only the last being judged.
    #[inline]
    fn allowance(&mut self, end: u32) -> u32 {
        let turn = self.state.turn;
        if turn.stalemated != PlayerSet::default() || turn.prev == turn.mover {
            return 0;
        }
        let most = self.moves_to_limit().min(end - turn.all_moves());
        match self.rules.has_routines {
            true => (turn.active.iter()).fold(most, |most, player| {
                most.min(
                    self.routine(player)
                        .map_or(0, |routine| routine.allowance(player, self)),
                )
            }),
            false => most,
        }
    }

    /// That of the phase which all the players are in.
    #[inline(always)]
    fn filling(&self) -> Option<&'g Filling> {
        let (rules, turn) = (self.rules, &self.state.turn);
        let phase = rules.phase_of(&self.state, turn.mover);
        let is_in_it = |player| std::ptr::eq(rules.phase_of(&self.state, player), phase);
        (rules.phases.len() == 1 || turn.active.iter().all(is_in_it))
            .then_some(phase.filling.as_ref()?)
    }

    #[inline]
    fn routine(&self, player: Player) -> Option<&'g Routine> {
        (self.rules.phase_of(&self.state, player).routines).get(player.index())
    }

    /// Plays until the game is over or the board is full. Returns whether it has made a move.
    #[inline(always)]
    fn fill_board(
        &mut self,
        filling: &Filling,
        end: u32,
        progress: &mut Progress,
        random: &mut Random,
        see: &mut impl Witness,
    ) -> Result<bool, Diagnostic> {
        let first = self.state.turn.moves;
        let has_time = self.allowance(end) as usize >= filling.cells.len();
        if !has_time || self.is_journalling() || !filling.begin(progress, self) {
            return Ok(false);
        }
        while let sites @ &[.., last] = filling.run(&self.state.turn, progress, random) {
            let (mut mover, active) = (self.state.turn.mover, self.state.turn.active);
            self.place_in_turn(sites, filling);
            for &site in sites {
                see(mover, site.into(), site.into());
                mover = active.after(mover);
            }
            self.end_run(sites.len() as u32, [last, last])?;
            if self.state.is_over() {
                break;
            }
        }
        Ok(self.state.turn.moves > first)
    }

    /// Adds a piece of each player in turn, from the mover on.
    #[inline(never)]
    fn place_in_turn(&mut self, sites: &[Site], filling: &Filling) {
        let (
            equipment,
            Turn {
                mut mover, active, ..
            },
        ) = (self.equipment(), self.state.turn);
        let mut next_piece = || {
            let piece = filling.piece(mover);
            mover = active.after(mover);
            equipment.one(piece)
        };
        if filling.cells.are_stacked() {
            let touched = equipment.set_of(sites.iter().copied());
            return (self.state).stack_all(&touched, sites.iter().map(|&it| (it, next_piece())));
        }
        let players = usize::from(active.len());
        for first in 0..players.min(sites.len()) {
            (self.state).fill_all(sites[first..].iter().step_by(players), next_piece());
        }
    }

    /// Plays quiet moves, and then one other. Returns whether it has made a move.
    #[inline(never)]
    fn play_quietly(
        &mut self,
        end: u32,
        playout: &mut QuietPlayout<'g>,
        random: &mut Random,
        see: &mut impl Witness,
    ) -> Result<bool, Diagnostic> {
        let allowance = Some(self.allowance(end)).filter(|&moves| moves > 0);
        let Some(run) = allowance.and_then(|most| playout.run(most, self, random, see)) else {
            return Ok(false);
        };
        if run.moves > 0 {
            self.end_run(run.moves, run.last)?;
        }
        if self.goes_on(end) {
            // Every legal move had the same chance so far, and has it again if this one is illegal.
            self.actions.clear();
            let draft = run.loud.and_then(|(quiet, ticket)| {
                let draft = quiet.redeem(ticket, self)?;
                let is_doubtful = self.draws_distinct && ticket.is_twinned();
                (!is_doubtful || quiet.keeps_among_twins(draft, self, random)).then_some(draft)
            });
            if draft.is_some()
                && self
                    .routine(self.state.turn.mover)
                    .is_some_and(|it| it.rolls)
            {
                self.roll();
            }
            let draft = draft.unwrap_or_else(|| self.draw(random));
            self.play_seen(see, |m| m.play(draft))?;
        }
        Ok(true)
    }

    /// Counts and hands on the turns of moves that have been made, and judges the last.
    #[inline(never)]
    fn end_run(&mut self, moves: u32, [from, to]: [Site; 2]) -> Result<(), Diagnostic> {
        let (active, has_routines) = (self.state.turn.active, self.rules.has_routines);
        let accumulates = |player| self.routine(player).is_some_and(|it| it.accumulates);
        // Whole rounds change only the counts, as long as one is left to set all else.
        let skipped = match u32::from(active.len()) {
            _ if has_routines && active.iter().any(accumulates) => 0,
            players @ 2.. => moves.saturating_sub(players) / players * players,
            _ => 0,
        };
        self.state.turn.turns += skipped;
        self.state.turn.moves += skipped;
        self.raise_counter(skipped);
        self.forget_luck();
        for left in (0..moves - skipped).rev() {
            self.begin(MoveKind::Other);
            self.note_last(from.into(), to.into(), false);
            if has_routines {
                self.do_routine();
            }
            match left {
                0 => self.conclude(),
                _ => self.raise_counter(1),
            }
            self.pass_turn();
        }
        self.finish(())
    }

    #[inline(never)]
    fn do_routine(&mut self) {
        let Some(routine) = self.routine(self.state.turn.mover) else {
            return;
        };
        if routine.rolls {
            self.roll();
            self.forget_luck();
        }
        self.follow_all(&routine.ledger);
    }
}
