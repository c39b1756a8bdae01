//! Reads and writes the user's files.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::record::Record;
use crate::{Loader, saved, syntax};

/// Writes all of `text`, or else leaves the file as it was.
pub fn write(path: &Path, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), Diagnostic> {
    replace(path, text.as_ref()).map_err(|cause| unwritable(path, cause))
}

/// Fails as [`write()`] would for want of a folder to write in, so that long work is not done in vain.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    let trial = match path.metadata() {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(()),
        _ => real_path(path)
            .and_then(|path| tempfile::tempfile_in(path.parent().unwrap_or(&path)).map(drop)),
    };
    trial.map_err(|cause| unwritable(path, cause))
}

pub fn save_game(path: &Path, record: &Record) -> Result<(), Diagnostic> {
    let json = saved::to_json(record).map_err(|cause| unwritable(path, cause))?;
    write(path, &json)
}

/// Plays again a saved game of the description that `game` names.
pub fn restore_game(path: &Path, game: &str, loader: &Loader, seed: u64) -> Result<Record> {
    saved::restore(
        &path.display().to_string(),
        &syntax::read(path)?,
        game,
        loader,
        seed,
    )
}

fn replace(path: &Path, text: &[u8]) -> io::Result<()> {
    let existing = path.metadata().ok();
    // A rename would put a plain file in the place of a device, a pipe or a link.
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return fs::write(path, text);
    }
    let path = real_path(path)?;
    let folder = path.parent().unwrap_or(&path);
    // Made in the ordinary way, since tempfile's own files are private.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        temporary
            .as_file()
            .set_permissions(existing.permissions())?;
    }
    temporary.as_file_mut().write_all(text)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path)?;
    Ok(())
}

fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

pub fn unwritable(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::error(
        "unwritable",
        format!("cannot write `{}`: {cause}", path.display()),
    )
}
