//! The shapes of move that can be laid out in advance as paths over the board.

use super::foresight::Supposing;
use crate::bind::{Rule, Uses};
use crate::board::{Compass, Site};
use crate::engine::{Bindings, Draft, Machine, MoveKind, Piece, Var};
use crate::ludemes::moves::{EachDirection, Gait, Hop, Leap, Moves, Reach, Slide, Step};
use crate::ludemes::{Between, Bool, Int, Region, Sites, Source, Target, allows};

pub enum Shape {
    Step(Step),
    Leap(Leap),
    Slide(Slide),
    /// Over one neighbour, to the site just beyond.
    Hop(Hop),
    /// Along a line and then one step in another direction, like the horse of Xiangqi.
    Bend(Box<Bend>),
    /// To any of some sites that follow from its own.
    Jump(Jump),
}

pub struct Jump {
    ends: Rule<Region>,
    to: Target,
    /// Whether it only selects the two sites, and leaves the piece where it is.
    is_selection: bool,
}

pub struct Bend {
    leg: EachDirection,
    turn: EachDirection,
    to: Target,
}

/// What the occupant of a site lets a move do there. `None` means that it depends on more.
pub struct Passage {
    /// Go on, while the move is still too short to end.
    pub cross: Option<bool>,
    pub land: Option<bool>,
    /// Go on, when the move could have ended here.
    pub overshoot: Option<bool>,
}

impl Shape {
    /// The shape of a rule for the piece at `(from)`, and its condition on that site; or why it has none.
    pub fn of(rule: &Moves, m: &mut Machine) -> Result<(Self, Option<Rule<Bool>>), &'static str> {
        let is_known = |flag: &Option<Rule<Bool>>| flag.iter().all(Rule::depends_only_on_mover);
        let (source, gait) = match rule {
            Moves::Travel(source, gait, _) if is_at(&source.sites, Var::From) => (source, gait),
            Moves::Travel(..) => return Err("it does not start at `(from)`"),
            Moves::EachDirection(leg) => {
                let bend = Self::bend(leg, m).ok_or("it is not a fixed line and then one step")?;
                return Ok((bend, None));
            }
            Moves::FromTo(carry) if carry.is_plain() => {
                return Self::jump(&carry.from, &carry.ends, &carry.to, false);
            }
            Moves::Select(select)
                if let (Some((ends, to)), None) = (&select.to, &select.from.condition) =>
            {
                return Self::jump(&select.from, ends, to, true);
            }
            _ => return Err("it is no step, leap, slide or hop"),
        };
        let shape = match &**gait {
            Gait::Step(Step { directions, .. })
            | Gait::Slide(Slide { directions, .. })
            | Gait::Hop(Hop { directions, .. })
                if !directions.depends_only_on(Uses::FROM) =>
            {
                Err("its directions depend on the position")
            }
            Gait::Slide(Slide { between, .. }) | Gait::Hop(Hop { between, .. })
                if !has_known_lengths(between) =>
            {
                Err("its length depends on the position")
            }
            Gait::Leap(leap) if !is_known(&leap.forward) || !is_known(&leap.walks.rotations) => {
                Err("its walks depend on the position")
            }
            Gait::Slide(slide) if slide.between.trail.is_some() => Err("it leaves a trail"),
            Gait::Hop(hop) if hop.reach(m, Bindings::NONE) != Reach::SHORT => {
                Err("it is longer than a hop over one neighbour")
            }
            Gait::Hop(hop) if hop.to.apply.condition.is_some() => {
                Err("its `apply` has a condition")
            }
            Gait::OnTrack(_) => Err("it follows a track"),
            Gait::Step(step) => Ok(Self::Step(step.clone())),
            Gait::Leap(leap) => Ok(Self::Leap(leap.clone())),
            Gait::Slide(slide) => Ok(Self::Slide(slide.clone())),
            Gait::Hop(hop) => Ok(Self::Hop(hop.clone())),
        };
        Ok((shape?, source.condition.clone()))
    }

    fn jump(
        from: &Source,
        ends: &Sites,
        to: &Target,
        is_selection: bool,
    ) -> Result<(Self, Option<Rule<Bool>>), &'static str> {
        match ends {
            _ if !is_at(&from.sites, Var::From) => Err("it does not start at `(from)`"),
            Sites::Right(ends) if ends.uses() & Uses::INPUTS - Uses::MOVER == Uses::FROM => {
                let jump = Jump {
                    ends: ends.clone(),
                    to: to.clone(),
                    is_selection,
                };
                Ok((Self::Jump(jump), from.condition.clone()))
            }
            _ => Err("its ends are no region that follows from `(from)` alone"),
        }
    }

    fn bend(leg: &EachDirection, m: &mut Machine) -> Option<Self> {
        let Moves::EachDirection(turn) = &*leg.moves else {
            return None;
        };
        let (condition, moves) = match (&turn.condition, &*turn.moves) {
            (None, Moves::If(condition, yes, no)) if no.is_nothing() => (Some(condition), &**yes),
            (condition, moves) => (condition.as_ref(), moves),
        };
        let Moves::FromTo(carry) = moves else {
            return None;
        };
        let is_fixed = |walk: &EachDirection, start| {
            matches!(*walk.from, Int::Var(var) if var == start)
                && walk.directions.depends_only_on_mover()
                && has_known_lengths(&walk.between)
                && walk.between.condition.is_none()
        };
        let is_bend = is_fixed(leg, Var::From)
            && is_fixed(turn, Var::To)
            && turn.between.lengths((1, 1), m, Bindings::NONE) == (1, 1)
            && is_at(&carry.from.sites, Var::From)
            && carry.from.condition.is_none()
            && carry.is_plain()
            && is_at(&carry.ends, Var::To);
        let (leg, mut turn, mut to) = (leg.clone(), (**turn).clone(), carry.to.clone());
        // Either rule may say where the move can end, and the turn's condition is the one tabulated.
        turn.condition = condition.cloned().or_else(|| to.condition.take());
        is_bend.then(|| Self::Bend(Box::new(Bend { leg, turn, to })))
    }

    /// Every longest path from `from`, with the least length at which a move may end on it.
    pub fn paths(&self, from: Site, facing: Compass, m: &mut Machine) -> Vec<(Vec<Site>, usize)> {
        let (board, at) = (&m.equipment().board, Bindings::NONE.with(Var::From, from));
        let (directions, (least, most)) = match self {
            Self::Step(step) => {
                return step
                    .ends(from, facing, m, at)
                    .into_iter()
                    .map(|to| (vec![to], 1))
                    .collect();
            }
            Self::Leap(leap) => {
                return leap
                    .ends(from, facing, m, at)
                    .into_iter()
                    .map(|to| (vec![to], 1))
                    .collect();
            }
            Self::Jump(Jump {
                ends,
                to,
                is_selection,
            }) => {
                let ends = ends.eval(m, at);
                let has = |site| !is_selection || to.kind.has(site, m.equipment());
                return (ends.iter().filter(|&end| has(from) && has(end)))
                    .map(|to| (vec![to], 1))
                    .collect();
            }
            Self::Bend(bend) => return bent_paths(bend, from, facing, m),
            Self::Slide(slide) => (&slide.directions, slide.lengths(m, at)),
            Self::Hop(hop) => (&hop.directions, (2, 2)),
        };
        let rays = directions
            .facing(facing, from, m, at)
            .into_iter()
            .flat_map(|direction| board.rays(from, direction));
        let paths = rays.map(|ray| (ray[..most.min(ray.len())].to_vec(), least.max(1)));
        paths.filter(|(path, least)| path.len() >= *least).collect()
    }

    pub fn passage(&self, piece: Piece, site: Option<Site>, m: &mut Machine) -> Passage {
        let mut foresee = |condition: Option<&Rule<Bool>>, subjects, absent| {
            condition.map_or(Some(absent), |condition| {
                Supposing {
                    piece,
                    subjects,
                    site,
                }
                .holds(condition, m)
            })
        };
        let (cross, landing) = match self {
            Self::Step(Step { to, .. })
            | Self::Leap(Leap { to, .. })
            | Self::Jump(Jump { to, .. }) => (Some(false), &to.condition),
            Self::Hop(hop) => (
                foresee(Some(&hop.hurdle), &[Var::Between], true),
                &hop.to.condition,
            ),
            Self::Bend(bend) => (
                foresee(bend.leg.condition.as_ref(), &[Var::To], true),
                &bend.turn.condition,
            ),
            Self::Slide(slide) => {
                let passes = foresee(Some(&slide.passable), &[Var::Between, Var::To], true);
                let stops = foresee(slide.to.condition.as_ref(), &[Var::To], false);
                let both = passes.zip(stops);
                let land = both.map(|(passes, stops)| passes || stops);
                let overshoot = both
                    .map(|(passes, stops)| passes && !stops)
                    .or(passes.filter(|passes| !passes));
                return Passage {
                    cross: passes,
                    land,
                    overshoot,
                };
            }
        };
        Passage {
            cross,
            land: foresee(landing.as_ref(), &[Var::To], true),
            overshoot: Some(false),
        }
    }

    /// Whether [`Self::make`] has a condition of its own.
    pub fn may_refuse(&self) -> bool {
        match self {
            Self::Slide(slide) => slide.to.apply.condition.is_some(),
            Self::Bend(bend) => bend.to.condition.is_some(),
            Self::Step(_) | Self::Leap(_) | Self::Hop(_) | Self::Jump(_) => false,
        }
    }

    /// A condition that has to hold of its end.
    pub fn landing(&self) -> Option<&Rule<Bool>> {
        match self {
            Self::Slide(_) | Self::Bend(_) => None,
            _ => self.target().condition.as_ref(),
        }
    }

    fn target(&self) -> &Target {
        match self {
            Self::Step(Step { to, .. })
            | Self::Leap(Leap { to, .. })
            | Self::Slide(Slide { to, .. })
            | Self::Hop(Hop { to, .. })
            | Self::Jump(Jump { to, .. }) => to,
            Self::Bend(bend) => &bend.to,
        }
    }

    /// Whether there is more to one of its moves than the path.
    pub fn has_effects(&self) -> bool {
        !self.acts_only_on_end() || self.target().apply.effect.is_some()
    }

    /// Whether a move onto an empty site has no effects, as with most captures.
    pub fn spares_empty_sites(&self, m: &mut Machine) -> bool {
        let mut effect = self.target().apply.effect.iter();
        self.acts_only_on_end() && effect.all(|effect| is_idle_when_empty(effect, m))
    }

    fn acts_only_on_end(&self) -> bool {
        !self.may_refuse()
            && match self {
                Self::Slide(Slide { between, .. }) | Self::Hop(Hop { between, .. }) => {
                    between.apply.effect.is_none()
                }
                Self::Jump(jump) => !jump.is_selection,
                Self::Step(_) | Self::Leap(_) | Self::Bend(_) => true,
            }
    }

    /// Builds the move along `path`, which is known to be open. `could_go_on` is its end's overshoot.
    #[inline]
    pub fn make(
        &self,
        from: Site,
        path: &[Site],
        could_go_on: bool,
        m: &mut Machine,
        at: Bindings,
    ) -> Option<Draft> {
        let (&to, passed) = path.split_last()?;
        let past = |site: Option<&Site>| site.map_or(at, |&site| at.with(Var::Between, site));
        match self {
            Self::Step(Step { to: target, .. }) | Self::Leap(Leap { to: target, .. }) => {
                Some(target.land(from, to, m, at))
            }
            Self::Slide(slide) => {
                let between = if could_go_on {
                    path.last()
                } else {
                    passed.last()
                };
                slide.land(from, path, m, past(between).with(Var::To, to))
            }
            Self::Hop(hop) => Some(hop.land(from, passed, to, m, past(passed.last()))),
            Self::Bend(bend) => bend.to.try_landing(from, to, m, at),
            Self::Jump(jump) if jump.is_selection => {
                Some(m.draft(m.actions.len(), MoveKind::Select, from, to))
            }
            Self::Jump(jump) => Some(jump.to.land(from, to, m, at)),
        }
    }

    /// Builds the move along `path` if the evaluator finds it open.
    #[inline(never)]
    pub fn confirm(
        &self,
        from: Site,
        path: &[Site],
        m: &mut Machine,
        at: Bindings,
    ) -> Option<Draft> {
        let (&to, passed) = path.split_last()?;
        match self {
            Self::Step(Step { to: target, .. }) | Self::Leap(Leap { to: target, .. }) => {
                target.try_landing(from, to, m, at)
            }
            Self::Jump(jump) => allows(&jump.to.condition, m, at.with(Var::To, to))
                .then(|| self.make(from, path, false, m, at))?,
            Self::Hop(hop) => m.first_move(Some(to), |m, sink| {
                hop.along(from, path, Reach::SHORT, m, at, sink)
            }),
            Self::Slide(slide) => {
                let (least, _) = slide.lengths(m, at);
                m.first_move(Some(to), |m, sink| {
                    slide.along(from, path, least, m, at, sink)
                })
            }
            Self::Bend(bend) => {
                let is_open = passed
                    .iter()
                    .all(|&site| allows(&bend.leg.condition, m, at.with(Var::To, site)))
                    && allows(&bend.turn.condition, m, at.with(Var::To, to));
                is_open.then(|| bend.to.try_landing(from, to, m, at))?
            }
        }
    }
}

fn bent_paths(
    Bend { leg, turn, .. }: &Bend,
    from: Site,
    facing: Compass,
    m: &mut Machine,
) -> Vec<(Vec<Site>, usize)> {
    let at = Bindings::NONE.with(Var::From, from);
    let (least, rays) = leg.rays(from, facing, m, at);
    let mut paths = Vec::new();
    for ray in rays {
        for (index, &corner) in ray.iter().enumerate().skip(least.saturating_sub(1)) {
            let (_, turns) = turn.rays(corner, facing, m, at.with(Var::To, corner));
            paths.extend(
                turns
                    .into_iter()
                    .map(|end| ([&ray[..=index], end].concat(), index + 2)),
            );
        }
    }
    paths
}

/// Whether an effect does nothing while `(to)` is empty.
fn is_idle_when_empty(effect: &Moves, m: &mut Machine) -> bool {
    match effect {
        Moves::Remove(remove) => is_at(&remove.sites, Var::To),
        Moves::Then(moves, _) => is_idle_when_empty(moves, m),
        Moves::Any(parts) => parts.iter().all(|part| is_idle_when_empty(part, m)),
        Moves::If(condition, yes, no) => {
            let supposing = Supposing {
                piece: Piece::NONE,
                subjects: &[Var::To],
                site: None,
            };
            let holds = supposing.holds(condition, m);
            (holds == Some(false) || is_idle_when_empty(yes, m))
                && (holds == Some(true) || is_idle_when_empty(no, m))
        }
        _ => false,
    }
}

fn is_at(sites: &Sites, wanted: Var) -> bool {
    matches!(sites, Sites::Left(site) if matches!(**site, Int::Var(var) if var == wanted))
}

fn has_known_lengths(between: &Between) -> bool {
    let range = between
        .range
        .iter()
        .flat_map(|range| [&range.min, &range.max]);
    range
        .chain(&between.before)
        .chain(&between.after)
        .all(Rule::depends_only_on_mover)
}
