//! What can be seen of the pieces.

use krida_board::{Relation, Site};
use krida_core::engine::{Equipment, Face, Facets, Piece, State};
use krida_render::{Owner, Pile, Scene};

use crate::metadata::graphics::owner;
use crate::sight::{Seen, Sight};

/// A domino of a set goes by its pips, as in `35`.
pub fn shown_name(kind: Piece, equipment: &Equipment) -> &str {
    let name = &equipment[kind].name;
    let pips = name.strip_prefix("Domino").filter(|it| !it.is_empty());
    (pips.filter(|_| matches!(equipment[kind].face, Face::Pips(_)))).unwrap_or(name)
}

/// Writes the pips of each domino on the board in all the cells that it covers.
pub fn show_pips(scene: &mut Scene, state: &State, sight: Sight, equipment: &Equipment) {
    const NUMERALS: [&str; 17] = [
        "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16",
    ];
    for (site, pile) in std::mem::take(&mut scene.pieces) {
        let contents = state.at(site);
        let pips = match equipment[contents.piece].face {
            Face::Pips(pips) if sight.hidden(site, state).is_empty() => pips,
            Face::Pips(_) => {
                scene.pieces.push((
                    site,
                    Pile {
                        count: Some(1),
                        ..pile
                    },
                ));
                continue;
            }
            _ => {
                scene.pieces.push((site, pile));
                continue;
            }
        };
        let cells = equipment.footprint(contents.piece, site, contents.state);
        for (half, pips) in cells.unwrap_or_default().chunks(4).zip(pips) {
            let numeral = NUMERALS.get(pips as usize).copied().unwrap_or("?");
            let known = scene.kinds.iter().position(|&kind| kind == numeral);
            let (kind, count) = (known.or(Some(scene.kinds.len())), Some(1));
            scene.kinds.extend(known.is_none().then_some(numeral));
            (scene.pieces).extend(half.iter().map(|&cell| {
                (
                    cell,
                    Pile {
                        kind,
                        count,
                        ..pile
                    },
                )
            }));
        }
    }
}

/// A pile for each run of pieces that look alike.
pub fn runs(stack: &[Seen], kinds: &[Piece], equipment: &Equipment) -> Vec<Pile> {
    let pile = |run: &[Seen]| {
        let counts = run.iter().map(|seen| Some(seen.count?.max(0) as u32));
        let top = run[run.len() - 1];
        // A large piece's state is the way that it lies, which its shape shows.
        let is_large = top.kind.is_some_and(|kind| equipment.is_large(kind));
        Pile {
            state: top.state.filter(|_| !is_large),
            value: top.value,
            degrees: top.rotation.map(|steps| degrees(steps, equipment)),
            kind: run[0].kind.and_then(|kind| kinds.binary_search(&kind).ok()),
            owner: (run[0].owner).map_or(Owner::Hidden, |player| owner(player, equipment)),
            count: counts.sum(),
        }
    };
    let runs = stack.chunk_by(|a, b| (a.kind, a.owner) == (b.kind, b.owner));
    runs.map(pile).collect()
}

/// A full turn has a step for each direction that the board has.
fn degrees(steps: u8, equipment: &Equipment) -> u16 {
    let directions = equipment.board.supported(Relation::All).len().max(1);
    (usize::from(steps) * 360 / directions % 360) as u16
}

pub fn footprints(state: &State, sight: Sight, equipment: &Equipment) -> Vec<(Owner, Vec<Site>)> {
    let footprint = |site| {
        let (contents, hidden) = (state.at(site), sight.hidden(site, state));
        if !equipment.is_large(contents.piece) || hidden.intersects(Facets::PIECE | Facets::STATE) {
            return None;
        }
        let owner = match hidden.contains(Facets::OWNER) {
            true => Owner::Hidden,
            false => owner(contents.owner, equipment),
        };
        let sites = equipment.footprint(contents.piece, site, contents.state)?;
        Some((owner, sites.into_vec()))
    };
    equipment.board.sites().filter_map(footprint).collect()
}
