//! Where each site is drawn, whatever its kind, and how much of the board that takes.

use std::collections::BTreeSet;

use krida_board::geometry::{Bounds, distance_to_line, sides};
use krida_board::{Board, Graph, Point, Site, SiteKind};

use super::course::{course, extent};
use super::ruler::{self, Tick};
use super::{Owner, Scene};

/// Among more edges than this, each is simply named at its middle.
const MOST_EDGES_WEIGHED: usize = 200;

/// How many pieces fit a point of a backgammon board.
pub const POINT_HEIGHT: usize = 5;

#[derive(Clone, Debug)]
pub struct Place {
    pub site: Site,
    pub kind: SiteKind,
    /// Its number among the sites of its kind.
    pub number: usize,
    pub at: Point,
    pub label: String,
}

pub fn of_board(board: &Board) -> Vec<Place> {
    of_kind(board, board.kind(), 0, |site| board.label(site).to_owned())
}

/// All the sites of one kind, which are numbered from `first`.
pub fn of_kind(
    board: &Board,
    kind: SiteKind,
    first: u32,
    label: impl Fn(Site) -> String,
) -> Vec<Place> {
    let graph = board.drawing();
    let points = match kind {
        SiteKind::Edge => (graph.edges().iter().map(|&edge| clear_point(graph, edge))).collect(),
        _ if kind == board.kind() => board.drawn_sites().to_vec(),
        _ => graph.positions(kind),
    };
    let place = |(number, at): (usize, Point)| {
        let site = Site(first + number as u32);
        Place {
            site,
            kind,
            number,
            at,
            label: label(site),
        }
    };
    points.into_iter().enumerate().map(place).collect()
}

/// A point of an edge that no other edge comes near: its middle, for preference.
fn clear_point(graph: &Graph, edge: [usize; 2]) -> Point {
    let [from, to] = graph.segment(edge);
    let points = course(graph, edge);
    if points.len() > 2 {
        return points[points.len() / 2];
    }
    let is_clear = |at: &Point| {
        let others = graph.edges().iter().filter(|&&other| other != edge);
        others.map(|&other| graph.segment(other)).all(|[a, b]| {
            let is_beside = (*at - a).dot(*at - b) < 0.0;
            !is_beside || distance_to_line(*at, a, b) > 0.06 * from.distance(to)
        })
    };
    let tries = [0.5, 0.35, 0.65, 0.2, 0.8].map(|part| from.lerp(to, part));
    let may_weigh = graph.edges().len() <= MOST_EDGES_WEIGHED;
    let clear = tries.into_iter().filter(|_| may_weigh).find(is_clear);
    clear.unwrap_or(tries[0])
}

impl Scene<'_> {
    pub fn place(&self, site: Site) -> Option<&Place> {
        let index = self.places.binary_search_by_key(&site, |place| place.site);
        index.ok().map(|index| &self.places[index])
    }

    /// Where each site of some kind is, by its number.
    pub(super) fn positions(&self, kind: SiteKind) -> Vec<Point> {
        match kind == self.board.kind() {
            true => self.board.drawn_sites().to_vec(),
            false => self.board.drawing().positions(kind),
        }
    }

    /// The degrees that a hexagon with a corner at its top is turned by, to fit the cells.
    pub(super) fn hexagon_turn(&self) -> f64 {
        let graph = self.board.drawing();
        let cell = graph.cells().iter().find(|cell| cell.len() == 6);
        cell.map_or(0.0, |cell| {
            let [a, b] = graph.segment([cell[0], cell[1]]);
            (90.0 - (b - a).to_angle().to_degrees())
                .round()
                .rem_euclid(60.0)
        })
    }

    /// Whether a site is one that its number names, as in `Edge12`.
    pub(super) fn is_numbered(&self, place: &Place) -> bool {
        place.kind == SiteKind::Edge || place.kind != self.board.kind()
    }

    /// The places of the kind that is played on.
    pub(super) fn own_places(&self) -> impl Iterator<Item = &Place> + Clone {
        let kind = self.board.kind();
        self.places.iter().filter(move |place| place.kind == kind)
    }

    pub(super) fn has_pieces_on_edges(&self) -> bool {
        self.places.iter().any(|place| place.kind == SiteKind::Edge)
    }

    /// Whether only some of the board's cells are drawn.
    pub(super) fn is_cropped(&self) -> bool {
        self.own_places().count() < self.board.len()
    }

    /// The edges that are drawn.
    pub(super) fn edges(&self) -> Vec<[usize; 2]> {
        let graph = self.board.drawing();
        if !self.is_cropped() {
            return graph.edges().to_vec();
        }
        let round = (self.own_places()).flat_map(|place| sides(&graph.cells()[place.number]));
        Vec::from_iter(BTreeSet::from_iter(
            round.map(|[a, b]| [a.min(b), a.max(b)]),
        ))
    }

    /// The vertices that are drawn.
    pub(super) fn vertices(&self) -> Vec<Point> {
        let graph = self.board.drawing();
        match self.is_cropped() {
            true => graph.points(self.edges().as_flattened()).collect(),
            false => graph.vertices().to_vec(),
        }
    }

    /// The box round all that is drawn of the board.
    pub(super) fn extent(&self) -> Bounds {
        match self.is_cropped() {
            true => Bounds::of(self.vertices()),
            false => extent(self.board.drawing()),
        }
    }

    /// The names of the rows and columns, if sites can be told by them.
    pub(super) fn ticks(&self) -> Option<Vec<Tick>> {
        let has_lines = !self.is_cropped() && self.board.kind() != SiteKind::Edge;
        has_lines.then(|| ruler::ticks(self.board)).flatten()
    }

    /// The distance between the nearest two sites of the kind that is played on.
    pub(super) fn spacing(&self) -> f64 {
        match self.board.kind() {
            SiteKind::Edge => ruler::least_gap(self.own_places().map(|place| place.at)),
            _ => ruler::spacing(self.board),
        }
    }

    /// Whether a site is in the middle column of a backgammon board.
    pub(super) fn is_bar(&self, place: &Place) -> bool {
        let columns = self.board.columns();
        columns % 2 == 1 && self.board.column(place.site) == Some(columns / 2)
    }

    /// The two holes that lie beyond the ends of the rows, if there are such.
    pub(super) fn stores(&self) -> Vec<Site> {
        let mut places = Vec::from_iter(self.own_places());
        places.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
        let stands_apart = |a: &Place, b: &Place, store: &Place| {
            (a.at.x - b.at.x).abs() < 1e-3 && (a.at.x - store.at.x).abs() > 0.5 * self.spacing()
        };
        match places[..] {
            [left, a, b, .., c, d, right]
                if stands_apart(a, b, left) && stands_apart(c, d, right) =>
            {
                vec![left.site, right.site]
            }
            _ => Vec::new(),
        }
    }

    /// The player whose holes make up the bottom row, and the one who has the top row.
    pub(super) fn row_owners(&self) -> [Option<Owner>; 2] {
        let Bounds { min, max } = Bounds::of(self.own_places().map(|place| place.at));
        [min.y, max.y].map(|y| {
            let is_in_row = |site| {
                self.place(site)
                    .is_some_and(|place| (place.at.y - y).abs() < 1e-3)
            };
            let sides = self.sides.iter().filter(|&&(site, _)| is_in_row(site));
            let owners = BTreeSet::from_iter(sides.map(|&(_, owner)| owner));
            owners
                .first()
                .copied()
                .filter(|_| owners.len() == 1 && min.y < max.y)
        })
    }
}
