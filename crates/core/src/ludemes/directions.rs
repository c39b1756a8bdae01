//! Directions: absolute, or relative to the way that a piece faces.

use krida_board::{Board, Compass, Direction, Relation, Site, SiteKind};
use smallvec::SmallVec;

use super::direction_words::Way;
use super::families::{Bool, Int};
use crate::bind::{Table, Uses};
use crate::engine::{Bindings, Lot, Machine};
use crate::ludemes::build::{Args, Either, Family, Rule, Term};

/// The way that a piece faces, and its rotation.
type Stance = (Compass, u8);

pub enum Directions {
    Absolute(Vec<Direction>),
    /// Among the compass points that steps of the relation `of` take: anywhere, or at the site itself.
    Relative {
        ways: Vec<Way>,
        of: Relation,
        by_site: bool,
    },
    If(Rule<Bool>, Rule<Directions>, Rule<Directions>),
    Between(SiteKind, Rule<Int>, Rule<Int>),
    Random(Rule<Directions>, Rule<Int>),
    Union(Rule<Directions>, Rule<Directions>),
    Difference(Rule<Directions>, Rule<Directions>),
}

impl Directions {
    /// Its one direction, if that leads to the sites that touch, and so back again too.
    pub fn by_touch(&self) -> Option<Direction> {
        match self {
            Self::Absolute(ways) => match ways[..] {
                [way @ Direction::Relation(Relation::Orthogonal | Relation::Adjacent)] => Some(way),
                _ => None,
            },
            _ => None,
        }
    }

    /// The directions for whatever stands on `site`.
    #[inline]
    pub fn from(&self, site: Site, m: &mut Machine, at: Bindings) -> SmallVec<[Direction; 8]> {
        self.facing(m.facing(site), site, m, at)
    }

    pub fn facing(
        &self,
        facing: Compass,
        site: Site,
        m: &mut Machine,
        at: Bindings,
    ) -> SmallVec<[Direction; 8]> {
        self.turned((facing, m.state.at(site).rotation), site, m, at)
    }

    /// The directions for a piece that faces some way, and has been given a rotation.
    pub fn turned(
        &self,
        stance: Stance,
        site: Site,
        m: &mut Machine,
        at: Bindings,
    ) -> SmallVec<[Direction; 8]> {
        match self {
            Self::Absolute(directions) => SmallVec::from_slice(directions),
            Self::Relative { ways, of, by_site } => {
                let board = &m.equipment().board;
                let supported = if *by_site {
                    board.supported_at(site, *of)
                } else {
                    board.supported(*of)
                };
                // Each unit of rotation turns it to the next of those points.
                let turn = |facing, _| supported.clockwise_from(facing).unwrap_or(facing);
                let facing = (0..stance.1).fold(stance.0, turn);
                let mut directions = SmallVec::new();
                for &way in ways {
                    match way {
                        Way::Facing(way) => directions.extend(
                            way.resolve(facing, supported)
                                .iter()
                                .map(Direction::Compass),
                        ),
                        _ if *by_site => {
                            directions.extend(recalled(way, &board.bearings_at(site, *of), m))
                        }
                        _ => directions.extend(recalled(way, board.bearings(*of), m)),
                    }
                }
                directions
            }
            Self::If(condition, yes, no) => {
                if condition.holds(m, at) { yes } else { no }.turned(stance, site, m, at)
            }
            Self::Between(kind, from, to) => {
                let ends = [from.eval(m, at), to.eval(m, at)];
                let board = m.equipment().board.of_kind(*kind).into_iter();
                board
                    .flat_map(|board| leading(board, board.bearings(Relation::All), ends))
                    .collect()
            }
            Self::Random(ways, count) => {
                let (ways, count) = (ways.bearings(stance, site, m, at), count.eval(m, at));
                let mut distinct = SmallVec::new();
                add_new(&mut distinct, ways);
                m.choose_some(distinct.to_vec(), count, |left| Lot::numbered(left.len()))
                    .into()
            }
            Self::Union(a, b) => {
                let mut ways = a.bearings(stance, site, m, at);
                add_new(&mut ways, b.bearings(stance, site, m, at));
                ways
            }
            Self::Difference(a, b) => {
                let (mut ways, except) = (
                    a.bearings(stance, site, m, at),
                    b.bearings(stance, site, m, at),
                );
                ways.retain(|way| !except.contains(way));
                ways
            }
        }
    }

    /// The same, with each relation spelt out as the ways that its steps go from the site.
    fn bearings(
        &self,
        stance: Stance,
        site: Site,
        m: &mut Machine,
        at: Bindings,
    ) -> SmallVec<[Direction; 8]> {
        let mut ways = SmallVec::new();
        if !m.burn(1) {
            return ways;
        }
        for direction in self.turned(stance, site, m, at) {
            match direction {
                Direction::Relation(relation) => {
                    add_new(&mut ways, m.equipment().board.bearings_at(site, relation))
                }
                way => ways.push(way),
            }
        }
        ways
    }

    /// `SameDirection` or `OppositeDirection`, if they begin with one.
    pub fn echo(&self) -> Option<Way> {
        match self {
            Self::Relative { ways, .. } => ways
                .first()
                .copied()
                .filter(|way| !matches!(way, Way::Facing(_))),
            _ => None,
        }
    }

    fn relative(way: Way) -> Self {
        Self::Relative {
            ways: vec![way],
            of: Relation::Adjacent,
            by_site: false,
        }
    }
}

fn add_new(ways: &mut SmallVec<[Direction; 8]>, more: SmallVec<[Direction; 8]>) {
    for way in more {
        if !ways.contains(&way) {
            ways.push(way);
        }
    }
}

/// Those of `bearings` in which a ray leads from the site with one number to that with another.
#[inline]
pub fn leading(
    board: &Board,
    bearings: &[Direction],
    ends: [i32; 2],
) -> impl DoubleEndedIterator<Item = Direction> {
    board.leading(bearings, ends.map(|number| Site(number as u32)))
}

/// The first of `bearings` that the last move went, or that leads back.
fn recalled(way: Way, bearings: &[Direction], m: &Machine) -> Option<Direction> {
    let last = m.state.turn.last;
    leading(
        &m.equipment().board,
        bearings,
        way.orient([last.from, last.to]),
    )
    .next()
}

impl Rule<Directions> {
    pub fn forward() -> Self {
        Self::implied(Directions::relative(Way::default()), Uses::empty())
    }
}

impl Default for Directions {
    fn default() -> Self {
        Self::Absolute(vec![Direction::default()])
    }
}

impl Term for Directions {
    const NAME: &'static str = "directions";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        let absolute =
            Direction::words().map(|(word, direction)| (word, Self::Absolute(vec![direction])));
        absolute.chain(Way::words().map(|(word, way)| (word, Self::relative(way))))
    }

    fn uses(&self) -> Uses {
        self.echo().map_or(Uses::empty(), |way| way.uses())
    }
}

impl Family for Directions {}

impl Args<'_> {
    /// The next argument: optional directions, `Adjacent` by default.
    pub fn directions(&mut self) -> Rule<Directions> {
        self.slot::<Option<_>>("directions").unwrap_or_default()
    }

    /// The next argument: one optional absolute direction, `Adjacent` by default.
    pub fn direction(&mut self) -> Direction {
        self.slot::<Option<_>>("direction").unwrap_or_default()
    }
}

pub fn declare(table: &mut Table) {
    table.add(
        "directions",
        "Compass points, or relations such as `Orthogonal`.",
        |args| Directions::Absolute(args.slot::<Either<_, Vec<_>>>("directions").into_vec()),
    );
    table.add(
        "directions",
        "Directions from the way that the piece faces.",
        |args| {
            let ways: Option<Either<_, Vec<_>>> = args.slot("directions");
            Directions::Relative {
                ways: ways.map_or(vec![Way::default()], Either::into_vec),
                of: args.slot::<Option<_>>("of:").unwrap_or_default(),
                by_site: args.slot::<Option<_>>("bySite:").unwrap_or(false),
            }
        },
    );
    table.add(
        "directions",
        "The ways that lead straight from one site to another.",
        |args| {
            let kind = args.slot("kind");
            args.resolve(|scope| Ok(scope.equipment().board.of_kind(kind).map(drop)?));
            Directions::Between(kind, args.slot("from:"), args.slot("to:"))
        },
    );
    table.add(
        "union",
        "The ways from a site that are among either of two directions.",
        |args| Directions::Union(args.slot("a"), args.slot("b")),
    );
    table.add(
        "difference",
        "The ways from a site that are among some directions and not others.",
        |args| Directions::Difference(args.slot("directions"), args.slot("except")),
    );
    table.add("if", "Some directions or others.", |args| {
        Directions::If(args.slot("condition"), args.slot("then"), args.slot("else"))
    });
}
