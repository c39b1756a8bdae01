//! All the custodial captures from an empty site as one move, as in Reversi.

use krida_board::{Direction, Site};

use crate::compile::{Compiler, Test};
use crate::engine::{
    Action, Bindings, Consequence, Draft, Machine, MoveKind, Piece, Plane, Random, SiteSet, State,
    Var, ones,
};
use crate::lower::lanes::{Builder, Lanes};
use crate::lower::rays::is_rising;
use crate::ludemes::build::Rule;
use crate::ludemes::moves::{Add, EachSite, Flank, Sequence, flip};
use crate::ludemes::{Bool, Field, Int, LookAhead, Moves, Sites};

const MOST_RAYS: usize = 8;

pub struct Flanks {
    /// They rule out most sites.
    lanes: Lanes,
    at_site: Rule<Moves>,
    reversal: Option<Reversal>,
}

impl Flanks {
    pub fn of(each: &EachSite, m: &mut Machine) -> Option<Self> {
        let (mut moves, mut consequences) = (&each.moves, Vec::new());
        while let Moves::Then(inner, then) = &**moves {
            consequences.push(*then);
            moves = inner;
        }
        if Compiler(m).set(&each.region) == Compiler(m).vacancies()
            && let Moves::Sequence(Sequence::Merged(merged)) = &**moves
            && let Moves::Flank(flank) = &**merged
            && let Int::Var(Var::Site | Var::To) = *flank.from
        {
            return Some(Self {
                lanes: lanes(flank, m)?,
                at_site: each.moves.clone(),
                reversal: Reversal::of(flank, consequences, m),
            });
        }
        None
    }

    #[inline(never)]
    /// If a piece is added only where it could capture so.
    pub fn of_addition(rule: &Rule<Moves>, add: &Add, m: &mut Machine) -> Option<Self> {
        if let Bool::LookAhead(LookAhead::CanMove(moves)) = &**add.to.condition.as_ref()?
            && let Moves::Flank(flank) = &**moves
            && let Int::Var(Var::To) = *flank.from
            && add.is_plain()
            && !(m.rules.has_stacks || m.equipment().has_large_pieces())
            && Compiler(m).sites(&add.ends) == Compiler(m).vacancies()
        {
            let mut add = add.clone();
            add.ends = Sites::Left(Rule::var(Var::To));
            return Some(Self {
                lanes: lanes(flank, m)?,
                at_site: rule.with(Moves::Add(add.into())),
                reversal: None,
            });
        }
        None
    }

    pub fn has_move(&self, m: &mut Machine) -> bool {
        let mut sites = m.equipment().no_sites();
        self.lanes.add_origins(&m.state, &mut sites);
        sites.iter().any(|site| self.is_open(site, m))
    }

    /// The sites that have a move, if each is known to be one addition there.
    pub fn open_sites(&self, m: &mut Machine) -> Option<SiteSet> {
        let Moves::Add(_) = *self.at_site else {
            return None;
        };
        let (equipment, mut sites) = (m.equipment(), m.equipment().no_sites());
        self.lanes.add_origins(&m.state, &mut sites);
        Some(equipment.set_of(sites.iter().filter(|&site| self.is_open(site, m))))
    }

    fn is_open(&self, site: Site, m: &mut Machine) -> bool {
        let at = Bindings::NONE.with(Var::Site, site).with(Var::To, site);
        self.at_site.has_move(None, m, at)
    }

    pub fn draw(&self, m: &mut Machine, random: &mut Random) -> Option<Draft> {
        let mut untried = m.equipment().no_sites();
        self.lanes.add_origins(&m.state, &mut untried);
        let reversal = (self.reversal.as_ref()).and_then(|it| Some((it, it.sides(m)?)));
        loop {
            let site = untried.choose_by_rank(random)?;
            let draft = match reversal {
                Some((reversal, sides)) => reversal.build(site, sides, m),
                None => (self.at_site).only_move(m, EachSite::bind(Bindings::NONE, site)),
            };
            if draft.is_some() {
                return draft;
            }
            untried.remove(site);
        }
    }
}

/// Flanking that adds a piece and flips the prey, on a board of up to 64 sites.
struct Reversal {
    direction: Direction,
    /// By site, in the board's order.
    rays: Vec<[Ray; MOST_RAYS]>,
    /// The state's words that have the prey, and those that have the friends.
    sides: [Vec<usize>; 2],
    piece: Piece,
    state: i32,
    /// Outermost first.
    consequences: Vec<Consequence>,
}

/// Its sites are in one of the first two, as their numbers rise or fall.
#[derive(Clone, Copy, Default)]
struct Ray {
    rising: u64,
    falling: u64,
    first: u64,
}

impl Reversal {
    fn of(flank: &Flank, consequences: Vec<Consequence>, m: &mut Machine) -> Option<Self> {
        let (board, add) = (&m.equipment().board, flank.addition_with_flips()?);
        (board.len() <= 64).then_some(())?;
        let (piece, state) = add.fixed_at(Var::Site, m)?;
        let mut rays = vec![[Ray::default(); MOST_RAYS]; board.len()];
        for from in board.sites() {
            for (index, sites) in board.rays(from, flank.direction).enumerate() {
                *rays[from.index()].get_mut(index)? = Ray::new(from, sites)?;
            }
        }
        let [prey, friends] = flank.custody()?.map(|(test, _)| words_where(test, m));
        Some(Self {
            direction: flank.direction,
            rays,
            sides: [prey?, friends?],
            piece,
            state,
            consequences,
        })
    }

    /// The prey and the friends, unless some site is in a state that has no set.
    #[inline(always)]
    fn sides(&self, m: &Machine) -> Option<[u64; 2]> {
        let words = m.state.words();
        let known = (words
            .iter()
            .step_by(m.state.words_in_a_set())
            .take(State::STATES))
        .fold(0, |all, it| all | it);
        (m.equipment().on_board.words()[0] & !known == 0).then_some(())?;
        let union = |side: &[usize]| side.iter().fold(0, |all, &it| all | words[it]);
        let prey = union(&self.sides[0]);
        Some([prey, union(&self.sides[1]) & !prey])
    }

    /// The same move as the evaluator would build.
    #[inline(always)]
    fn build(&self, site: Site, [prey, friends]: [u64; 2], m: &mut Machine) -> Option<Draft> {
        let rays = self.rays.get(site.index())?.iter().zip(0..);
        let closed = rays.fold(0, |closed, (ray, index)| {
            closed | u64::from(ray.is_closed(prey, friends)) << index
        });
        let (board, start) = (&m.equipment().board, m.actions.len());
        let add = Action::Add {
            site,
            piece: self.piece,
            count: 1,
            state: self.state,
        };
        for index in ones(closed) {
            let ray = board.rays(site, self.direction).nth(index as usize)?;
            for &taken in ray.iter().take_while(|it| prey >> it.0 & 1 != 0) {
                m.actions.push(add);
                if flip(taken, m).is_none() {
                    m.actions.pop();
                }
            }
        }
        (m.actions.len() > start).then_some(())?;
        let draft = m.draft(start, MoveKind::Add(self.piece), site, site);
        Some(m.followed_by_all(draft, &self.consequences))
    }
}

impl Ray {
    fn new(from: Site, sites: &[Site]) -> Option<Self> {
        let mask = |sites: &[Site]| sites.iter().fold(0, |mask, it| mask | 1 << it.0);
        let (rising, falling) = match is_rising(from, sites)? {
            true => (mask(sites), 0),
            false => (0, mask(sites)),
        };
        Some(Self {
            rising,
            falling,
            first: mask(sites.get(..1)?),
        })
    }

    /// Whether it begins with prey, and the nearest site that has none has a friend.
    #[inline(always)]
    fn is_closed(&self, prey: u64, friends: u64) -> bool {
        let stops = self.rising & !prey;
        let is_closed_above = stops & stops.wrapping_neg() & friends != 0;
        let is_closed_below = self.falling & friends > self.falling & !(prey | friends);
        (self.first & prey != 0) & (is_closed_above | is_closed_below)
    }
}

/// Those of the state's words that together have the sites of which a table holds.
fn words_where(test: &Bool, m: &Machine) -> Option<Vec<usize>> {
    let Test::Has(table) = test.code()? else {
        return None;
    };
    let planes: Vec<_> = match table.field {
        Field::State => (0..State::STATES).map(Plane::State).collect(),
        Field::Piece => (std::iter::once(Piece::NONE).chain(m.equipment().pieces()))
            .map(Plane::Piece)
            .collect(),
        _ => return None,
    };
    let holds = |&(_, number): &(Plane, i32)| table.entry(m.state.turn.mover, number) == Some(true);
    let chosen = planes.into_iter().zip(0..).filter(holds);
    Some(
        chosen
            .map(|(it, _)| m.equipment().first_word_of(it))
            .collect(),
    )
}

/// The empty sites from which it may capture.
fn lanes(flank: &Flank, m: &Machine) -> Option<Lanes> {
    let (board, mut builder) = (&m.equipment().board, Builder::default());
    let rays = |from| (board.rays(from, flank.direction)).map(move |ray| (from, ray));
    builder.add_flanks(board.sites().flat_map(rays), flank.custody()?, m)?;
    Some(builder.finish(m))
}
