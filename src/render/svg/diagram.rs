//! The board itself, with its pieces and coordinates.

use std::collections::HashSet;

use svg::Node;
use svg::node::element::{Group, Path, Rectangle};

use super::shapes::{self, DISC, circle, rounded, text};
use super::{PITCH, labels, palette, rim};
use crate::board::geometry::{Bounds, sides, signed_area};
use crate::board::{Point, Site, SiteKind};
use crate::notation::Symbols;
use crate::render::Scene;
use crate::render::course::{course, extent};
use crate::render::ruler::{self, Tick};

/// The room round the board for its coordinates.
pub const BORDER: f64 = 28.0;

pub struct Diagram<'a> {
    scene: &'a Scene<'a>,
    symbols: &'a Symbols,
    ticks: Option<Vec<Tick>>,
    /// Pixels to a unit of the board.
    scale: f64,
    /// The board in its own units, with room for the pieces on its outer vertices.
    bounds: Bounds,
}

impl<'a> Diagram<'a> {
    pub fn new(scene: &'a Scene<'a>, symbols: &'a Symbols) -> Self {
        let spacing = ruler::spacing(scene.board);
        let Bounds { min, max } = extent(scene.board.drawing());
        let ticks = ruler::ticks(scene.board);
        // Sites that are named one by one need room for their names.
        let pitch = if ticks.is_some() { PITCH } else { 1.4 * PITCH };
        let rim = match scene.board.kind() {
            SiteKind::Cell => 0.0,
            _ if ticks.is_some() => 0.55 * spacing,
            _ => 0.7 * spacing,
        };
        Self {
            scene,
            symbols,
            ticks,
            scale: pitch / spacing,
            bounds: Bounds {
                min: min - rim,
                max: max + rim,
            },
        }
    }

    pub fn size(&self) -> Point {
        self.bounds.size() * self.scale + 2.0 * BORDER
    }

    pub fn draw(&self) -> Group {
        let scene = self.scene;
        let moved = self.moved_sites();
        let colour = |site| match moved.contains(&site) {
            true => Some(palette::LAST_MOVE.into()),
            false => self.chequer(site).map(String::from),
        };
        let mut group = Group::new()
            .add(rim::draw(scene, self))
            .add(self.board(colour));
        for at in self.centres(&scene.marks) {
            group.append(shapes::mark(scene.board.kind(), at, self.cross_reach()));
        }
        group.append(self.last_move());
        for &(site, pile) in &scene.pieces {
            if let Some(at) = self.centre(site) {
                group.append(shapes::piece(pile, self.symbols.of(pile.kind), at, DISC));
            }
        }
        for at in self.centres(&scene.highlights) {
            group.append(shapes::dashed_ring(at, DISC + 3.0));
        }
        let covered: HashSet<Site> = scene
            .pieces
            .iter()
            .map(|&(site, _)| site)
            .chain(scene.marks.iter().copied())
            .collect();
        group.add(self.coordinates(|site| covered.contains(&site)))
    }

    /// The bare board, on which some sites have a colour of their own.
    pub fn board(&self, colour: impl Fn(Site) -> Option<String>) -> Group {
        match self.scene.board.kind() {
            SiteKind::Cell => self.cells(colour),
            _ => self.points(colour),
        }
    }

    /// The colour of a cell that is not one of the light ones.
    fn chequer(&self, site: Site) -> Option<&'static str> {
        let board = self.scene.board;
        let is_chequered = self.scene.is_chequered && board.kind() == SiteKind::Cell;
        match board.phase(site).filter(|_| is_chequered)? {
            0 => Some(palette::DARK_CELL),
            1 => None,
            _ => Some(palette::MIDDLE_CELL),
        }
    }

    fn pixel(&self, point: Point) -> Point {
        let Bounds { min, max } = self.bounds;
        Point::new(point.x - min.x, max.y - point.y) * self.scale + BORDER
    }

    pub fn centre(&self, site: Site) -> Option<Point> {
        Some(self.pixel(*self.scene.board.drawn_sites().get(site.index())?))
    }

    fn centres(&self, sites: &[Site]) -> impl Iterator<Item = Point> {
        sites.iter().filter_map(|&site| self.centre(site))
    }

    /// A cross fills a square from corner to corner, and keeps inside any other site.
    fn cross_reach(&self) -> f64 {
        let board = self.scene.board;
        let is_square = |cell: &Vec<usize>| cell.len() == 4;
        let squares =
            board.kind() == SiteKind::Cell && board.drawing().cells().iter().all(is_square);
        PITCH * if squares { 0.5 } else { 0.36 }
    }

    fn moved_sites(&self) -> Vec<Site> {
        let last = self.scene.last_move;
        last.from.into_iter().chain(last.to).collect()
    }

    /// A stroke along some edges, each of which starts where the last ended.
    pub fn stroke(&self, edges: impl Iterator<Item = [usize; 2]>) -> Vec<Point> {
        let graph = self.scene.board.drawing();
        let mut points: Vec<Point> = edges
            .flat_map(|edge| course(graph, edge))
            .map(|at| self.pixel(at))
            .collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.01);
        points
    }

    fn edges(&self, width: f64) -> Path {
        let edges = self.scene.board.drawing().edges().iter();
        shapes::lines(
            edges.map(|&edge| self.stroke([edge].into_iter())),
            palette::LINE,
            width,
        )
    }

    /// A board played on its cells.
    fn cells(&self, colour: impl Fn(Site) -> Option<String>) -> Group {
        let board = self.scene.board;
        let outlines = board
            .drawing()
            .cells()
            .iter()
            .map(|cell| self.stroke(sides(cell)));
        let mut cells: Vec<_> = board.sites().zip(outlines).collect();
        // A ring's outline takes in the cells within it, so those go on top.
        cells.sort_by_cached_key(|(_, outline)| -signed_area(outline).abs().round() as i64);
        let mut group = Group::new()
            .set("class", "surface")
            .set("fill", palette::BOARD);
        for (site, outline) in cells {
            let mut polygon = shapes::path([outline]);
            if let Some(colour) = colour(site) {
                polygon.assign("fill", colour);
            }
            group.append(polygon);
        }
        Group::new().add(group).add(self.edges(1.0))
    }

    /// A board played on its vertices.
    fn points(&self, colour: impl Fn(Site) -> Option<String>) -> Group {
        let size = self.bounds.size() * self.scale;
        let panel = Rectangle::new()
            .set("x", BORDER)
            .set("y", BORDER)
            .set("width", rounded(size.x))
            .set("height", rounded(size.y))
            .set("class", "surface")
            .set("rx", 6)
            .set("fill", palette::BOARD);
        let mut group = Group::new().add(panel);
        group.append(self.edges(1.5));
        let board = self.scene.board;
        for (site, &vertex) in board.sites().zip(board.drawing().vertices()) {
            group.append(match colour(site) {
                Some(colour) => circle(self.pixel(vertex), DISC + 3.0, &colour),
                None => circle(self.pixel(vertex), 3.5, palette::LINE),
            });
        }
        group
    }

    fn last_move(&self) -> Group {
        let last = self.scene.last_move;
        let [from, to] = [last.from, last.to].map(|site| self.centre(site?));
        let mut group = Group::new();
        if let Some(to) = to {
            group.append(shapes::ring(to, DISC + 3.0));
            if let Some(from) = from.filter(|&from| from != to) {
                group.append(shapes::arrow(from, to.move_towards(from, DISC + 3.0)));
            }
        }
        group
    }

    /// The names of the rows and columns or, if those cannot be followed, of each site.
    pub fn coordinates(&self, is_covered: impl Fn(Site) -> bool) -> Group {
        let Some(ticks) = &self.ticks else {
            return labels::draw(self.scene.board, self, is_covered);
        };
        let mut group = Group::new().set("fill", palette::FAINT_INK);
        for tick in ticks {
            group.append(text(&tick.name, self.tick_centre(tick), 13.0));
        }
        group
    }

    fn tick_centre(&self, tick: &Tick) -> Point {
        let outward = tick.outward * Point::new(1.0, -1.0);
        if !tick.is_upright() {
            return self.pixel(tick.end) + outward * 0.8 * PITCH;
        }
        let far_out = self.pixel(tick.end) + outward.round() * self.size();
        far_out.clamp(Point::splat(BORDER / 2.0), self.size() - BORDER / 2.0)
    }
}
