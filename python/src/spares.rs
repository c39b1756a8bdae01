//! Positions that Python has let go of. Their buffers have grown and their machines have learnt
//! the game, so a start or a copy is made much sooner in one of them.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use krida::{Game, Position};

const MOST_KEPT: usize = 8;

/// Those of one game.
#[derive(Clone, Default)]
pub struct Spares(Arc<Mutex<Vec<Position>>>);

/// A position that becomes a spare when it is dropped.
pub struct Lent {
    /// It is there until then.
    position: Option<Position>,
    home: Spares,
}

impl Spares {
    pub fn start(&self, game: &Game, seed: u64) -> krida::Result<Lent> {
        Ok(self.lend(match self.take() {
            Some(mut spare) => spare.restart(seed).map(|()| spare)?,
            None => game.start_with_seed(seed)?,
        }))
    }

    pub fn copy(&self, position: &Position) -> Lent {
        self.lend(match self.take() {
            Some(mut spare) => {
                spare.clone_from(position);
                spare
            }
            None => position.clone(),
        })
    }

    fn take(&self) -> Option<Position> {
        self.0.try_lock().ok()?.pop()
    }

    fn lend(&self, position: Position) -> Lent {
        let (position, home) = (Some(position), self.clone());
        Lent { position, home }
    }
}

impl Deref for Lent {
    type Target = Position;

    fn deref(&self) -> &Position {
        self.position
            .as_ref()
            .expect("it is taken only when it is dropped")
    }
}

impl DerefMut for Lent {
    fn deref_mut(&mut self) -> &mut Position {
        self.position
            .as_mut()
            .expect("it is taken only when it is dropped")
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        if let Ok(mut spares) = self.home.0.try_lock()
            && spares.len() < MOST_KEPT
        {
            spares.extend(self.position.take());
        }
    }
}
