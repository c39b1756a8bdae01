//! Saved games, and `krida replay`.

#![cfg(feature = "cli")]

mod folder;

use folder::Folder;
use insta::assert_snapshot;
use serde_json::json;

const SAVED: &str = "lanes-v1.json";
const REPLAY: &str = "replay lanes.game lanes-v1.json --json";

#[test]
fn a_version_1_file_opens_whole() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(REPLAY).json(),
        json!({ "moves": 5, "ranks": [1.5, 1.5] })
    );
    assert_snapshot!(folder.run("replay lanes.game lanes-v1.json").text());
}

#[test]
fn a_game_is_still_saved_as_version_1() {
    let folder = Folder::new();
    let play = r#"play lanes.game --save new.json --ruleset marathon --turn-limit 9 --move-limit 5
        --position '(place "Runner1" {"A1" "B1"}) (place "Runner2" {"A4" "B3"})' --mover 2
        --agent human"#;
    folder
        .run_typing(play, &["b3b2", "a1b2", "a4a3", "b2b3", "a3a2"])
        .text();
    assert_eq!(
        folder.read("new.json"),
        folder.read(SAVED).replace('\r', "")
    );
}

#[test]
fn a_file_reads_the_same_after_an_editor_has_saved_it() {
    let folder = Folder::new();
    let expected = folder.run(REPLAY).json();
    let text = format!("\u{feff}{}", folder.read(SAVED).replace('\n', "\r\n"));
    let utf_16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf_16] {
        folder.write(SAVED, bytes);
        assert_eq!(folder.run(REPLAY).json(), expected);
    }
}

#[test]
fn comments_layout_and_defaults_are_no_part_of_the_rules() {
    let folder = Folder::new();
    folder.edit("lanes.game", "(rules\n", "// A remark.\r\n(rules ");
    folder.edit("lanes.game", r#""Four rows.")"#, r#""Rows, four.")**"#);
    assert_eq!(folder.run(REPLAY).json()["moves"], 5);
}

#[test]
fn a_damaged_file_is_explained() {
    let saved = Folder::new().read(SAVED);
    let damaged = [
        String::new(),
        saved[..saved.find("A1-B2").unwrap()].to_owned(),
        saved.replace("\"limits\":", "\"limits\" é"),
        saved.replace("\"mover\": 2", "\"mover\": \"two\""),
        saved.replace("\"title\"", "\"name\""),
        saved.replace("\"version\": 1", "\"version\": 3"),
        saved.replace("A4-A3", "A4-A1"),
        "(game \"Lanes\")".to_owned(),
        "[1, 2]".to_owned(),
        "game=Lanes.lud\nSTART GAME OPTIONS\n".to_owned(),
    ];
    let explain = |text| {
        let folder = Folder::new();
        folder.write(SAVED, text);
        folder.run(REPLAY).error(1)
    };
    assert_snapshot!(damaged.map(explain).join("\n"));
}

#[test]
fn a_file_belongs_to_one_description() {
    let after = |old, new| {
        let folder = Folder::new();
        folder.edit("lanes.game", old, new);
        folder.run(REPLAY).error(1)
    };
    let errors = [
        after("Mover Win", "Mover Loss"),
        after("Long\"", "Lengthy\""),
        Folder::new()
            .run("replay caturvimsati lanes-v1.json --json")
            .error(1),
    ];
    assert_snapshot!(errors.join("\n"));
}
