//! Random models that are too large for brute force, and weakly enough propagated to have conflicts.

use arcwise_constraints::*;
use arcwise_core::{
    AllDifferent, Automaton, Clause, Constraint, Domain, Element, Expr, Linear, Literal, Model,
    Predicate, Relation, RestartPolicy, SearchHint, Table, ValueOrder, Var, VariableOrder,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use std::sync::Arc;

/// How many kinds of constraint [`Case::add`] knows.
pub const KINDS: usize = 30;
/// The kind that forbids half of the values of three variables, and so prunes late.
pub const SIEVE: usize = 8;

/// The values that the variables of a case share.
const POOLS: [[i64; 5]; 5] = [
    [0, 1, 2, 3, 4],
    [0, 1, 2, 3, 4],
    [-3, -1, 0, 2, 7],
    [-5000, 0, 1, 3000, 70_000],
    [i64::MIN, i64::MIN + 1, 0, i64::MAX - 1, i64::MAX],
];

const VARIABLE_ORDERS: [VariableOrder; 9] = {
    use VariableOrder::*;
    [
        Listed,
        FewestValues,
        MostValues,
        SmallestMin,
        LargestMax,
        MostConstraints,
        MostConstrained,
        MaxRegret,
        ConflictWeighted,
    ]
};
const VALUE_ORDERS: [ValueOrder; 7] = {
    use ValueOrder::*;
    [Min, Max, Median, Middle, Random, LowerHalf, UpperHalf]
};
const RELATIONS: [Relation; 4] =
    [Relation::Equal, Relation::NotEqual, Relation::AtMost, Relation::AtLeast];

/// A model in the making. Every constraint holds for one planted assignment.
pub struct Case {
    pub model: Model,
    /// They cut each wide variable down to a few values.
    pub givens: Vec<(Var, Domain)>,
    pub random: Xoshiro256PlusPlus,
    pool: [i64; 5],
    planted: Vec<i64>,
}

impl Case {
    pub fn new(seed: u64, variables: usize) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let pool = POOLS[seed as usize % POOLS.len()];
        let (mut model, mut givens, mut planted) = (Model::new(), Vec::new(), Vec::new());
        let wide = pool[0].min(-1 << 30)..=pool[4].max(1 << 30);
        let share_of_wide = if random.random_ratio(1, 3) { 0.4 } else { 0.0 };
        for _ in 0..variables {
            let size = *[2, 4, 5, 5, 5, 5, 5].choose(&mut random).unwrap();
            let values: Vec<_> = pool.sample(&mut random, size).copied().collect();
            planted.push(values[0]);
            let values: Domain = values.into_iter().collect();
            if random.random_bool(share_of_wide) {
                givens.push((model.variable(wide.clone()), values));
            } else if random.random_ratio(1, 8) {
                givens.push((model.variable(pool), values));
            } else {
                model.variable(values);
            }
        }
        let mut case = Self { model, givens, random, pool, planted };
        if seed % 3 == 1 {
            (0..variables / 2).for_each(|_| case.add_alias());
        }
        case
    }

    /// Adds a variable with two values that only names a bound of another.
    fn add_alias(&mut self) {
        let [var] = self.scope();
        let (bound, at) =
            (self.pool[self.random.random_range(1..5)], self.random.random_range(0..4));
        let (low, high) = (self.pool[at], self.pool[at + 1]);
        let is_high = Literal::equals(self.model.variable([low, high]), high);
        self.model.add(Linear::sum([var], Relation::AtLeast, bound).only_if(is_high));
        self.model.add(Linear::sum([var], Relation::AtMost, bound - 1).only_if(!is_high));
        self.planted.push(if self.planted[var.index()] >= bound { high } else { low });
    }

    /// Gives whether it found a constraint of this kind that fits.
    pub fn add(&mut self, kind: usize) -> bool {
        (0..60).any(|_| {
            let constraint = self.draw(kind);
            let values: Vec<_> =
                constraint.scope().iter().map(|var| self.planted[var.index()]).collect();
            let fits = constraint.mistake(self.model.domains()).is_none()
                && constraint.is_satisfied(&values);
            if fits {
                self.model.add_shared(format!("kind {kind}"), constraint);
            }
            fits
        })
    }

    /// Hints, a policy for restarts and a warm start, each only sometimes.
    pub fn add_advice(&mut self) {
        for _ in 0..self.random.random_range(0..3) {
            let variable_order = *VARIABLE_ORDERS.choose(&mut self.random).unwrap();
            let value_order = *VALUE_ORDERS.choose(&mut self.random).unwrap();
            let hint = SearchHint::new(self.scope::<6>(), variable_order, value_order);
            self.model.add_hint(hint);
        }
        let policies = [RestartPolicy::Never, RestartPolicy::Constant(1), RestartPolicy::Luby(2)];
        if let Some(&policy) = policies.get(self.random.random_range(0..4)) {
            self.model.set_restart_policy(policy);
        }
        if self.random.random_ratio(1, 4) {
            let values = self.scope::<6>().map(|var| (var, self.value()));
            self.model.set_warm_start(values);
        }
    }

    /// A sum of weighted variables and penalties or, at the ends of `i64`, of penalties alone.
    pub fn cost(&mut self) -> Expr {
        let is_small = self.pool[0] > i64::MIN;
        sum((0..self.planted.len()).map(Var::new).map(|var| {
            let is_weighted = is_small && self.random.random();
            let part = if is_weighted { var.into() } else { Expr::from(self.condition()) };
            part * self.random.random_range(-9..=9_i64)
        }))
    }

    /// Distinct variables, but now and then for one.
    fn scope<const N: usize>(&mut self) -> [Var; N] {
        let mut all: Vec<_> = (0..self.planted.len()).map(Var::new).collect();
        all.shuffle(&mut self.random);
        if self.random.random_ratio(1, 12) {
            all[0] = all[N - 1];
        }
        std::array::from_fn(|at| all[at])
    }

    fn value(&mut self) -> i64 {
        *self.pool.choose(&mut self.random).unwrap()
    }

    fn literal(&mut self) -> Literal {
        let literal = Literal::equals(self.scope::<1>()[0], self.value());
        if self.random.random() { literal } else { !literal }
    }

    fn condition(&mut self) -> Condition {
        let [a, b] = self.scope();
        match self.random.random_range(0..5) {
            0 => a.equals(self.value()),
            1 => a.at_least(self.value()),
            2 => a.less_than(b),
            3 => a.differs_from(b),
            _ => (a + self.random.random_range(0..3_i64)).at_most(b),
        }
    }

    fn linear(&mut self, scope: &[Var]) -> Linear {
        let terms: Vec<_> =
            scope.iter().map(|&var| (self.random.random_range(-4..=4_i64), var)).collect();
        let products = terms.iter().map(|&(by, var)| by.saturating_mul(self.planted[var.index()]));
        let total = products.fold(self.random.random_range(-1..=1), i64::saturating_add);
        Linear::new(terms, *RELATIONS.choose(&mut self.random).unwrap(), total)
    }

    fn draw(&mut self, kind: usize) -> Arc<dyn Constraint> {
        let all @ [a, b, c, d, e, f] = self.scope();
        let (value, salt) = (self.value(), self.random.random());
        let small = self.random.random_range(1..4_i64);
        match kind {
            0 => Arc::new(self.linear(&all[..2 + small as usize])),
            1 => Arc::new(self.linear(&all[..small as usize]).only_if(self.literal())),
            2 => Arc::new(AllDifferent::with_offsets([(a, 0), (b, small - 2), (c, 0), (d, 0)])),
            3 => Arc::new(Clause::new([(); 3].map(|()| self.literal()))),
            4 => Arc::new(Element::new([a, b, c, d], e, f).starting_at(value)),
            5 => {
                let rows: Vec<_> = (0..90).map(|_| [(); 3].map(|()| self.value())).collect();
                Arc::new(Table::new([a, b, c], rows))
            }
            6 => {
                let step = move |&state: &u64, _, value| Some(scramble(salt ^ state, &[value]) % 3);
                Arc::new(Automaton::new(all, 0, step, |&state| state > 0))
            }
            // A scope of this length is never listed.
            7 => Arc::new(Predicate::new([a, b, c].repeat(43), move |values: &[i64]| {
                scramble(salt, &values[..3]) % 3 < 2
            })),
            SIEVE => {
                Arc::new(Predicate::new([a, b, c], move |it: &[i64]| scramble(salt, it) % 2 == 1))
            }
            9 => Arc::new(any_of([(); 3].map(|()| self.condition()))),
            10 => Arc::new(sum([(); 5].map(|()| self.condition())).equals(small)),
            11 => Arc::new((a * b).at_most(c * d + small)),
            12 => Arc::new((a / b).differs_from(c % d)),
            13 => Arc::new(maximum([a, b, c]).at_most(minimum([d, e]) + small)),
            14 => Arc::new((a - b).abs().differs_from((c - d).abs())),
            15 => Arc::new(a.within([value, self.value()]).implies(self.condition())),
            16 => Arc::new(NoOverlap::new([
                Task::new(a, small),
                Task::new(b, e),
                Task::new(c, 1),
                Task::new(d, 2).only_if(self.condition()),
            ])),
            17 => Arc::new(Cumulative::new([a, b, c, d, e].map(|it| ((it, 2), small.min(2))), f)),
            18 => Arc::new(NoOverlap2d::new(
                [[a, b], [c, d], [e, f]].map(|[x, y]| ((x, 2), (y, small))),
            )),
            19 => {
                let planted = |var: Var| self.planted[var.index()];
                let tour = [(a, 2), (b, 3), (c, 1), (d, 0_i64)];
                Arc::new(Circuit::new(tour.map(|(var, next)| var - planted(var) + next)))
            }
            20 => Arc::new(Subcircuit::new([a, b, c, d])),
            21 => Arc::new(Count::new([a, b, c, d], e, f)),
            22 => Arc::new(GlobalCardinality::within(all, [(value, small..=small + 1)])),
            23 => Arc::new(NValue::new([a, b, c, d, e], f)),
            24 => Arc::new(AllDifferentExcept::new([a, b, c, d], [value])),
            25 => Arc::new(BinPacking::new([(a, 2), (b, 3), (c, small), (d, 1)], [4; 5])),
            26 => Arc::new(Inverse::new([a, b], [c, d])),
            27 if small == 1 => Arc::new(Increasing::new([a, b, c])),
            27 => Arc::new(LexOrder::new([a, b, c], [d, e, f])),
            28 => Arc::new(ValuePrecedence::new(all, [value, self.value()])),
            _ if small == 1 => Arc::new(ExactlyOne::new([(); 3].map(|()| self.condition()))),
            _ => Arc::new(AtMostOne::new([(); 3].map(|()| self.condition()))),
        }
    }
}

/// An arbitrary but fixed function of its arguments.
fn scramble(salt: u64, values: &[i64]) -> u64 {
    use std::hash::BuildHasher;
    rustc_hash::FxBuildHasher.hash_one((salt, values)) >> 8
}
