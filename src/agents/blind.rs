//! Searching without seeing everything: several positions that look the same are searched, and they vote.

use std::cmp::Reverse;

use rand::RngExt;

use super::Search;
use crate::engine::{Draft, Machine, MoveKind, MoveList, Random, Rules, State, View};

/// How many positions are searched.
pub const WORLDS: u32 = 8;

/// Each is the one of so many whose moves are most like those that the player really has.
const CANDIDATES: usize = 8;

/// What a player sees of a move. Its actions might tell what it will meet.
pub type Outline = (MoveKind, i32, i32);

pub fn outline(draft: Draft) -> Outline {
    (draft.kind, draft.from, draft.to)
}

/// The index among the `legal` moves of the one that is best in most of the positions.
pub fn vote(
    view: &View,
    legal: &[Outline],
    rules: &Rules,
    search: &mut Search,
    random: &mut Random,
) -> usize {
    let mut chosen = Vec::new();
    for _ in 0..WORLDS {
        let candidates = (0..CANDIDATES).filter_map(|_| World::of(view, legal, rules, random));
        let Some(world) = candidates.min_by_key(|world| world.misfits) else {
            continue;
        };
        let mut m = Machine::new(rules, world.state);
        m.reseed(random);
        // The rules may fail in a position that no game could reach.
        if let Ok(best) = search(&mut m, &world.moves, random) {
            chosen.push(world.places[best]);
        }
    }
    let votes = |index: &usize| chosen.iter().filter(|&other| other == index).count();
    let best = chosen.iter().copied().min_by_key(|it| Reverse(votes(it)));
    best.unwrap_or_else(|| random.random_range(0..legal.len() as u32) as usize)
}

/// A position that might be the real one.
struct World {
    state: State,
    /// Those of its moves that are really legal, and the place of each among those.
    moves: MoveList,
    places: Vec<usize>,
    /// How many moves only one of the two positions has.
    misfits: usize,
}

impl World {
    fn of(view: &View, legal: &[Outline], rules: &Rules, random: &mut Random) -> Option<Self> {
        let mut m = Machine::new(rules, view.imagine(rules, random));
        let (mut moves, mut places) = (MoveList::default(), Vec::new());
        m.reseed(random);
        m.list(&mut moves).ok()?;
        let listed = moves.len();
        // Both lists are in one order, so moves that look alike are paired off in turn.
        moves.retain(|draft| {
            let mut later = places.last().map_or(0, |last| last + 1)..legal.len();
            let place = later.find(|&place| legal[place] == outline(draft));
            places.extend(place);
            place.is_some()
        });
        (!places.is_empty()).then(|| Self {
            state: m.state,
            misfits: listed + legal.len() - 2 * places.len(),
            moves,
            places,
        })
    }
}
