//! The command line that carries on with an unfinished game.

use std::env;
use std::fmt::Display;
use std::path::Path;

use super::seats::Seats;
use crate::Loader;
use crate::engine::Limits;
use crate::record::Record;
use crate::render::printable;

/// It names the game's file if there is one, and otherwise holds the moves.
pub fn command(record: &Record, file: Option<&Path>, seats: &Seats, loader: &Loader) -> String {
    let mut words = vec!["krida".to_owned(), "play".to_owned(), record.name.clone()];
    let mut flag =
        |name: &str, value: &dyn Display| words.extend([name.to_owned(), value.to_string()]);
    let from_environment = env::var_os("KRIDA_LUDII").unwrap_or_default();
    if let Some(ludii) = loader.ludii_path().filter(|path| *path != from_environment) {
        flag("--ludii", &ludii.display());
    }
    seats
        .chosen()
        .iter()
        .for_each(|agent| flag("--agent", agent));
    match file {
        Some(file) => flag("--save", &file.display()),
        None => flags_of(record).for_each(|(name, value)| flag(name, &value)),
    }
    // Only a NUL cannot be quoted, and no argument has one.
    printable(&shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
}

/// The flags that lead to a game as it stands, without those that would change nothing.
fn flags_of(record: &Record) -> impl Iterator<Item = (&'static str, String)> {
    let (game, opening, moves) = (record.game(), &record.opening, record.written());
    let (limits, usual) = (game.rules().limits, Limits::default());
    let unless = |usual, limit: u32| (limit != usual).then(|| limit.to_string());
    let options = (game
        .0
        .options
        .iter()
        .filter(|option| option.chosen != option.default))
    .map(|option| ("--option", option.choice()));
    let others = [
        ("--turn-limit", unless(usual.turns, limits.turns)),
        ("--move-limit", unless(usual.moves, limits.moves)),
        ("--position", opening.position.clone()),
        ("--mover", opening.mover.map(|mover| mover.to_string())),
        ("--phase", opening.phase.clone()),
        ("--moves", (!moves.is_empty()).then(|| moves.join(" "))),
    ];
    options.chain(
        others
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?))),
    )
}
