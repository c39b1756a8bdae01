//! `krida export`

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::args::Reading;
use super::output::{Outcome, Output, print_json, print_verbatim, report};
use super::{Context, files};
use crate::export::export;

#[derive(Args)]
pub struct Export {
    /// A file; or else a shipped game; or else one of Ludii's (`ludii:NAME` looks only there)
    game: String,

    /// Fix an item of one of the game's options, and leave that option out; may be repeated
    #[arg(long = "option", value_name = "HEADING/ITEM")]
    options: Vec<String>,

    /// Fix every option as this ruleset has it
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,

    /// Write to this file, in place of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Exported {
    text: String,
}

impl Export {
    pub fn run(self, context: &Context) -> Outcome {
        let reading = Reading {
            options: self.options,
            ruleset: self.ruleset,
            ..Reading::default()
        };
        let mut warnings = Vec::new();
        let text = export(&self.game, &reading.loader(context), &mut warnings)?;
        report(&warnings);
        if let Some(path) = &self.output {
            files::write(path, &text)?;
        }
        match context.output {
            Output::Json => print_json(&Exported { text }),
            Output::Text if self.output.is_none() => print_verbatim(&text),
            Output::Text => {}
        }
        Ok(())
    }
}
