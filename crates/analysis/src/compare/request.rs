//! Comparing, as users ask for it.

use std::ops::ControlFlow;

use krida_agents::{Agent, Strategy};
use krida_game::{Game, Loader, Reading};
use krida_syntax::diagnostic::{Diagnostic, Error, Result};

use super::study::{Counts, Design, Entrant};
use super::{Comparison, Played, Skipped};
use crate::precision::{Precision, batches};
use crate::progress::{Meter, Monitor, Progress, go_on, interrupted};
use crate::seating::{Contender, seated};
use crate::series::Series;
use crate::share::Share;
use crate::verify::{ClaimVerdict, Judged, verify};

/// Every pair is tested, and more than this would be too many to read.
const MOST_READINGS: usize = 500;

/// What each search of a claim may examine. `verify` goes further.
pub const CLAIM_BUDGET: u64 = 2_000;

/// Sets the statistics of some [`Game`]s or [`Reading`]s side by side, and tests their differences.
///
/// ```
/// let game = krida::Game::load("caturvimsati")?;
/// let comparison = krida::analysis::compare([&game]).all_rulesets().games(50).run()?;
/// assert_eq!(comparison.readings.len(), game.rulesets().len());
/// assert!(comparison.html()?.contains("<svg"));
/// # Ok::<(), krida::Error>(())
/// ```
pub fn compare<'a>(readings: impl IntoIterator<Item = impl Into<Reading>>) -> Compare<'a> {
    Compare {
        sources: readings.into_iter().map(Into::into).collect(),
        sweep: |reading| Ok(vec![reading.clone()]),
        hears_claims: true,
        agents: Vec::new(),
        games: 1000,
        precision: None,
        seed: 0,
        monitor: Monitor::default(),
    }
}

/// How to [`compare`].
#[must_use]
pub struct Compare<'a> {
    sources: Vec<Reading>,
    /// The readings that each source stands for.
    sweep: fn(&Reading) -> Result<Vec<Reading>>,
    hears_claims: bool,
    agents: Vec<Contender>,
    games: u64,
    precision: Option<f64>,
    seed: u64,
    monitor: Monitor<'a>,
}

impl<'a> Compare<'a> {
    /// Compares every choice of the options that are still open.
    pub fn all_readings(mut self) -> Self {
        self.sweep = |reading| reading.readings_up_to(MOST_READINGS);
        self
    }

    /// Compares every ruleset that can be played.
    pub fn all_rulesets(mut self) -> Self {
        self.sweep = Reading::under_each_ruleset;
        self
    }

    /// Whether to put each reading's evidence to it too, for the report. The default is to.
    pub fn claims(mut self, hears_claims: bool) -> Self {
        self.hears_claims = hears_claims;
        self
    }

    /// Seats an agent: one for all seats, or else one for each in turn. The default plays at random.
    pub fn agent(mut self, agent: impl Agent + Clone + Send + Sync + 'static) -> Self {
        self.agents.push(Contender::of(agent));
        self
    }

    /// How many games to play of each reading. The default is 1,000, and the least is 1.
    pub fn games(mut self, games: u64) -> Self {
        self.games = games.max(1);
        self
    }

    /// Stops short of its games once every share is known to within about `margin`, such as 0.01.
    pub fn precision(mut self, margin: f64) -> Self {
        self.precision = Some(margin);
        self
    }

    /// The seed of every random choice. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Follows it, and may stop it: see [`Progress`]. The result is then of the games that
    /// every reading has had. If there are none, or it is a shard, that is an error.
    pub fn watch(mut self, watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a) -> Self {
        self.monitor.watch = Box::new(watch);
        self
    }

    /// Gives up with an error soon after `stop` says so, even in the middle of a game.
    /// It is asked often, and from any thread.
    pub fn abandon_when(mut self, stop: impl Fn() -> bool + Send + Sync + 'a) -> Self {
        self.monitor.abandon = Box::new(stop);
        self
    }

    /// Loads the readings, and plays them.
    ///
    /// # Errors
    ///
    /// As for [`Self::load`] and [`Study::run`].
    pub fn run(self) -> Result<Comparison> {
        self.load()?.run()
    }

    /// Only loads them. Those that do not load are skipped, and are named in the results.
    ///
    /// # Errors
    ///
    /// If none of a game's does, there are none or more than 500, or the agents do not fit the seats.
    pub fn load(self) -> Result<Study<'a>> {
        let precision = self.precision.map(Precision::new).transpose()?;
        let by_source = self.sources.iter().map(self.sweep);
        let by_source = by_source.collect::<Result<Vec<_>>>()?;
        let count: usize = by_source.iter().map(Vec::len).sum();
        check_count(count)?;
        let meter = self.monitor.meter(count as u64, "readings loaded");
        let (mut entrants, mut skipped) = (Vec::new(), Vec::new());
        for readings in by_source {
            let (earlier, mut first_error) = (entrants.len(), None);
            for reading in readings {
                match reading.load() {
                    Ok(game) => entrants.push(self.enter(game, entrants.len())?),
                    Err(error) => {
                        skipped.push(skip(&reading, &error));
                        first_error.get_or_insert(error);
                    }
                }
                meter.tick_or_fail()?;
            }
            if let Some(error) = first_error.filter(|_| entrants.len() == earlier) {
                return Err(error);
            }
        }
        Ok(Study {
            design: Design {
                krida: env!("CARGO_PKG_VERSION").to_owned(),
                command: String::new(),
                games: (self.games).min(precision.map_or(u64::MAX, Precision::most_games)),
                seed: self.seed,
                readings: entrants.iter().map(Entrant::subject).collect(),
                skipped,
            },
            entrants,
            precision,
            hears_claims: self.hears_claims,
            monitor: self.monitor,
        })
    }

    /// The reading that has so many before it.
    fn enter(&self, game: Game, earlier: usize) -> Result<Entrant> {
        let reading = game.reading();
        Ok(Entrant {
            source: reading.name().to_owned(),
            ruleset: reading.chosen_ruleset().map(str::to_owned),
            traced: game.twin(Loader::traced)?,
            series: Series {
                agents: seated(&self.agents, Contender::Builtin(Strategy::Random), &game)?,
                game,
                seed: self.seed.wrapping_add(earlier as u64),
            },
        })
    }
}

/// Readings that are loaded, and ready to be played here or in [shards](crate::shard::merge).
pub struct Study<'a> {
    design: Design,
    entrants: Vec<Entrant>,
    precision: Option<Precision>,
    hears_claims: bool,
    monitor: Monitor<'a>,
}

impl Study<'_> {
    /// The readings that loaded. There is at least one.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.entrants.iter().map(|entrant| &entrant.series.game)
    }

    /// Their warnings, each once however many readings have it.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut distinct = Vec::<Diagnostic>::new();
        for warning in self.games().flat_map(Game::warnings) {
            let is_same = |other: &Diagnostic| {
                other.message() == warning.message() && other.location() == warning.location()
            };
            if !distinct.iter().any(is_same) {
                distinct.push(warning.clone());
            }
        }
        distinct
    }

    /// Says what repeats the study, for its report. All its shards have to say the same.
    #[must_use]
    pub fn command(mut self, command: impl Into<String>) -> Self {
        self.design.command = command.into();
        self
    }

    /// Plays all its games.
    ///
    /// # Errors
    ///
    /// If the rules or an agent fail, or it is stopped before it has anything to tell.
    pub fn run(&self) -> Result<Comparison> {
        Ok(Comparison::new(self.play_until_done()?)?)
    }

    /// The same readings, each once for every pair of agents: one for the first seat, and one for the others.
    pub(crate) fn paired(mut self, pairs: &[[Strategy; 2]]) -> Self {
        let pairings =
            (self.entrants.iter()).flat_map(|it| pairs.iter().map(move |pair| (it, pair)));
        let enter = |((entrant, pair), earlier): ((&Entrant, &[Strategy; 2]), u64)| {
            let (game, agent) = (&entrant.series.game, |seat: usize| pair[seat.min(1)]);
            Entrant {
                source: entrant.source.clone(),
                ruleset: entrant.ruleset.clone(),
                traced: entrant.traced.clone(),
                series: Series {
                    game: game.clone(),
                    agents: (0..game.players())
                        .map(agent)
                        .map(Contender::Builtin)
                        .collect(),
                    seed: self.design.seed.wrapping_add(earlier),
                },
            }
        };
        self.entrants = pairings.zip(0..).map(enter).collect();
        self.design.readings = self.entrants.iter().map(Entrant::subject).collect();
        self.hears_claims = false;
        self
    }

    /// Whether it can be played in shares that make one study.
    pub(crate) fn check_shareable(&self) -> Result<(), Diagnostic> {
        let mut agents = self.entrants.iter().flat_map(|it| &it.series.agents);
        let message = if agents.any(Contender::is_timed) {
            "an agent with a time is stronger on a faster machine, so its shards \
                would not be of one study: give it a count, as in `uct:1000`"
        } else if self.precision.is_some() {
            "a shard cannot know how precise the whole study is: give a number of games"
        } else {
            return Ok(());
        };
        Err(Diagnostic::error("usage", message))
    }

    pub(crate) fn play(&self, share: Share) -> Result<Played> {
        let games = share.of(self.design.games);
        let meter = self.meter(games.end - games.start);
        let counts = self.design.play(&self.entrants, games, &meter)?;
        self.played(share, counts.ok_or_else(interrupted)?)
    }

    /// Plays all the games, or as many as its precision or its watcher asks for.
    pub(crate) fn play_until_done(&self) -> Result<Played> {
        let meter = self.meter(self.design.games);
        let (mut sums, mut games) = (vec![Counts::default(); self.entrants.len()], 0);
        for batch in batches(self.design.games, self.precision) {
            let Some(counts) = self.design.play(&self.entrants, batch.clone(), &meter)? else {
                break;
            };
            sums = (sums
                .into_iter()
                .zip(counts)
                .map(|(sum, more)| sum.merge(more)))
            .collect();
            games = batch.end;
            if (self.precision).is_some_and(|it| sums.iter().all(|sum| it.is_met_by(&sum.tally))) {
                break;
            }
        }
        if games == 0 {
            return Err(interrupted().into());
        }
        let mut played = self.played(Share::WHOLE, sums)?;
        played.study.games = games;
        Ok(played)
    }

    fn meter(&self, games_each: u64) -> Meter<'_> {
        let total = games_each.saturating_mul(self.entrants.len() as u64);
        self.monitor.meter(total, "games")
    }

    fn played(&self, share: Share, counts: Vec<Counts>) -> Result<Played> {
        let heard = self
            .games()
            .filter(|_| self.hears_claims && share.index == 1);
        let claims_of = |game| go_on(&self.monitor.abandon).map(|()| self.claims_of(game));
        Ok(Played {
            share,
            study: self.design.clone(),
            counts,
            claims: heard.map(claims_of).collect::<Result<_, _>>()?,
        })
    }

    /// A game with no evidence has none. So has one whose evidence has a mistake, which `check` finds.
    fn claims_of(&self, game: &Game) -> Vec<ClaimVerdict> {
        let request = verify(game).positions(CLAIM_BUDGET).seed(self.design.seed);
        let judged = request.judge(Share::WHOLE).ok();
        judged.map(Judged::into_first_claims).unwrap_or_default()
    }
}

fn check_count(count: usize) -> Result<(), Diagnostic> {
    let message = match count {
        0 => "there is nothing to compare".to_owned(),
        1..=MOST_READINGS => return Ok(()),
        _ => format!(
            "there are {count} readings, and at most {MOST_READINGS} can be compared: \
             fix some options with --option"
        ),
    };
    Err(Diagnostic::error("usage", message))
}

fn skip(reading: &Reading, error: &Error) -> Skipped {
    Skipped {
        source: reading.name().to_owned(),
        ruleset: reading.chosen_ruleset().map(str::to_owned),
        options: reading.choices().to_vec(),
        reason: error.to_string(),
    }
}
