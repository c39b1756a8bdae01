//! Options, rulesets, defines and ranges, expanded on the tree.
//!
//! Written nodes become *terms* when their placeholders and parameters are filled in
//! ([`substitute`]). Terms become *pieces* when the uses of defines among them give way to their
//! bodies ([`expander`]). The pieces within one bracket become nodes when their ranges and labels
//! are settled ([`settle`]).

mod arguments;
mod budget;
mod defines;
mod evidence;
mod expander;
mod gaps;
mod metadata;
mod names;
mod node;
mod options;
mod placeholders;
mod range;
mod rulesets;
mod settle;
mod substitute;
mod term;
#[cfg(test)]
pub mod tests;
mod top_level;

use std::collections::HashSet;
use std::sync::Arc;

pub use defines::OWN_LUDII;
pub use evidence::Testimony;
pub use names::Names;
pub use node::{Kind, Name, Node, Omission};
pub use options::{GameOption, OptionItem, Options};
pub use placeholders::Placeholders;
pub use rulesets::Ruleset;
pub use settle::literal;

use self::expander::Expander;
use self::rulesets::Rulesets;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::parser::Tree;
use crate::source::Origin;

/// Which version of a game to load. Whatever is not chosen takes its default.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Each is `Heading/Item`, in any letter case that leaves no doubt. These override the ruleset's.
    pub options: Vec<String>,
    /// A ruleset's name, or any part of it that no other has.
    pub ruleset: Option<String>,
    /// Start rules in place of the game's own. They may use its defines.
    pub position: Option<Arc<Tree>>,
    /// The evidence to expand with the game.
    pub testimony: Testimony,
}

/// One version of a game, with nothing left to expand.
#[derive(Debug)]
pub struct Expanded {
    /// The `(game ...)` or `(match ...)` form.
    pub game: Node,
    /// The start rules that were chosen in place of the game's own.
    pub position: Option<Vec<Node>>,
    /// The `(evidence ...)` forms that were asked for.
    pub evidence: Vec<Node>,
    /// What `(metadata ...)` holds for this version, without the entries that cannot be read.
    pub metadata: Vec<Node>,
    /// Names that other readings of the game may declare.
    pub dormant_names: HashSet<String>,
    pub options: Vec<GameOption>,
    pub rulesets: Vec<Ruleset>,
    /// The errors that have left holes in `game` or `position`.
    pub faults: Vec<Diagnostic>,
    /// Where those have gaps that list no alternatives. Each is here once.
    pub open_gaps: Vec<Origin>,
}

/// The defines that a description may use without declaring them.
pub trait KnownDefines {
    /// The body of the define of that name.
    fn define(&self, name: &str) -> Result<Option<&[crate::parser::Node]>>;

    fn define_names(&self) -> Vec<&str>;
}

/// Expands the version of the game that `choices` select. `library` supplies the known defines.
/// An unknown define or placeholder only leaves a hole, and is among the `faults`.
pub fn expand(
    tree: &Tree,
    choices: &Choices,
    library: Option<&dyn KnownDefines>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Expanded> {
    top_level::check_heads(tree)?;
    let mut options = Options::read(tree)?;
    let rulesets = Rulesets::read(tree, &options)?;
    let chosen_ruleset = choose(choices, &mut options, &rulesets)?;

    let placeholders = Placeholders::new(&options);
    let mut expander = Expander::new(&placeholders, library);
    let game = expander.expand_game(tree);
    let position = choices
        .position
        .as_ref()
        .map(|position| expander.expand_written(&position.nodes));
    let evidence = expander.expand_evidence(tree, &choices.testimony);
    warnings.append(&mut expander.warnings);
    let faults = std::mem::take(&mut expander.faults);
    // What fails after a hole may well fail because of it.
    if game.is_err() || matches!(position, Some(Err(_))) || evidence.is_err() {
        Error::unless_warnings(faults.clone())?;
    }
    let (game, position, evidence) = (game?, position.transpose()?, evidence?);

    let ruleset = rulesets.in_force(chosen_ruleset, &options);
    let metadata = expander.into_metadata(tree, &|name| {
        ruleset.is_some_and(|ruleset| ruleset.name == name) || options.is_chosen_by_name(name)
    });
    let open_gaps = match tree.gaps.is_empty() {
        true => Vec::new(),
        false => open_gaps(position.iter().flatten().chain([&game])),
    };
    Ok(Expanded {
        open_gaps,
        game,
        position,
        evidence,
        metadata,
        dormant_names: options.dormant_names(),
        options: options.summary(),
        rulesets: rulesets.summary(),
        faults,
    })
}

fn open_gaps<'a>(roots: impl Iterator<Item = &'a Node>) -> Vec<Origin> {
    let mut seen = HashSet::new();
    let gaps = roots
        .flat_map(Node::all)
        .filter(|node| node.open_gap().is_some());
    let origins = gaps.map(|gap| gap.origin.clone());
    origins
        .filter(|origin| seen.insert(origin.span.place()))
        .collect()
}

/// The options as `choices` leave them, and the rulesets. Nothing is expanded.
pub fn offered(tree: &Tree, choices: &Choices) -> Result<(Vec<GameOption>, Vec<Ruleset>)> {
    let mut options = Options::read(tree)?;
    let rulesets = Rulesets::read(tree, &options)?;
    choose(choices, &mut options, &rulesets)?;
    Ok((options.summary(), rulesets.summary()))
}

/// The whole name of the ruleset that `choices` name.
pub fn chosen_ruleset(tree: &Tree, choices: &Choices) -> Result<Option<String>> {
    let mut options = Options::read(tree)?;
    let rulesets = Rulesets::read(tree, &options)?;
    Ok(choose(choices, &mut options, &rulesets)?.map(|ruleset| ruleset.name.clone()))
}

/// Makes the choices, and gives the ruleset that they name.
fn choose<'a>(
    choices: &Choices,
    options: &mut Options,
    rulesets: &'a Rulesets,
) -> Result<Option<&'a rulesets::Declaration>> {
    let ruleset = choices
        .ruleset
        .as_deref()
        .map(|name| rulesets.find(name))
        .transpose()?;
    for &choice in ruleset.iter().flat_map(|ruleset| &ruleset.choices) {
        options.choose(choice);
    }
    for name in &choices.options {
        options.choose(options.find_only(name)?);
    }
    Ok(ruleset)
}

/// Names for a message: `` `a`, `b` ``.
fn quoted<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let names: Vec<_> = names
        .into_iter()
        .map(|name| format!("`{}`", name.as_ref()))
        .collect();
    names.join(", ")
}
