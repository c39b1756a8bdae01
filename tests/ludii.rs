//! Checks on Ludii's own games. They need a copy of its library, so they run only when asked for:
//! `KRIDA_LUDII=FOLDER cargo test --test ludii -- --ignored`.

mod folder;

use std::env;
use std::path::PathBuf;

use folder::Folder;
use krida::{Game, Loader, Severity};
use serde_json::json;
use walkdir::WalkDir;

#[test]
#[ignore = "needs a folder of Ludii's files in KRIDA_LUDII"]
fn every_game_loads_or_names_what_is_unsupported() {
    let folder = env::var("KRIDA_LUDII").expect("KRIDA_LUDII names a folder");
    let loader = Loader::new().ludii(&folder);
    let mut faults = Vec::new();
    for path in games_in(&folder) {
        if let Err(error) = loader
            .load(path.to_str().unwrap())
            .and_then(|game| game.start())
        {
            let errors = error
                .diagnostics()
                .iter()
                .filter(|found| found.severity() == Severity::Error);
            let others = errors.filter(|found| found.code() != "unsupported");
            faults.extend(others.map(|found| format!("{}: {found}", path.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs a folder of Ludii's files in KRIDA_LUDII"]
fn random_games_of_caturvimsati_last_as_long_as_in_ludii() {
    let ludii = std::path::absolute(env::var("KRIDA_LUDII").unwrap()).unwrap();
    let folder = Folder::new();
    let mut command =
        folder.command("compare 'Caturvimsatikosthakatmiki Krida' --games 20000 --json");
    command.arg("--ludii").arg(&ludii);
    let found = folder::Run::from(command.output().unwrap()).json();
    let moves = &found["readings"][0]["metrics"]["Moves"];
    let [mean, high] = ["mean", "high"].map(|field| moves[field].as_f64().unwrap());
    // Twice the margin, or else one change of the random stream in twenty would fail this.
    assert!((mean - 104.8).abs() < 2.0 * (high - mean), "{moves}");
    assert!(found["command"].as_str().unwrap().contains(" --ludii "));
}

#[test]
#[ignore = "needs a folder of Ludii's files in KRIDA_LUDII"]
fn variants_of_ludiis_games_have_the_known_counts() {
    let mended = r#"
        (extends "ludii:Caturvimsatikosthakatmiki Krida" "Double step on the first move only"
            (replace (forEach Piece) (forEach Piece (then (set State at:(last To) 0)))))"#;
    let chancellors = r#"
        (extends "ludii:Chess" "Chancellors"
            (replace ("ChessQueen") #0
                (piece "Chancellor" Each (or ("SlideCapture" Orthogonal) ("LeapCapture" "KnightWalk"))))
            (replace (place "Queen1") (place "Chancellor1" coord:"D1"))
            (replace (place "Queen2") (place "Chancellor2" coord:"D8")))"#;
    let folder = Folder::new();
    for (text, counts) in [
        (mended, &[8, 64, 698, 7602, 87666, 1007848][..]),
        (chancellors, &[22, 484, 11895]),
    ] {
        folder.write("variant.game", text);
        let perft = |file| format!("perft {file} {} --json", counts.len());
        let found = folder.run_with_ludii(&perft("variant.game")).json();
        assert_eq!(found["counts"], json!(counts));
        (folder.run_with_ludii("export variant.game -o plain.lud")).text();
        assert_eq!(folder.run(&perft("plain.lud")).json(), found);
    }
}

#[test]
#[ignore = "needs a folder of Ludii's files in KRIDA_LUDII"]
fn fmt_settles_at_once_and_neither_it_nor_export_changes_a_game() {
    let ludii = env::var("KRIDA_LUDII").expect("KRIDA_LUDII names a folder");
    let (loader, folder) = (Loader::new().ludii(&ludii), Folder::new());
    let file = |name| folder.path(name).to_str().unwrap().to_owned();
    for path in games_in(&ludii) {
        folder.write("copy.lud", std::fs::read(&path).unwrap());
        let original = loader.load(&file("copy.lud"));
        let formatting = folder.run("fmt copy.lud");
        if formatting.stderr.contains("malformed-text") {
            continue;
        }
        println!("{}", path.display());
        formatting.text();
        folder.run("fmt --check copy.lud").text();
        if let Ok(expected) = original.and_then(|game| move_counts(&game)) {
            folder.run_with_ludii("export copy.lud -o plain.lud").text();
            let formatted = loader.load(&file("copy.lud"));
            for game in [formatted, Game::load(&file("plain.lud"))] {
                assert_eq!(move_counts(&game.unwrap()).unwrap(), expected);
            }
        }
    }
}

/// How many moves there are in each position at the start of one arbitrary game.
fn move_counts(game: &Game) -> Result<Vec<usize>, krida::Error> {
    let (mut position, mut counts) = (game.start()?, Vec::new());
    while counts.len() < 12 && !position.moves().is_empty() {
        let moves = position.moves();
        let chosen = moves[counts.len() * 7 % moves.len()].clone();
        counts.push(moves.len());
        position.play(&chosen)?;
    }
    Ok(counts)
}

fn games_in(folder: &str) -> Vec<PathBuf> {
    let files = WalkDir::new(folder).sort_by_file_name().into_iter();
    let games: Vec<_> = (files.map(|entry| entry.unwrap().into_path()))
        .filter(|path| path.extension().is_some_and(|end| end == "lud"))
        .collect();
    assert!(!games.is_empty());
    games
}
