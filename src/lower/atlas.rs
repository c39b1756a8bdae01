//! Every piece's moves from every site, laid out in advance.

use std::ops::Range;

use super::chapter::{Chapter, Row};
use super::pocket::Pocket;
use super::shapes::Shape;
use super::strand::{May, Strand, unravel};
use super::threats::Threats;
use crate::board::Site;
use crate::engine::{
    Bindings, Draft, Equipment, Flow, Found, GO_ON, Machine, OFF, Piece, Sink, State, Var,
};
use crate::jagged::Jagged;

/// The most entries for one game, which is some tens of megabytes. Past it, pieces stay as written.
const BUDGET: usize = 2_000_000;

/// Stands for the pieces' rules. It lists their moves, tests one, or finds those onto one site.
///
/// Its tables have a *row* for each piece on each site, in each chapter.
pub struct Atlas {
    /// The first is of the pieces' own rules.
    pub(super) chapters: Vec<Chapter>,
    /// How many things may stand on a site: the pieces, and nothing.
    occupants: usize,
    strands: Vec<Strand>,
    /// The strands' truth tables, end to end.
    truths: Vec<May>,
    /// By row: the longest paths.
    paths: Jagged<Path>,
    /// By row: every path that a move could take. These are the numbered slots to draw from.
    slots: Jagged<Path>,
    /// The sites of all the paths.
    sites: Vec<Site>,
    /// By slot: its quickest tests.
    probes: Vec<Probe>,
    /// By row and then by site, one bit: whether any path ends there.
    reaches: Vec<u64>,
    /// By owner: the same slots in a quicker form, on a small board.
    pub(super) pockets: Vec<Option<Pocket>>,
    pub(super) threats: Option<Threats>,
    capacity: usize,
    bends: bool,
    /// How many more entries it may have.
    room: usize,
}

#[derive(Clone, Copy)]
struct Path {
    from: Site,
    end: Site,
    strand: u32,
    /// Where its strand's truth table begins.
    truth: u32,
    /// The least length at which a move may end.
    least: u32,
    start: u32,
    length: u32,
}

/// The two sites that most often bar a slot: its last and its first.
#[derive(Clone, Copy)]
struct Probe {
    end: Site,
    first: Site,
    truth: u32,
    needed_first: May,
}

impl Atlas {
    /// An atlas with no chapters yet.
    pub fn new(equipment: &Equipment) -> Self {
        let empty_rows = || equipment.all_sites().map(|_| []).collect();
        Self {
            chapters: Vec::new(),
            occupants: equipment.pieces().len() + 1,
            strands: Vec::new(),
            truths: Vec::new(),
            paths: empty_rows(),
            slots: empty_rows(),
            sites: Vec::new(),
            probes: Vec::new(),
            reaches: Vec::new(),
            pockets: Vec::new(),
            threats: None,
            capacity: equipment.capacity,
            bends: false,
            room: BUDGET,
        }
    }

    /// Lowers as much of the rule of one of the mover's pieces as has a known shape, if there is room.
    pub fn lower(&mut self, chapter: &mut Chapter, piece: Piece, m: &mut Machine) -> Option<()> {
        let (equipment, occupants) = (m.equipment(), self.occupants);
        let (strands, rest) = unravel(chapter.rest(piece)?, m);
        let first_row = if strands.is_empty() {
            0
        } else {
            self.slots.rows()
        };
        let first_strand = self.strands.len();
        if !strands.is_empty() {
            self.spend(self.capacity.pow(2) / 128 + strands.len() * (self.capacity + occupants))?;
            for mut strand in strands {
                self.truths.extend(strand.tabulate(m));
                self.bends |= matches!(strand.shape, Shape::Bend(_));
                self.strands.push(strand);
            }
            self.reaches.resize(
                ((first_row + self.capacity) * self.capacity).div_ceil(64),
                0,
            );
            for from in equipment.all_sites() {
                let entries = self.add_row(piece, from, first_strand, m);
                self.spend(entries)?;
            }
            // A rule that fails is left to fail in play, if it is ever reached.
            m.burn(0).then_some(())?;
        }
        chapter.enter(piece, first_row, rest, equipment);
        Some(())
    }

    fn spend(&mut self, entries: usize) -> Option<()> {
        self.room.checked_sub(entries).map(|left| self.room = left)
    }

    /// Returns how many entries that took.
    fn add_row(&mut self, piece: Piece, from: Site, first_strand: usize, m: &mut Machine) -> usize {
        let (row, before) = (self.slots.rows(), self.sites.len());
        let (mut longest, mut slots) = (Vec::new(), Vec::new());
        for (strand, Strand { shape, .. }) in self.strands.iter().enumerate().skip(first_strand) {
            for (sites, least) in shape.paths(from, m.equipment()[piece].facing, m) {
                slots.extend(
                    sites
                        .iter()
                        .zip(1..)
                        .skip(least - 1)
                        .map(|(&end, length)| Path {
                            from,
                            end,
                            strand: strand as u32,
                            truth: (strand * self.occupants) as u32,
                            least: least as u32,
                            start: self.sites.len() as u32,
                            length,
                        }),
                );
                longest.extend(slots.last().copied());
                self.sites.extend(sites);
            }
        }
        for bit in slots
            .iter()
            .map(|slot| row * self.capacity + slot.end.index())
        {
            self.reaches[bit / 64] |= 1 << (bit % 64);
        }
        self.probes.extend(slots.iter().map(|slot| Probe {
            end: slot.end,
            first: self.sites[slot.start as usize],
            truth: slot.truth,
            needed_first: if slot.length == 1 {
                May::LAND
            } else {
                slot.to_pass(1)
            },
        }));
        self.paths.push_row(longest);
        self.slots.push_row(slots);
        self.sites.len() - before
    }
}

impl Atlas {
    /// Whether it holds here. An enclosing `(to)` changes which way a bent path sets out.
    #[inline]
    pub fn applies(&self, at: Bindings) -> bool {
        !self.bends || at.get(Var::To) == OFF
    }

    #[inline]
    pub fn chapter(&self, number: usize) -> Option<&Chapter> {
        self.chapters.get(number)
    }

    /// The chapter of the pieces' own rules.
    #[inline]
    pub fn own(&self) -> &Chapter {
        &self.chapters[0]
    }

    /// Whether a lowered move of a row could end on `target`, whatever stands where.
    #[inline]
    pub fn may_reach(&self, row: Row, target: Site) -> bool {
        let bit = row.0 * self.capacity + target.index();
        self.reaches
            .get(bit / 64)
            .is_some_and(|word| word >> (bit % 64) & 1 != 0)
    }

    /// Where the slots of a row end.
    pub(super) fn ends(&self, row: Row) -> impl Iterator<Item = Site> {
        self.slots[row.0].iter().map(|path| path.end)
    }

    /// The strands whose truth tables let the piece of a row move onto `target`.
    #[inline]
    pub(super) fn open_strands(
        &self,
        row: Row,
        target: Site,
        state: &State,
    ) -> impl Iterator<Item = &Strand> {
        let is_open = move |path: &&Path| {
            path.end == target
                && self.may(path, target, state).contains(May::LAND)
                && self.is_clear(path, state)
        };
        let open = self.slots[row.0].iter().filter(is_open);
        open.map(|path| &self.strands[path.strand as usize])
    }

    /// The numbers of the slots of a row.
    #[inline]
    pub fn slots(&self, row: Row) -> Range<usize> {
        self.slots.span(row.0)
    }

    /// A quick test that most slots fail, and that any number past the last passes.
    /// It has no branch that depends on the position, since no processor could predict one.
    #[inline(always)]
    pub fn may_be_open(&self, slot: usize, state: &State) -> bool {
        self.probes.get(slot).is_none_or(|probe| {
            let may = |site| self.truths[probe.truth as usize + state.at(site).piece.index()];
            may(probe.end).intersects(May::LAND) & may(probe.first).intersects(probe.needed_first)
        })
    }

    /// That test spelt out: its two sites, each with the pieces that may stand there.
    pub(super) fn demands(&self, slot: usize) -> [(Site, Vec<Piece>); 2] {
        let Probe {
            end,
            first,
            truth,
            needed_first,
        } = self.probes[slot];
        let truths = &self.truths[truth as usize..][..self.occupants];
        [(first, needed_first), (end, May::LAND)].map(|(site, needed)| {
            let allowed = truths
                .iter()
                .zip(0..)
                .filter(|(may, _)| may.contains(needed));
            (site, allowed.map(|(_, number)| Piece(number)).collect())
        })
    }

    /// The move of a slot that may be open, if it is legal.
    #[inline(always)]
    pub fn find(&self, slot: usize, m: &mut Machine, at: Bindings) -> Option<Found<'_>> {
        let path = &self.slots.items()[slot];
        if path.length <= 2 || self.is_clear(path, &m.state) {
            self.follow(path, m, at)
        } else {
            None
        }
    }

    /// The same, written out.
    #[inline]
    pub fn try_slot(&self, slot: usize, m: &mut Machine, at: Bindings) -> Option<Draft> {
        self.find(slot, m, at).map(|found| m.write_out(found))
    }

    #[inline(never)]
    fn is_clear(&self, path: &Path, state: &State) -> bool {
        let mut passed = self.sites_of(path).iter().zip(1..path.length);
        passed.all(|(&site, length)| self.may(path, site, state).contains(path.to_pass(length)))
    }

    /// Yields the lowered moves of a row.
    pub fn generate<'g>(
        &self,
        row: Row,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        let slots = self.slots(row);
        m.burn(slots.len());
        let Some(target) = sink.target else {
            return self.list(row, m, at, sink);
        };
        for (path, slot) in self.slots.items()[slots.clone()].iter().zip(slots) {
            if path.end == target && self.may_be_open(slot, &m.state) {
                sink.built(m, |m| self.try_slot(slot, m, at))?;
            }
        }
        GO_ON
    }

    fn list<'g>(
        &self,
        row: Row,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        for path in &self.paths[row.0] {
            for (&end, length) in self.sites_of(path).iter().zip(1..) {
                let may = self.may(path, end, &m.state);
                if length >= path.least && may.contains(May::LAND) {
                    let so_far = Path {
                        end,
                        length,
                        ..*path
                    };
                    sink.built(m, |m| {
                        self.follow(&so_far, m, at).map(|found| m.write_out(found))
                    })?;
                }
                if !may.contains(path.to_pass(length)) {
                    break;
                }
            }
        }
        GO_ON
    }

    /// The move along a path that the truth table allows, unless another of its conditions fails.
    #[inline(always)]
    fn follow(&self, path: &Path, m: &mut Machine, at: Bindings) -> Option<Found<'_>> {
        let (strand, at) = (
            &self.strands[path.strand as usize],
            at.with(Var::From, path.from),
        );
        if !strand.is_allowed(m, at) {
            return None;
        }
        if strand.is_bare {
            return Some(Found::Journey(path.from, path.end, strand.consequences()));
        }
        let at_end = self.may(path, path.end, &m.state);
        let draft = strand.build(path.from, self.sites_of(path), at_end, m, at)?;
        Some(Found::Drafted(
            m.followed_by_all(draft, strand.consequences()),
        ))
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
    fn to_pass(self, length: u32) -> May {
        if length < self.least {
            May::CROSS
        } else {
            May::OVERSHOOT
        }
    }
}
