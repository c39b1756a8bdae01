//! What a verification found, as plain data.

use krida_core::ludemes::Opening;
use krida_game::Position;
use krida_syntax::diagnostic::Diagnostic;
use krida_syntax::source::Origin;
use serde::{Deserialize, Serialize};

use super::{Finding, Judgement, Verdict};
use crate::evidence::{Basis, Claim, Witness};
use crate::interval::Estimate;
use crate::lead::Lead;
use crate::share::Provenance;

/// What [`verify`](super::verify) found.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Its name.
    pub game: String,
    /// What repeats it.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// How many positions each search was allowed.
    pub budget: u64,
    /// There is at least one. Those with the fewest refutations come first.
    pub readings: Vec<ReadingVerdicts>,
    /// What they say together.
    #[serde(flatten)]
    pub agreement: Agreement,
    /// The headings of the options that vary here, and whose items no claim tells apart.
    pub undetermined: Vec<String>,
    /// The readings that do not load.
    pub skipped: Vec<Unloaded>,
    /// After one reading is refuted: how all of them stand, by the tests that need no search.
    pub all_readings: Option<Agreement>,
    /// What would best tell apart the readings that have the fewest refutations.
    pub look_for: Option<Lead>,
    /// Those of the options, in the order of each reading's choices.
    #[serde(skip)]
    pub headings: Vec<String>,
    /// One for each claim that some reading refutes with a position.
    #[serde(skip)]
    pub counterexamples: Vec<Counterexample>,
    /// Those of the first reading that loaded.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

/// Whether any of some readings fits the evidence.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// True if some reading satisfies the evidence, and false if each is refuted.
    pub consistent: Option<bool>,
    /// The smallest sets of claims that no reading satisfies together.
    pub conflicts: Vec<Vec<String>>,
    /// The basis of each of those claims, in the same places.
    pub conflict_bases: Vec<Vec<Basis>>,
    /// Whether there may be more such sets, none of them smaller.
    pub more_conflicts: bool,
    /// The index of each of those claims, in the same places.
    #[serde(skip)]
    pub conflict_indices: Vec<Vec<usize>>,
    /// How many readings were tried.
    #[serde(skip)]
    pub tried: usize,
}

/// How one reading stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadingVerdicts {
    /// The chosen item of every option, each as `Heading/Item`.
    pub options: Vec<String>,
    /// How many claims it refutes.
    pub refuted: usize,
    /// The refuted claims that a variant has inherited.
    pub departures: Vec<String>,
    /// Every claim, in the same order for each reading.
    pub claims: Vec<ClaimVerdict>,
}

/// How one claim stands in one reading.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClaimVerdict {
    /// Its statement.
    pub claim: String,
    /// Whether it holds.
    pub verdict: Verdict,
    /// How much is known, and how.
    pub reason: String,
    /// How many positions a search or a sample took in.
    pub positions: u64,
    /// What a statistic came to.
    pub estimate: Option<Estimate>,
    /// Which tests of an `either` hold, from 1.
    pub interpretations: Vec<usize>,
    /// The moves and throws of the counterexample, or of the example that proves it.
    pub moves: Vec<String>,
    /// Whether those begin at the game's own start.
    pub from_start: bool,
    /// Whose claim it is.
    #[serde(flatten)]
    pub witness: Witness,
    /// How it stands to its source.
    pub basis: Basis,
    /// Whether it is made of a base, from which a variant is free to depart.
    pub inherited: bool,
    /// The source's own words.
    pub quote: Option<String>,
    /// Where it is written.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Where the moves lead.
    #[serde(skip)]
    pub position: Option<Position>,
    /// Where the moves begin, if that is not the start and a game can be loaded to begin there.
    #[serde(skip)]
    pub opening: Option<Opening>,
    /// What this reading lacks, if the claim is inapplicable.
    #[serde(skip)]
    pub obstacle: Option<Diagnostic>,
    #[serde(skip)]
    pub(crate) origin: Option<Origin>,
}

/// A reading that does not load.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unloaded {
    /// What was chosen.
    pub options: Vec<String>,
    /// What is wrong with it.
    pub error: String,
}

/// A position that refutes a claim.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The claim's index.
    pub claim: usize,
    /// The rules under which it arises.
    pub reading: String,
    /// What is wrong there.
    pub reason: String,
    /// The moves and throws that lead there.
    pub moves: Vec<String>,
    /// Whether those begin at the game's own start.
    pub from_start: bool,
    /// Its picture.
    pub svg: String,
}

impl Verification {
    /// The indices of the options in which the readings differ.
    pub fn varied(&self) -> Vec<usize> {
        let first = &self.readings[0].options;
        let varies = |&option: &usize| {
            self.readings
                .iter()
                .any(|it| it.options[option] != first[option])
        };
        (0..first.len()).filter(varies).collect()
    }

    /// The name of the item that a reading has for an option.
    pub fn item<'r>(&self, reading: &'r ReadingVerdicts, option: usize) -> &'r str {
        let choice = &reading.options[option];
        choice
            .get(self.headings[option].len() + 1..)
            .unwrap_or(choice)
    }

    /// The items that tell a reading from the others, or else the name of the game.
    pub fn label(&self, reading: &ReadingVerdicts, varied: &[usize]) -> String {
        match varied {
            [] => self.game.clone(),
            _ => Vec::from_iter(varied.iter().map(|&it| self.item(reading, it))).join(" · "),
        }
    }
}

impl ReadingVerdicts {
    pub(super) fn of(Judgement { hearing, findings }: Judgement) -> Self {
        let claims = hearing.claims.iter().zip(findings);
        let claims =
            Vec::from_iter(claims.map(|(claim, finding)| ClaimVerdict::of(claim, finding)));
        let departures = claims.iter().filter(|it| it.is_departure());
        Self {
            options: hearing.game.choices(),
            refuted: claims
                .iter()
                .filter(|it| it.verdict == Verdict::Refuted)
                .count(),
            departures: departures.map(|it| it.claim.clone()).collect(),
            claims,
        }
    }

    /// Whether every claim that could be tested holds or is a departure, and there is one.
    pub fn is_consistent(&self) -> bool {
        let mut tested = (self.claims.iter().filter(|it| it.verdict.is_tested())).peekable();
        tested.peek().is_some() && tested.all(|it| it.verdict.holds() || it.is_departure())
    }

    /// How many refuted claims count against it.
    pub(super) fn faults(&self) -> usize {
        self.refuted.saturating_sub(self.departures.len())
    }

    /// How many claims have this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        let claims = self.claims.iter();
        claims.filter(|claim| claim.verdict == verdict).count()
    }
}

impl ClaimVerdict {
    pub(crate) fn of(claim: &Claim, finding: Finding) -> Self {
        let (exhibit, place) = (finding.exhibit, claim.origin.lead());
        Self {
            verdict: finding.verdict,
            reason: finding.reason,
            positions: finding.positions,
            estimate: finding.estimate,
            interpretations: finding.interpretations,
            obstacle: finding.obstacle,
            moves: (exhibit.as_ref().map(|it| it.moves.clone())).unwrap_or_default(),
            from_start: exhibit.as_ref().is_none_or(|it| it.is_from_start),
            opening: exhibit.as_ref().and_then(|it| it.opening.clone()),
            position: exhibit.map(|it| it.position),
            file: place.source.name.clone(),
            line: place.line_and_column().0,
            claim: claim.name.clone(),
            origin: Some(claim.origin.clone()),
            witness: claim.witness.clone(),
            basis: claim.basis,
            inherited: claim.is_inherited,
            quote: claim.quote.clone(),
        }
    }

    /// Its counterexample, if it has one. It is the claim with this index, under these rules.
    pub(crate) fn counterexample(&self, claim: usize, reading: String) -> Option<Counterexample> {
        let position = self
            .position
            .as_ref()
            .filter(|_| self.verdict == Verdict::Refuted)?;
        Some(Counterexample {
            claim,
            reading,
            reason: self.reason.clone(),
            moves: self.moves.clone(),
            from_start: self.from_start,
            svg: position.svg(),
        })
    }

    /// Whether it is one of a base's, and is refuted.
    pub fn is_departure(&self) -> bool {
        self.inherited && self.verdict == Verdict::Refuted
    }
}
