//! Declaring defines, finding them, and using them.

use std::rc::Rc;
use std::sync::Arc;

use super::KnownDefines;
use super::arguments::Arguments;
use super::budget::Depth;
use super::expander::Expander;
use super::settle::Fragment;
use super::substitute::Substitutions;
use super::term::{Term, TermKind};
use crate::diagnostic::{Diagnostic, Result, nearest};
use crate::parser::Node;
use crate::source::{Origin, Span, Use};

/// How a user says where their Ludii is.
pub const OWN_LUDII: &str = match cfg!(target_family = "wasm") {
    true => "your `Ludii.jar`: drop it on the page",
    false => "`--ludii PATH` or `KRIDA_LUDII` to name your copy of Ludii",
};

#[derive(Clone)]
pub struct Define<'a> {
    /// Where its name is written, unless it is one of Ludii's.
    name: Option<Span>,
    body: &'a [Node],
    /// As in Ludii, the parameters of a define within a define are those of the outer one.
    outer_arguments: Option<Rc<Arguments>>,
}

impl<'a> Expander<'a> {
    /// Takes note of `(define parts...)`. As in Ludii, the first of a name is the one that counts.
    pub fn declare(
        &mut self,
        parts: &'a [Node],
        scope: &Substitutions,
        at: &Origin,
        depth: Depth,
    ) -> Result<()> {
        let (name, body) = parts.split_at(parts.len().min(1));
        let name = self.substitute(name, scope, depth.within_bracket(at)?)?;
        let [
            Term {
                kind: TermKind::Text(name),
                origin,
            },
        ] = name.as_slice()
        else {
            return Err(Diagnostic::error(
                "malformed-define",
                "a define starts with its name, in quotes",
            )
            .at(at)
            .with_help(r#"write it like `(define "IsEmpty" (is Empty #1))`"#.to_owned())
            .into());
        };
        self.budget.spend_text(name, origin)?;
        let define = Define {
            name: Some(origin.span.clone()),
            body,
            outer_arguments: scope.arguments.clone(),
        };
        let first = self.defines.entry(Rc::clone(name)).or_insert(define);
        if !std::ptr::eq(first.body, body) {
            self.warn(origin, || {
                Diagnostic::warning(
                    "duplicate-define",
                    format!("`{name}` is already defined, so this is ignored"),
                )
                .with_help("remove or rename one of the two".to_owned())
            });
        }
        Ok(())
    }

    /// Expands the define that `name` names, and says whether there is one.
    pub fn expand_use(
        &mut self,
        name: &Term,
        arguments: &[Term],
        depth: Depth,
        out: &mut Vec<Fragment>,
    ) -> Result<bool> {
        self.budget.spend_text(name.text(), &name.origin)?;
        let Some(define) = self.define(name.text())? else {
            return Ok(false);
        };
        self.budget.spend_nodes(arguments.len(), &name.origin)?;
        let depth = depth.within_use(&name.origin)?;
        let this_use = new_use(name)?;
        let arguments = Rc::new(Arguments::new(arguments, Arc::clone(&this_use)));
        let scope = Substitutions {
            via: Some(this_use),
            arguments: define
                .outer_arguments
                .or_else(|| Some(Rc::clone(&arguments))),
            in_option_value: false,
            enclosed: None,
        };
        let body = self.substitute(define.body, &scope, depth)?;
        self.expand(&body, depth, out)?;
        self.warn_of_surplus(name.text(), define.name.as_ref(), &arguments);
        Ok(true)
    }

    /// The file's own define of that name, or else the library's.
    fn define(&self, name: &str) -> Result<Option<Define<'a>>> {
        if let Some(own) = self.defines.get(name).or(self.outer_defines.get(name)) {
            return Ok(Some(own.clone()));
        }
        let known = self
            .library
            .map(|library| library.define(name))
            .transpose()?
            .flatten();
        Ok(known.map(|body| Define {
            name: None,
            body,
            outer_arguments: None,
        }))
    }

    fn warn_of_surplus(&mut self, name: &str, declared: Option<&Span>, arguments: &Arguments) {
        if let Some((number, unread)) = arguments.first_unread() {
            self.warn(&unread.origin, || {
                let name = cited(name, declared, &unread.origin);
                let message = format!("{name} has no `#{number}`, so this argument is dropped");
                Diagnostic::warning("surplus-argument", message)
                    .with_help(format!("remove it, or use `#{number}` in the define"))
            });
        }
    }

    pub fn unknown_define(&self, name: &Term) -> Diagnostic {
        let message = format!("there is no define `{}`", name.text());
        Diagnostic::error("unknown-define", message)
            .at(&name.origin)
            .with_help(
                self.is_reporting()
                    .then(|| self.help_with_unknown(name.text(), &name.origin)),
            )
    }

    fn help_with_unknown(&self, name: &str, at: &Origin) -> String {
        let own = (self.defines.keys().chain(self.outer_defines.keys())).map(|name| &**name);
        let mut names: Vec<_> = own
            .chain(
                self.library
                    .into_iter()
                    .flat_map(KnownDefines::define_names),
            )
            .collect();
        names.sort_unstable();
        let without_library = format!("Ludii's known defines need {OWN_LUDII}");
        let suggestion = nearest(name, names).map(|meant| {
            let declared = self.defines.get(meant).and_then(|it| it.name.as_ref());
            format!("did you mean {}?", cited(meant, declared, at))
        });
        match (suggestion, self.library) {
            (Some(suggestion), Some(_)) => suggestion,
            (Some(suggestion), None) => format!("{suggestion} Otherwise, {without_library}"),
            (None, Some(_)) => format!("declare it with `(define \"{name}\" ...)`"),
            (None, None) => without_library,
        }
    }
}

/// A define's name for a message about `at`, with the line that declares it.
fn cited(name: &str, declared: Option<&Span>, at: &Origin) -> String {
    match declared {
        Some(declared) => format!("`{name}` ({})", declared.line_from(&at.span)),
        None => format!("`{name}`"),
    }
}

/// Refuses a name that came from the body of the very define that it names.
fn new_use(name: &Term) -> Result<Arc<Use>> {
    let at = name.origin.clone();
    let of = format!("the define `{}`", name.text());
    if at.uses().any(|outer| outer.of == of) {
        return Err(
            Diagnostic::error("recursive-define", format!("{of} uses itself"))
                .at(&at)
                .with_help("a define is replaced by its body, so this would never end".to_owned())
                .into(),
        );
    }
    Ok(Arc::new(Use { of, at }))
}
