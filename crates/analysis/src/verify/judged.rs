//! The verdicts on one share of a game's readings, and what follows from those on all.

use std::collections::BTreeMap;

use krida_game::Loader;
use krida_syntax::diagnostic::{Diagnostic, Result};
use serde::{Deserialize, Serialize};

use super::agreement::{check_alike, check_all_fit, undetermined};
use super::{
    Agreement, ClaimVerdict, Counterexample, Judgement, ReadingVerdicts, Unloaded, Verdict,
    Verification,
};
use crate::lead::{Lead, MOST_RIVALS};
use crate::share::{Provenance, Share};

/// Readings go by their index among all of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judged {
    pub share: Share,
    pub provenance: Provenance,
    /// How many positions each search was allowed.
    budget: u64,
    /// Whether these are all the readings, or just the chosen one.
    is_sweep: bool,
    headings: Vec<String>,
    readings: BTreeMap<usize, (String, ReadingVerdicts)>,
    pub(super) skipped: BTreeMap<usize, Unloaded>,
    /// By claim: that of the first reading which has one.
    counterexamples: BTreeMap<usize, (usize, Counterexample)>,
    /// The rules of a few readings that have the fewest faults, and the same ones.
    rivals: Vec<Rival>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Rival {
    reading: usize,
    /// How many it has, and the indices of the claims that it fails.
    faults: (usize, Vec<usize>),
    rules: String,
}

impl Judged {
    pub(super) fn new(
        share: Share,
        provenance: Provenance,
        budget: u64,
        is_sweep: bool,
        headings: Vec<String>,
    ) -> Self {
        Self {
            share,
            provenance,
            budget,
            is_sweep,
            headings,
            readings: BTreeMap::new(),
            skipped: BTreeMap::new(),
            counterexamples: BTreeMap::new(),
            rivals: Vec::new(),
        }
    }

    /// Readings have to come in order.
    pub(super) fn add(&mut self, index: usize, judgement: Judgement) {
        let game = judgement.hearing.game.clone();
        let reading = ReadingVerdicts::of(judgement);
        for (number, claim) in reading.claims.iter().enumerate() {
            if !self.counterexamples.contains_key(&number)
                && let Some(example) = claim.counterexample(number, reading.options.join(", "))
            {
                self.counterexamples.insert(number, (index, example));
            }
        }
        let failed =
            (0..reading.claims.len()).filter(|&it| reading.claims[it].verdict == Verdict::Refuted);
        self.add_rivals(vec![Rival {
            reading: index,
            faults: (reading.faults(), failed.collect()),
            rules: game.expanded().to_owned(),
        }]);
        self.readings
            .insert(index, (game.name().to_owned(), reading));
    }

    fn add_rivals(&mut self, more: Vec<Rival>) {
        self.rivals.extend(more);
        // Of too many, those that are kept are spread over them all.
        (self.rivals).sort_by_cached_key(|it| (it.faults.clone(), it.reading.reverse_bits()));
        let fewest = self.rivals.first().map(|it| it.faults.clone());
        self.rivals.retain(|it| Some(&it.faults) == fewest.as_ref());
        self.rivals.truncate(MOST_RIVALS);
    }

    pub fn is_whole(&self) -> bool {
        let claims = self.readings.values().map(|(_, it)| it.claims.len()).min();
        (self.readings.iter()).all(|(&index, (_, it))| {
            self.share.has(index) && it.options.len() == self.headings.len()
        }) && (self.counterexamples.values()).all(|(_, it)| Some(it.claim) < claims)
    }

    pub fn absorb(&mut self, other: Self) {
        self.readings.extend(other.readings);
        self.skipped.extend(other.skipped);
        for (claim, example) in other.counterexamples {
            if self
                .counterexamples
                .get(&claim)
                .is_none_or(|own| example.0 < own.0)
            {
                self.counterexamples.insert(claim, example);
            }
        }
        self.add_rivals(other.rivals);
    }

    pub fn into_first_claims(self) -> Vec<ClaimVerdict> {
        let first = self.readings.into_values().next();
        first.map(|(_, reading)| reading.claims).unwrap_or_default()
    }

    pub(super) fn agreement(self) -> Option<Agreement> {
        let readings = Vec::from_iter(self.readings.into_values().map(|(_, it)| it));
        let are_alike = readings
            .iter()
            .all(|it| check_alike(&readings[0], it).is_ok());
        (are_alike && !readings.is_empty()).then(|| Agreement::of(&readings))
    }

    /// It has to have every share.
    pub fn conclude(mut self) -> Result<Verification> {
        let Some((game, first)) = self.readings.values().next() else {
            let cause = self.skipped.values().next().map_or("", |it| &it.error);
            return Err(Diagnostic::error("no-game", format!("no reading loads: {cause}")).into());
        };
        (self.readings.values()).try_for_each(|(_, other)| check_alike(first, other))?;
        let mut readings = Vec::from_iter(self.readings.values().map(|(_, it)| it.clone()));
        readings.sort_by_cached_key(|reading| {
            let doubts = [Verdict::Refuted, Verdict::Inapplicable, Verdict::Open];
            (reading.faults(), doubts.map(|it| reading.count(it)))
        });
        // Another reading may have a piece that this one lacks, but a bad throw is taken for a slip.
        check_all_fit(&readings, |lack| {
            self.is_sweep || lack.code() == "bad-throw"
        })?;
        let mut verification = Verification {
            game: game.clone(),
            provenance: self.provenance,
            budget: self.budget,
            agreement: Agreement::of(&readings),
            undetermined: undetermined(&readings, &self.headings),
            readings,
            skipped: self.skipped.into_values().collect(),
            all_readings: None,
            look_for: None,
            headings: self.headings,
            counterexamples: self
                .counterexamples
                .into_values()
                .map(|(_, it)| it)
                .collect(),
            warnings: Vec::new(),
        };
        self.rivals.sort_by_cached_key(|it| it.reading);
        let varied = verification.varied();
        let load = |rival: &Rival| {
            let label = verification.label(&self.readings.get(&rival.reading)?.1, &varied);
            Some((label, Loader::new().parse("reading", &rival.rules).ok()?))
        };
        if self.rivals.len() > 1 {
            let rivals = Vec::from_iter(self.rivals.iter().filter_map(load));
            verification.look_for = Lead::among(&rivals, verification.provenance.seed);
        }
        Ok(verification)
    }
}
