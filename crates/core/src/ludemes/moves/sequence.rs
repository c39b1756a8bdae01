//! Moves that are made of others, one after another.

use super::Moves;
use super::batch::{Actions, Batch};
use crate::bind::{Table, Uses};
use crate::engine::{Bindings, Flow, GO_ON, Machine, MoveKind, OFF, Sink};
use crate::ludemes::Bool;
use crate::ludemes::build::Rule;

pub enum Sequence {
    /// The moves that there are once some effects are done, each with those in front.
    Prelude {
        first: Rule<Moves>,
        moves: Rule<Moves>,
    },
    /// Each rule sees what those before it have done.
    InOrder(Vec<Rule<Moves>>),
    While(Rule<Bool>, Rule<Moves>),
    /// All the moves of a rule, as one.
    Merged(Rule<Moves>),
    /// Each move of one rule with each of another.
    Paired(Rule<Moves>, Rule<Moves>),
}

impl Sequence {
    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        // Moves are gathered first, because the sink has to see the position as it really is.
        match self {
            // Ludii leaves out the first part when it looks for threats.
            Self::Prelude { moves, .. } if m.in_threat_test => moves.generate(m, at, sink),
            Self::Prelude { first, moves } => {
                let (done, batch) =
                    m.look_ahead(|m| (first.do_all(m, at), Batch::of(moves, m, at)));
                // In a game of dice, the throw stands even if it allows no move.
                if batch.len() == 0 && !m.equipment().dice.is_empty() {
                    let pass = m.draft(m.actions.len(), MoveKind::Pass, OFF, OFF);
                    return sink.built(m, |m| m.preceded_by(pass, &done));
                }
                (0..batch.len()).try_for_each(|index| {
                    let draft = batch.load(index, m);
                    sink.built(m, |m| m.preceded_by(draft, &done))
                })
            }
            Self::InOrder(rules) => m.look_ahead(|m| in_order(rules, m, at)).pour(m, sink),
            Self::While(condition, moves) => {
                (m.look_ahead(|m| repeated(condition, moves, m, at))).pour(m, sink)
            }
            Self::Merged(moves) => {
                let mut first = None;
                let mut keep = |m: &mut Machine, draft| {
                    first.get_or_insert(draft);
                    m.keep(draft)
                };
                _ = moves.generate(m, at, &mut Sink::new(&mut keep));
                sink.built(m, |m| first.map(|first| m.with_all_that_follows(first)))
            }
            Self::Paired(a, b) if a.is_single() && b.is_single() => {
                match (a.only_move(m, at), b.only_move(m, at)) {
                    (Some(draft), Some(_)) => sink.built(m, |m| m.with_all_that_follows(draft)),
                    (a, b) => {
                        a.or(b).inspect(|&alone| m.discard(alone));
                        GO_ON
                    }
                }
            }
            Self::Paired(a, b) => {
                let (a, b) = (Batch::of(a, m, at), Batch::of(b, m, at));
                for (first, second) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)))
                {
                    let (draft, _) = (a.load(first, m), b.load(second, m));
                    sink.built(m, |m| m.with_all_that_follows(draft))?;
                }
                GO_ON
            }
        }
    }
}

impl Moves {
    /// Makes all its moves as effects, and returns the plain actions that this came to.
    pub fn do_all(&self, m: &mut Machine, at: Bindings) -> Actions {
        let (start, mut done) = (m.actions.len(), Actions::new());
        self.add_actions(m, at);
        let all = m.draft(start, MoveKind::Other, OFF, OFF);
        m.do_effect(all, at, &mut |action| done.push(action));
        m.discard(all);
        done
    }
}

fn in_order(rules: &[Rule<Moves>], m: &mut Machine, at: Bindings) -> Batch {
    let mut settled = Batch::default();
    for rule in rules {
        Batch::of(rule, m, at).each(m, |m, draft| {
            let mut done = Actions::new();
            m.perform(draft, at, &mut |action| done.push(action));
            settled.push_settled(draft, &done);
        });
    }
    settled
}

fn repeated(condition: &Bool, moves: &Moves, m: &mut Machine, at: Bindings) -> Batch {
    /// A round that does nothing is cheap, and yet has to run the fuel down soon.
    const ROUND_COST: usize = 1000;
    let mut all = Batch::default();
    while m.burn(ROUND_COST) && condition.holds(m, at) {
        Batch::of(moves, m, at).each(m, |m, draft| {
            all.push(draft, &m.actions[draft.actions()]);
            m.do_effect(draft, at, &mut drop);
        });
    }
    all
}

pub fn declare(table: &mut Table) {
    table
        .add(
            "seq",
            "Effects in order, each worked out once those before it are done.",
            |args| Moves::Sequence(Sequence::InOrder(args.slot("effects"))),
        )
        .uses(Uses::TRIES_MOVES);
    table
        .add(
            "while",
            "An effect, again and again for as long as a condition holds.",
            |args| {
                Moves::Sequence(Sequence::While(args.slot("condition"), args.slot("effect")))
                    .then(args)
            },
        )
        .uses(Uses::TRIES_MOVES);
    table.add("append", "All the moves of a rule, as one move.", |args| {
        Moves::Sequence(Sequence::Merged(args.slot("moves"))).then(args)
    });
    table.add(
        "allCombinations",
        "Each move of one rule together with each move of another.",
        |args| Moves::Sequence(Sequence::Paired(args.slot("a"), args.slot("b"))).then(args),
    );
}
