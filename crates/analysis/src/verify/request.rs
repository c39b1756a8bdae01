//! Verifying, as users ask for it.

use std::ops::ControlFlow;

use krida_game::Reading;
use krida_syntax::diagnostic::{Diagnostic, Error, Result};
use rayon::prelude::*;

use super::{Agreement, Effort, Judged, Judgement, Unloaded, Verification};
use crate::evidence::{Case, Renaming};
use crate::progress::{Monitor, Progress};
use crate::share::{Provenance, Share};
use crate::store::Budget;

/// With more readings than this, a single one is not set against the others unasked.
const MOST_SCREENED: usize = 200;

/// Tests a [`Game`](krida_game::Game) or a [`Reading`] against the evidence of its sources.
///
/// ```
/// use krida::analysis::{Verdict, verify};
///
/// let text = r#"(game "Three" (players 2)
///         (equipment {(board (square 3)) (piece "Disc" Each)})
///         (rules (play (move Add (to (sites Empty)))) (end (if (is Line 3) (result Mover Win)))))
///     (evidence "A letter" (claim "It has eight cells" (holds (= (count Sites in:(sites Board)) 8))))"#;
/// let verification = verify(krida::Loader::new().read("three.game", text)?).run()?;
/// assert_eq!(verification.readings[0].claims[0].verdict, Verdict::Refuted);
/// assert_eq!(verification.agreement.consistent, Some(false));
/// # Ok::<(), krida::Error>(())
/// ```
pub fn verify<'a>(reading: impl Into<Reading>) -> Verify<'a> {
    Verify {
        reading: reading.into(),
        evidence: Vec::new(),
        renamings: Vec::new(),
        all_readings: false,
        command: String::new(),
        effort: Effort {
            positions: 500_000,
            memory: Budget::USUAL_MEMORY,
            seed: 0,
            stop: &|| false,
        },
        monitor: Monitor::default(),
    }
}

/// How to [`verify`].
#[must_use]
pub struct Verify<'a> {
    reading: Reading,
    evidence: Vec<String>,
    renamings: Vec<Renaming>,
    all_readings: bool,
    command: String,
    effort: Effort<'static>,
    monitor: Monitor<'a>,
}

impl<'a> Verify<'a> {
    /// Hears this file, or this shipped game's evidence, in place of the game's own. It may be repeated.
    pub fn evidence(mut self, evidence: impl Into<String>) -> Self {
        self.evidence.push(evidence.into());
        self
    }

    /// Reads a piece's name in the evidence as another. It may be repeated.
    pub fn rename(mut self, rename: Renaming) -> Self {
        self.renamings.push(rename);
        self
    }

    /// Tests every choice of the options that are still open.
    pub fn all_readings(mut self, all_readings: bool) -> Self {
        self.all_readings = all_readings;
        self
    }

    /// How many positions, or moves, each search may examine. The default is 500,000.
    pub fn positions(mut self, positions: u64) -> Self {
        self.effort.positions = positions;
        self
    }

    /// The most bytes that a search may hold. The default is a gibibyte.
    pub fn memory(mut self, memory: usize) -> Self {
        self.effort.memory = memory;
        self
    }

    /// The seed of every random choice. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.effort.seed = seed;
        self
    }

    /// Says what repeats it, for its report. All its shards have to say the same.
    pub fn command(mut self, command: impl Into<String>) -> Self {
        self.command = command.into();
        self
    }

    /// Follows it, and may stop it: see [`Progress`].
    pub fn watch(mut self, watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a) -> Self {
        self.monitor = Monitor::new(watch);
        self
    }

    /// Judges the claims.
    ///
    /// # Errors
    ///
    /// If no reading loads, there is no evidence or it has a mistake, the rules fail, or it is stopped.
    pub fn run(self) -> Result<Verification> {
        let Outcome {
            judged,
            warnings,
            failure,
        } = self.outcome(Share::WHOLE)?;
        if let Some(error) = failure {
            return Err(error);
        }
        let verification = judged.conclude()?;
        let is_refuted_alone =
            !self.all_readings && verification.agreement.consistent == Some(false);
        Ok(Verification {
            all_readings: is_refuted_alone.then(|| self.screen()).flatten(),
            warnings,
            ..verification
        })
    }

    pub(crate) fn judge(&self, share: Share) -> Result<Judged> {
        Ok(self.outcome(share)?.judged)
    }

    fn outcome(&self, share: Share) -> Result<Outcome> {
        let readings = match self.all_readings {
            true => self.reading.readings()?,
            false => vec![self.reading.clone()],
        };
        self.hold(&readings, share, self.effort)
    }

    fn screen(&self) -> Option<Agreement> {
        let readings = self.reading.clone().with_defaults().readings().ok();
        let readings = readings.filter(|all| (2..=MOST_SCREENED).contains(&all.len()))?;
        let effort = Effort {
            positions: 0,
            ..self.effort
        };
        self.hold(&readings, Share::WHOLE, effort)
            .ok()?
            .judged
            .agreement()
    }

    fn hold(&self, readings: &[Reading], share: Share, effort: Effort) -> Result<Outcome> {
        let case = Case::of(&self.reading, &self.evidence, self.renamings.clone())?;
        let choices = Vec::from_iter(readings.iter().map(Reading::choices));
        let inputs = format!("{}{choices:?}{}", case.texts()?, effort.positions);
        let provenance = Provenance::new(&self.command, effort.seed, &inputs);
        let headings = self
            .reading
            .options()?
            .into_iter()
            .map(|it| it.heading)
            .collect();
        let mut judged = Judged::new(
            share,
            provenance,
            effort.positions,
            self.all_readings,
            headings,
        );

        let own = readings
            .par_iter()
            .enumerate()
            .filter(|(index, _)| share.has(*index));
        let heard: Vec<_> = own
            .map(|(index, it)| (index, case.hear(it.own_loader())))
            .collect();
        let (mut hearings, mut failure) = (Vec::new(), None);
        for (index, hearing) in heard {
            match hearing {
                Ok(hearing) if hearing.claims.is_empty() && hearings.is_empty() => {
                    return Err(no_evidence(self.reading.name()).into());
                }
                Ok(hearing) => hearings.push((index, hearing)),
                Err(error) => {
                    let options = readings[index].choices().to_vec();
                    judged.skipped.insert(
                        index,
                        Unloaded {
                            options,
                            error: error.to_string(),
                        },
                    );
                    failure.get_or_insert(error);
                }
            }
        }
        let warnings = hearings.first().map(|(_, it)| it.game.warnings().to_vec());
        let tests = hearings.iter().map(|(_, it)| it.claims.len() as u64);
        let meter = self.monitor.meter(tests.sum(), "claims");
        let hold = |(index, hearing)| (index, Judgement::hold(hearing, effort, &meter));
        for (index, judgement) in hearings.into_par_iter().map(hold).collect::<Vec<_>>() {
            judged.add(index, judgement?);
        }
        Ok(Outcome {
            judged,
            failure: failure.filter(|_| warnings.is_none()),
            warnings: warnings.unwrap_or_default(),
        })
    }
}

struct Outcome {
    judged: Judged,
    /// Those of the first reading that loads.
    warnings: Vec<Diagnostic>,
    /// What is wrong with the first, if none does.
    failure: Option<Error>,
}

fn no_evidence(game: &str) -> Diagnostic {
    Diagnostic::error(
        "no-evidence",
        format!("there is no claim to put to `{game}`"),
    )
    .with_help(
        "write `(evidence \"Witness\" (claim \"Statement\" TEST)...)` in the game's file, in \
         `NAME.evidence` beside it, or in a file that `--evidence` names"
            .to_owned(),
    )
}
