//! The files of a jar or a folder.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use krida_syntax::diagnostic::{Diagnostic, Error, Result};
use krida_syntax::parser;
use krida_syntax::source::Source;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::files::{Folder, read_capped, read_from};

pub trait Archive: Read + Seek + Send {}

impl<T: Read + Seek + Send> Archive for T {}

pub struct Store {
    /// Its files are called by their paths from here.
    pub root: PathBuf,
    medium: Medium,
}

enum Medium {
    Disk,
    Jar(Mutex<ZipArchive<Box<dyn Archive>>>),
    Memory(Folder),
}

impl Store {
    pub fn open(root: &Path) -> Result<Self> {
        if root.is_dir() {
            return Ok(Self::new(root, Medium::Disk));
        }
        let file = File::open(root).map_err(|cause| unreadable(root, cause))?;
        Self::of_jar(root, Box::new(BufReader::new(file)))
    }

    pub fn of_jar(root: &Path, jar: Box<dyn Archive>) -> Result<Self> {
        let jar = ZipArchive::new(jar).map_err(|cause| unreadable(root, cause))?;
        Ok(Self::new(root, Medium::Jar(Mutex::new(jar))))
    }

    pub fn of_folder(root: &Path, folder: Folder) -> Self {
        Self::new(root, Medium::Memory(folder))
    }

    fn new(root: &Path, medium: Medium) -> Self {
        let root = root.to_owned();
        Self { root, medium }
    }

    /// By their paths from the root.
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.medium {
            Medium::Disk => files_under(&self.root),
            Medium::Jar(jar) => {
                let jar = jar.lock().unwrap_or_else(PoisonError::into_inner);
                let names = jar.file_names().flatten();
                names.map(|name| PathBuf::from(&*name)).collect()
            }
            Medium::Memory(folder) => folder.keys().cloned().collect(),
        }
    }

    pub fn read(&self, file: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Arc<Source>> {
        let path = self.root.join(file);
        let bytes = self.bytes(file).map_err(|cause| unreadable(&path, cause))?;
        parser::decode(&path.to_string_lossy(), &bytes, true, warnings)
    }

    fn bytes(&self, file: &Path) -> io::Result<Vec<u8>> {
        match &self.medium {
            Medium::Disk => read_capped(File::open(self.root.join(file))?),
            Medium::Jar(jar) => {
                let mut jar = jar.lock().unwrap_or_else(PoisonError::into_inner);
                read_capped(jar.by_name(&file.to_string_lossy())?)
            }
            Medium::Memory(folder) => read_from(folder, file),
        }
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Store").field(&self.root).finish()
    }
}

/// Passes over what it may not enter, since a folder can hold much else besides Ludii.
pub fn files_under(root: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(root).follow_links(true).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .filter_map(|file| Some(file.path().strip_prefix(root).ok()?.to_owned()))
        .collect()
}

pub fn unreadable(path: &Path, cause: impl Display) -> Error {
    let message = format!(
        "cannot read Ludii's library from `{}`: {cause}",
        path.display()
    );
    Diagnostic::error("unreadable-library", message)
        .with_help(
            "name your `Ludii.jar`, or a folder that holds its `.def` and `.lud` files".to_owned(),
        )
        .into()
}
