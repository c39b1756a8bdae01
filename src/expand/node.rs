//! The expanded tree: what is left once options, defines and ranges are gone.

use std::fmt;

use crate::source::Origin;

/// One value, with its label if it has one.
#[derive(Clone, Debug)]
pub struct Node {
    /// The `at` of `at:(to)`.
    pub label: Option<Name>,
    pub kind: Kind,
    /// Covers the value, without the label.
    pub origin: Origin,
}

/// A form's head, or a label.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// `(head arg...)`
    Form {
        head: Name,
        args: Vec<Node>,
    },
    /// `{item...}`
    List(Vec<Node>),
    /// Any bare word, `True` and `Off` among them.
    Word(String),
    Int(i32),
    Float(f32),
    /// A string, without its quotes.
    Text(String),
}

/// One line of the language, the same however the text was laid out.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = &self.label {
            write!(f, "{}:", label.text)?;
        }
        match &self.kind {
            Kind::Form { head, args } => {
                write!(f, "({}", head.text)?;
                args.iter().try_for_each(|arg| write!(f, " {arg}"))?;
                f.write_str(")")
            }
            Kind::List(items) => {
                f.write_str("{")?;
                items.iter().try_for_each(|item| write!(f, " {item}"))?;
                f.write_str(" }")
            }
            Kind::Word(word) => f.write_str(word),
            Kind::Int(number) => write!(f, "{number}"),
            Kind::Float(number) => write!(f, "{number:?}"),
            Kind::Text(text) => write!(f, "\"{text}\""),
        }
    }
}
