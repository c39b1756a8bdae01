//! One piece's moves from every site, laid out in advance.

use super::shapes::Shape;
use super::strand::{May, Strand, unravel};
use crate::bind::Rule;
use crate::board::{Compass, Site};
use crate::engine::{Bindings, Flow, GO_ON, Machine, OFF, Sink, State, Var};
use crate::jagged::Jagged;
use crate::ludemes::Moves;

/// Stands for a piece's rule. It lists the moves, tests one of them, or finds those onto one site.
pub struct PathTable {
    strands: Vec<Strand>,
    /// The strands' truth tables, end to end.
    truths: Vec<May>,
    /// By the site of the piece: its longest paths.
    paths: Jagged<Path>,
    /// Likewise, every path that a move could take. These are the numbered slots to draw from.
    slots: Jagged<Path>,
    /// The sites of all the paths.
    sites: Vec<Site>,
    /// By a target and then a site, one bit: whether any path from the site ends on the target.
    attacks: Vec<u64>,
    capacity: usize,
    bends: bool,
    /// The moves that have no known shape.
    pub rest: Option<Rule<Moves>>,
}

#[derive(Clone, Copy)]
pub struct Path {
    end: Site,
    strand: u32,
    /// Where its strand's truth table begins.
    truth: u32,
    /// The least length at which a move may end.
    least: u32,
    start: u32,
    length: u32,
}

impl PathTable {
    /// Lowers the rule of one of the mover's pieces, if any of it has a known shape and `budget` allows.
    pub fn new(
        rule: &Rule<Moves>,
        facing: Compass,
        budget: &mut usize,
        m: &mut Machine,
    ) -> Option<Self> {
        let (capacity, occupants) = (m.equipment().capacity, m.equipment().pieces().len() + 1);
        let mut spend = |entries: usize| budget.checked_sub(entries).map(|left| *budget = left);
        let (mut strands, rest) = unravel(rule, m);
        if strands.is_empty() {
            return None;
        }
        let attack_words = (capacity * capacity).div_ceil(64);
        spend(attack_words / 4 + strands.len() * (capacity + occupants))?;

        let mut table = Self {
            truths: strands
                .iter_mut()
                .flat_map(|strand| strand.tabulate(m))
                .collect(),
            paths: Jagged::default(),
            slots: Jagged::default(),
            sites: Vec::new(),
            attacks: vec![0; attack_words],
            capacity,
            bends: strands
                .iter()
                .any(|strand| matches!(strand.shape, Shape::Bend { .. })),
            strands,
            rest,
        };
        for from in m.equipment().all_sites() {
            let before = table.sites.len();
            table.add_paths(from, facing, occupants, m);
            spend(table.sites.len() - before)?;
        }
        Some(table)
    }

    fn add_paths(&mut self, from: Site, facing: Compass, occupants: usize, m: &mut Machine) {
        let (mut longest, mut slots) = (Vec::new(), Vec::new());
        for (strand, Strand { shape, .. }) in self.strands.iter().enumerate() {
            for (sites, least) in shape.paths(from, facing, m) {
                let prefixes = sites
                    .iter()
                    .zip(1..)
                    .skip(least - 1)
                    .map(|(&end, length)| Path {
                        end,
                        strand: strand as u32,
                        truth: (strand * occupants) as u32,
                        least: least as u32,
                        start: self.sites.len() as u32,
                        length,
                    });
                slots.extend(prefixes);
                longest.extend(slots.last().copied());
                self.sites.extend(sites);
            }
        }
        for slot in &slots {
            let bit = slot.end.index() * self.capacity + from.index();
            self.attacks[bit / 64] |= 1 << (bit % 64);
        }
        self.paths.push_row(longest);
        self.slots.push_row(slots);
    }

    /// Whether it holds here. An enclosing `(to)` changes which way a bent path sets out.
    #[inline]
    pub fn applies(&self, at: Bindings) -> bool {
        !self.bends || at.get(Var::To) == OFF
    }

    /// Yields the moves of the piece on `from`, apart from the rest.
    #[inline]
    pub fn generate<'g>(
        &self,
        from: Site,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        let Some(target) = sink.target else {
            return self.list(from, m, at, sink);
        };
        let bit = target.index() * self.capacity + from.index();
        match self.attacks[bit / 64] >> (bit % 64) & 1 {
            0 => GO_ON,
            _ => self.onto(from, target, m, at, sink),
        }
    }

    #[inline]
    pub fn slots(&self, from: Site) -> &[Path] {
        &self.slots[from.index()]
    }

    /// Whether the pieces along a slot's path may allow its move.
    #[inline]
    pub fn is_open(&self, slot: &Path, state: &State) -> bool {
        let may_pass = |(&site, length)| self.may(slot, site, state).contains(slot.to_pass(length));
        self.may(slot, slot.end, state).contains(May::LAND)
            && self.sites[slot.start as usize..][..slot.length as usize - 1]
                .iter()
                .zip(1..)
                .all(may_pass)
    }

    /// Yields the move of a slot that is open, unless another of its conditions fails.
    #[inline]
    pub fn emit<'g>(
        &self,
        from: Site,
        slot: &Path,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        let (strand, at_end) = (
            &self.strands[slot.strand as usize],
            self.may(slot, slot.end, &m.state),
        );
        strand.emit(
            from,
            self.sites_of(slot),
            at_end,
            m,
            at.with(Var::From, from),
            sink,
        )
    }

    #[inline(never)]
    fn onto<'g>(
        &self,
        from: Site,
        target: Site,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        for slot in self.slots(from) {
            if slot.end == target && self.is_open(slot, &m.state) {
                self.emit(from, slot, m, at, sink)?;
            }
        }
        GO_ON
    }

    #[inline(never)]
    fn list<'g>(
        &self,
        from: Site,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        m.burn(self.slots(from).len());
        for path in &self.paths[from.index()] {
            for (&end, length) in self.sites_of(path).iter().zip(1..) {
                let may = self.may(path, end, &m.state);
                if length >= path.least && may.contains(May::LAND) {
                    self.emit(
                        from,
                        &Path {
                            end,
                            length,
                            ..*path
                        },
                        m,
                        at,
                        sink,
                    )?;
                }
                if !may.contains(path.to_pass(length)) {
                    break;
                }
            }
        }
        GO_ON
    }

    #[inline]
    fn may(&self, path: &Path, site: Site, state: &State) -> May {
        self.truths[path.truth as usize + state.at(site).piece.index()]
    }

    #[inline]
    fn sites_of(&self, path: &Path) -> &[Site] {
        &self.sites[path.start as usize..][..path.length as usize]
    }
}

impl Path {
    /// What a move needs in order to go on from its site number `length`.
    #[inline]
    fn to_pass(&self, length: u32) -> May {
        if length < self.least {
            May::CROSS
        } else {
            May::OVERSHOOT
        }
    }
}
