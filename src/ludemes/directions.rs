//! Directions: absolute, or relative to the way that a piece faces.

use smallvec::SmallVec;

use super::families::{Bool, Int};
use crate::bind::{Args, Either, Family, Rule, Table, Term, Uses};
use crate::board::{Compass, Direction, Relation, Relative, Site, SiteKind, Stride};
use crate::engine::{Bindings, Machine};

pub enum Directions {
    Absolute(Vec<Direction>),
    /// Among the compass points that steps of the relation `of` take: anywhere, or at the site itself.
    Relative {
        ways: Vec<Relative>,
        of: Relation,
        by_site: bool,
    },
    If(Rule<Bool>, Rule<Directions>, Rule<Directions>),
}

impl Directions {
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
        match self {
            Self::Absolute(directions) => SmallVec::from_slice(directions),
            Self::Relative { ways, of, by_site } => {
                let board = &m.equipment().board;
                let supported = if *by_site {
                    board.supported_at(site, *of)
                } else {
                    board.supported(*of)
                };
                let points = ways
                    .iter()
                    .flat_map(|way| way.resolve(facing, supported).iter());
                points.map(Direction::Compass).collect()
            }
            Self::If(condition, yes, no) => {
                if condition.holds(m, at) { yes } else { no }.facing(facing, site, m, at)
            }
        }
    }

    fn relative(way: Relative) -> Self {
        Self::Relative {
            ways: vec![way],
            of: Relation::Adjacent,
            by_site: false,
        }
    }
}

impl Rule<Directions> {
    pub fn forward() -> Self {
        Self::implied(Directions::relative(Relative::Forward), Uses::empty())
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
        absolute.chain(Relative::words().map(|(word, way)| (word, Self::relative(way))))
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

impl Default for Direction {
    fn default() -> Self {
        Self::Relation(Relation::Adjacent)
    }
}

impl Term for Direction {
    const NAME: &'static str = "direction";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        let points = Compass::words().map(|(word, point)| (word, Self::Compass(point)));
        points.chain(Relation::words().map(|(word, relation)| (word, Self::Relation(relation))))
    }
}

impl Term for Compass {
    const NAME: &'static str = "compass";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.into_iter().map(|point| (point.name(), point))
    }
}

impl Term for Relation {
    const NAME: &'static str = "relation";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("Orthogonal", Self::Orthogonal),
            ("Diagonal", Self::Diagonal),
            ("OffDiagonal", Self::OffDiagonal),
            ("Adjacent", Self::Adjacent),
            ("All", Self::All),
        ]
        .into_iter()
    }
}

impl Term for Relative {
    const NAME: &'static str = "relative";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        // Ludii turns the two behind from the opposite point, so `BR` lies to the piece's left.
        [
            ("Forward", Self::Forward),
            ("Backward", Self::Backward),
            ("Rightward", Self::Rightward),
            ("Leftward", Self::Leftward),
            ("Forwards", Self::Forwards),
            ("Backwards", Self::Backwards),
            ("Rightwards", Self::Rightwards),
            ("Leftwards", Self::Leftwards),
            ("FL", Self::ForwardLeft),
            ("FR", Self::ForwardRight),
            ("BL", Self::BackwardLeft),
            ("BR", Self::BackwardRight),
        ]
        .into_iter()
    }
}

impl Term for Stride {
    const NAME: &'static str = "stride";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        [("F", Self::Forward), ("L", Self::Left), ("R", Self::Right)].into_iter()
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
                ways: ways.map_or(vec![Relative::Forward], Either::into_vec),
                of: args.slot::<Option<_>>("of:").unwrap_or_default(),
                by_site: args.slot::<Option<_>>("bySite:").unwrap_or(false),
            }
        },
    );
    table.add_unsupported::<Directions>(
        "directions",
        "`directions` from one site to another",
        |args| {
            let _: (SiteKind, Rule<Int>, Rule<Int>) =
                (args.slot("kind"), args.slot("from:"), args.slot("to:"));
        },
    );
    table.add("if", "Some directions or others.", |args| {
        Directions::If(args.slot("condition"), args.slot("then"), args.slot("else"))
    });
}
