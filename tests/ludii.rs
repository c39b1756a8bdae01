//! Checks on Ludii's own games. They need a copy of its library, so they run only when asked for:
//! `KRIDA_LUDII=FOLDER cargo test --test ludii -- --ignored`.

use std::env;

use krida::{Loader, Severity};
use walkdir::WalkDir;

#[test]
#[ignore = "needs a folder of Ludii's files in KRIDA_LUDII"]
fn every_game_loads_or_names_what_is_unsupported() {
    let folder = env::var("KRIDA_LUDII").expect("KRIDA_LUDII names a folder");
    let loader = Loader::new().ludii(&folder);
    let files = WalkDir::new(&folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let games: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|end| end == "lud"))
        .collect();
    assert!(!games.is_empty());

    let mut faults = Vec::new();
    for path in games {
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
