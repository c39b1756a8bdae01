//! The entries that set sites apart. Which sites they are may change in play.

use krida_board::{Site, SiteKind};
use krida_core::engine::{Bindings, Equipment, Machine, Player, Rules, State};
use krida_core::ludemes::build::{Either, Later, Rule, Scope, bind};
use krida_core::ludemes::{Demands, Int, Sites, TABLE};
use krida_render::decor::{Emblem, Paint, Patch, Pen};
use krida_syntax::expand::{Kind, Node};

use super::Graphics;
use super::entry::{Entry, index, site_kind, word};
use crate::sight::Sight;

pub struct Overlay {
    kind: SiteKind,
    sites: Where,
    paint: Paint,
}

enum Where {
    Numbers(Vec<usize>),
    /// With the player whom they are worked out for, unless that is the mover.
    Rules(Vec<Sites>, Option<Player>),
}

impl Overlay {
    /// `(show Symbol "dot" Vertex {9 14} scale:0.9)`, or `(region Colour "Home" P1 (colour Red))`.
    pub fn read(entry: &Entry, scope: &mut Scope) -> Option<Self> {
        let played = scope.equipment().board.kind();
        let declared = entry.site_kind().unwrap_or(played);
        let mut values = (entry.unlabelled())
            .filter(|node| word(node).is_none() && node.arguments_of("colour").is_none());
        let (kind, paint) = if entry.is("show", "Symbol") {
            let name = entry.labelled("text").or_else(|| values.next())?.string()?;
            (declared, Paint::Symbol(emblem(name, entry)))
        } else if entry.is("region", "Colour") {
            let pen = Pen {
                colour: Some(entry.colour()?),
                weight: entry.scale(),
                is_dotted: false,
            };
            let of_region = entry.labelled("regionSiteType").and_then(site_kind);
            (of_region.unwrap_or(played), Paint::Shade(declared, pen))
        } else {
            return None;
        };
        let player = entry.player(scope.equipment());
        let sites = Where::read(values.next(), player, scope)?;
        Some(Self { kind, sites, paint })
    }
}

fn emblem(name: &str, entry: &Entry) -> Emblem {
    Emblem {
        name: name.to_owned(),
        fill: entry.colour_of("fillColour"),
        edge: entry.colour_of("edgeColour"),
        scale: entry.scale(),
        degrees: entry.number_of("rotation").unwrap_or(0.0),
    }
}

impl Where {
    fn read(node: Option<&Node>, player: Option<Player>, scope: &mut Scope) -> Option<Self> {
        let regions = |name: Option<&str>| {
            let regions = scope.regions.iter().filter(|region| {
                name.is_none_or(|name| region.name == name)
                    && player.is_none_or(|player| region.owner == player)
            });
            Vec::from_iter(regions.map(|region| Sites::Right(region.sites.clone())))
        };
        let rules = match node {
            None => player.map(|_| regions(None))?,
            Some(node) => match &node.kind {
                Kind::Text(name) if !regions(Some(name)).is_empty() => regions(Some(name)),
                _ => match node.items().iter().map(index).collect() {
                    Some(numbers) => return Some(Self::Numbers(numbers)),
                    None => built(node, scope)?,
                },
            },
        };
        let player = player.filter(|&it| scope.equipment().is_player(it));
        Some(Self::Rules(rules, player))
    }
}

fn built(node: &Node, scope: &mut Scope) -> Option<Vec<Sites>> {
    type Written = Either<Sites, Vec<Rule<Int>>>;
    let written: Later<Written> = bind(node, &TABLE).ok()?;
    // Sets of sites have room only for the kinds that the rules name.
    let board = &scope.equipment().board;
    let fits = |&kind: &SiteKind| board.count(kind) <= scope.equipment().capacity;
    if !Demands::of(&written).kinds.iter().all(fits) {
        return None;
    }
    let history = scope.rules.history_flags;
    // They are evaluated only to be drawn, which is not worth compiling for.
    let built = scope.as_written(|scope| scope.attempt(|scope| written.build(scope)));
    // A drawing must not change what play remembers.
    scope.rules.history_flags = history;
    Some(match built.ok()? {
        Either::Left(sites) => vec![sites],
        Either::Right(numbers) => numbers.into_iter().map(Sites::Left).collect(),
    })
}

impl Graphics {
    /// The sites that are set apart in a position.
    pub fn patches(&self, rules: &Rules, state: &State, sight: Sight) -> Vec<Patch<'_>> {
        let evaluate = |sites: &[Sites], player: Option<Player>| {
            // A region could ask about what is hidden, so it is then shown as on an empty board.
            let mut state = match rules.has_secrets && !sight.is_total() {
                true => State::new(rules),
                false => state.clone(),
            };
            state.turn.mover = player.unwrap_or(state.turn.mover);
            let mut m = Machine::new(rules, state);
            let mut all = rules.equipment.no_sites();
            for sites in sites {
                all.add(&sites.eval(&mut m, Bindings::NONE));
            }
            m.finish(all).unwrap_or_default()
        };
        let patches = self.overlays.iter().map(|Overlay { kind, sites, paint }| {
            let mut numbers = match sites {
                Where::Numbers(numbers) => numbers.clone(),
                Where::Rules(sites, player) => (evaluate(sites, *player).iter())
                    .map(|site| number(site, &rules.equipment))
                    .collect(),
            };
            numbers.retain(|&number| number < rules.equipment.board.count(*kind));
            Patch {
                kind: *kind,
                numbers,
                paint,
            }
        });
        patches.collect()
    }
}

/// A site's number among those of its kind.
fn number(site: Site, equipment: &Equipment) -> usize {
    let annex = (equipment.annexes.iter()).find(|annex| annex.sites.contains(&site.0));
    (site.0 - annex.map_or(0, |annex| annex.sites.start)) as usize
}
