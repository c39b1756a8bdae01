//! Moves that touch no piece: swapping sides, handing on the turn, proposing, voting and betting.

use super::note::{self, Message};
use super::{Moves, declare_both};
use crate::bind::{Table, Uses};
use crate::engine::{
    ACTION_COST, Action, Bindings, Draft, Flow, HistoryFlags, List, Machine, MoveKind, OFF,
    Register, STOP, Saying, Sink,
};
use crate::ludemes::arrays::Numbers;
use crate::ludemes::build::{Args, Either, Rule};
use crate::ludemes::clauses::Range;
use crate::ludemes::memory::Recollection;
use crate::ludemes::players::Numbered;
use crate::ludemes::{Bool, Who};

pub enum TableTalk {
    Swap(Who, Who),
    HandOn(Numbers),
    Propose(Vec<Saying>),
    Vote(Vec<Saying>),
    Bet(Who, Range),
    Note(Box<Message>),
}

impl TableTalk {
    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        let equipment = m.equipment();
        let player = |number| {
            equipment
                .owner(number)
                .filter(|&owner| equipment.is_player(owner))
        };
        match self {
            Self::Swap(a, b) => sink.built(m, |m| {
                let swap = Action::SwapSeats(player(a.number(m, at))?, player(b.number(m, at))?);
                Some(make(
                    MoveKind::Swap,
                    &[swap, Action::SetNext(m.state.turn.mover)],
                    m,
                ))
            }),
            Self::HandOn(players) => {
                let mut players = players.eval(m, at).into_iter().filter_map(player);
                players.try_for_each(|next| {
                    sink.built(m, |m| {
                        make(MoveKind::HandOn(next), &[Action::SetNext(next)], m)
                    })
                })
            }
            Self::Propose(sayings) | Self::Vote(sayings) => {
                sayings.iter().try_for_each(|&saying| {
                    let action = match self {
                        Self::Vote(_) => Action::Vote(saying),
                        _ => Action::Append(List::PROPOSALS, saying.0.into()),
                    };
                    sink.built(m, |m| make(MoveKind::Say(saying), &[action], m))
                })
            }
            Self::Bet(who, range) => {
                let (bettor, amounts) = (
                    who.owner(m, at),
                    range.min.eval(m, at)..=range.max.eval(m, at),
                );
                let mut bets = bettor
                    .into_iter()
                    .flat_map(|bettor| amounts.clone().map(move |it| (bettor, it)));
                bets.try_for_each(|(bettor, amount)| {
                    if !m.burn(ACTION_COST) {
                        return STOP;
                    }
                    let action = Action::Set(Register::amount(bettor), amount);
                    sink.built(m, |m| make(MoveKind::Other, &[action], m))
                })
            }
            Self::Note(message) => sink.built(m, |m| {
                let action = message.action(m, at);
                make(MoveKind::Other, action.as_slice(), m)
            }),
        }
    }
}

fn make(kind: MoveKind, actions: &[Action], m: &mut Machine) -> Draft {
    let start = m.actions.len();
    m.actions.extend_from_slice(actions);
    m.draft(start, kind, OFF, OFF)
}

pub fn declare(table: &mut Table) {
    declare_both(
        table,
        ["move Swap Players", "swap Players"],
        "Two players exchange colours. The board stays as it is, and the same colour moves next.",
        |args| {
            args.needs(HistoryFlags::SWAPS);
            args.uses_if(true, Uses::SETS_NEXT);
            Moves::TableTalk(TableTalk::Swap(args.slot("a"), args.slot("b"))).then(args)
        },
    );
    declare_both(
        table,
        ["move Set NextPlayer", "set NextPlayer"],
        "Says who moves next: one player, or any of a list.",
        |args| {
            args.uses_if(true, Uses::SETS_NEXT);
            let players = match args.slot("players") {
                Either::Left(Numbered(player)) => Numbers::Left(vec![player]),
                Either::Right(players) => players,
            };
            Moves::TableTalk(TableTalk::HandOn(players)).without_then(args)
        },
    );
    declare_both(
        table,
        ["move Propose", "propose"],
        "Makes one of some proposals.",
        |args| Moves::TableTalk(TableTalk::Propose(sayings(args))).then(args),
    );
    declare_both(
        table,
        ["move Vote", "vote"],
        "Casts a vote. When all have, a majority decides, and the proposals are cleared.",
        |args| Moves::TableTalk(TableTalk::Vote(sayings(args))).then(args),
    );
    for (name, doc, list) in [
        (
            "is Proposed",
            "Whether this has been proposed since the last vote.",
            List::PROPOSALS,
        ),
        (
            "is Decided",
            "Whether this is what a vote last decided.",
            List::DECIDED,
        ),
    ] {
        table
            .add(name, doc, move |args| {
                let text = args.slot("text");
                let saying = args.resolve(|scope| scope.saying(text));
                Bool::Recollection(Recollection::Lists(list, Rule::constant(saying.0.into())))
            })
            .uses(Uses::POSITION);
    }
    declare_both(
        table,
        ["move Bet", "bet"],
        "Sets a player's amount to any in a range.",
        |args| {
            let bettor = args.player("player");
            let bets = Moves::TableTalk(TableTalk::Bet(bettor.clone(), args.slot("amounts")));
            bets.by(Some(bettor), args).then(args)
        },
    );
    note::declare(table);
}

fn sayings(args: &mut Args) -> Vec<Saying> {
    args.uses_if(true, Uses::LISTS);
    let texts = args.slot::<Either<String, Vec<_>>>("texts").into_vec();
    args.resolve(|scope| texts.into_iter().map(|text| scope.saying(text)).collect())
}
