//! The legal moves, however many there are.

use std::collections::BTreeMap;

use super::{hanging, listed};
use crate::Position;
use crate::board::Site;
use crate::notation::{Subject, sites_in_words};

/// This many moves are easier to read one by one than in groups.
const FEW_MOVES: usize = 20;

/// Every move if there are few, and otherwise where each piece may go.
pub fn summary(position: &Position) -> String {
    let is_long = position.moves().len() > FEW_MOVES;
    let mut targets = BTreeMap::<Option<Subject>, Vec<Site>>::new();
    let mut others = Vec::new();
    for legal in position.moves() {
        match legal.notation.plain_target().filter(|_| is_long) {
            Some(target) => targets
                .entry(legal.notation.subject())
                .or_default()
                .push(target),
            None => others.push(legal.to_string()),
        }
    }

    let targets = Vec::from_iter(targets);
    let groups = targets
        .chunk_by(|(_, sites), (_, next)| sites == next)
        .map(|group| {
            let names = Vec::from_iter(
                group
                    .iter()
                    .filter_map(|&(subject, _)| subject)
                    .map(|subject| name(subject, position)),
            );
            let sites = sites_in_words(&group[0].1, position);
            match listed(&names).as_str() {
                "" => hanging("  ", &sites),
                names => hanging("  ", &format!("{names}: {sites}")),
            }
        });
    let others = (!others.is_empty()).then(|| hanging("  ", &others.join(" ")));
    Vec::from_iter(groups.chain(others)).join("\n")
}

fn name(subject: Subject, position: &Position) -> String {
    let equipment = &position.game().rules().equipment;
    match subject {
        Subject::Piece(piece) => equipment[piece].word(),
        Subject::Site(site) => {
            let piece = &equipment[position.state().at(site).piece];
            format!("{} {}", equipment.board.label(site), piece.name)
                .trim_end()
                .to_owned()
        }
    }
}
