//! Graphs made from nothing.

use super::sizes::{Dimension, whole};
use super::{Polygon, numbers, pairs, points};
use crate::bind::{Args, Either, Table, Term, unsupported};
use crate::board::Graph;
use crate::board::generate::{self, Diagonals, Polygons, Shape};
use crate::diagnostic::Diagnostic;

impl Term for Diagonals {
    const NAME: &'static str = "diagonals";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("Implied", Self::Implied),
            ("Solid", Self::Solid),
            ("SolidNoSplit", Self::SolidNoSplit),
            ("Alternating", Self::Alternating),
            ("Concentric", Self::Concentric),
            ("Radiating", Self::Radiating),
        ]
        .into_iter()
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Outline {
    #[default]
    Square,
    Rectangle,
    Diamond,
    Hexagon,
    Triangle,
    Prism,
    Star,
    Limping,
}

impl Outline {
    /// The shape of a board of hexagons or triangles.
    fn with_sides(self, a: i32, b: Option<i32>) -> Result<Shape, Diagnostic> {
        match (self, b) {
            (Self::Hexagon, None) => Ok(Shape::Hexagon(a)),
            (Self::Triangle, _) => Ok(Shape::Triangle(a)),
            (Self::Diamond, _) => Ok(Shape::Diamond(a)),
            (Self::Star, _) => Ok(Shape::Star(a)),
            (Self::Square, _) => Ok(Shape::Rectangle(a, a)),
            (Self::Rectangle, _) => Ok(Shape::Rectangle(a, b.unwrap_or(a))),
            (Self::Prism, _) => Ok(Shape::Prism(a, b.unwrap_or(a))),
            (Self::Limping | Self::Hexagon, _) => Err(unsupported("an outline with unequal sides")),
        }
    }
}

impl Term for Outline {
    const NAME: &'static str = "shape";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("Square", Self::Square),
            ("Rectangle", Self::Rectangle),
            ("Diamond", Self::Diamond),
            ("Hexagon", Self::Hexagon),
            ("Triangle", Self::Triangle),
            ("Prism", Self::Prism),
            ("Star", Self::Star),
            ("Limping", Self::Limping),
        ]
        .into_iter()
    }
}

pub fn declare(table: &mut Table) {
    table.add("square", "A square grid.", |args| {
        let (outline, size) = (
            args.slot::<Option<Outline>>("shape").unwrap_or_default(),
            args.size("size"),
        );
        let diagonals = args.slot::<Option<_>>("diagonals:").unwrap_or_default();
        args.refuse::<bool>("pyramidal:");
        args.graph(|played| match outline {
            Outline::Square | Outline::Rectangle => {
                Ok(generate::rectangle(size, size, diagonals, played)?)
            }
            Outline::Limping => Ok(generate::limping(size, diagonals, played)?),
            Outline::Diamond => Ok(generate::diamond(size)?),
            _ => Err(Diagnostic::error(
                "bad-board",
                "a `square` board is a Square, a Diamond or Limping",
            )),
        })
    });
    table.add("rectangle", "A grid of so many rows and columns.", |args| {
        let (rows, columns) = (args.size("rows"), args.maybe_size("columns"));
        let diagonals = args.slot::<Option<_>>("diagonals:").unwrap_or_default();
        args.graph(|played| generate::rectangle(rows, columns.unwrap_or(rows), diagonals, played))
    });
    table.add(
        "hex",
        "A board of hexagons, itself a hexagon by default.",
        |args| {
            let (outline, a, b) = (
                args.slot::<Option<_>>("shape"),
                args.size("size"),
                args.maybe_size("other size"),
            );
            args.graph::<Diagnostic>(|_| {
                Ok(generate::hex(
                    outline.unwrap_or(Outline::Hexagon).with_sides(a, b)?,
                )?)
            })
        },
    );
    table.add(
        "tri",
        "A board of triangles, itself a triangle by default.",
        |args| {
            let (outline, a, b) = (
                args.slot::<Option<_>>("shape"),
                args.size("size"),
                args.maybe_size("other size"),
            );
            args.graph::<Diagnostic>(|played| {
                Ok(generate::tri(
                    outline.unwrap_or(Outline::Triangle).with_sides(a, b)?,
                    played,
                )?)
            })
        },
    );
    for name in ["square", "hex", "tri"] {
        table.add_unsupported::<Graph>(name, "a board with an outline of its own", |args| {
            args.slot::<Either<Polygon, Vec<Dimension>>>("outline");
            args.slot::<Option<Diagonals>>("diagonals:");
        });
    }
    table.add(
        "concentric",
        "Nested polygons, as in Nine Men's Morris.",
        concentric,
    );
    table.add(
        "concentric",
        "Nested circles, with so many sites in each.",
        |args| {
            let counts = whole(args.slot("counts"));
            let stagger = args.flag("stagger:", false);
            args.graph(|played| generate::concentric_circles(&counts, stagger, played))
        },
    );
    table.add(
        "wedge",
        "A triangle of lines that fan out from its tip.",
        |args| {
            let (rows, columns) = (args.size("rows"), args.maybe_size("columns"));
            args.graph(|_| generate::wedge(rows, columns.unwrap_or(3)))
        },
    );
    table.add("regular", "A regular polygon.", |args| {
        let sides = args.size("sides");
        args.graph(|played| generate::regular(sides, played))
    });
    table.add("regular Star", "A regular star.", |args| {
        let points = args.size("points");
        args.graph(|played| generate::star(points, played))
    });
    table.add(
        "graph",
        "Vertices by position, and edges by the numbers of their ends.",
        |args| {
            let (vertices, edges): (_, Option<_>) = (args.slot("vertices:"), args.slot("edges:"));
            args.graph::<Diagnostic>(|_| {
                Ok(generate::graph(
                    &points(vertices)?,
                    &pairs(numbers(edges.unwrap_or_default()))?,
                )?)
            })
        },
    );
}

fn concentric(args: &mut Args) -> Graph {
    let sides = args.either::<Outline, Dimension>("shape", "sides:");
    let rings = args.maybe_size("rings:").unwrap_or(3);
    args.refuse::<Dimension>("steps:");
    let (midpoints, join_midpoints, join_corners) = (
        args.flag("midpoints:", true),
        args.flag("joinMidpoints:", true),
        args.flag("joinCorners:", false),
    );
    args.graph(|played| {
        let sides = match sides {
            Either::Left(Outline::Triangle) => 3,
            Either::Left(Outline::Square) => 4,
            Either::Left(Outline::Hexagon) => 6,
            Either::Left(_) => {
                return Err(Diagnostic::error(
                    "bad-board",
                    "nested polygons are a Triangle, a Square or a Hexagon",
                ));
            }
            Either::Right(Dimension(sides)) => sides,
        };
        Ok(generate::concentric_polygons(
            Polygons {
                sides,
                rings,
                midpoints,
                join_midpoints,
                join_corners,
            },
            played,
        )?)
    })
}
