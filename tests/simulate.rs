//! `simulate` and `bench`, through the program.

use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

const PLACE: &str = "(move Add (to (sites Empty)))";
const EMPTIES: &str = "(count Sites in:(sites Empty))";
const THREE_IN_A_ROW: &str = "(if (is Line 3) (result Mover Win))";

fn krida(command: &str, game: &str, flags: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_krida"))
        .args([command, game])
        .args(flags.split_whitespace())
        .env_remove("KRIDA_LUDII")
        .output()
        .unwrap()
}

/// What the command prints with `--json`, having exited with `status`.
fn json(status: i32, command: &str, game: &str, flags: &str) -> Value {
    let output = krida(command, game, &format!("{flags} --json"));
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn simulate(game: &str, flags: &str) -> Value {
    json(0, "simulate", game, flags)
}

/// A game on three by three sites, in a file of its own.
struct SmallGame(NamedTempFile);

impl SmallGame {
    fn new(players: u8, piece_moves: &str, play: &str, end: &str) -> Self {
        let file = NamedTempFile::with_suffix(".game").unwrap();
        let text = format!(
            r#"(game "Small" (players {players})
                (equipment {{(board (square 3)) (piece "Disc" Each {piece_moves})}})
                (rules (play {play}) (end {end})))"#
        );
        std::fs::write(&file, text).unwrap();
        Self(file)
    }

    fn of_placing(players: u8, end: &str) -> Self {
        Self::new(players, "", PLACE, end)
    }

    /// Two discs are placed in each turn. No choice has any effect on the statistics.
    fn won_by_the_sixth_disc() -> Self {
        let play =
            format!("(move Add (to (sites Empty)) (then (if (is Even {EMPTIES}) (moveAgain))))");
        let end = format!("(if (= 3 {EMPTIES}) (result Mover Win))");
        Self::new(2, "", &play, &end)
    }

    fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}

#[test]
fn results_are_shown_as_tables() {
    let game = SmallGame::won_by_the_sixth_disc();
    let output = krida("simulate", game.path(), "--agent uct:2 --agent random");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    insta::assert_snapshot!(String::from_utf8_lossy(&output.stdout));
}

#[test]
fn results_state_how_to_repeat_them() {
    let flags =
        "--games 2 --seed 7 --option board/3x12 --agent UCT:2 --agent random --turn-limit 9";
    let result = simulate("caturvimsati", flags);
    let options = [
        "Board/3x12",
        "Double Step/First move",
        "Capture/Hop",
        "Victory/Fewer than four",
    ];
    assert_eq!(result["game"], "Caturvimsatikosthakatmiki Krida");
    assert_eq!(result["options"], json!(options));
    assert_eq!(result["agents"], json!(["uct:2", "random"]));
    assert_eq!(result["seed"], 7);
    assert_eq!(result["limits"], json!({ "turns": 9, "moves": 10_000 }));
}

#[test]
fn the_seed_alone_decides_the_result() {
    let printed = |flags| {
        let flags = format!("--games 20 --agent uct:5 --agent alphabeta:1 --json {flags}");
        krida("simulate", "caturvimsati", &flags).stdout
    };
    assert_eq!(printed("--threads 1"), printed("--threads 5 --seed 0"));
    let metrics = |flags| simulate("caturvimsati", flags)["metrics"].clone();
    assert_ne!(metrics("--games 20"), metrics("--games 20 --seed 1"));
}

#[test]
fn random_three_in_a_row_has_its_known_odds() {
    let game = SmallGame::of_placing(2, THREE_IN_A_ROW);
    let result = simulate(game.path(), "--games 5000");
    for (estimate, truth) in [
        (&result["win_rates"][0], 737.0 / 1260.0),
        (&result["win_rates"][1], 121.0 / 420.0),
        (&result["metrics"]["Drawishness"], 8.0 / 63.0),
        (&result["metrics"]["Coverage"], 3203.0 / 420.0 / 9.0),
    ] {
        let [mean, high] = ["mean", "high"].map(|field| estimate[field].as_f64().unwrap());
        // Twice the margin, or else one change of the random stream in six would fail this.
        assert!((mean - truth).abs() < 2.0 * (high - mean), "{estimate}");
    }
}

#[test]
fn each_metric_is_exact_when_every_game_is_alike() {
    let game = SmallGame::won_by_the_sixth_disc();
    let result = simulate(game.path(), "--games 10");
    for (metric, mean) in [
        ("AdvantageP1", 1.0),
        ("Completion", 1.0),
        ("Duration", 3.0),
        ("Moves", 6.0),
        ("Coverage", 6.0 / 9.0),
        ("Branching", 6.5),
    ] {
        assert_eq!(result["metrics"][metric]["mean"], mean, "{metric}");
    }
}

#[test]
fn wins_draws_and_timeouts_are_counted_apart() {
    let outcomes = |players, result, flags| {
        let end = format!("(if (= 6 {EMPTIES}) (result {result}))");
        let found = simulate(SmallGame::of_placing(players, &end).path(), flags);
        json!(["wins", "draws", "losses", "timeouts"].map(|field| &found[field]))
    };
    for (players, result, expected) in [
        (1, "Mover Win", json!([[4], 0, 0, 0])),
        (1, "Mover Loss", json!([[0], 0, 4, 0])),
        (1, "Mover Draw", json!([[0], 4, 0, 0])),
        (2, "Mover Loss", json!([[0, 4], 0, 0, 0])),
        (2, "Mover Draw", json!([[0, 0], 4, 0, 0])),
        (2, "All Win", json!([[4, 4], 0, 0, 0])),
        (2, "All Loss", json!([[0, 0], 0, 4, 0])),
        (3, "Mover Win", json!([[0, 0, 4], 0, 0, 0])),
    ] {
        assert_eq!(outcomes(players, result, "--games 4"), expected, "{result}");
    }
    for (payoff, field) in [("-1.0", "losses"), ("0.0", "draws")] {
        let end = format!("(if True (payoffs {{(payoff P1 {payoff})}}))");
        let found = simulate(SmallGame::of_placing(1, &end).path(), "--games 4");
        assert_eq!(found[field], 4, "{payoff}");
    }
    let stopped = outcomes(2, "Mover Win", "--move-limit 2");
    assert_eq!(stopped, json!([[0, 0], 0, 0, 1000]));
}

#[test]
fn a_team_wins_and_loses_as_one() {
    let teams = "(then (and (set Team 1 {P1 P3}) (set Team 2 {P2 P4})))";
    let play = format!("(move Add (to (sites Empty)) {teams})");
    for (team, wins, merit) in [(1, [5, 0, 5, 0], 1.0), (2, [0, 5, 0, 5], 0.0)] {
        let game = SmallGame::new(4, "", &play, &format!("(if True (result Team{team} Win))"));
        let found = simulate(game.path(), "--games 5");
        assert_eq!([&found["wins"], &found["draws"]], [&json!(wins), &json!(0)]);
        assert_eq!(found["metrics"]["Completion"]["mean"], 1.0);
        assert_eq!(found["metrics"]["AdvantageP1"]["mean"], merit);
    }
}

#[test]
fn a_move_that_two_rules_give_is_no_likelier() {
    let corners = "(move Add (to (intersection (sites Empty) (sites Corners))))";
    let [once, twice] = [PLACE, &format!("(or {corners} {PLACE})")]
        .map(|play| simulate(SmallGame::new(2, "", play, THREE_IN_A_ROW).path(), ""));
    assert_eq!(once, twice);
}

#[test]
fn searches_beat_random_play_from_either_seat() {
    for search in ["uct:200", "alphabeta:3"] {
        for (seat, agents) in [[search, "random"], ["random", search]].iter().enumerate() {
            let flags = format!("--games 5 --agent {}", agents.join(" --agent "));
            assert_eq!(simulate("caturvimsati", &flags)["wins"][seat], 5, "{flags}");
        }
    }
}

#[test]
fn perfect_play_draws_three_in_a_row() {
    let game = SmallGame::of_placing(2, THREE_IN_A_ROW);
    let result = simulate(game.path(), "--games 5 --agent alphabeta:64");
    assert_eq!(result["draws"], 5);
}

#[test]
fn the_earliest_failure_is_reported() {
    // A disc's moves lead back to themselves, but they are asked for only in some games.
    let play = format!("(if (and (= (last To) 4) (= 6 {EMPTIES})) (forEach Piece) {PLACE})");
    let game = SmallGame::new(2, "(forEach Piece)", &play, THREE_IN_A_ROW);
    let failure = json(1, "simulate", game.path(), "--threads 8");
    let has_failed = |games: &u32| {
        let output = krida("simulate", game.path(), &format!("--games {games}"));
        !output.status.success()
    };
    let first = (1..1000).find(has_failed).unwrap();
    let help = failure["diagnostics"][0]["help"].as_str().unwrap();
    assert!(help.ends_with(&format!("game {first} of seed 0")), "{help}");
}

#[test]
fn bench_finishes_a_playout_on_every_thread() {
    let flags = "--seconds 1e-9 --threads 3 --move-limit 5";
    let speed = json(0, "bench", "caturvimsati", flags);
    let playouts = speed["playouts"].as_u64().unwrap();
    assert!(playouts >= 3);
    assert_eq!(speed["moves"], 5 * playouts);
    assert!(speed["seconds"].is_f64());
}

#[test]
fn bench_explains_what_was_lowered_and_what_was_not() {
    let rules_of = |game| {
        let speed = json(0, "bench", game, "--seconds 1e-9 --move-limit 5 --explain");
        speed["rules"].as_array().unwrap().clone()
    };
    let chess = rules_of("chess");
    assert!(chess.len() > 5 && chess.iter().all(|rule| rule["lowered"] == true));
    let backgammon = rules_of("backgammon");
    let left = backgammon
        .iter()
        .find(|rule| rule["lowered"] == false)
        .unwrap();
    let mut lines = include_str!("../games/classics/backgammon.game").lines();
    let line = lines.nth(left["line"].as_u64().unwrap() as usize - 1);
    let first_word = left["text"].as_str().unwrap().split(' ').next().unwrap();
    assert!(line.unwrap().contains(first_word), "{left}");
    assert_eq!(
        rules_of("royal-game-of-ur")[0]["reason"],
        "a piece is drawn, and only that one is asked for its moves"
    );
}

#[test]
fn bench_names_what_calls_the_evaluator_and_prints_the_program() {
    let speed = json(0, "bench", "oware", "--seconds 0.05 --explain");
    let calls = speed["calls"].as_array().unwrap();
    let sowing = calls
        .iter()
        .find(|call| call["text"].as_str().unwrap().starts_with("(sow"));
    let mut lines = include_str!("../games/classics/oware.game").lines();
    let line = lines.nth(sowing.unwrap()["line"].as_u64().unwrap() as usize - 1);
    assert!(line.unwrap().contains("(sow"));
    let shares = calls.iter().map(|call| call["share"].as_f64().unwrap());
    assert!(shares.sum::<f64>() < 1.001);

    let speed = json(0, "bench", "connect-four", "--seconds 1e-9 --explain ir");
    assert!(speed["ir"].as_str().unwrap().contains("shift("));
}

#[test]
fn wrong_usage_is_explained() {
    for (command, flags, explanation) in [
        ("simulate", "--agent human", "cannot ask a human"),
        ("simulate", "--agent randon", "did you mean `random`?"),
        ("simulate", &"--agent uct ".repeat(3), "given 3 times"),
        ("simulate", "--agent uct:0s", "the time must be"),
        ("compare", "--agent uct:1s --shard 1/2", "give it a count"),
        ("simulate", "--games 0", "--games"),
        ("simulate", "--threads 0", "--threads"),
        ("bench", "--seconds 0", "above 0"),
        ("bench", "--seconds NaN", "above 0"),
        ("bench", "--seconds inf", "at most"),
    ] {
        let failure = json(2, command, "caturvimsati", flags);
        let message = failure["error"].as_str().unwrap();
        assert!(message.contains(explanation), "{flags}: {message}");
    }
}

#[test]
fn a_study_is_abandoned_in_the_middle_of_a_search() {
    use std::sync::atomic::{AtomicU32, Ordering};

    let (game, asked) = (krida::Game::load("chess").unwrap(), AtomicU32::new(0));
    let endless: krida::agents::Builtin = "alphabeta:60".parse().unwrap();
    let outcome = (krida::analysis::simulate(&game).agent(endless))
        .abandon_when(|| asked.fetch_add(1, Ordering::Relaxed) > 10)
        .run();
    assert_eq!(outcome.unwrap_err().diagnostics()[0].code(), "interrupted");
}
