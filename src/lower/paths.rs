//! One piece's moves from every site, laid out in advance.

use super::shapes::Shape;
use super::strand::{May, Strand, unravel};
use crate::bind::Rule;
use crate::board::{Compass, Site};
use crate::engine::{Bindings, Draft, Flow, GO_ON, Machine, OFF, Sink, State, Var};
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
    /// The most slots of any site.
    pub widest: u32,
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
            widest: 0,
            bends: strands
                .iter()
                .any(|strand| matches!(strand.shape, Shape::Bend(_))),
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
        self.widest = self.widest.max(slots.len() as u32);
        self.paths.push_row(longest);
        self.slots.push_row(slots);
    }

    /// Whether it holds here. An enclosing `(to)` changes which way a bent path sets out.
    #[inline]
    pub fn applies(&self, at: Bindings) -> bool {
        !self.bends || at.get(Var::To) == OFF
    }

    /// Whether any move of the piece on `from` could end on `target`, whatever stands where.
    #[inline]
    pub fn may_reach(&self, from: Site, target: Site) -> bool {
        let bit = target.index() * self.capacity + from.index();
        self.attacks[bit / 64] >> (bit % 64) & 1 != 0 || self.rest.is_some()
    }

    /// Yields the moves of the piece on `from`, apart from the rest.
    pub fn generate<'g>(
        &self,
        from: Site,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        match sink.target {
            Some(target) => self.onto(from, target, m, at, sink),
            None => self.list(from, m, at, sink),
        }
    }

    #[inline]
    pub fn slots(&self, from: Site) -> &[Path] {
        &self.slots[from.index()]
    }

    /// Whether the pieces along a slot's path may allow its move.
    #[inline(always)]
    pub fn is_open(&self, slot: &Path, state: &State) -> bool {
        self.may(slot, slot.end, state).contains(May::LAND)
            && (slot.length == 1 || self.is_clear(slot, state))
    }

    fn is_clear(&self, slot: &Path, state: &State) -> bool {
        let mut passed = self.sites_of(slot).iter().zip(1..slot.length);
        passed.all(|(&site, length)| self.may(slot, site, state).contains(slot.to_pass(length)))
    }

    /// Builds the move of a slot that is open, unless another of its conditions fails.
    pub fn build(&self, from: Site, slot: &Path, m: &mut Machine, at: Bindings) -> Option<Draft> {
        let (strand, at_end) = (
            &self.strands[slot.strand as usize],
            self.may(slot, slot.end, &m.state),
        );
        strand.build(
            from,
            self.sites_of(slot),
            at_end,
            m,
            at.with(Var::From, from),
        )
    }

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
                sink.built(m, |m| self.build(from, slot, m, at))?;
            }
        }
        GO_ON
    }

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
                    let slot = Path {
                        end,
                        length,
                        ..*path
                    };
                    sink.built(m, |m| self.build(from, &slot, m, at))?;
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
