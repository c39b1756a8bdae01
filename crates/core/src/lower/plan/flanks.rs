//! All the custodial captures from an empty site as one move, as in Reversi.

use krida_board::{Direction, Site};

use super::custody::{Custody, Rays, Sides, Strides};
use crate::compile::Compiler;
use crate::engine::{
    Action, Bindings, Consequence, Draft, Machine, MoveKind, Piece, Random, SiteSet, Var, ones,
};
use crate::lower::lanes::{Builder, Lanes};
use crate::ludemes::build::Rule;
use crate::ludemes::moves::{Add, EachSite, Flank, Sequence, flip};
use crate::ludemes::{Bool, Int, LookAhead, Moves, Sites};

pub struct Flanks {
    /// They rule out most sites.
    lanes: Lanes,
    at_site: Rule<Moves>,
    reversal: Option<Reversal>,
    addition: Option<Addition>,
}

/// One piece that is put wherever it could capture.
struct Addition {
    piece: Piece,
    custody: Custody,
    strides: Strides,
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
                addition: None,
            });
        }
        None
    }

    /// If a piece is added only where it could capture so.
    #[inline(never)]
    pub fn of_addition(rule: &Rule<Moves>, add: &Add, m: &mut Machine) -> Option<Self> {
        if let Bool::LookAhead(LookAhead::CanMove(moves)) = &**add.to.condition.as_ref()?
            && let Moves::Flank(flank) = &**moves
            && let Int::Var(Var::To) = *flank.from
            && add.is_plain()
            && !(m.rules.has_stacks || m.equipment().has_large_pieces())
            && Compiler(m).sites(&add.ends) == Compiler(m).vacancies()
        {
            let (addition, mut add) = (Addition::of(add, flank, m), add.clone());
            add.ends = Sites::Left(Rule::var(Var::To));
            return Some(Self {
                lanes: lanes(flank, m)?,
                at_site: rule.with(Moves::Add(add.into())),
                reversal: None,
                addition,
            });
        }
        None
    }

    /// The piece, if each move is known to be just that one's addition.
    pub fn added(&self) -> Option<Piece> {
        Some(self.addition.as_ref()?.piece)
    }

    pub fn has_move(&self, m: &mut Machine) -> bool {
        match self.known_sites(m) {
            Some(open) => open != 0,
            None => self.candidates(m).iter().any(|site| self.is_open(site, m)),
        }
    }

    /// The sites that have a move, if each is known to be one addition there.
    pub fn open_sites(&self, m: &mut Machine) -> Option<SiteSet> {
        let Moves::Add(_) = *self.at_site else {
            return None;
        };
        let mut sites = m.equipment().no_sites();
        match self.known_sites(m) {
            Some(open) => sites.words_mut()[0] = open,
            None => sites.extend(self.candidates(m).iter().filter(|&it| self.is_open(it, m))),
        }
        Some(sites)
    }

    /// The same, if they can be had without the evaluator.
    #[inline]
    fn known_sites(&self, m: &Machine) -> Option<u64> {
        let Addition {
            custody, strides, ..
        } = self.addition.as_ref()?;
        Some(strides.open_sites(custody.sides(m)?) & m.state.sites_with(Piece::NONE).words()[0])
    }

    #[inline(always)]
    fn candidates(&self, m: &Machine) -> SiteSet {
        let mut sites = m.equipment().no_sites();
        self.lanes.add_origins(&m.state, &mut sites);
        sites
    }

    fn is_open(&self, site: Site, m: &mut Machine) -> bool {
        let at = Bindings::NONE.with(Var::Site, site).with(Var::To, site);
        self.at_site.has_move(None, m, at)
    }

    pub fn draw(&self, m: &mut Machine, random: &mut Random) -> Option<Draft> {
        let (mut untried, known) = (self.candidates(m), self.known_sites(m));
        let reversal = (self.reversal.as_ref()).and_then(|it| Some((it, it.custody.sides(m)?)));
        loop {
            let site = untried.choose_by_rank(random)?;
            let draft = match reversal {
                Some((reversal, sides)) => reversal.build(site, sides, m),
                None if known.is_some_and(|open| open >> site.0 & 1 == 0) => None,
                None => (self.at_site).only_move(m, EachSite::bind(Bindings::NONE, site)),
            };
            if draft.is_some() {
                return draft;
            }
            untried.remove(site);
        }
    }
}

impl Addition {
    fn of(add: &Add, flank: &Flank, m: &mut Machine) -> Option<Self> {
        let mut bare = add.clone();
        (bare.ends, bare.to.condition) = (Sites::Left(Rule::var(Var::To)), None);
        let (piece, _) = bare.fixed_at(Var::To, m)?;
        // `can Move` also goes by the meta rules.
        (bare.is_bare() && m.rules.filters.is_empty() && flank.takes_every_run(m)).then_some(())?;
        Some(Self {
            piece,
            custody: Custody::of(flank, m)?,
            strides: Strides::of(&m.equipment().board, flank.direction)?,
        })
    }
}

/// Flanking that adds a piece and flips the prey.
struct Reversal {
    direction: Direction,
    custody: Custody,
    rays: Rays,
    piece: Piece,
    state: i32,
    /// Outermost first.
    consequences: Vec<Consequence>,
}

impl Reversal {
    fn of(flank: &Flank, consequences: Vec<Consequence>, m: &mut Machine) -> Option<Self> {
        let (piece, state) = flank.addition_with_flips()?.fixed_at(Var::Site, m)?;
        Some(Self {
            direction: flank.direction,
            custody: Custody::of(flank, m)?,
            rays: Rays::of(&m.equipment().board, flank.direction)?,
            piece,
            state,
            consequences,
        })
    }

    /// The same move as the evaluator would build.
    #[inline(always)]
    fn build(&self, site: Site, sides: Sides, m: &mut Machine) -> Option<Draft> {
        let (board, start) = (&m.equipment().board, m.actions.len());
        let add = Action::Add {
            site,
            piece: self.piece,
            count: 1,
            state: self.state,
        };
        for index in ones(self.rays.closed(site, sides)?) {
            let ray = board.rays(site, self.direction).nth(index as usize)?;
            for &taken in ray.iter().take_while(|it| sides.prey >> it.0 & 1 != 0) {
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

/// The empty sites from which it may capture.
fn lanes(flank: &Flank, m: &Machine) -> Option<Lanes> {
    let (board, mut builder) = (&m.equipment().board, Builder::default());
    let rays = |from| (board.rays(from, flank.direction)).map(move |ray| (from, ray));
    builder.add_flanks(board.sites().flat_map(rays), flank.custody()?, m)?;
    Some(builder.finish(m))
}
