//! The rule of play as one mover has it in one phase, and the way to a random move of it.
//!
//! Nothing else takes that rule apart: runs of quiet moves, and filling, are selected from the plan.

mod custody;
mod flanks;
mod glides;
mod groups;
mod make;
mod outline;
mod pieces;
mod prelude;
mod print;
mod shot;
mod sites;
mod stones;
mod twins;

use krida_board::Site;

use self::flanks::Flanks;
use self::glides::Glides;
use self::prelude::Prelude;
use self::shot::Shot;
use self::stones::Stones;
pub use self::twins::wins_among_twins;
use super::{LaneKind, Lanes, surely_has_move};
use crate::compile::{Node, Number, Set, Test};
use crate::engine::{Bindings, Consequence, Digits, Draft, Found, Machine, Piece, Random};
use crate::ludemes::build::Rule;
use crate::ludemes::{Bool, Moves};

#[repr(u8)]
#[expect(
    clippy::large_enum_variant,
    reason = "most plans are one leaf, which every move reads"
)]
pub enum Plan {
    If(Node<Test>, Box<[Plan; 2]>),
    /// The first that has a move.
    Priority(Vec<Plan>),
    After(Box<Prelude>),
    Leaf(Leaf),
}

pub struct Leaf {
    pub way: Way,
    pub rule: Rule<Moves>,
    /// Those of the rules round it, outermost first.
    pub consequences: Vec<Consequence>,
    /// Whether it is sure never to yield one move twice.
    is_distinct: bool,
    /// A quicker way to all its moves than the one that draws them.
    stones: Option<Box<Stones>>,
}

#[repr(u8)]
pub enum Way {
    /// With all the consequences for each of their sources.
    Lanes(Lanes, Vec<Vec<Consequence>>),
    /// Onto any site of a region: a new piece, or the one on some site.
    Add(Piece, Node<Set>),
    Carry(Node<Number>, Node<Set>),
    /// A plan with a move for each of some sites, or else the one move of another rule, such as a swap.
    Either(Box<Plan>, Node<Set>, Rule<Moves>),
    Glides(Glides),
    Shot(Shot),
    /// One move at most for each site of a region, such as the hole to sow from.
    Sites,
    /// So many moves at most for each piece, as in a race.
    Pieces(usize),
    Flanks(Flanks),
    /// The moves of a plan after which a condition holds.
    Checked(Box<Plan>, Rule<Bool>),
    Listed,
    Sampled,
}

impl Plan {
    /// `None` means that there is no move. If it `is_played` at once, dice are left as they fall, and
    /// are no part of it.
    #[inline(always)]
    pub fn draw<'g>(
        &'g self,
        is_played: bool,
        m: &mut Machine<'g>,
        random: &mut Random,
    ) -> Option<Found<'g>> {
        match self.settle(m) {
            Self::Leaf(leaf) => leaf.draw(false, m, random),
            other => other.draw_first(is_played, false, m, random),
        }
    }

    /// `is_doubtful` says that there is likely to be no move.
    #[inline(never)]
    fn draw_first<'g>(
        &'g self,
        is_played: bool,
        is_doubtful: bool,
        m: &mut Machine<'g>,
        random: &mut Random,
    ) -> Option<Found<'g>> {
        let mut plans = match self.settle(m) {
            Self::Leaf(leaf) => return leaf.draw(is_doubtful, m, random),
            Self::After(prelude) => return prelude.draw(is_played, m, random),
            choice => choice.alternatives().iter(),
        };
        while let Some(plan) = plans.next() {
            if let Some(drawn) =
                plan.draw_first(is_played, is_doubtful || plans.len() > 0, m, random)
            {
                return Some(drawn);
            }
        }
        None
    }

    /// A quick test that leaves any doubt to the evaluator. It draws what that would have.
    pub fn surely_has_move<'g>(&'g self, m: &mut Machine<'g>) -> bool {
        let at = Bindings::NONE;
        match self {
            Self::If(test, branches) => {
                test.is_pure() && branches[usize::from(!test.holds(m, at))].surely_has_move(m)
            }
            // The last resort is the likeliest to have one.
            Self::Priority(plans) => plans.iter().rev().any(|plan| plan.surely_has_move(m)),
            Self::After(prelude) => prelude.surely_has_move(m),
            Self::Leaf(Leaf { way, rule, .. }) => match way {
                Way::Lanes(lanes, _) => lanes.surely_have_move(&m.state),
                Way::Add(_, ends) => ends.first(m, at).is_some(),
                Way::Carry(from, ends) => {
                    occupied(from, m).is_some() && ends.first(m, at).is_some()
                }
                Way::Glides(glides) => glides.has_move(m),
                Way::Shot(shot) => shot.has_move(m),
                Way::Flanks(flanks) => flanks.has_move(m),
                Way::Sites if let Moves::Select(select) = &**rule => select.has_open_site(m, at),
                _ if let Moves::EachPiece(each) = &**rule => each.surely_has_move(m),
                _ => rule.is_pure() && surely_has_move(rule, m),
            },
        }
    }

    /// Follows its conditions.
    #[inline(always)]
    fn settle(&self, m: &mut Machine) -> &Self {
        let mut plan = self;
        while let Self::If(condition, branches) = plan {
            plan = &branches[usize::from(!condition.holds(m, Bindings::NONE))];
        }
        plan
    }

    fn alternatives(&self) -> &[Self] {
        match self {
            Self::If(_, branches) => &branches[..],
            Self::Priority(plans) => plans,
            Self::After(prelude) => std::slice::from_ref(&prelude.plan),
            Self::Leaf(_) => &[],
        }
    }

    pub fn leaves(&self) -> Vec<&Leaf> {
        match self {
            Self::Leaf(leaf) => vec![leaf],
            _ => self.alternatives().iter().flat_map(Self::leaves).collect(),
        }
    }
}

impl Leaf {
    #[inline(always)]
    fn draw<'g>(
        &'g self,
        is_doubtful: bool,
        m: &mut Machine<'g>,
        random: &mut Random,
    ) -> Option<Found<'g>> {
        match m.draws_distinct && !self.is_distinct {
            true => self.draw_distinct(is_doubtful, m, random),
            false => self.draw_as_yielded(is_doubtful, m, random),
        }
    }

    #[inline(always)]
    fn draw_as_yielded<'g>(
        &'g self,
        is_doubtful: bool,
        m: &mut Machine<'g>,
        random: &mut Random,
    ) -> Option<Found<'g>> {
        match &self.way {
            Way::Lanes(lanes, sources) if lanes.suffice(&m.state) => {
                if !is_doubtful
                    && let Some(slot) = lanes.guess(&m.state, random)
                    && let Some(found) = redeem(slot, sources, m)
                {
                    return Some(found);
                }
                draw_from_lanes(lanes, sources, m, random)
            }
            Way::Add(piece, ends) => {
                let site = ends.choose(m, Bindings::NONE, random)?;
                Some(Found::Placement(*piece, site, &self.consequences))
            }
            Way::Glides(glides) => glides.draw(m, random),
            _ => self.draw_otherwise(is_doubtful, m, random),
        }
    }

    #[inline(never)]
    fn draw_otherwise<'g>(
        &'g self,
        is_doubtful: bool,
        m: &mut Machine<'g>,
        random: &mut Random,
    ) -> Option<Found<'g>> {
        let at = Bindings::NONE;
        let found = match (&self.way, &*self.rule) {
            (Way::Carry(from, ends), _) => {
                let from = occupied(from, m)?;
                Some(Found::Journey(from, ends.choose(m, at, random)?, &[]))
            }
            (Way::Either(usual, ends, other), _) => {
                // After a throw, having no move is one too.
                let moves = ends
                    .len(m, at)
                    .max(matches!(**usual, Plan::After(_)).into());
                let is_other = Digits::new(random).below(moves + 1) == 0;
                match is_other.then(|| other.only_move(m, at)).flatten() {
                    Some(draft) => Some(Found::Drafted(draft)),
                    None => return usual.draw_first(false, false, m, random),
                }
            }
            (Way::Shot(shot), _) => shot.draw(m, random),
            (Way::Flanks(flanks), _) => flanks.draw(m, random).map(Found::Drafted),
            (Way::Sites, rule) => sites::draw(rule, m, random).map(Found::Drafted),
            (Way::Pieces(most), _) => {
                pieces::draw(&self.rule, *most, m, random).map(Found::Drafted)
            }
            (Way::Checked(plan, test), _)
                if let Some(draft) = draw_checked(plan, test, m, random) =>
            {
                Some(Found::Drafted(draft))
            }
            (Way::Listed | Way::Checked(..), rule) => m.calling(&self.rule, |m| {
                m.with_sampler(|sampler, m| sampler.draw_listed(rule, m.draws_distinct, m, random))
            }),
            // The sampler is slow to find that there is nothing in it.
            (_, rule) if is_doubtful && !rule.has_move(None, m, at) => None,
            _ => m.with_sampler(|sampler, m| sampler.draw_among(&self.rule, m, random)),
        };
        Some(m.enclose(found?, &self.consequences))
    }
}

#[inline(never)]
fn draw_from_lanes<'g>(
    lanes: &Lanes,
    sources: &'g [Vec<Consequence>],
    m: &mut Machine<'g>,
    random: &mut Random,
) -> Option<Found<'g>> {
    let mut untried = lanes.open_slots(&m.state);
    while !untried.is_empty() {
        let slot = untried.swap_remove(Digits::new(random).below(untried.len()));
        if let Some(found) = redeem(slot, sources, m) {
            return Some(found);
        }
    }
    None
}

/// The move of a slot whose lane is open, if it is legal.
#[inline(always)]
fn find_in_slot<'g>((slot, kind): (usize, LaneKind), m: &mut Machine<'g>) -> Option<Found<'g>> {
    let move_table = m.rules.move_table.as_ref()?;
    (kind.is_probed || move_table.may_be_open(slot, &m.state)).then_some(())?;
    move_table.find(slot, m, Bindings::NONE)
}

/// The same, with the consequences of its source.
#[inline(always)]
fn redeem<'g>(
    (slot, kind): (usize, LaneKind),
    sources: &'g [Vec<Consequence>],
    m: &mut Machine<'g>,
) -> Option<Found<'g>> {
    let found = find_in_slot((slot, kind), m)?;
    Some(m.enclose(found, &sources[usize::from(kind.source)]))
}

fn occupied(site: &Number, m: &mut Machine) -> Option<Site> {
    let site = m.equipment().site(site.eval(m, Bindings::NONE));
    site.filter(|&site| !m.state.at(site).is_empty())
}

/// One of the moves that pass a test, if a few draws find one.
fn draw_checked<'g>(
    plan: &'g Plan,
    test: &Bool,
    m: &mut Machine<'g>,
    random: &mut Random,
) -> Option<Draft> {
    const DRAWS: usize = 12;
    for _ in 0..DRAWS {
        let found = plan.draw_first(false, false, m, random)?;
        let draft = m.write_out(found);
        m.actions.truncate(draft.actions().end);
        if test.holds_after(draft, m, Bindings::NONE) {
            return Some(draft);
        }
    }
    None
}
