//! Everything that changes during a game.

use krida_board::Site;

use super::lists::Entry;
use super::planes::Bits;
use super::seen::Seen;
use super::site_set::sites_of_words;
use super::{
    Attribute, Ending, Luck, Mark, OFF, Piece, Plane, Player, PlayerSet, Register, Rules, SiteSet,
};

/// What stands on a site. An empty site can keep a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub piece: Piece,
    pub owner: Player,
    pub rotation: u8,
    pub count: i32,
    pub state: i32,
    pub value: i32,
}

impl Contents {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.piece == Piece::NONE
    }

    /// Whether it is empty, and has no state or the like either.
    #[inline(always)]
    pub fn is_blank(&self) -> bool {
        let small = self.piece.0 | u16::from(self.owner.0 | self.rotation);
        i32::from(small) | self.count | self.state | self.value == 0
    }

    #[inline(always)]
    pub fn set(&mut self, attribute: Attribute, number: i32) {
        match attribute {
            Attribute::State => self.state = number,
            Attribute::Value => self.value = number,
            Attribute::Count => self.count = number,
            Attribute::Rotation => self.rotation = number as u8,
        }
    }
}

/// The part of the state that is small enough to be copied whole for a look-ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub mover: Player,
    pub next: Player,
    /// Who made the previous move, which may be the mover.
    pub prev: Player,
    /// Who has not yet won or lost.
    pub active: PlayerSet,
    /// Who had no move when last asked.
    pub stalemated: PlayerSet,
    /// How many players have won so far.
    pub winners: u8,
    pub ending: Option<Ending>,
    pub last: LastMove,
    pub moves: u32,
    /// Counts from 1. A turn is a run of moves by one player.
    pub turns: u32,
    pub moves_this_turn: u32,
    /// Whether this turn began with a pass, and is short enough to count as one.
    pub is_passing: bool,
    /// How many passing turns came just before this one.
    pub passing_turns: u8,
    /// What the rules do not count: the earlier games of a match, and all but one choice of each round.
    pub earlier_moves: u32,
    pub earlier_turns: u32,
}

impl Turn {
    /// How many moves have been played since the start.
    #[inline]
    pub fn all_moves(&self) -> u32 {
        self.moves.saturating_add(self.earlier_moves)
    }

    pub fn all_turns(&self) -> u32 {
        self.turns.saturating_add(self.earlier_turns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastMove {
    pub from: i32,
    pub to: i32,
    pub was_pass: bool,
}

impl Default for LastMove {
    fn default() -> Self {
        Self {
            from: OFF,
            to: OFF,
            was_pass: false,
        }
    }
}

/// A position, without the moves that led to it. It is a few flat buffers, so it is cheap to copy.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct State {
    pub turn: Turn,
    pub(super) sites: Vec<Contents>,
    pub(super) registers: Vec<i32>,
    pub(super) pending: Vec<i32>,
    pub(super) entries: Vec<Entry>,
    pub(super) seen: Seen,
    /// The pieces beneath the top of each site, from the bottom. A game without stacks has no rows.
    pub(super) covered: Vec<Vec<Contents>>,
    /// How many those are in all.
    pub(super) buried: usize,
    /// In order.
    pub(super) marks: Vec<(Mark, i32)>,
    /// It is no part of the journal: what is drawn in a look-ahead stays drawn.
    pub luck: Luck,
    /// A set of sites for each of the lowest states, for each owner and for each piece. The setters
    /// keep them true.
    pub(super) planes: Vec<u64>,
    /// How many pieces each owner has, in hand too.
    pub(super) totals: [i64; Player::MOST as usize + 2],
    /// The words in one plane, and where the pieces' planes begin.
    pub(super) stride: usize,
    pub(super) first_piece_plane: usize,
}

impl State {
    /// How many states, from 0 up, have a set of their sites.
    pub const STATES: usize = 3;

    /// An empty board, before any start rule.
    pub fn new(rules: &Rules) -> Self {
        let equipment = &rules.equipment;
        let everywhere = equipment.set_of(equipment.all_sites());
        let stride = everywhere.words().len();
        let first_piece_plane = Self::STATES + equipment.all_owners().count();
        let mut planes = vec![0; stride * (first_piece_plane + 1 + equipment.pieces().len())];
        planes[first_piece_plane * stride..][..stride].copy_from_slice(everywhere.words());
        planes[..stride].copy_from_slice(everywhere.words());
        let active = PlayerSet::first(equipment.players);
        let (mover, next) = (Player::FIRST, active.after(Player::FIRST));
        let mut state = Self {
            turn: Turn {
                mover,
                next,
                active,
                turns: 1,
                ..Turn::default()
            },
            sites: vec![Contents::default(); equipment.capacity],
            registers: vec![OFF; Register::named(rules.variables, equipment.players).index()],
            covered: vec![Vec::new(); usize::from(rules.has_stacks) * equipment.capacity],
            planes,
            stride,
            first_piece_plane,
            ..Self::default()
        };
        for owner in equipment.all_owners() {
            let zeroed = [
                Register::score,
                Register::phase,
                Register::double_rank,
                Register::amount,
                Register::match_score,
            ];
            zeroed
                .into_iter()
                .for_each(|register| _ = state.set(register(owner), 0));
            state.set(Register::team(owner), owner.into());
            state.set(Register::seat(owner), owner.into());
        }
        for register in [Register::POT, Register::SUBGAME, Register::GAMES_PLAYED] {
            state.set(register, 0);
        }
        state.set(Register::LEADER, mover.into());
        for ((site, faces), die) in equipment.all_dice().zip(equipment.pieces()) {
            state.put(
                site,
                Contents {
                    value: faces[0],
                    ..equipment.one(die)
                },
            );
        }
        state
    }

    #[inline]
    pub fn at(&self, site: Site) -> &Contents {
        &self.sites[site.index()]
    }

    /// The words of some sites that were empty in every position that has been seen.
    pub fn unused_sites(&self) -> &[u64] {
        &self.seen.unused
    }

    pub(super) fn see(&mut self, hash: i64) {
        let empty = &self.planes[self.first_piece_plane * self.stride..];
        (self.seen.unused.iter_mut().zip(empty)).for_each(|(unused, empty)| *unused &= empty);
        self.seen.push(hash);
    }

    /// What is on every site, in order.
    #[inline]
    pub fn sites(&self) -> &[Contents] {
        &self.sites
    }

    #[inline]
    pub fn get(&self, register: Register) -> i32 {
        self.registers[register.index()]
    }

    pub fn pending(&self) -> &[i32] {
        &self.pending
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Where `piece` stands uncovered. For [`Piece::NONE`] these are the empty sites, hands included.
    #[inline]
    pub fn sites_with(&self, piece: Piece) -> SiteSet<&[u64]> {
        self.plane(self.first_piece_plane + piece.index())
    }

    /// Where the pieces of `owner` stand.
    #[inline]
    pub fn sites_of(&self, owner: Player) -> SiteSet<&[u64]> {
        self.plane(Self::STATES + owner.index())
    }

    /// The sites that have a state, if it is among the lowest.
    #[inline]
    pub fn sites_in_state(&self, state: i32) -> Option<SiteSet<&[u64]>> {
        ((state as usize) < Self::STATES).then(|| self.plane(state as usize))
    }

    /// The sites whose state is not 0.
    #[inline]
    pub fn sites_with_states(&self) -> impl Iterator<Item = Site> {
        let others = sites_of_words(self.planes[..self.stride].iter().map(|word| !word));
        others.take_while(|site| site.index() < self.sites.len())
    }

    #[inline]
    pub fn sites_in(&self, plane: Plane) -> SiteSet<&[u64]> {
        self.plane(self.number_of(plane))
    }

    #[inline(always)]
    fn number_of(&self, plane: Plane) -> usize {
        match plane {
            Plane::State(state) => state,
            Plane::Owner(owner) => Self::STATES + owner.index(),
            Plane::Piece(piece) => self.first_piece_plane + piece.index(),
        }
    }

    #[inline]
    pub fn words_in_a_set(&self) -> usize {
        self.stride
    }

    /// The words of all those sets, end to end.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.planes
    }

    #[inline]
    pub fn total(&self, owner: Player) -> i64 {
        self.totals[owner.index()]
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.turn.ending.is_some()
    }

    /// Replaces what is on a site, and returns it.
    #[inline]
    pub(super) fn put(&mut self, site: Site, new: Contents) -> Contents {
        let old = std::mem::replace(&mut self.sites[site.index()], new);
        self.totals[old.owner.index()] -= i64::from(old.count);
        self.totals[new.owner.index()] += i64::from(new.count);
        let mut bits = self.bits_of(site);
        bits.toggle(&old);
        bits.toggle(&new);
        bits.restate(old.state, new.state);
        old
    }

    /// Puts one piece, with no state, on a blank site.
    #[inline(always)]
    pub(super) fn fill(&mut self, site: Site, one: Contents) {
        self.sites[site.index()] = one;
        self.totals[one.owner.index()] += 1;
        self.bits_of(site).exchange(&one);
    }

    /// Puts such a piece on each of some empty sites, which keep their states.
    #[inline(always)]
    pub(super) fn fill_all<'s>(&mut self, sites: impl Iterator<Item = &'s Site>, one: Contents) {
        let planes = [
            Plane::Piece(Piece::NONE),
            Plane::Piece(one.piece),
            Plane::Owner(one.owner),
        ];
        let [empty, own, owned] = planes.map(|plane| self.stride * self.number_of(plane));
        let (words, all, mut added) = (&mut self.planes[..], &mut self.sites[..], 0);
        for site in sites {
            let contents = &mut all[site.index()];
            (contents.piece, contents.owner, contents.count) = (one.piece, one.owner, 1);
            words[own + site.index() / 64] |= 1 << (site.0 % 64);
            added += 1;
        }
        for word in 0..self.stride {
            words[empty + word] &= !words[own + word];
            words[owned + word] |= words[own + word];
        }
        self.totals[one.owner.index()] += added;
    }

    /// Takes one piece to a blank site, which is all that most moves do.
    #[inline(always)]
    pub(super) fn relocate(&mut self, from: Site, to: Site) {
        let sites = &mut self.sites[..];
        let moving = std::mem::take(&mut sites[from.index()]);
        sites[to.index()] = moving;
        let mut bits = self.bits_of(from);
        if from.0 / 64 == to.0 / 64 {
            bits.mask ^= 1 << (to.0 % 64);
        } else {
            bits.exchange(&moving);
            bits = self.bits_of(to);
        }
        bits.exchange(&moving);
    }

    #[inline(always)]
    fn bits_of(&mut self, site: Site) -> Bits<'_> {
        Bits {
            words: &mut self.planes[site.index() / 64..],
            mask: 1 << (site.0 % 64),
            stride: self.stride,
            first_piece_plane: self.first_piece_plane,
        }
    }

    /// Changes anything but the piece and its count. Returns what was there.
    #[inline(always)]
    pub(super) fn relabel(&mut self, site: Site, change: impl FnOnce(&mut Contents)) -> Contents {
        let contents = &mut self.sites[site.index()];
        let old = *contents;
        change(contents);
        let state = contents.state;
        self.bits_of(site).restate(old.state, state);
        old
    }

    #[inline]
    pub(super) fn set(&mut self, register: Register, value: i32) -> i32 {
        std::mem::replace(&mut self.registers[register.index()], value)
    }

    pub(super) fn pending_mut(&mut self) -> &mut Vec<i32> {
        &mut self.pending
    }

    #[inline]
    fn plane(&self, index: usize) -> SiteSet<&[u64]> {
        SiteSet::borrowed(&self.planes[index * self.stride..][..self.stride])
    }
}

// Written out so that `clone_from` reuses the buffers, which the derived one would not.
impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            turn,
            sites,
            registers,
            pending,
            entries,
            seen,
            covered,
            buried,
            marks,
            luck,
            planes,
            totals,
            stride,
            first_piece_plane,
        } = source;
        (self.turn, self.totals, self.buried) = (*turn, *totals, *buried);
        (self.stride, self.first_piece_plane) = (*stride, *first_piece_plane);
        self.sites.clone_from(sites);
        self.registers.clone_from(registers);
        self.pending.clone_from(pending);
        self.entries.clone_from(entries);
        self.seen.clone_from(seen);
        self.covered.clone_from(covered);
        self.marks.clone_from(marks);
        self.luck.throw.clone_from(&luck.throw);
        self.luck.choices.clone_from(&luck.choices);
        self.planes.clone_from(planes);
    }
}
