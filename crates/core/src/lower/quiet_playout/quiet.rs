//! Decides at load which moves are quiet.

use krida_board::Site;

use super::STATES;
use crate::bind::Uses;
use crate::compile::{Compiler, Node, Number, Set, Test};
use crate::engine::{Attribute, Bindings, Machine, Phase, SiteSet};
use crate::lower::Routine;
use crate::lower::alarms::watch_end;
use crate::ludemes::moves::Effect;
use crate::ludemes::{Bool, Field, Int, LookAhead, Moves, Role};

/// What is known while the end rules are tried after a move of a run.
const TURN: Uses = Uses::NEXT.union(Uses::BINDINGS);

/// The tests without which no end rule holds, but for those of having no move.
#[derive(Default)]
pub struct Alarms {
    /// Only a capture can change these, or a move into or out of one of the zones.
    pub steady: Vec<(Node<Test>, Bindings)>,
    zones: Vec<SiteSet>,
    /// Those that ask only where the move has begun and ended.
    goals: Vec<(Node<Test>, Bindings)>,
}

impl Alarms {
    pub fn of(phase: &Phase, routine: &mut Routine, m: &mut Machine) -> Option<Self> {
        let (mut alarms, mover) = (Self::of_mover(phase, routine, m)?, m.state.turn.mover);
        alarms.zones = vec![m.equipment().on_board.clone()];
        // A move may set off what is tested only after another player's.
        for phase in &m.rules.phases {
            for player in m.equipment().all_players() {
                m.state.turn.mover = player;
                let others = Self::of_mover(phase, &mut Routine::default(), m);
                for zone in others.unwrap_or_default().zones {
                    if !alarms.zones.contains(&zone) {
                        alarms.zones.push(zone);
                    }
                }
            }
        }
        m.state.turn.mover = mover;
        Some(alarms)
    }

    fn of_mover(phase: &Phase, routine: &mut Routine, m: &mut Machine) -> Option<Self> {
        let mut alarms = Self::default();
        watch_end(phase, routine, m, &mut |test, at, m| {
            let mut zones = Zones(Vec::new(), m);
            match &**test {
                Test::Call(rule) if let Bool::LookAhead(LookAhead::NoMoves(role)) = &**rule => {
                    return (*role != Role::Next || at == Bindings::NONE).then_some(());
                }
                _ if test.depends_only_on(TURN) => return None,
                _ if test.depends_only_on(TURN | Uses::LAST_FROM | Uses::LAST_TO) => {
                    alarms.goals.push((test.clone(), at))
                }
                _ => {
                    zones.test(test)?;
                    alarms.zones.append(&mut zones.0);
                    alarms.steady.push((test.clone(), at));
                }
            }
            Some(())
        })?;
        Some(alarms)
    }

    /// The share of moves that have to be quiet for runs to pay. Zones stop them in many positions too.
    pub fn least_quiet_share(&self) -> f64 {
        if self.zones.len() > 1 { 0.8 } else { 1.0 / 3.0 }
    }

    /// A bit for each number of pieces at which no steady test can hold.
    pub fn safe_totals(&self) -> u64 {
        let is_safe = |total| {
            self.steady.iter().all(|(test, _)| match &**test {
                Test::Compare(a, comparison, b)
                    if let (Number::Total(_), Number::Const(bound)) = (&**a, &**b) =>
                {
                    !comparison.holds(total, *bound)
                }
                _ => false,
            })
        };
        (0..64).fold(0, |bits, total| bits | u64::from(is_safe(total)) << total)
    }

    /// Whether the mover may bring on the end by going from one site to another.
    pub fn go_off(&self, from: Site, to: Site, m: &mut Machine) -> bool {
        let last = &mut m.state.turn.last;
        (last.from, last.to) = (from.into(), to.into());
        (self.zones.iter()).any(|zone| zone.contains(from) != zone.contains(to))
            || self.goals.iter().any(|(test, at)| test.holds(m, *at))
    }
}

/// Gathers the regions within which a test only counts pieces. It gives `None` if that asks for more.
struct Zones<'m, 'g>(Vec<SiteSet>, &'m Machine<'g>);

impl Zones<'_, '_> {
    fn test(&mut self, test: &Node<Test>) -> Option<()> {
        match &**test {
            _ if test.depends_only_on(TURN) => Some(()),
            Test::Has(table) if table.field == Field::Piece => self.site(&table.place.number),
            Test::Compare(a, _, b) => self.number(a).and(self.number(b)),
            Test::Some(sites) => self.set(sites),
            Test::Not(test) => self.test(test),
            Test::All(parts) | Test::Any(parts) => parts.iter().try_for_each(|it| self.test(it)),
            Test::Call(rule) => {
                matches!(&**rule, Bool::NoPieces(it) if it.is_of_all_sites()).then_some(())
            }
            _ => None,
        }
    }

    fn number(&mut self, number: &Node<Number>) -> Option<()> {
        match &**number {
            _ if number.depends_only_on(TURN) => Some(()),
            Number::Total(owner) => self.number(owner),
            Number::Read(Field::Piece | Field::Owner | Field::Count, place) => {
                self.site(&place.number)
            }
            Number::Apply(_, a, b) => self.number(a).and(self.number(b)),
            Number::Size(sites) | Number::Sum(sites) => self.set(sites),
            Number::Call(rule) => {
                matches!(&**rule, Int::Count(it) if it.is_of_all_sites()).then_some(())
            }
            _ => None,
        }
    }

    fn site(&mut self, number: &Number) -> Option<()> {
        let equipment = self.1.equipment();
        let zone = |&number: &i32| equipment.set_of(equipment.site(number));
        match number {
            Number::Const(site) => self.0.push(zone(site)),
            Number::Pick(index, sites) if index.depends_only_on(TURN) => {
                self.0.extend(sites.iter().map(zone))
            }
            _ => return None,
        }
        Some(())
    }

    fn set(&mut self, sites: &Set) -> Option<()> {
        match sites {
            Set::Const(zone) => self.0.push(zone.clone()),
            Set::Pick(index, zones) if index.depends_only_on(TURN) => {
                self.0.extend_from_slice(zones)
            }
            Set::Holding(_) => {}
            Set::Owned(number) | Set::With(number) if number.depends_only_on(TURN) => {}
            Set::Union(parts) | Set::Intersection(parts) => {
                parts.iter().try_for_each(|it| self.set(it))?
            }
            _ => return None,
        }
        Some(())
    }
}

/// Notes the state that a consequence gives a piece on `end`. `None` if it may do anything else.
pub fn foresee(effect: &Moves, end: Site, state: &mut Option<u8>, m: &mut Machine) -> Option<()> {
    match effect {
        Moves::Any(parts) => parts.iter().try_for_each(|it| foresee(it, end, state, m)),
        Moves::If(condition, yes, no)
            if Compiler(m)
                .test(condition)
                .depends_only_on(Uses::LAST_TO | Uses::NEXT) =>
        {
            m.state.turn.last.to = end.into();
            let holds = condition.holds(m, Bindings::NONE);
            foresee(if holds { yes } else { no }, end, state, m)
        }
        Moves::Effect(Effect::OnSite(set))
            if let (Attribute::State, &Int::Const(number)) = (set.attribute, &*set.number) =>
        {
            let number = u8::try_from(number).ok().filter(|&it| it < STATES)?;
            (set.site.is_last_to() && set.level.is_none()).then(|| *state = Some(number))
        }
        _ => None,
    }
}
