use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;

use super::Agent;
use crate::diagnostic::Result;
use crate::engine::Random;
use crate::{Game, Loader, Move, Position};

const SEARCHES: [&str; 3] = ["uct:1000", "alphabeta:2", "alphabeta:5"];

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
    let (agent, mut random) = (agent.parse::<Agent>().unwrap(), Random::seed_from_u64(seed));
    agent.choose(position, &mut random, &AtomicBool::new(is_interrupted))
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
fn alpha_beta_puts_off_a_loss_that_it_cannot_avoid() {
    let position = three_in_a_row(2, 3, "A1 B1 B2");
    assert_eq!(choices("alphabeta:9", &position), ["C3"]);
}

#[test]
fn the_seed_decides_among_equal_moves() {
    let position = three_in_a_row(2, 3, "");
    for agent in ["random", "uct:1", "alphabeta:2"] {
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
fn no_move_is_chosen_for_a_human_or_after_the_end() {
    let (open, over) = (
        three_in_a_row(2, 3, ""),
        three_in_a_row(2, 3, "A1 A2 B1 B2 C1"),
    );
    for (agent, position) in [("human", &open), ("random", &over), ("uct", &over)] {
        let error = ask(agent, position, 0, false).unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), "no-move");
    }
}

#[test]
fn names_are_read_in_any_case_and_shown_in_full() {
    for (text, shown) in [
        ("Human", "human"),
        ("RANDOM", "random"),
        ("uct", "uct:1000"),
        ("UCT:25", "uct:25"),
        ("AlphaBeta", "alphabeta:3"),
        ("alphabeta:64", "alphabeta:64"),
    ] {
        let agent: Agent = text.parse().unwrap();
        let json = serde_json::to_value(agent).unwrap();
        assert_eq!(json, shown);
        assert_eq!(serde_json::from_value::<Agent>(json).unwrap(), agent);
    }
}

#[test]
fn a_wrong_name_is_explained() {
    for (text, explanation) in [
        ("alpha-beta:3", "did you mean `alphabeta`?"),
        ("", "the agents are"),
        ("random:3", "takes no number"),
        ("uct:0", "from 1 to 100000000"),
        ("uct:many", "from 1 to 100000000"),
        ("alphabeta:65", "from 1 to 64"),
    ] {
        let error = text.parse::<Agent>().unwrap_err();
        assert!(error.contains(explanation), "{text}: {error}");
    }
}

/// A1 throws a die and wins on a 1 of four. B1 throws it and wins on anything else.
const WAGER: &str = r#"(game "Wager" (players 2)
    (equipment {(board (rectangle 1 2)) (dice d:4 num:1)})
    (rules (play (move Select (from (sites Board)) (then (roll))))
        (end {(if (= (last To) (min 1 (- (count Pips) 1))) (result Mover Win))
            (if True (result Mover Loss))})))"#;

#[test]
fn searches_play_the_odds_whatever_the_throw_will_be() {
    let game = Loader::new().parse("wager", WAGER).unwrap();
    let mut coming = BTreeSet::new();
    for seed in 0..16 {
        let mut position = game.start_with_seed(seed).unwrap();
        for agent in ["uct:300", "alphabeta:2"] {
            assert_eq!(
                ask(agent, &position, seed, false).unwrap().to_string(),
                "B1",
                "{agent}"
            );
        }
        position.play(&position.moves()[0].clone()).unwrap();
        coming.extend(position.throw());
    }
    assert_eq!(coming.len(), 4);
}

#[test]
fn a_choice_does_not_depend_on_future_throws() {
    let game = Game::load("backgammon").unwrap();
    let start = |seed| crate::notation::read_throw("[3,5]", &game.start_with_seed(seed).unwrap());
    for agent in ["uct:12", "alphabeta:3"] {
        let [a, b] = [1, 2].map(|seed| ask(agent, &start(seed).unwrap(), 0, false).unwrap());
        assert_eq!(a, b, "{agent}");
    }
}

/// One of three cups covers the prize, and the player who picks it wins.
fn cups(hidden: &str, choices: &str) -> [Position; 3] {
    let text = format!(
        r#"(game "Cups" (players 2)
            (equipment {{(board (rectangle 1 3)) (piece "Prize" Neutral) (piece "Blank" Neutral)}})
            (rules
                (start {{(place Random {{"Prize0"}}) (place "Blank0" (sites Empty)) {hidden}}})
                (play (move Select (from {choices})))
                (end {{(if (= (what at:(last To)) (id "Prize0")) (result Mover Win))
                    (if True (result Mover Loss))}})))"#
    );
    let start = Loader::new().parse("cups", &text).unwrap().start().unwrap();
    let outcomes = start.outcomes().map(|outcome| outcome.unwrap().0);
    Vec::from_iter(outcomes).try_into().unwrap()
}

#[test]
fn a_choice_does_not_depend_on_what_is_hidden() {
    for agent in ["uct:100", "alphabeta:2"] {
        let picks = |position: Position| {
            Vec::from_iter(
                (0..8).map(|seed| ask(agent, &position, seed, false).unwrap().to_string()),
            )
        };
        let in_sight = cups("(set Hidden (sites Board) to:P2)", "(sites Board)");
        assert_eq!(
            in_sight.map(|it| choices(agent, &it)),
            [["A1"], ["B1"], ["C1"]]
        );
        for facet in ["", "What", "Who"] {
            let hidden = format!("(set Hidden {facet} (sites Board) to:P1)");
            let [a, b, c] = cups(&hidden, "(sites Board)").map(picks);
            assert!(a == b && b == c, "{agent}, {facet}: {a:?} {b:?} {c:?}");
        }
    }
}

#[test]
fn a_search_learns_from_the_legal_moves() {
    // Only the prize and the cup after it may be picked.
    let prize = r#"(where "Prize" Neutral)"#;
    let choices = format!("(sites {{{prize} (% (+ {prize} 1) 3)}})");
    let positions = cups("(set Hidden What (sites Board) to:P1)", &choices);
    for agent in ["uct:100", "alphabeta:2"] {
        let picks = positions
            .each_ref()
            .map(|it| ask(agent, it, 0, false).unwrap().to_string());
        assert_eq!(picks, ["A1", "B1", "C1"], "{agent}");
    }
}
