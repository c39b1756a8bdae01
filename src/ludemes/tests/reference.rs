//! Keeps the list of ludemes in the docs true to the table.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::{env, fs};

use crate::ludemes::TABLE;

const HEADER: &str = "\
# Ludemes

Every ludeme that krida runs, by the type that it yields. [The language](language.md) explains
how they are put together. In a signature, `[x]` is optional, `x|y` is either, and `{x...}` is a list.

This page is generated from the table of ludemes: `UPDATE_DOCS=1 cargo test reference` rewrites it.
";

fn reference() -> String {
    let mut by_type = BTreeMap::<_, Vec<_>>::new();
    for ludeme in TABLE.all().into_iter().filter(|ludeme| ludeme.is_supported) {
        by_type.entry(ludeme.yields_name).or_default().push(ludeme);
    }
    let words = TABLE.words();
    words
        .keys()
        .for_each(|name| _ = by_type.entry(name).or_default());

    let mut page = HEADER.to_owned();
    for (name, ludemes) in by_type {
        writeln!(page, "\n## `<{name}>`\n").unwrap();
        if let Some(words) = words.get(name) {
            writeln!(page, "- The words `{}`.", words.join("`, `")).unwrap();
        }
        for ludeme in ludemes {
            writeln!(page, "- `{ludeme}`  \n  {}", ludeme.doc).unwrap();
        }
    }
    page
}

#[test]
fn the_reference_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/ludemes.md");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, reference()).unwrap();
    }
    let written = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        written == reference(),
        "docs/ludemes.md is stale: run `UPDATE_DOCS=1 cargo test reference`"
    );
}
