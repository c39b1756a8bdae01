//! Where the base of a variant is looked for.

use std::path::Path;

use krida_syntax::diagnostic::Result;
use krida_syntax::document::{Document, Home};
use krida_syntax::variant::Resolver;

use super::Loader;

impl Resolver for Loader {
    /// A file beside the variant, or else any game.
    fn find_base(&self, name: &str, variant: &Document) -> Result<Document> {
        if let Some(base) = self.texts().and_then(|texts| texts.base_of(variant)) {
            return Ok(base);
        }
        let beside = (variant.path().and_then(Path::parent)).map(|folder| folder.join(name));
        match (&variant.home, beside) {
            // What is built in must not depend on the files that happen to lie about.
            (Home::Shipped(_), _) => self.find_by_name(name),
            (_, Some(path)) if self.files.has(&path) => self.files.document(&path),
            _ => self.find_document(name),
        }
    }

    fn are_same(&self, a: &Document, b: &Document) -> bool {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        match (a.path(), b.path()) {
            (Some(a), Some(b)) => real(a) == real(b),
            (None, None) => a.source.text == b.source.text,
            _ => false,
        }
    }
}
