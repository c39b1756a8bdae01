//! `krida bench`

use std::time::Instant;

use clap::Args;
use rand::SeedableRng;
use serde::Serialize;

use super::Context;
use super::args::GameArgs;
use super::output::{Outcome, grouped};
use crate::engine::Random;

#[derive(Args)]
pub struct Bench {
    /// How long to play for
    #[arg(long, default_value_t = 3.0, value_name = "S")]
    seconds: f64,

    #[arg(long, default_value_t = 1)]
    threads: usize,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(Default, Serialize)]
struct Speed {
    playouts: u64,
    moves: u64,
    seconds: f64,
}

impl Bench {
    pub fn run(self, context: &Context) -> Outcome {
        let game = self.game.load(context)?;
        let (mut m, mut random) = (game.machine(), Random::seed_from_u64(0));
        let (mut speed, began) = (Speed::default(), Instant::now());
        while speed.seconds < self.seconds {
            m.state.clone_from(&game.rules().start);
            m.play_out(&mut random)?;
            speed.playouts += 1;
            speed.moves += u64::from(m.state.turn.moves);
            speed.seconds = began.elapsed().as_secs_f64();
        }
        context.output.emit(&speed, |speed| {
            format!(
                "{} moves a second",
                grouped((speed.moves as f64 / speed.seconds) as u64)
            )
        });
        Ok(())
    }
}
