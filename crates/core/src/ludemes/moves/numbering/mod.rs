//! A number for each move, which stands for the same two sites in every position.
//!
//! Each pair of sites has a run of numbers: one for each move between them that could be legal at
//! once. Where the rules do not settle how many that is, a few spare numbers take the excess.

mod estimate;
mod room;

use std::ops::Range;

use self::estimate::Estimator;
pub use self::room::Ends;
use self::room::Room;
use crate::engine::{Draft, Outline, Rules};

const SPARES: usize = 64;

/// With up to this many sites, the first number of every pair is kept in a table.
const MOST_TABLED: u32 = 256;

pub struct Numbering {
    sites: u32,
    /// How many numbers every pair of sites has.
    anywhere: usize,
    /// The pairs that have more, in order.
    runs: Vec<Run>,
    /// Where those of each start begin among them.
    rows: Vec<usize>,
    /// Where the run of each pair begins, and then where the last ends. It is empty on a large board.
    table: Vec<u32>,
    first_spare: usize,
    spares: usize,
}

struct Run {
    to: u32,
    /// The extra numbers of all the runs before it.
    earlier: usize,
}

impl Numbering {
    pub fn of(rules: &Rules) -> Self {
        let (Room { anywhere, extra }, is_certain) = Estimator::room_for(rules);
        let sites = rules.equipment.capacity as u32;
        let first_of = |from| extra.partition_point(|(ends, _)| ends.from < from);
        let (mut runs, mut earlier) = (Vec::new(), 0);
        for &(Ends { to, .. }, count) in &extra {
            runs.push(Run { to, earlier });
            earlier += count as usize;
        }
        runs.push(Run { to: 0, earlier });
        let pairs = (sites as usize).saturating_pow(2);
        let mut numbering = Self {
            sites,
            table: Vec::new(),
            anywhere: anywhere as usize,
            runs,
            rows: (0..=Ends::pass(sites).from + 1).map(first_of).collect(),
            first_spare: pairs.saturating_mul(anywhere as usize) + earlier,
            spares: if is_certain { 0 } else { SPARES },
        };
        if (1..=MOST_TABLED).contains(&sites) {
            let pairs = (0..sites).flat_map(|from| (0..sites).map(move |to| Ends { from, to }));
            // The row for no sites is only filled out, so that a pass has the place that its numbers give.
            let (nowhere, pass) = (Ends::nowhere(sites), Ends::pass(sites));
            let all = (pairs.chain([nowhere])).chain(std::iter::repeat_n(pass, sites as usize));
            let firsts = all.map(|ends| numbering.search(ends).start);
            let bounds = firsts.chain([numbering.search(pass).end]);
            numbering.table = bounds.map(|bound| bound as u32).collect();
        }
        numbering
    }

    pub fn len(&self) -> usize {
        self.first_spare + self.spares
    }

    /// The numbers from this on stand for no sites in particular.
    pub fn first_spare(&self) -> usize {
        self.first_spare
    }

    /// Numbers some moves. Should even the spares run out, it counts on past them.
    #[inline]
    pub fn number(&self, outline: &Outline, numbers: &mut Vec<usize>) {
        match outline.whole() {
            Some(list) => self.number_drafts(list.drafts(), numbers),
            None => self.number_ends(outline.ends().iter().copied(), numbers),
        }
    }

    pub fn number_drafts(&self, drafts: &[Draft], numbers: &mut Vec<usize>) {
        self.number_ends(drafts.iter().map(|it| Ends::of(it, self.sites)), numbers);
    }

    fn number_ends(&self, all: impl Iterator<Item = Ends> + Clone, numbers: &mut Vec<usize>) {
        if self.number_plainly(all.clone(), numbers) {
            return;
        }
        numbers.clear();
        let (mut spare, mut last, mut run) = (self.first_spare, None, 0..0);
        numbers.extend(all.map(|ends| {
            if last.replace(ends) != Some(ends) {
                run = self.run_of(ends);
            }
            run.next().unwrap_or_else(|| {
                spare += 1;
                spare - 1
            })
        }));
    }

    /// The usual case, with no branch for each move: each has the first number of a pair of its own.
    #[inline]
    fn number_plainly(&self, all: impl Iterator<Item = Ends>, numbers: &mut Vec<usize>) -> bool {
        let (table, sites) = (&self.table[..], self.sites as usize);
        let (mut is_plain, mut least) = (true, 0);
        numbers.resize(all.size_hint().0, 0);
        for (number, Ends { from, to }) in numbers.iter_mut().zip(all) {
            let run = table.get(from as usize * sites + to as usize..);
            let [first, end] = (run.and_then(<[u32]>::first_chunk).copied()).unwrap_or_default();
            is_plain &= (least <= first) & (first < end);
            (*number, least) = (first as usize, end);
        }
        is_plain
    }

    #[inline]
    fn run_of(&self, ends: Ends) -> Range<usize> {
        let pair = ends.from as usize * self.sites as usize + ends.to as usize;
        match self.table.get(pair..pair + 2) {
            Some(&[first, end]) => first as usize..end as usize,
            _ => self.search(ends),
        }
    }

    #[inline(never)]
    fn search(&self, Ends { from, to }: Ends) -> Range<usize> {
        let (row, end) = (self.rows[from as usize], self.rows[from as usize + 1]);
        let index = row + self.runs[row..end].partition_point(|run| run.to < to);
        let earlier = self.runs[index].earlier;
        let extra = match index < end && self.runs[index].to == to {
            true => self.runs[index + 1].earlier - earlier,
            false => 0,
        };
        let sites = self.sites as usize;
        let (pairs_before, common) = match from < self.sites {
            true => (from as usize * sites + to as usize, self.anywhere),
            false => (sites * sites, 0),
        };
        let first = pairs_before * self.anywhere + earlier;
        first..first + common + extra
    }
}
