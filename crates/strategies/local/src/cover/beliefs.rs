//! Belief propagation on an exact cover: an estimate of how often solutions use each option.
//!
//! Each host is a factor that picks one of its options, and each other item a factor that picks
//! one of its hosts. A *link* joins a host and an item that some of its options cover, and carries
//! the odds that the host would cover the item if nothing else did.
//!
//! On loopy graphs the beliefs tend to collapse at once onto a poor assignment. A field of each
//! belief to a negative power, the opposite of reinforcement, holds them apart. Relaxing it slowly
//! is a kind of annealing, and ends on an assignment with very few faults.

use super::matrix::{Matrix, PADDING};
use crate::walk::{Random, in_time};
use arcwise_core::{Deadline, Status};
use rand::RngExt;
use std::ops::Range;

/// No message goes beyond these odds, so an item may be left uncovered or covered twice at a price,
/// and a contradiction does no harm.
const MOST_ODDS: f32 = 1024.0;

/// Keeps logarithms and quotients finite.
const TINY: f32 = 1e-12;

pub(super) struct Beliefs<const WIDTH: usize> {
    /// By host: its links, which are consecutive.
    links: Vec<Range<usize>>,
    /// By option: the link to each of its items, counted from the first of its host.
    routes: Vec<[u32; WIDTH]>,
    /// By link.
    items: Vec<u32>,
    messages: Vec<f32>,
    /// By item: the sum of the messages to it.
    totals: Vec<f64>,
    /// By option.
    beliefs: Vec<f32>,
    fields: Vec<f32>,
    /// For each link of the host in hand.
    scratch: Vec<Cavity>,
}

#[derive(Clone, Copy)]
struct Cavity {
    /// The odds that other hosts leave the item to this one.
    demand: f32,
    /// The weight of the options that cover it.
    mass: f64,
}

/// A piecewise linear logarithm: the bits of a float, which no library computes differently.
#[inline]
pub(super) fn rough_log2(number: f32) -> f32 {
    (number.to_bits() as i32 - 1_f32.to_bits() as i32) as f32 / (1 << 23) as f32
}

/// The inverse of [`rough_log2`].
#[inline]
fn rough_exp2(power: f32) -> f32 {
    f32::from_bits(((power * (1 << 23) as f32) as i32 + 1_f32.to_bits() as i32) as u32)
}

impl<const WIDTH: usize> Beliefs<WIDTH> {
    pub fn new(matrix: &Matrix<WIDTH>, deadline: Deadline) -> Result<Self, Status> {
        let (mut links, mut routes, mut items) = (Vec::new(), Vec::new(), Vec::new());
        let mut latest_link = vec![None; matrix.options.len()];
        for options in &matrix.hosted {
            in_time(deadline)?;
            let first = items.len();
            routes.extend(matrix.items[options.clone()].iter().map(|option| {
                option.map(|item| {
                    let link = &mut latest_link[item as usize];
                    let link =
                        *link.insert(link.filter(|&link| link >= first).unwrap_or(items.len()));
                    items.extend((link == items.len()).then_some(item));
                    (link - first) as u32
                })
            }));
            links.push(first..items.len());
        }
        Ok(Self {
            messages: vec![1.0; items.len()],
            totals: vec![0.0; matrix.options.len()],
            beliefs: vec![1.0; routes.len()],
            fields: vec![1.0; routes.len()],
            scratch: Vec::new(),
            links,
            routes,
            items,
        })
    }

    /// Forgets everything, and starts from random messages.
    pub fn scatter(&mut self, random: &mut Random) {
        self.messages.fill_with(|| 0.5 + random.random::<f32>());
        self.fields.fill(1.0);
    }

    /// The estimated probability of each option.
    pub fn beliefs(&self) -> &[f32] {
        &self.beliefs
    }

    /// Updates each host in turn, under a field of its beliefs to the power of `-repulsion`. Gives
    /// the mean belief in a host's likeliest option.
    pub fn sweep(&mut self, matrix: &Matrix<WIDTH>, repulsion: f32) -> f32 {
        // Summing afresh keeps rounding errors from building up.
        self.totals.fill(0.0);
        for (&item, &message) in self.items.iter().zip(&self.messages) {
            self.totals[item as usize] += f64::from(message);
        }
        let hosts = matrix.hosted.iter().enumerate();
        let certainty = hosts.map(|(host, options)| self.update(host, options.clone(), repulsion));
        certainty.sum::<f32>() / matrix.hosted.len() as f32
    }

    fn update(&mut self, host: usize, options: Range<usize>, repulsion: f32) -> f32 {
        let links = self.links[host].clone();
        let (items, messages) = (&self.items[links.clone()], &mut self.messages[links]);
        let (beliefs, fields) =
            (&mut self.beliefs[options.clone()], &mut self.fields[options.clone()]);
        self.scratch.clear();
        self.scratch.extend(items.iter().zip(&*messages).map(|(&item, &message)| {
            let others = (self.totals[item as usize] - f64::from(message)) as f32;
            let demand =
                if item == PADDING { 1.0 } else { 1.0 / (others.max(0.0) + 1.0 / MOST_ODDS) };
            Cavity { demand, mass: 0.0 }
        }));
        let (mut whole, mut largest) = (0.0, 0_f32);
        for ((route, field), belief) in self.routes[options].iter().zip(&*fields).zip(&mut *beliefs)
        {
            let demands = route.iter().map(|&link| self.scratch[link as usize].demand);
            *belief = (field * demands.product::<f32>()).max(f32::MIN_POSITIVE);
            route.iter().for_each(|&link| self.scratch[link as usize].mass += f64::from(*belief));
            whole += f64::from(*belief);
            largest = largest.max(*belief);
        }
        let share = 1.0 / whole;
        for ((&item, message), cavity) in items.iter().zip(messages).zip(&self.scratch) {
            let (with, without) = (cavity.mass * share, 1.0 - cavity.mass * share);
            let odds = with as f32 / ((without as f32).max(TINY) * cavity.demand);
            // The geometric mean with the last message damps oscillation.
            let damped = (odds.clamp(TINY, MOST_ODDS) * *message).sqrt();
            self.totals[item as usize] += f64::from(damped) - f64::from(*message);
            *message = damped;
        }
        for (belief, field) in beliefs.iter_mut().zip(fields) {
            *belief = (*belief * share as f32).max(TINY);
            *field = rough_exp2(-repulsion * rough_log2(*belief));
        }
        largest * share as f32
    }
}
