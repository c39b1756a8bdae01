//! How results and failures reach the user.

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use std::process;

use krida::text::harmless;
use krida::{Diagnostic, Error};
use miette::GraphicalReportHandler;
use serde::Serialize;
use serde_json::json;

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
        Diagnostic::error("usage", message).into()
    }

    pub fn message(&self) -> &str {
        match self {
            Self::Finding(error) | Self::Usage(error) => error.first().message(),
            Self::Reported => "",
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let first = error.first();
        let is_users_choice = first.location().is_none()
            && matches!(first.code(), "usage" | "unknown-choice" | "unknown-game");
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
            Self::Text => print(text(result).trim_end()),
            Self::Json => print_json(result),
        }
    }

    /// Shows a failure, and gives the exit status.
    pub fn fail(self, failure: &Failure) -> u8 {
        let (error, status) = match failure {
            Failure::Finding(error) => (error, 1),
            Failure::Usage(error) => (error, 2),
            Failure::Reported => return 1,
        };
        match self {
            Self::Text => report(error.diagnostics()),
            Self::Json => print_json(&error_json(error)),
        }
        status
    }
}

/// Prints a line on standard output.
pub fn print(line: impl Display) {
    settle(writeln!(anstream::stdout(), "{}", only_styled(line)));
}

/// Prints a description. A terminal is spared its control characters, and a file gets all of it.
pub fn print_verbatim(text: &str) {
    let mut stdout = std::io::stdout();
    settle(match stdout.is_terminal() {
        true => stdout.write_all(harmless(text).as_bytes()),
        false => stdout.write_all(text.as_bytes()),
    });
}

/// The last guard of the terminal: of all control codes, it lets only lines, tabs and styles pass.
/// It cannot tell whose a style is, so text from outside has to be made `printable` besides.
fn only_styled(text: impl Display) -> String {
    let text = text.to_string();
    let mut parts = text.split('\u{1b}');
    let mut shown = harmless(parts.next().unwrap_or_default());
    for part in parts {
        let is_parameter = |c: char| c.is_ascii_digit() || c == ';';
        let command = (part.strip_prefix('[')).map(|it| it.trim_start_matches(is_parameter));
        let is_style = command.is_some_and(|command| command.starts_with('m'));
        shown.push(if is_style { '\u{1b}' } else { '\u{FFFD}' });
        shown += &harmless(part);
    }
    shown
}

/// A reader may leave early, but a full disk is a failure.
fn settle(written: std::io::Result<()>) {
    if let Err(cause) = written
        && cause.kind() != ErrorKind::BrokenPipe
    {
        note(format_args!("cannot write the output: {cause}"));
        process::exit(1);
    }
}

/// Prints a line on standard error, if it can.
pub fn note(line: impl Display) {
    _ = writeln!(anstream::stderr(), "{}", only_styled(line));
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) {
    print(json_line(value));
}

pub fn json_line(value: &impl Serialize) -> String {
    let line = serde_json::to_string(value)
        .unwrap_or_else(|cause| json!({ "error": cause.to_string() }).to_string());
    printable_json(&line)
}

/// JSON lets the control characters from U+007F on stand as they are, but terminals obey them.
pub fn printable_json(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for character in line.chars() {
        if character.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// The first line of `error` has the cause alone, and the second its place.
pub fn error_json(error: &Error) -> serde_json::Value {
    let first = error.first();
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
            Ok(()) => note(text),
            Err(_) => note(diagnostic),
        }
    }
}
