//! Finds the games that a match names, and writes each into its place.

use std::collections::BTreeMap;
use std::path::Path;

use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::document::{Document, Home};
use krida_syntax::expand::{Choices, Expanded, Kind, KnownDefines, Node, expand};
use krida_syntax::variant::Lineage;

use crate::loader::Loader;
use crate::texts::Descent;

/// Each is expanded anew, so this bounds the work of loading.
const MOST: usize = 64;

/// What the games of a match were read from.
#[derive(Default)]
pub struct Subgames {
    pub texts: BTreeMap<String, Descent>,
    /// With their bases.
    pub documents: Vec<Document>,
}

impl Subgames {
    /// `found` is the description that `whole` was expanded from.
    pub fn write_into(
        whole: &mut Expanded,
        found: &Document,
        loader: &Loader,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let mut all = Self::default();
        for (number, args) in named_games(&mut whole.game).into_iter().enumerate() {
            let strings = Vec::from_iter(args.iter().map_while(Node::string));
            let (&[name, ref options @ ..], place) = (&strings[..], strings.len()) else {
                continue;
            };
            let origin = &args[0].origin;
            if number == MOST {
                let message = format!("a match has {MOST} games at most");
                return Err(Diagnostic::error("too-large", message).at(origin).into());
            }
            let read = all.read(name, options, found, loader, warnings);
            let mut game = read.map_err(|error| error.into_first().or_at(origin))?;
            whole.faults.append(&mut game.faults);
            whole.open_gaps.append(&mut game.open_gaps);
            whole.dormant_names.extend(game.dormant_names);
            // The board is drawn as the first game has it, unless the match says otherwise.
            let graphics = |it: &Node| number == 0 && it.arguments_of("graphics").is_some();
            (whole.metadata).extend(game.metadata.into_iter().filter(graphics));
            args.insert(place, game.game);
        }
        Ok(all)
    }

    fn read(
        &mut self,
        name: &str,
        options: &[&str],
        of_match: &Document,
        loader: &Loader,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Expanded> {
        let found = loader.find_subgame(name, of_match)?;
        warnings.extend(found.warnings.iter().cloned());
        let lineage = Lineage::of(&found, loader, warnings)?;
        self.documents.push(found.clone());
        self.documents.extend_from_slice(&lineage.bases);
        (self.texts).insert(name.to_owned(), Descent::of(&found, &lineage.bases));
        let choices = Choices {
            options: options.iter().map(|&option| option.to_owned()).collect(),
            ..Choices::default()
        };
        let known = (loader.library_for(&found)?).map(|it| it as &dyn KnownDefines);
        expand(&lineage.tree, &choices, known, warnings)
    }
}

impl Loader {
    /// A file beside the match, or else any game.
    fn find_subgame(&self, name: &str, of_match: &Document) -> Result<Document> {
        if let Some(kept) = self.texts().and_then(|texts| texts.subgames.get(name)) {
            return Ok(kept.found());
        }
        let folder = of_match.path().and_then(Path::parent);
        let beside = ["", ".game", ".lud"].map(|end| Some(folder?.join(format!("{name}{end}"))));
        match (
            beside
                .into_iter()
                .flatten()
                .find(|it| self.storage().has(it)),
            &of_match.home,
        ) {
            (Some(path), _) => self.storage().document(&path),
            (None, Home::Shipped(_)) => self.find_by_name(name),
            (None, _) => self.find_document(name),
        }
    }
}

/// The arguments of each `subgame` whose game is not written out.
fn named_games(root: &mut Node) -> Vec<&mut Vec<Node>> {
    let parts = arguments_of(root, "match").into_iter().flatten();
    let listed = parts.filter_map(|it| arguments_of(it, "games")).flatten();
    let items = listed.flat_map(|node| match node {
        Node {
            kind: Kind::List(items),
            ..
        } => items.iter_mut(),
        _ => std::slice::from_mut(node).iter_mut(),
    });
    let is_written = |arg: &Node| arg.label.is_none() && arg.string().is_none();
    (items.filter_map(|item| arguments_of(item, "subgame")))
        .filter(|args| !args.iter().any(is_written))
        .collect()
}

fn arguments_of<'a>(node: &'a mut Node, name: &str) -> Option<&'a mut Vec<Node>> {
    match &mut node.kind {
        Kind::Form { head, args } if head.text == name => Some(args),
        _ => None,
    }
}
