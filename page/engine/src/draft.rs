//! The texts that are being edited.

use krida::authoring::{new_game, new_variant};
use krida::{Loader, Reading, Result};
use serde::{Deserialize, Serialize};

use crate::malformed;

#[derive(Deserialize, Serialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    /// It stays the same through edits.
    pub id: u32,
    /// The description that is played, and then its bases and its evidence.
    pub files: Vec<File>,
    /// The same when they last loaded, for a worker that starts while they do not.
    pub last_good: Vec<File>,
}

#[derive(Deserialize)]
pub struct Scaffold {
    name: String,
    /// What a variant is to call the draft's game.
    base: Option<String>,
}

impl File {
    /// A shipped game with its evidence, or one of Ludii's.
    pub fn of_game(game: &str, loader: &Loader) -> Result<Vec<Self>> {
        let file = |name, text: &str| Self {
            name,
            text: text.to_owned(),
        };
        let name = match game.strip_prefix("ludii:") {
            Some(name) => format!("{name}.lud"),
            None => format!("{game}.game"),
        };
        let description = file(name, among(&[], loader).find(game)?.text());
        let evidence = krida_shipped::EVIDENCE.iter().filter(|it| it.0 == game);
        let evidence = evidence.map(|(_, text)| file(format!("{game}.evidence"), text));
        Ok([description].into_iter().chain(evidence).collect())
    }
}

impl Draft {
    pub fn loader(&self, loader: &Loader) -> Loader {
        among(&self.files, loader)
    }

    /// The description, with the evidence beside it.
    pub fn find(&self, loader: &Loader) -> Result<Reading> {
        self.loader(loader).find(&first(&self.files)?.name)
    }

    pub fn scaffold(&self, Scaffold { name, base }: Scaffold, loader: &Loader) -> Result<String> {
        match base {
            Some(base) => new_variant(&name, &self.find(loader)?.load()?, &base),
            None => new_game(&name),
        }
    }
}

/// The first of some files as a bare text. The board then spends no time on lints, which the editor has.
pub fn to_play(files: &[File], loader: &Loader) -> Result<Reading> {
    let File { name, text } = first(files)?;
    among(files, loader).read(name, text)
}

fn among(files: &[File], loader: &Loader) -> Loader {
    (loader.clone()).in_memory(files.iter().map(|file| (&file.name, &file.text)))
}

fn first(files: &[File]) -> Result<&File> {
    Ok(files.first().ok_or_else(|| malformed("there is no file"))?)
}
