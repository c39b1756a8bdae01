//! What is said of why a game has ended, and the notes that its rules give.

use krida::Loader;
use krida::session::{Seat, Session};
use krida::text::standing;

/// How a game on four cells stands after its first move.
fn after_a_move(end: &str) -> String {
    let text = format!(
        r#"(define "TooCrowded" (< (count Sites in:(sites Empty)) 4))
        (game "G" (players 2) (equipment {{(board (square 2)) (piece "King" Each)}})
            (rules (play (move Add (to (sites Empty))))
                (end {end})))"#
    );
    let mut position = Loader::new().parse("g", text).unwrap().start().unwrap();
    position.play_text("A1").unwrap();
    let words = standing(&position).replace('\n', " ");
    words.split_once(": ").unwrap().1.to_owned()
}

#[test]
fn the_condition_that_held_is_put_into_words() {
    for (end, words) in [
        (
            "(if (or (is Full) (no Pieces Next)) (result Mover Win))",
            "player 1 won, because player 2 had no pieces left.",
        ),
        (
            "(if (is Mover P1) {(if (is Full) (result Mover Loss)) (if (is In (last To) (sites Bottom)) (result Mover Win))})",
            "player 1 won, because they reached the goal.",
        ),
        (
            r#"(if (= (where "King" P2) Off) (result P2 Loss))"#,
            "player 1 won, because player 2 lost the King.",
        ),
        (
            "(forEach Player if:(< (count Pieces Player) 1) (result Player Win))",
            "player 2 won, because they had fewer than 1 piece left.",
        ),
        (
            r#"(if "TooCrowded" (byScore {(score P1 3) (score P2 3)}))"#,
            "it is a draw, by the rule “too crowded”, with a score of 3–3.",
        ),
        (
            "(if (is Occupied 0) (result Mover Win))",
            "player 1 won, by the rule on line 4.",
        ),
    ] {
        assert_eq!(after_a_move(end), words);
    }
}

#[test]
fn checkmate_is_called_so() {
    let mut position = krida::Game::load("chess").unwrap().start().unwrap();
    position.play_text("F2-F3 E7-E5 G2-G4 D8-H4").unwrap();
    assert!(standing(&position).ends_with("player 2 won, by checkmate."));
}

#[test]
fn a_note_is_shown_with_its_move_to_those_whom_it_is_for() {
    let text = r#"(game "G" (players 2) (equipment {(board (square 2)) (piece "Disc" Each)})
        (rules
            (play (move Add (to (sites Empty) (apply (note (sites Empty))))
                (then (and (note player:Mover "has moved") (note (count Moves) to:P2)))))
            (end (if (is Full) (result Mover Win)))))"#;
    let mut session = Session::new(&Loader::new().parse("g", text).unwrap(), 0).unwrap();
    session.play_text("B1").unwrap();
    let public = "“A1, B1, A2, B2” “Player 1 has moved”";
    assert!(session.seen_by(&[1]).reports(0).unwrap()[0].ends_with(public));
    session.seat(&[Seat::Computer, Seat::Human]).unwrap();
    let report = &session.seen_by(&[2]).reports(0).unwrap()[0];
    assert!(report.ends_with(&format!("{public} “1”")), "{report}");
}
