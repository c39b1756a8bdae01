//! The board itself, with its pieces and coordinates.

use std::collections::HashSet;

use krida_board::geometry::Bounds;
use krida_board::{Point, Site, SiteKind};
use svg::Node;
use svg::node::element::{Group, Rectangle};

use super::board::{emblems, ground, rim, surface};
use super::figures::Looks;
use super::shapes::{self, DISC, text};
use super::{PITCH, hints, holes, labels, last_move, palette, pieces, points, routes};
use crate::course::course;
use crate::decor::Style;
use crate::place::Place;
use crate::ruler::Tick;
use crate::{Colour, Ground, Scene, Symbols};

/// The room round the board for its coordinates.
pub const BORDER: f64 = 28.0;

pub struct Diagram<'a> {
    pub scene: &'a Scene<'a>,
    pub looks: Looks<'a>,
    /// The colour of the board.
    pub surface: Colour,
    ticks: Option<Vec<Tick>>,
    /// The distance between the nearest sites, in pixels.
    pitch: f64,
    /// Pixels to a unit of the board, across and up.
    scale: Point,
    /// The board in its own units, with room for the pieces on its outer vertices.
    bounds: Bounds,
    stores: Vec<Site>,
}

impl<'a> Diagram<'a> {
    pub fn new(scene: &'a Scene<'a>, symbols: &'a Symbols) -> Self {
        let (ticks, sites) = (
            scene.ticks(),
            Bounds::of(scene.own_places().map(|place| place.at)),
        );
        let pitch = match scene.ground {
            Ground::Holes => holes::HOLE_PITCH,
            Ground::Plain if scene.board.kind() == SiteKind::Edge => PITCH,
            // Sites that are named one by one need room for their names.
            Ground::Plain if ticks.is_none() => 1.4 * PITCH,
            Ground::Plain if scene.has_pieces_on_edges() => 1.2 * PITCH,
            _ => PITCH,
        };
        let mut scale = Point::splat(pitch / scene.spacing());
        let (Bounds { min, max }, lines) = (scene.extent(), scene.decor.lines.iter());
        let extent = Bounds::of(lines.flat_map(|line| &line.0).copied().chain([min, max]));
        let (Bounds { min, max }, rim) = match (scene.ground, scene.board.kind()) {
            (Ground::Holes, _) => (sites, pitch * Point::new(0.58, 0.72)),
            (Ground::Points, _) => {
                scale.y = (points::LENGTH + points::AISLE) / sites.size().y;
                (
                    sites,
                    Point::new(0.5 * PITCH + 6.0, 0.5 * points::LENGTH + 2.0),
                )
            }
            (_, SiteKind::Cell) if scene.decor.backdrop.is_none() => (extent, Point::ZERO),
            (_, SiteKind::Cell) => (extent, Point::splat(0.2 * pitch)),
            _ if ticks.is_some() => (extent, Point::splat(0.55 * pitch)),
            _ => (extent, Point::splat(0.7 * pitch)),
        };
        let stores = match scene.ground {
            Ground::Holes => scene.stores(),
            _ => Vec::new(),
        };
        Self {
            scene,
            looks: Looks::new(scene, symbols),
            surface: surface::colour(scene),
            ticks,
            pitch,
            scale,
            bounds: Bounds {
                min: min - rim / scale,
                max: max + rim / scale,
            },
            stores,
        }
    }

    pub fn size(&self) -> Point {
        self.panel_size() + 2.0 * self.border()
    }

    pub fn panel_size(&self) -> Point {
        self.bounds.size() * self.scale
    }

    pub fn pitch(&self) -> f64 {
        self.pitch
    }

    /// That of a disc on a site of the kind that is played on.
    pub fn piece_radius(&self) -> f64 {
        match self.scene.decor.style {
            // Its stones all but touch.
            Style::Go => 0.47 * PITCH,
            _ => DISC * (self.pitch / PITCH).min(1.15),
        }
    }

    /// Rows of holes have their owners' names beyond their coordinates.
    fn border(&self) -> Point {
        match self.scene.ground == Ground::Holes && self.ticks.is_some() {
            true => Point::new(BORDER, BORDER + 14.0),
            false => Point::splat(BORDER),
        }
    }

    /// The width and height that a site takes.
    pub fn room(&self, place: &Place) -> Point {
        match self.scene.ground {
            _ if place.kind == SiteKind::Edge => Point::splat(0.6 * PITCH),
            _ if self.scene.is_numbered(place) => Point::splat(0.7 * PITCH),
            Ground::Holes if self.stores.contains(&place.site) => {
                Point::new(2.0 * holes::HOLE, 2.0 * holes::HOLE + self.pitch)
            }
            Ground::Holes => Point::splat(2.0 * holes::HOLE),
            Ground::Points => Point::new(PITCH, points::LENGTH + 4.0),
            Ground::Plain => Point::splat(PITCH),
        }
    }

    pub fn draw(&self) -> Group {
        let (scene, last) = (self.scene, self.scene.last_move);
        let colour = |site| {
            [last.from, last.to]
                .contains(&Some(site))
                .then_some(palette::LAST_MOVE)
        };
        let mut group = Group::new();
        if let Some(backdrop) =
            surface::backdrop(scene).filter(|_| scene.board.kind() == SiteKind::Cell)
        {
            group.append(self.panel().set("fill", backdrop));
        }
        group.append(rim::draw(scene, self));
        group.append(self.board(colour));
        group.append(emblems::draw(self));
        group.append(routes::draw(self));
        hints::lines(self).for_each(|line| group.append(line));
        group.append(last_move::draw(self));
        group.append(pieces::draw(self));
        if let Some(numbers) = hints::numbers(self) {
            group.append(numbers);
        }
        if scene.has_pieces_on_edges() {
            group.append(ground::dots(self));
        }
        for at in self.centres(&scene.highlights) {
            group.append(shapes::dashed_ring(at, self.piece_radius() + 3.0));
        }
        let occupied = scene.pieces.iter().map(|(site, _)| site);
        let covered: HashSet<&Site> = occupied.chain(&scene.marks).collect();
        group.add(self.coordinates(|site| covered.contains(&site)))
    }

    /// The bare board, on which some sites have a colour of their own.
    pub fn board(&self, colour: impl Fn(Site) -> Option<Colour>) -> Group {
        match (self.scene.ground, self.scene.board.kind()) {
            (Ground::Holes, _) => holes::ground(self, colour),
            (Ground::Points, _) => points::ground(self, colour),
            (_, SiteKind::Cell) => ground::cells(self, colour),
            _ => ground::lines(self, colour),
        }
    }

    /// The plain surface under a board that has no cells.
    pub fn panel(&self) -> Rectangle {
        let panel = shapes::rectangle(self.border(), self.panel_size(), self.surface);
        panel.set("class", "surface").set("rx", 6)
    }

    pub fn pixel(&self, point: Point) -> Point {
        let Bounds { min, max } = self.bounds;
        Point::new(point.x - min.x, max.y - point.y) * self.scale + self.border()
    }

    pub fn centre(&self, site: Site) -> Option<Point> {
        Some(self.pixel(self.scene.place(site)?.at))
    }

    fn centres(&self, sites: &[Site]) -> impl Iterator<Item = Point> {
        sites.iter().filter_map(|&site| self.centre(site))
    }

    /// A stroke along the edge of this number.
    pub fn edge(&self, number: usize) -> Vec<Point> {
        let edge = self.scene.board.drawing().edges().get(number);
        self.stroke(edge.copied().into_iter())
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

    /// The names of the rows and columns or, if those cannot be followed, of each site.
    pub fn coordinates(&self, is_covered: impl Fn(Site) -> bool) -> Group {
        let mut group = Group::new().set("fill", palette::FAINT_INK);
        for tick in self.ticks.iter().flatten() {
            let name = text(&tick.name, self.tick_centre(tick), 13.0);
            // The slanting ones may lie on the panel.
            match tick.is_upright() || self.scene.board.kind() == SiteKind::Cell {
                true => group.append(name),
                false => group.append(labels::haloed(self.surface).add(name)),
            }
        }
        if self.ticks.is_none() {
            group.append(labels::draw(self, &is_covered));
        }
        group
    }

    fn tick_centre(&self, tick: &Tick) -> Point {
        let outward = tick.outward * Point::new(1.0, -1.0);
        if !tick.is_upright() {
            return self.pixel(tick.end) + outward * 0.8 * PITCH;
        }
        let far_out = self.pixel(tick.end) + outward.round() * self.size();
        let margin = self.border() - BORDER / 2.0;
        far_out.clamp(margin, self.size() - margin)
    }
}
