//! Compares a constraint item with a plain statement of its meaning, on random small domains.

use super::{STRATEGIES, all, run, solutions};
use crate::{Problem, Verdict};
use arcwise_testkit::Checker;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(super) const SMALL: &[i64] = &[-7, -3, -2, -1, 0, 1, 2, 3, 4, 6];
pub(super) const HUGE: &[i64] =
    &[i64::MIN, -i64::MAX, -1 << 32, -2, -1, 0, 1, 2, 63, 1 << 31, 1 << 32, 1 << 62, i64::MAX];

const ROUNDS: u64 = 8;

/// In `item`, the capitals before `P` are integers with values among `pool`, and the others are
/// Booleans. `meaning` gets their values in alphabetical order. Some are replaced by constants or
/// by each other.
pub(super) fn check(item: &str, pool: &[i64], meaning: impl Fn(&[i128]) -> bool) {
    let places: Vec<char> = ('A'..='Z').filter(|&place| item.contains(place)).collect();
    for round in 0..if places.is_empty() { 1 } else { ROUNDS } {
        let case = Case::draw(item, &places, pool, round);
        let mut expected = case.assignments();
        expected.retain(|values| {
            let fillers: Vec<_> = case.fillers.iter().map(|&var| values[var].into()).collect();
            meaning(&fillers)
        });
        let verdict = if expected.is_empty() { Verdict::Unsatisfiable } else { Verdict::Complete };
        // The encodings cost the most, and vary the least.
        for strategy in &STRATEGIES[..if round % 4 == 0 { 5 } else { 3 }] {
            let (ending, output) = run(&case.text, *strategy, all());
            let mut found = solutions(&output);
            found.sort();
            assert_eq!(
                (ending, &found),
                (verdict, &expected),
                "{}\n{}",
                strategy.name(),
                case.text
            );
        }
        let model = Problem::parse(&case.text).unwrap().into_model();
        let checked = Checker::new().with_seed(round).with_rounds(1).check_model(&model, &[]);
        checked.unwrap_or_else(|failure| panic!("{}\n{failure}", case.text));
    }
}

/// Checks `name(arguments)` and both of its reified forms, whose control is `Z`.
pub(super) fn check_with_reification(
    name: &str,
    arguments: &str,
    pool: &[i64],
    meaning: impl Fn(&[i128]) -> bool,
) {
    check(&format!("{name}({arguments})"), pool, &meaning);
    check_controlled(&format!("{name}_reif"), name, arguments, pool, meaning);
}

/// Checks the form `reified`, and the half-reified form of `name`.
pub(super) fn check_controlled(
    reified: &str,
    name: &str,
    arguments: &str,
    pool: &[i64],
    meaning: impl Fn(&[i128]) -> bool,
) {
    let sides = |values: &[i128]| {
        let (&control, rest) = values.split_last().unwrap();
        (control == 1, meaning(rest))
    };
    check(&format!("{reified}({arguments}, Z)"), pool, |it| matches!(sides(it), (a, b) if a == b));
    check(&format!("{name}_imp({arguments}, Z)"), pool, |it| sides(it) != (true, false));
}

struct Case {
    text: String,
    domains: Vec<Vec<i64>>,
    /// The variable that stands in each place.
    fillers: Vec<usize>,
}

impl Case {
    fn draw(item: &str, places: &[char], pool: &[i64], round: u64) -> Self {
        let seed = item.bytes().map(u64::from).sum::<u64>() * ROUNDS + round;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut case = Self { text: String::new(), domains: Vec::new(), fillers: Vec::new() };
        let (mut item, mut previous) = (item.to_owned(), None);
        let most_values = if places.len() > 4 { 3 } else { 6 };
        for &place in places {
            let is_boolean = place >= 'P';
            if previous.replace(is_boolean) != Some(is_boolean) || random.random_ratio(7, 8) {
                let pool = if is_boolean { &[0, 1] } else { pool };
                let size = match random.random_range(0..60) {
                    0 if !is_boolean => 0,
                    0..10 => 1,
                    _ => random.random_range(2..=most_values),
                };
                case.declare(pool.sample(&mut random, size).copied().collect(), is_boolean);
            }
            let var = case.domains.len() - 1;
            let filler = match case.domains[var][..] {
                [value] if random.random() => literal(value, is_boolean),
                _ => format!("v{var}"),
            };
            item = item.replace(place, &filler);
            case.fillers.push(var);
        }
        case.text += &format!("constraint {item};\nsolve satisfy;\n");
        case
    }

    fn declare(&mut self, mut domain: Vec<i64>, is_boolean: bool) {
        domain.sort_unstable();
        let name = format!("v{} :: output_var", self.domains.len());
        let members: Vec<_> = domain.iter().map(|&value| literal(value, is_boolean)).collect();
        self.text += &match (is_boolean, &members[..]) {
            (true, [value]) => format!("var bool: {name} = {value};\n"),
            (true, _) => format!("var bool: {name};\n"),
            (false, _) => format!("var {{{}}}: {name};\n", members.join(", ")),
        };
        self.domains.push(domain);
    }

    /// In ascending order.
    fn assignments(&self) -> Vec<Vec<i64>> {
        self.domains.iter().fold(vec![Vec::new()], |starts, domain| {
            let extended = |start: &Vec<i64>| -> Vec<_> {
                domain.iter().map(|&value| [&start[..], &[value]].concat()).collect()
            };
            starts.iter().flat_map(extended).collect()
        })
    }
}

fn literal(value: i64, is_boolean: bool) -> String {
    if is_boolean { (value == 1).to_string() } else { value.to_string() }
}
