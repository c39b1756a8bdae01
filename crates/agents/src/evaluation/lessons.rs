//! Which features go with winning in random games, and then in games of its own, learnt by temporal differences.

use std::cmp::Reverse;

use krida_core::engine::{Draft, Machine, MoveList, Player, Random};
use krida_game::Game;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::features::Features;
use super::merit_of;
use super::sampler::Sampler;

const GAMES: u32 = 10_000;
const FUEL: i64 = 40_000_000;

/// The fuel that each feature of each position is charged.
const FEATURE_COST: usize = 4;

/// The same for each move that is listed, and each that is tried.
const LISTING_COST: usize = 10;
const TRY_COST: usize = 50;

/// How far one position moves the weights, at first. It falls to nothing, so that they settle.
const RATE: f32 = 0.06;

/// How much of a position's lesson comes from the end of its game, rather than from the next guess.
const FORESIGHT: f32 = 0.7;

/// A feature that has never come to more takes whole steps.
const USUAL_AMOUNT: f32 = 3.0;

/// The same for practice, in which each move is the best of so many, or by this chance a random one.
const PRACTICE_GAMES: u32 = 4000;
const PRACTICE_FUEL: i64 = 80_000_000;
const PRACTICE_RATE: f32 = 0.03;
const CANDIDATES: usize = 12;
const CAPRICE: f32 = 0.25;

pub struct Lessons {
    /// For each player, one for each feature.
    pub weights: Vec<Vec<f32>>,
    /// What each feature's steps are scaled by, since scores may run to thousands.
    scales: Vec<f32>,
    games: u32,
    decided: u32,
    /// Positive if the players who had more pieces did better.
    agreement: f64,
}

/// The positions of one game.
#[derive(Default)]
struct SampleGame {
    features: Vec<(usize, f32)>,
    /// Where each position's features begin.
    starts: Vec<usize>,
    /// How many pieces each player had, summed over the positions.
    pieces: [f64; Player::MOST as usize + 1],
}

impl Lessons {
    pub fn learn(game: &Game, features: &Features) -> Self {
        let mut lessons = Self {
            weights: vec![vec![0.0; features.len()]; game.players()],
            scales: vec![1.0; features.len()],
            games: 0,
            decided: 0,
            agreement: 0.0,
        };
        let mut sampler = Sampler::new(game, GAMES, FUEL);
        while let left = sampler.share_left()
            && left > 0.0
        {
            let mut course = SampleGame::default();
            sampler.play(|m| FEATURE_COST * course.note(m, features));
            lessons.study(&course, &sampler.m, RATE * left);
        }
        lessons
    }

    /// Goes on learning, from games in which both sides look one move ahead by what is known so far.
    pub fn practise(&mut self, game: &Game, features: &Features) {
        let mut sampler = Sampler::new(game, PRACTICE_GAMES, PRACTICE_FUEL);
        let mut moves = MoveList::default();
        while let left = sampler.share_left()
            && left > 0.0
        {
            let mut course = SampleGame::default();
            sampler.play_by(|m, random| {
                let cost = FEATURE_COST * course.note(m, features);
                match random.random::<f32>() < CAPRICE || m.list(&mut moves).is_err() {
                    true => (cost, m.draw(random)),
                    false => self.best_of_some(m, &moves, features, random),
                }
            });
            self.study(&course, &sampler.m, PRACTICE_RATE * left);
        }
    }

    /// Puts it into the machine's buffer, and says what finding it cost.
    fn best_of_some(
        &self,
        m: &mut Machine,
        moves: &MoveList,
        features: &Features,
        random: &mut Random,
    ) -> (usize, Draft) {
        let (seat, mut cost) = (m.state.seat_to_move(), LISTING_COST * moves.len());
        let urgencies = features.urgencies(m);
        let mut merit = |index| {
            m.look_ahead(|m| {
                let draft = m.take_up(moves.get(index));
                m.advance(draft, &mut drop);
                let (player, mut sum) = (m.state.player_in(seat), 0.0);
                if !m.state.turn.active.contains(player) {
                    return m.merit(player);
                }
                features.each(m, |feature, amount| {
                    sum += self.weights_of(player)[feature] * amount;
                    cost += FEATURE_COST / 2;
                });
                merit_of(sum.into())
            })
        };
        let mut all = Vec::from_iter(0..moves.len());
        all.shuffle(random);
        all.sort_by_key(|&index| Reverse(urgencies.of_move(moves.drafts()[index])));
        let some = &all[..all.len().min(CANDIDATES)];
        let merits = some.iter().map(|&index| (index, merit(index)));
        let best = merits
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |it| it.0);
        (cost + TRY_COST * some.len(), m.take_up(moves.get(best)))
    }

    pub fn weights_of(&self, player: Player) -> &[f32] {
        &self.weights[player.index() - 1]
    }

    /// The share of the games that were finished, and not drawn.
    pub fn decided_share(&self) -> f32 {
        self.decided as f32 / self.games as f32
    }

    /// It is not so in most races.
    pub fn more_is_better(&self) -> bool {
        self.agreement >= 0.0
    }

    fn study(&mut self, course: &SampleGame, end: &Machine, rate: f32) {
        let merit = |player| match end.state.is_over() {
            true => end.merit(player),
            false => 0.5,
        };
        self.games += 1;
        self.decided += u32::from(end.equipment().all_players().any(|it| merit(it) != 0.5));
        for &(feature, amount) in &course.features {
            self.scales[feature] =
                self.scales[feature].min(USUAL_AMOUNT * USUAL_AMOUNT / (amount * amount));
        }
        for player in end.equipment().all_players() {
            self.agreement += (merit(player) - 0.5) * course.pieces[player.index()];
            self.work_back(course, player, merit(player) as f32, rate);
        }
    }

    /// Brings the guess for each position, from the last, nearer to what followed it.
    fn work_back(&mut self, course: &SampleGame, player: Player, result: f32, rate: f32) {
        let weights = &mut self.weights[player.index() - 1];
        let (mut target, mut earlier) = (result, &course.features[..]);
        for &start in course.starts.iter().rev() {
            let position;
            (earlier, position) = earlier.split_at(start);
            let (mut sum, mut pull) = (0.0, 0.0);
            for &(feature, amount) in position {
                sum += weights[feature] * amount;
                pull += self.scales[feature] * amount * amount;
            }
            let guess = merit_of(sum.into()) as f32;
            // All the features move together, so with very many they would overshoot.
            let step = rate.min(2.0 / pull) * (target - guess);
            for &(feature, amount) in position {
                weights[feature] += step * amount * self.scales[feature];
            }
            target = FORESIGHT * target + (1.0 - FORESIGHT) * guess;
        }
    }
}

impl SampleGame {
    /// Adds a position, and says how many features it has.
    fn note(&mut self, m: &Machine, features: &Features) -> usize {
        let start = self.features.len();
        self.starts.push(start);
        features.each(m, |feature, amount| {
            self.features
                .extend((amount != 0.0).then_some((feature, amount)));
        });
        for player in m.equipment().all_players() {
            self.pieces[player.index()] += m.state.total(player) as f64;
        }
        self.features.len() - start
    }
}
