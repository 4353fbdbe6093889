//! The walk for a model whose constraints are all permutations.
//!
//! It goes in rounds. Belief propagation is annealed until it settles on an assignment, and tabu
//! search then mends the last faults of that, with a bias towards the options that were likely.

mod beliefs;
mod matrix;
mod tabu;

use crate::plan::LocalPlan;
use crate::walk::{Random, Walk, in_time};
use arcwise_core::lowering::Primitive;
use arcwise_core::{AllDifferent, Constraint, Deadline, Domain, Status};
use beliefs::{Beliefs, rough_log2};
use matrix::{Matrix, Memberships};
use rand::RngExt;
use tabu::Tabu;

/// With more options, a sweep would outlast what a deadline allows.
const MOST_OPTIONS: u64 = 1 << 19;

/// Annealing starts under this repulsion, and holds it for some sweeps. It ends at the latest where
/// the repulsion has become a strong reinforcement.
const FIRST_REPULSION: f32 = 0.6;
const LAST_REPULSION: f32 = -1.5;
const FIRST_SWEEPS: u32 = 10;

/// The mean belief in a host's likeliest option where the beliefs stop describing more than one
/// assignment, and where they have settled on it.
const COLLAPSING: f32 = 0.5;
const SETTLED: f32 = 0.95;
const SETTLED_SWEEPS: u32 = 10;

/// In successive rounds, the bias for each doubling of an option's belief, where an item weighs
/// about a thousand. Beliefs can mislead, above all if there is only one solution, so it varies.
const BIASES: [f32; 4] = [80.0, 40.0, 80.0, 0.0];

/// The length of a round's tabu search.
const MOVES_FOR_EACH_OPTION: usize = 50;

/// The walk, or `None` if the model is of another kind or too large.
pub(crate) fn start(
    plan: &LocalPlan,
    domains: &[Domain],
    deadline: Deadline,
) -> Result<Option<Box<dyn Walk>>, Status> {
    let options =
        domains.iter().map(Domain::size).filter(|&size| size > 1).fold(0, u64::saturating_add);
    if !(1..=MOST_OPTIONS).contains(&options) {
        return Ok(None);
    }
    let (mut groups, mut memberships) = (Vec::new(), vec![Memberships::new(); domains.len()]);
    for primitive in &plan.primitives {
        in_time(deadline)?;
        let Primitive::AllDifferent(group) = primitive else { return Ok(None) };
        if !is_reduced_permutation(group, domains) {
            return Ok(None);
        }
        for (var, &offset) in group.scope().iter().zip(group.offsets()) {
            memberships[var.index()].push((groups.len(), offset));
        }
        groups.push(group);
    }
    let new = match memberships.iter().map(Memberships::len).max().unwrap_or(0) {
        ..=3 => Cover::<3>::boxed,
        4..=6 => Cover::<6>::boxed,
        _ => return Ok(None),
    };
    new(&groups, &memberships, domains, plan.random(), deadline).map(Some)
}

/// Whether the open variables of `group` have as many values as they are, and each fixed one has
/// a value to itself.
fn is_reduced_permutation(group: &AllDifferent, domains: &[Domain]) -> bool {
    let entries = group.scope().iter().copied().zip(group.offsets().iter().copied());
    let open =
        AllDifferent::with_offsets(entries.filter(|entry| domains[entry.0.index()].size() > 1));
    [group, &open].iter().all(|it| it.reachable(domains).size() == it.scope().len() as u64)
}

/// What a sweep takes off the repulsion. It is the collapse that must be slow.
fn cooling(certainty: f32) -> f32 {
    let distance = (COLLAPSING - certainty).max(0.0);
    0.002 + 0.1 * distance * distance
}

enum Phase {
    Annealing(Annealing),
    Mending(Box<Tabu>),
}

#[derive(Clone, Copy)]
struct Annealing {
    repulsion: f32,
    sweeps: u32,
    settled_sweeps: u32,
}

const NEW_ROUND: Phase =
    Phase::Annealing(Annealing { repulsion: FIRST_REPULSION, sweeps: 0, settled_sweeps: 0 });

struct Cover<const WIDTH: usize> {
    matrix: Matrix<WIDTH>,
    beliefs: Beliefs<WIDTH>,
    /// By option, from the last beliefs that had neither collapsed nor been reinforced.
    biases: Vec<i32>,
    phase: Phase,
    round: usize,
    values: Vec<i64>,
    random: Random,
    work: u64,
}

impl<const WIDTH: usize> Cover<WIDTH> {
    fn boxed(
        groups: &[&AllDifferent],
        memberships: &[Memberships],
        domains: &[Domain],
        random: Random,
        deadline: Deadline,
    ) -> Result<Box<dyn Walk>, Status> {
        let matrix = Matrix::new(groups, memberships, domains, deadline)?;
        Ok(Box::new(Self {
            beliefs: Beliefs::new(&matrix, deadline)?,
            biases: vec![0; matrix.items.len()],
            phase: NEW_ROUND,
            round: 0,
            values: domains.iter().map(|domain| domain.min().unwrap_or(0)).collect(),
            work: 0,
            matrix,
            random,
        }))
    }

    /// Makes one sweep, and gives what comes next.
    fn anneal(&mut self, Annealing { repulsion, sweeps, settled_sweeps }: Annealing) -> Phase {
        if sweeps == 0 {
            self.beliefs.scatter(&mut self.random);
            self.biases.fill(0);
        }
        let certainty = self.beliefs.sweep(&self.matrix, repulsion);
        self.work += (WIDTH * self.matrix.items.len()) as u64;
        let beliefs = self.beliefs.beliefs();
        if sweeps >= FIRST_SWEEPS && certainty < COLLAPSING && repulsion >= 0.0 {
            let strength = BIASES[self.round % BIASES.len()];
            for (bias, &belief) in self.biases.iter_mut().zip(beliefs) {
                *bias = (strength * rough_log2(belief)) as i32;
            }
        }
        if settled_sweeps < SETTLED_SWEEPS && repulsion > LAST_REPULSION {
            return Phase::Annealing(Annealing {
                repulsion: if sweeps < FIRST_SWEEPS {
                    repulsion
                } else {
                    repulsion - cooling(certainty)
                },
                sweeps: sweeps + 1,
                settled_sweeps: settled_sweeps + u32::from(certainty > SETTLED),
            });
        }
        let likeliest = self.matrix.hosted.iter().filter_map(|options| {
            options.clone().max_by(|&a, &b| beliefs[a].total_cmp(&beliefs[b]))
        });
        let chosen = likeliest.map(|option| option as u32).collect();
        Phase::Mending(Box::new(Tabu::new(&self.matrix, chosen, &self.biases)))
    }
}

impl<const WIDTH: usize> Walk for Cover<WIDTH> {
    fn step(&mut self, _: Deadline) -> Result<bool, Status> {
        let tabu = match self.phase {
            Phase::Annealing(annealing) => {
                self.phase = self.anneal(annealing);
                return Ok(false);
            }
            Phase::Mending(ref mut tabu) => tabu,
        };
        let (options, is_solved) = (self.matrix.items.len(), tabu.is_solved());
        if is_solved {
            for &option in tabu.chosen() {
                let (var, value) = self.matrix.meanings[option as usize];
                self.values[var.index()] = value;
            }
            self.work += self.values.len() as u64;
            // The next solution is sought from close by.
            tabu.choose(
                &self.matrix,
                self.random.random_range(0..options as u32),
                &mut self.random,
            );
        } else if (tabu.moves() as usize) < MOVES_FOR_EACH_OPTION * options {
            self.work += 8 + tabu.step(&self.matrix, &mut self.random) * WIDTH as u64 / 2;
        } else {
            (self.phase, self.round) = (NEW_ROUND, self.round + 1);
        }
        Ok(is_solved)
    }

    fn solution(&self) -> &[i64] {
        &self.values
    }

    fn work(&self) -> u64 {
        self.work
    }
}
