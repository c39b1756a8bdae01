//! The statistics of many games.

use std::ops::ControlFlow;

use krida_agents::{Agent, Strategy};
use krida_game::Game;
use krida_syntax::diagnostic::Result;

use crate::precision::{Precision, batches};
use crate::progress::{Monitor, Progress};
use crate::seating::{Contender, seated};
use crate::series::Series;
use crate::statistics::Statistics;
use crate::tally::Tally;

/// The work that examining games may take, in moves listed: about a tenth of a second.
const BUDGET: u64 = 2_500_000;
const POSITION_COST: u64 = 10;
const FEWEST_EXAMINED: u64 = 20;

/// The sample grows by one for so many games, so that its intervals go on narrowing.
const ONE_MORE_IN: u64 = 4096;

/// Plays many games, and gives their statistics. A seed gives the same on any number of threads.
///
/// ```
/// use krida::agents::Builtin;
/// use krida::analysis::{Metric, simulate};
///
/// let game = krida::Game::load("tic-tac-toe")?;
/// let strong: Builtin = "alphabeta:4".parse()?;
/// let statistics = simulate(&game).agent(strong).agent(Builtin::random()).games(20).run()?;
/// assert!(statistics.wins[0] > 15 && statistics.metrics[&Metric::Moves].mean < 9.0);
/// # Ok::<(), krida::Error>(())
/// ```
pub fn simulate<'a>(game: &Game) -> Simulate<'a> {
    Simulate {
        game: game.clone(),
        agents: Vec::new(),
        games: 1000,
        precision: None,
        seed: 0,
        examines_all: false,
        monitor: Monitor::default(),
    }
}

/// How to [`simulate`].
#[must_use]
pub struct Simulate<'a> {
    game: Game,
    agents: Vec<Contender>,
    games: u64,
    precision: Option<f64>,
    seed: u64,
    examines_all: bool,
    monitor: Monitor<'a>,
}

impl<'a> Simulate<'a> {
    /// Seats an agent: one for all seats, or else one for each in turn. The default plays at random.
    pub fn agent(mut self, agent: impl Agent + Clone + Send + Sync + 'static) -> Self {
        self.agents.push(Contender::of(agent));
        self
    }

    /// How many games to play. The default is 1,000, and the least is 1.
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

    /// Follows every game move by move, as `compare` does. By default, a long
    /// series between random agents has only a [sample](Statistics::examined) followed.
    pub fn examine_all(mut self, examines_all: bool) -> Self {
        self.examines_all = examines_all;
        self
    }

    /// Follows it, and may stop it: see [`Progress`]. The result is then of the games so far.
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

    /// Plays them.
    ///
    /// # Errors
    ///
    /// If the agents do not fit the seats, or the rules or an agent fail.
    pub fn run(self) -> Result<Statistics> {
        let series = Series {
            agents: seated(
                &self.agents,
                Contender::Builtin(Strategy::Random),
                &self.game,
            )?,
            game: self.game,
            seed: self.seed,
        };
        let precision = self.precision.map(Precision::new).transpose()?;
        let games = (self.games).min(precision.map_or(u64::MAX, Precision::most_games));
        let meter = self.monitor.meter(games, "games");
        let is_sampled = !self.examines_all
            && games > FEWEST_EXAMINED
            && series.agents.iter().all(Contender::is_random);
        let examined = if is_sampled {
            sample_size(&series) + games / ONE_MORE_IN
        } else {
            games
        };
        let run = |games| Result::<_>::Ok(series.run(games, examined, || (), &meter)?.0);
        let Some(precision) = precision else {
            return Ok(Statistics::new(&series, &run(0..games)?));
        };
        let mut tally = Tally::default();
        for batch in batches(games, Some(precision)) {
            tally = tally.merge(run(batch)?);
            if precision.is_met_by(&tally) || meter.add(0).is_break() {
                break;
            }
        }
        Ok(Statistics::new(&series, &tally))
    }
}

/// How many games can be examined within the budget. It follows from the rules, and not from the
/// seed or the clock.
fn sample_size(series: &Series) -> u64 {
    let pilot = Series {
        game: series.game.clone(),
        agents: series.agents.clone(),
        seed: u64::MAX,
    };
    let (mut m, mut games, mut cost) = (series.game.machine(), 0, 0);
    while cost < BUDGET / 50 {
        // A fault is for the series itself to meet.
        let Ok(course) = pilot.play(games, None, &mut m, &mut (), &|| false) else {
            return u64::MAX / 2;
        };
        cost += course.legal_moves + POSITION_COST * (1 + u64::from(m.state.turn.all_moves()));
        games += 1;
    }
    (BUDGET * games / cost).max(FEWEST_EXAMINED)
}

#[cfg(test)]
mod tests {
    use krida_game::Loader;

    use super::*;
    use crate::statistics::Metric;

    fn at_random(game: Game, seed: u64) -> Series {
        Series {
            agents: vec![Contender::Builtin(Strategy::Random); game.players()],
            game,
            seed,
        }
    }

    #[test]
    fn shards_that_were_saved_merge_into_the_whole() {
        let series = at_random(Game::load("caturvimsati").unwrap(), 5);
        let saved = |games| {
            let json = serde_json::to_string(
                &series
                    .run(games, 25, || (), &Monitor::default().meter(0, "games"))
                    .unwrap()
                    .0,
            )
            .unwrap();
            serde_json::from_str::<Tally>(&json).unwrap()
        };
        let merged = saved(21..30).merge(saved(0..8)).merge(saved(8..21));
        assert_eq!(merged, saved(0..30));
    }

    #[test]
    fn a_long_series_is_examined_in_part_and_has_the_same_statistics() {
        // The rule yields the winning site three times, and the other two once.
        let text = r#"(game "Loaded" (players 2) (equipment {(board (rectangle 1 3)) (piece "Disc" Each)})
        (rules (play (or {(move Add (to (sites Empty))) (move Add (to 0)) (move Add (to 0))}))
               (end (if (= (last To) 0) (result Mover Win) ))))"#;
        let game = Loader::new().parse("loaded", text).unwrap();
        let found = simulate(&game).games(400_000).run().unwrap();
        assert!(
            (1000..200_000).contains(&found.examined),
            "{}",
            found.examined
        );
        let (rate, branching) = (found.win_rates[0], found.metrics[&Metric::Branching]);
        assert!((rate.mean - 2.0 / 3.0).abs() < 0.003, "{rate:?}");
        assert!((branching.mean - 2.5).abs() < 0.01, "{branching:?}");
        let whole = simulate(&game)
            .games(200_000)
            .examine_all(true)
            .run()
            .unwrap();
        assert_eq!(whole.examined, 200_000);
    }

    #[test]
    fn intervals_that_are_stopped_for_their_precision_still_cover_the_truth() {
        for sites in [2_u32, 5, 12, 40] {
            // The first player wins on one of the sites, and loses on any other.
            let text = format!(
                r#"(game "Chance" (players 2) (equipment {{(board (rectangle 1 {sites}))}})
                (rules (play (move Select (from (sites Board))))
                    (end {{(if (= (last To) 0) (result P1 Win)) (if True (result P2 Win))}})))"#
            );
            let (game, mut covered) = (Loader::new().parse("chance", &text).unwrap(), 0);
            for seed in 0..600 {
                let request = simulate(&game).seed(seed).examine_all(true);
                let found = request.games(u64::MAX).precision(0.04).run().unwrap();
                let rate = found.win_rates[0];
                assert!(rate.high - rate.low <= 0.08 && (sites < 12 || found.games < 400));
                covered += u32::from((rate.low..=rate.high).contains(&(1.0 / f64::from(sites))));
            }
            assert!(covered >= 555, "{sites}: {covered} of 600");
        }
    }

    #[test]
    fn intervals_cover_the_truth_19_times_in_20() {
        // Whoever takes the marked one of nine sites wins: it is equally likely at each move.
        let text = r#"(game "Lottery" (players 2)
            (equipment {(board (square 3)) (piece "Disc" Each)})
            (rules
                (play (move Add (to (sites Empty))))
                (end (if (= (last To) 0) (result Mover Win)))))"#;
        let game = Loader::new().parse("lottery", text).unwrap();
        let truths = [5.0 / 9.0, 5.0 / 9.0, 5.0, 5.0 / 9.0, 7.0];
        let mut covered = [0; 5];
        for seed in 0..1000 {
            let found = simulate(&game).seed(seed).games(60).run().unwrap();
            let estimates = [
                found.win_rates[0],
                found.metrics[&Metric::AdvantageP1],
                found.metrics[&Metric::Moves],
                found.metrics[&Metric::Coverage],
                found.metrics[&Metric::Branching],
            ];
            for ((covered, estimate), truth) in covered.iter_mut().zip(estimates).zip(truths) {
                *covered += u32::from((estimate.low..=estimate.high).contains(&truth));
            }
        }
        let is_near_950 = |count| (925..=975).contains(count);
        assert!(covered.iter().all(is_near_950), "{covered:?}");
    }
}
