//! One piece's moves from every site, laid out in advance.

use super::shapes::Shape;
use super::strand::{May, Strand, unravel};
use crate::bind::Rule;
use crate::board::{Compass, Site};
use crate::engine::{Bindings, Flow, GO_ON, Machine, OFF, Sink, SiteSet, Var};
use crate::jagged::Jagged;
use crate::ludemes::Moves;

/// Stands for a piece's whole rule. It lists moves, tests one of them, or finds those onto one site.
pub struct PathTable {
    strands: Vec<Strand>,
    /// By the site of the piece: its longest paths.
    paths: Jagged<Path>,
    /// Likewise, every path that a move could take. These are the numbered slots to draw from.
    slots: Jagged<Path>,
    /// Likewise, where those end. One bit rules out most threats.
    reach: Vec<SiteSet>,
    /// The sites of all the paths.
    sites: Vec<Site>,
    /// The moves that have no known shape.
    pub rest: Option<Rule<Moves>>,
    /// The rule as written, if it bends, because an enclosing `(to)` would change which way it sets out.
    bending: Option<Rule<Moves>>,
}

#[derive(Clone, Copy)]
struct Path {
    strand: u32,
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
        let equipment = m.equipment();
        let mut spend = |entries: usize| budget.checked_sub(entries).map(|left| *budget = left);
        let (strands, rest) = unravel(rule, m);
        if strands.is_empty() {
            return None;
        }
        let per_site = strands.len() + equipment.no_sites().words().len();
        spend(equipment.capacity * per_site + strands.len() * equipment.pieces().len())?;

        let (mut paths, mut slots, mut reach, mut sites) =
            (Jagged::default(), Jagged::default(), vec![], vec![]);
        for from in equipment.all_sites() {
            let mut longest = Vec::new();
            for (index, strand) in strands.iter().enumerate() {
                for (path, least) in strand.shape.paths(from, facing, m) {
                    spend(path.len())?;
                    let (start, length) = (sites.len() as u32, path.len() as u32);
                    longest.push(Path {
                        strand: index as u32,
                        least: least as u32,
                        start,
                        length,
                    });
                    sites.extend(path);
                }
            }
            let shortened = longest.iter().flat_map(|&path| {
                (path.least..=path.length).map(move |length| Path { length, ..path })
            });
            reach.push(equipment.set_of(shortened.clone().map(|path| path.end(&sites))));
            slots.push_row(shortened);
            paths.push_row(longest);
        }
        let bends = strands
            .iter()
            .any(|strand| matches!(strand.shape, Shape::Bend { .. }));
        Some(Self {
            strands,
            paths,
            slots,
            reach,
            sites,
            rest,
            bending: bends.then(|| rule.clone()),
        })
    }

    /// The piece's site, unless the rule as written has to be used instead.
    #[inline]
    pub fn start(&self, at: Bindings) -> Result<Site, &Moves> {
        match &self.bending {
            Some(written) if at.get(Var::To) != OFF => Err(written),
            _ => Ok(Site(at.get(Var::From) as u32)),
        }
    }

    #[inline]
    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        let from = match self.start(at) {
            Ok(from) => from,
            Err(written) => return written.generate(m, at, sink),
        };
        match sink.target {
            None => self.list(from, m, at, sink)?,
            Some(target) if self.reach[from.index()].contains(target) => {
                self.onto(from, target, m, at, sink)?
            }
            Some(_) => {}
        }
        self.rest
            .as_ref()
            .map_or(GO_ON, |rest| rest.generate(m, at, sink))
    }

    #[inline]
    pub fn slots(&self, from: Site) -> usize {
        self.slots[from.index()].len()
    }

    /// Yields the move of one slot, if it is legal.
    #[inline]
    pub fn try_slot<'g>(
        &self,
        from: Site,
        slot: usize,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        let path = self.slots[from.index()][slot];
        let (strand, sites) = (&self.strands[path.strand as usize], path.sites(&self.sites));
        let Some((&end, passed)) = sites.split_last() else {
            return GO_ON;
        };
        let at_end = strand.may(end, m);
        let mut passed = passed.iter().zip(1..);
        let is_open = at_end.contains(May::LAND)
            && passed.all(|(&site, length)| strand.may(site, m).contains(path.to_pass(length)));
        if is_open {
            strand.emit(from, sites, at_end, m, at, sink)
        } else {
            GO_ON
        }
    }

    fn onto<'g>(
        &self,
        from: Site,
        target: Site,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        let slots = self.slots[from.index()].iter().enumerate();
        slots
            .filter(|(_, path)| path.end(&self.sites) == target)
            .try_for_each(|(slot, _)| self.try_slot(from, slot, m, at, sink))
    }

    fn list<'g>(
        &self,
        from: Site,
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        for path in &self.paths[from.index()] {
            let (strand, sites) = (&self.strands[path.strand as usize], path.sites(&self.sites));
            m.burn(sites.len());
            for (&site, length) in sites.iter().zip(1..) {
                let may = strand.may(site, m);
                if length >= path.least && may.contains(May::LAND) {
                    strand.emit(from, &sites[..length as usize], may, m, at, sink)?;
                }
                if !may.contains(path.to_pass(length)) {
                    break;
                }
            }
        }
        GO_ON
    }
}

impl Path {
    #[inline]
    fn sites(self, all: &[Site]) -> &[Site] {
        &all[self.start as usize..][..self.length as usize]
    }

    #[inline]
    fn end(self, all: &[Site]) -> Site {
        all[(self.start + self.length - 1) as usize]
    }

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
