//! Finds the rules of a saved game, and plays its moves again.

use std::path::Path;

use krida_game::record::Record;
use krida_game::{Game, Loader};
use krida_syntax::diagnostic::{Diagnostic, Error, Result};
use krida_syntax::expand::GameOption;

use super::{SavedFields, SavedGame, SavedRules};
use crate::session::Session;

/// No more readings than this are tried for a file that has no rules of its own.
const MOST_READINGS: usize = 256;

/// A saved game that has been opened.
#[non_exhaustive]
pub struct Restored {
    /// With all its moves played.
    pub session: Session,
    /// By what rules.
    pub ruling: Ruling,
}

/// By what rules a saved game was opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// Its own, which are still those of the game that was named.
    Current,
    /// Its own. The game that was named has others now, or does not load.
    Outlived,
    /// Today's, since it has none of its own.
    Borrowed {
        /// Whether they differ from those that it was played by.
        is_changed: bool,
        /// The items that were taken of the options that it does not settle.
        choices: Vec<String>,
    },
}

impl SavedGame {
    /// Opens it. `name` is what the user calls the game, and `seed` gives the throws that are still to come.
    ///
    /// # Errors
    ///
    /// If it is no saved game, is damaged, is of another game, or can no longer be played.
    pub fn restore(&self, name: &str, loader: &Loader, seed: u64) -> Result<Restored> {
        let contents = self.contents()?;
        // Version 1 has no throws, but they were those of seed 0.
        let seed = if contents.version == 1 { 0 } else { seed };
        let restorer = Restorer {
            file: self,
            contents,
            name,
            seed,
        };
        match &restorer.contents.rules {
            Some(rules) => restorer.by_own(rules, loader),
            None => restorer.by_todays(loader),
        }
    }
}

struct Restorer<'a> {
    file: &'a SavedGame,
    contents: SavedFields,
    name: &'a str,
    seed: u64,
}

impl Restorer<'_> {
    fn by_own(&self, rules: &SavedRules, loader: &Loader) -> Result<Restored> {
        let options = &self.contents.options;
        let ruling = match self.load(loader, options) {
            Ok(todays) if self.has_rules_of(&todays) => Ruling::Current,
            _ => {
                self.refuse_another_game(loader)?;
                Ruling::Outlived
            }
        };
        let game = (self.load(&Loader::of_texts(rules.texts()), options)).map_err(|error| {
            let cause = format!("is damaged: its rules do not load: {error}");
            let place = self.file.place_of_field("rules");
            self.file.error("damaged-file", &cause).at(&place)
        })?;
        let session = self.replay(&game)?;
        Ok(Restored { session, ruling })
    }

    /// Of the readings that the file leaves open, it takes the one that it was played by if there
    /// still is one, and otherwise the first in which its moves are legal.
    fn by_todays(&self, loader: &Loader) -> Result<Restored> {
        self.refuse_another_game(loader)?;
        let reading = loader.find(self.name)?;
        let is_offered = |choice: &&String| reading.clone().option(*choice).options().is_ok();
        let settled = self.contents.options.iter().filter(is_offered);
        let loader = settled.fold(loader.clone(), Loader::option);
        let mut open = loader.find(self.name)?.options()?;
        open.retain(|option| !option.is_named);

        let restore = |choices: &Vec<String>| -> Result<Restored> {
            let game = self.load(&loader, choices)?;
            let (is_changed, choices) = (!self.has_rules_of(&game), choices.clone());
            Ok(Restored {
                session: self.replay(&game)?,
                ruling: Ruling::Borrowed {
                    is_changed,
                    choices,
                },
            })
        };
        let readings = readings(&open);
        let is_unchanged = |choices: &&Vec<_>| {
            (self.load(&loader, choices)).is_ok_and(|it| self.has_rules_of(&it))
        };
        if let Some(choices) = readings.iter().find(is_unchanged) {
            return restore(choices);
        }
        restore(&readings[0]).or_else(|error| {
            let other = readings[1..].iter().find_map(|it| restore(it).ok());
            other.ok_or_else(|| self.stranded(&error).into())
        })
    }

    fn load(&self, loader: &Loader, choices: &[String]) -> Result<Game> {
        (choices.iter().fold(loader.clone(), Loader::option))
            .turn_limit(self.contents.limits.turns)
            .move_limit(self.contents.limits.moves)
            .with_opening(self.contents.opening.clone())
            .load(self.name)
    }

    fn has_rules_of(&self, game: &Game) -> bool {
        game.fingerprint() == self.contents.sha256
    }

    fn replay(&self, game: &Game) -> Result<Session> {
        let mut record = Record::new(game, self.seed)?;
        let list = format!("`{}`", self.file.0.name);
        for (text, place) in self.contents.moves.iter().zip(self.file.places_of_moves()) {
            (record.play_written(text, &list)).map_err(|error| error.into_first().or_at(&place))?;
        }
        Ok(Session::of(record))
    }

    /// A description may move, or take another title. One that differs in both is another game.
    fn refuse_another_game(&self, loader: &Loader) -> Result<(), Diagnostic> {
        let SavedFields { game, title, .. } = &self.contents;
        let stem = |name| {
            Path::new(name)
                .file_stem()
                .map(|it| it.to_ascii_lowercase())
        };
        if stem(self.name) == stem(game) {
            return Ok(());
        }
        match loader.load(self.name) {
            Ok(other) if other.name() != title => {
                let cause = format!("is a game of {title}, not of {}", other.name());
                Err((self.file.error("another-game", &cause))
                    .at(&self.file.place_of_field("title"))
                    .with_help(format!("it was played as `{game}`")))
            }
            _ => Ok(()),
        }
    }

    fn stranded(&self, error: &Error) -> Diagnostic {
        let first = error.first().clone();
        let message = format!(
            "`{}` has changed since the game was saved: {first}",
            self.name
        );
        let help = "the file has no rules of its own: it opens with the description as it was then";
        (first.recast("changed-game", message)).with_more_help(help.to_owned())
    }
}

/// Choices of an item for each option: the defaults first, and then those with the fewest others.
fn readings(options: &[GameOption]) -> Vec<Vec<String>> {
    let mut readings = vec![(0, Vec::new())];
    for option in options {
        let extended = readings.iter().flat_map(|(departures, choices)| {
            option.items.iter().enumerate().map(move |(index, item)| {
                let choice = format!("{}/{}", option.heading, item.name);
                let departures = departures + usize::from(index != option.default);
                (departures, [&choices[..], &[choice]].concat())
            })
        });
        readings = extended.collect();
        readings.sort_by_key(|(departures, _)| *departures);
        readings.truncate(MOST_READINGS);
    }
    readings.into_iter().map(|(_, choices)| choices).collect()
}
