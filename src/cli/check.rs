//! `krida check`

use clap::Args;
use serde::Serialize;

use super::Context;
use super::args::Reading;
use super::output::{Failure, Outcome, Output, report};
use crate::evidence::Case;
use crate::lint::{self, Depth};
use crate::{Diagnostic, Loader, Severity};

#[derive(Args)]
pub struct Check {
    /// Files, shipped games, or games of Ludii's library
    #[arg(required = true, value_name = "GAME")]
    games: Vec<String>,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Default, Serialize)]
struct Findings {
    diagnostics: Vec<Diagnostic>,
    /// The games that have no error.
    passed: Vec<String>,
    failed: Vec<String>,
}

impl Check {
    pub fn run(self, context: &Context) -> Outcome {
        let loader = self.reading.loader(context);
        let mut findings = Findings::default();
        for game in self.games {
            let diagnostics = examine(&game, &loader);
            if context.output == Output::Text {
                report(&diagnostics);
            }
            let has_error = diagnostics
                .iter()
                .any(|found| found.severity() == Severity::Error);
            if has_error {
                &mut findings.failed
            } else {
                &mut findings.passed
            }
            .push(game);
            findings.diagnostics.extend(diagnostics);
        }
        context.output.emit(&findings, Findings::summary);
        if findings.failed.is_empty() {
            Ok(())
        } else {
            Err(Failure::Reported)
        }
    }
}

fn examine(game: &str, loader: &Loader) -> Vec<Diagnostic> {
    match Case::open(game, &[], Vec::new(), loader) {
        Ok(case) => lint::examine(&case, loader, Depth::Playing).diagnostics,
        Err(error) => error.diagnostics().to_vec(),
    }
}

impl Findings {
    fn summary(&self) -> String {
        let count = |severity, noun| {
            let count = self
                .diagnostics
                .iter()
                .filter(|found| found.severity() == severity)
                .count();
            match count {
                0 => format!("no {noun}s"),
                1 => format!("1 {noun}"),
                _ => format!("{count} {noun}s"),
            }
        };
        let subject = match (&self.passed[..], &self.failed[..]) {
            ([only], []) | ([], [only]) => only.clone(),
            (passed, failed) => format!(
                "{} of {} games load",
                passed.len(),
                passed.len() + failed.len()
            ),
        };
        format!(
            "{subject}: {}, {}",
            count(Severity::Error, "error"),
            count(Severity::Warning, "warning")
        )
    }
}
