//! Models of 0/1 sums, in each of the ways that people write them, on tallies and in the kernel.

use crate::compile;
use crate::kernel::Handover;
use arcwise_core::*;
use arcwise_testkit::Checker;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::ControlFlow;

/// Never in the kernel, there from the start, and there near the leaves.
const HANDOVERS: [Handover; 3] = [Handover::At(0), Handover::At(usize::MAX), Handover::At(4)];

struct Handing(Handover);

impl Strategy for Handing {
    fn name(&self) -> &str {
        "dlx"
    }

    fn compile(&self, model: &Model, deadline: Deadline) -> Result<Box<dyn Plan>, CompileError> {
        Ok(Box::new(compile(model, self.0, deadline)?))
    }
}

fn is_set(var: Var) -> Literal {
    Literal::equals(var, 1)
}

fn some(all: &[Var], count: usize, random: &mut ChaCha8Rng) -> Vec<Var> {
    all.sample(random, count).copied().collect()
}

fn exactly_one(model: &mut Model, options: &[Var], form: u32) {
    let (terms, clause) =
        (options.iter().copied(), Clause::new(options.iter().map(|&o| is_set(o))));
    match form {
        0 => model.add(Linear::sum(terms, Relation::Equal, 1)),
        1 => model.add(Linear::new(terms.map(|it| (-3, it)), Relation::Equal, -3)),
        2 => {
            model.add(clause);
            model.add(Linear::new(terms.map(|it| (2, it)), Relation::AtMost, 3));
        }
        _ => {
            model.add(clause);
            for (place, &a) in options.iter().enumerate() {
                options[..place]
                    .iter()
                    .for_each(|&b| model.add(Clause::new([!is_set(a), !is_set(b)])));
            }
        }
    }
}

fn flag(model: &mut Model, options: &[Var], by_clauses: bool) -> Var {
    let flag = model.variable(0..=1);
    model.add(Clause::new(options.iter().map(|&it| is_set(it)).chain([!is_set(flag)])));
    if by_clauses {
        options.iter().for_each(|&it| model.add(Clause::new([!is_set(it), is_set(flag)])));
    } else {
        model.add(Linear::sum(options.to_vec(), Relation::AtMost, 0).only_if(!is_set(flag)));
    }
    flag
}

/// With `strays`, some constraints are not exact cover, or read a colour's flag.
fn small_model(random: &mut ChaCha8Rng, strays: usize) -> Model {
    let mut model = Model::new();
    let options = model.variables(random.random_range(3..9), 0..=1);
    for _ in 0..random.random_range(1..5) {
        let item = some(&options, random.random_range(1..6), random);
        match random.random_range(0..9) {
            form @ 0..4 => exactly_one(&mut model, &item, form),
            4 => model.add(Linear::sum(item, Relation::AtMost, 1)),
            5 => model.add(Linear::sum(item, Relation::AtMost, random.random_range(0..4))),
            6 => model.add(Linear::sum(item, Relation::AtLeast, random.random_range(0..4))),
            _ if model.domains().len() > 9 => model.add(Linear::sum(item, Relation::Equal, 2)),
            _ => {
                let mut terms = some(&options, random.random_range(0..3), random);
                for colour in [item, some(&options, 2, random)] {
                    terms.push(flag(&mut model, &colour, random.random()));
                }
                model.add(Linear::sum(terms, Relation::AtMost, 1));
            }
        }
    }
    let bits: Vec<_> = (0..model.domains().len()).map(Var::new).collect();
    let wide = model.variable(if strays > 0 { 1..=3 } else { 2..=2 });
    for _ in 0..strays {
        let scope = some(&bits, random.random_range(1..4), random);
        let mut literal = |var, values| {
            let literal = Literal::equals(var, random.random_range(0..values));
            if random.random() { literal } else { !literal }
        };
        let (literals, on_wide) =
            (scope.iter().map(|&it| literal(it, 2)).collect::<Vec<_>>(), literal(wide, 4));
        let signed = literals.iter().map(|it| (if it.holds(1) { 1 } else { -1 }, it.var()));
        match random.random_range(0..6) {
            0 => model.add(Clause::new(literals)),
            1 | 2 => model.add(Clause::new([literals[0], on_wide])),
            3 => model.add(Linear::new(signed, Relation::Equal, 0)),
            4 => model.add(
                Linear::new(signed, Relation::AtMost, 0).only_if(is_set(bits[bits.len() - 1])),
            ),
            _ => model.add(Linear::new(signed.chain([(1, wide)]), Relation::AtMost, 2)),
        }
    }
    model
}

/// In the order found.
fn solutions(model: &Model, handover: Handover, givens: Givens<'_>) -> Vec<Vec<i64>> {
    let (plan, mut found) = (compile(model, handover, Deadline::NEVER).unwrap(), Vec::new());
    plan.searcher().search(givens, &Limits::NONE, &mut |values| {
        found.push(values.to_vec());
        ControlFlow::Continue(())
    });
    found
}

fn sorted(mut solutions: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    solutions.sort();
    solutions
}

fn brute_force(model: &Model) -> Vec<Vec<i64>> {
    let extend = |rows: Vec<Vec<i64>>, domain: &Domain| {
        let longer =
            rows.iter().flat_map(|row| domain.iter().map(move |it| [row, &[it][..]].concat()));
        longer.collect()
    };
    let mut all = model.domains().iter().fold(vec![vec![]], extend);
    all.retain(|values| model.check(Givens::NONE, values).is_ok());
    all
}

#[test]
fn small_models_agree_with_brute_force_under_any_givens() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for round in 0..600 {
        let model = small_model(&mut random, (round % 5_usize).saturating_sub(2));
        let (all, count) = (brute_force(&model), model.domains().len());
        let mut fix =
            |_| (Var::new(random.random_range(0..count)), [random.random_range(0..2)].into());
        let domains: Vec<(Var, Domain)> = (0..2).map(&mut fix).collect();
        let bytes: Vec<_> = (0..count).map(|_| u8::from(random.random_ratio(1, 6))).collect();
        for givens in [Givens::NONE, Givens::from_domains(&domains), Givens::from_bytes(&bytes)] {
            let expected = all.iter().filter(|values| model.check(givens, values).is_ok());
            let expected: Vec<_> = expected.cloned().collect();
            for handover in HANDOVERS {
                let found = sorted(solutions(&model, handover, givens));
                assert_eq!(found, expected, "{handover:?} {givens:?}\n{model}");
            }
        }
    }
}

#[test]
fn the_kernel_keeps_the_whole_contract() {
    let checker = Checker::new().with_seed(2).with_rounds(150);
    checker.check_strategy(&Handing(Handover::At(usize::MAX))).unwrap();
}

/// Hundreds of options, so that frames of every width are used. Each has a few items of each kind.
fn large_model(random: &mut ChaCha8Rng, option_count: usize) -> Model {
    let mut model = Model::new();
    let options = model.variables(option_count, 0..=1);
    let mut part = |share| some(&options, option_count * share / 100, random);
    (0..5).for_each(|_| exactly_one(&mut model, &part(45), 0));
    (0..2).for_each(|_| model.add(Linear::sum(part(40), Relation::AtMost, 1)));
    model.add(Linear::sum(part(55), Relation::Equal, 2));
    model.add(Linear::sum(part(35), Relation::AtLeast, 1));
    model.add(Linear::sum(options.clone(), Relation::AtMost, 3));
    for _ in 0..3 {
        let item = part(80);
        let (plain, coloured) = item.split_at(option_count / 4);
        let flags: Vec<_> =
            coloured.chunks(option_count / 6).map(|it| flag(&mut model, it, false)).collect();
        model.add(Linear::sum([plain, &flags].concat(), Relation::AtMost, 1));
    }
    model
}

#[test]
fn frames_of_every_width_agree_with_the_tallies() {
    let (mut random, mut total) = (ChaCha8Rng::seed_from_u64(3), 0);
    for option_count in [100, 200, 300, 530] {
        let model = large_model(&mut random, option_count);
        let expected = sorted(solutions(&model, Handover::At(0), Givens::NONE));
        expected.iter().take(10).for_each(|values| model.check(Givens::NONE, values).unwrap());
        total += expected.len();
        for handover in [Handover::At(usize::MAX), Handover::At(80), Handover::WhereItPays] {
            assert!(sorted(solutions(&model, handover, Givens::NONE)) == expected, "{handover:?}");
        }
    }
    assert!(total > 100, "{total}");
}

#[test]
fn each_form_of_exactly_one_is_a_primary_item_and_a_flag_is_no_option() {
    for form in 0..4 {
        let mut model = Model::new();
        let options = model.variables(6, 0..=1);
        options.chunks(3).for_each(|item| exactly_one(&mut model, item, form));
        let flags = [&options[..2], &options[3..5]].map(|it| flag(&mut model, it, form < 2));
        model.add(Linear::sum(flags, Relation::AtMost, 1));
        // An entry for each option in its primary item, and one for each of the four with a colour.
        assert_eq!(compile(&model, Handover::WhereItPays, Deadline::NEVER).unwrap().size(), 10);
        assert_eq!(solutions(&model, Handover::WhereItPays, Givens::NONE).len(), 5);
    }
}

#[test]
fn too_many_items_to_rank_are_all_covered() {
    let mut model = Model::new();
    let options = model.variables(30_000, 0..=1);
    options.chunks(3).for_each(|item| exactly_one(&mut model, item, 0));
    options[2..]
        .chunks(2)
        .for_each(|item| model.add(Linear::sum(item.to_vec(), Relation::AtMost, 1)));
    assert_eq!(super::count(&model, &Limits::NONE.with_solutions(3)), 3);
}
