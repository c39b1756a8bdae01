//! Boards: the generators and operators that make graphs, and the numbers that size them.

use super::math::{Operator, division_by_zero};
use crate::bind::{Args, Either, Table, Term, unsupported};
use crate::board::generate::{self, Diagonals, Polygons, Shape};
use crate::board::{Addition, BoardError, Graph, Point, Removal, SiteKind};
use crate::diagnostic::Diagnostic;
use crate::expand::Kind;

/// The most vertices that all the steps of building one board may make between them.
const MOST_VERTICES_MADE: usize = 500_000;

impl Term for Graph {
    const NAME: &'static str = "graph";
}

impl From<BoardError> for Diagnostic {
    fn from(error: BoardError) -> Self {
        match error {
            BoardError::EdgePlay => unsupported("`use:Edge`"),
            BoardError::TooLarge | BoardError::TooCrowded | BoardError::TooTangled => {
                Self::error("too-large", error.to_string())
            }
            _ => Self::error("bad-board", error.to_string()),
        }
    }
}

impl Args<'_> {
    /// Makes a graph for the kind of site that the game is played on.
    fn graph<E: Into<Diagnostic>>(
        &mut self,
        make: impl FnOnce(SiteKind) -> Result<Graph, E>,
    ) -> Graph {
        self.resolve(|scope| {
            if scope.check().is_err() {
                return Ok(Graph::default());
            }
            let graph = make(scope.played).map_err(E::into)?;
            scope.vertices_made += graph.vertices().len();
            if scope.vertices_made > MOST_VERTICES_MADE {
                let message = format!("the board is built from too many parts: the limit is {MOST_VERTICES_MADE} vertices in all");
                return Err(Diagnostic::error("too-large", message));
            }
            Ok(graph)
        })
    }

    fn flag(&mut self, name: &'static str, default: bool) -> bool {
        self.slot::<Option<_>>(name).unwrap_or(default)
    }

    fn size(&mut self, name: &'static str) -> i32 {
        self.slot::<Dimension>(name).0
    }

    fn maybe_size(&mut self, name: &'static str) -> Option<i32> {
        self.slot::<Option<Dimension>>(name).map(|size| size.0)
    }

    /// A third coordinate, which has to leave the board flat.
    fn depth(&mut self, name: &'static str, flat: f64) {
        let depth: Option<f64> = self.slot(name);
        self.resolve(|_| {
            if depth.is_some_and(|depth| depth != flat) {
                Err(third_dimension())
            } else {
                Ok(())
            }
        });
    }
}

fn third_dimension() -> Diagnostic {
    unsupported("a board in three dimensions")
}

/// A whole number that is worked out when the game loads.
#[derive(Clone, Copy, Default)]
struct Dimension(i32);

impl Term for Dimension {
    const NAME: &'static str = "size";

    fn literal(kind: &Kind) -> Option<Self> {
        i32::literal(kind).map(Self)
    }
}

impl Term for f64 {
    const NAME: &'static str = "float";

    fn literal(kind: &Kind) -> Option<Self> {
        match *kind {
            Kind::Int(number) => Some(number.into()),
            Kind::Float(number) => Some(number.into()),
            _ => None,
        }
    }
}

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

/// `(poly ...)`, which only refused signatures take.
#[derive(Default)]
struct Polygon;

impl Term for Polygon {
    const NAME: &'static str = "polygon";
}

pub fn declare(table: &mut Table) {
    declare_numbers(table);
    declare_generators(table);
    declare_operators(table);
}

fn declare_numbers(table: &mut Table) {
    const ON_SIZES: &str = "The same arithmetic, on the sizes of a board.";
    const ON_DISTANCES: &str = "The same arithmetic, on distances and angles.";
    for (name, operator) in [
        ("+", Operator::Add),
        ("-", Operator::Subtract),
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("^", Operator::Power),
        ("min", Operator::Least),
        ("max", Operator::Greatest),
    ] {
        table.add(name, ON_SIZES, move |args| {
            let (a, b) = (args.size("a"), args.size("b"));
            args.resolve(|_| {
                operator
                    .apply(a, b)
                    .map(Dimension)
                    .ok_or_else(division_by_zero)
            })
        });
        table.add(name, ON_DISTANCES, move |args| {
            measure(operator, args.slot("a"), args.slot("b"))
        });
    }
    for (name, operator) in [("+", Operator::Add), ("*", Operator::Multiply)] {
        table.add(name, ON_SIZES, move |args| {
            Dimension(operator.reduce(whole(args.slot("sizes"))))
        });
        table.add(name, ON_DISTANCES, move |args| {
            let numbers = args.slot::<Vec<f64>>("numbers").into_iter();
            numbers
                .reduce(|a, b| measure(operator, a, b))
                .unwrap_or_default()
        });
    }
}

/// Ludii keeps these to 32 bits, and a board's numbering can turn on the last of them.
fn measure(operator: Operator, a: f64, b: f64) -> f64 {
    let (a, b) = (a as f32, b as f32);
    f64::from(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Remainder => a % b,
        Operator::Power => a.powf(b),
        Operator::Least => a.min(b),
        Operator::Greatest => a.max(b),
    })
}

fn declare_generators(table: &mut Table) {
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

fn declare_operators(table: &mut Table) {
    table.add("shift", "A graph moved right and up.", |args| {
        let by = Point::new(args.slot("right"), args.slot("up"));
        args.depth("depth", 0.0);
        let graph: Graph = args.slot("graph");
        args.graph(|_| graph.shift(by))
    });
    table.add("scale", "A graph stretched about the origin.", |args| {
        let (x, y): (f64, Option<f64>) = (args.slot("across"), args.slot("up"));
        args.depth("depth", 1.0);
        let graph: Graph = args.slot("graph");
        args.graph(|_| graph.scale(Point::new(x, y.unwrap_or(x))))
    });
    table.add(
        "rotate",
        "A graph turned anticlockwise about its middle.",
        |args| {
            let (degrees, graph): (_, Graph) = (args.slot("degrees"), args.slot("graph"));
            args.graph(|_| graph.rotate(degrees))
        },
    );
    table.add("skew", "A graph that leans to the right.", |args| {
        let (slope, graph): (_, Graph) = (args.slot("slope"), args.slot("graph"));
        args.graph(|_| graph.skew(slope))
    });
    table.add(
        "dual",
        "A graph with a vertex for each cell of another.",
        |args| {
            let graph: Graph = args.slot("graph");
            args.graph(|_| graph.dual())
        },
    );
    table.add(
        "renumber",
        "A graph whose sites are numbered row by row.",
        |args| {
            let kinds: Vec<SiteKind> = ["kind", "second kind", "third kind"]
                .into_iter()
                .filter_map(|name| args.slot::<Option<_>>(name))
                .collect();
            let graph: Graph = args.slot("graph");
            args.graph::<Diagnostic>(|_| {
                Ok(if kinds.is_empty() {
                    graph.renumber_all()
                } else {
                    kinds.into_iter().fold(graph, Graph::renumber)
                })
            })
        },
    );
    for (name, doc, combine) in [
        (
            "merge",
            "Graphs joined where their vertices coincide.",
            Graph::merge as fn(Vec<Graph>) -> _,
        ),
        (
            "union",
            "Graphs side by side, with nothing in common.",
            Graph::union,
        ),
    ] {
        let combined = move |parts, args: &mut Args| {
            let connect = args.flag("connect:", false);
            args.graph(|_| {
                combine(parts).and_then(|graph| if connect { graph.connect() } else { Ok(graph) })
            })
        };
        table.add(name, doc, move |args| {
            combined(vec![args.slot("a"), args.slot("b")], args)
        });
        table.add(name, doc, move |args| combined(args.slot("graphs"), args));
    }
    table.add(
        "add",
        "A graph with more vertices, edges or cells, given by position or by number.",
        add,
    );
    table.add(
        "remove",
        "A graph without some cells, edges or vertices, given by position or by number.",
        remove,
    );
    table.add_unsupported::<Graph>("remove", "`remove` within a polygon", |args| {
        let _: (Graph, Polygon, Option<bool>) = (
            args.slot("graph"),
            args.slot("polygon"),
            args.slot("trimEdges:"),
        );
    });
}

fn add(args: &mut Args) -> Graph {
    let graph: Graph = args.slot::<Option<_>>("graph").unwrap_or_default();
    let vertices = args.slot::<Option<_>>("vertices:").unwrap_or_default();
    let (edges_at, edges) = by_position_or_number(args.slot("edges:"));
    args.refuse::<Vec<Positions>>("edgesCurved:");
    let (cells_at, cells) = by_position_or_number(args.slot("cells:"));
    let connect = args.flag("connect:", false);
    args.graph::<Diagnostic>(|_| {
        let (edges_at, cells_at) = (pairs(figures(edges_at)?)?, figures(cells_at)?);
        let (vertices, edges, cells) = (points(vertices)?, pairs(numbers(edges))?, numbers(cells));
        Ok(graph.add(&Addition {
            vertices,
            edges_at,
            cells_at,
            edges,
            cells,
            connect,
        })?)
    })
}

fn remove(args: &mut Args) -> Graph {
    let graph: Graph = args.slot("graph");
    let (cells_at, cells) = by_position_or_number(args.slot("cells:"));
    let (edges_at, edges) = by_position_or_number(args.slot("edges:"));
    let (vertices_at, vertices) = by_position_or_number(args.slot("vertices:"));
    let (cells, vertices) = (whole(cells), whole(vertices));
    let keep_bare_edges = !args.flag("trimEdges:", true);
    args.graph::<Diagnostic>(|_| {
        let (cells_at, edges_at, vertices_at) = (
            figures(cells_at)?,
            pairs(figures(edges_at)?)?,
            points(vertices_at)?,
        );
        let edges = pairs(numbers(edges))?;
        Ok(graph.remove(&Removal {
            cells_at,
            cells,
            edges_at,
            edges,
            vertices_at,
            vertices,
            keep_bare_edges,
        })?)
    })
}

type Positions = Vec<Vec<f64>>;

fn by_position_or_number<A: Default, B: Default>(given: Option<Either<A, B>>) -> (A, B) {
    match given.unwrap_or_default() {
        Either::Left(positions) => (positions, B::default()),
        Either::Right(numbers) => (A::default(), numbers),
    }
}

fn numbers(lists: Vec<Vec<Dimension>>) -> Vec<Vec<i32>> {
    lists.into_iter().map(whole).collect()
}

fn whole(list: Vec<Dimension>) -> Vec<i32> {
    list.into_iter().map(|number| number.0).collect()
}

fn points(positions: Positions) -> Result<Vec<Point>, Diagnostic> {
    let point = |position: Vec<f64>| match position[..] {
        [x, y] | [x, y, 0.0] => Ok(Point::new(x, y)),
        [_, _, _] => Err(third_dimension()),
        _ => Err(Diagnostic::error(
            "bad-board",
            "a position is two numbers, as in `{0 1.5}`",
        )),
    };
    positions.into_iter().map(point).collect()
}

fn figures(figures: Vec<Positions>) -> Result<Vec<Vec<Point>>, Diagnostic> {
    figures.into_iter().map(points).collect()
}

fn pairs<T>(edges: Vec<Vec<T>>) -> Result<Vec<[T; 2]>, Diagnostic> {
    let pair = |ends: Vec<T>| {
        ends.try_into()
            .map_err(|_| Diagnostic::error("bad-board", "an edge has two ends, as in `{0 1}`"))
    };
    edges.into_iter().map(pair).collect()
}
