//! One random game from the edge of the tree.

use smallvec::SmallVec;

use crate::Game;
use crate::agents::evaluation;
use crate::agents::signature::{Signature, Signatures};
use crate::diagnostic::Diagnostic;
use crate::engine::{Machine, Player, Random};

/// A playout stops here and is estimated, for in some games random play seldom ends.
const LONGEST_PLAYOUT: u32 = 500;

/// What a game is worth to each seat, from 0 to 1.
#[derive(Clone)]
pub struct Merits(SmallVec<[f32; 4]>);

impl Merits {
    /// Those of a game that is over.
    pub fn earned(m: &Machine) -> Self {
        Self::by(m, |seat| evaluation::earned(m, seat))
    }

    pub fn of(&self, seat: Player) -> f32 {
        self.0[seat.index() - 1]
    }

    fn by(m: &Machine, merit: impl Fn(Player) -> f64) -> Self {
        let seats = m.equipment().all_players();
        Self(seats.map(|seat| merit(seat) as f32).collect())
    }
}

pub struct Playout {
    pub merits: Merits,
    /// Those from the node that is now learning from it, to the end.
    pub moves: Signatures,
}

impl Playout {
    pub fn play(game: &Game, m: &mut Machine, random: &mut Random) -> Result<Self, Diagnostic> {
        let mut moves = Signatures::NONE;
        for _ in 0..LONGEST_PLAYOUT {
            if m.state.is_over() {
                break;
            }
            let seat = m.state.seat_to_move();
            m.play_random(random)?;
            let last = m.state.turn.last;
            moves.insert(Signature::new(seat, last.from, last.to));
        }
        let merits = match m.state.is_over() {
            true => Merits::earned(m),
            false => Merits::by(m, |seat| game.evaluation().merit(m, seat)),
        };
        Ok(Self { merits, moves })
    }

    /// One that need not be played.
    pub fn foregone(merits: &Merits) -> Self {
        Self {
            merits: merits.clone(),
            moves: Signatures::NONE,
        }
    }
}
