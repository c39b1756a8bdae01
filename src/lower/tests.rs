//! The fast tier against the plain one, and the evenness of random moves. All of it is seeded.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::engine::{Draft, Machine, Random};
use crate::{Game, Loader, Move, Position, shipped};

const MENAGERIE: &str = include_str!("menagerie.game");

/// A game whose moves are drawn from a pocket, though some are uncertain and some come twice.
const SMALL: &str = r#"
    (game "Small" (players {(player N) (player S)})
        (equipment {
            (board (square 8))
            (piece "Pawn" Each (or {
                (move Step Forwards (to if:(not (is Friend (who at:(to))))))
                (move Step Backward (to if:(is Even (to))))
                (move Slide Forward (between (max 3)))}))
            (piece "Frog" Each (move Hop Orthogonal (between if:(is Occupied (between))) (to)))})
        (rules
            (start {
                (place "Pawn1" (sites Row 1)) (place "Frog1" {"A1" "H1"})
                (place "Pawn2" (sites Row 6)) (place "Frog2" {"A8" "H8"})})
            (play (forEach Piece))
            (end (if (= (count Moves) 40) (result Mover Draw)))))"#;

/// Every reading of a description: plain, then lowered.
fn readings(text: &str) -> Vec<[Game; 2]> {
    let options = Loader::new()
        .parse("test.game", text)
        .unwrap()
        .0
        .options
        .clone();
    let loaders = options.iter().fold(vec![Loader::new()], |loaders, option| {
        let choices = option
            .items
            .iter()
            .map(|item| format!("{}/{}", option.heading, item.name));
        choices
            .flat_map(|choice| {
                loaders
                    .iter()
                    .map(move |loader| loader.clone().option(&choice))
            })
            .collect()
    });
    let both = |loader: Loader| {
        [loader.clone().plain(), loader].map(|loader| loader.parse("test.game", text).unwrap())
    };
    loaders.into_iter().map(both).collect()
}

fn after(position: &Position, index: usize) -> Position {
    let mut next = position.clone();
    next.play(&position.moves()[index]).unwrap();
    next
}

/// Plays one random game in both tiers. In each position their moves and successors have to agree.
fn assert_agreement([plain, lowered]: &[Game; 2], plies: usize, random: &mut Random) {
    let mut pair = [plain.start().unwrap(), lowered.start().unwrap()];
    let mut history = Vec::new();
    while history.len() < plies && !pair[0].is_over() {
        let [plain, lowered] = pair.each_ref().map(|position| {
            let described = |legal: &Move| (legal.to_string(), legal.draft, legal.actions.clone());
            position.moves().iter().map(described).collect::<Vec<_>>()
        });
        assert_eq!(plain, lowered, "after {history:?}");

        let mut machines = pair.each_ref().map(Position::machine);
        for (text, draft, actions) in &plain {
            let [a, b] = machines.each_mut().map(|m| {
                m.look_ahead(|m| {
                    m.play_listed((*draft, actions))
                        .map(|()| m.state.clone())
                        .unwrap()
                })
            });
            assert_eq!(a, b, "after {history:?} and {text}");
        }
        assert_eq!(
            &machines[1].state,
            pair[1].state(),
            "looking ahead changed the position"
        );

        let index = random.random_range(0..plain.len() as u32) as usize;
        assert_eq!(
            pair[1].find_move(&plain[index].0.to_lowercase()).unwrap(),
            pair[1].moves()[index]
        );
        history.push(plain[index].0.clone());
        pair = pair.each_ref().map(|position| after(position, index));
    }
    assert_eq!(pair[0].ranks(), pair[1].ranks());
}

#[test]
fn the_tiers_agree_on_every_reading_of_the_shipped_games() {
    let mut random = Random::seed_from_u64(1);
    for (_, text) in shipped::GAMES {
        for pair in readings(text) {
            assert_agreement(&pair, 110, &mut random);
        }
    }
}

#[test]
fn the_tiers_agree_on_every_shape() {
    let mut random = Random::seed_from_u64(2);
    for pair in readings(MENAGERIE) {
        (0..6).for_each(|_| assert_agreement(&pair, 100, &mut random));
    }
}

#[test]
fn a_random_move_does_the_same_whether_or_not_it_is_written_out() {
    for [_, game] in [shipped::GAMES[0].1, SMALL].into_iter().flat_map(readings) {
        let [(mut direct, mut first), (mut written, mut second)] =
            [(); 2].map(|()| (game.machine(), Random::seed_from_u64(4)));
        while !direct.state.is_over() {
            direct.play_random(&mut first).unwrap();
            let draft = written.draw(&mut second);
            written.play(draft).unwrap();
            assert_eq!(direct.state, written.state);
        }
    }
}

#[test]
fn the_shipped_games_are_lowered_in_full() {
    for [_, game] in shipped::GAMES
        .into_iter()
        .flat_map(|(_, text)| readings(text))
    {
        let atlas = game.rules().atlas.as_ref().unwrap();
        assert_eq!(atlas.owners_with_rests().len(), 0);
        let is_small = game.rules().equipment.board.len() <= 64;
        assert_eq!(atlas.pockets[1].is_some(), is_small);
    }
}

/// The chance of a chi-square statistic at least as large as that of many draws in this position.
fn evenness(position: &Position, plain: &Game, random: &mut Random) -> Option<f64> {
    let key = |draft: Draft, m: &Machine| {
        format!(
            "{:?}",
            (
                draft.kind,
                draft.from,
                draft.to,
                &m.actions[draft.actions()]
            )
        )
    };
    let (mut oracle, mut yielded) = (
        Machine::new(plain.rules(), position.state().clone()),
        Vec::new(),
    );
    oracle.generate_all(&mut yielded);
    let mut tallies = HashMap::<_, (f64, f64)>::new();
    const DRAWS_EACH: usize = 20;
    for &draft in &yielded {
        tallies.entry(key(draft, &oracle)).or_default().0 += DRAWS_EACH as f64;
    }

    let mut m = position.machine();
    for _ in 0..DRAWS_EACH * yielded.len() {
        let draft = m.draw(random);
        tallies
            .get_mut(&key(draft, &m))
            .expect("the move drawn is legal")
            .1 += 1.0;
    }
    let statistic = tallies
        .values()
        .map(|(expected, seen)| (seen - expected).powi(2) / expected)
        .sum();
    Some(
        ChiSquared::new(tallies.len() as f64 - 1.0)
            .ok()?
            .sf(statistic),
    )
}

#[test]
fn random_moves_are_uniform() {
    let mut random = Random::seed_from_u64(3);
    let mut chances = Vec::new();
    assert!(
        readings(SMALL)[0][1]
            .rules()
            .atlas
            .as_ref()
            .unwrap()
            .pockets[1]
            .is_some()
    );
    let shipped = shipped::GAMES.map(|(_, text)| readings(text).swap_remove(0));
    for [plain, lowered] in shipped
        .into_iter()
        .chain(readings(MENAGERIE))
        .chain(readings(SMALL))
    {
        let mut position = lowered.start().unwrap();
        for ply in 0..200 {
            if position.is_over() {
                position = lowered.start().unwrap();
            }
            if ply % 5 == 0 {
                chances.extend(evenness(&position, &plain, &mut random));
            }
            position = after(
                &position,
                random.random_range(0..position.moves().len() as u32) as usize,
            );
        }
    }
    // With even draws the chances are themselves uniform: none is tiny, and they average a half.
    let mean = chances.iter().sum::<f64>() / chances.len() as f64;
    assert!(chances.len() > 150);
    assert!(chances.iter().all(|&chance| chance > 1e-4), "{chances:?}");
    assert!((0.43..0.57).contains(&mean), "{mean}");
}
