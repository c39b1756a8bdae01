//! Capturing groups that have no liberties.

use krida_board::{Direction, Relation, Site};

use crate::bind::{Table, Uses};
use crate::engine::{Bindings, Contents, Flow, GO_ON, Machine, Piece, Sink, SiteSet};
use crate::ludemes::build::{Args, Rule};
use crate::ludemes::directions::Directions;
use crate::ludemes::families::eval_or;
use crate::ludemes::flood::drain;
use crate::ludemes::moves::Prey;
use crate::ludemes::{Int, Moves};

pub struct Enclose {
    from: Rule<Int>,
    directions: Rule<Directions>,
    prey: Prey,
    /// How many empty sites a group may take in and still be enclosed.
    exceptions: Option<Rule<Int>>,
}

impl Enclose {
    /// The way in which its groups are joined, if it plainly takes those next to `(last To)`.
    pub fn way_from_last_move(&self) -> Option<Direction> {
        let is_plain = self.from.is_last_to() && self.exceptions.is_none();
        self.directions.by_touch().filter(|_| is_plain)
    }

    /// The pieces that are the mover's prey, if nothing else makes a difference to that.
    pub fn prey_pieces(&self, m: &Machine) -> Option<Vec<Piece>> {
        let is_prey = self.prey.test(m);
        (is_prey.asks_only_for_pieces(m)).then(|| is_prey.pieces().collect())
    }

    pub fn only_removes(&self) -> bool {
        self.prey.is_removed()
    }

    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        let from = self.from.board_site(m, at);
        let Some(from) = from.filter(|&from| !m.state.at(from).is_empty()) else {
            return GO_ON;
        };
        let exceptions = eval_or(&self.exceptions, 0, m, at).max(0);
        let is_prey = self.prey.test(m);
        if let (Some(way), 0) = (self.directions.by_touch(), exceptions)
            && is_prey.asks_only_for_pieces(m)
        {
            // Mostly each neighbour has a liberty of its own.
            let board = &m.equipment().board;
            let is_empty = |&site: &Site| m.state.at(site).is_empty();
            let is_at_risk = |&site: &Site| {
                is_prey.may_hold_of_any(&[site], m) && !board.steps(site, way).iter().any(is_empty)
            };
            if !board.steps(from, way).iter().any(is_at_risk) {
                return GO_ON;
            }
            return self.take_among(&is_prey.sites(m), (from, way), m, at, sink);
        }
        let mut judged = m.equipment().no_sites();
        let (board, ways) = (&m.equipment().board, self.directions.from(from, m, at));
        for &seed in ways.into_iter().flat_map(|way| board.steps(from, way)) {
            let is_exception = exceptions > 0 && m.state.at(seed).is_empty();
            if !judged.contains(seed)
                && (is_exception || is_prey.holds(seed, m, at))
                && let Some(group) =
                    self.without_liberties(seed, exceptions - i32::from(is_exception), m, at)
            {
                judged.add(&group);
                if !self.takes_space(seed, m, at) || self.is_walled(seed, &group, m, at) {
                    (group.iter()).try_for_each(|site| self.prey.take(&[site], m, at, sink))?;
                }
            }
        }
        GO_ON
    }

    /// The same where all the prey is known. No site is searched twice.
    fn take_among<'g>(
        &self,
        prey: &SiteSet,
        (from, way): (Site, Direction),
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        // Joining a group that has been found to breathe is as good as a liberty.
        let (mut left, mut air) = (prey.to_owned(), m.state.sites_with(Piece::NONE).to_owned());
        for &seed in m.equipment().board.steps(from, way) {
            if left.contains(seed) {
                let mut group = left.to_owned();
                let breathes = drain(&[way], seed, &mut left, &air, m);
                group.subtract(&left);
                match breathes {
                    true => air.add(&group),
                    false => {
                        (group.iter()).try_for_each(|it| self.prey.take(&[it], m, at, sink))?
                    }
                }
            }
        }
        GO_ON
    }

    /// The group at `seed`, unless it has to take in more empty sites than there are to `spare`.
    fn without_liberties(
        &self,
        seed: Site,
        mut spare: i32,
        m: &mut Machine,
        at: Bindings,
    ) -> Option<SiteSet> {
        self.directions.search(seed, m, at, |m, _, to| {
            if self.prey.test(m).holds(to, m, at) {
                return Some(true);
            }
            let is_liberty = m.state.at(to).is_empty();
            spare -= i32::from(is_liberty);
            (spare >= 0).then_some(is_liberty)
        })
    }

    /// Whether a site would be prey even if it were empty, so that no group has liberties.
    fn takes_space(&self, site: Site, m: &mut Machine, at: Bindings) -> bool {
        m.look_ahead(|m| {
            m.put(site, Contents::default());
            self.prey.test(m).holds(site, m, at)
        })
    }

    /// Whether the pieces round a group are one chain, which starts next to `seed`.
    fn is_walled(&self, seed: Site, group: &SiteSet, m: &mut Machine, at: Bindings) -> bool {
        let (board, wall) = (&m.equipment().board, self.directions.border(group, m, at));
        let ways = self.directions.from(seed, m, at).into_iter();
        let mut neighbours = ways.flat_map(|direction| board.steps(seed, direction));
        let any_way = Directions::only(Relation::All);
        let start = neighbours.find(|&&site| wall.contains(site));
        start.is_some_and(|&start| any_way.end_of_chain(start, &wall, m, at).is_some())
    }
}

pub fn declare(table: &mut Table) {
    table
        .add(
            "enclose",
            "Captures each group that touches a site, `(last To)` by default, and no empty one.",
            |args| {
                args.site_kind("kind");
                let enclose = Enclose {
                    from: args.one_source(Args::last_to),
                    directions: args.directions(),
                    prey: Prey::between(&args.or_default("between"), args),
                    exceptions: args.slot("numException:"),
                };
                Moves::Enclose(Box::new(enclose)).then(args)
            },
        )
        .uses(Uses::INPUTS);
}
