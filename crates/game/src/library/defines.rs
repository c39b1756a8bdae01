//! The known defines, each parsed when a game first uses it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use krida_syntax::diagnostic::Result;
use krida_syntax::parser::{self, Node, QUOTES, Tree};
use krida_syntax::source::Source;

use super::store::Store;

#[derive(Debug, Default)]
pub struct Defines {
    files: Vec<Arc<DefineFile>>,
    /// The files that seem to declare each name. What a file is called is no guide to that.
    by_name: HashMap<String, Vec<Arc<DefineFile>>>,
}

#[derive(Debug)]
struct DefineFile {
    source: Arc<Source>,
    tree: OnceLock<Result<Tree>>,
}

impl Defines {
    /// Warnings about these files are dropped, since a game's author cannot act on them.
    pub fn read(store: &Store, paths: &[PathBuf]) -> Result<Self> {
        let sources = paths.iter().map(|path| store.read(path, &mut Vec::new()));
        sources.collect::<Result<_>>().map(Self::of)
    }

    pub fn of(sources: Vec<Arc<Source>>) -> Self {
        let mut known = Self::default();
        for source in sources {
            let file = Arc::new(DefineFile {
                source,
                tree: OnceLock::new(),
            });
            for name in file.likely_names() {
                known
                    .by_name
                    .entry(name.to_owned())
                    .or_default()
                    .push(Arc::clone(&file));
            }
            known.files.push(file);
        }
        known
    }

    pub fn consulted(&self) -> impl Iterator<Item = &Arc<Source>> {
        let parsed = self.files.iter().filter(|file| file.tree.get().is_some());
        parsed.map(|file| &file.source)
    }

    /// The files of the defines whose names stand in quotes in the texts, or in those files.
    pub fn reachable_from<'a>(&'a self, mut texts: Vec<&'a str>) -> Vec<Arc<Source>> {
        let mut reached = Vec::new();
        while let Some(text) = texts.pop() {
            let files = text.split(QUOTES).filter_map(|name| self.by_name.get(name));
            for DefineFile { source, .. } in files.flatten().map(Arc::as_ref) {
                if !reached.iter().any(|known| Arc::ptr_eq(known, source)) {
                    reached.push(source.clone());
                    texts.push(&source.text);
                }
            }
        }
        reached
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    pub fn body(&self, name: &str) -> Result<Option<&[Node]>> {
        let mut files = self.by_name.get(name).into_iter().flatten();
        files
            .find_map(|file| file.body(name).transpose())
            .transpose()
    }
}

impl DefineFile {
    /// A glance, far quicker than parsing. It also sees defines that are commented out.
    fn likely_names(&self) -> impl Iterator<Item = &str> {
        let text = &self.source.text;
        text.match_indices("define").filter_map(|(start, keyword)| {
            let after = text[start + keyword.len()..].trim_start();
            after.strip_prefix(QUOTES)?.split(QUOTES).next()
        })
    }

    fn body(&self, name: &str) -> Result<Option<&[Node]>> {
        let parsed = self
            .tree
            .get_or_init(|| parser::parse(&self.source, &mut Vec::new()));
        let tree = parsed.as_ref().map_err(Clone::clone)?;
        let mut defines = tree
            .nodes
            .iter()
            .filter_map(|form| form.arguments_of("define")?.split_first());
        Ok(defines
            .find(|(declared, _)| declared.content() == name)
            .map(|(_, body)| body))
    }
}
