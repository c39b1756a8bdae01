//! The sites of hands are cells, even in a game on vertices. No other cell can be played on there.

use super::families::{Int, Region, Sites};
use crate::bind::{Args, Located, Rule, unsupported};
use crate::board::SiteKind;
use crate::diagnostic::Diagnostic;
use crate::engine::{Bindings, Machine, SiteSet};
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
    pub fn sites_of_kind(&mut self) -> Option<Sites> {
        let kind = self.kind_or_hands();
        self.slot::<Option<_>>("sites")
            .map(|sites| kind.sites(sites))
    }
}

impl Kind {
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
