//! The sites of hands are cells, even in a game on vertices. No other cell can be played on there.

use super::families::{Int, Region, Sites};
use super::sets::SetRegion;
use crate::bind::{Args, Located, Rule, unsupported};
use crate::board::{Site, SiteKind};
use crate::diagnostic::Diagnostic;
use crate::engine::{Bindings, Equipment, Machine, SiteSet};
use crate::source::Origin;

/// Which sites a ludeme's `kind` argument says that it is about.
#[derive(Clone, Copy, Default)]
pub struct Kind {
    is_of_hands: bool,
}

impl Args<'_> {
    /// The next argument: an optional kind of site, which is the played one or else that of hands.
    pub fn kind_or_hands(&mut self) -> Kind {
        let kind: Option<Located<SiteKind>> = self.slot("kind");
        self.resolve(
            |scope| match kind.filter(|kind| kind.value != scope.played) {
                None => Ok(Kind::default()),
                Some(kind)
                    if kind.value == SiteKind::Cell && !scope.equipment().hands.is_empty() =>
                {
                    Ok(Kind { is_of_hands: true })
                }
                Some(kind) => Err(second_kind(&kind.origin)),
            },
        )
    }

    /// The next two arguments: an optional kind of site, and optional sites of that kind.
    pub fn sites_of_kind(&mut self) -> (Kind, Option<Sites>) {
        let kind = self.kind_or_hands();
        (
            kind,
            self.slot::<Option<_>>("sites")
                .map(|sites| kind.sites(sites)),
        )
    }
}

impl Kind {
    /// Whether a site is of this kind. Most ludemes do not ask, and take a hand for any kind.
    #[inline]
    pub fn has(self, site: Site, equipment: &Equipment) -> bool {
        self.is_of_hands
            || equipment.board.kind() == SiteKind::Cell
            || equipment.on_board.contains(site)
    }

    fn leaves_out_hands(self, args: &mut Args) -> bool {
        args.resolve(|scope| {
            let equipment = scope.equipment();
            Ok(equipment
                .hands
                .iter()
                .any(|hand| !self.has(Site(hand.sites.start), equipment)))
        })
    }

    /// The site, if it is of this kind.
    pub fn strict_site(self, site: Rule<Int>, args: &mut Args) -> Rule<Int> {
        match self.leaves_out_hands(args) {
            true => site.with(Int::OnBoard(site.clone())),
            false => self.site(site),
        }
    }

    pub fn strict_sites(self, sites: Sites, args: &mut Args) -> Sites {
        match sites {
            Sites::Left(site) => Sites::Left(self.strict_site(site, args)),
            Sites::Right(region) if self.leaves_out_hands(args) => {
                let board =
                    args.resolve(|scope| Ok(Region::Const(scope.equipment().on_board.clone())));
                let parts = vec![region.clone(), region.with(board)];
                Sites::Right(region.with(Region::Set(SetRegion::Intersection(parts))))
            }
            region => self.sites(region),
        }
    }

    pub fn site(self, site: Rule<Int>) -> Rule<Int> {
        match self.is_of_hands {
            true => site.with(Int::InHand(site.clone())),
            false => site,
        }
    }

    pub fn sites(self, sites: Sites) -> Sites {
        match sites {
            Sites::Left(site) => Sites::Left(self.site(site)),
            Sites::Right(region) if self.is_of_hands => {
                Sites::Right(region.with(Region::InHands(region.clone())))
            }
            region => region,
        }
    }
}

pub fn site(site: &Rule<Int>, m: &mut Machine, at: Bindings) -> i32 {
    let number = site.eval(m, at);
    // A move that is found in a test for threats is never made.
    if m.equipment().board_site(number).is_some() && !m.in_threat_test {
        m.fail(second_kind(site.origin()));
    }
    number
}

pub fn region(region: &Rule<Region>, m: &mut Machine, at: Bindings) -> SiteSet {
    let sites = region.eval(m, at);
    let is_on_board = |site| m.equipment().on_board.contains(site);
    if sites.iter().any(is_on_board) && !m.in_threat_test {
        m.fail(second_kind(region.origin()));
    }
    sites
}

fn second_kind(at: &Origin) -> Diagnostic {
    unsupported("play on a second kind of site").at(at)
}
