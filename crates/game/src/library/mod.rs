//! The user's own copy of Ludii, which supplies its games and its known defines.

mod defines;
mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::expand::KnownDefines;
use krida_syntax::parser::Node;
use krida_syntax::source::Source;

use self::defines::Defines;
use self::store::Store;
use crate::files::Folder;

/// Folders of Ludii's in which a game may share its name with a released one.
const UNRELEASED: [&str; 8] = [
    "bad",
    "bad_playout",
    "reconstruction",
    "subgame",
    "test",
    "wip",
    "wishlist",
    "WishlistDLP",
];

/// The folder of the defines that only configure Ludii's agents.
const AGENT_DEFINES: &str = "def_ai";

/// Ludii's games and known defines, which krida may not ship. Files are read when first needed.
#[derive(Debug)]
pub struct Library {
    store: Store,
    /// By name, in lower case.
    games: BTreeMap<String, PathBuf>,
    define_files: Vec<PathBuf>,
    defines: OnceLock<Result<Defines>>,
    is_excerpt: bool,
}

impl Library {
    /// Opens `Ludii.jar`, or a folder that holds `.def` and `.lud` files at any depth.
    ///
    /// # Errors
    ///
    /// If `path` cannot be read, or holds no such files.
    pub fn open(path: &Path) -> Result<Self> {
        Self::of_ludiis(Store::open(path)?)
    }

    /// The same for the bytes of a jar that is called `path`.
    pub fn of_jar(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        Self::of_ludiis(Store::of_jar(path, Box::new(Cursor::new(bytes)))?)
    }

    pub fn of_folder(path: &Path, folder: Folder) -> Self {
        Self::of(Store::of_folder(path, folder))
    }

    /// One that has only an [excerpt](Self::excerpt) of the library at `path`.
    pub fn of_excerpt(path: &Path, excerpt: Folder) -> Self {
        Self {
            is_excerpt: true,
            ..Self::of_folder(path, excerpt)
        }
    }

    fn of_ludiis(store: Store) -> Result<Self> {
        let library = Self::of(store);
        if library.games.is_empty() && library.define_files.is_empty() {
            let cause = "it holds no `.lud` or `.def` files";
            return Err(store::unreadable(&library.store.root, cause));
        }
        Ok(library)
    }

    fn of(store: Store) -> Self {
        let mut games = Vec::new();
        let mut define_files = Vec::new();
        for file in store.files() {
            match file.extension().and_then(|extension| extension.to_str()) {
                Some("lud") => games.push(file),
                Some("def") if !is_under(&file, &[AGENT_DEFINES]) => define_files.push(file),
                _ => {}
            }
        }
        define_files.sort_unstable();
        games.sort_by_cached_key(|file| (is_under(file, &UNRELEASED), file.clone()));
        // Of those that share a name, the last one collected stays.
        let games = games
            .into_iter()
            .rev()
            .map(|file| (game_name(&file).to_lowercase(), file));
        Self {
            store,
            games: games.collect(),
            define_files,
            defines: OnceLock::new(),
            is_excerpt: false,
        }
    }

    /// The `.game` and `.lud` files at any depth of a folder, in order.
    pub fn descriptions_in(folder: &Path) -> Result<Vec<PathBuf>> {
        let is_description = |file: &PathBuf| {
            file.extension()
                .is_some_and(|it| it == "game" || it == "lud")
        };
        let files = store::files_under(folder)
            .into_iter()
            .filter(is_description);
        let mut files = Vec::from_iter(files.map(|file| folder.join(file)));
        files.sort_unstable();
        if files.is_empty() {
            let message = format!("`{}` is no folder of descriptions", folder.display());
            return Err(Diagnostic::error("unreadable", message).into());
        }
        Ok(files)
    }

    /// One that has only the defines of these files.
    pub fn of_defines(sources: &[Arc<Source>]) -> Self {
        Self {
            defines: Ok(Defines::of(sources.to_vec())).into(),
            ..Self::of_folder(Path::new(""), Folder::new())
        }
    }

    /// The names of its games, in alphabetical order.
    pub fn game_names(&self) -> Vec<String> {
        self.games.values().map(|file| game_name(file)).collect()
    }

    /// The description of the game of that name, in any letter case.
    pub fn game(&self, name: &str, warnings: &mut Vec<Diagnostic>) -> Result<Option<Arc<Source>>> {
        let file = self.games.get(&name.to_lowercase());
        file.map(|file| self.store.read(file, warnings)).transpose()
    }

    /// The files in which a define has been looked up so far.
    pub fn defines_consulted(&self) -> Vec<Arc<Source>> {
        let known = self.defines.get().into_iter().flatten();
        known.flat_map(Defines::consulted).cloned().collect()
    }

    /// Its files among `sources`, with every define that those or some `more` text could name.
    pub fn excerpt(&self, sources: &[Arc<Source>], more: &str) -> Result<Folder> {
        let texts = sources.iter().map(|source| &*source.text).chain([more]);
        let defines = self.defines()?.reachable_from(texts.collect());
        let entry = |source: &Arc<Source>| {
            let file = Path::new(&source.name).strip_prefix(&self.store.root);
            Some((file.ok()?.to_owned(), source.text.clone()))
        };
        let own = sources.iter().filter(|source| source.from_library);
        Ok(own.chain(&defines).filter_map(entry).collect())
    }

    /// All its games and defines that can be read.
    pub fn texts(&self) -> Folder {
        let entry = |file: &PathBuf| {
            let source = self.store.read(file, &mut Vec::new()).ok()?;
            Some((file.clone(), source.text.clone()))
        };
        let files = self.games.values().chain(&self.define_files);
        files.filter_map(entry).collect()
    }

    pub fn is_excerpt(&self) -> bool {
        self.is_excerpt
    }

    fn defines(&self) -> Result<&Defines> {
        let read = || Defines::read(&self.store, &self.define_files);
        self.defines
            .get_or_init(read)
            .as_ref()
            .map_err(Clone::clone)
    }
}

impl KnownDefines for Library {
    fn define(&self, name: &str) -> Result<Option<&[Node]>> {
        self.defines()?.body(name)
    }

    fn define_names(&self) -> Vec<&str> {
        self.defines()
            .into_iter()
            .flat_map(Defines::names)
            .collect()
    }
}

fn game_name(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn is_under(file: &Path, folders: &[&str]) -> bool {
    file.iter()
        .any(|part| folders.iter().any(|folder| part == *folder))
}
