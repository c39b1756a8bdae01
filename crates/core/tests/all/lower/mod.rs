//! The fast tier against the plain one, and the evenness of random moves. All of it is seeded.

mod outlines;
pub mod playouts;

use std::collections::HashMap;

use krida_core::engine::{Action, Draft, Machine, MoveList, Player, Random};
use krida_core::lower::plan::{Leaf, Plan, Way};
use krida_game::{Game, Loader, Position};
use rand::{RngExt, SeedableRng};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use self::playouts::{Spread, follow};
use crate::properties::{assert_tiers_agree, play_and_check, readings};

const MENAGERIE: &str = include_str!("menagerie.game");
const PASTIMES: &str = include_str!("pastimes.game");
const LANES: &str = include_str!("lanes.game");
const RAYS: &str = include_str!("rays.game");
const SAMPLER: &str = include_str!("sampler.game");

/// A game whose moves are drawn from lanes, though some are uncertain and some come twice.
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

/// The shipped games that the fast tier is tuned for.
fn tuned() -> impl Iterator<Item = &'static str> {
    let is_tuned = |(name, _): &(&str, _)| ["caturvimsati", "chaturanga-14x14"].contains(name);
    krida_shipped::GAMES
        .into_iter()
        .filter(is_tuned)
        .map(|(_, text)| text)
}

fn has_lanes(game: &Game) -> bool {
    let plans = game
        .rules()
        .phases
        .iter()
        .flat_map(|it| it.plan(Player::FIRST));
    let mut leaves = plans.flat_map(Plan::leaves);
    leaves.any(|leaf| matches!(leaf.way, Way::Lanes(..)))
}

fn after(position: &Position, index: usize) -> Position {
    let mut next = position.clone();
    next.play(&position.moves()[index]).unwrap();
    next
}

#[test]
fn the_tiers_agree_on_every_shape() {
    let mut random = Random::seed_from_u64(2);
    for pair in [MENAGERIE, PASTIMES, SAMPLER, RAYS]
        .into_iter()
        .flat_map(readings)
    {
        (0..6).for_each(|_| _ = play_and_check(&pair, 100, &mut random));
    }
}

#[test]
fn a_random_move_does_the_same_whether_or_not_it_is_written_out() {
    for [_, game] in [krida_shipped::GAMES[0].1, SMALL]
        .into_iter()
        .flat_map(readings)
    {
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

/// One machine plays on, so that most of its moves come from memory.
#[test]
fn long_playouts_have_the_plain_tiers_moves_and_successors() {
    let mut random = Random::seed_from_u64(6);
    for [plain, lowered] in readings(PASTIMES) {
        let (mut oracle, mut m) = (plain.machine(), lowered.machine());
        let (mut expected, mut found) = (MoveList::default(), MoveList::default());
        for ply in 0..1500 {
            if m.state.is_over() {
                m.restart();
            }
            // Both throw the same, and the fast tier does so as it plays.
            let (before, chance) = (m.state.clone(), m.chance.clone());
            (oracle.state, oracle.chance) = (before.clone(), chance.clone());
            oracle.list(&mut expected).unwrap();
            m.list(&mut found).unwrap();
            assert!(expected.iter().map(written).eq(found.iter().map(written)));
            (m.state, m.chance) = (before, chance);
            m.play_random(&mut random).unwrap();
            let leads_here = |listed| {
                oracle.suppose(|oracle| {
                    oracle.play_listed(listed).unwrap();
                    oracle.state == m.state
                })
            };
            assert!(expected.iter().any(leads_here), "ply {ply}");
        }
    }
}

fn written((draft, actions): (Draft, &[Action])) -> (Draft, &[Action]) {
    (draft.moved_to(0), actions)
}

#[test]
fn lanes_take_needs_of_every_kind() {
    for [_, game] in readings(LANES) {
        let plan = game.rules().phases[0].plan(Player::FIRST).unwrap();
        let is_laned = |leaf: &&Leaf| matches!(leaf.way, Way::Lanes(..) | Way::Flanks(_));
        assert!(plan.leaves().iter().any(is_laned));
    }
}

#[test]
fn counting_moves_agrees_with_listing_them() {
    let (mut random, mut list) = (Random::seed_from_u64(7), MoveList::default());
    let texts = krida_shipped::GAMES.into_iter().map(|(_, text)| text);
    for [_, game] in texts.chain([MENAGERIE, SMALL, LANES]).flat_map(readings) {
        let mut m = game.machine();
        for _ in 0..if game.name() == "Chess" { 3000 } else { 100 } {
            let count = m.count_moves(&mut list).unwrap();
            m.list(&mut list).unwrap();
            assert_eq!(count, list.len());
            match m.state.is_over() {
                true => m.restart(),
                false => m.play_random(&mut random).unwrap(),
            }
        }
    }
}

#[test]
fn the_documented_games_are_lowered_in_full() {
    for [_, game] in tuned().flat_map(readings) {
        let move_table = game.rules().move_table.as_ref().unwrap();
        assert_eq!(move_table.own().owners_with_rests().len(), 0);
        let is_small = game.rules().equipment.board.len() <= 64;
        assert_eq!(has_lanes(&game), is_small);
    }
}

/// The chance of a chi-square statistic at least as large as that of many draws in this position.
/// An illegal move has no chance at all.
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
    // Half of the time, a move that comes twice has to count once.
    let draws_distinct = random.random();
    if draws_distinct {
        oracle.keep_distinct(&mut yielded);
    }
    // Rules this slow would take minutes to draw from so often.
    if oracle.work() > 1_000_000 {
        return None;
    }
    let mut tallies = HashMap::<_, (f64, f64)>::new();
    const DRAWS_EACH: usize = 20;
    for &draft in &yielded {
        tallies.entry(key(draft, &oracle)).or_default().0 += DRAWS_EACH as f64;
    }

    let mut m = position.machine();
    m.draws_distinct = draws_distinct;
    for _ in 0..DRAWS_EACH * yielded.len() {
        let draft = m.draw(random);
        m.finish(()).unwrap();
        let Some((_, seen)) = tallies.get_mut(&key(draft, &m)) else {
            return Some(0.0);
        };
        *seen += 1.0;
    }
    chance_of_fit(tallies.into_values())
}

/// The chance of a chi-square statistic at least as large, for counts that were expected and seen.
fn chance_of_fit(tallies: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
    let term = |(expected, seen): (f64, f64)| (seen - expected).powi(2) / expected;
    let terms = Vec::from_iter(tallies.into_iter().map(term));
    let distribution = ChiSquared::new(terms.len() as f64 - 1.0).ok()?;
    Some(distribution.sf(terms.iter().sum()))
}

#[test]
fn random_moves_are_uniform() {
    let mut random = Random::seed_from_u64(3);
    let mut chances = Vec::new();
    assert!(has_lanes(&readings(SMALL)[0][1]));
    for [plain, lowered] in tuned()
        .map(|text| readings(text).swap_remove(0))
        .chain(readings(MENAGERIE))
        .chain(readings(SMALL))
        .chain(readings(LANES))
        .chain(readings(SAMPLER))
        .chain(readings(PASTIMES))
        .chain(readings(RAYS))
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

#[test]
#[ignore = "needs a folder of Ludii's files in KRIDA_LUDII"]
fn the_tiers_agree_on_every_game_of_ludiis() {
    /// Drawing is tested where it takes few draws.
    const FEW_MOVES: usize = 40;
    let folder = std::env::var("KRIDA_LUDII").expect("KRIDA_LUDII names a folder");
    let files = walkdir::WalkDir::new(&folder)
        .sort_by_file_name()
        .into_iter();
    let paths = files.map(|file| file.unwrap().into_path());
    let (loader, mut random) = (Loader::new().ludii(&folder), Random::seed_from_u64(5));
    let (mut compared, mut uneven, mut spread) = (0, Vec::new(), Spread::default());
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "lud")) {
        let name = path.to_str().unwrap();
        let (Ok(plain), Ok(lowered)) = (loader.clone().plain().load(name), loader.load(name))
        else {
            continue;
        };
        let [mut oracle, mut position] = [&plain, &lowered].map(|game| game.start().unwrap());
        for ply in 0..24 {
            let (count, place) = (position.moves().len(), format!("{name}, ply {ply}"));
            if count == 0 {
                break;
            }
            let chosen = random.random_range(0..count as u32) as usize;
            assert_tiers_agree([&oracle, &position], &[chosen], &place);
            if ply % 8 == 7 && count <= FEW_MOVES {
                let chance = evenness(&position, &plain, &mut random);
                uneven.extend(
                    chance
                        .filter(|&chance| chance < 1e-7)
                        .map(|chance| (place, chance)),
                );
            }
            (oracle, position) = (after(&oracle, chosen), after(&position, chosen));
        }
        if lowered.rules().has_quiet_moves || lowered.rules().has_fillings {
            follow(
                300,
                &mut lowered.machine(),
                &plain,
                &mut spread,
                &mut random,
            );
        }
        compared += 1;
    }
    assert!(compared > 0);
    assert!(uneven.is_empty(), "{uneven:#?}");
    assert!(spread.chance() > 1e-3);
}
