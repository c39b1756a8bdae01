//! Puts evidence to the readings of a game.

mod agreement;
mod circuits;
mod conflicts;
mod examiner;
mod finding;
mod judge;
mod judged;
mod replays;
mod report;
mod request;
mod retrial;
mod search;
mod share;
mod stage;
mod statistic;
#[cfg(test)]
mod tests;
mod value;

use krida_agents::Stop;
use krida_syntax::diagnostic::Result;
use rayon::prelude::*;

pub use self::finding::{Finding, Verdict};
pub(crate) use self::judge::judge;
pub(crate) use self::judged::Judged;
pub(crate) use self::replays::Replays;
pub use self::report::{
    Agreement, ClaimVerdict, Counterexample, ReadingVerdicts, Unloaded, Verification,
};
pub use self::request::{Verify, verify};
pub(crate) use self::stage::Stage;
use crate::evidence::{Claim, Hearing};
use crate::progress::Meter;

/// What each search may spend.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// With none, only the tests that need no search are made.
    pub positions: u64,
    /// In bytes.
    pub memory: usize,
    pub seed: u64,
    /// A search that it stops is an error.
    pub stop: Stop<'a>,
}

/// One reading, with a finding for each claim.
pub struct Judgement {
    pub hearing: Hearing,
    pub findings: Vec<Finding>,
}

impl Judgement {
    /// Judges the claims on the threads of rayon's current pool.
    pub fn hold(hearing: Hearing, effort: Effort, meter: &Meter) -> Result<Self> {
        let stop = &|| meter.add(0).is_break();
        let effort = Effort { stop, ..effort };
        let judge = |claim: &Claim| {
            meter.tick_or_fail()?;
            let stage = Stage::start(claim.own_game.as_ref().unwrap_or(&hearing.game))?;
            judge(&claim.test, &stage, effort)
        };
        // Gathered first, so that the failure that is reported does not depend on the threads.
        let findings: Vec<_> = hearing.claims.par_iter().map(judge).collect();
        Ok(Self {
            findings: findings.into_iter().collect::<Result<_>>()?,
            hearing,
        })
    }
}
