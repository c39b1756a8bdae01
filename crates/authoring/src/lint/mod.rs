//! Lints: what is wrong with a description that loads.
//!
//! They run only for `check` and the language server, so an ordinary load pays nothing for them.
//! A lint is silent about a ludeme that it does not know, and about what another reading may need.

mod consequences;
mod defines;
mod departures;
mod directions;
mod dormant;
mod endings;
mod forecast;
mod gaps;
mod layout;
mod metadata;
mod mobility;
mod names;
mod options;
mod pieces;
mod placements;
mod play;
mod signatures;
mod strings;
mod subject;
mod supply;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use krida_analysis::evidence::Case;
use krida_core::bind::Part;
use krida_game::{Loader, Reading};
use krida_syntax::diagnostic::{self, Diagnostic};
use krida_syntax::document::{Document, Home};
use krida_syntax::{allow, parser};

use self::subject::Subject;

/// The lints that only read the rules. Where two point at the same text, the earlier is kept.
const LINTS: [fn(&mut Subject) -> Vec<Diagnostic>; 14] = [
    departures::lint,
    names::lint,
    placements::lint,
    mobility::lint,
    directions::lint,
    consequences::lint,
    endings::lint,
    defines::lint,
    options::lint,
    dormant::lint,
    signatures::lint,
    layout::lint,
    strings::lint,
    metadata::lint,
];

const LINTS_OF_TEXT: [fn(&mut Subject) -> Vec<Diagnostic>; 3] =
    [defines::lint, options::lint, layout::lint];

/// More would not be read.
const MOST_FINDINGS: usize = 100;

/// How far an examination goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Loads the game and reads its rules, which is quick enough for every keystroke.
    Reading,
    /// Also plays a few seeded games.
    Playing,
}

/// Examines a text as if it were saved at `path`.
pub fn examine_text(path: &Path, text: &str, loader: &Loader, depth: Depth) -> Vec<Diagnostic> {
    let (name, home) = (path.display().to_string(), Home::File(path.to_owned()));
    let found = Document::decode(&name, text.as_bytes(), home);
    match found.and_then(|found| Case::of(&Reading::new(&name, found, loader), &[], Vec::new())) {
        Ok(case) => examine(&case, loader, depth),
        Err(error) => error.diagnostics().to_vec(),
    }
}

/// Examines the reading that `loader` chooses, with its evidence.
/// Errors come first, and each kind in the order of the text.
pub fn examine(case: &Case, loader: &Loader, depth: Depth) -> Vec<Diagnostic> {
    let heard = case.hear_with(loader, |written, scope| {
        let is_variant = !Arc::ptr_eq(written.source, &written.tree.source);
        let variant = is_variant.then(|| parser::parse(written.source, &mut Vec::new()).ok());
        let own = variant.iter().flatten().next().unwrap_or(written.tree);
        let mut subject = Subject::new(written, own, case.evidence_files(), scope);
        // The games of a match are examined in their own files.
        let lints = match subject.game.name() {
            "match" => &LINTS_OF_TEXT[..],
            _ => &LINTS,
        };
        let found = lints.iter().flat_map(|lint| lint(&mut subject));
        let mut found = distinct(found);
        found.extend(allow::unknown_codes(own));
        let placed = subject.yielding("start rule").flat_map(Part::all);
        let placed = Vec::from_iter(placed.map(|part| part.origin().clone()));
        (found, subject.game.origin().clone(), placed)
    });
    let (game, (mut diagnostics, origin, placed)) = match heard {
        Ok((hearing, found)) => (hearing.game, found),
        Err(error) if error.first().code() == "open-gap" => {
            return incomplete(&case.reading(loader), error.diagnostics());
        }
        Err(error) => return error.diagnostics().to_vec(),
    };
    diagnostics.extend(gaps::lint(&case.reading(loader), game.options()));
    if depth == Depth::Playing {
        diagnostics.extend(play::lint(&game).map(|found| found.or_at(&origin)));
    }
    allow::remove_allowed(&mut diagnostics);
    let warnings = game.warnings().iter().map(directions::as_one_argument);
    diagnostics.extend(warnings.map(|it| placements::if_lost(it, &placed)));
    diagnostic::sort(&mut diagnostics);
    diagnostics
}

/// A description may have open gaps. Its rules are read, but cannot be built or linted.
fn incomplete(reading: &Reading, open_gaps: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut diagnostics = gaps::lint(reading, &reading.options().unwrap_or_default());
    diagnostics.extend(open_gaps.iter().cloned().map(Diagnostic::tolerated));
    allow::remove_allowed(&mut diagnostics);
    diagnostic::sort(&mut diagnostics);
    diagnostics
}

/// One finding for each place, since a define may be used many times.
fn distinct(all: impl Iterator<Item = Diagnostic>) -> Vec<Diagnostic> {
    let mut kept: Vec<Diagnostic> = Vec::new();
    for found in all {
        if kept.len() < MOST_FINDINGS && !kept.iter().any(|known| known.shares_place(&found)) {
            kept.push(found);
        }
    }
    kept
}
