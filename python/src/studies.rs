//! The analyses that play many games, or that can be shared out in shards.
//!
//! Each takes the arguments of its function in `krida/_studies.py`, as one dictionary.

use std::collections::BTreeMap;
use std::path::PathBuf;

use krida::analysis::{
    self, Compare, Merged, Reconstruct, Renaming, Shard, Share, Simulate, Verify,
};
use pyo3::prelude::*;

use crate::agent::{Contender, Function};
use crate::convert::{Found, OrRaise, misuse, warn};
use crate::game::Game;
use crate::reading::Reading;
use crate::work::{Link, Work};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Series {
    games: u64,
    precision: Option<f64>,
    seed: u64,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Sweep {
    all_readings: bool,
    all_rulesets: bool,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Evidence {
    evidence: Vec<String>,
    rename: BTreeMap<String, String>,
    budget: u64,
    seed: u64,
}

/// What a study needs besides its own arguments.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Errand {
    command: String,
    #[pyo3(from_py_with = share)]
    shard: Option<Share>,
}

fn share(given: &Bound<PyAny>) -> PyResult<Option<Share>> {
    let parse = |(index, count): (i64, i64)| format!("{index}/{count}").parse().map_err(misuse);
    given
        .extract::<Option<_>>()?
        .map(parse)
        .transpose()
        .or_raise()
}

impl Evidence {
    fn renamings(&self) -> krida::Result<Vec<Renaming>> {
        let renamings = self
            .rename
            .iter()
            .map(|(old, new)| format!("{old}={new}").parse().map_err(misuse));
        Ok(renamings.collect::<Result<_, _>>()?)
    }
}

/// A function has one thread unless more are asked for, since it may keep state.
fn agents_and_work(arguments: &Bound<PyAny>) -> PyResult<(Vec<Contender>, Work)> {
    let agents: Vec<Contender> = arguments.get_item("agents")?.extract()?;
    let mut work: Work = arguments.extract()?;
    if agents
        .iter()
        .any(|it| matches!(it, Contender::Function(..)))
    {
        work.threads.get_or_insert(1);
    }
    Ok((agents, work))
}

#[pyfunction]
pub fn simulate(game: &Game, arguments: &Bound<PyAny>) -> PyResult<Found> {
    let (game, series): (_, Series) = (game.game.clone(), arguments.extract()?);
    let examines_all = arguments.get_item("examine_all")?.extract()?;
    let (agents, work) = agents_and_work(arguments)?;
    work.run(arguments.py(), move |link| {
        let request = (analysis::simulate(&game).games(series.games))
            .seed(series.seed)
            .examine_all(examines_all)
            .watch(link.watch())
            .abandon_when(link.stop());
        let request = (series.precision.into_iter()).fold(request, Simulate::precision);
        let request = agents.into_iter().fold(request, |request, it| match it {
            Contender::Builtin(agent) => request.agent(agent),
            Contender::Program(agent) => request.agent(agent),
            Contender::Function(name, it) => request.agent(Function::new(name, it, link)),
        });
        Found::of("simulate", &request.run()?)
    })
}

/// What `compare` and `ladder` have in common.
struct Field {
    readings: Vec<krida::Reading>,
    series: Series,
    sweep: Sweep,
}

impl Field {
    fn new(readings: &[PyRef<Reading>], arguments: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self {
            readings: readings.iter().map(|it| it.0.clone()).collect(),
            series: arguments.extract()?,
            sweep: arguments.extract()?,
        })
    }

    fn request(self, link: &Link) -> krida::Result<Compare<'static>> {
        let request = (analysis::compare(self.readings).games(self.series.games))
            .seed(self.series.seed)
            .watch(link.watch())
            .abandon_when(link.stop());
        let request = (self.series.precision.into_iter()).fold(request, Compare::precision);
        match (self.sweep.all_readings, self.sweep.all_rulesets) {
            (true, true) => Err(misuse("choose `all_readings` or `all_rulesets`, not both").into()),
            (true, _) => Ok(request.all_readings()),
            (_, true) => Ok(request.all_rulesets()),
            _ => Ok(request),
        }
    }
}

#[pyfunction]
pub fn compare(readings: Vec<PyRef<Reading>>, arguments: &Bound<PyAny>) -> PyResult<Found> {
    let (field, errand): (_, Errand) = (Field::new(&readings, arguments)?, arguments.extract()?);
    let (agents, work) = agents_and_work(arguments)?;
    let (found, warnings) = work.run(arguments.py(), move |link| {
        let request = (agents.into_iter()).fold(field.request(link)?, |request, it| match it {
            Contender::Builtin(agent) => request.agent(agent),
            Contender::Program(agent) => request.agent(agent),
            Contender::Function(name, it) => request.agent(Function::new(name, it, link)),
        });
        let study = request.load()?.command(errand.command);
        let found = match errand.shard {
            Some(share) => part(&study.shard(share)?),
            None => whole(Merged::Comparison(study.run()?))?,
        };
        Ok((found, study.warnings()))
    })?;
    warn(arguments.py(), &warnings).map(|()| found)
}

#[pyfunction]
pub fn ladder(readings: Vec<PyRef<Reading>>, arguments: &Bound<PyAny>) -> PyResult<Found> {
    let (field, errand): (_, Errand) = (Field::new(&readings, arguments)?, arguments.extract()?);
    let lowest: String = arguments.get_item("agent")?.extract()?;
    let rungs = arguments.get_item("rungs")?.extract()?;
    (arguments.extract::<Work>()?).run(arguments.py(), move |link| {
        let study = field.request(link)?.claims(false).load()?;
        let ladder = study
            .command(errand.command)
            .ladder(lowest.parse()?, rungs)?;
        match errand.shard {
            Some(share) => Ok(part(&ladder.shard(share)?)),
            None => whole(Merged::Ladder(ladder.run()?)),
        }
    })
}

#[pyfunction]
pub fn verify(reading: &Reading, arguments: &Bound<PyAny>) -> PyResult<Found> {
    let (heard, errand): (Evidence, Errand) = (arguments.extract()?, arguments.extract()?);
    let all_readings = arguments.get_item("all_readings")?.extract()?;
    let (reading, memory) = (reading.0.clone(), crate::analysis::memory(arguments)?);
    (arguments.extract::<Work>()?).run(arguments.py(), move |link| {
        let request = (analysis::verify(reading).all_readings(all_readings))
            .positions(heard.budget)
            .memory(memory)
            .seed(heard.seed)
            .command(errand.command)
            .watch(link.watch());
        let request = heard.renamings()?.into_iter().fold(request, Verify::rename);
        let request = heard.evidence.into_iter().fold(request, Verify::evidence);
        match errand.shard {
            Some(_) if !all_readings => Err(misuse("a shard needs `all_readings`").into()),
            Some(share) => Ok(part(&request.shard(share)?)),
            None => whole(Merged::Verification(request.run()?)),
        }
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Search {
    witness: Vec<String>,
    donors: Vec<PathBuf>,
    exclude: Vec<String>,
    top: usize,
}

#[pyfunction]
pub fn reconstruct(reading: &Reading, arguments: &Bound<PyAny>) -> PyResult<Found> {
    let (heard, errand): (Evidence, Errand) = (arguments.extract()?, arguments.extract()?);
    let (reading, search): (_, Search) = (reading.0.clone(), arguments.extract()?);
    (arguments.extract::<Work>()?).run(arguments.py(), move |link| {
        let request = (analysis::reconstruct(reading).top(search.top))
            .budget(heard.budget)
            .seed(heard.seed)
            .command(errand.command)
            .watch(link.watch());
        let request = (heard.renamings()?.into_iter()).fold(request, Reconstruct::rename);
        let request = (heard.evidence.into_iter()).fold(request, Reconstruct::evidence);
        let request = (search.witness.into_iter()).fold(request, Reconstruct::witness);
        let request = search.donors.into_iter().fold(request, Reconstruct::donors);
        let request = (search.exclude.into_iter()).fold(request, Reconstruct::exclude);
        match errand.shard {
            Some(share) => Ok(part(&request.shard(share)?)),
            None => whole(Merged::Reconstruction(request.run()?)),
        }
    })
}

/// Each shard comes as its name and the bytes of its file.
#[pyfunction]
pub fn merge(py: Python, shards: Vec<(String, Vec<u8>)>) -> PyResult<Found> {
    Work::default().run(py, move |_| {
        let shards = shards
            .iter()
            .map(|(name, it)| (&**name, Shard::read(name, it)));
        whole(analysis::merge(shards)?)
    })
}

fn part(shard: &Shard) -> Found {
    Found {
        kind: "shard",
        json: shard.to_json(),
        ..Found::default()
    }
}

fn whole(study: Merged) -> krida::Result<Found> {
    let (found, html, csv) = match study {
        Merged::Comparison(it) => (Found::of("compare", &it), it.html(), it.csv()),
        Merged::Ladder(it) => (Found::of("ladder", &it), it.html(), it.csv()),
        Merged::Verification(it) => (Found::of("verify", &it), it.html(), it.csv()),
        Merged::Reconstruction(it) => (Found::of("reconstruct", &it), it.html(), it.csv()),
    };
    Ok(Found {
        html: Some(html?),
        csv: Some(csv?),
        ..found?
    })
}
