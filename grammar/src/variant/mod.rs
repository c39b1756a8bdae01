//! Variants: `(extends BASE NAME EDIT...)`, worked out on the written tree.
//!
//! The result is the tree of an ordinary game. Its nodes keep their spans, so an error points into
//! whichever file the text came from.

mod budget;
mod choose;
mod extension;
mod merge;
mod prune;
mod replace;

use self::budget::CopyBudget;
use self::extension::Extension;
use crate::diagnostic::{Diagnostic, Result};
use crate::document::Document;
use crate::expand::{self, Choices};
use crate::parser::{self, Node, Tree};
use crate::source::Span;

/// Finds the descriptions that variants name.
pub trait Resolver {
    /// The base that `variant` calls `name`.
    fn find_base(&self, name: &str, variant: &Document) -> Result<Document>;

    /// Whether two documents are one, by whatever names they were found.
    fn are_same(&self, a: &Document, b: &Document) -> bool;
}

/// A description with the edits of every variant made.
pub struct Lineage {
    pub tree: Tree,
    /// Its base, then that one's base, and so on.
    pub bases: Vec<Document>,
}

impl Lineage {
    pub fn of(
        found: &Document,
        resolver: &dyn Resolver,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let mut tree = parser::parse(&found.source, warnings)?;
        let (mut extensions, mut bases) = (Vec::new(), Vec::<Document>::new());
        while let Some(extension) = Extension::take(&mut tree)? {
            let name = extension.base();
            let base = resolver
                .find_base(name.content(), bases.last().unwrap_or(found))
                .map_err(|error| error.diagnostics()[0].clone().or_at(&name.origin()))?;
            let chain = std::iter::once(found).chain(&bases);
            refuse_cycle(chain.skip_while(|it| !resolver.are_same(it, &base)), name)?;
            warnings.extend(base.warnings.iter().cloned());
            tree = parser::parse(&base.source, warnings)?;
            extensions.push(extension);
            bases.push(base);
        }
        let mut budget = CopyBudget::default();
        for extension in extensions.into_iter().rev() {
            extension.apply(&mut tree, &mut budget)?;
        }
        Ok(Self { tree, bases })
    }
}

/// Fixes the options that `choices` name, as `choose` would. A ruleset fixes all of them.
/// Gaps are fixed in any case.
pub fn fix(tree: &mut Tree, choices: &Choices) -> Result<()> {
    let (options, _) = expand::offered(tree, choices)?;
    let ruleset = expand::chosen_ruleset(tree, choices)?;
    let mut budget = CopyBudget::default();
    let file = Span::new(&tree.source, 0..0).into();
    let (gaps, declared): (Vec<_>, Vec<_>) = options.iter().partition(|it| it.is_gap);
    let declared = declared
        .into_iter()
        .filter(|it| it.is_named || ruleset.is_some());
    // From the inside out, since a choice takes away the gaps of the other items.
    for option in gaps.into_iter().rev().chain(declared) {
        choose::choose(tree, &option.choice(), &file, &mut budget)?;
    }
    prune::prune(tree, ruleset.as_deref())
}

/// `cycle` has the variants from the one that is met again, if any is.
fn refuse_cycle<'a>(
    cycle: impl Iterator<Item = &'a Document>,
    base: &Node,
) -> Result<(), Diagnostic> {
    let mut cycle = Vec::from_iter(cycle);
    let Some(&first) = cycle.first() else {
        return Ok(());
    };
    cycle.push(first);
    let names = Vec::from_iter(cycle.iter().map(|found| format!("`{}`", found.source.name)));
    let message = format!("{} extends itself", names[0]);
    Err(Diagnostic::error("cyclic-extends", message)
        .at(&base.origin())
        .with_help(format!("break the circle: {}", names.join(" extends "))))
}
