//! The scholar's tools. The page stops one by ending its worker.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use krida::agents::Builtin;
use krida::analysis::{self, ClaimVerdict, Progress, Verdict, Verification};
use krida::{Loader, Position, Reading, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::draft::Draft;

/// What a search may hold, within a worker's memory.
const MEMORY: usize = 400 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, total: f64, unit: &str);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Study {
    tool: Tool,
    options: Vec<String>,
    games: u64,
    agent: String,
    seed: u64,
    all_readings: bool,
    /// What to compare it with: `rulesets`, `readings`, or `game:` and the name of another.
    with: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Tool {
    Simulate,
    Compare,
    Verify,
}

pub fn run(study: Study, draft: &Draft, loader: &Loader) -> Result<Value> {
    let (whole, agent) = (draft.find(loader)?, study.agent.parse::<Builtin>()?);
    let chosen = study.options.iter().fold(whole.clone(), Reading::option);
    match study.tool {
        Tool::Simulate => {
            let request = analysis::simulate(&chosen.load()?).agent(agent);
            let request = request.games(study.games).seed(study.seed);
            Ok(json!({ "result": request.watch(watch()).run()? }))
        }
        Tool::Compare => {
            let request = match study.with.strip_prefix("game:") {
                Some(other) => analysis::compare([chosen, draft.loader(loader).find(other)?]),
                None if study.with == "rulesets" => analysis::compare([whole]).all_rulesets(),
                None => analysis::compare([chosen]).all_readings(),
            };
            let request = request.agent(agent).games(study.games).seed(study.seed);
            let found = request.watch(watch()).run()?;
            Ok(json!({ "result": found, "html": found.html()?, "csv": found.csv()? }))
        }
        Tool::Verify => {
            let request = analysis::verify(chosen).all_readings(study.all_readings);
            let found = request
                .memory(MEMORY)
                .seed(study.seed)
                .watch(watch())
                .run()?;
            let (html, csv, exhibits) = (found.html()?, found.csv()?, exhibits(&found));
            Ok(json!({ "result": found, "html": html, "csv": csv, "exhibits": exhibits }))
        }
    }
}

pub fn solve(position: &Position) -> Result<Value> {
    let found = analysis::solve(position)
        .memory(MEMORY)
        .watch(watch())
        .run()?;
    Ok(json!({ "result": found, "verdict": found.verdict() }))
}

/// For each claim, the way to its first counterexample, if the board can be set out so.
fn exhibits(found: &Verification) -> Vec<Option<Value>> {
    let is_exhibit = |it: &&ClaimVerdict| {
        it.verdict == Verdict::Refuted
            && it.position.is_some()
            && (it.from_start || it.opening.is_some())
    };
    let exhibit = |claim: usize| {
        found.readings.iter().find_map(|reading| {
            let it = reading.claims.get(claim).filter(is_exhibit)?;
            Some(json!({ "options": reading.options, "opening": it.opening, "moves": it.moves }))
        })
    };
    let claims = found.readings.first().map_or(0, |it| it.claims.len());
    (0..claims).map(exhibit).collect()
}

fn watch() -> impl Fn(Progress) -> ControlFlow<()> + Send + Sync {
    let told = AtomicU64::new(u64::MAX);
    move |Progress {
              done, total, unit, ..
          }| {
        if told.swap(done, Ordering::Relaxed) != done {
            report_progress(done as f64, total as f64, unit);
        }
        ControlFlow::Continue(())
    }
}
