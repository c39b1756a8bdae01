//! Opens a saved game, whose own record of how it is played outranks the command line.

use std::fmt::Display;
use std::path::Path;

use super::args::{GameArgs, StartArgs};
use super::output::{Failure, Outcome, report};
use super::{Context, files};
use crate::Loader;
use crate::diagnostic::Diagnostic;
use crate::expand::GameOption;
use crate::record::Record;

/// The saved game, provided that every flag that was given agrees with it.
pub fn reopen(
    path: &Path,
    game: &GameArgs,
    start: &StartArgs,
    seed: u64,
    context: &Context,
) -> Outcome<Record> {
    let record = files::restore_game(path, &game.game, &context.loader, seed)?;
    report(record.game().warnings());
    let conflict = conflicting_option(&record, game, context)?
        .or_else(|| conflicting_setting(&record, game, start))
        .or_else(|| conflicting_moves(&record, start));
    match conflict {
        None => Ok(record),
        Some(conflict) => {
            let message = format!("`{}` holds a game {conflict}", path.display());
            let help = "leave the flag out, since the file records how its game is played";
            let error = Diagnostic::error("conflicting-flag", message).with_help(help.to_owned());
            Err(Failure::Usage(error.into()))
        }
    }
}

/// A ruleset settles every option, but `--option` only its own.
fn conflicting_option(
    record: &Record,
    game: &GameArgs,
    context: &Context,
) -> Outcome<Option<String>> {
    let saved = &record.game().0.options;
    let base = match game.reading.ruleset {
        Some(_) => context.loader.clone(),
        None if game.reading.options.is_empty() => return Ok(None),
        None => (saved.iter().map(GameOption::choice)).fold(context.loader.clone(), Loader::option),
    };
    let context = Context {
        loader: base,
        ..*context
    };
    let asked = game.reading.loader(&context).load(&game.game)?;
    let differing =
        (saved.iter().zip(&asked.0.options)).find(|(saved, asked)| saved.chosen != asked.chosen);
    Ok(differing
        .map(|(saved, asked)| format!("with `{}`, not `{}`", saved.choice(), asked.choice())))
}

fn conflicting_setting(record: &Record, game: &GameArgs, start: &StartArgs) -> Option<String> {
    fn conflict<T: PartialEq + Display>(
        flag: &str,
        asked: &Option<T>,
        saved: &Option<T>,
    ) -> Option<String> {
        let asked = asked.as_ref().filter(|_| asked != saved)?;
        Some(match saved {
            Some(saved) => format!("with `{flag} {saved}`, not `{asked}`"),
            None => format!("that began without `{flag}`"),
        })
    }
    let (reading, limits, opening) = (&game.reading, record.game().rules().limits, &record.opening);
    conflict("--turn-limit", &reading.turn_limit, &Some(limits.turns))
        .or_else(|| conflict("--move-limit", &reading.move_limit, &Some(limits.moves)))
        .or_else(|| conflict("--position", &start.position, &opening.position))
        .or_else(|| conflict("--mover", &start.mover, &opening.mover))
        .or_else(|| conflict("--phase", &start.phase, &opening.phase))
}

/// The command that began a game may be repeated, so `--moves` need only be how the game began.
fn conflicting_moves(record: &Record, start: &StartArgs) -> Option<String> {
    let mut asked = record.anew(record.game()).ok()?;
    let is_legal = (start.move_texts()).all(|text| asked.play_written(text, "").is_ok());
    let agrees = is_legal && record.written().starts_with(&asked.written());
    (!agrees).then(|| "that did not begin with these `--moves`".to_owned())
}
