//! Works out at load whatever cannot change during a game, and shortens the commonest comparisons.
//!
//! A rule whose evaluation fails is left alone: it is an error only if play ever reaches it.

use crate::bind::{Rule, Scope, Uses};
use crate::engine::{Bindings, Machine, Player, Var};
use crate::ludemes::{
    Bool, Comparison, ContentsInt, Field, GroupInt, GroupTest, Int, Region, Role, Who,
};

pub fn int(rule: &Rule<Int>, scope: &mut Scope) -> Option<Int> {
    if matches!(**rule, Int::Const(_)) || rule.uses().intersects(Uses::INPUTS) {
        return None;
    }
    scope
        .evaluate(Player::FIRST, |m| Int::Const(rule.eval(m, Bindings::NONE)))
        .ok()
}

pub fn condition(rule: &Rule<Bool>, scope: &mut Scope) -> Option<Bool> {
    if matches!(**rule, Bool::Const(_)) || rule.uses().intersects(Uses::INPUTS) {
        return Total::of(rule)
            .map(Bool::Total)
            .or_else(|| Holding::of(rule).map(Bool::Holding))
            .or_else(|| has_liberty(rule));
    }
    scope
        .evaluate(Player::FIRST, |m| {
            Bool::Const(rule.holds(m, Bindings::NONE))
        })
        .ok()
}

/// Shortens `(> (count Liberties) 0)`.
fn has_liberty(condition: &Bool) -> Option<Bool> {
    if let Bool::Compare(Comparison::Greater | Comparison::Unequal, a, b) = condition
        && let (Int::Group(number), Int::Const(0)) = (&**a, &**b)
        && let GroupInt::Liberties(group) = &**number
    {
        return Some(GroupTest::Breathes(group.clone()).into());
    }
    None
}

/// One owner's number of pieces against a constant. Many games ask this after every move.
pub struct Total(Role, Comparison, i32);

impl Total {
    fn of(condition: &Bool) -> Option<Self> {
        match condition {
            Bool::NoPieces(census) => Some(Self(census.sole_owner()?, Comparison::Equal, 0)),
            Bool::Compare(comparison, a, b) => match (&**a, &**b) {
                (Int::Count(census), Int::Const(number)) => {
                    Some(Self(census.sole_owner()?, *comparison, *number))
                }
                _ => None,
            },
            _ => None,
        }
    }

    #[inline]
    pub fn holds(&self, m: &Machine, at: Bindings) -> bool {
        let Self(role, comparison, number) = *self;
        let owner = m.equipment().owner(role.number(m, at));
        comparison.holds(owner.map_or(0, |owner| m.state.total(owner)) as i32, number)
    }
}

/// The state or value of a bound site against a constant, as in `(= (state at:(from)) 1)`.
pub struct Holding {
    field: Field,
    site: Var,
    comparison: Comparison,
    number: i32,
}

impl Holding {
    fn of(condition: &Bool) -> Option<Self> {
        if let Bool::Compare(comparison, a, b) = condition
            && let (
                Int::Contents(ContentsInt::Read(field @ (Field::State | Field::Value), site)),
                Int::Const(number),
            ) = (&**a, &**b)
            && let Int::Var(site) = **site
        {
            return Some(Self {
                field: *field,
                site,
                comparison: *comparison,
                number: *number,
            });
        }
        None
    }

    #[inline]
    pub fn holds(&self, m: &Machine, at: Bindings) -> bool {
        let site = m.equipment().site(at.get(self.site));
        self.comparison.holds(
            site.map_or(0, |site| self.field.of(m.state.at(site))),
            self.number,
        )
    }
}

pub fn region(rule: &Rule<Region>, scope: &mut Scope) -> Option<Region> {
    if matches!(**rule, Region::Const(_)) || !rule.depends_only_on_mover() {
        return None;
    }
    let owners = scope.equipment().all_owners();
    let mut for_mover = |mover| {
        scope
            .evaluate(mover, |m| Region::Const(rule.eval(m, Bindings::NONE)))
            .ok()
    };
    if !rule.uses().contains(Uses::MOVER) {
        return for_mover(Player::FIRST);
    }
    let regions = owners
        .map(|mover| Some(rule.with(for_mover(mover)?)))
        .collect::<Option<_>>()?;
    Some(Region::ByOwner(Who::Left(Role::Mover), regions))
}
