//! Decides a condition from nothing but the mover and the piece on one site, where that is enough.

use crate::bind::Rule;
use crate::engine::{Bindings, Machine, Piece, Var};
use crate::ludemes::{Bool, ContentsInt, ContentsTest, Field, Int, Logic, Standing};

/// The assumption that `piece` stands on the site that each of `subjects` names.
pub struct Supposing<'a> {
    pub piece: Piece,
    pub subjects: &'a [Var],
}

impl Supposing<'_> {
    /// `None` if the condition turns on anything else.
    pub fn holds(&self, condition: &Rule<Bool>, m: &mut Machine) -> Option<bool> {
        if condition.depends_only_on_mover() {
            return Some(condition.holds(m, Bindings::NONE));
        }
        match &**condition {
            Bool::Logic(Logic::Not(inner)) => self.holds(inner, m).map(|holds| !holds),
            Bool::Logic(Logic::All(parts)) => self.settled_by(false, parts, m),
            Bool::Logic(Logic::Any(parts)) => self.settled_by(true, parts, m),
            Bool::Contents(ContentsTest::Empty(site)) if self.is_subject(site) => {
                Some(self.piece == Piece::NONE)
            }
            Bool::Contents(ContentsTest::Occupied(site)) if self.is_subject(site) => {
                Some(self.piece != Piece::NONE)
            }
            Bool::Compare(comparison, a, b) => {
                Some(comparison.holds(self.value(a, m)?, self.value(b, m)?))
            }
            Bool::Player(standing @ (Standing::Mover | Standing::Enemy), player) => {
                Some(standing.holds(self.value(player, m)?, m))
            }
            _ => None,
        }
    }

    /// A conjunction or a disjunction: one part with the value `decisive` settles it.
    fn settled_by(&self, decisive: bool, parts: &[Rule<Bool>], m: &mut Machine) -> Option<bool> {
        let mut outcome = Some(!decisive);
        for part in parts {
            match self.holds(part, m) {
                Some(value) if value == decisive => return Some(decisive),
                Some(_) => {}
                None => outcome = None,
            }
        }
        outcome
    }

    fn value(&self, number: &Rule<Int>, m: &mut Machine) -> Option<i32> {
        match &**number {
            _ if number.depends_only_on_mover() => Some(number.eval(m, Bindings::NONE)),
            Int::Contents(ContentsInt::Read(Field::Piece, site)) if self.is_subject(site) => {
                Some(self.piece.into())
            }
            Int::Contents(ContentsInt::Read(Field::Owner, site)) if self.is_subject(site) => {
                Some(m.equipment()[self.piece].owner.into())
            }
            _ => None,
        }
    }

    fn is_subject(&self, site: &Int) -> bool {
        matches!(site, Int::Var(var) if self.subjects.contains(var))
    }
}
