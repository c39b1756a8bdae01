//! The page's files, which are built into the program. No other is ever served.

use std::path::Path;

use hyper::StatusCode;

use super::reply::Reply;

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../page/src/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &built_in![
    "index.html",
    "icon.svg",
    "page.css",
    "board.css",
    "panels.css",
    "api.js",
    "board.js",
    "choices.js",
    "dialog.js",
    "dom.js",
    "dragging.js",
    "game.js",
    "history.js",
    "main.js",
    "motion.js",
    "picker.js",
    "problems.js",
    "seats.js",
    "table.js",
    "why.js",
];

pub fn find(path: &str) -> Option<Reply> {
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let &(name, text) = FILES.iter().find(|(own, _)| *own == name)?;
    let content_type = match Path::new(name).extension()?.to_str()? {
        "html" => "text/html",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    Some(Reply {
        status: StatusCode::OK,
        content_type,
        body: text.into(),
    })
}
