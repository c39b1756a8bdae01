//! Every piece's moves from every site, laid out in advance.

use std::ops::Range;

use super::pocket::Pocket;
use super::shapes::Shape;
use super::strand::{May, Strand, unravel};
use super::threats::Threats;
use crate::bind::Rule;
use crate::board::Site;
use crate::engine::{
    Bindings, Draft, Equipment, Flow, Found, GO_ON, Machine, OFF, Piece, PlayerSet, Sink, State,
    Var,
};
use crate::jagged::Jagged;
use crate::ludemes::Moves;

/// The most entries for one game, which is some tens of megabytes. Past it, pieces stay as written.
const BUDGET: usize = 2_000_000;

/// Stands for the pieces' own rules. It lists their moves, tests one, or finds those onto one site.
///
/// Its tables have a *row* for each piece on each site.
pub struct Atlas {
    /// By piece: the row for site 0. Pieces that are not lowered share rows that are empty.
    first_rows: Vec<usize>,
    /// By piece: the moves that are left to the evaluator.
    rests: Vec<Option<Rule<Moves>>>,
    /// The owners of the pieces that have any.
    owners_with_rests: PlayerSet,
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
    /// An atlas that leaves all of `piece_moves` to the evaluator.
    pub fn new(equipment: &Equipment, piece_moves: &[Rule<Moves>]) -> Self {
        let pieces = equipment.pieces().len() + 1;
        let empty_rows = || equipment.all_sites().map(|_| []).collect();
        Self {
            first_rows: vec![0; pieces],
            rests: (0..pieces)
                .map(|piece| piece_moves.get(piece).filter(|_| piece > 0).cloned())
                .collect(),
            owners_with_rests: equipment.all_owners().collect(),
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
    pub fn lower(&mut self, piece: Piece, m: &mut Machine) -> Option<()> {
        let (equipment, occupants) = (m.equipment(), self.rests.len());
        let (strands, rest) = unravel(self.rests[piece.index()].as_ref()?, m);
        let (first_row, first_strand) = (self.slots.rows(), self.strands.len());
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
            self.first_rows[piece.index()] = first_row;
        }
        self.rests[piece.index()] = rest;
        let with_rests = equipment
            .pieces()
            .filter(|piece| self.rests[piece.index()].is_some());
        self.owners_with_rests = with_rests.map(|piece| equipment[piece].owner).collect();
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
                            truth: (strand * self.rests.len()) as u32,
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
    pub fn rest(&self, piece: Piece) -> Option<&Rule<Moves>> {
        self.rests[piece.index()].as_ref()
    }

    #[inline]
    pub fn owners_with_rests(&self) -> PlayerSet {
        self.owners_with_rests
    }

    /// Whether a lowered move of `piece` on `from` could end on `target`, whatever stands where.
    #[inline]
    pub fn may_reach(&self, piece: Piece, from: Site, target: Site) -> bool {
        let bit = self.row(piece, from) * self.capacity + target.index();
        self.reaches
            .get(bit / 64)
            .is_some_and(|word| word >> (bit % 64) & 1 != 0)
    }

    /// Where the slots of `piece` on `from` end.
    pub(super) fn ends(&self, piece: Piece, from: Site) -> impl Iterator<Item = Site> {
        self.slots[self.row(piece, from)]
            .iter()
            .map(|path| path.end)
    }

    /// The strands whose truth tables let `piece` on `from` move onto `target`.
    #[inline]
    pub(super) fn open_strands(
        &self,
        piece: Piece,
        from: Site,
        target: Site,
        state: &State,
    ) -> impl Iterator<Item = &Strand> {
        let is_open = move |path: &&Path| {
            path.end == target
                && self.may(path, target, state).contains(May::LAND)
                && self.is_clear(path, state)
        };
        let open = self.slots[self.row(piece, from)].iter().filter(is_open);
        open.map(|path| &self.strands[path.strand as usize])
    }

    /// The numbers of the slots of `piece` on `from`.
    #[inline]
    pub fn slots(&self, piece: Piece, from: Site) -> Range<usize> {
        self.slots.span(self.row(piece, from))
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
        let truths = &self.truths[truth as usize..][..self.rests.len()];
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

    /// Yields the lowered moves of `piece` on `from`.
    pub fn generate<'g>(
        &self,
        piece: Piece,
        from: Site,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        let slots = self.slots(piece, from);
        m.burn(slots.len());
        let Some(target) = sink.target else {
            return self.list(piece, from, m, at, sink);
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
        piece: Piece,
        from: Site,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        for path in &self.paths[self.row(piece, from)] {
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
    fn row(&self, piece: Piece, site: Site) -> usize {
        self.first_rows[piece.index()] + site.index()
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
