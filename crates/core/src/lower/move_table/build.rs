//! Lays out the move table's rows.

use krida_board::Site;
use rustc_hash::FxHashMap;

use super::{Gist, MoveTable, Path, Probe, Stop};
use crate::bind::Uses;
use crate::compile::Compiler;
use crate::engine::{Equipment, Machine, Piece, Player};
use crate::lower::Chapter;
use crate::lower::shapes::{Shape, knows_next};
use crate::lower::strand::{May, Strand, unravel};
use crate::lower::threats::is_rival;

/// The most entries for one game, which is some tens of megabytes. Past it, pieces stay as written.
const BUDGET: usize = 2_000_000;

/// What a strand's rows are made from, by site.
struct Survey {
    /// Where the truth table begins.
    truths: Vec<u32>,
    /// Whether it may start there.
    starts: Vec<bool>,
}

impl Gist {
    fn of(table: &[May], mover: Player, equipment: &Equipment) -> Self {
        let rivals =
            (equipment.pieces()).filter(|&it| is_rival(equipment[it].owner, mover, equipment));
        Self {
            empty: table[0],
            any_piece: table[1..].iter().copied().collect(),
            every_rival: rivals.fold(May::all(), |all, it| all & table[it.index()]),
        }
    }
}

impl MoveTable {
    /// An move table with no chapters yet.
    pub fn new(equipment: &Equipment) -> Self {
        Self {
            occupants: equipment.pieces().len() + 1,
            paths: equipment.all_sites().map(|_| []).collect(),
            slots: equipment.all_sites().map(|_| []).collect(),
            capacity: equipment.capacity,
            room: BUDGET,
            ..Self::default()
        }
    }

    /// Lowers as much of the rule of one of the mover's pieces as has a known shape, if there is room.
    pub fn lower(&mut self, chapter: &mut Chapter, piece: Piece, m: &mut Machine) -> Option<()> {
        let equipment = m.equipment();
        let (strands, rest) = unravel(chapter.rest(piece)?, m);
        let mut first_row = 0;
        if !strands.is_empty() {
            first_row = self.slots.rows();
            let each = self.capacity + self.occupants;
            self.spend(self.capacity.pow(2) / 128 + strands.len() * each)?;
            let surveys = strands.into_iter().map(|it| self.add_strand(it, piece, m));
            let surveys = Vec::from_iter(surveys);
            let bits = (first_row + self.capacity) * self.capacity;
            self.reaches.resize(bits.div_ceil(64), 0);
            for from in equipment.all_sites() {
                let entries = self.add_row(piece, from, &surveys, m);
                self.spend(entries)?;
            }
            // A rule that fails is left to fail in play, if it is ever reached.
            m.burn(0).then_some(())?;
        }
        let widths = (first_row..first_row + self.capacity).map(|row| self.slots[row].len());
        chapter.enter(piece, (first_row, widths.max()?), rest, equipment);
        Some(())
    }

    fn spend(&mut self, entries: usize) -> Option<()> {
        self.room.checked_sub(entries).map(|left| self.room = left)
    }

    fn add_strand(&mut self, mut strand: Strand, piece: Piece, m: &mut Machine) -> Survey {
        let starts = strand.settle_guards(piece, m);
        let (mut known, equipment) = (FxHashMap::default(), m.equipment());
        let offset = |table: Vec<May>| {
            *known.entry(table).or_insert_with_key(|table| {
                self.truths.extend(table);
                self.gists
                    .push(Gist::of(table, equipment[piece].owner, equipment));
                (self.truths.len() - table.len()) as u32
            })
        };
        let mut truths = Vec::from_iter(strand.tabulate(piece, m).into_iter().map(offset));
        truths.resize(self.capacity, truths[0]);
        self.bends |= matches!(strand.shape, Shape::Bend(_));
        self.assumes_next |= strand
            .shape
            .conditions()
            .any(|it| Compiler(m).test(it).reads().contains(Uses::NEXT))
            && knows_next(m.rules);
        self.strands.push(strand);
        Survey { truths, starts }
    }

    /// The surveys are those of the newest strands. Returns how many entries that took.
    fn add_row(&mut self, piece: Piece, from: Site, surveys: &[Survey], m: &mut Machine) -> usize {
        let (row, before) = (self.slots.rows(), self.stops.len());
        let (mut longest, mut slots) = (Vec::new(), Vec::new());
        for (survey, strand) in surveys.iter().zip(self.strands.len() - surveys.len()..) {
            if !survey.starts[from.index()] {
                continue;
            }

            for (sites, least) in self.strands[strand].shape.paths(from, piece, m) {
                let path = Path {
                    from,
                    end: from,
                    strand: strand as u32,
                    least: least as u32,
                    start: self.stops.len() as u32,
                    length: 0,
                };
                let others = slots.len();
                self.add_path(path, &sites, survey, &mut slots);
                longest.extend(slots[others..].last().map(|it| (self.stops_of(it)[0], *it)));
            }
        }
        slots.sort_by_cached_key(|slot| slot.end);
        for slot in &slots {
            let bit = row * self.capacity + slot.end.index();
            self.reaches[bit / 64] |= 1 << (bit % 64);
            let stops = self.stops_of(slot);
            self.probes.push(Probe {
                first: stops[0],
                end: stops[stops.len() - 1],
                needed_first: match slot.length {
                    1 => May::LAND,
                    _ => slot.to_pass(1),
                },
            });
        }
        self.paths.push_row(longest);
        self.slots.push_row(slots);
        self.stops.len() - before
    }

    /// Gives a slot to each of the sites that a move could ever end on.
    fn add_path(&mut self, path: Path, sites: &[Site], survey: &Survey, slots: &mut Vec<Path>) {
        for (&end, length) in sites.iter().zip(1..) {
            let truth = survey.truths[end.index()];
            self.stops.push(Stop { site: end, truth });
            self.sites.push(end);
            let ever = |needed| self.table(truth).iter().any(|may| may.contains(needed));
            if length >= path.least && ever(May::LAND) {
                slots.push(Path {
                    end,
                    length,
                    ..path
                });
            }
            if !ever(path.to_pass(length)) {
                break;
            }
        }
    }
}
