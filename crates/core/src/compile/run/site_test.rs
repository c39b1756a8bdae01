//! A condition made ready to be asked of many sites in one position.

use krida_board::Site;

use crate::compile::Test;
use crate::engine::{Bindings, Machine, Piece, SiteSet, Var};
use crate::ludemes::{Bool, Field};

pub struct SiteTest<'r> {
    condition: &'r Bool,
    var: Var,
    /// The mover's row of a table that has to hold. It is empty if there is none.
    row: &'r [bool],
    /// The table says nothing of the sites from this one on.
    limit: u32,
    is_by_state: bool,
    /// Whether the table is all that there is to the condition.
    is_whole: bool,
}

impl<'r> SiteTest<'r> {
    /// `var` is what the condition calls the site.
    #[inline(always)]
    pub fn new(condition: &'r Bool, var: Var, m: &Machine) -> Self {
        let mut test = Self {
            condition,
            var,
            row: &[],
            limit: 0,
            is_by_state: false,
            is_whole: true,
        };
        let mut code = condition.code();
        if let Some(Test::All(parts)) = code {
            (code, test.is_whole) = (parts.first().map(|first| &**first), false);
        }
        if let Some(Test::Has(table)) = code
            && table.place.is(var)
            && matches!(table.field, Field::Piece | Field::State)
        {
            (test.row, test.limit) = (table.row(m.state.turn.mover), table.place.limit);
            test.is_by_state = table.field == Field::State;
        }
        test
    }

    #[inline(always)]
    pub fn holds(&self, site: Site, m: &mut Machine, at: Bindings) -> bool {
        match self.entry(site, m) {
            Some(answer) if self.is_whole | !answer => answer,
            _ => self.condition.holds(m, at.with(self.var, site)),
        }
    }

    /// The sites that `ray` begins with of which it holds, unless they are too few.
    #[inline(always)]
    pub fn run<'s>(
        &self,
        ray: &'s [Site],
        (least, most): (usize, usize),
        m: &mut Machine,
        at: Bindings,
    ) -> Option<&'s [Site]> {
        let sites = ray.iter().take(most);
        let length = sites.take_while(|&&site| self.holds(site, m, at)).count();
        (length >= least).then(|| &ray[..length])
    }

    /// Whether the table leaves it open that the condition holds of any of these sites.
    #[inline(always)]
    pub fn may_hold_of_any(&self, sites: &[Site], m: &Machine) -> bool {
        sites.iter().any(|&site| self.entry(site, m) != Some(false))
    }

    #[inline(always)]
    fn entry(&self, site: Site, m: &Machine) -> Option<bool> {
        let contents = m.state.at(site);
        let number = match self.is_by_state {
            true => contents.state as usize,
            false => contents.piece.index(),
        };
        self.row
            .get(number)
            .copied()
            .filter(|_| site.0 < self.limit)
    }

    /// Whether it holds just where there is one of some pieces.
    #[inline]
    pub fn asks_only_for_pieces(&self, m: &Machine) -> bool {
        self.is_whole
            && !self.is_by_state
            && self.limit as usize == m.equipment().capacity
            && self.row.len() > m.equipment().pieces().len()
            && !self.row[Piece::NONE.index()]
    }

    /// Those pieces.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        (self.row.iter().zip(0..)).filter_map(|(&holds, piece)| holds.then_some(Piece(piece)))
    }

    /// Where they are.
    pub fn sites(&self, m: &Machine) -> SiteSet {
        let mut sites = m.equipment().no_sites();
        for piece in self.pieces() {
            sites.add(&m.state.sites_with(piece));
        }
        sites
    }
}
