//! The moves of all of a player's pieces.

use super::Moves;
use crate::bind::{Args, Either, Located, Rule, Table};
use crate::board::Site;
use crate::engine::{Bindings, Flow, GO_ON, Machine, Piece, Player, STOP, Sink, Var, sites_in};
use crate::lower::PathTable;
use crate::ludemes::families::eval_or;
use crate::ludemes::named::Container;
use crate::ludemes::players::Who;
use crate::ludemes::{Bool, Int};

pub struct EachPiece {
    who: Who,
    kinds: Option<Vec<Piece>>,
    container: Option<Rule<Int>>,
    /// The moves of every piece, if they are not each piece's own.
    moves: Option<Rule<Moves>>,
}

impl EachPiece {
    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        let Some(owner) = self.who.owner(m, at) else {
            return GO_ON;
        };
        let (real, target) = (m.state.turn, sink.target);
        if owner == real.mover || !m.equipment().is_player(owner) {
            return self.generate_for(owner, m, at, sink);
        }
        // Another player's pieces move as if it were that player's turn. The sink sees the real one.
        let (real, pretended) = (
            [real.prev, real.mover, real.next],
            [real.mover, owner, real.mover],
        );
        let seat = |m: &mut Machine, seats: [Player; 3]| {
            let turn = &mut m.state.turn;
            [turn.prev, turn.mover, turn.next] = seats;
        };
        let mut forward = |m: &mut Machine<'g>, draft| {
            seat(m, real);
            let flow = sink.accept(m, draft);
            seat(m, pretended);
            flow
        };
        seat(m, pretended);
        let flow = self.generate_for(owner, m, at, &mut Sink::aimed(target, &mut forward));
        seat(m, real);
        flow
    }

    fn generate_for<'g>(
        &self,
        owner: Player,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        self.for_each(owner, m, at, |m, from, table, rest| {
            table.map_or(GO_ON, |table| table.generate(from, m, at, sink))?;
            rest.map_or(GO_ON, |rest| {
                m.enter(rest, |m| rest.generate(m, at.with(Var::From, from), sink))
                    .unwrap_or(STOP)
            })
        })
    }

    #[inline]
    pub fn is_of_mover(&self, m: &mut Machine, at: Bindings) -> bool {
        self.who.number(m, at) == i32::from(m.state.turn.mover)
    }

    /// Visits each of `owner`'s pieces, with its moves in two parts: those that are lowered, and the rest.
    #[inline]
    pub fn for_each<'r, 'g: 'r>(
        &'r self,
        owner: Player,
        m: &mut Machine<'g>,
        at: Bindings,
        mut visit: impl FnMut(
            &mut Machine<'g>,
            Site,
            Option<&'g PathTable>,
            Option<&'r Rule<Moves>>,
        ) -> Flow,
    ) -> Flow {
        let rules = m.rules;
        let tables = if self.moves.is_none() {
            &rules.piece_paths[..]
        } else {
            &[]
        };
        let container = rules
            .equipment
            .container_range(eval_or(&self.container, 0, m, at));
        m.burn(container.len() / 8);
        for index in container.start as usize / 64..(container.end as usize).div_ceil(64) {
            for site in sites_in(index, m.state.sites_of(owner).words()[index]) {
                let piece = m.state.at(site).piece;
                if !container.contains(&site.0)
                    || self
                        .kinds
                        .as_ref()
                        .is_some_and(|kinds| !kinds.contains(&piece))
                {
                    continue;
                }
                match tables.get(piece.index()) {
                    Some(Some(table)) if table.applies(at) => {
                        visit(m, site, Some(table), table.rest.as_ref())?
                    }
                    _ if piece == Piece::NONE => {}
                    _ => visit(
                        m,
                        site,
                        None,
                        self.moves.as_ref().or(rules.piece_moves.get(piece.index())),
                    )?,
                }
            }
        }
        GO_ON
    }
}

pub fn declare(table: &mut Table) {
    table.add(
        "forEach Piece",
        "The moves of each of a player's pieces, with `(from)` at its site.",
        each_piece,
    );
}

fn each_piece(args: &mut Args) -> Moves {
    args.site_kind("on:");
    let names: Option<Either<Located<String>, Vec<_>>> = args.slot("names");
    let container: Option<Container> = args.maybe_either("container:", "container");
    let (moves, who) = (
        args.slot("moves"),
        args.maybe_player("owner").unwrap_or_default(),
    );
    args.refuse::<Rule<Bool>>("top:");
    let kinds = args.resolve(|scope| {
        names
            .map(|names| scope.pieces_named(&names.into_vec()))
            .transpose()
    });
    let container = args.resolve(|scope| {
        container
            .map(|container| container.number(scope))
            .transpose()
    });
    Moves::EachPiece(EachPiece {
        who,
        kinds,
        container,
        moves,
    })
    .then(args)
}
