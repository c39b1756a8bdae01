//! From a position to what is drawn of it.

use super::{Hand, LastMove, Owner, Pile, Scene};
use crate::board::Site;
use crate::engine::{Equipment, Player};
use crate::{Position, notation};

impl<'a> Scene<'a> {
    pub fn of(position: &'a Position) -> Self {
        let (game, state) = (position.game(), position.state());
        let equipment = &game.rules().equipment;
        let kinds = notation::kinds(equipment);
        let pile = |site: Site| {
            let contents = state.at(site);
            Some(Pile {
                kind: kinds
                    .binary_search(&equipment[contents.piece].namesake)
                    .ok()?,
                owner: owner(contents.owner, equipment),
                count: contents.count.try_into().unwrap_or(0),
            })
        };
        let occupied = (equipment.board.sites()).filter_map(|site| Some((site, pile(site)?)));
        let hands = equipment.hands.iter().map(|hand| Hand {
            owner: owner(hand.owner, equipment),
            piles: hand.sites().filter_map(pile).collect(),
        });
        let last = state.turn.last;
        // Start rules leave a last move behind them too.
        let end = |site| equipment.board_site(site).filter(|_| state.turn.moves > 0);
        Self {
            kinds: kinds.iter().map(|&kind| &*equipment[kind].name).collect(),
            pieces: occupied.collect(),
            hands: hands.collect(),
            marks: game.0.marks.clone(),
            is_chequered: game.0.metadata.is_chequered,
            sides: (game.0.sides.iter())
                .map(|&(site, player)| (site, owner(player, equipment)))
                .collect(),
            last_move: LastMove {
                from: end(last.from).filter(|_| last.from != last.to),
                to: end(last.to),
            },
            ..Self::new(&equipment.board, game.name())
        }
    }
}

fn owner(player: Player, equipment: &Equipment) -> Owner {
    match player {
        Player::NEUTRAL => Owner::Neutral,
        _ if equipment.is_player(player) => Owner::Player(player.0),
        _ => Owner::Shared,
    }
}
