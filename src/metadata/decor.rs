//! The sites that a drawing sets apart.

use super::Metadata;
use crate::bind::{Either, Later, Rule, Scope, bind};
use crate::board::Site;
use crate::engine::{Bindings, Player};
use crate::expand::Node;
use crate::ludemes::{Int, Sites, TABLE};

pub fn marks(metadata: &Metadata, scope: &mut Scope) -> Vec<Site> {
    let marks = metadata.marks.iter();
    marks
        .filter_map(|mark| marked_sites(mark, scope))
        .flatten()
        .collect()
}

/// Each site of each player's regions, once.
pub fn sides(metadata: &Metadata, scope: &mut Scope) -> Vec<(Site, Player)> {
    let regions = (scope.regions.iter())
        .filter(|region| metadata.has_sides && scope.equipment().is_player(region.owner));
    let regions = Vec::from_iter(regions.map(|region| (region.owner, region.sites.clone())));
    let mut sides = Vec::new();
    for (owner, region) in regions {
        let sites = scope.evaluate(owner, |m| region.eval(m, Bindings::NONE));
        sides.extend(sites.unwrap_or_default().iter().map(|site| (site, owner)));
    }
    sides.sort_unstable();
    sides.dedup();
    sides
}

/// The sites of the board that a mark names. One that krida cannot read is only left undrawn.
fn marked_sites(node: &Node, scope: &mut Scope) -> Option<Vec<Site>> {
    type Written = Either<Sites, Vec<Rule<Int>>>;
    let written: Later<Written> = bind(node, &TABLE).ok()?;
    let places = match scope.attempt(|scope| written.build(scope)).ok()? {
        Either::Left(sites) => vec![sites],
        Either::Right(numbers) => numbers.into_iter().map(Sites::Left).collect(),
    };
    let sites = scope.evaluate(Player::FIRST, |m| {
        let mut sites = m.equipment().no_sites();
        places
            .iter()
            .for_each(|place| sites.add(&place.eval(m, Bindings::NONE)));
        sites.keep(&m.equipment().on_board);
        sites.iter().collect()
    });
    sites.ok()
}
