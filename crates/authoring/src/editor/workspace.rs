//! The texts that are open, which count in place of their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use krida_game::Loader;
use krida_syntax::document::{Document, Home};
use krida_syntax::parser::sketch;
use krida_syntax::source::Source;
use krida_syntax::variant::Resolver;

use super::{File, Snapshot, name_of};

/// How many bases are read. This also ends a cycle.
const LONGEST_CHAIN: usize = 16;

/// The texts that are open, which count in place of their files.
pub struct Workspace {
    pub(super) loader: Loader,
    pub(super) open: BTreeMap<PathBuf, Arc<Source>>,
}

impl Workspace {
    /// It finds bases and known defines as `loader` does.
    pub fn new(loader: Loader) -> Self {
        let open = BTreeMap::new();
        Self { loader, open }
    }

    /// What this calls a file, however it is reached.
    pub fn key(path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    /// Opens a text, or replaces it.
    pub fn set(&mut self, path: &Path, text: &str) {
        let lines = text.replace("\r\n", "\n").replace('\r', "\n");
        let source = Source {
            name: path.display().to_string(),
            // Decoding would drop the mark, and so shift the columns.
            text: match lines.strip_prefix('\u{FEFF}') {
                Some(rest) => format!(" {rest}"),
                None => lines,
            },
            from_library: false,
        };
        self.open.insert(path.to_owned(), Arc::new(source));
    }

    /// Lets its file count again.
    pub fn close(&mut self, path: &Path) {
        self.open.remove(path);
    }

    /// A text that is open.
    pub fn source(&self, path: &Path) -> Option<&Arc<Source>> {
        self.open.get(path)
    }

    /// A text as it stands, ready for questions.
    pub fn view(&self, path: &Path) -> Option<Snapshot<'_>> {
        let (mut files, mut next) = (Vec::new(), self.read(path));
        while let Some(found) = next.filter(|_| files.len() <= LONGEST_CHAIN) {
            let tree = sketch(&found.source);
            let extends = tree.nodes.iter().find(|form| form.is("extends"));
            next = match extends.and_then(name_of) {
                Some(base) => self.loader.find_base(base.content(), &found).ok(),
                None => found.path().and_then(|path| self.game_of_evidence(path)),
            };
            next = next.and_then(|base| match base.path() {
                Some(path) => self.read(&Self::key(path)),
                None => Some(base),
            });
            let path = found.path().map(Path::to_owned);
            files.push(File::new(path, tree));
        }
        let mut files = files.into_iter();
        Some(Snapshot {
            own: files.next()?,
            others: files.collect(),
            library: self.loader.library().ok().flatten(),
        })
    }

    /// The description beside `NAME.evidence`, or else the game that is called `NAME`.
    pub(super) fn game_of_evidence(&self, path: &Path) -> Option<Document> {
        path.extension().filter(|&ending| ending == "evidence")?;
        let mut beside = ["game", "lud"].into_iter();
        let beside = beside.find_map(|ending| self.read(&Self::key(&path.with_extension(ending))));
        beside.or_else(|| self.loader.find_by_name(path.file_stem()?.to_str()?).ok())
    }

    pub(super) fn read(&self, path: &Path) -> Option<Document> {
        match self.open.get(path) {
            Some(source) => Some(Document {
                source: Arc::clone(source),
                warnings: Vec::new(),
                home: Home::File(path.to_owned()),
            }),
            None => (self.loader.storage().has(path))
                .then(|| self.loader.storage().document(path).ok())?,
        }
    }
}
