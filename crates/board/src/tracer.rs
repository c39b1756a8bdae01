//! Follows steps into lines.

use std::collections::VecDeque;

use super::Site;
use super::error::{Result, check_steps};
use super::geometry::cheapest;
use super::steps::Step;
use crate::jagged::Jagged;

/// The sharpest turn, in radians, that a ray follows.
const MAX_TURN: f64 = 0.25;

/// A range of a list of sites.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    pub start: u32,
    pub end: u32,
}

/// Lays out the rays of one direction. Steps are known by their place in the flat list.
pub struct Tracer<'a> {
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
    /// With `is_round`, a ray follows any turn.
    pub fn new(steps: &'a Jagged<&'a Step>, is_round: bool, sites: &'a mut Vec<Site>) -> Self {
        let successor = |step: &&Step| {
            let straightness = |&next: &usize| steps.items()[next].heading.dot(step.heading);
            let mut onward = steps.range(step.to.index());
            if is_round {
                return onward.next();
            }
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
    pub fn trace_all(mut self) -> Result<Vec<Stretch>> {
        let mut is_onward = vec![false; self.rays.len()];
        for &step in self.successors.iter().flatten() {
            is_onward[step] = true;
        }
        // Lines are traced from their first step, to store each once. That leaves only rings.
        let mut steps: Vec<usize> = (0..self.rays.len()).collect();
        steps.sort_by_cached_key(|&step| is_onward[step]);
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
