//! Sowing: taking the seeds out of a hole, and dropping them along a track.

use super::choice::{BY_NAME, Choice};
use crate::bind::{Args, Either, Rule, Table, Uses};
use crate::board::Site;
use crate::engine::{ACTION_COST, Action, Bindings, Draft, Machine, MoveKind, OFF, Track, Var};
use crate::ludemes::families::{affirms, allows, eval_or};
use crate::ludemes::moves::Batch;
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
}

/// What is done at the last hole, and perhaps at those before or after it.
struct Capture {
    condition: Option<Rule<Bool>>,
    effect: Rule<Moves>,
    backwards_or_forwards: Option<Either<Rule<Bool>, Rule<Bool>>>,
}

/// How far a sowing has come.
struct Hand<'g> {
    track: &'g Track,
    home: Site,
    step: usize,
    seeds: i32,
    at: Bindings,
}

impl Sow {
    /// Builds its one move.
    pub fn build(&self, m: &mut Machine, at: Bindings) -> Option<Draft> {
        let home = self.hole.site(m, at)?;
        let seeds = eval_or(&self.count, m.state.count(home), m, at);
        let (_, track) = self.choice.track(m, at)?;
        let step = track.steps_at(home.into()).next();
        let mut hand = Hand {
            track,
            home,
            step: step.or((seeds <= 0).then_some(0))?,
            seeds,
            at,
        };
        let start = m.actions.len();
        self.scatter(&mut hand, m);
        if let Some(capture) = &self.capture {
            let sown = m.draft(start, MoveKind::Other, OFF, OFF);
            m.look_ahead(|m| {
                m.do_effect(sown, hand.at, &mut |_| ());
                capture.add_actions(&mut hand, m);
            });
        }
        Some(m.draft(start, MoveKind::Other, OFF, OFF))
    }

    /// Adds the actions of sowing. Its conditions see the position as it was before.
    fn scatter(&self, hand: &mut Hand, m: &mut Machine) {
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

    fn next_hole(&self, hand: &mut Hand, m: &mut Machine) -> Option<Site> {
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

    fn drop_into(&self, hole: Site, hand: &mut Hand, m: &mut Machine, at: Bindings) {
        let seeds = eval_or(&self.per_hole, 1, m, at).min(hand.seeds).max(0);
        if let Some(effect) = &self.each_hole {
            let batch = Batch::of(effect, m, at);
            (0..batch.len())
                .for_each(|index| m.actions.extend_from_slice(batch.own_actions(index)));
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

impl Capture {
    /// The seeds have been sown. No round sees what an earlier one has captured.
    fn add_actions(&self, hand: &mut Hand, m: &mut Machine) {
        let (track, mut at) = (hand.track, hand.at);
        for _ in 0..track.sites.len() {
            if !allows(&self.condition, m, at) {
                break;
            }
            at = at.with(Var::From, hand.home);
            let mut done = Vec::new();
            Batch::of(&self.effect, m, at).each(m, |m, draft| {
                m.look_ahead(|m| m.perform(draft, at, &mut |action| done.push(action)))
            });
            m.actions.append(&mut done);
            let (goes_on, step) = match &self.backwards_or_forwards {
                Some(Either::Left(goes_on)) => {
                    let before = track.before(hand.step);
                    (
                        goes_on,
                        before.filter(|&step| track.sites[step] != i32::from(hand.home)),
                    )
                }
                Some(Either::Right(goes_on)) => (goes_on, track.ahead(hand.step, 1)),
                None => break,
            };
            let Some(step) = step.filter(|_| goes_on.holds(m, at)) else {
                break;
            };
            (hand.step, at) = (step, at.with(Var::To, track.sites[step]));
            if !goes_on.holds(m, at) {
                break;
            }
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
        capture: effect.map(|effect| Capture {
            condition,
            effect,
            backwards_or_forwards,
        }),
    };
    Moves::Sow(Box::new(sow)).then(args)
}
