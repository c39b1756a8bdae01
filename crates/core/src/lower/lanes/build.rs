//! Sorts slots into lanes.

use krida_board::Site;

use super::needs::{Class, Needs};
use super::tickets::Tickets;
use super::{Cell, Lane, LaneKind, Lanes, MOST_CELLS, MOST_LANES, Need, Squad};
use crate::bind::Uses;
use crate::compile::{Compiler, Test};
use crate::engine::{Bindings, Machine, Piece, Plane, Var};
use crate::lower::sources::Source;
use crate::lower::{Chapter, MoveTable};
use crate::ludemes::Bool;
use crate::ludemes::build::Rule;

#[derive(Default)]
pub struct Builder {
    cells: Vec<Cell>,
    drafts: Vec<Drafted>,
    stragglers: Vec<Piece>,
    /// The first cell of each class that has been met, which is absent if it allows anything.
    classes: Vec<(Class, Result<Option<Cell>, TooVaried>)>,
}

/// A class that two sets of sites cannot make up.
#[derive(Clone, Copy)]
struct TooVaried;

struct Drafted {
    /// The piece, the word and the cell of its squad.
    squad: (Piece, usize, u8),
    lane: Lane,
    slots: [u32; 64],
}

impl Lanes {
    pub fn of(sources: &[Source], m: &mut Machine) -> Option<Self> {
        let mut builder = Builder::default();
        for (Source { pieces, .. }, number) in sources.iter().zip(0..=u8::MAX) {
            let tables = pieces.move_table(m, Bindings::NONE)?;
            builder.add_pieces(number, tables, pieces.kinds.as_deref(), m)?;
        }
        Some(builder.finish(m))
    }
}

impl Builder {
    /// Adds the moves that a chapter gives the mover's pieces, of some `kinds` or of all.
    /// It gives up if a piece that play begins with does not fit.
    pub fn add_pieces(
        &mut self,
        source: u8,
        (move_table, chapter): (&MoveTable, &Chapter),
        kinds: Option<&[Piece]>,
        m: &mut Machine,
    ) -> Option<()> {
        let (equipment, mover) = (m.equipment(), m.state.turn.mover);
        (equipment.pieces().len() <= Class::MOST_PIECES).then_some(())?;
        for piece in equipment.pieces() {
            if equipment[piece].owner != mover || kinds.is_some_and(|it| !it.contains(&piece)) {
                continue;
            }
            let before = (self.cells.len(), self.drafts.len());
            let fits = chapter.rest(piece).is_none()
                && equipment.board.sites().all(|from| {
                    (move_table.slots(chapter.row(piece, from)))
                        .all(|slot| self.add_slot(source, piece, slot, move_table, m).is_some())
                });
            if !fits {
                m.rules.start.sites_with(piece).is_empty().then_some(())?;
                self.cells.truncate(before.0);
                self.drafts.truncate(before.1);
                self.stragglers.push(piece);
            }
        }
        Some(())
    }

    fn add_slot(
        &mut self,
        source: u8,
        piece: Piece,
        slot: usize,
        move_table: &MoveTable,
        m: &mut Machine,
    ) -> Option<()> {
        let ((path, strand), mut needs) = (move_table.path(slot), Needs::default());
        for (site, allowed) in move_table.demands(slot) {
            needs.add(site, Class::of_pieces(allowed));
        }
        let at = Bindings::NONE.with(Var::From, path.from);
        for guard in strand.requirements() {
            needs.add_those_of(&Compiler(m).test(guard), Uses::FROM, m, at);
        }
        if let Some(landing) = strand.shape.landing().filter(|_| !strand.is_exact) {
            needs.add_those_of(
                &Compiler(m).test(landing),
                Uses::FROM | Uses::TO,
                m,
                at.with(Var::To, path.end),
            );
        }
        let kind = LaneKind {
            source,
            is_probed: true,
            is_certain: strand.is_certain && path.length <= 2,
        };
        self.add(piece, path.from, needs, kind, slot as u32, m)
    }

    /// Adds each empty site from which a run of `prey` might lead along a ray to a `friend`.
    pub fn add_flanks<'b>(
        &mut self,
        rays: impl Iterator<Item = (Site, &'b [Site])>,
        [prey, friend]: [(&Rule<Bool>, Var); 2],
        m: &Machine,
    ) -> Option<()> {
        (m.equipment().pieces().len() <= Class::MOST_PIECES).then_some(())?;
        let [prey, friend] = [prey, friend].map(|(condition, subject)| match condition.code() {
            Some(Test::Has(table)) if table.place.is(subject) => Class::of(table, m),
            _ => None,
        });
        let (prey, either) = (prey?, prey?.join(friend?, |a, b| a | b)?);
        for (from, ray) in rays {
            if let [first, second, ..] = *ray {
                let needs = Needs(vec![(first, prey), (second, either)]);
                self.add(Piece::NONE, from, needs, LaneKind::default(), from.0, m)?;
            }
        }
        Some(())
    }

    /// Needs for which a lane has no room are dropped, which only lets more slots through.
    fn add(
        &mut self,
        piece: Piece,
        from: Site,
        all_needs: Needs,
        mut kind: LaneKind,
        slot: u32,
        m: &Machine,
    ) -> Option<()> {
        if all_needs.are_impossible() {
            return Some(());
        }
        let (mut home, mut needs, mut count) = (0, [Need::default(); 2], 0);
        for (site, class) in all_needs.0 {
            match self.first_cell(class, m) {
                Ok(None) => {}
                Ok(Some(cell)) if site == from && home == 0 => home = self.number(cell, site)?,
                Ok(Some(cell)) if count < needs.len() => {
                    let turn = (site.0.wrapping_sub(from.0) % 64) as u8;
                    let cell = self.number(cell, site)?;
                    needs[count] = Need { cell, turn };
                    count += 1;
                }
                _ => (kind.is_probed, kind.is_certain) = (false, false),
            }
        }
        let (squad, origin) = ((piece, from.index() / 64, home), from.index() % 64);
        let has_room = |Drafted {
                            squad: own, lane, ..
                        }: &Drafted| {
            (*own, lane.needs, lane.kind) == (squad, needs, kind) && lane.origins >> origin & 1 == 0
        };
        let index = self.drafts.iter().position(has_room).unwrap_or_else(|| {
            self.drafts.push(Drafted {
                squad,
                lane: Lane {
                    origins: 0,
                    needs,
                    kind,
                },
                slots: [0; 64],
            });
            self.drafts.len() - 1
        });
        self.drafts[index].lane.origins |= 1 << origin;
        self.drafts[index].slots[origin] = slot;
        (index < MOST_LANES).then_some(())
    }

    fn first_cell(&mut self, class: Class, m: &Machine) -> Result<Option<Cell>, TooVaried> {
        if let Some(&(_, cell)) = self.classes.iter().find(|(known, _)| *known == class) {
            return cell;
        }
        let (planes, is_complement) = class.planes(m.equipment());
        let cell = match planes[..] {
            [] => Ok(None),
            [a @ b] | [a, b] => Ok(Some(Cell {
                words: [a, b].map(|plane| m.equipment().first_word_of(plane)),
                flip: if is_complement { !0 } else { 0 },
            })),
            _ => Err(TooVaried),
        };
        self.classes.push((class, cell));
        cell
    }

    /// The number of a class's cell for the word of a site. Cell 0 allows anything.
    fn number(&mut self, first: Cell, site: Site) -> Option<u8> {
        let words = first.words.map(|word| word + site.index() / 64);
        let cell = Cell { words, ..first };
        if !self.cells.contains(&cell) {
            self.cells.push(cell);
        }
        let number = 1 + self.cells.iter().position(|known| *known == cell)?;
        (number < MOST_CELLS - 1).then_some(number as u8)
    }

    pub fn finish(mut self, m: &Machine) -> Lanes {
        self.drafts.sort_by_cached_key(|drafted| drafted.squad);
        let mut lanes = Lanes {
            cells: self.cells,
            stragglers: self.stragglers,
            ..Lanes::default()
        };
        for drafts in self.drafts.chunk_by(|a, b| a.squad == b.squad) {
            let ((piece, word, home), first) = (drafts[0].squad, lanes.lanes.len());
            lanes.squads.push(Squad {
                pieces: m.equipment().first_word_of(Plane::Piece(piece)) + word,
                word,
                home,
                lanes: first..first + drafts.len(),
            });
            lanes.lanes.extend(drafts.iter().map(|it| it.lane));
            lanes.slots.extend(drafts.iter().map(|it| it.slots));
        }
        lanes.tickets = Tickets::new(&lanes.squads, &lanes.lanes);
        lanes
    }
}
