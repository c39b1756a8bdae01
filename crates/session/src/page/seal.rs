//! The page keeps the game's moves. An agent's may be secret, so the page gets those under seal.

use krida_game::fingerprint::sha256;
use krida_game::{Move, Position};

/// What stands for a move of this position. Links keep it, so the hash has to stay the same.
pub fn sealed(chosen: &Move, position: &Position, seed: u64) -> String {
    let hash = sha256(&format!("{seed} {} {chosen}", position.moves_played()));
    format!("?{}", &hash[..16])
}

/// The legal move that a text stands for, sealed or not.
pub fn opened(text: &str, position: &Position, seed: u64) -> Option<Move> {
    match text.starts_with('?') {
        true => (position.moves().iter())
            .find(|legal| sealed(legal, position, seed) == text)
            .cloned(),
        false => position.find_move(text).ok(),
    }
}
