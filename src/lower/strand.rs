//! Teases a piece's rule apart into strands, each of one shape, and whatever is left.

use bitflags::bitflags;

use super::shapes::{Passage, Shape};
use crate::bind::Rule;
use crate::board::Site;
use crate::engine::{Bindings, Consequence, Draft, Machine, Piece};
use crate::ludemes::{Bool, Moves};

bitflags! {
    /// A [`Passage`] in one byte, with whatever is uncertain allowed.
    #[derive(Clone, Copy)]
    pub struct May: u8 {
        const CROSS = 1;
        const LAND = 1 << 1;
        const OVERSHOOT = 1 << 2;
    }
}

/// One way of moving, with all that encloses it in its piece's rule.
pub struct Strand {
    pub shape: Shape,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub written: Rule<Moves>,
    enclosure: Enclosure,
    /// Whether its truth table is the whole truth. If not, the evaluator has the last word.
    pub is_exact: bool,
    /// Whether it is exact and has no effects, so that its move is just a piece's journey.
    pub is_bare: bool,
    /// Whether every path that its truth table allows gives a move.
    pub is_certain: bool,
}

#[derive(Clone, Default)]
struct Enclosure {
    /// Conditions, with the value that each must have.
    guards: Vec<(Rule<Bool>, bool)>,
    consequences: Vec<Consequence>,
}

impl Strand {
    /// The truth table of its conditions, by the piece on the site in question.
    pub fn tabulate(&mut self, m: &mut Machine) -> Vec<May> {
        let occupants = std::iter::once(Piece::NONE).chain(m.equipment().pieces());
        self.is_exact = true;
        let truths = occupants.map(|piece| {
            let Passage {
                cross,
                land,
                overshoot,
            } = self.shape.passage(piece, m);
            let answers = [
                (May::CROSS, cross),
                (May::LAND, land),
                (May::OVERSHOOT, overshoot),
            ];
            self.is_exact &= answers.iter().all(|(_, answer)| answer.is_some());
            answers
                .into_iter()
                .filter(|(_, answer)| *answer != Some(false))
                .map(|(flag, _)| flag)
                .collect()
        });
        let truths = truths.collect();
        self.is_bare = self.is_exact && !self.shape.has_effects();
        self.is_certain =
            self.is_exact && self.enclosure.guards.is_empty() && !self.shape.may_refuse();
        truths
    }

    /// Whether the conditions that enclose it hold.
    #[inline]
    pub fn is_allowed(&self, m: &mut Machine, at: Bindings) -> bool {
        self.enclosure
            .guards
            .iter()
            .all(|(guard, wanted)| guard.holds(m, at) == *wanted)
    }

    /// Builds the move along a path that the truth table allows. `at_end` is its verdict on the last site.
    #[inline(never)]
    pub fn build(
        &self,
        from: Site,
        path: &[Site],
        at_end: May,
        m: &mut Machine,
        at: Bindings,
    ) -> Option<Draft> {
        match self.is_exact {
            true => self
                .shape
                .make(from, path, at_end.contains(May::OVERSHOOT), m, at),
            false => self.shape.confirm(from, path, m, at),
        }
    }

    /// Outermost first.
    #[inline]
    pub fn consequences(&self) -> &[Consequence] {
        &self.enclosure.consequences
    }
}

/// The strands of `rule`, and the rule for its other moves if it has any.
pub fn unravel(rule: &Rule<Moves>, m: &mut Machine) -> (Vec<Strand>, Option<Rule<Moves>>) {
    let mut found = Vec::new();
    let rest = take_strands(rule, Enclosure::default(), &mut found, m);
    (found, rest)
}

fn take_strands(
    rule: &Rule<Moves>,
    mut enclosure: Enclosure,
    strands: &mut Vec<Strand>,
    m: &mut Machine,
) -> Option<Rule<Moves>> {
    let rest = match &**rule {
        Moves::Any(parts) => {
            let rest: Vec<_> = parts
                .iter()
                .filter_map(|part| take_strands(part, enclosure.clone(), strands, m))
                .collect();
            (!rest.is_empty()).then_some(Moves::Any(rest))?
        }
        Moves::If(condition, yes, no) => {
            let [yes, no] = [(yes, true), (no, false)].map(|(branch, wanted)| {
                let mut enclosure = enclosure.clone();
                enclosure.guards.push((condition.clone(), wanted));
                take_strands(branch, enclosure, strands, m)
            });
            if yes.is_none() && no.is_none() {
                return None;
            }
            Moves::If(
                condition.clone(),
                yes.unwrap_or_default(),
                no.unwrap_or_default(),
            )
        }
        Moves::Then(moves, consequence) => {
            enclosure.consequences.push(*consequence);
            Moves::Then(take_strands(moves, enclosure, strands, m)?, *consequence)
        }
        other => {
            let Ok((shape, condition)) = Shape::of(other, m) else {
                return Some(rule.clone());
            };
            enclosure
                .guards
                .extend(condition.map(|condition| (condition, true)));
            strands.push(Strand {
                shape,
                written: rule.clone(),
                enclosure,
                is_exact: false,
                is_bare: false,
                is_certain: false,
            });
            return None;
        }
    };
    Some(rule.with(rest))
}
