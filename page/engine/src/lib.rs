//! What a worker of the playground answers. It only converts: every rule and analysis is the library's.
//!
//! Questions and answers are JSON, whose shapes `page/playground/workshop.js` has too.

mod draft;
mod editor;
mod studies;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use krida::session::{Page, Session};
use krida::{Diagnostic, Loader, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use self::draft::{Draft, File, to_play};

/// When an agent's search is stopped, and its best move so far is played.
const THINKING_TIME: Duration = Duration::from_secs(5);

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    /// It knows the user's Ludii, and nothing else.
    loader: Loader,
    draft: Draft,
    /// It is made when it is first needed.
    page: Option<Page>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `{"answer": ...}`, or `{"error": ..., "diagnostics": ...}`.
    pub fn ask(&mut self, name: &str, question: Vec<u8>) -> String {
        let reply = match self.answer(name, question) {
            Ok(answer) => json!({ "answer": answer }),
            Err(error) => json!({ "error": error.to_string(), "diagnostics": error.diagnostics() }),
        };
        reply.to_string()
    }
}

impl Engine {
    fn answer(&mut self, name: &str, question: Vec<u8>) -> Result<Value> {
        let (loader, draft, began) = (&self.loader, &self.draft, Instant::now());
        match name {
            "unpack" => Ok(json!(Loader::unpack_jar(question)?)),
            "decode" => Ok(json!(loader.read("the file", question)?.text())),
            "library" => self.set_library(read(&question)?),
            "draft" => self.set_draft(read(&question)?),
            "games" => Ok(json!({
                "shipped": Vec::from_iter(Loader::shipped_games()),
                "ludii": loader.ludii_games()?,
            })),
            "source" => Ok(json!(File::of_game(&read::<String>(&question)?, loader)?)),
            "scaffold" => Ok(json!(draft.scaffold(read(&question)?, loader)?)),
            "excerpt" => Ok(json!(draft.find(loader)?.pack()?.ludii_files())),
            "view" => self.page()?.view(&question),
            "why" => self.page()?.why(&question),
            "think" => (self.page()?).think(&question, &|| began.elapsed() >= THINKING_TIME),
            "editor" => editor::answer(read(&question)?, draft, loader),
            "study" => studies::run(read(&question)?, draft, loader),
            "solve" => studies::solve(&self.page()?.position(&question)?),
            _ => Err(malformed(name).into()),
        }
    }

    fn set_library(&mut self, files: Option<BTreeMap<PathBuf, String>>) -> Result<Value> {
        let loader = files.map(|files| Loader::new().ludii_in_memory(files));
        (self.loader, self.page) = (loader.unwrap_or_default(), None);
        Ok(Value::Null)
    }

    fn set_draft(&mut self, draft: Draft) -> Result<Value> {
        self.page.take_if(|_| draft.id != self.draft.id);
        self.draft = draft;
        if let Some(page) = &self.page {
            page.edit(to_play(&self.draft.files, &self.loader)?);
        }
        Ok(Value::Null)
    }

    fn page(&mut self) -> Result<&Page> {
        let page = match self.page.take() {
            Some(page) => page,
            None => {
                let Self { draft, loader, .. } = self;
                let latest = to_play(&draft.files, loader)?;
                let earlier = || to_play(&draft.last_good, loader)?.load();
                let game = latest
                    .load()
                    .or_else(|error| earlier().map_err(|_| error))?;
                let page = Page::new(&Session::new(&game, 0)?)?;
                page.edit(latest);
                page
            }
        };
        Ok(self.page.insert(page))
    }
}

fn read<'a, T: Deserialize<'a>>(question: &'a [u8]) -> Result<T, Diagnostic> {
    serde_json::from_slice(question).map_err(malformed)
}

fn malformed(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("bad-request", format!("the request is malformed: {cause}"))
}
