//! What `(graphics ...)` asks for. An entry that cannot be read is only left undrawn.

mod board;
mod colours;
mod entry;
mod overlays;
mod pieces;
#[cfg(test)]
mod tests;
mod tracks;

use krida_board::{Site, SiteKind};
use krida_core::engine::{Bindings, Equipment, Player};
use krida_core::ludemes::build::Scope;
use krida_render::decor::Decor;
use krida_render::{Ground, Owner};
use krida_syntax::expand::Node;

use self::entry::Entry;
use self::overlays::Overlay;

#[derive(Default)]
pub struct Graphics {
    pub ground: Ground,
    pub decor: Decor,
    /// Each site of each player's regions, where those are sides to join or rows to sow from.
    pub sides: Vec<(Site, Owner)>,
    /// Whether the state of a hole says whose it is.
    pub has_claims: bool,
    overlays: Vec<Overlay>,
}

impl Graphics {
    /// Reads the children of `(metadata ...)`, among the names of a game that has been built.
    pub fn read(sections: &[Node], scope: &mut Scope) -> Self {
        let lists = sections.iter().filter_map(|it| it.arguments_of("graphics"));
        let entries = Vec::from_iter(lists.flatten().flat_map(Node::items).filter_map(Entry::of));
        let has_style = |style| {
            entries
                .iter()
                .any(|it| it.is("board", "Style") && it.has(style))
        };
        let is_sown = has_style("Mancala");
        let mut graphics = Self {
            ground: ground(
                is_sown,
                has_style("Backgammon") || has_style("Table"),
                scope,
            ),
            has_claims: entries.iter().any(|it| it.is("show", "LocalStateHoles")),
            ..Self::default()
        };
        for entry in &entries {
            board::read(entry, scope.equipment(), &mut graphics.decor);
            graphics.overlays.extend(Overlay::read(entry, scope));
        }
        pieces::read(&entries, scope.equipment(), &mut graphics.decor);
        graphics
            .decor
            .lines
            .extend(tracks::loops(scope.equipment()));
        if has_style("SnakesAndLadders") {
            graphics.decor.jumps = tracks::jumps(scope);
        }
        if is_sown || has_style("ConnectiveGoal") || graphics.ground == Ground::Holes {
            graphics.sides = sides(scope);
        }
        graphics
    }
}

/// The ground that was asked for, if the board lends itself to it.
fn ground(is_sown: bool, has_points: bool, scope: &Scope) -> Ground {
    let (equipment, board) = (scope.equipment(), &scope.equipment().board);
    let is_two_rows = board.rows() == 2 && board.len() == 2 * board.columns();
    match () {
        _ if board.kind() == SiteKind::Edge || equipment.is_boardless => Ground::Plain,
        _ if is_sown || (scope.demands.has_holes && !has_points) => Ground::Holes,
        _ if has_points && is_two_rows => Ground::Points,
        _ => Ground::Plain,
    }
}

fn sides(scope: &mut Scope) -> Vec<(Site, Owner)> {
    let regions = (scope.regions.iter()).filter(|it| scope.equipment().is_player(it.owner));
    let regions = Vec::from_iter(regions.map(|region| (region.owner, region.sites.clone())));
    let mut sides = Vec::new();
    for (player, region) in regions {
        let sites = scope.evaluate(player, |m| region.eval(m, Bindings::NONE));
        let owner = owner(player, scope.equipment());
        sides.extend(sites.unwrap_or_default().iter().map(|site| (site, owner)));
    }
    sides.sort_unstable();
    sides.dedup();
    sides
}

/// Whose colours a player's pieces are drawn in.
pub fn owner(player: Player, equipment: &Equipment) -> Owner {
    match player {
        // A puzzle's pieces are light, and its lines are dark.
        _ if is_puzzle_of_lines(equipment) => Owner::Player(2),
        _ if equipment.puzzle.is_some() => Owner::Player(1),
        Player::NEUTRAL => Owner::Neutral,
        _ if equipment.is_player(player) => Owner::Player(player.0),
        _ => Owner::Shared,
    }
}

pub fn is_puzzle_of_lines(equipment: &Equipment) -> bool {
    equipment.puzzle.is_some() && equipment.board.kind() == SiteKind::Edge
}
