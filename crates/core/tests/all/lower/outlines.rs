//! Outlines in long games of the shapes that have ways of their own.

use krida_core::engine::{Outline, Random};
use rand::{RngExt, SeedableRng};

use crate::properties::{assert_outline_is_true, readings};

const STONES: &str = r#"
    (define "Place"
        (do (move Add (to (sites Empty)) (then (enclose (from (last To)) Orthogonal <Capture:prey>)))
            ifAfterwards:(> (count Liberties Orthogonal) 0)))
    (game "Stones" (players 2)
        (equipment {(board <Board:shape>) (piece "Stone" Each)})
        (rules <Play:rules>
            (end (if (all Passed) (result Mover Draw)))))
    (option "Board" <Board> args:{<shape>} {
        (item "Tiny" <(rectangle 2 3)> "")* (item "Small" <(square 4)> "")
        (item "Hexagons" <(hex 3)> "") (item "Long" <(rectangle 2 70)> "")})
    (option "Play" <Play> args:{<rules>} {
        (item "No repeats" <(meta (no Repeat)) (play (or "Place" (move Pass)))> "")*
        (item "Repeats" <(play (or "Place" (move Pass)))> "")
        (item "Last resort" <(play (priority "Place" (move Remove (sites Occupied by:All))))> "")})
    (option "Capture" <Capture> args:{<prey>} {
        (item "Removes" <(between if:(is Enemy (who at:(between))) (apply (remove (between))))> "")*
        (item "Converts" <(between if:(is Enemy (who at:(between)))
            (apply (promote (between) (piece "Stone") Mover)))> "")
        (item "Takes own" <(between if:(is Occupied (between)) (apply (remove (between))))> "")})"#;

const FLANKS: &str = r#"
    (define "Flank" (custodial (from #1)
        (between <Run:length> if:(is Enemy (who at:(between))) (apply <Capture:effect>))
        (to if:(is Friend (who at:(to))))))
    (game "Flanks" (players 2)
        (equipment {(board <Board:shape>) (piece "Disc" Each)})
        (rules
            (start {(place "Disc1" {7 14 15 22}) (place "Disc2" {8 9 16 21})})
            (play (move Add (to (sites Empty) if:(can Move ("Flank" (to)))) (then ("Flank" (last To)))))
            (end (if (all Passed) (result Mover Draw)))))
    (option "Board" <Board> args:{<shape>} {
        (item "Squares" <(rectangle 5 6)> "")* (item "Hexagons" <(hex 4)> "")})
    (option "Run" <Run> args:{<length>} {(item "Any" <> "")* (item "Short" <(max 1)> "")})
    (option "Capture" <Capture> args:{<effect>} {
        (item "Converts" <(promote (between) (piece "Disc") Mover)> "")*
        (item "Removes" <(remove (between))> "")
        (item "Sometimes" <(if (is Even (between)) (remove (between)))> "")})"#;

#[test]
fn outlines_stay_true_through_captures_repetitions_and_undoing() {
    let mut random = Random::seed_from_u64(3);
    for [_, game] in [STONES, FLANKS].into_iter().flat_map(readings) {
        let (mut position, mut outlined) = (game.start().unwrap(), 0);
        for _ in 0..400 {
            if position.is_over() {
                position.restart(0).unwrap();
            }
            let index = random.random_range(0..position.moves().len());
            let place = format!("{game:?} at {}", position.moves_played());
            assert_outline_is_true(&position, &[index], &place);

            let mut outline = Outline::default();
            position.machine().outline(&mut outline).unwrap();
            outlined += usize::from(outline.whole().is_none());

            position.play(&position.moves()[index].clone()).unwrap();
            if random.random_ratio(1, 8) {
                position.undo();
            }
        }
        assert!(outlined > 100, "{game:?} had {outlined} outlines");
    }
}
