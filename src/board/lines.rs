//! Steps and straight lines in every direction, as flat tables.

use std::collections::VecDeque;

use super::error::{Result, check_steps};
use super::geometry::cheapest;
use super::steps::Step;
use super::{Direction, Site};
use crate::jagged::Jagged;

/// The sharpest turn, in radians, that a ray follows.
const MAX_TURN: f64 = 0.25;

/// How far from straight, in radians, two rays may be and still count as opposite.
const MAX_BEND: f64 = 0.1;

/// Every site's steps, rays and axes.
#[derive(Clone, Debug, Default)]
pub struct Lines {
    /// All the lines, end to end. Each ray is a stretch of one.
    sites: Vec<Site>,
    tables: [Table; Direction::COUNT],
}

/// A row for each site, for one direction.
#[derive(Clone, Debug, Default)]
struct Table {
    steps: Jagged<Site>,
    rays: Jagged<Stretch>,
    axes: Jagged<[Stretch; 2]>,
}

/// A range of [`Lines::sites`].
#[derive(Clone, Copy, Debug, Default)]
struct Stretch {
    start: u32,
    end: u32,
}

impl Lines {
    pub fn new(all_steps: &Jagged<Step>) -> Result<Self> {
        let going = |direction| -> Jagged<&Step> {
            let goes = move |step: &&Step| step.goes(direction);
            all_steps
                .iter()
                .map(|row| row.iter().filter(goes))
                .collect()
        };
        let steps: Vec<_> = Direction::all().map(going).collect();

        let mut lines = Self::default();
        for (table, steps) in lines.tables.iter_mut().zip(&steps) {
            table.steps = steps.with_items(steps.items().iter().map(|step| step.to).collect());
            table.rays = steps.with_items(Tracer::new(steps, &mut lines.sites).trace_all()?);
        }
        for direction in Direction::all() {
            lines.tables[direction.index()].axes = (0..all_steps.rows())
                .map(|site| lines.pair_rays(&steps, site, direction))
                .collect();
        }
        Ok(lines)
    }

    #[inline]
    pub fn steps(&self, site: Site, direction: Direction) -> &[Site] {
        self.tables[direction.index()]
            .steps
            .row_or_empty(site.index())
    }

    #[inline]
    pub fn rays(&self, site: Site, direction: Direction) -> impl Iterator<Item = &[Site]> {
        let rays = self.tables[direction.index()]
            .rays
            .row_or_empty(site.index());
        rays.iter().map(|&ray| self.along(ray))
    }

    #[inline]
    pub fn axes(&self, site: Site, direction: Direction) -> impl Iterator<Item = [&[Site]; 2]> {
        let axes = self.tables[direction.index()]
            .axes
            .row_or_empty(site.index());
        axes.iter().map(|axis| axis.map(|ray| self.along(ray)))
    }

    #[inline]
    fn along(&self, stretch: Stretch) -> &[Site] {
        &self.sites[stretch.start as usize..stretch.end as usize]
    }

    /// Pairs each ray from `site` with its opposite. `steps` has a table for each direction.
    fn pair_rays(
        &self,
        steps: &[Jagged<&Step>],
        site: usize,
        direction: Direction,
    ) -> Vec<[Stretch; 2]> {
        let rays = |direction: Direction| {
            let index = direction.index();
            steps[index][site]
                .iter()
                .zip(&self.tables[index].rays[site])
        };
        let mut axes = Vec::new();
        let mut paired = Vec::new();
        for (step, &ray) in rays(direction) {
            if paired.contains(&step.to) {
                continue;
            }
            let opposite = rays(direction.opposite())
                .find(|(back, _)| -back.heading.dot(step.heading) > MAX_BEND.cos());
            paired.extend(opposite.map(|(back, _)| back.to));
            axes.push([ray, opposite.map_or(Stretch::default(), |(_, &ray)| ray)]);
        }
        axes
    }
}

/// Lays out the rays of one direction. Steps are known by their place in the flat list.
struct Tracer<'a> {
    steps: &'a Jagged<&'a Step>,
    origins: Vec<usize>,
    /// The step that carries each step straight on.
    successors: Vec<Option<usize>>,
    rays: Vec<Option<Stretch>>,
    sites: &'a mut Vec<Site>,
    /// For each site, where a ray that leaves it would start, as of the last time it was passed.
    departures: Vec<usize>,
}

impl<'a> Tracer<'a> {
    fn new(steps: &'a Jagged<&'a Step>, sites: &'a mut Vec<Site>) -> Self {
        let successor = |step: &&Step| {
            let straightness = |&next: &usize| steps.items()[next].heading.dot(step.heading);
            let onward = steps.range(step.to.index());
            let straight = onward.filter(|next| straightness(next) > MAX_TURN.cos());
            cheapest(straight, |next| -straightness(next))
        };
        let origins = (0..steps.rows()).flat_map(|site| steps.range(site).map(move |_| site));
        Self {
            steps,
            origins: origins.collect(),
            successors: steps.items().iter().map(successor).collect(),
            rays: vec![None; steps.items().len()],
            sites,
            departures: vec![0; steps.rows()],
        }
    }

    /// The ray that each step begins.
    fn trace_all(mut self) -> Result<Vec<Stretch>> {
        let mut is_onward = vec![false; self.rays.len()];
        for &step in self.successors.iter().flatten() {
            is_onward[step] = true;
        }
        // Lines are traced from their first step, to store each once. That leaves only rings.
        let mut steps: Vec<usize> = (0..self.rays.len()).collect();
        steps.sort_by_key(|&step| is_onward[step]);
        let before = self.sites.len();
        for step in steps {
            if self.rays[step].is_none() {
                self.trace(step);
            }
            // A step takes two places at most, unless lines run together and repeat each other.
            check_steps((self.sites.len() - before) / 2)?;
        }
        Ok(self.rays.into_iter().flatten().collect())
    }

    /// Follows the line that begins with `first`, and gives a ray to each step that has none.
    fn trace(&mut self, first: usize) {
        // The steps whose rays are still growing, oldest first, with where each ray starts.
        let mut growing = VecDeque::new();
        self.pass(Site(self.origins[first] as u32));
        let mut next = Some(first);
        while let Some(step) = next {
            if self.rays[step].is_none() {
                self.rays[step] = Some(Stretch::default());
                growing.push_back((step, self.sites.len()));
            }
            // A ray stops rather than come back to a site that it has left.
            let to = self.steps.items()[step].to;
            let revisited = self.departures[to.index()];
            while let Some(ray) = growing.pop_front_if(|&mut (_, start)| start <= revisited) {
                self.end(ray);
            }
            self.pass(to);
            next = self.successors[step].filter(|_| !growing.is_empty());
        }
        growing.into_iter().for_each(|ray| self.end(ray));
    }

    fn pass(&mut self, site: Site) {
        self.sites.push(site);
        self.departures[site.index()] = self.sites.len();
    }

    fn end(&mut self, (step, start): (usize, usize)) {
        self.rays[step] = Some(Stretch {
            start: start as u32,
            end: self.sites.len() as u32,
        });
    }
}
