//! The last version of the rules that loaded, and the moves last played under them.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use krida_authoring::lint::{self, Depth};
use krida_core::ludemes::Opening;
use krida_game::moves::read_throw;
use krida_game::record::Record;
use krida_game::{Game, Reading};
use krida_syntax::diagnostic::{Diagnostic, Error, Result};

use super::seal;
use crate::session::Session;

pub type Throws = BTreeMap<usize, String>;

/// What the page has chosen of a description.
#[derive(Clone, Default, PartialEq)]
pub struct Choice {
    pub options: Vec<String>,
    pub opening: Option<Opening>,
}

pub struct LiveRules {
    edition: Edition,
    /// The text that counts in place of the files, if one was given, and how many have been.
    edited: Option<Reading>,
    edits: usize,
    /// Every file that the description has been read from.
    files: BTreeSet<PathBuf>,
    /// The version and the choice that were last asked for, and why they did not load.
    tried: (String, Choice),
    load_error: Option<Error>,
    /// How the rules failed in the first move that could not be played.
    play_error: Option<Error>,
}

/// One reading of one version of the description.
struct Edition {
    /// With no option chosen.
    description: Reading,
    session: Session,
    /// What its throws are drawn from, once a page has asked for a game.
    seed: Option<u64>,
    /// Its moves, as the page wrote them.
    followed: Vec<String>,
    throws: Throws,
    warnings: Vec<Diagnostic>,
}

impl Edition {
    /// `like` gives the throws.
    fn load(description: &Reading, choice: &Choice, like: &Session) -> Result<Self> {
        let mut chosen = (choice.options.iter()).fold(description.clone(), Reading::option);
        if let Some(opening) = choice.opening.clone() {
            chosen = chosen.with_loader(|loader| loader.with_opening(opening));
        }
        let (game, text) = (chosen.load()?, &chosen.document().source.text);
        // Only a file can be mended. The game loads, so even an error in its evidence only warns.
        let lints = |path| lint::examine_text(path, text, chosen.own_loader(), Depth::Reading);
        let findings = chosen.path().map(lints).into_iter().flatten();
        Ok(Self {
            warnings: findings.map(Diagnostic::tolerated).collect(),
            ..Self::of(description.clone(), like.anew(&game)?)
        })
    }

    fn of(description: Reading, session: Session) -> Self {
        Self {
            description,
            session,
            throws: Throws::new(),
            warnings: Vec::new(),
            seed: None,
            followed: Vec::new(),
        }
    }

    /// Another line is played from the start, so that chance falls the same way each time.
    fn follow(&mut self, moves: &[String], throws: &Throws, seed: u64) -> Result<()> {
        let record = &mut self.session.record;
        if self.seed != Some(seed) || !moves.starts_with(&self.followed) || self.throws != *throws {
            record.restart(seed)?;
            self.followed.clear();
            (self.seed, self.throws) = (Some(seed), throws.clone());
            state_throw(record, throws);
        }
        for text in &moves[record.played().len()..] {
            let Some(chosen) = seal::opened(text, record.position(), seed) else {
                break;
            };
            record.play(chosen)?;
            self.followed.push(text.clone());
            state_throw(record, throws);
        }
        Ok(())
    }
}

/// One that the rules no longer allow is left to chance.
fn state_throw(record: &mut Record, throws: &Throws) {
    let stated = throws.get(&record.played().len());
    if let Some(Ok(outcome)) = stated.map(|it| read_throw(it, record.position())) {
        record.settle_for_now(outcome);
    }
}

impl LiveRules {
    pub fn new(session: &Session) -> Result<Self> {
        let game = session.game();
        Ok(Self {
            // The first question loads it again, and finds its warnings.
            edition: Edition::of(game.reading().clone().with_defaults(), session.anew(game)?),
            edited: None,
            edits: 0,
            files: game.files().iter().cloned().collect(),
            tried: Default::default(),
            load_error: None,
            play_error: None,
        })
    }

    pub fn edit(&mut self, description: Reading) {
        (self.edited, self.edits) = (Some(description), self.edits + 1);
    }

    /// A hash of what the files hold. Unlike their dates, that is right however an editor saves.
    pub fn version(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.edits.hash(&mut hasher);
        let files = self.edition.description.own_loader().storage();
        for path in self.files.iter().filter(|path| files.has(path)) {
            files.read(path).ok().hash(&mut hasher);
        }
        format!("{:016x}", hasher.finish())
    }

    /// Loads the description again if it has changed, or the choice has.
    pub fn refresh(&mut self, choice: Choice) {
        let wanted = (self.version(), choice.clone());
        if self.tried == wanted {
            return;
        }
        let is_other_choice = self.tried.1 != choice;
        self.tried = wanted;
        let known = self.edition.description.clone();
        let latest =
            (self.edited.clone()).map_or_else(|| known.own_loader().find(known.name()), Ok);
        self.load_error = latest.and_then(|latest| self.load(&latest, &choice)).err();
        if self.load_error.is_some() && is_other_choice {
            _ = self.load(&known, &choice);
        }
        // The fault may be in a base that no good version has had.
        let errors = self.load_error.iter().flat_map(Error::diagnostics);
        let faulty = errors.filter_map(|error| Some(PathBuf::from(error.location()?.file)));
        let files = self.edition.session.game().files().iter().cloned();
        self.files.extend(files.chain(faulty));
    }

    /// Options that the description no longer offers are left out.
    fn load(&mut self, description: &Reading, choice: &Choice) -> Result<()> {
        let like = &self.edition.session;
        let is_lapsed = |error: &Error| error.first().code() == "unknown-choice";
        self.edition = match Edition::load(description, choice, like) {
            Err(error) if is_lapsed(&error) => {
                let mut offered = choice.clone();
                (offered.options).retain(|it| description.clone().option(it).options().is_ok());
                Edition::load(description, &offered, like)?
            }
            loaded => loaded?,
        };
        Ok(())
    }

    /// Plays as many of the moves as are legal, and says how many that is.
    pub fn follow(&mut self, moves: &[String], throws: &Throws, seed: u64) -> usize {
        self.play_error = self.edition.follow(moves, throws, seed).err();
        self.session().moves_played()
    }

    pub fn session(&self) -> &Session {
        &self.edition.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.edition.session
    }

    /// The version that was last asked for. Unless it [`Self::is_stale`], it is the one in play.
    pub fn version_tried(&self) -> &str {
        &self.tried.0
    }

    pub fn is_stale(&self) -> bool {
        self.load_error.is_some()
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_loading = match &self.load_error {
            Some(error) => error.diagnostics(),
            None => &self.edition.warnings,
        };
        (self.play_error.iter().flat_map(Error::diagnostics)).chain(of_loading)
    }
}

/// The choices that were asked for. The others follow the description's defaults as they change.
pub fn named_choices(game: &Game) -> Vec<String> {
    let named = game.options().iter().filter(|option| option.is_named);
    named.map(|option| option.choice()).collect()
}
