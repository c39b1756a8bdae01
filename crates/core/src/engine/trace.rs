//! Which rules a move comes from.
//!
//! In the traced tier, each rule puts its tag among the actions of every move that it yields.
//! Games are still played in the fast tier, and a traced machine repeats their moves.

use std::collections::BTreeMap;

use krida_syntax::diagnostic::Diagnostic;
use krida_syntax::source::Origin;
use serde::{Deserialize, Serialize};

use super::{Action, Consequence, Draft, GO_ON, List, Machine, MoveKind, Register, Sink, State};

/// A rule, by its place in [`Trace::rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tag(pub u32);

/// What a written rule does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleKind {
    /// It yields moves or effects.
    Move,
    /// It ends the game.
    End,
    /// It changes the phase.
    Phase,
}

/// Empty but for its names, except in the traced tier.
#[derive(Default)]
pub struct Trace {
    pub rules: Vec<(RuleKind, Origin)>,
    /// What the other tiers call each consequence. They make one of those that say the same.
    pub consequences: Vec<Consequence>,
    /// The names of the variables, and of the lists of remembered values.
    pub variables: BTreeMap<Register, String>,
    pub lists: BTreeMap<List, String>,
}

impl Machine<'_> {
    /// Notes that a rule took effect, unless that is about to be undone.
    #[cold]
    pub fn fire(&mut self, tag: Tag) {
        if !self.is_looking_ahead() {
            self.fired.push(tag);
        }
    }

    /// Plays from `state` a move that another tier found there, and leaves in `fired` the rules
    /// that took effect. If several rules yield that move, they all did.
    pub fn retrace(
        &mut self,
        state: &State,
        draft: Draft,
        actions: &[Action],
    ) -> Result<(), Diagnostic> {
        self.fired.clear();
        self.actions.clear();
        self.state.clone_from(state);
        let twins = match draft.kind {
            MoveKind::ForcedPass => vec![self.forced_pass()],
            _ => self.twins(draft, actions)?,
        };
        if twins.is_empty() {
            let cause = "a move cannot be traced: the rules no longer yield the same moves";
            return Err(Diagnostic::error("no-move", cause));
        }
        let chance = self.chance.clone();
        twins.into_iter().try_for_each(|twin| {
            self.chance.clone_from(&chance);
            self.state.clone_from(state);
            self.play(twin)
        })
    }

    /// The innermost of the rules that yield a move which another tier found here, for each time
    /// that it is yielded.
    pub fn sources(&mut self, draft: Draft, actions: &[Action]) -> Result<Vec<Tag>, Diagnostic> {
        let twins = self.twins(draft, actions)?;
        // The tags among a move's own actions are those of its effects.
        let first_tag = |twin: &Draft| {
            let following = &self.actions[twin.own_end as usize..twin.end as usize];
            following.iter().find_map(|action| match *action {
                Action::Fire(tag) => Some(tag),
                _ => None,
            })
        };
        Ok(twins.iter().filter_map(first_tag).collect())
    }

    /// The legal moves that are the same as this one but for their tags.
    fn twins(&mut self, wanted: Draft, actions: &[Action]) -> Result<Vec<Draft>, Diagnostic> {
        let rules = self.rules;
        let untagged = |&action: &Action| match action {
            Action::Fire(_) | Action::Note(_) => None,
            Action::Then(own) => Some(Action::Then(rules.trace.consequences[own.0 as usize])),
            _ => Some(action),
        };
        let mut twins = Vec::new();
        let mut sift = |m: &mut Self, draft: Draft| {
            let own = m.actions[draft.actions()].iter().filter_map(untagged);
            if (draft.kind, draft.from, draft.to) == (wanted.kind, wanted.from, wanted.to)
                && own.eq(actions.iter().copied())
            {
                twins.push(draft);
                return m.keep(draft);
            }
            m.discard(draft);
            GO_ON
        };
        self.generate_play(&mut Sink::aimed(rules.equipment.site(wanted.to), &mut sift));
        self.finish(twins)
    }
}
