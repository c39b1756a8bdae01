//! Finds descriptions, and keeps the choices that they are to be loaded with.

mod bases;
mod parcel;
mod reading;
mod sweep;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use krida_core::engine::Limits;
use krida_core::ludemes::build::Tier;
use krida_core::ludemes::{Needs, Opening};
use krida_syntax::diagnostic::{Diagnostic, Error, Result, did_you_mean};
use krida_syntax::document::{Document, Home};
use krida_syntax::expand::{Choices, OWN_LUDII, Testimony};

pub use self::parcel::Parcel;
pub use self::reading::Reading;
use crate::files::Files;
use crate::library::Library;
use crate::texts::Texts;

/// Loads games with chosen options and limits, and with Ludii's library if there is one.
///
/// ```
/// let game = krida::Loader::new()
///     .option("Board/3x12")
///     .option("Double Step/Never")
///     .load("caturvimsati")?;
/// assert_eq!(game.start()?.moves().len(), 10);
/// # Ok::<(), krida::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    pub(crate) choices: Choices,
    pub(crate) limits: Limits,
    ludii: Option<Arc<Ludii>>,
    files: Files,
    pub(crate) opening: Opening,
    pub(crate) tier: Tier,
    pub(crate) needs: Needs,
    pub(crate) is_strict: bool,
    /// If it has these, it loads them whatever it is asked for.
    texts: Option<Arc<Texts>>,
}

/// The user's copy of Ludii, which is opened only if a game may need it.
#[derive(Debug)]
struct Ludii {
    path: PathBuf,
    library: OnceLock<Result<Library>>,
}

impl Ludii {
    fn at(path: PathBuf) -> Arc<Self> {
        let library = OnceLock::new();
        Arc::new(Self { path, library })
    }

    fn of(path: &Path, library: Library) -> Arc<Self> {
        let (path, library) = (path.to_owned(), Ok(library).into());
        Arc::new(Self { path, library })
    }
}

impl Loader {
    /// A loader with default options, Ludii's limits, and no library.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses an item of an option, written `Heading/Item`. This overrides a ruleset's choice.
    pub fn option(mut self, option: impl Into<String>) -> Self {
        self.choices.options.push(option.into());
        self
    }

    /// Chooses a ruleset, by its name or any part of it that no other has.
    pub fn ruleset(mut self, name: impl Into<String>) -> Self {
        self.choices.ruleset = Some(name.into());
        self
    }

    /// Draws a game after this many turns for each player. The default is 1,250.
    pub fn turn_limit(mut self, turns: u32) -> Self {
        self.limits.turns = turns;
        self
    }

    /// Draws a game after this many moves in all. The default is 10,000.
    pub fn move_limit(mut self, moves: u32) -> Self {
        self.limits.moves = moves;
        self
    }

    /// Takes Ludii's games and known defines from `Ludii.jar`, or from a folder of its files.
    pub fn ludii(mut self, path: impl Into<PathBuf>) -> Self {
        self.ludii = Some(Ludii::at(path.into()));
        self
    }

    /// The same for those files as texts, each with its path. [`Self::unpack_jar`] gives them.
    pub fn ludii_in_memory(mut self, files: BTreeMap<PathBuf, String>) -> Self {
        let path = Path::new("Ludii");
        self.ludii = Some(Ludii::of(path, Library::of_folder(path, files)));
        self
    }

    /// The games and the known defines among the bytes of `Ludii.jar`.
    ///
    /// # Errors
    ///
    /// If they are no jar, or it has none of Ludii's files.
    pub fn unpack_jar(bytes: Vec<u8>) -> Result<BTreeMap<PathBuf, String>> {
        Ok(Library::of_jar(Path::new("Ludii.jar"), bytes)?.texts())
    }

    /// Looks for descriptions, their bases and the evidence beside them among these texts, each
    /// with its path, and not on the disk.
    ///
    /// ```
    /// let variant = r#"(extends "tic-tac-toe" "Mine")"#;
    /// let game = krida::Loader::new().in_memory([("mine.game", variant)]).load("mine.game")?;
    /// assert_eq!(game.board().len(), 9);
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn in_memory(
        mut self,
        files: impl IntoIterator<Item = (impl Into<PathBuf>, impl Into<String>)>,
    ) -> Self {
        let files = (files.into_iter()).map(|(path, text)| (path.into(), text.into()));
        self.files = Files::Memory(Arc::new(files.collect()));
        self
    }

    /// Begins with these start rules in place of the game's own. They may use its defines.
    ///
    /// ```
    /// let loader = krida::Loader::new().position(r#"(place "Soldier2" {"A1"})"#).mover(2);
    /// let position = loader.load("caturvimsati")?.start()?;
    /// assert_eq!((position.piece_at("A1"), position.mover()), (Some("Soldier2"), 2));
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn position(mut self, start_rules: impl Into<String>) -> Self {
        self.opening.position = Some(start_rules.into());
        self
    }

    /// Lets this player move first.
    pub fn mover(mut self, player: u8) -> Self {
        self.opening.mover = Some(player);
        self
    }

    /// Begins with every player in the phase of this name.
    pub fn phase(mut self, name: impl Into<String>) -> Self {
        self.opening.phase = Some(name.into());
        self
    }

    /// What [`Self::ludii`] was given.
    pub fn ludii_path(&self) -> Option<&Path> {
        self.ludii.as_ref().map(|ludii| ludii.path.as_path())
    }

    /// The names of the games that are built in.
    ///
    /// ```
    /// assert!(krida::Loader::shipped_games().any(|name| name == "chess"));
    /// ```
    pub fn shipped_games() -> impl Iterator<Item = &'static str> {
        krida_shipped::GAMES.into_iter().map(|(name, _)| name)
    }

    /// The names of the games in Ludii's library, in alphabetical order.
    ///
    /// # Errors
    ///
    /// If the library cannot be read.
    pub fn ludii_games(&self) -> Result<Vec<String>> {
        Ok(self.library()?.map(Library::game_names).unwrap_or_default())
    }

    /// Finds what [`Self::load`] would load. That need not be free of mistakes.
    ///
    /// # Errors
    ///
    /// If there is no such game, or its file cannot be read.
    pub fn find(&self, game: &str) -> Result<Reading> {
        Ok(Reading::new(game, self.find_document(game)?, self))
    }

    /// The same for a shipped game, whatever files there are of that name.
    ///
    /// # Errors
    ///
    /// If neither krida nor Ludii's library has it.
    pub fn find_shipped(&self, game: &str) -> Result<Reading> {
        Ok(Reading::new(game, self.find_by_name(game)?, self))
    }

    /// The same for a description's text or bytes. Errors call it `name`.
    ///
    /// # Errors
    ///
    /// If it is too large.
    pub fn read(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Reading> {
        let document = Document::decode(name, text.as_ref(), Home::Elsewhere)?;
        Ok(Reading::new(name, document, self))
    }
}

/// For the layers above.
#[doc(hidden)]
impl Loader {
    /// A loader that reads no file.
    pub fn of_texts(texts: Texts) -> Self {
        Self {
            ludii: Some(Ludii::of(
                Path::new(""),
                Library::of_defines(&texts.defines),
            )),
            texts: Some(Arc::new(texts)),
            ..Self::default()
        }
    }

    /// One that knows the whole of the same Ludii, and has chosen nothing.
    pub fn unchosen(&self) -> Self {
        let ludii = self.ludii.as_ref().map(|ludii| match ludii.library.get() {
            Some(Ok(library)) if library.is_excerpt() => Ludii::at(ludii.path.clone()),
            _ => ludii.clone(),
        });
        Self {
            ludii,
            ..Self::default()
        }
    }

    pub fn chosen_limits(&self) -> Limits {
        self.limits
    }

    pub fn with_opening(self, opening: Opening) -> Self {
        Self { opening, ..self }
    }

    pub fn find_document(&self, game: &str) -> Result<Document> {
        if let Some(texts) = &self.texts {
            return Ok(texts.own.found());
        }
        if let Some(name) = game.strip_prefix("ludii:") {
            return self.find_in_library(name);
        }
        let path = Path::new(game);
        if self.files.has_named(path) {
            return self.files.document(path);
        }
        self.find_by_name(game)
    }

    /// The shipped game of that name, or else Ludii's.
    pub fn find_by_name(&self, game: &str) -> Result<Document> {
        match (krida_shipped::GAMES.iter()).find(|(name, _)| name.eq_ignore_ascii_case(game)) {
            Some((name, text)) => Document::decode(
                &format!("{name}.game"),
                text.as_bytes(),
                Home::Shipped(name),
            ),
            None => self.find_in_library(game),
        }
    }

    pub fn testimony(mut self, testimony: Testimony) -> Self {
        self.choices.testimony = testimony;
        self
    }

    /// Builds games with what some claims need.
    pub fn meeting(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    pub fn library(&self) -> Result<Option<&Library>> {
        let open = |ludii: &'_ Ludii| Library::open(&ludii.path);
        let opened = self
            .ludii
            .as_deref()
            .map(|ludii| ludii.library.get_or_init(|| open(ludii)).as_ref());
        opened.transpose().map_err(Error::clone)
    }

    /// The library, unless the description is shipped and so needs none.
    pub fn library_for(&self, found: &Document) -> Result<Option<&Library>> {
        match found.home {
            Home::Shipped(_) if !self.choices.testimony.is_foreign() => Ok(None),
            _ => self.library(),
        }
    }

    pub fn storage(&self) -> &Files {
        &self.files
    }

    /// The file of evidence that lies beside a description's, if there is one.
    pub fn evidence_beside(&self, description: &Document) -> Option<PathBuf> {
        let own = description.path()?;
        Some(own.with_extension("evidence")).filter(|it| it != own && self.files.has(it))
    }

    pub fn texts(&self) -> Option<&Texts> {
        self.texts.as_deref()
    }

    pub fn chosen(&self) -> &Choices {
        &self.choices
    }

    /// Leaves the rules as they are written, to check the fast tier against.
    pub fn plain(self) -> Self {
        Self {
            tier: Tier::Plain,
            ..self
        }
    }

    /// Passes over no unknown piece or coordinate, although Ludii would.
    pub fn strict(self) -> Self {
        Self {
            is_strict: true,
            ..self
        }
    }

    /// Makes every move say which rules it comes from.
    pub fn traced(self) -> Self {
        Self {
            tier: Tier::Traced,
            ..self
        }
    }

    /// Lets an inquiry find what keeps a move out, besides.
    pub fn questioned(self) -> Self {
        Self {
            tier: Tier::Questioned,
            ..self
        }
    }

    fn find_in_library(&self, name: &str) -> Result<Document> {
        let (library, mut warnings) = (self.library()?, Vec::new());
        if let Some(library) = library
            && let Some(source) = library.game(name, &mut warnings)?
        {
            return Ok(Document {
                source,
                warnings,
                home: Home::Elsewhere,
            });
        }
        let shipped = krida_shipped::GAMES
            .iter()
            .map(|(name, _)| name.to_string());
        let known: Vec<_> = shipped
            .chain(library.into_iter().flat_map(Library::game_names))
            .collect();
        let completion = known
            .iter()
            .find(|known| known.to_lowercase().starts_with(&name.to_lowercase()));
        let help = did_you_mean(name, &known)
            .or_else(|| completion.map(|known| format!("did you mean `{known}`?")));
        let help = help.unwrap_or_else(|| match library {
            Some(_) => "`krida list` shows the games at hand".to_owned(),
            None => format!("`krida list` shows the shipped games; Ludii's need {OWN_LUDII}"),
        });
        Err(Diagnostic::error(
            "unknown-game",
            format!("there is no file or game named `{name}`"),
        )
        .with_help(help)
        .into())
    }
}
