//! Errors and warnings, each with its place and its cause.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::source::{Origin, Span};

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
    pub(crate) fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            help: None,
            origin: None,
        }
    }

    pub(crate) fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, message)
        }
    }

    pub(crate) fn at(mut self, origin: &Origin) -> Self {
        self.origin = Some(origin.clone());
        self
    }

    /// Says how to mend it, if that is known.
    pub(crate) fn with_help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into();
        self
    }

    /// Whether this is about text that starts where `span` does.
    pub(crate) fn is_at(&self, span: &Span) -> bool {
        self.origin
            .as_ref()
            .is_some_and(|Origin { span: own, .. }| {
                own.start == span.start && Arc::ptr_eq(&own.source, &span.source)
            })
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// A short, stable name for this kind of finding, such as `unknown-ludeme`.
    pub fn code(&self) -> &str {
        self.code
    }
}

/// The name among `known` that `name` is most likely a slip for, as a line of help.
pub fn did_you_mean<S: AsRef<str>>(
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    let name = name.to_lowercase();
    let tolerance = name.chars().count().div_ceil(3);
    let distance = |other: &str| strsim::osa_distance(&name, &other.to_lowercase());
    let (_, nearest) = known
        .into_iter()
        .map(|other| (distance(other.as_ref()), other))
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)?;
    Some(format!("did you mean `{}`?", nearest.as_ref()))
}

/// Why something could not be done: one [`Diagnostic`] or more.
#[derive(Clone, Debug)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Fails with all of `diagnostics` if any is an error, and otherwise hands back the warnings.
    pub(crate) fn unless_warnings(mut diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>> {
        diagnostics.sort_by_key(|found| found.severity != Severity::Error);
        match diagnostics.first() {
            Some(first) if first.severity == Severity::Error => Err(Self { diagnostics }),
            _ => Ok(diagnostics),
        }
    }

    /// Everything that was found, errors first. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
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
        self.diagnostics[0].fmt(f)
    }
}

impl std::error::Error for Diagnostic {}

impl std::error::Error for Error {}
