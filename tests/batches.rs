//! Many games that are stepped together.

use std::env;

use krida::{Batch, Game, Loader};

use crate::ludii::games_in;

const SIZE: usize = 3;

/// Each game of a batch has to go as a lone position does that is given the same actions.
fn follow(game: &Game, steps: usize, threads: usize) -> krida::Result<()> {
    let mut batch = game.batch(SIZE, 1)?.threads(threads)?;
    let mut positions = Vec::from_iter((0..SIZE).map(|index| batch.position(index).unwrap()));
    for _ in 0..steps {
        let (observations, masks) = arrays(&batch);
        let rows =
            (observations.chunks(observations.len() / SIZE)).zip(masks.chunks(game.num_actions()));
        for (position, (observation, mask)) in positions.iter().zip(rows) {
            assert!(
                observation == position.observation(position.mover())?,
                "{game:?}"
            );
            let mut legal = vec![false; mask.len()];
            for &action in position.legal_actions() {
                legal[action] = true;
            }
            assert!(legal == mask, "{game:?}");
        }
        let actions = batch.random_actions();
        batch.step(&actions)?;
        let (done, rewards) = (
            Vec::from_iter(batch.done()),
            Vec::from_iter(batch.rewards()),
        );
        for (index, position) in positions.iter_mut().enumerate() {
            position.apply_action(actions[index])?;
            assert_eq!(done[index], position.is_over(), "{game:?}");
            if let Some(returns) = position.returns().map(Vec::from_iter) {
                let own = &rewards[index * game.players()..][..game.players()];
                assert!(returns.iter().map(|&it| it as f32).eq(own.iter().copied()));
                *position = batch.position(index)?;
                assert_eq!(position.moves_played(), 0);
            }
        }
    }
    Ok(())
}

fn arrays(batch: &Batch) -> (Vec<f32>, Vec<bool>) {
    let game = batch.game();
    let mut observations =
        vec![7.0; batch.len() * game.observation_shape().iter().product::<usize>()];
    let mut masks = vec![true; batch.len() * game.num_actions()];
    batch.write_observations(&mut observations).unwrap();
    batch.write_masks(&mut masks).unwrap();
    (observations, masks)
}

#[test]
fn a_batch_goes_as_its_games_do_alone() {
    for name in Loader::shipped_games() {
        let game = Loader::new().move_limit(70).load(name).unwrap();
        follow(&game, 100, 1).unwrap();
        follow(&game, 5, 2).unwrap();
    }
}

#[test]
#[ignore = "needs a folder of Ludii's files in KRIDA_LUDII"]
fn so_it_does_in_ludiis_games() {
    let folder = env::var("KRIDA_LUDII").expect("KRIDA_LUDII names a folder");
    let loader = Loader::new().ludii(&folder);
    for path in games_in(&folder).into_iter().step_by(5) {
        if let Ok(game) = loader.load(path.to_str().unwrap())
            && game.num_actions() < 20_000
        {
            // Where the rules fail there is nothing to compare.
            _ = follow(&game, 20, 1);
        }
    }
}

#[test]
fn a_step_that_fails_in_one_game_changes_none() {
    let mut batch = Game::load("backgammon").unwrap().batch(SIZE, 0).unwrap();
    let actions = batch.random_actions();
    batch.step(&actions).unwrap();
    let (before, mut actions) = (arrays(&batch), batch.random_actions());
    actions[SIZE - 1] = usize::MAX;
    let error = batch.step(&actions).unwrap_err();
    assert_eq!(
        error.diagnostics()[0].help(),
        Some("this was game 2 of the batch")
    );
    assert!(batch.step(&actions[1..]).is_err());
    assert!(arrays(&batch) == before);
    assert_eq!(batch.position(0).unwrap().moves_played(), 1);
}
