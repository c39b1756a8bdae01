//! Monte Carlo tree search with UCB1, in which every player seeks their own merit.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::estimate;
use crate::diagnostic::Diagnostic;
use crate::engine::{Machine, MoveList, Player, Random, Throw};

/// The weight of doubt against merit. It is the usual √2, halved since merits span 1 and not 2.
const EXPLORATION: f64 = std::f64::consts::FRAC_1_SQRT_2;

/// A playout stops here and is estimated, for in some games random play seldom ends.
const LONGEST_PLAYOUT: u32 = 500;

/// The tree stops growing at this many moves and actions, which take about 150 MB.
const LARGEST_TREE: usize = 4_000_000;

/// The index among `moves` of the one that the search tried most.
pub fn search(
    m: &mut Machine,
    moves: &MoveList,
    iterations: u32,
    random: &mut Random,
    interrupted: &AtomicBool,
) -> Result<usize, Diagnostic> {
    let root = m.state.clone();
    let mut tree = Tree::default();
    tree.add(root.seat_to_move(), moves.clone(), random);
    for _ in (0..iterations).take_while(|_| !interrupted.load(Ordering::Relaxed)) {
        m.state.clone_from(&root);
        tree.descend(m, random)?;
        play_on(m, random)?;
        tree.learn(m);
    }
    Ok(tree.nodes[ROOT].most_tried())
}

fn play_on(m: &mut Machine, random: &mut Random) -> Result<(), Diagnostic> {
    for _ in 0..LONGEST_PLAYOUT {
        if m.state.is_over() {
            break;
        }
        m.play_random(random)?;
    }
    Ok(())
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    /// How many moves and actions the nodes hold.
    size: usize,
    /// The last descent: each node, and which of its edges was taken.
    path: Vec<(usize, usize)>,
    /// In a game of chance an edge has a child for each throw that has followed it.
    outcomes: FxHashMap<(usize, usize, Throw), u32>,
}

const ROOT: usize = 0;

/// A position in which someone has to move.
struct Node {
    mover: Player,
    moves: MoveList,
    /// One for each move, shuffled so that the seed decides among equals.
    edges: Vec<Edge>,
    visits: u32,
}

#[derive(Default)]
struct Edge {
    move_index: u32,
    visits: u32,
    /// The sum over those visits of what the mover gained.
    merit: f64,
    child: Option<u32>,
}

impl Tree {
    fn add(&mut self, mover: Player, moves: MoveList, random: &mut Random) -> u32 {
        let actions: usize = moves.iter().map(|(_, actions)| actions.len()).sum();
        self.size += moves.len() + actions;
        self.nodes.push(Node::new(mover, moves, random));
        self.nodes.len() as u32 - 1
    }

    /// Plays the most promising moves from the root until it leaves the tree.
    fn descend(&mut self, m: &mut Machine, random: &mut Random) -> Result<(), Diagnostic> {
        self.path.clear();
        let mut here = ROOT;
        loop {
            let node = &self.nodes[here];
            let taken = node.most_promising();
            let edge = &node.edges[taken];
            self.path.push((here, taken));
            m.play_listed(node.moves.get(edge.move_index as usize))?;
            let child = match edge.child {
                Some(child) => child,
                // Most moves are tried only once, so their replies are not worth listing yet.
                None if edge.visits == 0 => return Ok(()),
                None if m.state.is_over() || self.size >= LARGEST_TREE => return Ok(()),
                None if m.rules.has_chance() => {
                    here = self.outcome(here, taken, m, random)? as usize;
                    continue;
                }
                None => {
                    let mut moves = MoveList::default();
                    m.list(&mut moves)?;
                    self.add(m.state.seat_to_move(), moves, random)
                }
            };
            self.nodes[here].edges[taken].child = Some(child);
            here = child as usize;
        }
    }

    /// Throws for the next move, and gives the node that this leads to from an edge.
    fn outcome(
        &mut self,
        node: usize,
        edge: usize,
        m: &mut Machine,
        random: &mut Random,
    ) -> Result<u32, Diagnostic> {
        let mut moves = MoveList::default();
        m.list(&mut moves)?;
        let way = (node, edge, m.chance.throw());
        if let Some(&child) = self.outcomes.get(&way) {
            return Ok(child);
        }
        let child = self.add(m.state.seat_to_move(), moves, random);
        self.outcomes.insert(way, child);
        Ok(child)
    }

    /// Credits each move of the last descent with what came of it for its mover.
    fn learn(&mut self, end: &Machine) {
        for &(node, taken) in &self.path {
            let node = &mut self.nodes[node];
            node.visits += 1;
            node.edges[taken].visits += 1;
            node.edges[taken].merit += estimate::merit(end, node.mover);
        }
    }
}

impl Node {
    fn new(mover: Player, moves: MoveList, random: &mut Random) -> Self {
        let untried = |move_index| Edge {
            move_index,
            ..Edge::default()
        };
        let mut edges: Vec<_> = (0..moves.len() as u32).map(untried).collect();
        edges.shuffle(random);
        Self {
            mover,
            moves,
            edges,
            visits: 0,
        }
    }

    /// Each edge in turn, and after that the one whose merit has the highest upper bound.
    fn most_promising(&self) -> usize {
        if (self.visits as usize) < self.edges.len() {
            return self.visits as usize;
        }
        // The platform's own logarithm may round differently, and so change the game.
        let log_visits = libm::log(self.visits.into());
        let bounds = self.edges.iter().map(|edge| {
            let visits = f64::from(edge.visits);
            edge.merit / visits + EXPLORATION * (log_visits / visits).sqrt()
        });
        let highest = bounds.enumerate().max_by(|(_, a), (_, b)| a.total_cmp(b));
        highest.map_or(0, |(index, _)| index)
    }

    /// The index of the move with most visits, and among those with most merit.
    fn most_tried(&self) -> usize {
        let edges = self.edges.iter();
        let best = edges.max_by(|a, b| a.visits.cmp(&b.visits).then(a.merit.total_cmp(&b.merit)));
        best.map_or(0, |edge| edge.move_index as usize)
    }
}
