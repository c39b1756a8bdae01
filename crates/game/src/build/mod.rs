//! Takes a description through every stage, from its text to a game.

mod salvage;
mod subgames;

use std::path::Path;
use std::sync::Arc;

use krida_core::bind::Part;
use krida_core::lower;
use krida_core::ludemes::build::{Facts, Later, Scope, Tier, bind_past_faults};
use krida_core::ludemes::{Demands, Description, Opening, Setup, TABLE};
use krida_syntax::allow;
use krida_syntax::diagnostic::{Diagnostic, Error, Result};
use krida_syntax::document::Document;
use krida_syntax::expand::{Choices, Expanded, KnownDefines, Node, expand};
use krida_syntax::parser::{self, Tree};
use krida_syntax::source::{Origin, Source};
use krida_syntax::variant::Lineage;

use self::subgames::Subgames;
use crate::game::{Definition, Game};
use crate::library::Library;
use crate::loader::{Loader, Reading};
use crate::metadata::Info;
use crate::metadata::graphics::Graphics;
use crate::texts::{Descent, Texts};

const MOST_GAPS_SHOWN: usize = 20;

/// One reading of a description, at each stage before it is built.
pub struct Written<'a> {
    /// The file that was named.
    pub source: &'a Arc<Source>,
    /// Its forms, or a variant's base with the edits made.
    pub tree: &'a Tree,
    pub expanded: &'a Node,
    pub game: Part<'a>,
}

/// One reading of a description, with every form matched to a ludeme.
pub struct Unbuilt {
    pub lineage: Lineage,
    pub expanded: Expanded,
    pub description: Later<Description>,
    subgames: Subgames,
    pub warnings: Vec<Diagnostic>,
}

impl Game {
    /// Loads a file, or else the shipped game of that name, with its default options.
    /// A [`Loader`] can choose others.
    ///
    /// ```
    /// let game = krida::Game::load("caturvimsati")?;
    /// assert_eq!(game.players(), 2);
    /// # Ok::<(), krida::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such game, or its description has a mistake.
    pub fn load(game: &str) -> Result<Self> {
        Loader::new().load(game)
    }

    /// The same reading in another tier, whatever has become of its files.
    #[doc(hidden)]
    pub fn twin(&self, tier: fn(Loader) -> Loader) -> Result<Self> {
        let loader = Loader::of_texts(self.texts().clone())
            .turn_limit(self.limits().turns)
            .move_limit(self.limits().moves);
        let loader = self.choices().into_iter().fold(loader, Loader::option);
        tier(loader.with_opening(self.opening().clone())).load(self.reading().name())
    }
}

impl Loader {
    /// Loads a file; or else the shipped game of that name, in any letter case; or else Ludii's.
    /// `ludii:NAME` looks only in Ludii's library.
    ///
    /// # Errors
    ///
    /// If there is no such game, it lacks a chosen option, or its description has a mistake.
    pub fn load(&self, game: &str) -> Result<Game> {
        self.find(game)?.load()
    }

    /// Loads a description from its text or bytes. Errors call it `name`.
    ///
    /// ```
    /// let text = r#"
    ///     (game "Three in a row"
    ///         (players 2)
    ///         (equipment {(board (square 3)) (piece "Stone" Each)})
    ///         (rules
    ///             (play (move Add (to (sites Empty))))
    ///             (end (if (is Line 3) (result Mover Win)))))"#;
    /// let game = krida::Loader::new().parse("three.game", text)?;
    /// assert_eq!(game.start()?.moves().len(), 9);
    /// # Ok::<(), krida::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the description has a mistake, or lacks a chosen option.
    pub fn parse(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Game> {
        self.read(name, text)?.load()
    }
}

impl Reading {
    /// Loads it.
    ///
    /// # Errors
    ///
    /// If the description has a mistake, or lacks a chosen option.
    pub fn load(&self) -> Result<Game> {
        Ok(self.load_with(|_, _, _| Ok(()))?.0)
    }

    /// Reads it as far as the rules can be read without building them. Open gaps are no obstacle.
    #[doc(hidden)]
    pub fn unbuilt(&self) -> Result<Unbuilt> {
        let (found, loader) = (self.document(), self.own_loader());
        let choices = Choices {
            position: start_rules(&loader.opening)?,
            ..loader.choices.clone()
        };
        let mut warnings = found.warnings.clone();
        let lineage = Lineage::of(found, loader, &mut warnings)?;
        let known = loader
            .library_for(found)?
            .map(|library| library as &dyn KnownDefines);
        let mut expanded = expand(&lineage.tree, &choices, known, &mut warnings)?;
        let holder = lineage.bases.last().unwrap_or(found);
        let subgames = Subgames::write_into(&mut expanded, holder, loader, &mut warnings)?;
        let (description, mut faults) = bind_past_faults::<Description>(&expanded.game, &TABLE);
        faults.append(&mut expanded.faults);
        if let Some(first) = faults.first().cloned() {
            faults.extend(salvage::unknown_names(
                &description,
                expanded.dormant_names,
                first,
            ));
            return Err(Error::in_order(faults));
        }
        Ok(Unbuilt {
            lineage,
            expanded,
            description,
            subgames,
            warnings,
        })
    }

    pub(crate) fn subgames(&self) -> Vec<Document> {
        (self.unbuilt().map(|it| it.subgames.documents)).unwrap_or_default()
    }

    /// Builds a game, and then what `hear` makes of its evidence among the game's names.
    #[doc(hidden)]
    pub fn load_with<T>(
        &self,
        hear: impl FnOnce(Vec<Node>, &Written, &mut Scope) -> Result<T>,
    ) -> Result<(Game, T)> {
        let (found, loader) = (self.document(), self.own_loader());
        let Unbuilt {
            lineage,
            expanded,
            description,
            subgames,
            warnings,
        } = self.unbuilt()?;
        Error::unless_warnings(
            expanded
                .open_gaps
                .iter()
                .take(MOST_GAPS_SHOWN)
                .map(open_gap)
                .collect(),
        )?;
        let (tree, library) = (&lineage.tree, loader.library_for(found)?);
        let setup = Setup::new(&loader.opening, expanded.position.as_deref())?;

        let assemble = |facts: &Facts| {
            let mut scope = Scope::new(loader.tier, warnings.clone());
            scope.rules.limits = loader.limits;
            scope.dormant_names.clone_from(&expanded.dormant_names);
            scope.demands = Demands::of(&description);
            scope.demands.kinds.extend(&loader.needs.kinds);
            (scope.needs, scope.is_strict) = (loader.needs.clone(), loader.is_strict);
            facts.tell(&mut scope);
            let name = description.build(&mut scope).assemble(&setup, &mut scope)?;
            Result::<_>::Ok((name, scope))
        };
        let guess = Facts::guess(&description);
        let (name, mut scope) = assemble(&guess)?;
        let facts = Facts::of(&scope.rules);
        if facts != guess && loader.tier.compiles() {
            // A start rule may ask about teams before they are formed.
            let wary = facts.clone().doubting_teams();
            scope = match assemble(&facts)?.1 {
                again if facts == wary || again.rules.start == scope.rules.start => again,
                _ => assemble(&wary)?.1,
            };
        }
        if loader.tier == Tier::Lowered {
            lower::lower(&mut scope);
        }
        let info = Info::read(&expanded.metadata);
        let graphics = Graphics::read(&expanded.metadata, &mut scope);
        // A claim that names what only another reading has is inapplicable, not false.
        scope.dormant_names.clear();
        let written = Written {
            source: &found.source,
            tree,
            expanded: &expanded.game,
            game: description.part(),
        };
        let heard = hear(expanded.evidence, &written, &mut scope)?;
        let (rules, mut warnings) = scope.finish()?;
        allow::remove_allowed(&mut warnings);
        let (options, rulesets, expanded) = (
            expanded.options,
            expanded.rulesets,
            expanded.game.to_string(),
        );
        let documents = [found].into_iter().chain(&lineage.bases);
        let paths = (documents.chain(&subgames.documents)).filter_map(Document::path);
        let files = paths.map(Path::to_owned).collect();
        let texts = Texts {
            own: Descent::of(found, &lineage.bases),
            subgames: subgames.texts,
            defines: library.map(Library::defines_consulted).unwrap_or_default(),
        };
        let game = Game(Arc::new(Definition {
            name,
            reading: self.clone(),
            rules,
            options,
            rulesets,
            info,
            graphics,
            expanded,
            files,
            texts,
            warnings,
            derived: Default::default(),
            numbering: Default::default(),
            key_layout: Default::default(),
        }));
        Ok((game, heard))
    }
}

fn open_gap(origin: &Origin) -> Diagnostic {
    Diagnostic::error(
        "open-gap",
        "the rules have a gap here, so they cannot be played yet",
    )
    .at(origin)
    .with_help("`krida reconstruct` fills gaps from other games".to_owned())
}

fn start_rules(opening: &Opening) -> Result<Option<Arc<Tree>>> {
    let Some(text) = &opening.position else {
        return Ok(None);
    };
    let source = parser::decode("--position", text.as_bytes(), false, &mut Vec::new())?;
    Ok(Some(Arc::new(parser::parse(&source, &mut Vec::new())?)))
}
