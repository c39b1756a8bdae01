//! What a rule depends on. Each ludeme states what it reads itself, and the binder sums that up.

use bitflags::bitflags;

use crate::engine::{Register, Var};

bitflags! {
    /// What a rule depends on or affects, anywhere inside it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Uses: u32 {
        /// Who is to move.
        const MOVER = 1;
        /// Anything else about the position. Alone, it stands for what every position's key has:
        /// pieces and their counts, who is next, who is still playing, ranks and phases.
        const POSITION = 1 << 1;
        /// `(from)`, `(to)` and the other values that enclosing rules bind.
        const BINDINGS = 1 << 2 | Self::FROM.bits() | Self::TO.bits() | Self::BETWEEN.bits();
        /// Just one of those.
        const FROM = 1 << 20;
        const TO = 1 << 21;
        const BETWEEN = 1 << 22;
        /// Evaluating it changes the state, so it cannot be skipped or reordered.
        const WRITES = 1 << 3;
        /// Its presence, reachable or not, lets several pieces share a site.
        const PILES = 1 << 4;
        /// Its presence turns off the draw when everybody passes.
        const PASSES = 1 << 5;
        /// It makes moves only to see what follows, and takes them back.
        const TRIES_MOVES = 1 << 6;
        /// It can choose who moves next.
        const SETS_NEXT = 1 << 7;

        // The parts of a position that its key has only if some rule reads them.
        const SITE_STATES = 1 << 8 | Self::POSITION.bits();
        const SITE_VALUES = 1 << 9 | Self::POSITION.bits();
        const SCORES = 1 << 10 | Self::POSITION.bits();
        const PLAYER_VALUES = 1 << 11 | Self::POSITION.bits();
        const PREV = 1 << 12 | Self::POSITION.bits();
        const LAST_FROM = 1 << 13 | Self::POSITION.bits();
        const LAST_TO = 1 << 14 | Self::POSITION.bits();
        const WAS_PASS = 1 << 15 | Self::POSITION.bits();
        const PENDING = 1 << 16 | Self::POSITION.bits();
        /// Whether a player last had no move.
        const STALEMATED = 1 << 17 | Self::POSITION.bits();
        /// What the dice show, and what is left of that to use.
        const DICE = 1 << 18 | Self::POSITION.bits();
        /// Where the pieces stood at the start.
        const START = 1 << 19 | Self::POSITION.bits();

        /// It draws at random.
        const CHANCE = 1 << 28 | Self::POSITION.bits();
        /// Its presence, reachable or not, makes pieces stack.
        const STACKS = 1 << 29;
        /// It can hide something from a player.
        const HIDES = 1 << 30 | Self::POSITION.bits();
        /// Its presence lets pieces be turned, which changes their directions.
        const ROTATIONS = 1 << 24 | Self::POSITION.bits();
        /// It can give a site a value, a rotation or a count.
        const LABELS = 1 << 31;
        /// Its presence puts players in teams.
        const TEAMS = 1 << 25;
        /// It writes to one of the state's lists.
        const LISTS = 1 << 27 | Self::POSITION.bits();
        /// All that makes one position the same as another.
        const WHOLE_POSITION = 1 << 26 | Self::SITE_STATES.bits() | Self::SITE_VALUES.bits();

        /// Everything that can make the same rule give two values.
        const INPUTS = Self::MOVER.bits() | Self::POSITION.bits() | Self::BINDINGS.bits();
    }
}

impl Uses {
    /// What reading a binding uses.
    pub fn of(var: Var) -> Self {
        match var {
            Var::From => Self::FROM,
            Var::To => Self::TO,
            Var::Between => Self::BETWEEN,
            _ => Self::BINDINGS,
        }
    }
}

/// A summary of a rule and all that it contains.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    pub uses: Uses,
    /// The same, without what it uses only once a move is made, as in `then`.
    pub uses_at_once: Uses,
    /// The variables that it reads.
    pub variables: Variables,
    /// How far it follows each [`Counter`].
    pub horizons: [Horizon; Counter::ALL.len()],
    /// How deeply its evaluation recurses.
    pub height: u32,
}

impl Profile {
    pub fn add(&mut self, uses: Uses) {
        self.uses |= uses;
        self.uses_at_once |= uses;
    }

    pub fn follow(&mut self, counter: Counter, horizon: Horizon) {
        let known = &mut self.horizons[counter as usize];
        *known = known.join(horizon);
    }

    pub fn absorb(&mut self, part: Self) {
        self.uses |= part.uses;
        self.uses_at_once |= part.uses_at_once;
        self.variables.0 |= part.variables.0;
        for (counter, horizon) in Counter::ALL.into_iter().zip(part.horizons) {
            self.follow(counter, horizon);
        }
        self.height = self.height.max(part.height);
    }
}

/// A set of registers. Those from the 64th on are all in it or all out.
#[derive(Clone, Copy, Default)]
pub struct Variables(u64);

impl Variables {
    pub fn insert(&mut self, register: Register) {
        self.0 |= Self::bit(register);
    }

    pub fn contains(self, register: Register) -> bool {
        self.0 & Self::bit(register) != 0
    }

    fn bit(register: Register) -> u64 {
        1 << register.index().min(63)
    }
}

/// A number that the engine raises by one at a time, and that can otherwise only be overwritten.
#[derive(Clone, Copy)]
pub enum Counter {
    Moves,
    MovesThisTurn,
    Turns,
    /// `(counter)`.
    Settable,
}

impl Counter {
    const ALL: [Self; 4] = [
        Self::Moves,
        Self::MovesThisTurn,
        Self::Turns,
        Self::Settable,
    ];
}

/// Which values of a counter can be told apart: from `from` on, those a `period` apart are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horizon {
    from: i32,
    period: i32,
}

impl Horizon {
    /// No two values are alike.
    pub const ENDLESS: Self = Self::flat_from(i32::MAX);

    /// All values from this one on are alike.
    pub const fn flat_from(from: i32) -> Self {
        Self { from, period: 1 }
    }

    /// Only the remainder matters, and the sign.
    pub fn modulo(divisor: i32) -> Self {
        match divisor.checked_abs() {
            Some(period @ 1..) => Self { from: 0, period },
            _ => Self::ENDLESS,
        }
    }

    /// Tells apart whatever either does.
    pub fn join(self, other: Self) -> Self {
        let (mut divisor, mut rest) = (self.period, other.period);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let from = self.from.max(other.from);
        (self.period / divisor)
            .checked_mul(other.period)
            .map_or(Self::ENDLESS, |period| Self { from, period })
    }

    /// The least value that is like `value`, or `None` if all are alike.
    #[inline]
    pub fn reduce(self, value: i32) -> Option<i32> {
        match self.from {
            i32::MIN => None,
            from if value <= from => Some(value),
            from if self.period == 1 => Some(from),
            from => Some(from + (value.abs_diff(from) % self.period.unsigned_abs()) as i32),
        }
    }
}

/// The horizon of a counter that is never read.
impl Default for Horizon {
    fn default() -> Self {
        Self::flat_from(i32::MIN)
    }
}
