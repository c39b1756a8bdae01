//! Recognises a rule of play that has runs of quiet moves, and lays out its tickets.

use super::quiet::{Alarms, foresee};
use super::{Gate, Kind, LONGEST_MIDDLE, MOST_SITES, Middle, STATES, Stroll, Ticket};
use crate::engine::{Bindings, Consequence, Contents, Machine, Phase, Piece, Player, Var};
use crate::jagged::Jagged;
use crate::lower::sources::{Source, sources};
use crate::lower::strand::{May, Strand};
use crate::lower::{Atlas, Lanes};
use crate::ludemes::{Bool, Field, Int, Moves, Role, Standing, Threat};

impl Stroll {
    /// The mover's, unless most moves would not be quiet.
    pub fn of(phase: &Phase, m: &mut Machine) -> Option<Self> {
        let (equipment, mover) = (m.equipment(), m.state.turn.mover);
        let fits = m.rules.chores.is_empty()
            && phase.changes.is_empty()
            && equipment.players > 1
            && equipment.pieces().len() < u32::BITS as usize
            && equipment.capacity <= MOST_SITES;
        let alarms = fits.then(|| Alarms::of(phase, m))??;
        m.state.turn.next = m.state.turn.active.after(mover);
        let blank = Gate {
            barred: [u32::MAX; 2],
            ..Gate::default()
        };
        let mut stroll = Self {
            tickets: Jagged::from_iter([[Ticket::default()]]),
            gates: vec![blank],
            kinds: vec![None],
            sources: Vec::new(),
            rivals: Vec::new(),
            safety: None,
            reads_state: false,
            steady: alarms.steady.clone(),
            safe_totals: alarms.safe_totals(),
        };
        let sources = stroll.take_apart(&phase.play, &[], m)?;
        for piece in equipment.pieces() {
            let is_own = equipment[piece].owner == mover;
            let kind = is_own.then(|| stroll.add_kind(piece, &sources, &alarms, m));
            let kind = kind.flatten();
            let is_at_start = !m.rules.start.sites_with(piece).is_empty();
            (kind.is_some() || !is_own || !is_at_start).then(|| stroll.kinds.push(kind))?;
        }
        stroll.sources = sources.into_iter().map(|it| it.consequences).collect();
        let tickets = stroll.tickets.items();
        stroll.reads_state = tickets.iter().any(|it| matches!(it.middle, Middle::Other))
            || stroll.safety.is_some()
            || !stroll.rivals.is_empty();
        let quiet = tickets.iter().filter(|ticket| ticket.is_quiet).count();
        (3 * quiet > tickets.len()).then_some(stroll)
    }

    /// The parts of a rule of play that its quiet moves come from.
    fn take_apart<'r>(
        &mut self,
        rule: &'r Moves,
        outer: &[Consequence],
        m: &mut Machine,
    ) -> Option<Vec<Source<'r>>> {
        match rule {
            Moves::Then(moves, then) => self.take_apart(moves, &[outer, &[*then]].concat(), m),
            Moves::If(condition, yes, no) if condition.depends_only_on_mover() => {
                let holds = condition.holds(m, Bindings::NONE);
                self.take_apart(if holds { yes } else { no }, outer, m)
            }
            // No run begins within a turn.
            Moves::If(condition, _, no)
                if let Bool::Player(Standing::Prev, player) = &**condition
                    && let Int::Role(Role::Mover) = **player =>
            {
                self.take_apart(no, outer, m)
            }
            Moves::Priority(rules) if let Some((last, rivals)) = rules.split_last() => {
                for rival in rivals {
                    let rival = match &**rival {
                        Moves::Greatest(greatest) => &greatest.moves,
                        _ => rival,
                    };
                    let sources = sources(rival, &[], m.state.turn.mover)?;
                    self.rivals.push(Lanes::of(&sources, m)?);
                }
                self.take_apart(last, outer, m)
            }
            Moves::Afterwards(moves, test) if outer.is_empty() && self.safety.is_none() => {
                self.safety = Some((test.clone(), Threat::denied_by(test)?.subject(m)?));
                self.take_apart(moves, outer, m)
            }
            _ => sources(rule, outer, m.state.turn.mover),
        }
    }

    fn add_kind(
        &mut self,
        piece: Piece,
        sources: &[Source],
        alarms: &Alarms,
        m: &mut Machine,
    ) -> Option<Kind> {
        let mut chapters = Vec::new();
        for (source, number) in sources.iter().zip(0..=u8::MAX) {
            let (atlas, chapter) = source.pieces.atlas(m.rules, Bindings::NONE)?;
            if (source.pieces.kinds.as_ref()).is_none_or(|kinds| kinds.contains(&piece)) {
                chapter.rest(piece).is_none().then_some(())?;
                chapters.push((atlas, chapter, number, &source.consequences));
            }
        }
        let board = &m.equipment().board;
        let mut tickets_from = |from| {
            let mut row = Vec::new();
            for &(atlas, chapter, source, outer) in &chapters {
                for slot in atlas.slots(chapter.row(piece, from)) {
                    let (ticket, states) = Ticket::new(slot, outer, alarms, atlas, m);
                    row.push((Ticket { source, ..ticket }, states, Gate::new(slot, atlas)));
                }
            }
            row
        };
        let rows = Vec::from_iter(board.sites().map(&mut tickets_from));
        let is_by_state = rows
            .iter()
            .flatten()
            .any(|&(_, states, _)| states != u8::MAX);
        let kind = Kind {
            first_row: self.tickets.rows() as u32,
            rows_per_state: if is_by_state { board.len() as u32 } else { 0 },
        };
        for state in 0..if is_by_state { STATES } else { 1 } {
            for row in &rows {
                let own = row.iter().filter(|(_, states, _)| states >> state & 1 != 0);
                self.gates.extend(own.clone().map(|&(.., gate)| gate));
                self.tickets.push_row(own.map(|&(ticket, ..)| Ticket {
                    next_row: kind.row(ticket.new_state.unwrap_or(state), ticket.end),
                    ..ticket
                }));
            }
        }
        Some(kind)
    }
}

impl Gate {
    fn new(slot: usize, atlas: &Atlas) -> Self {
        let [first, last] = atlas.demands(slot).map(|(site, allowed)| {
            let bits =
                (allowed.zip(0..)).fold(0, |bits, (it, place)| bits | u32::from(it) << place);
            (site.0 as u8, !bits)
        });
        Self {
            sites: [first.0, last.0],
            barred: [first.1, last.1],
        }
    }
}

impl Middle {
    fn new(slot: usize, atlas: &Atlas) -> Self {
        let (path, mut sites) = (atlas.path(slot).0, [0; LONGEST_MIDDLE]);
        if path.length <= 2 {
            return Self::Nothing;
        }
        for (index, ((site, table), length)) in
            atlas.tables(path).skip(1).zip(2..path.length).enumerate()
        {
            let passes = |may: &May| may.contains(path.to_pass(length));
            if index == LONGEST_MIDDLE || !passes(&table[0]) || table[1..].iter().any(passes) {
                return Self::Other;
            }
            sites[index..].fill(site.0 as u8);
        }
        Self::Empties(sites)
    }
}

impl Ticket {
    /// With a bit for each state in which a piece has it.
    fn new(
        slot: usize,
        outer: &[Consequence],
        alarms: &Alarms,
        atlas: &Atlas,
        m: &mut Machine,
    ) -> (Self, u8) {
        let (path, strand) = atlas.path(slot);
        let [first, end] = Gate::new(slot, atlas).sites;
        let (states, mut new_state) = (states(strand, m.state.turn.mover), None);
        let prey = strand.shape.prey().filter(|_| strand.is_exact);
        let mut consequences = outer.iter().chain(strand.consequences()).rev();
        let is_quiet = states.is_some()
            && (prey.is_some() || strand.is_journey(&Contents::default()))
            && m.equipment().on_board.contains(path.end)
            && !alarms.is_goal(path.end, m)
            && consequences.all(|it| {
                let effect = &m.rules.consequences[it.0 as usize];
                foresee(effect, path.end, &mut new_state, m).is_some()
            });
        let ticket = Self {
            end,
            middle: Middle::new(slot, atlas),
            is_quiet,
            takes_quietly: prey.is_some(),
            prey: if prey == Some(Var::Between) {
                first
            } else {
                end
            },
            new_state,
            slot: slot as u32,
            ..Self::default()
        };
        (ticket, states.unwrap_or(u8::MAX))
    }
}

/// A bit for each state in which a piece meets a strand's guards, if they ask for nothing else.
fn states(strand: &Strand, mover: Player) -> Option<u8> {
    let mut states = u8::MAX;
    for (guard, wanted) in strand.guards() {
        let Bool::Occupancy(table) = &**guard else {
            return None;
        };
        (table.field == Field::State && matches!(*table.site, Int::Var(Var::From))).then_some(())?;
        for state in 0..STATES.into() {
            states &= !(u8::from(table.entry(mover, state)? != *wanted) << state);
        }
    }
    Some(states)
}
