//! `krida replay`

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::Context;
use super::args::{GameArgs, StartArgs};
use super::output::Outcome;
use super::reopen::reopen;
use super::words::events::Narrator;
use super::words::{board, heading, wrapped};
use crate::expand::GameOption;
use crate::record::Record;
use crate::sight::Sight;
use crate::{syntax, trial};

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    game: GameArgs,

    /// A game that `krida play` saved, or a trial of Ludii's. Each records its own options
    #[arg(help_heading = None)]
    file: PathBuf,
}

#[derive(Serialize)]
struct Replayed {
    moves: usize,
    ranks: Option<Vec<f64>>,
}

impl Replay {
    pub fn run(self, context: &Context) -> Outcome {
        let name = self.file.display().to_string();
        let source = syntax::decode(&name, &syntax::read(&self.file)?, false, &mut Vec::new())?;
        let record = match trial::is_trial(&source) {
            true => trial::replay(&source, &self.game.game, &self.game.reading.loader(context))?,
            false => reopen(&self.file, &self.game, &StartArgs::default(), 0, context)?,
        };
        let replayed = Replayed {
            moves: record.played().len(),
            ranks: record.position().ranks(),
        };
        context.output.emit(&replayed, |_| text(&record));
        Ok(())
    }
}

fn text(record: &Record) -> String {
    let (game, narrator) = (record.game(), Narrator::default());
    let choices = Vec::from_iter(game.0.options.iter().map(GameOption::choice));
    let moves =
        (0..record.played().len()).map(|index| narrator.tell(record, index, Sight::total()));
    let mut paragraphs = vec![
        heading(game.name()),
        wrapped(&choices.join(", ")),
        Vec::from_iter(moves).join("\n"),
        board(record.position(), Vec::new()),
        narrator.standing(record.position()),
    ];
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}
