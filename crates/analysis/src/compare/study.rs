//! What a study plays, and the playing of it.

use std::ops::Range;

use krida_board::Plan;
use krida_game::Game;
use krida_syntax::diagnostic::Result;
use serde::{Deserialize, Serialize};

use super::rules::WrittenRule;
use super::usage::{Usage, UsageCounter};
use crate::progress::Meter;
use crate::series::Series;
use crate::statistics::Setting;
use crate::tally::Tally;

/// All that the shards of one study have in common. It is enough to report on without the games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Design {
    /// The version that played it.
    pub krida: String,
    /// What repeats it.
    pub command: String,
    /// Of each reading.
    pub games: u64,
    pub seed: u64,
    pub readings: Vec<Subject>,
    pub skipped: Vec<Skipped>,
}

/// One reading of a study.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// The game, as it was named on the command line.
    pub source: String,
    pub ruleset: Option<String>,
    /// Of the expanded description, as in a saved game.
    pub sha256: String,
    pub setting: Setting,
    /// By tag.
    pub rules: Vec<WrittenRule>,
    pub board: Plan,
}

/// A reading that could not be played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    /// The game, as it was named.
    pub source: String,
    /// The one that was chosen.
    pub ruleset: Option<String>,
    /// The items that were.
    pub options: Vec<String>,
    /// What is wrong with it.
    pub reason: String,
}

impl Skipped {
    /// All that was chosen, in words.
    pub fn label(&self) -> String {
        let parts = [&self.source].into_iter().chain(&self.ruleset);
        Vec::from_iter(parts.chain(&self.options).map(String::as_str)).join(", ")
    }
}

/// What was counted in some games of one reading.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub tally: Tally,
    pub usage: Usage,
}

impl Counts {
    pub fn merge(self, other: Self) -> Self {
        Self {
            tally: self.tally.merge(other.tally),
            usage: self.usage.merge(other.usage),
        }
    }
}

/// A reading that is loaded, and ready to be played.
pub struct Entrant {
    pub source: String,
    pub ruleset: Option<String>,
    /// Its seed has to be its own: the tests take readings to be independent.
    pub series: Series,
    /// The same game, in the traced tier.
    pub traced: Game,
}

impl Entrant {
    pub fn subject(&self) -> Subject {
        let game = &self.series.game;
        Subject {
            source: self.source.clone(),
            ruleset: self.ruleset.clone(),
            sha256: game.fingerprint(),
            setting: Setting::of(&self.series),
            rules: WrittenRule::all_of(&self.traced),
            board: Plan::of(&game.rules().equipment.board),
        }
    }

    /// There are no counts if it is stopped before it has played them all.
    fn play(&self, games: Range<u64>, meter: &Meter) -> Result<Option<Counts>> {
        let counter = || UsageCounter::new(&self.traced);
        let (tally, counters) = self.series.run(games.clone(), games.end, counter, meter)?;
        let usages = counters.into_iter().map(|counter| counter.usage);
        let usage = usages.fold(Usage::default(), Usage::merge);
        Ok((tally.games == games.end - games.start).then_some(Counts { tally, usage }))
    }
}

impl Design {
    /// How its readings differ from another's, if they do.
    pub fn difference(&self, meant: &Self) -> Option<String> {
        let mut readings = self.readings.iter().zip(&meant.readings);
        match readings.find(|(own, other)| own != other) {
            Some((own, _)) => Some(format!(
                "it was played with another text of `{}`",
                own.source
            )),
            None => (self != meant).then(|| "it has other readings".to_owned()),
        }
    }

    /// Plays some games of each of `entrants`, which are this study's readings, unless it is stopped.
    pub fn play(
        &self,
        entrants: &[Entrant],
        games: Range<u64>,
        meter: &Meter,
    ) -> Result<Option<Vec<Counts>>> {
        let play = |((entrant, subject), number): ((&Entrant, &Subject), usize)| {
            if meter.add(0).is_break() {
                return Ok(None);
            }
            entrant.play(games.clone(), meter).map_err(|error| {
                let names = [
                    std::slice::from_ref(&subject.source),
                    &subject.setting.options,
                ];
                let reading = format!("in reading {number}: {}", names.concat().join(", "));
                error.first().clone().with_more_help(reading).into()
            })
        };
        let counts = entrants.iter().zip(&self.readings).zip(1..).map(play);
        counts.collect()
    }
}
