//! Random small models with every kind of constraint, and the corners that strategies get wrong.

use crate::random::Random;
use arcwise_core::{
    AllDifferent, Automaton, Clause, Conflict, Constraint, Domain, Element, Linear, Literal, Model,
    NoRewrite, Predicate, Propagator, Relation, Rewriter, SearchHint, Store, Table, ValueOrder,
    Var, VariableOrder,
};
use std::fmt::Debug;

/// The product of the domain sizes.
const MOST_ASSIGNMENTS: u64 = 300;

/// Longer than any scope that the lowering turns into a table.
const CHECK_ONLY_LENGTH: usize = 130;

const RELATIONS: [Relation; 4] =
    [Relation::Equal, Relation::NotEqual, Relation::AtMost, Relation::AtLeast];

/// Most constraints are made to hold for one hidden assignment, so most models have solutions.
pub(crate) fn draw(random: &mut Random) -> Model {
    let mut model = Model::new();
    let shared = random.one_in(3).then(|| Domain::from(1..=random.within(2..=4)));
    let mut room = MOST_ASSIGNMENTS;
    for _ in 0..if random.one_in(50) { 0 } else { 1 + random.below(7) } {
        let domain = shared.clone().unwrap_or_else(|| draw_domain(random));
        let domain = if domain.size() > room { random.subset(&domain, 1) } else { domain };
        room /= domain.size().max(1);
        model.variable(domain);
    }
    let planted = model.domains().iter().map(|each| random.value(each).unwrap_or(0)).collect();
    let mut builder = Builder { model, planted, random };
    for _ in 0..builder.random.below(5) {
        while !builder.try_to_add() {}
    }
    builder.add_hint();
    builder.model
}

fn draw_domain(random: &mut Random) -> Domain {
    let low = random.within(-3..=2);
    match random.below(100) {
        0 => Domain::default(),
        1..4 => Domain::from(low..=low + random.within(60..=70)),
        4..8 => {
            random.subset(&Domain::from([i64::MIN, i64::MIN + 1, 0, i64::MAX - 1, i64::MAX]), 3)
        }
        8..14 => random.subset(&Domain::from([-1000, 0, 63, 64, 255, 256, 1 << 40]), 4),
        14..35 => random.subset(&Domain::from(-4..=6), 4),
        35..50 => Domain::from(0..=1),
        _ => Domain::from(low..=low + random.within(0..=4)),
    }
}

struct Builder<'a> {
    model: Model,
    planted: Vec<i64>,
    random: &'a mut Random,
}

impl Builder<'_> {
    fn try_to_add(&mut self) -> bool {
        let scope = self.scope();
        match self.random.below(12) {
            0..3 => self.all_different(scope),
            3..5 => self.linear(scope),
            5 => {
                let literals: Vec<_> = scope.iter().map(|&var| self.literal(var)).collect();
                self.offer_described(Clause::new(literals))
            }
            6 => self.element(&scope),
            7 => self.table(scope),
            8 => self.automaton(scope),
            9 => self.predicate(scope),
            10 => self.predicate(scope.into_iter().cycle().take(CHECK_ONLY_LENGTH).collect()),
            _ => self.offer_described(Ascending(scope)),
        }
    }

    /// Sometimes empty, and sometimes with a variable twice.
    fn scope(&mut self) -> Vec<Var> {
        let mut scope: Vec<_> = (0..self.planted.len()).map(Var::new).collect();
        self.random.shuffle(&mut scope);
        scope.truncate(if self.random.one_in(25) { 0 } else { 1 + self.random.below(5) });
        if self.random.one_in(6) {
            scope.extend(self.random.pick(&scope).copied());
            self.random.shuffle(&mut scope);
        }
        scope
    }

    fn value(&mut self, var: Var) -> i64 {
        let member = self.random.value(&self.model.domains()[var.index()]);
        member.filter(|_| !self.random.one_in(10)).unwrap_or_else(|| self.random.within(-5..=7))
    }

    fn literal(&mut self, var: Var) -> Literal {
        let literal = Literal::equals(var, self.value(var));
        if self.random.one_in(2) { literal } else { !literal }
    }

    /// Small, but now and then at an end of `i64`.
    fn number(&mut self) -> i64 {
        match self.random.below(60) {
            0 => i64::MIN,
            1 => i64::MAX,
            _ => self.random.within(-3..=3),
        }
    }

    fn all_different(&mut self, scope: Vec<Var>) -> bool {
        let has_offsets = self.random.one_in(3);
        let terms = scope.into_iter().map(|var| (var, if has_offsets { self.number() } else { 0 }));
        let constraint = AllDifferent::with_offsets(terms);
        self.offer_described(constraint)
    }

    fn linear(&mut self, scope: Vec<Var>) -> bool {
        let terms: Vec<_> = scope.into_iter().map(|var| (self.number(), var)).collect();
        let products = terms.iter().map(|&(by, var)| by.saturating_mul(self.planted[var.index()]));
        let sum = products.fold(0, i64::saturating_add);
        let slack = if self.random.one_in(2) { 0 } else { self.number() };
        let relation = RELATIONS[self.random.below(RELATIONS.len())];
        let mut linear = Linear::new(terms, relation, sum.saturating_add(slack));
        if let Some(&var) = self.scope().first().filter(|_| self.random.one_in(3)) {
            linear = linear.only_if(self.literal(var));
        }
        self.offer_described(linear)
    }

    fn element(&mut self, array: &[Var]) -> bool {
        let [index, result] = [(); 2].map(|()| self.scope().first().copied());
        let Some((index, result)) = index.zip(result) else { return false };
        let first = self.planted[index.index()].saturating_sub(self.random.within(0..=2));
        self.offer_described(Element::new(array.to_vec(), index, result).starting_at(first))
    }

    fn table(&mut self, scope: Vec<Var>) -> bool {
        let mut rows: Vec<Vec<_>> = (0..self.random.below(16))
            .map(|_| scope.iter().map(|&var| self.value(var)).collect())
            .collect();
        rows.extend((!self.random.one_in(4)).then(|| self.planted_values(&scope)));
        self.offer_described(Table::new(scope, rows))
    }

    fn automaton(&mut self, scope: Vec<Var>) -> bool {
        let salt = self.random.seed() % 1000;
        let step = move |&state: &u64, position: usize, value| {
            let mixed = scramble(salt + state, &[position as i64, value]);
            (mixed % 7 < 6).then_some(mixed % 3)
        };
        let automaton = Automaton::new(scope, 0, step, |&state| state != 1);
        self.offer(format!("automaton {salt}"), automaton)
    }

    fn predicate(&mut self, scope: Vec<Var>) -> bool {
        let salt = self.random.seed() % 1000;
        let predicate = Predicate::new(scope, move |values| scramble(salt, values) % 3 < 2);
        self.offer(format!("predicate {salt}"), predicate)
    }

    fn add_hint(&mut self) {
        use {ValueOrder as Value, VariableOrder as Variable};
        let variables = [Variable::Listed, Variable::FewestValues, Variable::ConflictWeighted];
        let values = [Value::Max, Value::Median, Value::Random, Value::LowerHalf, Value::UpperHalf];
        if self.random.one_in(5) {
            let variable = variables[self.random.below(variables.len())];
            let value = values[self.random.below(values.len())];
            let hint = SearchHint::new(self.scope(), variable, value);
            self.model.add_hint(hint);
        }
    }

    fn planted_values(&self, scope: &[Var]) -> Vec<i64> {
        scope.iter().map(|var| self.planted[var.index()]).collect()
    }

    fn offer_described(&mut self, constraint: impl Constraint + Debug) -> bool {
        self.offer(format!("{constraint:?}"), constraint)
    }

    fn offer(&mut self, name: String, constraint: impl Constraint) -> bool {
        let holds = constraint.is_satisfied(&self.planted_values(constraint.scope()));
        let is_added = holds || self.random.one_in(5);
        if is_added {
            self.model.add_named(name, constraint);
        }
        is_added
    }
}

/// An arbitrary but fixed function of its arguments.
fn scramble(salt: u64, values: &[i64]) -> u64 {
    let mix = |hash: u64, &value: &i64| {
        (hash ^ value.cast_unsigned()).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
    };
    values.iter().fold(mix(salt, &1), mix)
}

/// The values never fall. It stands for a user's constraint: its rewrite has auxiliary variables,
/// and its propagator is too weak to decide it.
#[derive(Clone, Debug)]
struct Ascending(Vec<Var>);

impl Constraint for Ascending {
    fn scope(&self) -> &[Var] {
        &self.0
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.is_sorted()
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        values.iter().flatten().is_sorted()
    }

    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        for pair in self.0.windows(2) {
            let is_tie = Literal::equals(rewriter.variable(0..=1), 1);
            let step = [(1, pair[1]), (-1, pair[0])];
            rewriter.add(Linear::new(step, Relation::Equal, 0).only_if(is_tie));
            rewriter.add(Linear::new(step, Relation::AtLeast, 1).only_if(!is_tie));
        }
        Ok(())
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        let (&first, &last) = self.0.first().zip(self.0.last())?;
        let raise_last = move |store: &mut Store| -> Result<(), Conflict> {
            store.set_min(last, store.min(first))
        };
        Some(Box::new(raise_last))
    }
}
