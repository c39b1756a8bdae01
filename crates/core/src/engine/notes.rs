//! Messages that the rules give to the players. They are worked out only for a machine that listens.

use super::{Machine, Player, PlayerSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The player whom the text is said of, as in "has moved".
    pub subject: Option<Player>,
    pub text: String,
    /// Who may read it.
    pub readers: PlayerSet,
}

#[derive(Default)]
pub struct Notebook {
    /// Those of every move that has been generated. An action names one by its place here.
    pub drafted: Vec<Note>,
    /// Those of the moves that were made, each once.
    pub given: Vec<Note>,
}

impl Machine<'_> {
    #[cold]
    pub(super) fn give_note(&mut self, index: u32) {
        if !self.is_looking_ahead()
            && let Some(Notebook { drafted, given }) = self.notebook.as_deref_mut()
            && let Some(note) = drafted.get(index as usize)
            && !given.contains(note)
        {
            given.push(note.clone());
        }
    }
}
