//! Searches are set against direct checks on every path of small games. It is seeded.

mod drawing;

use std::any::TypeId;

use krida_core::bind::Ludeme;
use krida_core::engine::Random;
use krida_core::ludemes::{Bool, Int, Region};
use krida_game::{Game, Loader};
use rand::{RngExt, SeedableRng};

use self::drawing::Drawing;
use super::judge::judge;
use super::stage::Stage;
use super::{Effort, Judgement, Verdict};
use crate::evidence::{Case, Test};
use crate::line::count_moves;
use crate::progress::Monitor;

const SMALL: &str = include_str!("small.game");
const GAMES: [&str; 5] = ["Blocking", "Wandering", "Scribbling", "Racing", "Stacking"];

const EFFORT: Effort = Effort {
    positions: 100_000,
    memory: usize::MAX,
    seed: 0,
    stop: &|| false,
};

/// Every position of every path, each with its throw.
fn every_stage(game: &Game) -> Vec<Stage> {
    let (mut stages, mut unsettled) = (Vec::new(), vec![Stage::start(game).unwrap()]);
    while let Some(stage) = unsettled.pop() {
        for outcome in stage.position.outcomes() {
            let mut settled = stage.clone();
            settled.settle(outcome.unwrap().0);
            for chosen in settled.position.moves() {
                unsettled.push_mut(settled.clone()).play(chosen).unwrap();
            }
            stages.push(settled);
        }
    }
    stages
}

fn paths(stages: &[Stage]) -> Vec<(&[String], Option<Vec<f64>>)> {
    (stages.iter().map(|it| (&it.moves[..], it.position.ranks()))).collect()
}

/// Checks one condition. Gives whether it varies in the game, unless it cannot be asked there.
fn check(condition: &str, (name, bare): &(&str, Vec<Stage>)) -> Option<bool> {
    let claim = |test| format!("(claim \"{test}\" ({test} {condition}))");
    let claims = ["holds", "possible", "always"].map(claim).concat();
    let text = format!("{SMALL}(evidence \"Drawn\" {claims})");
    let loader = Loader::new().option(format!("Game/{name}"));
    let case = Case::of(&loader.read("small.game", text).ok()?, &[], Vec::new()).ok()?;
    let monitor = Monitor::default();
    let Judgement { hearing, findings } = Judgement::hold(
        case.hear(&loader).ok()?,
        EFFORT,
        &monitor.meter(0, "claims"),
    )
    .ok()?;
    let direct = Some(&hearing.claims[0]).filter(|it| matches!(it.test, Test::Holds(_)))?;
    let stages = every_stage(direct.own_game.as_ref().unwrap_or(&hearing.game));
    assert_eq!(paths(&stages), paths(bare), "{condition} changes {name}");

    let mut nearest = [None, None];
    for stage in &stages {
        let fails = judge(&direct.test, stage, EFFORT).ok()?.verdict == Verdict::Refuted;
        let (length, known) = (count_moves(&stage.moves), &mut nearest[usize::from(fails)]);
        *known = Some(length.min(known.unwrap_or(length)));
    }
    let [example, counterexample] = nearest;
    let proved_if = |is_so| {
        if is_so {
            Verdict::Proved
        } else {
            Verdict::Refuted
        }
    };
    let searched = [&findings[1], &findings[2]].map(|finding| {
        let exhibit = finding.exhibit.as_ref();
        (finding.verdict, exhibit.map(|it| count_moves(&it.moves)))
    });
    let expected = [
        (proved_if(example.is_some()), example),
        (proved_if(counterexample.is_none()), counterexample),
    ];
    assert_eq!(searched, expected, "{condition} in {name}");
    Some(example.is_some() && counterexample.is_some())
}

/// A condition that turns on a ludeme, if that is a condition, a number or a region.
fn condition_on(ludeme: &Ludeme, drawing: &mut Drawing) -> Option<String> {
    let (form, number) = (drawing.form(ludeme, 2)?, drawing.random.random_range(0..6));
    Some(match ludeme.yields {
        yields if yields == TypeId::of::<Int>() => format!("(= {form} {number})"),
        yields if yields == TypeId::of::<Region>() => format!("(is In {number} {form})"),
        _ => form,
    })
}

#[test]
fn searches_agree_with_direct_checks_on_every_path() {
    let games = GAMES.map(|name| {
        let loader = Loader::new().option(format!("Game/{name}"));
        (
            name,
            every_stage(&loader.parse("small.game", SMALL).unwrap()),
        )
    });
    let mut random = Random::seed_from_u64(0);
    let mut drawing = Drawing::new(&mut random);
    let families = [
        TypeId::of::<Bool>(),
        TypeId::of::<Int>(),
        TypeId::of::<Region>(),
    ];
    let (mut unasked, mut varying) = (Vec::new(), 0);
    for ludeme in drawing.ludemes.clone() {
        if !families.contains(&ludeme.yields) {
            continue;
        }
        let answers = games
            .each_ref()
            .map(|game| (0..20).find_map(|_| check(&condition_on(ludeme, &mut drawing)?, game)));
        varying += answers.iter().filter(|&&it| it == Some(true)).count();
        unasked.extend(answers.iter().all(Option::is_none).then_some(ludeme.name));
    }
    // A puzzle's have no meaning in these games.
    let is_of_puzzles = |name: &str| {
        (drawing.ludemes.iter()).any(|it| it.name == name && it.topic == "Deduction puzzles")
    };
    unasked.retain(|name| !is_of_puzzles(name));
    unasked.dedup();
    // These belong to claims about moves, or draw at random.
    assert_eq!(
        unasked,
        ["after", "sites Captured", "sites Random", "value Random"]
    );
    // A condition that never varies would agree whatever the searches did.
    assert!(varying > 100, "{varying}");
}
