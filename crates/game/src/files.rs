//! Reading the files that users name.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::document::{Document, Home};
use krida_syntax::parser::MAX_FILE_BYTES;

/// Texts by their paths.
pub type Folder = BTreeMap<PathBuf, String>;

/// Where descriptions, their bases and their evidence are read from.
#[derive(Clone, Debug, Default)]
pub enum Files {
    #[default]
    Disk,
    Memory(Arc<Folder>),
}

impl Files {
    pub fn has(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Memory(folder) => folder.contains_key(path),
        }
    }

    /// The same, but a pipe or a device counts too, since the user has asked for it.
    pub fn has_named(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.metadata().is_ok_and(|found| !found.is_dir()),
            Self::Memory(_) => self.has(path),
        }
    }

    pub fn document(&self, path: &Path) -> Result<Document> {
        let home = Home::File(path.to_owned());
        Document::decode(&path.to_string_lossy(), &self.read(path)?, home)
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let bytes = match self {
            Self::Disk => File::open(path).and_then(read_capped),
            Self::Memory(folder) => read_from(folder, path),
        };
        bytes.map_err(|cause| {
            let message = format!("cannot read `{}`: {cause}", path.display());
            Diagnostic::error("unreadable", message)
        })
    }
}

pub(crate) fn read_from(folder: &Folder, path: &Path) -> io::Result<Vec<u8>> {
    let text = folder.get(path).ok_or(io::ErrorKind::NotFound)?;
    Ok(text.as_bytes().to_vec())
}

/// Reads a little more than a description may have, so that an endless file is refused too.
pub(crate) fn read_capped(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
