//! The legal moves of a position.

use krida_syntax::diagnostic::Diagnostic;

use super::{Action, Bindings, Draft, HistoryFlags, Machine, Sink};
use crate::lower::count_moves;
use crate::ludemes::Moves;

/// Distinct moves, in an order that depends on nothing but the moves themselves.
#[derive(Clone, Debug, Default)]
pub struct MoveList {
    drafts: Vec<Draft>,
    actions: Vec<Action>,
}

impl MoveList {
    pub fn len(&self) -> usize {
        self.drafts.len()
    }

    pub fn get(&self, index: usize) -> (Draft, &[Action]) {
        let draft = self.drafts[index];
        (draft, &self.actions[draft.actions()])
    }

    /// How many moves before this one are of its kind, and have its two sites.
    pub fn repeat_of(&self, index: usize) -> usize {
        let outline = |draft: &Draft| (draft.kind, draft.from, draft.to);
        let earlier = self.drafts[..index].iter().rev();
        (earlier.take_while(|&it| outline(it) == outline(&self.drafts[index]))).count()
    }

    /// As `clone_from`, in the buffers that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.drafts.clone_from(&other.drafts);
        self.actions.clone_from(&other.actions);
    }

    /// How many moves it holds, and how many actions.
    #[inline]
    pub fn size(&self) -> [usize; 2] {
        [self.drafts.len(), self.actions.len()]
    }

    /// Makes room for a list of this size.
    #[inline]
    pub fn reserve(&mut self, [moves, actions]: [usize; 2]) {
        self.drafts.reserve(moves.saturating_sub(self.drafts.len()));
        self.actions
            .reserve(actions.saturating_sub(self.actions.len()));
    }

    #[inline]
    pub fn drafts(&self) -> &[Draft] {
        &self.drafts
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Draft) -> bool) {
        self.drafts.retain(|&draft| keep(draft));
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Draft, &[Action])> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl<'g> Machine<'g> {
    /// Fills `list` with the mover's moves: none if the game is over, a pass if there is no other.
    pub fn list(&mut self, list: &mut MoveList) -> Result<(), Diagnostic> {
        let MoveList { drafts, actions } = list;
        drafts.clear();
        self.actions.clear();
        if !self.state.is_over() {
            self.generate_all(drafts);
        }
        self.finish(())?;
        std::mem::swap(actions, &mut self.actions);
        sort_distinct(drafts, actions);
        Ok(())
    }

    /// Takes a quick look at the rule of play, unless the game is over or that has to be evaluated just once.
    #[inline]
    pub(super) fn survey<T>(
        &mut self,
        take: impl FnOnce(&'g Moves, &mut Self) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let play = &self.rules.phase_of(&self.state, self.state.turn.mover).play;
        let taken = match self.state.is_over() || !play.is_pure() {
            true => None,
            false => self.enter(play, |m| take(play, m)).flatten(),
        };
        self.finish(taken)
    }

    /// How long the list of moves is. It is made, in `spare`, only if they cannot be counted without.
    pub fn count_moves(&mut self, spare: &mut MoveList) -> Result<usize, Diagnostic> {
        match self.survey(count_moves)? {
            Some(count) => Ok(count),
            None => self.list(spare).map(|()| spare.len()),
        }
    }

    /// Drops the repeats from some moves whose actions are in the buffer.
    pub fn keep_distinct(&mut self, drafts: &mut Vec<Draft>) {
        drafts.iter().for_each(|&draft| self.settle(draft));
        sort_distinct(drafts, &self.actions);
    }

    /// Writes a move as it is listed, so that like ones are equal.
    #[inline]
    pub fn settle(&mut self, draft: Draft) {
        if self.rules.has_stacks && !self.rules.history_flags.contains(HistoryFlags::LEVELS) {
            self.settle_level(draft);
        }
    }

    /// Appends every move as often as the rules yield it, or else a forced pass.
    pub fn generate_all(&mut self, drafts: &mut Vec<Draft>) {
        let mut keep = |m: &mut Self, draft: Draft| {
            drafts.push(draft);
            m.keep(draft)
        };
        self.generate_play(&mut Sink::new(&mut keep));
        if drafts.is_empty() {
            drafts.push(self.forced_pass());
        }
    }

    /// Hands the mover's moves to a sink. Chance decides as it did in any earlier listing of this state.
    pub fn generate_play(&mut self, sink: &mut Sink<'_, 'g>) {
        let play = &self.rules.phase_of(&self.state, self.state.turn.mover).play;
        let generate = |m: &mut Self, sink: &mut Sink<'_, 'g>| {
            m.listing(|m| m.enter(play, |m| play.generate(m, Bindings::NONE, sink)));
        };
        if !self.rules.has_stacks || self.rules.history_flags.contains(HistoryFlags::LEVELS) {
            return generate(self, sink);
        }
        let target = sink.target;
        let mut settle = |m: &mut Self, draft| {
            m.settle_level(draft);
            sink.accept(m, draft)
        };
        generate(self, &mut Sink::aimed(target, &mut settle));
    }

    /// Puts a move of a list that was made in this position into the machine's buffer.
    #[inline]
    pub fn take_up(&mut self, (draft, actions): (Draft, &[Action])) -> Draft {
        self.actions.clear();
        self.actions.extend_from_slice(actions);
        draft.moved_to(0)
    }

    /// Plays such a move.
    pub fn play_listed(&mut self, listed: (Draft, &[Action])) -> Result<(), Diagnostic> {
        let draft = self.take_up(listed);
        self.play(draft)
    }
}

#[inline]
fn sort_distinct(drafts: &mut Vec<Draft>, actions: &[Action]) {
    let sites = |draft: &Draft| {
        let [from, to] = [draft.from, draft.to].map(|site| u64::from((site ^ i32::MIN) as u32));
        (draft.is_pass(), from << 32 | to)
    };
    let deeds = |draft: &Draft| (draft.kind, &actions[draft.actions()]);
    // Rules often yield their moves in order, and each on sites of its own.
    if !drafts.is_sorted_by(|a, b| sites(a) < sites(b)) {
        drafts.sort_unstable_by(|a, b| {
            sites(a)
                .cmp(&sites(b))
                .then_with(|| deeds(a).cmp(&deeds(b)))
        });
        drafts.dedup_by(|a, b| sites(a) == sites(b) && deeds(a) == deeds(b));
    }
}
