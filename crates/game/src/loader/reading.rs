//! A description with a choice of its options, before it is loaded.

use std::path::PathBuf;
use std::sync::Arc;

use krida_core::engine::Limits;
use krida_core::ludemes::Opening;
use krida_syntax::diagnostic::Result;
use krida_syntax::document::{Document, Home};
use krida_syntax::expand::{GameOption, Ruleset, offered};
use krida_syntax::variant::Lineage;

use super::Loader;

/// A description with a choice of its options. It has been found, but may yet fail to load.
///
/// ```
/// let board = krida::Loader::new().option("Board/3x8").find("caturvimsati")?;
/// for reading in board.readings()?.iter().take(3) {
///     assert!(reading.choices().contains(&"Board/3x8".to_owned()));
///     assert_eq!(reading.load()?.board().len(), 24);
/// }
/// # Ok::<(), krida::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Reading {
    name: String,
    document: Arc<Document>,
    pub(super) loader: Loader,
    /// How many readings it is to stand for at most, and the seed that draws them.
    pub(super) sample: Option<(usize, u64)>,
}

impl Reading {
    /// What the description was called when it was looked for: a path, or the name of a game.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The items that were asked for, each as `Heading/Item`.
    pub fn choices(&self) -> &[String] {
        &self.loader.choices.options
    }

    /// The ruleset that was asked for.
    pub fn chosen_ruleset(&self) -> Option<&str> {
        self.loader.choices.ruleset.as_deref()
    }

    /// The description's own text.
    pub fn text(&self) -> &str {
        &self.document.source.text
    }

    /// The lengths at which its games are to be drawn.
    pub fn limits(&self) -> Limits {
        self.loader.limits
    }

    /// Where they are to begin, if not at its own start.
    pub fn opening(&self) -> &Opening {
        &self.loader.opening
    }

    /// Chooses an item too, as [`Loader::option`] does.
    pub fn option(self, option: impl Into<String>) -> Self {
        self.with_loader(|loader| loader.option(option))
    }

    /// Chooses a ruleset, as [`Loader::ruleset`] does.
    pub fn ruleset(self, name: impl Into<String>) -> Self {
        self.with_loader(|loader| loader.ruleset(name))
    }

    /// The same description with no item or ruleset chosen.
    pub fn with_defaults(mut self) -> Self {
        self.loader.choices.options.clear();
        self.loader.choices.ruleset = None;
        self
    }

    /// The options that the description offers.
    ///
    /// # Errors
    ///
    /// If they cannot be read, or what was chosen is not among them. So it is for all that follows.
    pub fn options(&self) -> Result<Vec<GameOption>> {
        Ok(self.offered()?.0)
    }

    /// The rulesets that it offers.
    pub fn rulesets(&self) -> Result<Vec<Ruleset>> {
        Ok(self.offered()?.1)
    }

    /// This reading under each ruleset, or alone if there are none.
    pub fn under_each_ruleset(&self) -> Result<Vec<Self>> {
        let under = |ruleset: &Ruleset| self.clone().ruleset(ruleset.short_name());
        Ok(match &self.rulesets()?[..] {
            [] => vec![self.clone()],
            rulesets => rulesets.iter().map(under).collect(),
        })
    }

    /// The description's own file, unless it is shipped, comes from Ludii's library or was text.
    pub fn path(&self) -> Option<&std::path::Path> {
        self.document.path()
    }

    /// Every file that it is made from: its own, and those of its bases and subgames, Ludii's among them.
    pub fn inputs(&self) -> Result<Vec<PathBuf>> {
        let bases = self.lineage()?.bases;
        let file = |document: &Document| match &document.home {
            Home::File(path) => Some(path.clone()),
            // A game of Ludii's is called by its path.
            Home::Elsewhere => Some(PathBuf::from(&document.source.name)),
            Home::Shipped(_) => None,
        };
        let all = bases.iter().chain([&*self.document]);
        Ok(all.chain(&self.subgames()).filter_map(file).collect())
    }

    fn offered(&self) -> Result<(Vec<GameOption>, Vec<Ruleset>)> {
        offered(&self.lineage()?.tree, &self.loader.choices)
    }
}

/// For the layers above.
#[doc(hidden)]
impl Reading {
    pub fn new(name: &str, document: Document, loader: &Loader) -> Self {
        Self {
            name: name.to_owned(),
            document: Arc::new(document),
            loader: loader.clone(),
            sample: None,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn own_loader(&self) -> &Loader {
        &self.loader
    }

    pub fn with_loader(mut self, change: impl FnOnce(Loader) -> Loader) -> Self {
        self.loader = change(self.loader);
        self
    }

    pub fn lineage(&self) -> Result<Lineage> {
        Lineage::of(&self.document, &self.loader, &mut Vec::new())
    }
}

impl From<&Self> for Reading {
    fn from(reading: &Self) -> Self {
        reading.clone()
    }
}

impl std::fmt::Debug for Reading {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_tuple("Reading");
        fields.field(&self.name).field(&self.choices()).finish()
    }
}
