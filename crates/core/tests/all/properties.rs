//! What has to hold in every position of any game, and the test that holds the shipped games to it.

use std::collections::HashSet;

use krida_core::engine::{Keys, Machine, MoveList, Outline, Random, Rules, State};
use krida_core::ludemes::build::Profile;
use krida_core::ludemes::moves::Ends;
use krida_game::record::Record;
use krida_game::{Game, Loader, Move, Position, moves};
use krida_session::{SavedGame, Session};
use rand::{RngExt, SeedableRng};

/// All of a position's moves are compared, and about this many of them are also played.
const MOVES_TRIED: usize = 24;

/// A deal can fall in too many ways to go through.
const MOST_THROWS: usize = 1000;

#[test]
fn every_reading_of_every_shipped_game_has_the_properties() {
    let mut random = Random::seed_from_u64(1);
    for (name, text) in krida_shipped::GAMES {
        for tiers in readings(text) {
            let record = play_and_check(&tiers, 120, &mut random);
            let mut session = Session::new(&tiers[1], record.seed()).unwrap();
            session.play_text(&record.written().join(" ")).unwrap();
            let file = session.to_json();
            let saved = SavedGame::decode("saved.json", file.as_bytes());
            let restored = saved.restore(name, &Loader::new(), 99).unwrap().session;
            assert_eq!(
                restored.position().state(),
                record.position().state(),
                "{file}"
            );
        }
    }
}

/// Every reading of a description: plain, then lowered.
pub fn readings(text: &str) -> Vec<[Game; 2]> {
    let load = |loader: Loader| loader.parse("test.game", text).unwrap();
    let mut loaders = vec![Loader::new()];
    for option in load(Loader::new()).options() {
        let choices = (option.items.iter()).map(|item| format!("{}/{}", option.heading, item.name));
        let with = |choice: String| {
            loaders
                .iter()
                .map(move |loader| loader.clone().option(&choice))
        };
        loaders = choices.flat_map(with).collect();
    }
    let both = |loader: Loader| [loader.clone().plain(), loader].map(load);
    loaders.into_iter().map(both).collect()
}

/// Plays one random game in both tiers, and checks each position on the way.
pub fn play_and_check([plain, lowered]: &[Game; 2], plies: usize, random: &mut Random) -> Record {
    let keys = Keys::new(lowered.rules(), Profile::default());
    let seed = plies as u64;
    let mut record = Record::new(lowered, seed).unwrap();
    let mut oracle = plain.start_with_seed(seed).unwrap();
    while record.played().len() < plies && !oracle.is_over() {
        let (position, count) = (record.position(), oracle.moves().len());
        let place = format!("{} after {:?}", lowered.name(), record.move_texts());
        let chosen = random.random_range(0..count as u32) as usize;
        let stride = count.div_ceil(MOVES_TRIED);
        let tried = Vec::from_iter((chosen % stride..count).step_by(stride));

        assert_texts_name_moves(position, &tried, &place);
        if record.played().len().is_multiple_of(7) {
            assert_throws_add_up(position, &place);
        }
        assert_tiers_agree([&oracle, position], &tried, &place);
        assert_key_suffices(&keys, lowered.rules(), position.state(), stride, &place);

        record.play(position.moves()[chosen].clone()).unwrap();
        oracle.play(&oracle.moves()[chosen].clone()).unwrap();
    }
    assert_eq!(oracle.state(), record.position().state());
    record
}

fn assert_texts_name_moves(position: &Position, tried: &[usize], place: &str) {
    let moves = position.moves();
    let texts = Vec::from_iter(moves.iter().map(|legal| legal.to_string().to_lowercase()));
    assert_eq!(
        HashSet::<_>::from_iter(&texts).len(),
        moves.len(),
        "{place}"
    );
    // Reading one text goes through all the moves.
    for &index in tried.iter().step_by(moves.len().div_ceil(100)) {
        assert_eq!(
            position.find_move(&texts[index]).unwrap(),
            moves[index],
            "{place}"
        );
    }
}

/// The throw is one of its outcomes, and its text leads back to it. Together they are certain.
fn assert_throws_add_up(position: &Position, place: &str) {
    let Some(throw) = position.throw() else {
        return;
    };
    let outcomes = Vec::from_iter(position.outcomes().take(MOST_THROWS).map(Result::unwrap));
    if outcomes.len() == MOST_THROWS {
        return;
    }
    let total: f64 = outcomes.iter().map(|(_, probability)| probability).sum();
    assert!((total - 1.0).abs() < 1e-9, "{place}");
    let same = outcomes
        .iter()
        .filter(|(it, _)| it.state() == position.state());
    assert!(same.count() > 0, "{place}");
    let stated = moves::read_throw(&throw, &outcomes[0].0).unwrap();
    assert_eq!(stated.state(), position.state(), "{place}");
}

/// They have the same moves, which lead to the same states, and can be taken back.
pub fn assert_tiers_agree(positions: [&Position; 2], tried: &[usize], place: &str) {
    let [plain, lowered] = positions.map(|position| {
        let described = |legal: &Move| (legal.to_string(), legal.draft, legal.actions.clone());
        Vec::from_iter(position.moves().iter().map(described))
    });
    assert_eq!(plain, lowered, "{place}");

    assert_outline_is_true(positions[1], tried, place);

    let mut machines = positions.map(Position::machine);
    for (text, draft, actions) in tried.iter().map(|&index| &plain[index]) {
        let [expected, found] = machines.each_mut().map(|m| {
            let after = m.suppose(|m| {
                m.play_listed((*draft, actions)).unwrap();
                m.state.clone()
            });
            // What chance has decided is not taken back.
            m.state.luck.clone_from(&positions[0].state().luck);
            assert_eq!(&m.state, positions[0].state(), "{place}, undoing {text}");
            after
        });
        assert_eq!(expected, found, "{place} and {text}");
    }
}

/// An outline has the sites of the listed moves, and playing from it does the same.
pub fn assert_outline_is_true(position: &Position, tried: &[usize], place: &str) {
    let (mut m, mut outline) = (position.machine(), Outline::default());
    m.outline(&mut outline).unwrap();
    if outline.whole().is_some() {
        return;
    }
    let (moves, sites) = (position.moves(), m.equipment().capacity as u32);
    let ends = Vec::from_iter(moves.iter().map(|it| Ends::of(&it.draft, sites)));
    assert_eq!(outline.ends(), ends, "{place}");
    for &index in tried {
        let (legal, [mut listed, mut outlined]) =
            (&moves[index], [(); 2].map(|()| position.machine()));
        listed.play_listed((legal.draft, &legal.actions)).unwrap();
        outlined.play_from(&outline, index).unwrap();
        assert_eq!(listed.state, outlined.state, "{place} and {legal}");
    }
}

/// A state that is rebuilt from its key alone has that key and the same moves. Every `stride`th
/// of them is played, and has to lead to the same key. Returns the state's own.
pub fn assert_key_suffices(
    keys: &Keys,
    rules: &Rules,
    state: &State,
    stride: usize,
    place: &str,
) -> Vec<u8> {
    let (key, mut rebuilt) = (key_of(keys, state), rules.start.clone());
    keys.unpack(&key, &mut rebuilt);
    assert_eq!(key_of(keys, &rebuilt), key, "{place}");

    let [expected, found] = [state.clone(), rebuilt].map(|state| {
        let (mut m, mut list) = (Machine::without_limits(rules, state), MoveList::default());
        m.list(&mut list).unwrap();
        let moves = list
            .iter()
            .map(|(draft, actions)| (draft.moved_to(0), actions.to_vec()));
        let successors = list.iter().step_by(stride).map(|listed| {
            m.suppose(|m| {
                m.play_listed(listed).unwrap();
                key_of(keys, &m.state)
            })
        });
        (Vec::from_iter(moves), Vec::from_iter(successors))
    });
    assert_eq!(expected, found, "{place}: {state:?}");
    key
}

pub fn key_of(keys: &Keys, state: &State) -> Vec<u8> {
    let mut key = Vec::new();
    keys.pack(state, &mut key);
    key
}
