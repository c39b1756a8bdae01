//! Errors and warnings, each with its place and its cause.

pub mod codes;
mod excerpt;
mod report;

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

pub use self::report::rendered;
use crate::source::{Origin, Span};

/// How many characters a message or its help may have. Both quote names, which can be of any length.
const MAX_MESSAGE: usize = 500;
const MAX_HELP: usize = 5000;

/// Longer text is no name, and comparing it would take long.
const MAX_NAME_BYTES: usize = 100;

/// What every fallible function gives.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The work could not be done.
    Error,
    /// The work was done, but perhaps not as the author meant.
    Warning,
}

/// One finding about a description, a file or a move.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    severity: Severity,
    code: &'static str,
    message: String,
    help: Option<String>,
    origin: Option<Origin>,
}

impl Diagnostic {
    /// An error that has no place, as an agent or a program of one's own may raise.
    ///
    /// ```
    /// let late = krida::Diagnostic::error("no-move", "out of time").with_help("hurry".to_owned());
    /// assert_eq!(krida::Error::from(late).to_string(), "out of time");
    /// ```
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: clipped(message.into(), MAX_MESSAGE),
            help: None,
            origin: None,
        }
    }

    /// Says how to mend it, if that is known.
    pub fn with_help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into().map(|help| clipped(help, MAX_HELP));
        self
    }

    /// Adds a line to its help.
    pub fn with_more_help(self, line: String) -> Self {
        let help = self
            .help()
            .map(|help| format!("{help}\n"))
            .unwrap_or_default();
        self.with_help(help + &line)
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// A short, stable name for this kind of finding, such as `unknown-ludeme`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it, if that is known.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Where it is, if it is in a file. For text from Ludii's library, this is where it was used.
    pub fn location(&self) -> Option<Location<'_>> {
        let span = self.origin.as_ref()?.lead();
        let (line, column) = span.line_and_column();
        Some(Location {
            file: &span.source.name,
            line,
            column,
        })
    }
}

/// For the layers above.
#[doc(hidden)]
impl Diagnostic {
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, message)
        }
    }

    pub fn at(mut self, origin: &Origin) -> Self {
        self.origin = Some(origin.clone());
        self
    }

    /// The text that reports lead with.
    pub fn span(&self) -> Option<&Span> {
        self.origin.as_ref().map(Origin::lead)
    }

    /// The same finding, as a warning.
    pub fn tolerated(self) -> Self {
        Self {
            severity: Severity::Warning,
            ..self
        }
    }

    /// Another finding about the same place.
    pub fn recast(self, code: &'static str, message: String) -> Self {
        Self {
            help: self.help,
            origin: self.origin,
            ..Self::error(code, message)
        }
    }

    /// Gives it a place, unless it has one.
    pub fn or_at(self, origin: &Origin) -> Self {
        if self.origin.is_some() {
            self
        } else {
            self.at(origin)
        }
    }

    /// Whether this says the same as `other`, about the same text.
    pub fn repeats(&self, other: &Self) -> bool {
        self.message == other.message && self.shares_place(other)
    }

    /// Whether this is the same finding as one from another reading, where its figures may differ.
    pub fn is_like(&self, other: &Self) -> bool {
        let place = |found: &Self| {
            let span = &found.origin.as_ref()?.span;
            Some((span.source.name.clone(), span.start))
        };
        self.code == other.code && place(self) == place(other)
    }

    pub fn shares_place(&self, other: &Self) -> bool {
        (other.origin.as_ref()).is_some_and(|origin| self.is_at(&origin.span))
    }

    /// Whether this is about text that starts where `span` does.
    pub fn is_at(&self, span: &Span) -> bool {
        self.origin
            .as_ref()
            .is_some_and(|Origin { span: own, .. }| {
                own.start == span.start && Arc::ptr_eq(&own.source, &span.source)
            })
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }
}

/// A place in a file. It is displayed as `file:line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file's path, or the name that its text was given.
    pub file: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

/// Puts errors first, and each kind in the order of the text.
pub fn sort(diagnostics: &mut [Diagnostic]) {
    diagnostics.sort_by_cached_key(|found| {
        let span = found.origin.as_ref().map(Origin::lead);
        let place = span.map(|span| (span.source.name.clone(), span.start));
        (found.severity != Severity::Error, place)
    });
}

/// Text that quotes an author, cut short and without the characters that would steer a terminal.
fn clipped(mut text: String, characters: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(characters) {
        text.replace_range(end.., "…");
    }
    harmless(&text)
}

/// Lines of text without the characters that would steer a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
        "\u{FFFD}",
    )
}

/// The name among `known` that `name` is most likely a slip for, as a line of help.
pub fn did_you_mean<S: AsRef<str>>(
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    nearest(name, known).map(|meant| format!("did you mean `{}`?", meant.as_ref()))
}

pub fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let ranked = |other: S| Some((slip_distance(name, other.as_ref())?, other));
    let near = known.into_iter().filter_map(ranked);
    near.min_by_key(|(distance, _)| *distance).map(|(_, it)| it)
}

/// How unlikely it is that `written` is a slip for `meant`, unless it is out of the question:
/// the edits between them, and whether those are anything but dropped letters.
pub fn slip_distance(written: &str, meant: &str) -> Option<(usize, bool)> {
    if written.len() > MAX_NAME_BYTES {
        return None;
    }
    let edits = strsim::osa_distance(&written.to_lowercase(), &meant.to_lowercase());
    (edits <= written.chars().count().div_ceil(3))
        .then_some((edits, meant.len() != written.len() + edits))
}

/// Why something could not be done: one [`Diagnostic`] or more.
#[derive(Clone, Debug)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Fails with all of `diagnostics` if any is an error, and otherwise hands back the warnings.
    #[doc(hidden)]
    pub fn unless_warnings(mut diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>> {
        diagnostics.sort_by_cached_key(|found| found.severity != Severity::Error);
        match diagnostics.first() {
            Some(first) if first.severity == Severity::Error => Err(Self { diagnostics }),
            _ => Ok(diagnostics),
        }
    }

    /// Some errors, of which there is at least one, in the order of the text.
    #[doc(hidden)]
    pub fn in_order(mut diagnostics: Vec<Diagnostic>) -> Self {
        sort(&mut diagnostics);
        Self { diagnostics }
    }

    /// Everything that was found, errors first. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The first of those, which is an error.
    pub fn first(&self) -> &Diagnostic {
        &self.diagnostics[0]
    }

    #[doc(hidden)]
    pub fn into_first(mut self) -> Diagnostic {
        self.diagnostics.swap_remove(0)
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostics: vec![diagnostic],
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first().location() {
            Some(location) => write!(f, "{location}: {}", self.first()),
            None => self.first().fmt(f),
        }
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", harmless(self.file), self.line, self.column)
    }
}

impl std::error::Error for Diagnostic {}

impl std::error::Error for Error {}
