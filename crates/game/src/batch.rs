//! Many games of one kind that are stepped together, for programs that learn.

use krida_core::lower::MoveMemo;
use krida_syntax::diagnostic::{Diagnostic, Error, Result};
use rand::Rng as _;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::position::Channels;
use crate::threads::thread_pool;
use crate::{Action, Game, Position, Rng};

const MOST_GAMES: usize = 1 << 20;

/// So that a thread which is done early can take over some of another's games.
const RUNS_FOR_A_THREAD: usize = 2;

/// Games that are stepped together. One that ends starts again, so each always has a move to make.
///
/// It speaks of [seats](Position::seat_to_move), which a learner keeps when players exchange colours.
/// No result depends on the number of threads.
///
/// ```
/// let game = krida::Game::load("tic-tac-toe")?;
/// let mut batch = game.batch(64, 1)?;
/// let mut masks = vec![false; 64 * game.num_actions()];
/// let mut finished = 0;
/// for _ in 0..9 {
///     let actions = batch.random_actions();
///     batch.write_masks(&mut masks)?;
///     assert!(masks[actions[0]]);
///     batch.step(&actions)?;
///     finished += batch.done().filter(|&is_done| is_done).count();
/// }
/// assert_eq!(finished, 64);
/// # Ok::<(), krida::Error>(())
/// ```
pub struct Batch {
    game: Game,
    tables: Vec<Table>,
    /// One for each run of tables that a thread takes.
    memos: Vec<MoveMemo>,
    choices: Rng,
    /// With none, all is done on the caller's thread.
    pool: Option<ThreadPool>,
}

struct Table {
    /// It keeps no history, which is much of what makes a batch quick.
    position: Position,
    /// These two give the same position with its history.
    seed: u64,
    played: Vec<Action>,
    /// As the position says after a move. It is noted while that is at hand.
    is_over: bool,
    /// By seat, if the last step ended a game.
    rewards: Vec<f32>,
}

impl Game {
    /// So many games at their starts, whose throws all follow from `seed`.
    ///
    /// # Errors
    ///
    /// If there would be none or over a million, or the rules fail.
    pub fn batch(&self, size: usize, seed: u64) -> Result<Batch> {
        if !(1..=MOST_GAMES).contains(&size) {
            return Err(misuse(format!(
                "a batch has from 1 to {MOST_GAMES} games, not {size}"
            )));
        }
        let mut choices = Rng::seeded(seed);
        let table = |_| {
            let seed = choices.next_u64();
            Ok(Table {
                position: self.start_with_seed(seed)?,
                seed,
                played: Vec::new(),
                is_over: false,
                rewards: Vec::new(),
            })
        };
        Ok(Batch {
            game: self.clone(),
            tables: (0..size).map(table).collect::<Result<_>>()?,
            memos: vec![MoveMemo::default()],
            choices,
            pool: None,
        })
    }
}

impl Batch {
    /// Shares its work among so many threads of its own. With 1, the default, it uses the caller's.
    ///
    /// # Errors
    ///
    /// If they cannot be started.
    pub fn threads(mut self, threads: usize) -> Result<Self> {
        self.pool = ((threads != 1).then(|| thread_pool(Some(threads)))).transpose()?;
        let runs = self
            .pool
            .as_ref()
            .map_or(1, |it| RUNS_FOR_A_THREAD * it.current_num_threads());
        self.memos.resize_with(runs, MoveMemo::default);
        Ok(self)
    }

    /// The game that they all are.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many games it has.
    pub fn len(&self) -> usize {
        self.tables.len()
    }

    /// How one of them stands. Its moves are played again for that.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn position(&self, index: usize) -> Result<Position> {
        let missing = || misuse(format!("the batch has no game {index}"));
        self.tables.get(index).ok_or_else(missing)?.replayed()
    }

    /// The seat that is to move in each.
    pub fn movers(&self) -> impl ExactSizeIterator<Item = usize> {
        (self.tables.iter()).map(|table| table.position.seat_to_move())
    }

    /// Whether the last step ended each one's game. Its position is then the start of the next.
    pub fn done(&self) -> impl ExactSizeIterator<Item = bool> {
        self.tables.iter().map(|table| !table.rewards.is_empty())
    }

    /// What the last step gave each seat, game after game. It is 0 unless that ended the game,
    /// and then from 1 for first place to -1 for last.
    pub fn rewards(&self) -> impl Iterator<Item = f32> {
        let seats = self.game.players();
        self.tables.iter().flat_map(move |table| {
            (0..seats).map(|seat| table.rewards.get(seat).copied().unwrap_or(0.0))
        })
    }

    /// A legal action for each, all being equally likely.
    pub fn random_actions(&mut self) -> Vec<Action> {
        let any = |table: &Table| self.choices.choose(table.position.legal_actions()).copied();
        let actions = self.tables.iter().map(any);
        actions.map(Option::unwrap_or_default).collect()
    }

    /// Makes one move in each.
    ///
    /// # Errors
    ///
    /// If there is not one legal action for each, or the rules fail in one. All are then as they were.
    pub fn step(&mut self, actions: &[Action]) -> Result<()> {
        check_size("actions", actions.len(), self.tables.len())?;
        (self.tables.iter_mut().zip(actions))
            .for_each(|(table, &action)| table.played.push(action));
        if let Some((index, failure)) = self.play(actions) {
            for table in &mut self.tables {
                table.played.pop();
                table.position = table.replayed()?;
            }
            let place = format!("this was game {index} of the batch");
            return Err(failure.into_first().with_more_help(place).into());
        }
        self.tables.iter_mut().try_for_each(Table::settle)
    }

    /// Writes each mover's [observation](Position::observation), game after game.
    ///
    /// # Errors
    ///
    /// If the buffer has another size.
    pub fn write_observations(&self, numbers: &mut [f32]) -> Result<()> {
        let channels = self.game.derived(Channels::of);
        self.write_rows(numbers, channels.len(), |position, row| {
            channels.write(position, position.state().turn.mover, row);
        })
    }

    /// Writes for each action whether it is legal, game after game.
    ///
    /// # Errors
    ///
    /// If the buffer has another size.
    pub fn write_masks(&self, masks: &mut [bool]) -> Result<()> {
        self.write_rows(masks, self.game.num_actions(), |position, row| {
            row.fill(false);
            for &action in position.legal_actions() {
                if let Some(is_legal) = row.get_mut(action) {
                    *is_legal = true;
                }
            }
        })
    }

    /// Gives the first failure, with the index of its game.
    fn play(&mut self, actions: &[Action]) -> Option<(usize, Error)> {
        let (tables, memos) = (&mut self.tables, &mut self.memos);
        let length = tables.len().div_ceil(memos.len());
        let play_run = |(run, (tables, memo)): (usize, (&mut [Table], &mut MoveMemo))| {
            (run * length..).zip(tables).find_map(|(index, table)| {
                let outcome = table.position.advance_for_good(actions[index], memo);
                table.is_over = table.position.is_over();
                Some((index, outcome.err()?))
            })
        };
        match &self.pool {
            Some(pool) => pool.install(|| {
                let runs = tables.par_chunks_mut(length).zip(memos);
                runs.enumerate().find_map_first(play_run)
            }),
            None => (tables.chunks_mut(length).zip(memos).enumerate()).find_map(play_run),
        }
    }

    fn write_rows<T: Send>(
        &self,
        buffer: &mut [T],
        width: usize,
        write: impl Fn(&Position, &mut [T]) + Sync,
    ) -> Result<()> {
        check_size(
            "numbers",
            buffer.len(),
            width.saturating_mul(self.tables.len()),
        )?;
        let (tables, width) = (&self.tables, width.max(1));
        let write = |(row, table): (&mut [T], &Table)| write(&table.position, row);
        match &self.pool {
            Some(pool) => pool.install(|| buffer.par_chunks_mut(width).zip(tables).for_each(write)),
            None => buffer.chunks_mut(width).zip(tables).for_each(write),
        }
        Ok(())
    }
}

impl Table {
    /// Begins a new game if this one is over.
    fn settle(&mut self) -> Result<()> {
        self.rewards.clear();
        let Some(returns) = self.is_over.then(|| self.position.returns()).flatten() else {
            return Ok(());
        };
        self.rewards.extend(returns.map(|value| value as f32));
        self.seed = Rng::seeded(!self.seed).next_u64();
        self.played.clear();
        self.position.restart(self.seed)
    }

    fn replayed(&self) -> Result<Position> {
        let mut position = self.position.game().start_with_seed(self.seed)?;
        (self.played.iter()).try_for_each(|&action| position.apply_action(action))?;
        Ok(position)
    }
}

fn check_size(things: &str, given: usize, wanted: usize) -> Result<()> {
    match given == wanted {
        true => Ok(()),
        false => Err(misuse(format!(
            "the batch takes {wanted} {things}, not {given}"
        ))),
    }
}

fn misuse(message: String) -> Error {
    Diagnostic::error("usage", message).into()
}
