//! Ludii's trials: its own record of a game, in a `.trl` file.

mod chance;
mod matching;
mod read;

use std::sync::Arc;

use krida_core::engine::{Ending, Puzzle};
use krida_core::ludemes::build::Located;
use krida_game::record::Record;
use krida_game::{Loader, Position};
use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::document::Home;
use krida_syntax::source::Source;

use self::read::{Entry, Trial};

pub fn is_trial(source: &Source) -> bool {
    source.text.trim_start().starts_with("game=")
}

/// Plays a trial of the description that `game` names, and checks its result.
pub fn replay(source: &Arc<Source>, game: &str, loader: &Loader) -> Result<Record> {
    let trial = Trial::read(source)?;
    let mut loader = loader.clone();
    for option in &trial.options {
        loader = loader.option(&option.value);
        loader.find(game)?.options().map_err(|error| {
            let first = error.first().clone();
            if first.code() == "unknown-choice" {
                first.or_at(&option.origin).into()
            } else {
                error
            }
        })?;
    }
    let mut record = Record::new(&loader.load(game)?, 0)?;
    if record.game().rules().random_start.is_some() {
        record.settle(chance::start(&trial.placements, record.position().clone())?);
    }
    let mut previous = None;
    for (entry, number) in trial.moves.iter().zip(1..) {
        // Older versions of Ludii go on passing, up to the limit, in a game that passes have drawn.
        let is = |name| entry.value.decision().is_some_and(|it| it.name == name);
        if is("Pass") && record.position().state().turn.ending == Some(Ending::AllPassed) {
            continue;
        }
        // Ludii takes one more move to find that a match is over.
        if is("NextInstance") && record.position().is_over() {
            continue;
        }
        if entry.value.is_of_puzzle() && is_given(&entry.value, record.position()) {
            continue;
        }
        if !record.position().draws().is_empty() {
            record.settle(chance::before(&entry.value, previous, &record)?);
        }
        previous = Some(&entry.value);
        play(entry, number, &mut record).map_err(|error| {
            let fault = error.into_first();
            match loader.find_document(game).map(|found| found.home) {
                Ok(Home::Shipped(_)) => fault.with_more_help(format!(
                    "`{game}` is krida's own description: Ludii's would be `ludii:{game}`"
                )),
                _ => fault,
            }
        })?;
    }
    match trial.ranks {
        Some(ranks) if record.position().ranks().as_ref() != Some(&ranks.value) => {
            Err(other_result(&ranks, record.position()).into())
        }
        _ => Ok(record),
    }
}

/// Plays an entry: one move, or one of each player who is to choose.
fn play(entry: &Located<Entry>, number: usize, record: &mut Record) -> Result<()> {
    let is_round = entry.value.mover as usize > record.game().players();
    let moves = if is_round {
        record.position().choosers().len().max(1)
    } else {
        1
    };
    for place in 0..moves {
        let position = record.position();
        let choice = entry
            .value
            .choice(place, position.mover())
            .filter(|_| is_round);
        let chosen = matching::find(choice.as_ref().unwrap_or(&entry.value), position);
        record.play(
            chosen
                .ok_or_else(|| not_legal(entry, number, position))?
                .clone(),
        )?;
    }
    Ok(())
}

/// Whether an entry only repeats a value that the puzzle comes with.
fn is_given(entry: &Entry, position: &Position) -> bool {
    let equipment = &position.game().rules().equipment;
    let contents = equipment.site(entry.to).map(|it| position.state().at(it));
    let given = contents.filter(|it| Puzzle::is_given(it));
    let value = given.and_then(|it| equipment.puzzle.as_ref()?.value(it.piece));
    value.is_some() && value == entry.decision().and_then(|it| it.number("value"))
}

fn not_legal(entry: &Located<Entry>, number: usize, position: &Position) -> Diagnostic {
    let equipment = &position.game().rules().equipment;
    let site = |number| match equipment.board_site(number) {
        Some(site) => equipment.label(site).into_owned(),
        None => format!("site {number}"),
    };
    let Entry {
        mover, from, to, ..
    } = entry.value;
    let name = entry
        .value
        .decision()
        .map_or("move", |decision| &decision.name);
    let described = match (from, to) {
        (..0, ..0) => format!("`{name}`"),
        _ if from == to => format!("`{name}` on {}", site(to)),
        _ => format!("{}-{}", site(from), site(to)),
    };
    let help = if position.is_over() {
        "the game is already over".to_owned()
    } else if usize::try_from(mover) != Ok(position.mover()) {
        format!(
            "it is player {}'s turn, not player {mover}'s",
            position.mover()
        )
    } else {
        krida_game::moves::any_move(position)
    };
    let message = format!("move {number} of the trial, {described}, is not legal");
    entry.error("illegal-move", message).with_help(help)
}

fn other_result(recorded: &Located<Vec<f64>>, position: &Position) -> Diagnostic {
    let found = match position.ranks() {
        Some(ranks) => format!("the rules give {ranks:?}"),
        None => "by the rules the game goes on".to_owned(),
    };
    let message = format!(
        "the trial ends with the ranks {:?}, but {found}",
        recorded.value
    );
    recorded.error("other-result", message)
}
