//! Rules that yield moves.
//!
//! One family serves as choices and as effects: a player picks one of the moves of `play`, while
//! all the moves of an `apply` or a `then` are made. So `(move Step ...)` and `(step ...)` are one node.

mod alter;
mod batch;
mod control;
mod each_piece;
mod effects;
mod flank;
mod for_each;
mod greatest;
mod hop;
pub mod imposed;
mod lay;
mod lift;
mod note;
mod numbering;
mod place;
mod remove;
mod sequence;
mod shove;
mod slide;
mod step;
mod table_talk;

use std::ops::ControlFlow;
use std::sync::Arc;

pub(super) use batch::{Actions, Batch};
pub use each_piece::EachPiece;
pub use effects::{Effect, SetAttribute};
pub(super) use flank::Prey;
pub use for_each::{EachDirection, EachSite};
pub use hop::{Hop, Reach};
pub use imposed::Imposed;
use krida_board::Site;
pub use numbering::{Ends, Numbering};
pub use place::{Add, FromTo, Select};
pub use remove::Remove;
pub use slide::Slide;
pub use step::{Leap, Step};
pub use table_talk::TableTalk;

use self::alter::Alter;
pub use self::alter::flip;
pub use self::flank::Flank;
use self::for_each::EachValue;
use self::greatest::Greatest;
pub use self::lift::Lift;
use self::place::Promote;
pub use self::sequence::Sequence;
pub use self::shove::Shove;
use super::chance::RandomMoves;
use super::clauses::{Source, Target};
use super::dice::{self, EachDie};
use super::directions::Directions;
use super::families::{Bool, Sites};
use super::groups::{EachGroup, Enclose};
use super::players::Who;
use super::puzzle::Constraints;
use super::stacks::EachLevel;
use super::tracks::{FirstOnTrack, Sow, TrackSlide};
use super::watched;
use crate::bind::{Table, broken_in_ludii};
use crate::compile;
use crate::engine::{
    ACTION_COST, Action, Bindings, Consequence, Draft, Flow, Machine, MoveKind, OFF, STOP, Sink,
    Tag,
};
use crate::ludemes::build::{Args, Family, Later, Rule, Scope, Term, Tier};

#[repr(u8)]
pub enum Moves {
    Any(Vec<Rule<Moves>>),
    /// The first that has any moves.
    Priority(Vec<Rule<Moves>>),
    If(Rule<Bool>, Rule<Moves>, Rule<Moves>),
    Then(Rule<Moves>, Consequence),
    /// The moves after which a condition would hold.
    Afterwards(Rule<Moves>, Rule<Bool>),
    Sequence(Sequence),
    Greatest(Greatest),
    EachPiece(EachPiece),
    EachSite(EachSite),
    EachValue(EachValue),
    EachGroup(Box<EachGroup>),
    EachDirection(Box<EachDirection>),
    /// A piece goes along the board's lines, from each of some sites.
    Travel(Source, Box<Gait>, Lift),
    FromTo(Box<FromTo>),
    Add(Box<Add>),
    Remove(Remove),
    Promote(Promote),
    Select(Box<Select>),
    Flank(Box<Flank>),
    Enclose(Box<Enclose>),
    Shove(Box<Shove>),
    Alter(Box<Alter>),
    TableTalk(TableTalk),
    Sow(Box<Sow>),
    FirstOnTrack(Box<FirstOnTrack>),
    Roll,
    EachDie(Box<EachDie>),
    Random(RandomMoves),
    EachLevel(EachLevel),
    Satisfy(Arc<Constraints>),
    Imposed(Imposed),
    /// The moves, as choices of one player in a simultaneous round.
    By(Who, Rule<Moves>),
    /// Each of the moves once for each rotation, which its piece then has.
    Turned(Rule<Moves>, Vec<i32>),
    Pass,
    Effect(Effect),
    /// The traced tier has this round every written rule.
    Tagged(Tag, Rule<Moves>),
    /// The questioned tier has this round every rule that prefers some moves to others.
    Watched(Rule<Moves>),
}

pub enum Gait {
    Step(Step),
    Leap(Leap),
    Slide(Slide),
    Hop(Hop),
    OnTrack(TrackSlide),
}

impl Moves {
    /// Hands each move to `sink`, until that has had enough.
    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        if !m.burn(2) {
            return STOP;
        }
        match self {
            Self::Any(rules) => rules.iter().try_for_each(|rule| rule.generate(m, at, sink)),
            Self::Priority(rules) => control::priority(rules, m, at, sink),
            Self::If(condition, yes, no) => {
                if condition.holds(m, at) { yes } else { no }.generate(m, at, sink)
            }
            Self::Then(moves, consequence) => {
                control::ending_with(Action::Then(*consequence), moves, m, at, sink)
            }
            Self::Afterwards(moves, condition) => {
                control::afterwards(moves, condition, m, at, sink)
            }
            Self::Sequence(rule) => rule.generate(m, at, sink),
            Self::Greatest(rule) => rule.generate(m, at, sink),
            Self::EachPiece(rule) => rule.generate(m, at, sink),
            Self::EachSite(rule) => rule.generate(m, at, sink),
            Self::EachValue(rule) => rule.generate(m, at, sink),
            Self::EachGroup(rule) => rule.generate(m, at, sink),
            Self::EachDirection(rule) => rule.generate(m, at, sink),
            Self::Travel(source, gait, lift) => {
                lift.generate(m, at, sink, |m, sink| gait.generate(source, m, at, sink))
            }
            Self::FromTo(rule) => rule.generate(m, at, sink),
            Self::Add(rule) => rule.generate(m, at, sink),
            Self::Remove(rule) => rule.generate(m, at, sink),
            Self::Promote(rule) => rule.generate(m, at, sink),
            Self::Select(rule) => rule.generate(m, at, sink),
            Self::Flank(rule) => rule.generate(m, at, sink),
            Self::Enclose(rule) => rule.generate(m, at, sink),
            Self::Shove(rule) => rule.generate(m, at, sink),
            Self::Alter(rule) => rule.generate(m, at, sink),
            Self::TableTalk(rule) => rule.generate(m, at, sink),
            Self::Sow(rule) => sink.built(m, |m| rule.build(m, at)),
            Self::FirstOnTrack(rule) => rule.generate(m, at, sink),
            Self::Roll => sink.built(m, dice::roll),
            Self::EachDie(rule) => rule.generate(m, at, sink),
            Self::Random(rule) => rule.generate(m, at, sink),
            Self::EachLevel(rule) => rule.generate(m, at, sink),
            Self::Satisfy(constraints) => constraints.generate(m, sink),
            Self::Imposed(rule) => rule.generate(m, at, sink),
            Self::By(who, moves) => {
                let chooser = who.owner(m, at).unwrap_or_default();
                control::ending_with(Action::By(chooser), moves, m, at, sink)
            }
            Self::Turned(moves, rotations) => alter::turned(moves, rotations, m, at, sink),
            Self::Pass => sink.accept(m, m.draft(m.actions.len(), MoveKind::Pass, OFF, OFF)),
            Self::Effect(effect) => effect.generate(m, at, sink),
            Self::Tagged(tag, moves) => {
                control::ending_with(Action::Fire(*tag), moves, m, at, sink)
            }
            Self::Watched(moves) => watched::generate(moves, m, at, sink),
        }
    }

    /// The same, and says whether there was any move. So it cannot be aimed at the sink's target.
    pub fn generate_any<'g>(
        &self,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> ControlFlow<(), bool> {
        let mut has_moves = false;
        let mut forward = |m: &mut Machine<'g>, draft| {
            has_moves = true;
            sink.accept(m, draft)
        };
        self.generate(m, at, &mut Sink::new(&mut forward))?;
        ControlFlow::Continue(has_moves)
    }

    /// Uses the rule as an effect: the actions of all its moves join the machine's buffer.
    pub fn add_actions(&self, m: &mut Machine, at: Bindings) {
        match self {
            _ if !m.burn(ACTION_COST) => {}
            // The commonest effects need no sink.
            Self::Effect(effect) => _ = effect.add_actions(m, at),
            Self::Any(rules) => rules.iter().for_each(|rule| rule.add_actions(m, at)),
            Self::If(condition, yes, no) => {
                if condition.holds(m, at) { yes } else { no }.add_actions(m, at)
            }
            Self::Remove(remove) if let Sites::Left(site) = &remove.sites => {
                _ = site.site(m, at).map(|site| remove.build(site, m, at))
            }
            _ => _ = self.generate(m, at, &mut Sink::new(&mut Machine::keep)),
        }
    }

    /// The move of a rule that [has one at most](Self::is_single). It stays in the buffer.
    pub fn only_move(&self, m: &mut Machine, at: Bindings) -> Option<Draft> {
        match self {
            Self::Alter(alter) if let Alter::Flip(site) = &**alter => {
                alter::flip(site.site(m, at)?, m)
            }
            Self::Add(add)
                if let (Sites::Left(site), [piece, ..]) = (&add.ends, &add.pieces[..])
                    && piece.is_pure()
                    && let Some(piece) = m.equipment().piece(piece.eval(m, at))
                    && !m.equipment().is_large(piece) =>
            {
                add.try_site(piece, site.site(m, at)?, m, at)
            }
            _ => m.first_move(None, |m, sink| self.generate(m, at, sink)),
        }
    }

    /// Whether there is any move, or any that ends on `target`.
    pub fn has_move(&self, target: Option<Site>, m: &mut Machine, at: Bindings) -> bool {
        let found = m.first_move(target, |m, sink| self.generate(m, at, sink));
        found.inspect(|&draft| m.discard(draft)).is_some()
    }

    /// Whether it is the rule that has no moves, as where an `else` is left out.
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Any(rules) if rules.is_empty())
    }

    /// Whether it plainly never has more than one move.
    pub fn is_single(&self) -> bool {
        match self {
            Self::Any(rules) => rules.len() <= 1 && rules.iter().all(|rule| rule.is_single()),
            Self::If(_, yes, no) => yes.is_single() && no.is_single(),
            Self::Then(moves, _) | Self::Afterwards(moves, _) => moves.is_single(),
            Self::Add(add) => matches!(add.ends, Sites::Left(_)),
            Self::Select(it) => it.is_of_one_site() && matches!(it.from.sites, Sites::Left(_)),
            Self::FromTo(it) => {
                matches!((&it.from.sites, &it.ends), (Sites::Left(_), Sites::Left(_)))
            }
            Self::Alter(alter) => matches!(**alter, Alter::Flip(_)),
            Self::Sequence(Sequence::Merged(_))
            | Self::TableTalk(TableTalk::Swap(..))
            | Self::Pass => true,
            _ => false,
        }
    }

    /// Reads the `then` that ends most signatures.
    pub(super) fn then(self, args: &mut Args) -> Self {
        match args.slot::<Option<Consequence>>("then") {
            Some(consequence) => Self::Then(args.rule(self), consequence),
            None => self,
        }
    }

    /// Where all move at once, makes them the choices of one player.
    pub(super) fn by(self, who: Option<Who>, args: &mut Args) -> Self {
        match who.filter(|_| args.resolve(|scope| Ok(scope.is_simultaneous))) {
            Some(who) => Self::By(who, args.rule(self)),
            None => self,
        }
    }

    /// Reads a `then` that Ludii accepts and never applies.
    pub(super) fn without_then(self, args: &mut Args) -> Self {
        let then: Option<Later<Consequence>> = args.slot("then");
        args.warn_if_given(then.is_some(), "`then`, which Ludii drops,");
        self
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self::Any(Vec::new())
    }
}

impl Term for Moves {
    const NAME: &'static str = "moves";
}

impl Family for Moves {
    const TAGGED: Option<fn(Tag, Rule<Self>) -> Self> = Some(Self::Tagged);

    fn lowered(rule: &Rule<Self>, scope: &mut Scope) -> Option<Rule<Self>> {
        // The other tiers have to keep every written rule apart.
        (scope.tier == Tier::Lowered).then(|| compile::moves(rule, scope))?
    }

    fn watched(rule: &Rule<Self>) -> Option<Self> {
        watched::candidates(rule).map(|_| Self::Watched(rule.clone()))
    }
}

impl Gait {
    pub fn directions(&self) -> Option<&Rule<Directions>> {
        match self {
            Self::Step(Step { directions, .. })
            | Self::Slide(Slide { directions, .. })
            | Self::Hop(Hop { directions, .. }) => Some(directions),
            Self::Leap(_) | Self::OnTrack(_) => None,
        }
    }

    /// The same in other directions, if it has any.
    pub fn going(&self, directions: Rule<Directions>) -> Option<Self> {
        Some(match self {
            Self::Step(step) => Self::Step(Step {
                directions,
                ..step.clone()
            }),
            Self::Slide(slide) => Self::Slide(Slide {
                directions,
                ..slide.clone()
            }),
            Self::Hop(hop) => Self::Hop(Hop {
                directions,
                ..hop.clone()
            }),
            Self::Leap(_) | Self::OnTrack(_) => return None,
        })
    }

    fn generate<'g>(
        &self,
        source: &Source,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        // As in Ludii, a step's and a hop's directions see the `(from)` of the rule around them.
        let outer = at;
        source.for_each(m, at, |m, from, at| match self {
            Self::Step(step) => step.to.try_each(
                from,
                &step.ends(from, m.facing(from), m, outer),
                m,
                at,
                sink,
            ),
            Self::Leap(leap) => leap.to.try_each(
                from,
                &leap.ends(from, m.state.at(from).piece, m, at),
                m,
                at,
                sink,
            ),
            Self::Slide(slide) => slide.generate(from, m, at, sink),
            Self::Hop(hop) => hop.generate(from, m, outer, sink),
            Self::OnTrack(slide) => slide.generate(from, m, at, sink),
        })
    }

    /// Finishes the declaration of a gait, whose `to` clause is `target`.
    fn declared(
        self,
        source: Option<Source>,
        target: &Target,
        is_whole: bool,
        args: &mut Args,
    ) -> Moves {
        args.warn_if_given(target.sites.is_some(), "the site or region of `to`");
        args.warn_if_given(target.level.is_some(), "the `level:` of `to`");
        args.warn_if_given(target.rotations.is_some(), "a rotation of `to`");
        let source = source.unwrap_or_default();
        args.resolve(|_| match (&self, source.kind.0) {
            (Self::Leap(_), Some(_)) => Err(broken_in_ludii("leaping on a second kind of site")),
            _ => Ok(()),
        });
        // As in Ludii, only steps and slides read a level, and a step always names one.
        let level = match self {
            Self::Step(_) => source.level.clone().or(Some(Rule::constant(OFF))),
            Self::Slide(_) => source.level.clone(),
            _ => None,
        };
        args.warn_if_given(
            source.level.is_some() && level.is_none(),
            "the `level:` of `from`",
        );
        let lift = Lift {
            level,
            to_level: None,
            is_whole,
        };
        Moves::Travel(source, Box::new(self), lift).then(args)
    }
}

/// Declares a ludeme under both of its names: as a player's decision, and as an effect.
fn declare_both(
    table: &mut Table,
    names: [&'static str; 2],
    doc: &'static str,
    build: fn(&mut Args) -> Moves,
) {
    for name in names {
        table.add(name, doc, build);
    }
}

pub fn declare_movement(table: &mut Table) {
    hop::declare(table);
    place::declare(table);
    remove::declare(table);
    slide::declare(table);
    step::declare(table);
}

pub fn declare_effects(table: &mut Table) {
    alter::declare(table);
    effects::declare(table);
    flank::declare(table);
    shove::declare(table);
    table_talk::declare(table);
}

pub fn declare_combinations(table: &mut Table) {
    control::declare(table);
    each_piece::declare(table);
    for_each::declare(table);
    greatest::declare(table);
    sequence::declare(table);
}
