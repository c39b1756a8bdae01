//! Rows, columns, coordinates and the board's fixed regions.

use super::directions::Directions;
use super::families::{Int, Region, eval_or};
use crate::bind::{Args, Located, Rule, Table, Term, Uses, unsupported};
use crate::board::{Area, Board, Compass, Site, SiteKind};
use crate::engine::{Bindings, Machine, OFF, SiteSet};

/// A way of numbering the sites that many of them share.
#[derive(Clone, Copy)]
pub enum Band {
    Row,
    Column,
    /// The colour on a chequered board.
    Phase,
}

impl Band {
    fn of(self, site: Site, board: &Board) -> Option<i32> {
        let number = match self {
            Self::Row => board.row(site),
            Self::Column => board.column(site),
            Self::Phase => board.phase(site),
        };
        number.map(|number| number as i32)
    }
}

pub enum GeometryInt {
    BandOf(Band, Rule<Int>),
    At {
        row: Rule<Int>,
        column: Rule<Int>,
    },
    Ahead {
        from: Rule<Int>,
        steps: Option<Rule<Int>>,
        direction: Rule<Directions>,
    },
}

impl GeometryInt {
    pub fn eval(&self, m: &mut Machine, at: Bindings) -> i32 {
        self.find(m, at).unwrap_or(OFF)
    }

    fn find(&self, m: &mut Machine, at: Bindings) -> Option<i32> {
        let board = &m.equipment().board;
        match self {
            Self::BandOf(band, site) => band.of(site.board_site(m, at)?, board),
            Self::At { row, column } => {
                let (row, column) = (row.eval(m, at), column.eval(m, at));
                board
                    .site_at(row.try_into().ok()?, column.try_into().ok()?)
                    .map(i32::from)
            }
            Self::Ahead {
                from,
                steps,
                direction,
            } => {
                let (from, steps) = (from.board_site(m, at)?, eval_or(steps, 1, m, at));
                let index = usize::try_from(steps.saturating_sub(1)).ok();
                let first = direction.from(from, m, at).first().copied();
                let reached =
                    first.and_then(|first| board.rays(from, first).find_map(|ray| ray.get(index?)));
                // As in Ludii, what would lie off the board is the site itself.
                Some(reached.copied().unwrap_or(from).into())
            }
        }
    }
}

pub struct GeometryRegion(Band, Rule<Int>);

impl GeometryRegion {
    pub fn eval(&self, m: &mut Machine, at: Bindings) -> SiteSet {
        let (equipment, number) = (m.equipment(), self.1.eval(m, at));
        let board = &equipment.board;
        equipment.set_of(
            board
                .sites()
                .filter(|&site| self.0.of(site, board) == Some(number)),
        )
    }
}

impl Term for SiteKind {
    const NAME: &'static str = "kind";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("Cell", Self::Cell),
            ("Vertex", Self::Vertex),
            ("Edge", Self::Edge),
        ]
        .into_iter()
    }
}

impl Args<'_> {
    /// The next argument: an optional kind of site, which has to be the one that the game is played on.
    pub fn site_kind(&mut self, name: &'static str) {
        let kind: Option<Located<SiteKind>> = self.slot(name);
        self.resolve(|scope| match kind {
            Some(kind) if kind.value != scope.played => {
                Err(unsupported("play on a second kind of site").at(&kind.origin))
            }
            _ => Ok(()),
        });
    }

    /// Something that depends on the board alone.
    fn measure(&mut self, measure: impl FnOnce(&Board) -> i32) -> Int {
        self.resolve(|scope| Ok(Int::Const(measure(&scope.equipment().board))))
    }

    fn area(&mut self, area: Area) -> Region {
        self.resolve(|scope| {
            let equipment = scope.equipment();
            Ok(Region::Const(
                equipment.set_of(equipment.board.region(area)),
            ))
        })
    }
}

pub fn declare(table: &mut Table) {
    declare_numbers(table);
    declare_regions(table);
}

fn declare_numbers(table: &mut Table) {
    for (name, doc, band) in [
        ("row", "The row of a site, from 0 at the bottom.", Band::Row),
        (
            "column",
            "The column of a site, from 0 at the left.",
            Band::Column,
        ),
        (
            "phase",
            "The colour of a site on a chequered board.",
            Band::Phase,
        ),
    ] {
        table.add(name, doc, move |args| {
            args.site_kind("kind");
            Int::Geometry(GeometryInt::BandOf(band, args.slot("of:")))
        });
    }
    table.add("coord", "The site with this coordinate.", |args| {
        args.site_kind("kind");
        let coordinate = args.slot("coordinate");
        args.resolve(|scope| Ok(Int::Const(scope.site(&coordinate)?.into())))
    });
    table.add(
        "coord",
        "The site in this row and column, or `Off`.",
        |args| {
            args.site_kind("kind");
            Int::Geometry(GeometryInt::At {
                row: args.slot("row:"),
                column: args.slot("column:"),
            })
        },
    );
    table
        .add(
            "ahead",
            "The site some steps from another, forward by default.",
            |args| {
                args.site_kind("kind");
                let (from, steps) = (args.slot("site"), args.slot("steps:"));
                let direction = args
                    .slot::<Option<_>>("direction")
                    .unwrap_or_else(Rule::forward);
                Int::Geometry(GeometryInt::Ahead {
                    from,
                    steps,
                    direction,
                })
            },
        )
        .uses(Uses::POSITION);
    table.add("centrePoint", "The first site of the centre.", |args| {
        args.site_kind("kind");
        args.measure(|board| {
            board
                .region(Area::Centre)
                .into_iter()
                .min()
                .map_or(OFF, i32::from)
        })
    });

    table.add("count Rows", "How many rows the board has.", |args| {
        args.site_kind("kind");
        args.measure(|board| board.rows() as i32)
    });
    table.add("count Columns", "How many columns the board has.", |args| {
        args.site_kind("kind");
        args.measure(|board| board.columns() as i32)
    });
    for (name, doc, kind) in [
        (
            "count Cells",
            "How many cells the board has.",
            SiteKind::Cell,
        ),
        (
            "count Vertices",
            "How many vertices the board has.",
            SiteKind::Vertex,
        ),
        (
            "count Edges",
            "How many edges the board has.",
            SiteKind::Edge,
        ),
    ] {
        table.add(name, doc, move |args| {
            args.measure(|board| board.count(kind) as i32)
        });
    }
}

fn declare_regions(table: &mut Table) {
    table.add("sites Board", "Every site of the board.", |args| {
        args.site_kind("kind");
        args.resolve(|scope| Ok(Region::Const(scope.equipment().on_board.to_owned())))
    });
    for (name, doc, band) in [
        ("sites Row", "A row, from 0 at the bottom.", Band::Row),
        (
            "sites Column",
            "A column, from 0 at the left.",
            Band::Column,
        ),
        (
            "sites Phase",
            "The sites of one colour on a chequered board.",
            Band::Phase,
        ),
    ] {
        table.add(name, doc, move |args| {
            args.site_kind("kind");
            Region::Geometry(GeometryRegion(band, args.slot("number")))
        });
    }
    for (name, doc, area) in [
        ("sites Top", "The highest sites.", Area::Top),
        ("sites Bottom", "The lowest sites.", Area::Bottom),
        ("sites Left", "The leftmost sites.", Area::Left),
        ("sites Right", "The rightmost sites.", Area::Right),
        (
            "sites Outer",
            "The sites on the board's outline.",
            Area::Outer,
        ),
        (
            "sites Perimeter",
            "The sites on the board's outline.",
            Area::Outer,
        ),
        (
            "sites Inner",
            "The sites that are not on the board's outline.",
            Area::Inner,
        ),
        (
            "sites Corners",
            "The corners of the board's outline.",
            Area::Corners,
        ),
        (
            "sites ConvexCorners",
            "The corners that point outwards.",
            Area::ConvexCorners,
        ),
        (
            "sites ConcaveCorners",
            "The corners that point inwards.",
            Area::ConcaveCorners,
        ),
        (
            "sites Centre",
            "The site or sites at the centre.",
            Area::Centre,
        ),
        ("sites Major", "The cells with the most sides.", Area::Major),
        (
            "sites Minor",
            "The cells with fewer sides than the most.",
            Area::Minor,
        ),
    ] {
        table.add(name, doc, move |args| {
            args.site_kind("kind");
            args.area(area)
        });
    }
    table.add("sites Side", "One side of the board's outline.", |args| {
        args.site_kind("kind");
        let side: Compass = args.slot("side");
        args.area(Area::Side(side))
    });
    table.add_unsupported::<Region>("sites Side", "a player's `sites Side`", |args| {
        args.site_kind("kind");
        args.player("player");
    });
}
