//! The command line, with one file for each command. It is no part of the library's interface.

mod about;
mod args;
mod bench;
mod check;
mod compare;
mod completions;
mod diff;
mod doc;
mod engine;
mod export;
mod files;
mod fmt;
mod interrupt;
mod ladder;
mod lead;
mod list;
mod lsp;
mod merge;
mod new;
mod output;
mod outputs;
mod perft;
mod play;
mod progress;
mod reconstruct;
mod reopen;
mod repeat;
mod replay;
mod run_args;
mod search;
mod serve;
mod shell;
mod show;
mod simulate;
mod solve;
mod study;
mod table;
mod verify;
mod why;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, Subcommand};
use krida::Loader;

use self::output::{Failure, Output, note};

/// Runs board games straight from their descriptions, written in Ludii's language.
#[derive(Parser)]
#[command(
    name = "krida",
    version,
    after_help = "To begin: krida play caturvimsati"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print the result, or the failure, as one JSON object
    #[arg(long, global = true)]
    json: bool,

    /// Your own Ludii.jar, or a folder of its files, for its games and known defines
    #[arg(
        long,
        global = true,
        env = "KRIDA_LUDII",
        value_name = "PATH",
        hide_env_values = true
    )]
    ludii: Option<OsString>,
}

#[derive(Subcommand)]
enum Command {
    /// List the games at hand
    List(list::List),
    /// Report the mistakes in descriptions
    Check(check::Check),
    /// Show a game's rules and options, the board and its legal moves
    Show(show::Show),
    /// Play a game in the terminal
    Play(play::Play),
    /// Play in the browser, with rules that reload as you edit them
    Serve(serve::Serve),
    /// Check and show a saved game, or a trial of Ludii's
    Replay(replay::Replay),
    /// Play many games, and give their statistics
    Simulate(simulate::Simulate),
    /// Set the statistics of readings, rulesets or games side by side
    Compare(compare::Compare),
    /// See how a game changes as its players grow stronger
    Ladder(ladder::Ladder),
    /// Put together the shards of a study
    Merge(merge::Merge),
    /// Test a game against the evidence of its sources
    Verify(verify::Verify),
    /// Fill the gaps in a game's rules from other games, by its evidence
    Reconstruct(reconstruct::Reconstruct),
    /// Find who wins a two-player game with best play
    Solve(solve::Solve),
    /// Find the shortest game in which two descriptions or readings differ
    Diff(diff::Diff),
    /// Count the sequences of moves of each length
    Perft(perft::Perft),
    /// Measure the speed of random playouts
    Bench(bench::Bench),
    /// Explain a ludeme, a type or a topic of the language
    Doc(doc::Doc),
    /// Write a game or a variant to start from
    New(new::New),
    /// Lay descriptions out in the one standard way
    Fmt(fmt::Fmt),
    /// Print a game or a variant as one plain file that Ludii can load
    Export(export::Export),
    /// Serve an editor, by the Language Server Protocol
    Lsp(lsp::Lsp),
    /// Print the script that lets a shell complete krida's commands
    Completions(completions::Completions),
    /// Speak the JSON-lines protocol on standard input and output
    Engine(engine::Engine),
}

/// What every command is given.
struct Context {
    /// Knows where Ludii is, and nothing else yet.
    loader: Loader,
    output: Output,
}

/// Runs the program, and gives its exit status. The first argument is its own name.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let cli = match Cli::try_parse_from(bench::join_explanation(arguments.clone())) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && arguments.iter().any(|arg| arg == "--json") => {
            return Output::Json.fail(&Failure::usage(
                error.to_string().trim_start_matches("error: ").trim_end(),
            ));
        }
        // Its message quotes the arguments as they are.
        Err(error) if error.use_stderr() && arguments.iter().any(has_control_codes) => {
            note(error.to_string().trim_end());
            return 2;
        }
        Err(error) => error.exit(),
    };
    let ludii = cli.ludii.filter(|path| !path.is_empty()).map(PathBuf::from);
    let context = Context {
        loader: ludii.into_iter().fold(Loader::new(), Loader::ludii),
        output: if cli.json { Output::Json } else { Output::Text },
    };
    let outcome = match cli.command {
        Command::List(command) => command.run(&context),
        Command::Check(command) => command.run(&context),
        Command::Show(command) => command.run(&context),
        Command::Play(command) => command.run(&context),
        Command::Serve(command) => command.run(&context),
        Command::Replay(command) => command.run(&context),
        Command::Simulate(command) => command.run(&context),
        Command::Compare(command) => command.run(&context),
        Command::Ladder(command) => command.run(&context),
        Command::Merge(command) => command.run(&context),
        Command::Verify(command) => command.run(&context),
        Command::Reconstruct(command) => command.run(&context),
        Command::Solve(command) => command.run(&context),
        Command::Diff(command) => command.run(&context),
        Command::Perft(command) => command.run(&context),
        Command::Bench(command) => command.run(&context),
        Command::Doc(command) => command.run(&context),
        Command::New(command) => command.run(&context),
        Command::Fmt(command) => command.run(&context),
        Command::Export(command) => command.run(&context),
        Command::Lsp(command) => command.run(&context),
        Command::Completions(command) => command.run(&context),
        Command::Engine(command) => command.run(&context),
    };
    outcome.map_or_else(|failure| context.output.fail(&failure), |()| 0)
}

fn has_control_codes(argument: &OsString) -> bool {
    argument.to_string_lossy().contains(char::is_control)
}
