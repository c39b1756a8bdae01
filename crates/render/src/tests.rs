use anstream::adapter::strip_str;
use insta::assert_snapshot;
use krida_board::SiteKind::{Cell, Vertex};
use krida_board::generate::{self, Diagonals, Polygons, Shape};
use krida_board::{Board, Point3, Site, SiteKind};
use unicode_width::UnicodeWidthStr;

use super::*;

fn rectangle(rows: i32, columns: i32, diagonals: Diagonals, played: SiteKind) -> Board {
    let graph = generate::rectangle(rows, columns, diagonals, played);
    Board::new(graph.unwrap(), played).unwrap()
}

fn sites(board: &Board, labels: &str) -> Vec<Site> {
    labels
        .split(' ')
        .map(|label| board.find(label).unwrap())
        .collect()
}

fn pile(kind: usize, player: u8, count: u32) -> Pile {
    Pile {
        count: Some(count),
        ..Pile::of(kind, Owner::Player(player))
    }
}

/// Two players' pieces, whose kinds go round in the order of `kinds`.
fn scene<'a>(board: &'a Board, title: &'a str, kinds: &'a str, armies: [&str; 2]) -> Scene<'a> {
    let mut scene = Scene::new(board, title);
    scene.kinds = kinds.split(' ').collect();
    for (player, labels) in (1..).zip(armies) {
        let piles = (0..scene.kinds.len())
            .cycle()
            .map(|kind| pile(kind, player, 1));
        scene
            .pieces
            .extend(sites(board, labels).into_iter().zip(piles));
    }
    scene
}

/// The text as a pipe receives it.
fn plain(scene: &Scene) -> String {
    let drawing = strip_str(&text::draw(scene)).to_string();
    Vec::from_iter(drawing.lines().map(str::trim_end)).join("\n")
}

#[test]
fn a_small_board_is_ruled() {
    let board = rectangle(3, 8, Diagonals::Implied, Cell);
    let armies = ["A1 B2 C1 D1 E2 F1 G1 H1", "A3 B3 C3 D2 E3 F3 G3 H3"];
    let mut scene = scene(&board, "Soldiers", "Soldier", armies);
    scene.marks = sites(&board, "B2 G2");
    scene.last_move = LastMove {
        from: board.find("D3"),
        to: board.find("D2"),
    };
    scene.highlights = sites(&board, "C2 E1 F2");
    assert_snapshot!(plain(&scene));
}

#[test]
fn a_large_board_fits_the_terminal_with_its_hands_and_legend() {
    let board = rectangle(14, 14, Diagonals::Implied, Cell);
    let kinds =
        "King Prince Minister General Elephant Cart Horse Machinist Archer Spearman Swordsman";
    let armies = [
        "G1 H1 F2 I2 C3 A1 K4 D5 E5 H6 I7",
        "H14 G14 I13 F12 L11 N14 C10 J9 K9 G8 F8",
    ];
    let mut scene = scene(&board, "Two armies", kinds, armies);
    for player in [1, 2] {
        let counts = [0, 0, 0, 0, 1, 1, 3, 3, 3, 3, 3].into_iter().enumerate();
        let piles = counts
            .map(|(kind, count)| (Site(200), pile(kind, player, count)))
            .collect();
        scene.hands.push(Hand {
            owner: Owner::Player(player),
            piles,
        });
    }
    scene.last_move = LastMove {
        from: Some(Site(217)),
        to: board.find("F8"),
    };
    scene.highlights = sites(&board, "D6 D7 C6");
    let drawing = plain(&scene);
    assert!(drawing.lines().count() <= 24);
    assert!(drawing.lines().all(|line| line.width() <= 80));
    assert_snapshot!(drawing);
}

#[test]
fn hexagons_are_staggered() {
    let board = Board::new(generate::hex(Shape::Hexagon(4)).unwrap(), Cell).unwrap();
    assert_snapshot!(plain(&scene(
        &board,
        "Hexagons",
        "Stone",
        ["D4 A1 C5", "E4 G7"]
    )));
}

#[test]
fn a_board_of_vertices_shows_its_lines() {
    let board = rectangle(5, 5, Diagonals::Alternating, Vertex);
    let mut scene = scene(&board, "Alquerque", "Counter", ["A1 B1 C1 C3", "A5 D4 E5"]);
    scene.last_move = LastMove {
        from: board.find("B2"),
        to: board.find("C3"),
    };
    assert_snapshot!(plain(&scene));
}

#[test]
fn other_owners_and_piles_are_numbered() {
    let polygons = Polygons {
        sides: 4,
        rings: 3,
        midpoints: true,
        join_midpoints: true,
        join_corners: false,
    };
    let graph = generate::concentric_polygons(polygons, Vertex).unwrap();
    let board = Board::new(graph, Vertex).unwrap();
    let mut scene = scene(&board, "Morris", "Marker", ["A1 D2", "G7 C4"]);
    let shared = Pile {
        owner: Owner::Shared,
        ..pile(0, 0, 1)
    };
    let piles = [pile(0, 3, 1), pile(0, 1, 2), shared];
    scene
        .pieces
        .extend(sites(&board, "F2 D6 E5").into_iter().zip(piles));
    scene.hands.push(Hand {
        owner: Owner::Shared,
        piles: Vec::new(),
    });
    assert_snapshot!(plain(&scene));
}

#[test]
fn sites_are_named_one_by_one_where_rows_are_crooked() {
    let board = Board::new(generate::regular(7, Vertex).unwrap(), Vertex).unwrap();
    let mut scene = Scene::new(&board, "Ring");
    scene.pieces.push((Site(0), pile(0, 1, 1)));
    assert_snapshot!(plain(&scene));
    assert!(
        board
            .sites()
            .all(|site| svg::draw(&scene).contains(board.label(site)))
    );
}

#[test]
fn circles_are_traced_in_dots() {
    let graph = generate::concentric_circles(&[1, 6, 6], false, Vertex).unwrap();
    let board = Board::new(graph, Vertex).unwrap();
    let mut scene = Scene::new(&board, "Circles");
    scene.pieces.push((Site(0), pile(0, 1, 1)));
    assert_snapshot!(plain(&scene));
}

#[test]
fn layers_stand_side_by_side() {
    let mut board = Board::new(generate::pyramid(3, 3, Vertex).unwrap(), Vertex).unwrap();
    board.count_lines_on_the_ground();
    assert_snapshot!(plain(&scene(
        &board,
        "Pyramid",
        "Ball",
        ["A1/0 C1/0 B2/1", "A3/0 C3/0"]
    )));
}

#[test]
fn any_scene_can_be_drawn() {
    let heap = generate::graph(&[Point3::ZERO; 3], &[]).unwrap();
    let sliver = generate::wedge(3, 3)
        .unwrap()
        .scale(Point3::new(1e5, 0.01, 1.0))
        .unwrap();
    let boards = [heap, sliver].map(|graph| Board::new(graph, Vertex).unwrap());
    for board in boards.iter().chain([&Board::default()]) {
        let mut scene = Scene::new(board, "Odd");
        scene.kinds = vec!["", ""];
        scene.pieces = vec![(Site(0), pile(9, 0, u32::MAX)), (Site(99), pile(0, 255, 0))];
        scene.marks = vec![Site(0), Site(99)];
        scene.last_move = LastMove {
            from: Some(Site(0)),
            to: Some(Site(0)),
        };
        assert!(plain(&scene).contains("On the board"));
        assert!(!svg::draw(&scene).contains("NaN"));
    }
}

#[test]
fn an_authors_text_stays_text() {
    let board = rectangle(2, 2, Diagonals::Implied, Cell);
    let hostile = "<script>a&b</script>\u{1b}]0;\u{7}\u{9b}\u{202e}\u{ffff}\r";
    let tamed = "<script>a&b</script>�]0;���� ";
    let mut scene = Scene::new(&board, hostile);
    scene.kinds = vec![hostile, "Pawn"];
    assert_eq!(text::draw(&scene).matches(tamed).count(), 2);

    let figure = svg::draw(&scene);
    let escaped = "&lt;script&gt;a&amp;b&lt;/script&gt;�]0;���� ";
    assert_eq!(figure.matches(escaped).count(), 3);
    assert!(!figure.contains("<script"));
}

#[test]
fn a_disc_is_lettered_only_if_kinds_differ_and_have_no_figures() {
    let board = rectangle(2, 2, Diagonals::Implied, Cell);
    let figure = |kinds| svg::draw(&scene(&board, "Four squares", kinds, ["A1", "B2"]));
    let says = |figure: &str, word| figure.split(['<', '>']).any(|text| text.trim() == word);
    assert!(says(&figure("Kobold Knave"), "Ko"));
    assert!(!says(&figure("King Knight"), "Ki"));
    assert!(!says(&figure("Kobold"), "K"));
    assert!(figure("King").contains("<title>Four squares</title>"));
}

#[test]
fn a_mark_on_a_vertex_goes_round_it_and_not_along_its_lines() {
    let board = rectangle(3, 3, Diagonals::Implied, Vertex);
    let mut scene = Scene::new(&board, "Marked");
    scene.marks = sites(&board, "B2");
    let drawing = svg::draw(&scene);
    let marks = drawing
        .lines()
        .filter(|line| line.contains(r#"stroke-width="1.6""#));
    let strokes = marks.map(|path| (path.matches('M').count(), path.matches('L').count()));
    // One closed stroke on the board, and the same in the legend.
    assert_eq!(Vec::from_iter(strokes), [(1, 4), (1, 4)]);
}
