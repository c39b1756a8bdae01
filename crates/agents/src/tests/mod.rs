mod alpha_beta;
mod auto;
mod uct;
mod uncertainty;

use std::collections::BTreeSet;

use krida_core::engine::Random;
use krida_game::{Game, Loader, Move, Position};
use krida_syntax::diagnostic::Result;
use rand::SeedableRng;

use super::{Memory, Strategy};

const SEARCHES: [&str; 4] = ["auto:20", "uct:1000", "alphabeta:2", "alphabeta:5"];

/// Three in a row wins, on a board of the given size.
fn three_in_a_row(players: u8, size: u8, moves: &str) -> Position {
    let text = format!(
        r#"(game "Three" (players {players})
            (equipment {{(board (square {size})) (piece "Disc" Each)}})
            (rules
                (play (move Add (to (sites Empty))))
                (end (if (is Line 3) (result Mover Win)))))"#
    );
    after(&Loader::new().parse("three", &text).unwrap(), moves)
}

fn after(game: &Game, moves: &str) -> Position {
    let mut position = game.start().unwrap();
    for text in moves.split_whitespace() {
        position.play(&position.find_move(text).unwrap()).unwrap();
    }
    position
}

fn ask(agent: &str, position: &Position, seed: u64, is_interrupted: bool) -> Result<Move> {
    let (agent, mut random) = (
        agent.parse::<Strategy>().unwrap(),
        Random::seed_from_u64(seed),
    );
    agent.choose(position, &mut Memory::default(), &mut random, &|| {
        is_interrupted
    })
}

fn ask_with(agent: &str, position: &Position, seed: u64, memory: &mut Memory) -> Move {
    let (agent, mut random) = (
        agent.parse::<Strategy>().unwrap(),
        Random::seed_from_u64(seed),
    );
    let chosen = agent.choose(position, memory, &mut random, &|| false);
    chosen.unwrap()
}

/// How many of so many games `agent` wins against random play, from each seat in turn.
fn wins_against_random(agent: &str, game: &Game, games: u64) -> usize {
    let is_won = |&seed: &u64| {
        let seat = 1 + seed as usize % 2;
        let (mut position, mut memory) = (game.start_with_seed(seed).unwrap(), Memory::default());
        while !position.is_over() {
            let mover = if position.mover() == seat {
                agent
            } else {
                "random"
            };
            let seed = 1000 * seed + u64::from(position.state().turn.moves);
            let chosen = ask_with(mover, &position, seed, &mut memory);
            position.play(&chosen).unwrap();
        }
        position.ranks().unwrap()[seat - 1] == 1.0
    };
    (0..games).filter(is_won).count()
}

/// Every move that `agent` chooses with one of several seeds.
fn choices(agent: &str, position: &Position) -> Vec<String> {
    let chosen = (0..10).map(|seed| ask(agent, position, seed, false).unwrap().to_string());
    Vec::from_iter(BTreeSet::from_iter(chosen))
}

#[test]
fn searches_take_a_win_in_one() {
    let position = three_in_a_row(2, 3, "A1 A2 B1 B2");
    for agent in SEARCHES {
        assert_eq!(choices(agent, &position), ["C1"], "{agent}");
    }
}

#[test]
fn searches_block_a_loss_in_one() {
    let position = three_in_a_row(2, 3, "A1 B2 B1");
    for agent in SEARCHES {
        assert_eq!(choices(agent, &position), ["C1"], "{agent}");
    }
}

#[test]
fn searches_play_for_themselves_among_three() {
    let position = three_in_a_row(3, 4, "A1 A4 D1 B1 B4 D2 A3 B2");
    for agent in SEARCHES {
        assert_eq!(choices(agent, &position), ["D3"], "{agent}");
    }
}

#[test]
fn searches_put_off_a_loss_that_they_cannot_avoid() {
    let position = three_in_a_row(2, 3, "A1 B1 B2");
    for agent in ["uct:10000", "alphabeta:9"] {
        assert_eq!(choices(agent, &position), ["C3"], "{agent}");
    }
}

#[test]
fn advice_ranks_the_moves_and_shows_how_the_game_goes() {
    let position = three_in_a_row(2, 3, "A1 B1 B2 C3");
    for agent in ["alphabeta:9", "alphabeta:600s", "uct:10000"] {
        let mut agent: crate::Builtin = agent.parse().unwrap();
        let advice = agent.advise(&position, 3, &mut krida_game::Rng::seeded(0), &|| false);
        let advice = advice.unwrap();
        assert_eq!((advice.len(), advice[0].value), (3, Some(1.0)), "{agent}");
        let mut end = position.clone();
        advice[0].line.iter().for_each(|it| end.play(it).unwrap());
        assert_eq!(end.value(1), Some(1.0), "{agent}: {advice:?}");
    }
}

#[test]
fn a_search_with_a_time_gives_a_legal_move() {
    let position = after(&Game::load("connect-four").unwrap(), "");
    for agent in ["uct:1ms", "alphabeta:1ms"] {
        let chosen = ask(agent, &position, 0, false).unwrap();
        assert!(position.moves().contains(&chosen), "{agent}");
    }
}

#[test]
fn the_seed_decides_among_equal_moves() {
    let position = three_in_a_row(2, 3, "");
    for agent in ["random", "uct:1", "alphabeta:9"] {
        assert!(choices(agent, &position).len() > 3, "{agent}");
        assert_eq!(choices(agent, &position), choices(agent, &position));
    }
}

#[test]
fn an_interrupted_search_still_gives_a_legal_move() {
    let position = after(&Game::load("chaturanga-14x14").unwrap(), "");
    for agent in ["uct:100000000", "alphabeta:64"] {
        let chosen = ask(agent, &position, 0, true).unwrap();
        assert!(position.moves().contains(&chosen), "{agent}");
    }
}

#[test]
fn no_move_is_chosen_after_the_end() {
    let over = three_in_a_row(2, 3, "A1 A2 B1 B2 C1");
    for agent in ["random", "uct"] {
        let error = ask(agent, &over, 0, false).unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), "no-move");
    }
}

#[test]
fn names_are_read_in_any_case_and_shown_in_full() {
    for (text, shown) in [
        ("RANDOM", "random"),
        ("auto", "auto:1000"),
        ("Auto:0.2s", "auto:200ms"),
        ("uct", "uct:1000"),
        ("UCT:25", "uct:25"),
        ("AlphaBeta", "alphabeta:3"),
        ("alphabeta:64", "alphabeta:64"),
        ("uct:2s", "uct:2s"),
        ("uct:2000MS", "uct:2s"),
        ("alphabeta:0.5s", "alphabeta:500ms"),
    ] {
        let agent: Strategy = text.parse().unwrap();
        assert_eq!(agent.to_string(), shown);
        assert_eq!(shown.parse(), Ok(agent));
    }
}

#[test]
fn a_wrong_name_is_explained() {
    for (text, explanation) in [
        ("alpha-beta:3", "did you mean `alphabeta`?"),
        ("", "the agents are"),
        ("Human", "cannot ask a human"),
        ("run:sh", "only by `--agent`"),
        ("random:3", "takes no number"),
        ("uct:0", "from 1 to 100000000"),
        ("uct:many", "from 1 to 100000000"),
        ("alphabeta:65", "from 1 to 64"),
        ("uct:2min", "or give a time"),
        ("uct:0s", "from `1ms`"),
        ("uct:-1s", "from `1ms`"),
        ("uct:nans", "from `1ms`"),
        ("alphabeta:1e9s", "to `86400s`"),
    ] {
        let error = text.parse::<Strategy>().unwrap_err();
        assert!(error.contains(explanation), "{text}: {error}");
    }
}
