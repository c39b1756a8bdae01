//! What the rules may know of the moves so far.

use krida_board::SiteKind;

use super::arrays::{Array, Numbers};
use super::families::{Bool, Int, Region};
use super::sets::SetRegion;
use crate::bind::{Table, Uses};
use crate::engine::{HistoryFlags, List, Machine, Register};
use crate::ludemes::build::{Args, Counter, Horizon, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryInt {
    LastFrom,
    LastTo,
    Count(Counter),
    Recalled(Register),
}

impl HistoryInt {
    #[inline]
    pub fn eval(self, m: &Machine) -> i32 {
        let turn = &m.state.turn;
        match self {
            Self::LastFrom => turn.last.from,
            Self::LastTo => turn.last.to,
            Self::Count(Counter::Moves) => turn.moves as i32,
            Self::Count(Counter::MovesThisTurn) => turn.moves_this_turn as i32,
            Self::Count(Counter::Turns) => turn.turns as i32,
            Self::Count(Counter::Settable) => m.state.get(Register::COUNTER),
            Self::Recalled(register) => m.state.get(register),
        }
    }
}

impl Int {
    pub fn is_last_to(&self) -> bool {
        match self {
            Self::Compiled(compiled) => compiled.written.is_last_to(),
            _ => matches!(self, Self::History(HistoryInt::LastTo)),
        }
    }
}

impl Args<'_> {
    /// One of the registers that recall earlier moves, which are then kept.
    pub fn recalled(&mut self, register: Register) -> Int {
        self.needs(HistoryFlags::RECALL);
        self.note(|profile| {
            profile.add(Uses::POSITION);
            profile.variables.insert(register);
        });
        Int::History(HistoryInt::Recalled(register))
    }

    /// The sites in one of the engine's own lists.
    fn listed(&self, list: List) -> Region {
        let numbers = Numbers::Right(self.rule(Array::Remembered(list)));
        Region::Set(SetRegion::Listed(numbers))
    }

    /// `(last From)`, for an argument that was left out.
    pub fn last_from(&mut self) -> Rule<Int> {
        self.note(|profile| profile.add(Uses::LAST_FROM));
        Rule::implied(Int::History(HistoryInt::LastFrom), Uses::LAST_FROM)
    }

    /// `(last To)`, for an argument that was left out.
    pub fn last_to(&mut self) -> Rule<Int> {
        self.note(|profile| profile.add(Uses::LAST_TO));
        Rule::implied(Int::History(HistoryInt::LastTo), Uses::LAST_TO)
    }

    /// The next argument: an optional site, `(last To)` by default.
    pub fn site_or_last_to(&mut self, name: &'static str) -> Rule<Int> {
        self.slot::<Option<_>>(name)
            .unwrap_or_else(|| self.last_to())
    }
}

#[derive(Clone, Copy)]
pub enum HistoryTest {
    WasPass,
    AllPassed,
    LeftKind(SiteKind),
    ReachedKind(SiteKind),
}

impl HistoryTest {
    pub fn holds(self, m: &Machine) -> bool {
        let kind_of = |site| {
            m.equipment()
                .site(site)
                .map(|site| m.equipment().kind_of(site))
        };
        match self {
            Self::LeftKind(kind) => kind_of(m.state.turn.last.from) == Some(kind),
            Self::ReachedKind(kind) => kind_of(m.state.turn.last.to) == Some(kind),
            Self::WasPass => m.state.turn.last.was_pass,
            Self::AllPassed => m.all_passed() && m.state.turn.moves >= m.equipment().players.into(),
        }
    }
}

pub fn declare(table: &mut Table) {
    for (name, doc, plain, register, uses) in [
        (
            "last From",
            "Where the last move started or, `afterConsequence:`, the last site that it took from.",
            HistoryInt::LastFrom,
            Register::LAST_LEFT,
            Uses::LAST_FROM,
        ),
        (
            "last To",
            "Where the last move ended or, `afterConsequence:`, the last site that it changed.",
            HistoryInt::LastTo,
            Register::LAST_TOUCHED,
            Uses::LAST_TO,
        ),
    ] {
        table
            .add(name, doc, move |args| {
                let site = match args.slot("afterConsequence:") {
                    Some(is_after) => {
                        let after = args.recalled(register);
                        Int::If(is_after, args.rule(after), args.rule(Int::History(plain)))
                    }
                    None => Int::History(plain),
                };
                args.numbered(site, uses)
            })
            .uses(uses);
    }
    table
        .add(
            "last Between",
            "The sites that the last move passed over.",
            |args| {
                args.needs(HistoryFlags::PASSAGES);
                args.listed(List::PASSED)
            },
        )
        .uses(Uses::POSITION);
    table.add(
        "prev MoverLastTurn",
        "Who last moved, of those who are not the mover.",
        |args| args.recalled(Register::EARLIER_MOVER),
    );
    for (name, doc, list) in [
        (
            "sites LastFrom",
            "The sites that the last move and its effects took a piece from, or acted on.",
            List::LEFT,
        ),
        (
            "sites LastTo",
            "The sites that the last move and its effects took a piece to, or acted on.",
            List::REACHED,
        ),
    ] {
        table
            .add(name, doc, move |args| {
                args.site_kind("kind");
                args.needs(HistoryFlags::FOOTPRINTS);
                args.listed(list)
            })
            .uses(Uses::POSITION);
    }
    for (name, doc, count) in [
        (
            "count Moves",
            "How many moves have been made. Within `then`, that includes this one.",
            Counter::Moves,
        ),
        (
            "count MovesThisTurn",
            "How many moves the mover has already made in this turn.",
            Counter::MovesThisTurn,
        ),
        (
            "count Turns",
            "The number of this turn, from 1.",
            Counter::Turns,
        ),
        (
            "counter",
            "A number that starts at -1 and grows by one with every move.",
            Counter::Settable,
        ),
    ] {
        table
            .add(name, doc, move |args| {
                args.note(|profile| profile.follow(count, Horizon::ENDLESS));
                Int::History(HistoryInt::Count(count))
            })
            .uses(Uses::POSITION);
    }
    table.add(
        "value TurnLimit",
        "How many turns each player has before the game is drawn.",
        |args| {
            args.resolve(|scope| {
                Ok(Int::Const(
                    scope.rules.limits.turns.try_into().unwrap_or(i32::MAX),
                ))
            })
        },
    );
    table.add(
        "value MoveLimit",
        "How many moves there may be before the game is drawn.",
        |args| {
            args.resolve(|scope| {
                Ok(Int::Const(
                    scope.rules.limits.moves.try_into().unwrap_or(i32::MAX),
                ))
            })
        },
    );
    table
        .add(
            "is LastFrom",
            "Whether the last move started on this kind of site.",
            |args| Bool::History(HistoryTest::LeftKind(args.slot("kind"))),
        )
        .uses(Uses::LAST_FROM);
    table
        .add(
            "is LastTo",
            "Whether the last move ended on this kind of site.",
            |args| Bool::History(HistoryTest::ReachedKind(args.slot("kind"))),
        )
        .uses(Uses::LAST_TO);
    table
        .add("was Pass", "Whether the last move was a pass.", |_| {
            Bool::History(HistoryTest::WasPass)
        })
        .uses(Uses::WAS_PASS);
    table
        .add(
            "all Passed",
            "Whether every player has just passed. Using it turns off the usual draw.",
            |args| {
                let players = args.resolve(|scope| Ok(scope.equipment().players.into()));
                args.note(|profile| profile.follow(Counter::Moves, Horizon::flat_from(players)));
                Bool::History(HistoryTest::AllPassed)
            },
        )
        .uses(Uses::WAS_PASS | Uses::PASSES);
}
