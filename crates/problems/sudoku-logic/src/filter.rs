//! The rules that are not groups, each as a filter of its cells' candidates.

use crate::bits;
use crate::equation::Equation;
use crate::layout::{Layout, plain_cells};
use arcwise_core::engine::SearchStore;
use arcwise_core::lowering::{Lowered, Origin, Primitive};
use arcwise_core::{
    Conflict, Constraint, Domain, Mdd, Model, Propagator, Relation, Store, Table, Var,
};
use arcwise_sudoku::Shape;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::cell::RefCell;
use std::hash::BuildHasher;
use std::sync::Arc;

/// A rule with no filter of its own has its combinations tried once there are at most this many.
const MOST_COMBINATIONS: u64 = 10_000;

const MOST_REMEMBERED: usize = 1 << 18;

enum Method {
    Propagator(Arc<dyn Constraint>, Box<dyn Propagator>),
    Equation(Equation),
    Table(Table),
    Diagram(Mdd),
    Check(Arc<dyn Constraint>),
}

pub(crate) struct Filter {
    /// `None` if no one rule states it, as with the sums that cages imply together.
    pub(crate) name: Option<String>,
    /// Each once.
    pub(crate) cells: Vec<usize>,
    method: Method,
}

impl Filter {
    /// The filters of `model`, from its `lowered` form. `sees` tells whether two cells must differ.
    pub(crate) fn all(
        model: &Model,
        lowered: Lowered,
        sees: impl Fn(usize, usize) -> bool,
    ) -> Vec<Self> {
        let (stated, cell_count) = (model.constraints(), model.domains().len());
        let is_on_grid = |scope: &[Var]| scope.iter().all(|var| var.index() < cell_count);
        let mut filters = Vec::new();
        let mut add = |origin: Option<usize>, scope: &[Var], method| {
            let name = origin.and_then(|index| model.constraint_name(index)).map(str::to_owned);
            let cells = scope.iter().map(|var| var.index()).unique().collect();
            filters.push(Self { name, cells, method });
        };
        let mut checked = Vec::new();
        for (index, primitive) in lowered.primitives.iter().enumerate() {
            let Origin::Constraint(origin) = lowered.origins.of_primitive(index) else { continue };
            let scope = primitive.as_constraint().scope();
            match primitive {
                Primitive::AllDifferent(group) if plain_cells(group, cell_count).is_some() => {}
                Primitive::Linear(sum)
                    if sum.relation() == Relation::Equal
                        && sum.condition().is_none()
                        && is_on_grid(scope) =>
                {
                    add(Some(origin), scope, Method::Equation(Equation::new(sum, &sees)));
                }
                Primitive::Table(table) if is_on_grid(scope) => {
                    add(Some(origin), scope, Method::Table(table.clone()));
                }
                Primitive::Mdd(diagram) if is_on_grid(scope) => {
                    add(Some(origin), scope, Method::Diagram(diagram.clone()));
                }
                _ => checked.push(origin),
            }
        }
        for origin in checked.into_iter().dedup().filter(|&origin| origin < stated.len()) {
            add(Some(origin), stated[origin].scope(), Method::Check(stated[origin].clone()));
        }
        for (constraint, propagator) in lowered.propagators {
            if is_on_grid(constraint.scope()) {
                let origin = stated.iter().position(|it| Arc::ptr_eq(it, &constraint));
                add(origin, constraint.scope(), Method::Propagator(constraint.clone(), propagator));
            }
        }
        filters.retain(|filter| !filter.cells.is_empty());
        filters
    }

    /// The rule in symbols, if it is an equation.
    pub(crate) fn equation(&self, shape: Shape) -> Option<String> {
        let Method::Equation(equation) = &self.method else { return None };
        equation.text(shape)
    }

    /// What the rule leaves of `values`, which has the candidates of each of its cells. `store`
    /// allows every value, and is left as it was.
    fn narrow(&self, values: &mut [u64], store: &mut SearchStore) -> Result<(), Conflict> {
        match &self.method {
            Method::Propagator(constraint, propagator) => {
                store.push_level();
                let outcome = self.propagate(propagator.as_ref(), values, store);
                store.pop_level();
                outcome?;
                // A propagator may be as weak as it likes, so the last open cell is checked.
                self.try_combinations(constraint.as_ref(), values, 64);
            }
            Method::Equation(equation) => equation.narrow(values),
            Method::Table(table) => keep_rows(table, values),
            Method::Diagram(diagram) => keep_paths(diagram, values),
            Method::Check(it) => self.try_combinations(it.as_ref(), values, MOST_COMBINATIONS),
        }
        if values.contains(&0) { Err(Conflict) } else { Ok(()) }
    }

    fn propagate(
        &self,
        propagator: &dyn Propagator,
        values: &mut [u64],
        store: &mut SearchStore,
    ) -> Result<(), Conflict> {
        let vars = self.cells.iter().map(|&cell| Var::new(cell));
        vars.clone().zip(&*values).try_for_each(|(var, &mask)| store.retain_mask(var, mask))?;
        loop {
            store.clear_changes();
            propagator.propagate(store)?;
            if store.changes().is_empty() {
                vars.zip(values).for_each(|(var, mask)| *mask = store.mask(var));
                return Ok(());
            }
        }
    }

    /// Keeps the values of the combinations that satisfy `constraint`, unless there are too many.
    fn try_combinations(&self, constraint: &dyn Constraint, values: &mut [u64], most: u64) {
        if values.iter().map(|&it| bits::count(it) as u64).fold(1, u64::saturating_mul) > most {
            return;
        }
        let index = |var: &Var| self.cells.iter().position(|&cell| cell == var.index());
        let indices: Vec<usize> = constraint.scope().iter().filter_map(index).collect();
        let (mut kept, mut arguments) = (vec![0; values.len()], Vec::new());
        for combination in values.iter().map(|&it| bits::ones(it)).multi_cartesian_product() {
            arguments.clear();
            arguments.extend(indices.iter().map(|&index| combination[index] as i64));
            if constraint.is_satisfied(&arguments) {
                kept.iter_mut().zip(combination).for_each(|(kept, value)| *kept |= 1 << value);
            }
        }
        values.copy_from_slice(&kept);
    }
}

/// What the filters of one puzzle work with.
pub(crate) struct Filtering {
    /// `None` if there are no filters.
    store: Option<RefCell<SearchStore>>,
    /// Hashes of filters with the candidates in which they found nothing. Chains meet the same ones
    /// again and again, and a collision could only hide a deduction.
    quiet: RefCell<FxHashSet<u64>>,
}

impl Filtering {
    pub(crate) fn new(layout: &Layout) -> Self {
        let store = || Store::new(&vec![Domain::from(1..=layout.size as i64); layout.cell_count()]);
        let store = (!layout.filters.is_empty()).then(store).and_then(Result::ok);
        Self { store: store.map(|it| SearchStore::new(it).into()), quiet: RefCell::default() }
    }

    /// What `filter`, the one at `index`, leaves of `values`, or `None` if it leaves them all.
    pub(crate) fn narrow(
        &self,
        index: usize,
        filter: &Filter,
        values: &[u64],
    ) -> Result<Option<Vec<u64>>, Conflict> {
        let (mut quiet, key) = (self.quiet.borrow_mut(), FxBuildHasher.hash_one((index, values)));
        let Some(store) = self.store.as_ref().filter(|_| !quiet.contains(&key)) else {
            return Ok(None);
        };
        let mut kept = values.to_vec();
        filter.narrow(&mut kept, &mut store.borrow_mut())?;
        if kept != values {
            return Ok(Some(kept));
        }
        if quiet.len() == MOST_REMEMBERED {
            quiet.clear();
        }
        quiet.insert(key);
        Ok(None)
    }
}

fn allows(values: u64, value: i64) -> bool {
    (0..64).contains(&value) && values >> value & 1 == 1
}

fn keep_rows(table: &Table, values: &mut [u64]) {
    let mut kept = vec![0; values.len()];
    for row in table.rows() {
        if row.iter().zip(&*values).all(|(&value, &values)| allows(values, value)) {
            kept.iter_mut().zip(row).for_each(|(kept, value)| *kept |= 1 << value);
        }
    }
    values.copy_from_slice(&kept);
}

fn keep_paths(diagram: &Mdd, values: &mut [u64]) {
    let layers = diagram.layers();
    let widths = layers.iter().map(|layer| layer.node_count()).chain([1]);
    let mut is_live: Vec<Vec<bool>> = widths.map(|width| vec![false; width]).collect();
    is_live[0][0] = true;
    for (depth, layer) in layers.iter().enumerate() {
        for edge in layer.edges().iter().filter(|edge| allows(values[depth], edge.value)) {
            is_live[depth + 1][edge.to as usize] |= is_live[depth][edge.from as usize];
        }
    }
    for (depth, layer) in layers.iter().enumerate().rev() {
        let is_reached = std::mem::replace(&mut is_live[depth], vec![false; layer.node_count()]);
        let allowed = std::mem::take(&mut values[depth]);
        for edge in layer.edges().iter().filter(|edge| allows(allowed, edge.value)) {
            if is_reached[edge.from as usize] && is_live[depth + 1][edge.to as usize] {
                is_live[depth][edge.from as usize] = true;
                values[depth] |= 1 << edge.value;
            }
        }
    }
}
