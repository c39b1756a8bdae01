//! Witnesses, and the claims that they make.

use krida_core::bind::{Table, Uses};
use krida_core::engine::HistoryFlags;
use krida_core::ludemes::build::{Later, Located, Scope, Slot, Term, bind};
use krida_core::ludemes::{Demands, Needs};
use krida_game::Game;
use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::expand::{Kind, Node};
use krida_syntax::source::Origin;
use serde::{Deserialize, Serialize};

use super::test::{Test, Tests};
use crate::evidence::TABLE;

/// The forms whose labelled arguments may come in any order.
const UNORDERED: [&str; 5] = ["source", "claim", "given", "statistic", "solved"];

/// What an `(evidence ...)` form begins with.
#[derive(Default)]
struct Heading(Witness);

impl Term for Heading {
    const NAME: &'static str = "evidence";
}

/// The source that some claims come from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Witness {
    /// What its block of evidence is called.
    #[serde(rename = "evidence")]
    pub name: String,
    /// Where it is published.
    pub source: Option<String>,
    /// When it was written.
    pub date: Option<String>,
    /// How surely the source is about this game, from 0 to 100.
    pub confidence: Option<i32>,
}

impl Witness {
    /// Its source, date and confidence, as far as they are given.
    pub fn citation(&self) -> String {
        let details = [
            self.source.clone(),
            self.date.as_ref().map(|date| format!("dated {date}")),
            (self.confidence).map(|number| format!("confidence {number}")),
        ];
        Vec::from_iter(details.into_iter().flatten()).join("; ")
    }
}

impl Term for Witness {
    const NAME: &'static str = "source";
}

#[derive(Default)]
pub struct Claim {
    pub name: String,
    /// Where its name is written.
    pub origin: Origin,
    pub witness: Witness,
    pub quote: Option<String>,
    pub basis: Basis,
    pub test: Test,
    pub needs: Needs,
    /// The game as it was built to meet those, if the hearing's does not.
    pub own_game: Option<Game>,
    /// Whether it is made of a base, from which a variant is free to depart.
    pub is_inherited: bool,
}

impl Term for Claim {
    const NAME: &'static str = "claim";
}

/// How a claim stands to its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The source says it.
    #[default]
    Attested,
    /// It follows from what the source says.
    Inferred,
    /// It is a guess that fills a gap.
    Conjectured,
}

impl Basis {
    /// As the JSON has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Attested => "attested",
            Self::Inferred => "inferred",
            Self::Conjectured => "conjectured",
        }
    }
}

impl Term for Basis {
    const NAME: &'static str = "basis";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("Attested", Self::Attested),
            ("Inferred", Self::Inferred),
            ("Conjectured", Self::Conjectured),
        ]
        .into_iter()
    }
}

/// Builds the claims of every block. Each is matched on its own, so that all mistakes are reported.
pub fn build_all(blocks: Vec<Node>, scope: &mut Scope) -> Result<Vec<Claim>> {
    let mut claims = Vec::new();
    for mut block in blocks {
        order_labels(&mut block);
        let Kind::Form { args, .. } = &mut block.kind else {
            continue;
        };
        let has_source = args
            .get(1)
            .is_some_and(|arg| arg.arguments_of("source").is_some());
        let written = args.split_off(args.len().min(1 + usize::from(has_source)));
        let Heading(witness) = build(&block, scope);
        for node in written.iter().flat_map(Node::items) {
            claims.push(Claim {
                witness: witness.clone(),
                ..build(node, scope)
            });
        }
    }
    scope.check()?;
    Ok(claims)
}

fn build<T: Slot>(node: &Node, scope: &mut Scope) -> T {
    match bind::<T>(node, &TABLE) {
        Ok(matched) => matched.build(scope),
        Err(error) => {
            (error.diagnostics().iter()).for_each(|found| scope.report(found.clone()));
            T::default()
        }
    }
}

/// Puts the arguments of the [`UNORDERED`] forms in the order of their signatures.
fn order_labels(node: &mut Node) {
    if let Kind::Form { head, args } = &mut node.kind
        && UNORDERED.contains(&&*head.text)
    {
        let first = args.iter().take_while(|arg| arg.label.is_none()).count();
        let run = args[first..]
            .iter()
            .take_while(|arg| arg.label.is_some())
            .count();
        args[first..first + run].sort_by_cached_key(|arg| {
            let label = arg.label.as_ref()?;
            (TABLE.with_head(&head.text).iter()).find_map(|ludeme| ludeme.place_of(&label.text))
        });
    }
    if let Kind::Form { args: parts, .. } | Kind::List(parts) = &mut node.kind {
        parts.iter_mut().for_each(order_labels);
    }
}

pub fn declare(table: &mut Table) {
    table.add(
        "evidence",
        "What one witness says of a game. Any number of claims follow these arguments.",
        |args| {
            Heading(Witness {
                name: args.slot("name"),
                ..args.or_default("source")
            })
        },
    );
    table.add("source", "Where a witness can be read.", |args| {
        let (source, date) = (Some(args.slot("citation")), args.slot("date:"));
        let confidence: Option<Located<i32>> = args.slot("confidence:");
        let confidence = args.resolve(|_| confidence.map(percentage).transpose());
        Witness {
            name: String::new(),
            source,
            date,
            confidence,
        }
    });
    table.add("claim", "A statement of a source, and its test.", |args| {
        let name: Located<String> = args.slot("statement");
        let (quote, basis) = (args.slot("quote:"), args.or_default("basis:"));
        let tests: Later<Tests> = args.slot("test");
        let (test, needs) = args.resolve(|scope| Ok(build_apart(&tests, scope)));
        Claim {
            name: name.value,
            origin: name.origin,
            witness: Witness::default(),
            quote,
            basis,
            is_inherited: false,
            test,
            needs,
            own_game: None,
        }
    });
}

/// Builds a claim's tests, and gives what they ask of the game instead of changing it.
fn build_apart(tests: &Later<Tests>, scope: &mut Scope) -> (Test, Needs) {
    let kept = scope.rules.history_flags;
    scope.in_claim = true;
    let test = Test::unless_foreign(tests, scope);
    scope.in_claim = false;
    let mut asked = std::mem::replace(&mut scope.rules.history_flags, kept);
    let is_start_lost = scope.rules.home.is_none() && tests.declares(Uses::START);
    asked.set(HistoryFlags::START, is_start_lost);
    let (equipment, mut kinds) = (scope.equipment(), Demands::of(tests).kinds);
    kinds.retain(|&kind| equipment.board.count(kind) > equipment.capacity);
    let notes = (asked & HistoryFlags::NOTES) - kept;
    (test, Needs { notes, kinds })
}

fn percentage(number: Located<i32>) -> Result<i32, Diagnostic> {
    match number.value {
        0..=100 => Ok(number.value),
        _ => Err(number.error("bad-claim", "a confidence is from 0 to 100")),
    }
}
