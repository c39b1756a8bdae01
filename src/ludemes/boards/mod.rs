//! Boards: the generators and operators that make graphs, and the numbers that size them.

mod generators;
mod operators;
mod sizes;

use self::sizes::{Dimension, whole};
use crate::bind::{Args, Table, Term, unsupported};
use crate::board::{BoardError, Graph, Point, SiteKind};
use crate::diagnostic::Diagnostic;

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

/// `(poly ...)`, which only refused signatures take.
#[derive(Default)]
struct Polygon;

impl Term for Polygon {
    const NAME: &'static str = "polygon";
}

pub fn declare(table: &mut Table) {
    sizes::declare(table);
    generators::declare(table);
    operators::declare(table);
}

type Positions = Vec<Vec<f64>>;

fn numbers(lists: Vec<Vec<Dimension>>) -> Vec<Vec<i32>> {
    lists.into_iter().map(whole).collect()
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

fn pairs<T>(edges: Vec<Vec<T>>) -> Result<Vec<[T; 2]>, Diagnostic> {
    let pair = |ends: Vec<T>| {
        ends.try_into()
            .map_err(|_| Diagnostic::error("bad-board", "an edge has two ends, as in `{0 1}`"))
    };
    edges.into_iter().map(pair).collect()
}
