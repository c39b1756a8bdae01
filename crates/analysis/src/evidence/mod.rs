//! Evidence: what the sources say of a game, written as claims that can be put to its rules.

mod claim;
mod given;
mod rename;
mod statistic;
mod test;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use krida_core::bind::Table;
use krida_core::ludemes::build::Scope;
use krida_core::ludemes::{self, Needs, Topic};
use krida_game::build::Written;
use krida_game::files::Files;
use krida_game::{Game, Loader, Reading};
use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::document::{Document, Home};
use krida_syntax::expand::Testimony;
use krida_syntax::parser::{self, Tree};

pub use self::claim::{Basis, Claim, Witness};
pub use self::given::Given;
pub use self::rename::{Renaming, apply as rename};
pub use self::statistic::{Measure, Statistic};
pub use self::test::{Quantifier, Question, Solved, Subject, Test};

/// A description with its evidence, read once and ready to be loaded in any reading.
pub struct Case {
    description: Reading,
    testimony: Testimony,
    /// The names of the files whose claims are about a base.
    inherited: Vec<String>,
    renamings: Vec<Renaming>,
}

/// One reading of a game, and the claims as they apply to it.
pub struct Hearing {
    pub game: Game,
    pub claims: Vec<Claim>,
}

impl Case {
    /// Each of `named` is a file, or else a shipped game. Without any, the evidence is the game's
    /// own: the blocks in its file, and `NAME.evidence` beside it, and those of its bases.
    pub fn of(reading: &Reading, named: &[String], renamings: Vec<Renaming>) -> Result<Self> {
        let mut description = reading.document().clone();
        let (loader, warnings) = (reading.own_loader(), &mut Vec::new());
        let (mut files, mut inherited) = (Vec::new(), Vec::new());
        for name in named {
            files.push(find(name, warnings)?);
        }
        if named.is_empty() {
            let bases = reading.lineage()?.bases;
            files.extend(beside(&description, loader, warnings).transpose()?);
            for base in bases {
                inherited.push(base.source.name.clone());
                // `a.game` and its base `a.lud` have the same file beside them.
                if let Some(file) = beside(&base, loader, warnings).transpose()?
                    && !files.iter().any(|it| it.source.name == file.source.name)
                {
                    inherited.push(file.source.name.clone());
                    files.insert(0, file);
                }
            }
        }
        description.warnings.append(warnings);
        let testimony = Testimony {
            is_inline_heard: named.is_empty(),
            files,
            ..Testimony::default()
        };
        Ok(Self {
            description: Reading::new(reading.name(), description, loader),
            testimony,
            inherited,
            renamings,
        })
    }

    /// Puts one file of evidence to a description, in place of its own.
    pub fn against(description: Reading, evidence: Tree) -> Self {
        let files = vec![Arc::new(evidence)];
        Self::with(
            description,
            Testimony {
                files,
                ..Testimony::default()
            },
        )
    }

    /// The same for any testimony.
    pub fn with(description: Reading, testimony: Testimony) -> Self {
        Self {
            description,
            testimony,
            inherited: Vec::new(),
            renamings: Vec::new(),
        }
    }

    /// The reading that `loader` chooses, which is expanded with its evidence.
    pub fn reading(&self, loader: &Loader) -> Reading {
        let loader = loader.clone().testimony(self.testimony.clone());
        self.description.clone().with_loader(|_| loader)
    }

    /// Loads the reading that `loader` chooses.
    pub fn hear(&self, loader: &Loader) -> Result<Hearing> {
        let (mut hearing, ()) = self.hear_with(loader, |_, _| ())?;
        let mut all_needs = Vec::from_iter(hearing.claims.iter().map(|it| it.needs.clone()));
        // Only claims with the same needs share a game, so that none has a say in another's verdict.
        while let Some(needs) = all_needs.pop() {
            if needs == Needs::default() || all_needs.contains(&needs) {
                continue;
            }
            let (fitted, ()) = self.hear_with(&loader.clone().meeting(needs.clone()), |_, _| ())?;
            for (claim, rebuilt) in hearing.claims.iter_mut().zip(fitted.claims) {
                if claim.needs == needs {
                    (claim.test, claim.own_game) = (rebuilt.test, Some(fitted.game.clone()));
                }
            }
        }
        Ok(hearing)
    }

    /// Loads it without meeting the claims' needs, and with what `inspect` makes of the rules once they are built.
    pub fn hear_with<T>(
        &self,
        loader: &Loader,
        inspect: impl FnOnce(&Written, &mut Scope) -> T,
    ) -> Result<(Hearing, T)> {
        let (game, (mut claims, seen)) =
            self.reading(loader)
                .load_with(|mut blocks, written, scope| {
                    let seen = inspect(written, scope);
                    rename::apply(&self.renamings, &mut blocks)?;
                    Ok((claim::build_all(blocks, scope)?, seen))
                })?;
        for claim in &mut claims {
            let written = claim
                .origin
                .uses()
                .last()
                .map_or(&claim.origin, |it| &it.at);
            claim.is_inherited = self.inherited.contains(&written.span.source.name);
        }
        Ok((Hearing { game, claims }, seen))
    }

    /// Every text that it is read from, end to end.
    pub fn texts(&self) -> Result<String> {
        let bases = self.description.lineage()?.bases;
        let documents = bases.iter().chain([self.description.document()]);
        let files = self.testimony.files.iter().map(|tree| &tree.source);
        Ok(documents
            .map(|it| &it.source)
            .chain(files)
            .map(|it| &*it.text)
            .collect())
    }

    pub fn evidence_files(&self) -> &[Arc<Tree>] {
        &self.testimony.files
    }
}

/// The file of evidence that goes with a description, if there is one.
fn beside(
    description: &Document,
    loader: &Loader,
    warnings: &mut Vec<Diagnostic>,
) -> Option<Result<Arc<Tree>>> {
    match &description.home {
        Home::Shipped(name) => built_in(name, warnings),
        _ => (loader.evidence_beside(description)).map(|it| read(&it, loader.storage(), warnings)),
    }
}

fn find(name: &str, warnings: &mut Vec<Diagnostic>) -> Result<Arc<Tree>> {
    let path = Path::new(name);
    let shipped = (!path.is_file()).then(|| built_in(name, warnings));
    shipped
        .flatten()
        .unwrap_or_else(|| read(path, &Files::Disk, warnings))
}

fn built_in(game: &str, warnings: &mut Vec<Diagnostic>) -> Option<Result<Arc<Tree>>> {
    let mut all = krida_shipped::EVIDENCE.iter();
    let (name, text) = all.find(|(name, _)| name.eq_ignore_ascii_case(game))?;
    Some(parse(
        &format!("{name}.evidence"),
        text.as_bytes(),
        warnings,
    ))
}

fn read(path: &Path, files: &Files, warnings: &mut Vec<Diagnostic>) -> Result<Arc<Tree>> {
    parse(&path.display().to_string(), &files.read(path)?, warnings)
}

fn parse(name: &str, bytes: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Arc<Tree>> {
    let source = parser::decode(name, bytes, false, warnings)?;
    Ok(Arc::new(parser::parse(&source, warnings)?))
}

static TOPIC: Topic = Topic {
    title: "Evidence",
    example: include_str!("example.game"),
    moves: "B2",
    declarations: &[
        ludemes::declare_sequels,
        claim::declare,
        given::declare,
        statistic::declare,
        test::declare,
    ],
};

/// The topics of the whole language: those of games, and that of evidence.
pub fn topics() -> impl Iterator<Item = &'static Topic> {
    ludemes::TOPICS.iter().chain([&TOPIC])
}

/// The whole language.
pub static TABLE: LazyLock<Table> = LazyLock::new(|| ludemes::table_of(topics()));
