//! A reading with all that it is read from, to be sent to another process or machine.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use krida_core::engine::Limits;
use krida_core::ludemes::Opening;
use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::document::{Document, Home};
use krida_syntax::expand::Choices;
use krida_syntax::source::Source;
use serde::{Deserialize, Serialize};

use super::{Loader, Ludii, Reading};
use crate::files::{Files, Folder};
use crate::library::Library;

const VERSION: u64 = 1;

/// A [`Reading`] as plain data, with its bases, its evidence and what it uses of Ludii's library.
/// It opens where none of those files are.
///
/// ```
/// let reading = krida::Loader::new().option("Board/3x12").find("caturvimsati")?;
/// let parcel = reading.pack()?;
/// assert_eq!(parcel.open()?.load()?.fingerprint(), reading.load()?.fingerprint());
/// # Ok::<(), krida::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    version: u64,
    name: String,
    description: Description,
    files: Folder,
    ludii: Option<PathBuf>,
    /// There is none if the description needs nothing of the library.
    excerpt: Option<Folder>,
    options: Vec<String>,
    ruleset: Option<String>,
    limits: Limits,
    opening: Opening,
    sample: Option<(usize, u64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Description {
    name: String,
    text: String,
    home: Provenance,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Provenance {
    File(PathBuf),
    Shipped(String),
    Ludii,
    Text,
}

impl Reading {
    /// Reads its files now, and keeps them with it. It need not load.
    ///
    /// # Errors
    ///
    /// If one of them cannot be read.
    pub fn pack(&self) -> Result<Parcel> {
        let (own, loader) = (self.document(), &self.loader);
        let bases = self.lineage().map(|it| it.bases).unwrap_or_default();
        let mut documents = [std::slice::from_ref(own), &bases, &self.subgames()].concat();
        let evidence = documents.iter().filter_map(|it| loader.evidence_beside(it));
        for path in Vec::from_iter(evidence) {
            documents.push(loader.files.document(&path)?);
        }
        let entry = |it: &Document| Some((it.path()?.to_owned(), it.source.text.clone()));
        let sources = Vec::from_iter(documents.iter().map(|it| it.source.clone()));
        let start_rules = loader.opening.position.as_deref().unwrap_or_default();
        let excerpt = |library: &Library| library.excerpt(&sources, start_rules);
        Ok(Parcel {
            version: VERSION,
            name: self.name().to_owned(),
            description: Description::of(own),
            files: documents.iter().filter_map(entry).collect(),
            ludii: loader.ludii_path().map(Path::to_owned),
            excerpt: loader.library_for(own)?.map(excerpt).transpose()?,
            options: loader.choices.options.clone(),
            ruleset: loader.choices.ruleset.clone(),
            limits: loader.limits,
            opening: loader.opening.clone(),
            sample: self.sample,
        })
    }
}

impl Parcel {
    /// What it has of Ludii's library, as [`Loader::ludii_in_memory`] takes that.
    pub fn ludii_files(&self) -> Option<&Folder> {
        self.excerpt.as_ref()
    }

    /// The reading again. Only a search for donors reads Ludii's library, at the path that it had.
    ///
    /// # Errors
    ///
    /// If it comes from a later release.
    pub fn open(&self) -> Result<Reading> {
        if self.version > VERSION {
            let message = format!(
                "the parcel has version {}, but this krida reads only up to {VERSION}",
                self.version
            );
            return Err(Diagnostic::error("unknown-version", message).into());
        }
        let ludii = |path: &PathBuf| match self.excerpt.clone() {
            Some(excerpt) => Ludii::of(path, Library::of_excerpt(path, excerpt)),
            None => Ludii::at(path.clone()),
        };
        let loader = Loader {
            choices: Choices {
                options: self.options.clone(),
                ruleset: self.ruleset.clone(),
                ..Choices::default()
            },
            limits: self.limits,
            ludii: self.ludii.as_ref().map(ludii),
            files: Files::Memory(Arc::new(self.files.clone())),
            opening: self.opening.clone(),
            ..Loader::default()
        };
        let mut reading = Reading::new(&self.name, self.description.document(), &loader);
        reading.sample = self.sample;
        Ok(reading)
    }
}

impl Description {
    fn of(Document { source, home, .. }: &Document) -> Self {
        Self {
            name: source.name.clone(),
            text: source.text.clone(),
            home: match home {
                Home::File(path) => Provenance::File(path.clone()),
                Home::Shipped(name) => Provenance::Shipped((*name).to_owned()),
                Home::Elsewhere if source.from_library => Provenance::Ludii,
                Home::Elsewhere => Provenance::Text,
            },
        }
    }

    fn document(&self) -> Document {
        let shipped = |name| Loader::shipped_games().find(|own| *own == name);
        Document {
            source: Arc::new(Source {
                name: self.name.clone(),
                text: self.text.clone(),
                from_library: matches!(self.home, Provenance::Ludii),
            }),
            warnings: Vec::new(),
            home: match &self.home {
                Provenance::File(path) => Home::File(path.clone()),
                Provenance::Shipped(name) => shipped(name).map_or(Home::Elsewhere, Home::Shipped),
                Provenance::Ludii | Provenance::Text => Home::Elsewhere,
            },
        }
    }
}
