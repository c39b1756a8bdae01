//! The machine that rules are evaluated on: a state, a journal to undo it, and the evaluator's guards.

use krida_board::{Compass, Site};
use krida_syntax::diagnostic::Diagnostic;
use krida_syntax::source::Origin;

use super::key::FORGOTTEN;
use super::playout::Scratch;
use super::state::Turn;
use super::{
    Action, Chance, Contents, Equipment, Inquiry, List, Mark, Notebook, Register, Rules, SiteSet,
    Spotlight, State, Tag,
};
use crate::lower::{MoveMemo, Sampler};
use crate::ludemes::Sequel;
use crate::ludemes::build::Rule;

/// The work that one listing or one move may take, in ludemes evaluated: about a second.
const FUEL: i64 = 300_000_000;

/// How many levels of rules may be under evaluation at once. This keeps to a thread's usual stack.
pub const DEEPEST: u32 = 600;

pub struct Machine<'g> {
    pub rules: &'g Rules,
    /// Its turn may be written freely. All else changes through the machine, for the journal's sake.
    pub state: State,
    /// The actions of the moves that are being built, the newest last.
    pub actions: Vec<Action>,
    pub chance: Chance,
    /// Set within `(is Threatened)`, where another one is false.
    pub in_threat_test: bool,
    /// Set within `(no Moves Next)`, where another one is false.
    pub in_stalemate_test: bool,
    /// The group that a loop over groups has reached, which `(sites)` reads.
    pub group: SiteSet,
    /// The traced rules that have taken effect, in order.
    pub fired: Vec<Tag>,
    /// Set while the questioned tier is asked why a move is missing.
    pub inquiry: Option<Box<Inquiry>>,
    /// It has one while somebody listens for notes.
    pub notebook: Option<Box<Notebook>>,
    /// Set while its time is being sampled.
    pub spotlight: Option<Box<Spotlight>>,
    /// Set by a search, to which a game has no limit of turns or moves.
    pub ignores_limits: bool,
    /// Set if a random move is to have the same chance however often the rules yield it.
    pub draws_distinct: bool,
    /// The first register that a rule has read although its key had forgotten it.
    pub missed: Option<Register>,
    /// What comes of the move that a claim is examining.
    pub sequel: Option<Box<Sequel>>,
    /// The buffers for drawing a move, kept so that a playout allocates nothing.
    pub(super) sampler: Option<Box<Sampler<'g>>>,
    pub(super) scratch: Option<Box<Scratch<'g>>>,
    pub move_memo: MoveMemo,
    pub(super) journal: Vec<JournalEntry>,
    /// The states that the journal has as [`JournalEntry::Replaced`].
    replaced: Vec<State>,
    /// How many look-aheads are open, and one more if moves can be taken back. At 0, nothing is journalled.
    journal_readers: u32,
    can_undo: bool,
    fuel: i64,
    depth: u32,
    /// The first error of evaluation. Rules go on with blank values, and loops end at once.
    fault: Option<Diagnostic>,
}

/// What a write replaced.
#[derive(Clone, Copy)]
pub(super) enum JournalEntry {
    Site(Site, Contents),
    Relocated(Site, Site),
    Register(Register, i32),
    PendingAdded,
    PendingRemoved(i32),
    Appended,
    Dropped(u32, List, i64),
    Seen,
    Covered(Site, u32),
    Uncovered(Site, u32, Contents),
    Marked(Mark, i32),
    /// The whole state.
    Replaced,
}

impl<'g> Machine<'g> {
    pub fn new(rules: &'g Rules, state: State) -> Self {
        Self {
            rules,
            state,
            actions: Vec::new(),
            chance: Chance::default(),
            in_threat_test: false,
            in_stalemate_test: false,
            group: SiteSet::default(),
            fired: Vec::new(),
            inquiry: None,
            notebook: None,
            spotlight: None,
            ignores_limits: false,
            draws_distinct: false,
            missed: None,
            sequel: None,
            sampler: None,
            scratch: None,
            move_memo: MoveMemo::default(),
            journal: Vec::new(),
            replaced: Vec::new(),
            journal_readers: 0,
            can_undo: false,
            fuel: FUEL,
            depth: 0,
            fault: None,
        }
    }

    /// A machine that never draws a game for its length.
    pub fn without_limits(rules: &'g Rules, state: State) -> Self {
        Self {
            ignores_limits: true,
            ..Self::new(rules, state)
        }
    }

    /// Goes back to the start, which in some games is drawn anew. A failure is left in the machine.
    #[inline]
    pub fn restart(&mut self) {
        self.chance.log.clear();
        match &self.rules.random_start {
            Some(start) => start.set_out(self),
            None => self.state.clone_from(&self.rules.start),
        }
    }

    #[inline]
    pub fn equipment(&self) -> &'g Equipment {
        &self.rules.equipment
    }

    /// The way that is forward for the piece on `site`; north if there is none.
    #[inline]
    pub fn facing(&self, site: Site) -> Compass {
        self.equipment()[self.state.at(site).piece].facing
    }

    /// Runs `look`, then undoes whatever it did to the state. Look-aheads nest.
    #[inline]
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let (turn, journal): (Turn, usize) = (self.state.turn, self.journal.len());
        self.journal_readers += 1;
        let seen = look(self);
        self.journal_readers -= 1;
        self.unwind(journal);
        self.state.turn = turn;
        seen
    }

    /// Undoes all but so many of the journal's changes.
    #[inline(always)]
    pub(super) fn unwind(&mut self, journal: usize) {
        while self.journal.len() > journal {
            match self.journal.pop() {
                Some(JournalEntry::Site(site, contents)) => _ = self.state.put(site, contents),
                Some(JournalEntry::Relocated(from, to)) => self.state.relocate(to, from),
                Some(JournalEntry::Register(register, value)) => {
                    _ = self.state.set(register, value)
                }
                Some(JournalEntry::PendingAdded) => _ = self.state.pending_mut().pop(),
                Some(JournalEntry::PendingRemoved(value)) => self.state.pending_mut().push(value),
                Some(JournalEntry::Appended) => _ = self.state.entries.pop(),
                Some(JournalEntry::Dropped(index, list, value)) => {
                    self.state.entries.insert(index as usize, (list, value))
                }
                Some(JournalEntry::Seen) => self.state.seen.pop(),
                Some(JournalEntry::Covered(site, level)) => {
                    _ = self.state.uncover(site, level as usize)
                }
                Some(JournalEntry::Uncovered(site, level, contents)) => {
                    self.state.cover(site, level as usize, contents)
                }
                Some(JournalEntry::Marked(mark, number)) => _ = self.state.set_mark(mark, number),
                Some(JournalEntry::Replaced) => self.restore_state(),
                None => break,
            }
        }
    }

    pub(super) fn replace_state(&mut self, state: State) {
        let old = std::mem::replace(&mut self.state, state);
        if self.is_journalling() {
            self.replaced.push(old);
            self.journal.push(JournalEntry::Replaced);
        }
    }

    #[cold]
    #[inline(never)]
    fn restore_state(&mut self) {
        if let Some(old) = self.replaced.pop() {
            self.state = old;
        }
    }

    /// Says whether moves are journalled from now on, as a [`Checkpoints`](super::Checkpoints) needs.
    #[inline]
    pub fn allow_undo(&mut self, can_undo: bool) {
        (self.can_undo, self.journal_readers) = (can_undo, can_undo.into());
    }

    #[inline]
    pub(super) fn is_looking_ahead(&self) -> bool {
        self.journal_readers > self.can_undo.into()
    }

    #[inline]
    pub(super) fn is_journalling(&self) -> bool {
        self.journal_readers > 0
    }

    /// Takes on the position, the chance and the journal of another machine of the same game.
    pub fn copy_from(&mut self, other: &Machine) {
        self.state.clone_from(&other.state);
        self.chance.copy_from(&other.chance);
        self.journal.clone_from(&other.journal);
        self.replaced.clone_from(&other.replaced);
        self.ignores_limits = other.ignores_limits;
    }

    #[inline(never)]
    pub fn put(&mut self, site: Site, contents: Contents) {
        let old = self.state.put(site, contents);
        self.record(JournalEntry::Site(site, old));
    }

    #[inline(always)]
    pub fn relocate(&mut self, from: Site, to: Site) {
        self.state.relocate(from, to);
        self.record(JournalEntry::Relocated(from, to));
    }

    /// Changes a site's state or value, and nothing else.
    #[inline(always)]
    pub fn relabel(&mut self, site: Site, change: impl FnOnce(&mut Contents)) {
        let old = self.state.relabel(site, change);
        self.record(JournalEntry::Site(site, old));
    }

    #[inline]
    pub fn set(&mut self, register: Register, value: i32) {
        let old = self.state.set(register, value);
        self.record(JournalEntry::Register(register, old));
    }

    #[inline]
    pub(super) fn cover(&mut self, site: Site, level: usize, contents: Contents) {
        self.state.cover(site, level, contents);
        self.record(JournalEntry::Covered(site, level as u32));
    }

    #[inline]
    pub(super) fn uncover(&mut self, site: Site, level: usize) -> Contents {
        let contents = self.state.uncover(site, level);
        self.record(JournalEntry::Uncovered(site, level as u32, contents));
        contents
    }

    /// Changes the size of a pile that is not empty, and stays so.
    #[inline]
    pub(super) fn recount(&mut self, site: Site, count: i32) {
        let old = self.state.relabel(site, |pile| pile.count = count);
        self.state.totals[old.owner.index()] += i64::from(count) - i64::from(old.count);
        self.record(JournalEntry::Site(site, old));
    }

    pub(super) fn see(&mut self, hash: i64) {
        self.state.see(hash);
        self.record(JournalEntry::Seen);
    }

    pub(super) fn set_mark(&mut self, mark: Mark, number: i32) {
        self.burn(self.state.marks.len() / 16);
        let old = self.state.set_mark(mark, number);
        self.record(JournalEntry::Marked(mark, old));
    }

    /// Reads a variable, a score or the like on behalf of a rule.
    #[inline]
    pub fn read(&mut self, register: Register) -> i32 {
        let value = self.state.get(register);
        if value == FORGOTTEN {
            self.missed.get_or_insert(register);
        }
        value
    }

    pub fn add_pending(&mut self, value: i32) {
        if !self.state.pending().contains(&value) {
            self.state.pending_mut().push(value);
            self.record(JournalEntry::PendingAdded);
        }
    }

    #[inline]
    pub fn clear_pending(&mut self) {
        while let Some(value) = self.state.pending_mut().pop() {
            self.record(JournalEntry::PendingRemoved(value));
        }
    }

    pub fn append(&mut self, list: List, value: i64) {
        // Lists are searched from end to end, so a long one is paid for as it grows.
        self.burn(self.state.entries.len());
        self.state.entries.push((list, value));
        self.record(JournalEntry::Appended);
    }

    pub fn drop_first(&mut self, list: List, value: i64) {
        self.burn(self.state.entries.len());
        if let Some(index) = self
            .state
            .entries
            .iter()
            .position(|&entry| entry == (list, value))
        {
            self.drop_entry(index);
        }
    }

    pub fn clear(&mut self, list: List) {
        for index in (0..self.state.entries.len()).rev() {
            if self.state.entries[index].0 == list {
                self.drop_entry(index);
            }
        }
    }

    fn drop_entry(&mut self, index: usize) {
        let (list, value) = self.state.entries.remove(index);
        self.record(JournalEntry::Dropped(index as u32, list, value));
    }

    #[inline]
    fn record(&mut self, change: JournalEntry) {
        if self.is_journalling() {
            self.journal.push(change);
        }
    }

    /// Pays for some work. Once the fuel is gone every rule gives a blank, so all loops end soon.
    #[inline]
    pub fn burn(&mut self, work: usize) -> bool {
        self.fuel -= work as i64;
        self.fuel >= 0
    }

    /// Does some work that burns no fuel, unless it fails.
    pub fn free_of_charge<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (fuel, value) = (self.fuel, work(self));
        (self.fuel >= 0).then(|| {
            self.fuel = fuel;
            value
        })
    }

    /// The fuel burnt since the last [`Self::finish`].
    pub fn work(&self) -> i64 {
        FUEL - self.fuel
    }

    /// Evaluates a rule from outside its own tree, and blames it if that never finishes.
    #[inline(always)]
    pub fn enter<R, T>(&mut self, rule: &Rule<R>, run: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let depth = self.depth;
        self.depth += rule.profile().height;
        if self.depth > DEEPEST {
            self.depth = depth;
            self.give_up(too_deep, rule.origin());
            return None;
        }
        let value = run(self);
        self.depth = depth;
        if self.fuel < 0 {
            self.give_up(too_long, rule.origin());
        }
        Some(value)
    }

    /// Records an error of evaluation, to be returned by [`Self::finish`].
    #[cold]
    pub fn fail(&mut self, failure: Diagnostic) {
        self.fault.get_or_insert(failure);
        self.fuel = -1;
    }

    /// Ends one piece of work, with `value` unless it failed, and makes ready for the next.
    #[inline]
    pub fn finish<T>(&mut self, value: T) -> Result<T, Diagnostic> {
        match std::mem::replace(&mut self.fuel, FUEL) {
            0.. => Ok(value),
            _ => Err(self.fault.take().unwrap_or_else(too_long)),
        }
    }

    #[cold]
    pub(super) fn give_up(&mut self, cause: fn() -> Diagnostic, origin: &Origin) {
        let fault = self.fault.take().unwrap_or_else(cause);
        self.fail(fault.or_at(origin));
    }
}

pub(super) fn too_long() -> Diagnostic {
    Diagnostic::error("endless-rule", "this rule takes too long to evaluate")
        .with_help("look for loops within loops".to_owned())
}

fn too_deep() -> Diagnostic {
    Diagnostic::error(
        "endless-rule",
        "this rule never finishes: evaluating it leads back to itself",
    )
    .with_help(
        "a piece's moves cannot depend on themselves, as through `(forEach Piece)`".to_owned(),
    )
}
