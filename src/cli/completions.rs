//! `krida completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use serde::Serialize;

use super::output::Outcome;
use super::{Cli, Context};

#[derive(Args)]
pub struct Completions {
    /// The shell that is to read the script
    shell: Shell,
}

#[derive(Serialize)]
struct Completion {
    script: String,
}

impl Completions {
    pub fn run(self, context: &Context) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "krida", &mut script);
        let script = String::from_utf8_lossy(&script).into_owned();
        (context.output).emit(&Completion { script }, |it| it.script.clone());
        Ok(())
    }
}
