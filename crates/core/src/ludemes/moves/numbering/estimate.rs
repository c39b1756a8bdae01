//! The room that a rule's moves need, from the board and from how the rule is written.
//!
//! It never leaves out a pair of sites. How many moves share one is a guess wherever a rule loops.

use krida_board::{Compass, Direction, Site};

use super::room::{Ends, Room};
use crate::bind::Uses;
use crate::engine::{Bindings, Machine, Rules, SiteSet};
use crate::ludemes::build::Rule;
use crate::ludemes::chance::RandomMoves;
use crate::ludemes::clauses::{Between, Source};
use crate::ludemes::moves::alter::Alter;
use crate::ludemes::moves::{EachPiece, Gait, Imposed, Moves, Sequence, TableTalk};
use crate::ludemes::{Directions, Int, Sites, Way};

/// The guess for a loop that is likely to give the same sites again, such as one over a stack.
const LIKELY_ROUNDS: usize = 8;

/// No more are expected of a loop, however many it has at the start.
const MOST_ROUNDS: usize = 256;

/// With more pairs than this, a rule is taken to go from anywhere to anywhere.
const MOST_LISTED: usize = 100_000;

pub struct Estimator<'g> {
    m: Machine<'g>,
    sites: u32,
    /// For the rule of any one piece.
    of_pieces: Option<Room>,
    is_certain: bool,
}

impl<'g> Estimator<'g> {
    /// With whether that is certain to be enough.
    pub fn room_for(rules: &'g Rules) -> (Room, bool) {
        let mut estimator = Self {
            m: Machine::new(rules, rules.start.clone()),
            sites: rules.equipment.capacity as u32,
            of_pieces: None,
            is_certain: true,
        };
        let plays = rules.phases.iter().map(|phase| &phase.play);
        let room = estimator.any_one(plays).or(estimator.pass());
        (room, estimator.is_certain)
    }

    fn room(&mut self, moves: &Moves) -> Room {
        let equipment = self.m.equipment();
        match moves {
            Moves::Any(rules) => self.all(rules),
            Moves::Priority(rules) | Moves::Random(RandomMoves::Weighted(_, rules)) => {
                self.any_one(rules)
            }
            Moves::If(_, yes, no) => self.any_one([yes, no]),
            Moves::Then(moves, _)
            | Moves::Afterwards(moves, _)
            | Moves::Tagged(_, moves)
            | Moves::Watched(moves)
            | Moves::By(_, moves)
            | Moves::Imposed(Imposed::OwnChoices(moves) | Imposed::Without(moves, _))
            | Moves::Random(RandomMoves::Some(moves, _)) => self.room(moves),
            Moves::Greatest(rule) => self.room(&rule.moves),
            Moves::FirstOnTrack(rule) => self.room(&rule.moves),
            Moves::Sequence(rule) => self.sequence(rule),
            Moves::EachPiece(rule) => self.each_piece(rule),
            Moves::EachSite(rule) => self.looped(&rule.moves, 1),
            Moves::EachGroup(rule) => self.looped(&rule.1, 1),
            Moves::EachDirection(rule) => self.looped(&rule.moves, 1),
            Moves::EachLevel(rule) => self.looped(&rule.moves, LIKELY_ROUNDS),
            Moves::EachDie(rule) => self.looped(&rule.moves, rule.most_uses(equipment)),
            Moves::EachValue(rule) => {
                let rounds = match rule.fixed_values(&mut self.m) {
                    Some(values) => values.len(),
                    None => rule.rounds(&mut self.m).clamp(LIKELY_ROUNDS, MOST_ROUNDS),
                };
                self.looped(&rule.moves, rounds)
            }
            Moves::Travel(source, gait, _) => self.travel(source, gait),
            Moves::FromTo(rule) if equipment.has_large_pieces() => {
                let origins = self.possible(&rule.from.sites);
                let ends = equipment.set_of(equipment.all_sites());
                self.between(&origins, &ends).times(self.layings())
            }
            Moves::FromTo(rule) => self.between_any(&rule.from.sites, &rule.ends),
            Moves::Add(rule) => self
                .on(&rule.ends)
                .times(rule.pieces.len() * self.layings()),
            Moves::Remove(rule) => self.on(&rule.sites),
            Moves::Promote(rule) => self.on_any_site().times(rule.pieces.len()),
            Moves::Select(rule) => match &rule.to {
                Some((ends, _)) => self.between_any(&rule.from.sites, ends),
                None => self.on(&rule.from.sites),
            },
            Moves::Alter(rule) => match &**rule {
                Alter::Exchange(..) => Room::ANYWHERE,
                Alter::Rotate(rule) => self.on_any_site().times(rule.rotations.len() + 2),
                Alter::Flip(_) | Alter::TakeControl { .. } => self.on_any_site(),
            },
            Moves::TableTalk(rule) => self.nowhere().times(self.choices(rule)),
            Moves::Satisfy(_) => self.on_any_site().times(equipment.pieces().len()),
            Moves::Pass => self.pass(),
            Moves::Turned(moves, rotations) => self.room(moves).times(rotations.len()),
            Moves::Roll | Moves::Sow(_) | Moves::Imposed(_) => self.nowhere(),
            Moves::Effect(_) => self.on_any_site().or(self.nowhere()),
            // Their moves are those of whatever effect they are given.
            Moves::Flank(_) | Moves::Enclose(_) | Moves::Shove(_) => {
                self.is_certain = false;
                Room::ANYWHERE.or(self.nowhere())
            }
        }
    }

    fn all(&mut self, rules: &[Rule<Moves>]) -> Room {
        let rooms = rules.iter().map(|rule| self.room(rule));
        rooms.fold(Room::default(), Room::and)
    }

    fn any_one<'r>(&mut self, rules: impl IntoIterator<Item = &'r Rule<Moves>>) -> Room {
        let rooms = rules.into_iter().map(|rule| self.room(rule));
        rooms.fold(Room::default(), Room::or)
    }

    fn looped(&mut self, moves: &Moves, rounds: usize) -> Room {
        self.is_certain = false;
        self.room(moves).times(rounds)
    }

    fn sequence(&mut self, rule: &Sequence) -> Room {
        match rule {
            Sequence::Prelude { moves, .. } => self.room(moves).or(self.pass()),
            Sequence::Merged(moves) => self.room(moves),
            Sequence::InOrder(rules) => self.all(rules),
            Sequence::While(_, moves) => self.looped(moves, LIKELY_ROUNDS),
            Sequence::Paired(first, second) if second.is_single() => self.room(first),
            Sequence::Paired(first, _) => self.looped(first, LIKELY_ROUNDS),
        }
    }

    fn each_piece(&mut self, rule: &EachPiece) -> Room {
        self.is_certain = false;
        let rules = self.m.rules;
        let room = match (&rule.moves, &self.of_pieces) {
            (Some(moves), _) => self.room(moves),
            (None, Some(known)) => known.clone(),
            (None, None) => {
                // A piece's rule may lead back here.
                self.of_pieces = Some(Room::default());
                let room = self.any_one(&rules.piece_moves);
                self.of_pieces.insert(room).clone()
            }
        };
        match rules.has_stacks && rule.only_tops.is_none() {
            true => room.times(LIKELY_ROUNDS / 2),
            false => room,
        }
    }

    fn travel(&mut self, source: &Source, gait: &Gait) -> Room {
        let (equipment, mut pairs) = (self.m.equipment(), Vec::new());
        for from in self.possible(&source.sites).iter() {
            let (board, first) = equipment.board_of(from);
            let own = Site(from.0 - first);
            let mut reach = |to: &Site| pairs.push(Ends::between(from, Site(to.0 + first)));
            let (directions, longest) = match gait {
                Gait::Step(step) => (&step.directions, 1),
                Gait::Slide(slide) => (&slide.directions, longest(&slide.between, usize::MAX)),
                Gait::Hop(hop) => match (&hop.between.before, &hop.between.after) {
                    (None, None) => (&hop.directions, longest(&hop.between, 1).saturating_add(1)),
                    _ => (&hop.directions, usize::MAX),
                },
                Gait::Leap(leap) => {
                    for (walk, facing) in (leap.walks.strides.iter())
                        .flat_map(|walk| board.walk_facings().map(move |facing| (walk, facing)))
                    {
                        board.walk(own, walk, facing).iter().for_each(&mut reach);
                    }
                    continue;
                }
                Gait::OnTrack(_) => {
                    self.is_certain = false;
                    return Room::ANYWHERE.times(2);
                }
            };
            for direction in self.directions(directions, from) {
                board.steps(own, direction).iter().for_each(&mut reach);
                for ray in board.rays(own, direction) {
                    ray.iter().take(longest).for_each(&mut reach);
                }
            }
        }
        // On a ring, two lines from one site may meet.
        self.is_certain &= matches!(gait, Gait::Step(_) | Gait::Leap(_));
        Room::of(pairs)
    }

    /// All that a rule could give for any piece on a site.
    fn directions(&mut self, rule: &Directions, site: Site) -> Vec<Direction> {
        let (equipment, uses) = (self.m.equipment(), self.m.rules.profile.uses);
        let is_by_facing = |way: &Way| matches!(way, Way::Facing(_));
        match rule {
            Directions::Absolute(directions) => directions.clone(),
            Directions::If(_, yes, no) => {
                [self.directions(yes, site), self.directions(no, site)].concat()
            }
            Directions::Relative { ways, .. }
                if ways.iter().all(is_by_facing) && !uses.contains(Uses::ROTATIONS) =>
            {
                let is_faced = |facing: &Compass| {
                    *facing == Compass::N
                        || equipment.pieces().any(|it| equipment[it].facing == *facing)
                };
                let mut all = Vec::new();
                for facing in Compass::ALL.into_iter().filter(is_faced) {
                    all.extend(rule.turned((facing, 0), site, &mut self.m, Bindings::NONE));
                }
                all
            }
            _ => Direction::all().collect(),
        }
    }

    /// Every site that some sites could be.
    fn possible(&mut self, sites: &Sites) -> SiteSet {
        let equipment = self.m.equipment();
        let is_fixed = match sites {
            Sites::Left(site) => site.depends_only_on_mover() && site.is_pure(),
            Sites::Right(region) => region.depends_only_on_mover() && region.is_pure(),
        };
        // With teams, who is a friend depends on more than the mover.
        if !is_fixed || self.m.rules.has_teams {
            return equipment.set_of(equipment.all_sites());
        }
        let mut all = equipment.no_sites();
        for mover in equipment.all_players() {
            self.m.state.turn.mover = mover;
            all.add(&sites.eval(&mut self.m, Bindings::NONE));
            _ = self.m.finish(());
        }
        all
    }

    fn between_any(&mut self, origins: &Sites, ends: &Sites) -> Room {
        let (origins, ends) = (self.possible(origins), self.possible(ends));
        self.between(&origins, &ends)
    }

    fn between(&self, origins: &SiteSet, ends: &SiteSet) -> Room {
        let pairs = origins.len() * ends.len();
        if pairs > MOST_LISTED || pairs == (self.sites as usize).pow(2) {
            return Room::ANYWHERE;
        }
        let from = |from| ends.iter().map(move |to| Ends::between(from, to));
        Room::of(origins.iter().flat_map(from))
    }

    fn on(&mut self, sites: &Sites) -> Room {
        Room::of((self.possible(sites).iter()).map(|site| Ends::between(site, site)))
    }

    fn on_any_site(&self) -> Room {
        Room::of((self.m.equipment().all_sites()).map(|site| Ends::between(site, site)))
    }

    fn nowhere(&self) -> Room {
        Room::of([Ends::nowhere(self.sites)])
    }

    fn pass(&self) -> Room {
        Room::of([Ends::pass(self.sites)])
    }

    /// In how many ways a piece can lie.
    fn layings(&self) -> usize {
        let equipment = self.m.equipment();
        let of = |piece| 4 * equipment[piece].shapes.len();
        equipment.pieces().map(of).max().unwrap_or(0).max(1)
    }

    fn choices(&mut self, rule: &TableTalk) -> usize {
        const LIKELY_BETS: usize = 256;
        match rule {
            TableTalk::Swap(..) | TableTalk::Note(_) => 1,
            TableTalk::HandOn(_) => self.m.equipment().players.into(),
            TableTalk::Propose(sayings) | TableTalk::Vote(sayings) => sayings.len(),
            TableTalk::Bet(..) => {
                self.is_certain = false;
                LIKELY_BETS
            }
        }
    }
}

/// The most sites that a line may pass.
fn longest(between: &Between, default: usize) -> usize {
    match between.range.as_ref().map(|range| &*range.max) {
        None => default,
        Some(&Int::Const(most)) => most.max(1) as usize,
        Some(_) => usize::MAX,
    }
}
