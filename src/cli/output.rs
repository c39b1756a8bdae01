//! How results and failures reach the user.

use std::process::ExitCode;

use anstream::{eprintln, println};
use miette::GraphicalReportHandler;
use serde::Serialize;
use serde_json::json;

use crate::diagnostic::{Diagnostic, Error};

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// Something is wrong with a file or a move.
    Finding(Error),
    /// The command line is wrong.
    Usage(Error),
    /// There was a finding, and the command's own output has said so.
    Reported,
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(Diagnostic::error("usage", message).into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let first = &error.diagnostics()[0];
        let is_users_choice =
            first.location().is_none() && matches!(first.code(), "unknown-choice" | "unknown-game");
        if is_users_choice {
            Self::Usage(error)
        } else {
            Self::Finding(error)
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Error::from(diagnostic).into()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Text,
    Json,
}

impl Output {
    /// Prints a command's result: as data, or as what `text` makes of it.
    pub fn emit<T: Serialize>(self, result: &T, text: impl FnOnce(&T) -> String) {
        match self {
            Self::Text => println!("{}", text(result).trim_end()),
            Self::Json => print_json(result),
        }
    }

    pub fn fail(self, failure: &Failure) -> ExitCode {
        let (error, status) = match failure {
            Failure::Finding(error) => (error, 1),
            Failure::Usage(error) => (error, 2),
            Failure::Reported => return ExitCode::from(1),
        };
        match self {
            Self::Text => report(error.diagnostics()),
            Self::Json => print_json(&error_json(error)),
        }
        ExitCode::from(status)
    }
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) {
    match serde_json::to_string(value) {
        Ok(line) => println!("{line}"),
        Err(cause) => println!("{}", json!({ "error": cause.to_string() })),
    }
}

/// The first line of `error` has the cause alone, and the second its place.
pub fn error_json(error: &Error) -> serde_json::Value {
    let first = &error.diagnostics()[0];
    let place = first
        .location()
        .map(|place| format!("\nat {place}"))
        .unwrap_or_default();
    json!({ "error": format!("{}{place}", first.message()), "diagnostics": error.diagnostics() })
}

/// Shows diagnostics on standard error, each with its text underlined.
pub fn report(diagnostics: &[Diagnostic]) {
    let handler =
        GraphicalReportHandler::new_themed(miette::GraphicalTheme::unicode()).with_width(100);
    for diagnostic in diagnostics {
        let mut text = String::new();
        match handler.render_report(&mut text, diagnostic) {
            Ok(()) => eprintln!("{text}"),
            Err(_) => eprintln!("{diagnostic}"),
        }
    }
}

/// A number with its thousands apart, as in `1,162,084`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
