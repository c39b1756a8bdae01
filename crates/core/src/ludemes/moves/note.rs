//! A message for the players, which changes nothing.

use super::{Moves, TableTalk};
use crate::bind::Table;
use crate::engine::{Action, Bindings, Machine, Note};
use crate::ludemes::arrays::Numbers;
use crate::ludemes::build::{Either, Later, Rule};
use crate::ludemes::clauses::Range;
use crate::ludemes::directions::Directions;
use crate::ludemes::{Bool, Int, Region, Role, Who};

type Reckoned = Either<Either<Rule<Int>, Numbers>, Either<Rule<Bool>, Rule<Region>>>;

/// These are shown as they are written.
type Literal = Either<Either<f64, Range>, Rule<Directions>>;

pub struct Message {
    subject: Option<Who>,
    content: Either<String, Reckoned>,
    readers: Who,
}

impl Message {
    /// What gives it, if the machine listens.
    pub fn action(&self, m: &mut Machine, at: Bindings) -> Option<Action> {
        m.notebook.as_ref()?;
        let note = Note {
            subject: self.subject.as_ref().and_then(|who| who.owner(m, at)),
            text: self.text(m, at),
            readers: self.readers.owners(m, at),
        };
        let drafted = &mut m.notebook.as_mut()?.drafted;
        drafted.push(note);
        Some(Action::Note(drafted.len() as u32 - 1))
    }

    fn text(&self, m: &mut Machine, at: Bindings) -> String {
        use Either::{Left, Right};
        match &self.content {
            Left(text) => text.clone(),
            Right(Left(Left(number))) => number.eval(m, at).to_string(),
            Right(Left(Right(numbers))) => {
                Vec::from_iter(numbers.eval(m, at).iter().map(i32::to_string)).join(", ")
            }
            Right(Right(Left(condition))) => condition.holds(m, at).to_string(),
            Right(Right(Right(region))) => {
                let sites = region.eval(m, at);
                Vec::from_iter(sites.iter().map(|site| m.equipment().label(site))).join(", ")
            }
        }
    }
}

pub fn declare(table: &mut Table) {
    table.add(
        "note",
        "A message for the players, or only for some. It is shown with the move that gives it.",
        |args| {
            let subject = args.slot("player:");
            let content = match args.slot::<Either<_, Either<_, Later<Literal>>>>("message") {
                Either::Left(text) => Either::Left(text),
                Either::Right(Either::Left(reckoned)) => Either::Right(reckoned),
                Either::Right(Either::Right(literal)) => Either::Left(
                    args.resolve(|_| Ok(literal.part().origin().span.text().to_owned())),
                ),
            };
            let readers = args.maybe_player("to:").unwrap_or(Who::Left(Role::All));
            args.resolve(|scope| {
                scope.rules.has_notes = true;
                Ok(())
            });
            Moves::TableTalk(TableTalk::Note(Box::new(Message {
                subject,
                content,
                readers,
            })))
        },
    );
}
