//! The moves of all of a player's pieces.

use smallvec::SmallVec;

use super::Moves;
use crate::bind::{Args, Either, Located, Rule, Table};
use crate::board::Site;
use crate::engine::{Bindings, Flow, GO_ON, Machine, Piece, Player, Rules, STOP, Sink, Var};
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
        // Gathered first, since making moves needs the machine. Few pieces can reach any one target.
        let mut sites = SmallVec::<[Site; 32]>::new();
        self.survey(owner, m, at, |from, table| {
            if sink
                .target
                .zip(table)
                .is_none_or(|(target, table)| table.may_reach(from, target))
            {
                sites.push(from);
            }
        });
        for &from in &sites {
            let (table, rest) = self.moves_of(m.state.at(from).piece, m.rules, at);
            if let Some(table) = table {
                table.generate(from, m, at, sink)?;
            }
            if let Some(rest) = rest {
                m.enter(rest, |m| rest.generate(m, at.with(Var::From, from), sink))
                    .unwrap_or(STOP)?;
            }
        }
        GO_ON
    }

    #[inline]
    pub fn is_of_mover(&self, m: &mut Machine, at: Bindings) -> bool {
        self.who.number(m, at) == i32::from(m.state.turn.mover)
    }

    /// Shows `visit` the site of each of `owner`'s pieces, and the lowered part of its moves.
    #[inline]
    pub fn survey<'g>(
        &self,
        owner: Player,
        m: &mut Machine<'g>,
        at: Bindings,
        mut visit: impl FnMut(Site, Option<&'g PathTable>),
    ) {
        let container = m
            .equipment()
            .container_range(eval_or(&self.container, 0, m, at));
        m.burn(container.len() / 8);
        let (state, tables) = (&m.state, self.tables(m.rules));
        let is_choosy = self.kinds.is_some() || owner == Player::NEUTRAL;
        state.sites_of(owner).for_each_within(container, |site| {
            let piece = state.at(site).piece;
            if !is_choosy
                || self
                    .kinds
                    .as_ref()
                    .map_or(piece != Piece::NONE, |kinds| kinds.contains(&piece))
            {
                visit(site, table_of(piece, tables, at));
            }
        });
    }

    /// A piece's moves in two parts: those that are lowered, and the rest.
    #[inline]
    pub fn moves_of<'r, 'g: 'r>(
        &'r self,
        piece: Piece,
        rules: &'g Rules,
        at: Bindings,
    ) -> (Option<&'g PathTable>, Option<&'r Rule<Moves>>) {
        match table_of(piece, self.tables(rules), at) {
            Some(table) => (Some(table), table.rest.as_ref()),
            None => (
                None,
                self.moves.as_ref().or(rules.piece_moves.get(piece.index())),
            ),
        }
    }

    #[inline]
    fn tables<'g>(&self, rules: &'g Rules) -> &'g [Option<PathTable>] {
        if self.moves.is_none() {
            &rules.piece_paths
        } else {
            &[]
        }
    }
}

#[inline]
fn table_of(piece: Piece, tables: &[Option<PathTable>], at: Bindings) -> Option<&PathTable> {
    tables
        .get(piece.index())?
        .as_ref()
        .filter(|table| table.applies(at))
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
