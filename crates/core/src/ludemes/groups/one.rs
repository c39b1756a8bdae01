//! The group at a site, its liberties, and the empty groups that make a territory.

use krida_board::{Direction, Site};

use super::visible::is_step_in_view;
use super::{GroupInt, GroupRegion};
use crate::bind::{Table, Uses};
use crate::engine::{Bindings, GO_ON, Machine, Piece, SiteSet, Var};
use crate::ludemes::build::{Args, Rule};
use crate::ludemes::contents::ContentsRegion;
use crate::ludemes::directions::Directions;
use crate::ludemes::families::affirms;
use crate::ludemes::flood::drain;
use crate::ludemes::{Bool, Int, Region, Sites, Who, allows};

#[derive(Clone)]
pub struct Group {
    seeds: Sites,
    directions: Rule<Directions>,
    condition: Option<Rule<Bool>>,
    /// Whether every member has to hold the same piece as the seed, or none like it.
    is_of_one_kind: bool,
    only_visible: Option<Rule<Bool>>,
}

impl Group {
    /// Reads the directions and the condition that follow the seeds.
    fn new(seeds: Sites, args: &mut Args) -> Self {
        let (directions, condition): (_, Option<_>) = (args.directions(), args.slot("if:"));
        Self {
            seeds,
            directions,
            is_of_one_kind: condition.is_none(),
            condition,
            only_visible: None,
        }
    }

    pub fn sites(&self, m: &mut Machine, at: Bindings) -> SiteSet {
        let mut sites = m.equipment().no_sites();
        _ = self.seeds.for_each(m, at, |m, seed| {
            if allows(&self.condition, m, at.with(Var::To, seed)) {
                sites.add(&self.around(seed, m, at.with(Var::From, seed)));
            }
            GO_ON
        });
        sites
    }

    /// The way in which it is joined, if it is plainly the group of like pieces at `(last To)`.
    pub fn way_from_last_move(&self) -> Option<Direction> {
        let is_plain = matches!(&self.seeds, Sites::Left(seed) if seed.is_last_to());
        (self.directions.by_touch()).filter(|_| is_plain && self.condition.is_none())
    }

    pub fn liberties(&self, m: &mut Machine, at: Bindings) -> SiteSet {
        let mut liberties = self.directions.border(&self.sites(m, at), m, at);
        liberties.keep(&ContentsRegion::Empty.eval(m, at));
        liberties
    }

    /// Whether it has any liberty, which is mostly known long before the whole group is.
    pub fn breathes(&self, m: &mut Machine, at: Bindings) -> bool {
        let (Sites::Left(seed), None) = (&self.seeds, &self.condition) else {
            return !self.liberties(m, at).is_empty();
        };
        let Some(seed) = seed.site(m, at) else {
            return false;
        };
        let kind = m.state.at(seed).piece;
        if let (Directions::Absolute(ways), false) = (&*self.directions, kind == Piece::NONE) {
            let [mut left, empty] = [kind, Piece::NONE].map(|it| m.state.sites_with(it).to_owned());
            return drain(ways, seed, &mut left, &empty, m);
        }
        let admits = |m: &mut Machine, _, to| match m.state.at(to) {
            contents if contents.piece == kind => Some(true),
            contents => (!contents.is_empty()).then_some(false),
        };
        self.directions.search(seed, m, at, admits).is_none()
    }

    fn around(&self, seed: Site, m: &mut Machine, at: Bindings) -> SiteSet {
        let kind = self.is_of_one_kind.then_some(m.state.at(seed).piece);
        let only_visible = affirms(&self.only_visible, m, at);
        if let (Some(kind), None, false) = (kind, &self.condition, only_visible) {
            let members = m.state.sites_with(kind).to_owned();
            return self.directions.flood_within(seed, members, m, at);
        }
        self.directions.flood_by_steps(seed, m, at, |m, from, to| {
            kind.is_none_or(|kind| m.state.at(to).piece == kind)
                && allows(&self.condition, m, at.with(Var::To, to))
                && (!only_visible || is_step_in_view(from, to, m))
        })
    }
}

pub struct Territory {
    owner: Who,
    directions: Directions,
}

impl Territory {
    pub fn size(&self, m: &mut Machine, at: Bindings) -> usize {
        let owners = self.owner.owners(m, at);
        let (mut left, mut size) = (ContentsRegion::Empty.eval(m, at), 0);
        while let Some(seed) = left.nth(0).filter(|_| m.burn(left.words().len())) {
            let mut is_owned = true;
            let space = self.directions.flood(seed, m, at, |m, to| {
                let contents = m.state.at(to);
                is_owned &= contents.is_empty() || owners.contains(contents.owner);
                contents.is_empty()
            });
            size += if is_owned { space.len() } else { 0 };
            left.subtract(&space);
        }
        size
    }
}

pub fn declare(table: &mut Table) {
    table
        .add(
            "size Group",
            "How many sites are joined to one: those with the same piece, or each `(to)` of which a condition holds.",
            |args| {
                args.site_kind("kind");
                Int::from(GroupInt::Size(Group::new(Sites::Left(args.slot("at:")), args)))
            },
        )
        .uses(Uses::POSITION);
    table
        .add(
            "sites Group",
            "The sites that are joined to some others: those with the same piece, or each `(to)` of which a condition holds.",
            |args| {
                args.site_kind("kind");
                let mut group = Group::new(args.either("at:", "from:"), args);
                group.only_visible = args.slot("isVisible:");
                Region::from(GroupRegion::Group(group))
            },
        )
        .uses(Uses::POSITION);
    table
        .add(
            "count Liberties",
            "How many empty sites touch the group of like pieces at a site, `(last To)` by default.",
            |args| {
                args.site_kind("kind");
                let site = args.site_or_last_to("at:");
                Int::from(GroupInt::Liberties(Group {
                    is_of_one_kind: true,
                    ..Group::new(Sites::Left(site), args)
                }))
            },
        )
        .uses(Uses::POSITION);
    table
        .add(
            "size Territory",
            "How many empty sites are in groups that touch only one player's pieces.",
            |args| {
                args.site_kind("kind");
                Int::from(GroupInt::Territory(Territory {
                    owner: args.player("owner"),
                    directions: Directions::only(args.direction()),
                }))
            },
        )
        .uses(Uses::POSITION);
}
