//! Sowing: taking the seeds out of a hole, and dropping them along a track.

use krida_board::Site;

use super::capture::Capture;
use super::choice::{BY_NAME, Choice};
use crate::bind::{Table, Uses};
use crate::engine::{
    ACTION_COST, Action, Bindings, Draft, Machine, MoveKind, OFF, Sink, Track, Var,
};
use crate::ludemes::build::{Args, Rule, Tier};
use crate::ludemes::families::{affirms, eval_or};
use crate::ludemes::{Bool, Int, Moves, Who};

/// So many holes in a row may be skipped. As in Ludii, the next is then sown all the same.
const MOST_SKIPS: usize = 10_000;

pub struct Sow {
    hole: Rule<Int>,
    count: Option<Rule<Int>>,
    per_hole: Option<Rule<Int>>,
    choice: Choice,
    /// Whether the first seed goes back into its own hole, and whether later ones may.
    starts_at_home: Option<Rule<Bool>>,
    returns_home: bool,
    skips: Option<Rule<Bool>>,
    each_hole: Option<Rule<Moves>>,
    capture: Option<Capture>,
    /// Whether it may be made without being written out first. The plain tier never does that.
    is_direct: bool,
}

/// How far a sowing has come.
pub struct Handful<'g> {
    pub track: &'g Track,
    pub home: Site,
    pub step: usize,
    seeds: i32,
    pub at: Bindings,
}

impl Moves {
    /// Does as [`Self::add_actions`], for a caller who will do the actions at once. So if they begin
    /// with a sowing, that is done here, and its captures need no look-ahead.
    #[inline]
    pub fn begin_making(&self, m: &mut Machine, at: Bindings, done: &mut impl FnMut(Action)) {
        let mut rule = self;
        while let Self::If(condition, yes, no) = rule {
            rule = if condition.holds(m, at) { yes } else { no };
        }
        match rule {
            Self::Sow(sow) if sow.is_direct => _ = sow.make(m, at, done),
            Self::Then(moves, then)
                if let Self::Sow(sow) = &**moves
                    && sow.is_direct =>
            {
                let has_sown = sow.make(m, at, done).is_some();
                m.actions.extend(has_sown.then_some(Action::Then(*then)));
            }
            _ if rule.is_nothing() => {}
            _ => rule.add_actions(m, at),
        }
    }
}

impl Sow {
    /// Builds its one move.
    pub fn build(&self, m: &mut Machine, at: Bindings) -> Option<Draft> {
        let (mut hand, start) = (self.take_up(m, at)?, m.actions.len());
        self.scatter(&mut hand, m);
        if let Some(capture) = &self.capture {
            let sown = m.draft(start, MoveKind::Other, OFF, OFF);
            m.look_ahead(|m| {
                m.do_effect(sown, hand.at, &mut drop);
                capture.add_actions(&mut hand, m);
            });
        }
        Some(m.draft(start, MoveKind::Other, OFF, OFF))
    }

    /// Sows the seeds, and adds the actions of capturing. `None` if it has no move.
    #[inline(never)]
    fn make(&self, m: &mut Machine, at: Bindings, done: &mut impl FnMut(Action)) -> Option<()> {
        let (mut hand, start) = (self.take_up(m, at)?, m.actions.len());
        let is_plain = self.per_hole.is_none() && self.skips.is_none() && self.each_hole.is_none();
        if is_plain && !m.rules.is_intricate {
            self.sow_plainly(&mut hand, m, done);
        } else {
            self.scatter(&mut hand, m);
            m.do_effect(m.draft(start, MoveKind::Other, OFF, OFF), at, done);
            m.actions.truncate(start);
        }
        if let Some(capture) = &self.capture {
            capture.add_actions(&mut hand, m);
        }
        Some(())
    }

    #[inline]
    fn take_up<'g>(&self, m: &mut Machine<'g>, at: Bindings) -> Option<Handful<'g>> {
        let home = self.hole.site(m, at)?;
        let seeds = eval_or(&self.count, m.state.count(home), m, at);
        let (_, track) = self.choice.track(m, at)?;
        let step = track.steps_at(home.into()).next();
        Some(Handful {
            track,
            home,
            step: step.or((seeds <= 0).then_some(0))?,
            seeds,
            at,
        })
    }

    /// Does what [`Self::scatter`] writes out, where no rule has a say in where the seeds go.
    #[inline]
    fn sow_plainly(&self, hand: &mut Handful, m: &mut Machine, done: &mut impl FnMut(Action)) {
        let (track, home, count) = (hand.track, hand.home, hand.seeds);
        let (mut step, mut seeds, mut value, mut to) = (hand.step, count, count, None);
        if affirms(&self.starts_at_home, m, hand.at.with(Var::From, home)) {
            to = Some(home.into());
            if seeds > 0 {
                seeds -= 1;
                done(Action::Sow {
                    from: home,
                    to: home,
                });
            }
        }
        if !m.burn(2 * ACTION_COST * seeds.max(0) as usize) {
            return;
        }
        let equipment = m.equipment();
        let holes = (0..seeds).map_while(|sown| {
            value = count - sown;
            step = track.ahead(step, 1)?;
            to = Some(track.sites[step]);
            if !self.returns_home && track.sites[step] == i32::from(home) {
                step = track.ahead(step, 1)?;
            }
            let to = equipment.site(track.sites[step])?;
            seeds -= 1;
            done(Action::Sow { from: home, to });
            Some(to)
        });
        m.sow(home, holes);
        if count > 0 {
            // Once the seeds are gone, `(value)` has counted down all the way.
            let value = if seeds == 0 { 1 } else { value };
            hand.at = hand.at.with(Var::Value, value);
        }
        hand.at = to.map_or(hand.at, |to| hand.at.with(Var::To, to));
        hand.step = step;
    }

    /// Adds the actions of sowing. Its conditions see the position as it was before.
    fn scatter(&self, hand: &mut Handful, m: &mut Machine) {
        let count = hand.seeds;
        let at_home = hand.at.with(Var::From, hand.home);
        if affirms(&self.starts_at_home, m, at_home) {
            self.drop_into(hand.home, hand, m, at_home);
            hand.at = hand.at.with(Var::To, hand.home);
        }
        // `(value)` counts down by holes, however many seeds go into each.
        for left in (1..=count).rev() {
            hand.at = hand.at.with(Var::Value, left);
            if hand.seeds <= 0 || !m.burn(ACTION_COST) {
                break;
            }
            // Where a track ends, the seeds that are left stay in their hole.
            let Some(hole) = self.next_hole(hand, m) else {
                break;
            };
            self.drop_into(hole, hand, m, hand.at);
        }
    }

    fn next_hole(&self, hand: &mut Handful, m: &mut Machine) -> Option<Site> {
        let track = hand.track;
        for skipped in 0.. {
            hand.step = track.ahead(hand.step, 1)?;
            hand.at = hand.at.with(Var::To, track.sites[hand.step]);
            if skipped == MOST_SKIPS || !affirms(&self.skips, m, hand.at) {
                break;
            }
        }
        // As in Ludii, `(to)` stays at the hole that is passed by.
        if !self.returns_home && track.sites[hand.step] == i32::from(hand.home) {
            hand.step = track.ahead(hand.step, 1)?;
        }
        m.equipment().site(track.sites[hand.step])
    }

    fn drop_into(&self, hole: Site, hand: &mut Handful, m: &mut Machine, at: Bindings) {
        let seeds = eval_or(&self.per_hole, 1, m, at).min(hand.seeds).max(0);
        if let Some(effect) = &self.each_hole {
            let mut keep_own = |m: &mut Machine, draft: Draft| {
                m.actions.truncate(draft.own_actions().end);
                m.keep(draft)
            };
            _ = effect.generate(m, at, &mut Sink::new(&mut keep_own));
        }
        if m.burn(ACTION_COST * seeds as usize) {
            let sow = Action::Sow {
                from: hand.home,
                to: hole,
            };
            m.actions.extend(std::iter::repeat_n(sow, seeds as usize));
            hand.seeds -= seeds;
        }
    }
}

pub fn declare(table: &mut Table) {
    table
        .add(
            "sow",
            "Drops the seeds of a hole, `(last To)` by default, along a track. `apply:` is done at the last `(to)`, if the condition holds there.",
            sow,
        )
        .uses(Uses::INPUTS | Uses::PILES | Uses::TRIES_MOVES);
}

fn sow(args: &mut Args) -> Moves {
    args.site_kind("kind");
    let hole = args.site_or_last_to("hole");
    let (count, per_hole) = (args.slot("count:"), args.slot("numPerHole:"));
    let (name, owner): (_, Option<Rule<Int>>) = (args.slot("track"), args.slot("owner:"));
    let (condition, each_hole) = (args.slot("if:"), args.slot("sowEffect:"));
    let effect: Option<Rule<Moves>> = args.slot("apply:");
    let returns_home = args.slot::<Option<_>>("includeSelf:").unwrap_or(true);
    let (starts_at_home, skips) = (args.slot("origin:"), args.slot("skipIf:"));
    let backwards_or_forwards = args.maybe_either("backtracking:", "forward:");
    let sow = Sow {
        hole,
        count,
        per_hole,
        choice: args.track(name, owner.map(Who::Right), BY_NAME),
        starts_at_home,
        returns_home,
        skips,
        each_hole,
        is_direct: args.resolve(|scope| Ok(scope.tier == Tier::Lowered)),
        capture: effect.map(|effect| Capture {
            condition,
            effect,
            backwards_or_forwards,
        }),
    };
    Moves::Sow(Box::new(sow)).then(args)
}
