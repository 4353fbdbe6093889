//! Variables with two values that share the literal of another variable's bound. The event that
//! makes such a literal true is a raise, so whatever explains it is asked about a bound.

use super::{AllModes, run, sorted};
use crate::{Learn, audit};
use arcwise_core::{
    AllDifferent, Automaton, Element, Limits, Linear, Literal, Model, Objective, Predicate,
    Relation, Strategy, Table, Var,
};
use arcwise_propagate::Propagate;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A variable that is 1 exactly if `var` is at least `bound`.
fn at_least(model: &mut Model, var: Var, bound: i64) -> Var {
    let flag = model.variable(0..=1);
    let holds = Literal::equals(flag, 1);
    model.add(Linear::sum([var], Relation::AtLeast, bound).only_if(holds));
    model.add(Linear::sum([var], Relation::AtMost, bound - 1).only_if(!holds));
    flag
}

#[test]
fn each_primitive_explains_a_bound_that_it_knows_as_a_flag() {
    /// Adds a constraint on two flags and two other variables.
    type Add = fn(&mut Model, [Var; 2], [Var; 2]);
    let primitives: [Add; 6] = [
        |model, [a, _], [key, _]| model.add(Table::new([key, a], [[0, 0], [1, 1], [2, 0], [3, 1]])),
        |model, [a, b], [x, y]| {
            model.add(AllDifferent::with_offsets([(a, 0), (b, 1), (x, 0), (y, 0)]))
        },
        |model, [a, b], [x, y]| {
            let step = |total: &i64, _, value| Some((total + value) % 3);
            model.add(Automaton::new([x, a, y, b], 0, step, |&total| total == 1));
        },
        |model, [a, b], [x, y]| model.add(Element::new([b, y, b], x, a)),
        |model, [a, b], [x, y]| {
            model.add(Linear::new([(3, a), (-2, b), (1, x), (-1, y)], Relation::Equal, 1));
        },
        // A scope of this length is never listed.
        |model, [a, b], [x, _]| {
            model.add(Predicate::new([a, b, x].repeat(43), |it| (it[0] + it[1] + it[2]) % 2 == 0));
        },
    ];
    for add in primitives {
        let mut model = Model::new();
        let [u, v, x, y] = [(); 4].map(|()| model.variable(0..=3));
        let flags = [u, v].map(|var| at_least(&mut model, var, 2));
        add(&mut model, flags, [x, y]);
        let expected = sorted(run(&Propagate::new(), &model, Limits::NONE).0);
        assert_eq!(sorted(run(&Learn::new(), &model, Limits::NONE).0), expected);
        assert_eq!(audit(&model, &expected, 40, 0), Ok(()), "{model}");
    }
}

/// Each key settles some bounds of the amounts, whose weighted sum is to be small.
fn lookups(seed: u64) -> (Model, Var) {
    let (mut model, mut random) = (Model::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let (keys, amounts) = (model.variables(6, 0..=5), model.variables(6, 0..=4));
    model.add(AllDifferent::new(keys.clone()));
    for &key in keys.iter().cycle().take(12) {
        let amount = *amounts.choose(&mut random).unwrap();
        let flag = at_least(&mut model, amount, random.random_range(1..=4));
        model.add(Table::new([key, flag], (0..6).map(|it| [it, random.random_range(0..2)])));
    }
    let cost = model.variable(-200..=200);
    let terms = amounts.iter().chain(&keys).map(|&var| (random.random_range(-3..=5), var));
    model.add(Linear::new(terms.chain([(-1, cost)]), Relation::Equal, 0));
    model.set_objective(Objective::Minimize(cost));
    (model, cost)
}

#[test]
fn cores_that_pass_through_such_bounds_lose_no_optimum() {
    for seed in 0..30 {
        let (model, cost) = lookups(seed);
        let best = |strategy: &dyn Strategy| {
            run(strategy, &model, Limits::NONE).0.pop().map(|it| it[cost])
        };
        assert_eq!(best(&AllModes), best(&Propagate::new()), "seed {seed}");
    }
}
