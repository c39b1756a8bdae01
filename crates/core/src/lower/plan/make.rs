//! Recognises the shapes that a plan has a way for.

use super::{Flanks, Glides, Leaf, Plan, Prelude, Shot, Stones, Way, pieces, sites, twins};
use crate::compile::{Assuming, Compiler, Node, Set};
use crate::engine::{Consequence, HistoryFlags, Machine, Rules, Var};
use crate::lower::lanes::Lanes;
use crate::lower::may_reorder;
use crate::lower::sources::sources;
use crate::ludemes::build::Rule;
use crate::ludemes::moves::Sequence;
use crate::ludemes::{Bool, LookAhead, Moves, Sites};

impl Plan {
    /// The plan for the mover.
    pub fn of(play: &Rule<Moves>, m: &mut Machine) -> Self {
        Self::within(play, &[], m)
    }

    /// The sites, if its moves are a new piece on each, whatever the dice show.
    fn additions(&self, m: &mut Machine) -> Option<Node<Set>> {
        match self {
            Self::Leaf(Leaf {
                way: Way::Add(_, ends),
                ..
            }) => Some(ends.clone()),
            Self::After(it)
                if matches!(*it.first, Moves::Roll) && !m.equipment().dice.is_empty() =>
            {
                it.plan
                    .additions(m)
                    .filter(|ends| *ends == Compiler(m).vacancies())
            }
            _ => None,
        }
    }

    /// Whether it can be drawn from again and again, and that is quicker than the sampler's way.
    fn suits_a_check(&self, is_pure: bool) -> bool {
        match self {
            // The dice are thrown once, however often it is asked.
            Self::After(prelude) => prelude.is_pure && matches!(*prelude.first, Moves::Roll),
            _ => {
                is_pure
                    && self.leaves().iter().all(|leaf| {
                        matches!(
                            leaf.way,
                            Way::Lanes(..) | Way::Glides(_) | Way::Shot(_) | Way::Flanks(_)
                        )
                    })
            }
        }
    }

    fn is_worthwhile(&self) -> bool {
        (self.leaves().iter()).any(|leaf| !matches!(leaf.way, Way::Listed | Way::Sampled))
    }

    fn within(rule: &Rule<Moves>, outer: &[Consequence], m: &mut Machine) -> Self {
        let rules = m.rules;
        let is_pure = |rule: &Rule<Moves>| rule.is_pure() && may_reorder(rules);
        let is_whole_pure = is_pure(rule);
        let leaf = |way, m: &mut Machine| {
            Self::Leaf(Leaf {
                is_distinct: twins::is_distinct(&way, rule, m),
                stones: Stones::of(rule, outer, m).map(Box::new),
                way,
                rule: rule.clone(),
                consequences: outer.to_vec(),
            })
        };
        match &**rule {
            Moves::Then(moves, then) => Self::within(moves, &[outer, &[*then]].concat(), m),
            Moves::If(condition, yes, no)
                if is_whole_pure && asks_for_same(condition, yes, rules) =>
            {
                Self::Priority([yes, no].map(|it| Self::within(it, outer, m)).into())
            }
            Moves::If(condition, yes, no) => {
                let test = Compiler(m).test(condition);
                match Assuming::MOVER.test(&test, m) {
                    Some(holds) => Self::within(if holds { yes } else { no }, outer, m),
                    None => Self::If(test, [yes, no].map(|it| Self::within(it, outer, m)).into()),
                }
            }
            Moves::Sequence(Sequence::Prelude { first, moves }) => Self::After(Box::new(Prelude {
                first: first.clone(),
                is_pure: is_pure(moves),
                plan: Self::within(moves, outer, m),
                consequences: outer.to_vec(),
            })),
            Moves::Priority(rules) if is_whole_pure => {
                Self::Priority(rules.iter().map(|it| Self::within(it, outer, m)).collect())
            }
            Moves::Any(rules) if let [only] = &rules[..] => Self::within(only, outer, m),
            // A move that is seldom on offer, such as a swap, need not slow the usual ones.
            Moves::Any(rules)
                if let Some((written, condition, seldom)) = usual_and_seldom(rules)
                    && condition.is_pure()
                    && let usual = Self::within(written, outer, m)
                    && usual.is_worthwhile() =>
            {
                let both = match usual.additions(m) {
                    Some(ends)
                        if seldom.is_single()
                            && seldom.is_pure()
                            && !m.equipment().has_large_pieces() =>
                    {
                        Way::Either(Self::within(written, outer, m).into(), ends, seldom.clone())
                    }
                    _ if is_whole_pure => Way::Sampled,
                    _ => Way::Listed,
                };
                Self::If(Compiler(m).test(condition), [leaf(both, m), usual].into())
            }
            Moves::Afterwards(moves, test)
                if test.is_pure()
                    && let plan = Self::within(moves, &[], m)
                    && plan.suits_a_check(is_whole_pure) =>
            {
                leaf(Way::Checked(plan.into(), test.clone()), m)
            }
            // What is drawn at random, or written, has to be so just once.
            _ if !is_whole_pure => leaf(Way::Listed, m),
            _ => {
                let way = match Way::of(rule, outer, m) {
                    Some(way) => way,
                    None if sites::fits(rule, m.rules) => Way::Sites,
                    None if let Some(most) = pieces::most_tickets(rule, m) => Way::Pieces(most),
                    None => Way::Sampled,
                };
                leaf(way, m)
            }
        }
    }
}

/// Whether a condition is that the pieces can move, and those are the moves of a rule.
fn asks_for_same(condition: &Bool, rule: &Moves, rules: &Rules) -> bool {
    let is_of_pieces = |mut rule: &Moves| {
        while let Moves::Then(moves, _) = rule {
            rule = moves;
        }
        matches!(rule, Moves::EachPiece(each) if each.is_plain())
    };
    // `can Move` also goes by the meta rules, and by the last move's visits.
    let is_plain = rules.filters.is_empty() && !rules.history_flags.contains(HistoryFlags::VISITS);
    matches!(condition, Bool::LookAhead(LookAhead::CanMove(asked)) if is_plain && is_of_pieces(asked) && is_of_pieces(rule))
}

/// Of two rules, one that is always on offer, and the condition and the moves of the other.
fn usual_and_seldom(rules: &[Rule<Moves>]) -> Option<(&Rule<Moves>, &Rule<Bool>, &Rule<Moves>)> {
    let [first, second] = rules else {
        return None;
    };
    [(first, second), (second, first)]
        .into_iter()
        .find_map(|(usual, seldom)| match &**seldom {
            Moves::If(condition, yes, no) if no.is_nothing() => Some((usual, condition, yes)),
            _ => None,
        })
}

impl Way {
    pub(super) fn of(rule: &Rule<Moves>, outer: &[Consequence], m: &mut Machine) -> Option<Self> {
        match &**rule {
            Moves::Add(add) if let Some(flanks) = Flanks::of_addition(rule, add, m) => {
                Some(Self::Flanks(flanks))
            }
            Moves::Add(add) if let (Sites::Right(ends), [piece]) = (&add.ends, &add.pieces[..]) => {
                let piece = Compiler(m).number(piece);
                let piece = m.equipment().piece(Assuming::MOVER.number(&piece, m)?)?;
                let is_bare = add.is_bare() && !m.equipment().is_large(piece);
                is_bare.then(|| Self::Add(piece, Compiler(m).set(ends)))
            }
            Moves::FromTo(carry)
                if let (Sites::Left(from), Sites::Right(ends)) =
                    (&carry.from.sites, &carry.ends) =>
            {
                let (from, ends) = (Compiler(m).number(from), Compiler(m).set(ends));
                let is_bare = carry.is_journey(m.rules) && !ends.depends_on(Var::From);
                is_bare.then_some(Self::Carry(from, ends))
            }
            Moves::Shove(shove) => Shot::of(shove, m).map(Self::Shot),
            Moves::EachSite(each) if !m.rules.has_stacks => Flanks::of(each, m).map(Self::Flanks),
            Moves::Greatest(_) | Moves::EachDie(_) => Some(Self::Listed),
            _ => {
                let sources =
                    sources(rule, outer, m.state.turn.mover).filter(|it| !it.is_empty())?;
                let Some(lanes) = Lanes::of(&sources, m) else {
                    let [only] = &sources[..] else {
                        return None;
                    };
                    return Glides::of(only, m)
                        .filter(|_| !m.rules.has_stacks)
                        .map(Self::Glides);
                };
                let consequences = sources.into_iter().map(|source| source.consequences);
                Some(Self::Lanes(lanes, consequences.collect()))
            }
        }
    }
}
