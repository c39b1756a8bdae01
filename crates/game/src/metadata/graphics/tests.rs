//! From the entries of `(graphics ...)` to what is drawn.

use std::collections::HashSet;

use krida_board::Point;
use krida_core::engine::Player;
use krida_render::svg::parts::Parts;
use krida_render::{Scene, Symbols, svg};

use crate::sight::Sight;
use crate::{Game, Loader, Position};

const PAIR: &str = r#"(board (square 3)) (piece "Disc" Each)"#;
const ONE_EACH: &str = r#"(place "Disc1" 0) (place "Disc2" 1)"#;

fn position(equipment: &str, start: &str, graphics: &str) -> Position {
    let text = format!(
        "(game \"G\" (players 2) (equipment {{{equipment}}})
            (rules (start {{{start}}})
                (play (move Add (to (sites Empty))))
                (end (if (no Moves Next) (result Mover Win)))))
        (metadata (graphics {{{graphics}}}))"
    );
    let game = Loader::new().parse("test.game", text).unwrap();
    game.start().unwrap()
}

/// A picture of each pile, wherever it stands.
fn icons(scene: &Scene) -> Vec<String> {
    let symbols = Symbols::new(&scene.kinds);
    let parts = Parts::new(scene, &symbols);
    let icon = |&(_, pile)| parts.stack(&[pile]);
    scene.pieces.iter().map(icon).collect()
}

fn all_differ(pictures: &[String]) -> bool {
    HashSet::<_>::from_iter(pictures).len() == pictures.len()
}

#[test]
fn colours_are_read_in_every_form() {
    let forms = [
        ("(colour 1 2 3)", "#010203"),
        ("(colour \"#0A0b0c\")", "#0a0b0c"),
        ("(colour Red)", "#cc362c"),
        ("(colour darkRed)", "#7a201a"),
    ];
    for (colour, code) in forms {
        let entry = format!("(board Colour Phase0 {colour})");
        let drawing = position(PAIR, ONE_EACH, &entry).svg();
        assert_eq!(drawing.matches(code).count(), 9, "{colour}");
    }
}

#[test]
fn an_entry_that_cannot_be_read_changes_nothing() {
    let plain = position(PAIR, ONE_EACH, "").svg();
    for entry in [
        r##"(board Colour Phase0 (colour "#12' onload='x"))"##,
        "(board Colour Phase0 (colour 300 0 0))",
        "(player Colour P9 (colour Red))",
        r#"(piece Colour "Nothing" fillColour:(colour Red))"#,
        r#"(piece Rename piece:"Disc" "<script>")"#,
        r#"(show Symbol "star" {99})"#,
        r#"(show Symbol "star" (nonsense))"#,
        "(show Line {{0 99} {1} 2})",
        "(region Colour \"Nowhere\" (colour Red))",
        "(piece) 7 (board Style)",
    ] {
        assert_eq!(position(PAIR, ONE_EACH, entry).svg(), plain, "{entry}");
    }
}

#[test]
fn a_region_of_a_kind_that_the_rules_have_no_room_for_is_left_out() {
    let equipment = r#"(board (square 8)) (piece "Disc" Each)"#;
    let entry = "(region Colour Edge (sites Outer Edge) regionSiteType:Edge (colour Red))";
    assert!(
        position(equipment, ONE_EACH, entry)
            .scene()
            .patches
            .is_empty()
    );
}

#[test]
fn a_shaded_region_follows_the_play() {
    let entry = "(region Colour (sites Empty) (colour 1 2 3))";
    let mut position = position(PAIR, ONE_EACH, entry);
    assert_eq!(position.svg().matches("#010203").count(), 7);
    position.play(&position.find_move("B2").unwrap()).unwrap();
    assert_eq!(position.svg().matches("#010203").count(), 6);
}

#[test]
fn marks_are_the_symbols_on_some_of_the_sites_that_are_played_on() {
    let entries = r#"(show Symbol "thinCross" {2 4} scale:0.9) (show Symbol "dot" Vertex 5)
        (show Symbol "star" "Home") (show Symbol "disc" (sites Board)) (show Symbol "nowhere")"#;
    let equipment = format!("{PAIR} (regions \"Home\" {{8}})");
    let position = position(&equipment, ONE_EACH, entries);
    let marks = Vec::from_iter(position.scene().marks.iter().map(|site| site.0));
    assert_eq!(marks, [2, 4, 8]);
}

#[test]
fn the_sides_differ_whatever_colours_are_asked_for() {
    for entries in [
        "(player Colour P1 (colour Red)) (player Colour P2 (colour Red))",
        "(player Colour P2 (colour White))",
        "(piece Colour fillColour:(colour Blue))",
        "(piece Colour fillColour:(colour Hidden) strokeColour:(colour Hidden))",
    ] {
        let position = position(PAIR, ONE_EACH, entries);
        assert!(all_differ(&icons(&position.scene())), "{entries}");
    }
}

#[test]
fn kinds_that_share_a_figure_still_differ() {
    let equipment =
        r#"(board (square 3)) (piece "Horse" Each) (piece "Knight" Each) (piece "Rook" Each)"#;
    let start = r#"(place "Horse1" 0) (place "Knight1" 1) (place "Rook1" 2)"#;
    for entries in ["", r#"(piece Rename "Disc")"#, "(board Style Shogi)"] {
        let position = position(equipment, start, entries);
        assert!(all_differ(&icons(&position.scene())), "{entries}");
    }
}

#[test]
fn chaturanga_needs_no_letters() {
    let position = Game::load("chaturanga-14x14").unwrap().start().unwrap();
    let scene = position.scene();
    let symbols = Symbols::new(&scene.kinds);
    let parts = Parts::new(&scene, &symbols);
    let figures = Vec::from_iter((0..scene.kinds.len()).filter_map(|kind| parts.kind(kind)));
    assert_eq!(figures.len(), 11);
    assert!(all_differ(&figures));
    assert!(figures.iter().all(|figure| !figure.contains("<text")));
}

#[test]
fn state_value_and_rotation_are_drawn_unless_they_are_hidden() {
    let looks = [
        "",
        "(show Piece State) (show Piece Value)",
        "(piece Colour state:1 fillColour:(colour Red)) (piece Rename value:1 \"Star\")",
        "(region Colour (sites State 1) (colour Red))",
    ];
    for (label, facet) in [
        ("state", "State"),
        ("value", "Value"),
        ("rotation", "Rotation"),
    ] {
        for graphics in looks {
            let seen_by = |player| {
                [0, 1, 2].map(|number| {
                    let start = format!(
                        "(place \"Disc1\" 0 {label}:{number}) (set Hidden {facet} at:0 to:P2)"
                    );
                    let position = position(PAIR, &start, graphics);
                    svg::draw(&position.scene_seen(Sight::of(Player(player)), position.state()))
                })
            };
            assert!(all_differ(&seen_by(1)), "{label} {graphics}");
            let [a, b, c] = seen_by(2);
            assert!(a == b && b == c, "{label} {graphics}");
        }
    }
}

#[test]
fn a_river_parts_the_files_and_a_palace_has_its_diagonals() {
    let equipment = r#"(board (rectangle 10 9) use:Vertex) (piece "Disc" Each)"#;
    let lines = |style| {
        let drawing = position(equipment, ONE_EACH, &format!("(board Style {style})")).svg();
        let lines = drawing
            .lines()
            .filter(|it| it.contains(r#"stroke-width="1.5""#));
        lines.map(|path| path.matches('M').count()).sum::<usize>()
    };
    assert_eq!(lines("Janggi"), lines("Board") + 4);
    assert_eq!(lines("Xiangqi"), lines("Janggi") - 7);
}

#[test]
fn each_circuit_of_surakarta_loops_round_the_corners() {
    let equipment = r#"(surakartaBoard (square 6)) (piece "Disc" Each)"#;
    let position = position(equipment, ONE_EACH, "");
    let circuits = &position.scene().decor.lines;
    assert_eq!(circuits.len(), 2);
    for ((points, _), radius) in circuits.iter().zip([1.0, 2.0]) {
        let loop_ = Vec::from_iter(points.iter().filter(|at| at.x < 0.0 && at.y < 0.0));
        assert!(!loop_.is_empty());
        assert!(
            loop_
                .iter()
                .all(|at| (at.distance(Point::ZERO) - radius).abs() < 1e-6)
        );
    }
}

#[test]
fn a_page_gets_a_group_for_each_site_and_nothing_that_it_forbids() {
    for (name, _) in krida_shipped::GAMES {
        let position = Game::load(name).unwrap().start().unwrap();
        let scene = position.scene();
        let symbols = Symbols::new(&scene.kinds);
        let board = Parts::new(&scene, &symbols).board();
        let groups = Vec::from_iter(board.lines().filter(|it| it.contains("\"piece\"")));
        let group =
            |site: &krida_board::Site| format!(r#"<g class="piece" data-site="{}">"#, site.0);
        assert_eq!(
            groups,
            Vec::from_iter(scene.stacks().keys().map(group)),
            "{name}"
        );
        for forbidden in [" id=", "style", "href", "url("] {
            assert!(!board.contains(forbidden), "{name}: {forbidden}");
        }
    }
}
