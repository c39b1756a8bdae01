//! Runs the commands in the manual, and compares what they print. `TRYCMD=overwrite` updates it,
//! but for the tutorial.

use std::fs;

use tempfile::TempDir;

#[test]
fn the_manual_is_true() {
    trycmd::TestCases::new()
        .case("README.md")
        .case("docs/**/*.md")
        .skip("docs/tutorial.md")
        .env("KRIDA_LUDII", "");
}

/// Follows it in an empty folder. A block that begins with a file's name is saved as that file.
#[test]
fn the_tutorial_can_be_followed() {
    let root = TempDir::new().unwrap();
    let (step, folder) = (root.path().join("step.md"), root.path().join("step.in"));
    fs::create_dir(&folder).unwrap();
    let tutorial = include_str!("../docs/tutorial.md");
    for block in tutorial.split("```").skip(1).step_by(2) {
        if let Some((name, text)) = block
            .strip_prefix("lisp\n// ")
            .and_then(|it| it.split_once('\n'))
        {
            fs::write(folder.join(name), text).unwrap();
        } else if block.starts_with("console") {
            fs::write(&step, format!("```{block}```\n")).unwrap();
            trycmd::TestCases::new()
                .case(&step)
                .env("KRIDA_LUDII", "")
                .run();
        }
    }
    assert!(folder.join("vaulters.lud").is_file());
}
