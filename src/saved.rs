//! Saved games: readable JSON that holds all that is needed to play a game's moves again.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use crate::diagnostic::{Diagnostic, Result};
use crate::engine::Limits;
use crate::expand::GameOption;
use crate::ludemes::Opening;
use crate::record::Record;
use crate::source::{Origin, Source, Span};
use crate::{Game, Loader, syntax, trial};

const FORMAT: &str = "krida saved game";

/// Version 2 has throws among its moves. A game without any is still saved as version 1.
const VERSIONS: RangeInclusive<u64> = 1..=2;

#[derive(Serialize, Deserialize)]
struct Contents {
    format: String,
    version: u64,
    /// As it was named on the command line.
    game: String,
    title: String,
    /// Of the expanded description, so that comments and layout do not matter.
    sha256: String,
    /// `Heading/Item` for every option, so that a change of default does not matter.
    options: Vec<String>,
    limits: Limits,
    opening: Opening,
    moves: Vec<String>,
}

/// The text of a file that holds `record`.
pub fn to_json(record: &Record) -> serde_json::Result<String> {
    let (game, moves) = (record.game(), record.written());
    let has_throws = moves.len() > record.played().len();
    let contents = Contents {
        format: FORMAT.to_owned(),
        version: if has_throws { 2 } else { 1 },
        game: record.name.clone(),
        title: game.name().to_owned(),
        sha256: fingerprint(game),
        options: game.0.options.iter().map(GameOption::choice).collect(),
        limits: game.rules().limits,
        opening: record.opening.clone(),
        moves,
    };
    Ok(serde_json::to_string_pretty(&contents)? + "\n")
}

/// Plays again the game that was saved in `file` as `bytes`. `game` names its description, and
/// `seed` gives the throws that are still to come.
pub fn restore(file: &str, bytes: &[u8], game: &str, loader: &Loader, seed: u64) -> Result<Record> {
    let saved = SavedFile(syntax::decode(file, bytes, false, &mut Vec::new())?);
    let contents = saved.contents()?;
    let loaded = saved.load(&contents, game, loader)?;
    // Version 1 has no throws, but they were those of seed 0.
    let seed = if contents.version == 1 { 0 } else { seed };
    let mut record = Record::seeded(game, contents.opening, &loaded, seed)?;
    let list = format!("`{file}`");
    for (text, place) in contents.moves.iter().zip(saved.places_of_moves()) {
        (record.play_written(text, &list))
            .map_err(|error| error.diagnostics()[0].clone().or_at(&place))?;
    }
    Ok(record)
}

/// The hash of the expanded description.
pub fn fingerprint(game: &Game) -> String {
    sha256(&game.0.expanded)
}

pub fn sha256(text: &str) -> String {
    let digest = Sha256::digest(text);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The text of a file, which may or may not be a saved game.
struct SavedFile(Arc<Source>);

impl SavedFile {
    fn contents(&self) -> Result<Contents, Diagnostic> {
        let text = self.0.text.trim_start();
        if text.is_empty() {
            return Err(self.error("not-a-saved-game", "is empty"));
        }
        if trial::is_trial(&self.0) {
            let cause = "is a Ludii trial, which only `krida replay` reads";
            return Err(self.error("not-a-saved-game", cause));
        }
        if !text.starts_with(['{', '[']) {
            return Err(self.error("not-a-saved-game", "is not a saved game: it is not JSON"));
        }
        let json: serde_json::Value = self.parse()?;
        if json["format"] != FORMAT {
            let cause = format!("is not a saved game: its `format` is not \"{FORMAT}\"");
            return Err(self.error("not-a-saved-game", &cause));
        }
        // The version comes first, since another may have other fields.
        match json["version"].as_u64() {
            Some(version) if !VERSIONS.contains(&version) => {
                let last = VERSIONS.end();
                let cause =
                    format!("has version {version}, but this krida reads only up to {last}");
                Err(self
                    .error("unknown-version", &cause)
                    .at(&self.place_of_field("version"))
                    .with_help("a later release of krida may read it".to_owned()))
            }
            _ => self.parse(),
        }
    }

    /// Loads the game as it was when the file was saved, or says how it differs.
    fn load(&self, contents: &Contents, name: &str, loader: &Loader) -> Result<Game> {
        let loaded = (contents.options.iter())
            .fold(loader.clone(), Loader::option)
            .turn_limit(contents.limits.turns)
            .move_limit(contents.limits.moves)
            .opening(contents.opening.clone())
            .and_then(|loader| loader.load(name));
        let (game, difference) = match loaded {
            Ok(game) if fingerprint(&game) == contents.sha256 => return Ok(game),
            Ok(game) => (game, None),
            // If the description loads without the file's choices, then those are at fault.
            Err(error) => (loader.load(name)?, Some(error)),
        };
        let (title, other) = (&contents.title, game.name());
        let mismatch = if title != other {
            self.error(
                "another-game",
                &format!("is a game of {title}, not of {other}"),
            )
            .at(&self.place_of_field("title"))
            .with_help(format!("it was played as `{}`", contents.game))
        } else if let Some(error) = difference {
            let cause = format!("no longer fits `{name}`, which may have changed: {error}");
            self.error("changed-game", &cause)
        } else {
            let cause = format!("was saved with other rules: `{name}` has changed since");
            self.error("changed-game", &cause)
                .at(&self.place_of_field("sha256"))
                .with_help("it opens with the description as it was then".to_owned())
        };
        Err(mismatch.into())
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        serde_json::from_str(&self.0.text).map_err(|error| {
            let message = error.to_string();
            let detail = message
                .rsplit_once(" at line ")
                .map_or(&*message, |(detail, _)| detail);
            let cause = match error.classify() {
                Category::Eof => "is cut short".to_owned(),
                Category::Data => format!("is damaged: {detail}"),
                Category::Syntax | Category::Io => format!("is not valid JSON: {detail}"),
            };
            let place = self.place_at(error.line(), error.column());
            self.error("damaged-file", &cause).at(&place)
        })
    }

    fn error(&self, code: &'static str, cause: &str) -> Diagnostic {
        Diagnostic::error(code, format!("`{}` {cause}", self.0.name))
    }

    /// The character at a line and a byte of it, both counted from 1.
    fn place_at(&self, line: usize, column: usize) -> Origin {
        let text = self.0.text.trim_end();
        let earlier = text.split_inclusive('\n').take(line.saturating_sub(1));
        let end = text.ceil_char_boundary(earlier.map(str::len).sum::<usize>() + column);
        let start = text.floor_char_boundary(end.saturating_sub(1));
        Span::new(&self.0, start..end).into()
    }

    fn place_of_field(&self, name: &str) -> Origin {
        self.place_of(self.field(name))
    }

    fn places_of_moves(&self) -> impl Iterator<Item = Origin> {
        let moves: Vec<&RawValue> = serde_json::from_str(self.field("moves")).unwrap_or_default();
        moves.into_iter().map(|text| self.place_of(text.get()))
    }

    /// A field's value, as a slice of the file's own text.
    fn field(&self, name: &str) -> &str {
        let text = &self.0.text;
        let fields: HashMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
        fields.get(name).map_or(text, |value| value.get())
    }

    fn place_of(&self, slice: &str) -> Origin {
        let start = slice.as_ptr().addr() - self.0.text.as_ptr().addr();
        Span::new(&self.0, start..start + slice.len()).into()
    }
}
