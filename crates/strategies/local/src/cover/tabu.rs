//! Tabu search with weights on an exact cover.
//!
//! Each host has one chosen option, and the cost is the weight of the uncovered items. A move gives
//! one host an option that covers such an item. There are as many chosen options as variables, so
//! once every item is covered none is covered twice.

use super::matrix::{Matrix, PADDING};
use crate::sparse_set::SparseSet;
use crate::walk::Random;
use rand::{Rng, RngExt};
use std::ops::RangeInclusive;

/// The weight of an item that has not been uncovered lately.
const BASE_WEIGHT: i32 = 1024;

/// At a local minimum each uncovered item gains a little, and a share of a larger amount. Sharing
/// acts as a thermostat: it stirs a walk with few faults, and cools one that has begun to melt.
const GAIN: i32 = 32;
const SHARED_GAIN: i32 = 1400;

/// A fade takes about a quarter off each weight's excess.
const MINIMA_BETWEEN_FADES: u32 = 6;

/// A move is chosen among the options of at most this many uncovered items.
const MOST_SCANNED: usize = 32;

/// The moves for which an option that was given up is tabu.
const TENURE: RangeInclusive<u32> = 1..=5;

#[derive(Clone, Copy)]
struct Item {
    /// How many chosen options cover it, and the exclusive or of their hosts.
    count: u32,
    hosts: u32,
    weight: i32,
}

impl Item {
    /// Its weight if no other host than `host` covers it.
    #[inline]
    fn worth_to(self, host: u32) -> i32 {
        self.weight * i32::from((self.count <= 1) & (self.hosts == host.wrapping_mul(self.count)))
    }
}

#[derive(Clone, Copy, Default)]
struct Standing {
    /// What the beliefs add to its score.
    bias: i32,
    /// The first move at which it may be chosen again.
    free_from: u32,
}

pub(super) struct Tabu {
    items: Vec<Item>,
    uncovered: SparseSet,
    /// The items that are above the base weight.
    heavy: Vec<u32>,
    /// By host: its option, and the score of keeping that.
    chosen: Vec<u32>,
    scores: Vec<i32>,
    /// By option.
    standings: Vec<Standing>,
    moves: u32,
    minima: u32,
}

impl Tabu {
    /// Starts from the `chosen` option of each host, with a bias for each option.
    pub fn new<const WIDTH: usize>(
        matrix: &Matrix<WIDTH>,
        chosen: Vec<u32>,
        biases: &[i32],
    ) -> Self {
        let mut tabu = Self {
            items: vec![Item { count: 0, hosts: 0, weight: BASE_WEIGHT }; matrix.options.len()],
            uncovered: SparseSet::new(matrix.options.len()),
            heavy: Vec::new(),
            scores: vec![0; chosen.len()],
            chosen,
            standings: biases.iter().map(|&bias| Standing { bias, free_from: 0 }).collect(),
            moves: 0,
            minima: 0,
        };
        // The padding counts as covered twice, so it is worth nothing to anyone.
        tabu.items[PADDING as usize].count = 2;
        (1..matrix.options.len() as u32).for_each(|item| tabu.uncovered.insert(item));
        for host in 0..tabu.chosen.len() {
            let option = tabu.chosen[host] as usize;
            tabu.scores[host] += biases[option];
            matrix.items[option].iter().for_each(|&item| tabu.cover(item, host as u32));
        }
        tabu
    }

    pub fn chosen(&self) -> &[u32] {
        &self.chosen
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn is_solved(&self) -> bool {
        self.uncovered.members().is_empty()
    }

    /// Makes the best move that is not tabu, however bad. Gives how many options it looked at.
    pub fn step<const WIDTH: usize>(&mut self, matrix: &Matrix<WIDTH>, random: &mut Random) -> u64 {
        self.moves += 1;
        // The gain, then a salted hash that breaks ties, then the option.
        let (mut best, mut looked_at, salt) = ((i64::MIN, None), 0, random.next_u32() | 1);
        let uncovered = self.uncovered.members();
        let start = salt as usize / 2 % (uncovered.len().saturating_sub(MOST_SCANNED) + 1);
        for &item in uncovered[start..].iter().take(MOST_SCANNED) {
            let options = &matrix.options[item as usize];
            looked_at += options.len() as u64;
            for &option in options {
                let (host, standing) =
                    (matrix.hosts[option as usize], self.standings[option as usize]);
                let mut gain = standing.bias - self.scores[host as usize];
                for item in matrix.items[option as usize] {
                    gain += self.items[item as usize].worth_to(host);
                }
                let rank = i64::from(gain) << 32 | i64::from((option + 1).wrapping_mul(salt));
                if rank > best.0 && standing.free_from <= self.moves {
                    best = (rank, Some(option));
                }
            }
        }
        if best.0 >> 32 <= 0 {
            self.reweigh();
        }
        if let Some(option) = best.1 {
            self.choose(matrix, option, random);
        }
        looked_at
    }

    /// Makes `option` the choice of its host, and the old choice tabu.
    pub fn choose<const WIDTH: usize>(
        &mut self,
        matrix: &Matrix<WIDTH>,
        option: u32,
        random: &mut Random,
    ) {
        let host = matrix.hosts[option as usize];
        let old = std::mem::replace(&mut self.chosen[host as usize], option) as usize;
        self.standings[old].free_from = self.moves + 1 + random.random_range(TENURE);
        self.scores[host as usize] +=
            self.standings[option as usize].bias - self.standings[old].bias;
        matrix.items[old].iter().for_each(|&item| self.uncover(item, host));
        matrix.items[option as usize].iter().for_each(|&item| self.cover(item, host));
    }

    #[inline]
    fn cover(&mut self, number: u32, host: u32) {
        let item = &mut self.items[number as usize];
        match item.count {
            0 => {
                self.scores[host as usize] += item.weight;
                self.uncovered.remove(number);
            }
            1 => self.scores[item.hosts as usize] -= item.weight,
            _ => {}
        }
        (item.count, item.hosts) = (item.count + 1, item.hosts ^ host);
    }

    #[inline]
    fn uncover(&mut self, number: u32, host: u32) {
        let item = &mut self.items[number as usize];
        (item.count, item.hosts) = (item.count - 1, item.hosts ^ host);
        match item.count {
            0 => {
                self.scores[host as usize] -= item.weight;
                self.uncovered.insert(number);
            }
            1 => self.scores[item.hosts as usize] += item.weight,
            _ => {}
        }
    }

    /// At a local minimum, the uncovered items gain weight, and now and then all weights fade.
    fn reweigh(&mut self) {
        let gain = GAIN + SHARED_GAIN / self.uncovered.members().len().max(1) as i32;
        for &number in self.uncovered.members() {
            let item = &mut self.items[number as usize];
            self.heavy.extend((item.weight == BASE_WEIGHT).then_some(number));
            item.weight += gain;
        }
        self.minima += 1;
        if !self.minima.is_multiple_of(MINIMA_BETWEEN_FADES) {
            return;
        }
        self.heavy.retain(|&number| {
            let item = &mut self.items[number as usize];
            let excess = item.weight - BASE_WEIGHT;
            let loss = (excess / 4 + BASE_WEIGHT / 128).min(excess);
            item.weight -= loss;
            if item.count == 1 {
                self.scores[item.hosts as usize] -= loss;
            }
            loss < excess
        });
    }
}
