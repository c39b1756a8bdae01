//! Counts the sequences of moves from a position, which checks rules against an independent count.

use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Machine, MoveList};
use crate::position::Position;

/// How many sequences of 1 to `depth` distinct moves there are.
pub fn perft(position: &Position, depth: usize) -> Result<Vec<u64>> {
    let mut counts = vec![0; depth];
    count(
        &mut position.machine(),
        &mut counts,
        &mut vec![MoveList::default(); depth],
    )?;
    Ok(counts)
}

fn count(m: &mut Machine, counts: &mut [u64], lists: &mut [MoveList]) -> Result<(), Diagnostic> {
    let (Some((here, deeper)), Some((list, spare))) =
        (counts.split_first_mut(), lists.split_first_mut())
    else {
        return Ok(());
    };
    m.list(list)?;
    *here += list.len() as u64;
    if !deeper.is_empty() {
        for listed in list.iter() {
            m.look_ahead(|m| m.play_listed(listed).and_then(|()| count(m, deeper, spare)))?;
        }
    }
    Ok(())
}
