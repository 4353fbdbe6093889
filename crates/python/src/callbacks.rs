//! Constraints that call Python. Once a call has failed they reject everything, and the
//! [run](Run::perform) gives the exception in place of its result.

use crate::run::Run;
use arcwise::{Automaton, Constraint, Var};
use pyo3::prelude::*;
use pyo3::types::PyList;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The functions of a predicate.
pub struct Test {
    pub run: Run,
    pub holds: Py<PyAny>,
    pub possible: Option<Py<PyAny>>,
}

pub struct Predicate {
    scope: Vec<Var>,
    test: Arc<Test>,
}

impl Test {
    pub fn on(self: &Arc<Self>, scope: Vec<Var>) -> Predicate {
        Predicate { scope, test: Arc::clone(self) }
    }

    fn ask<T: Copy + for<'py> IntoPyObject<'py>>(
        &self,
        function: &Py<PyAny>,
        values: &[T],
    ) -> bool {
        let ask = |py: Python<'_>| {
            function.bind(py).call1((PyList::new(py, values.iter().copied())?,))?.is_truthy()
        };
        self.run.call(ask).unwrap_or(false)
    }
}

impl Constraint for Predicate {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.test.ask(&self.test.holds, values)
    }

    fn is_possible(&self, values: &[Option<i64>]) -> bool {
        self.test.possible.as_ref().is_none_or(|possible| self.test.ask(possible, values))
    }
}

/// The functions of a state machine.
pub struct Machine {
    pub run: Run,
    pub start: Hashed,
    pub step: Py<PyAny>,
    pub accept: Py<PyAny>,
}

impl Machine {
    pub fn on(self: &Arc<Self>, scope: Vec<Var>) -> impl Constraint + use<> {
        let start = State { value: self.start.clone(), machine: Arc::clone(self) };
        Automaton::new(scope, start, State::step, State::is_accepted)
    }
}

/// An object with its hash, which can then be had without the GIL.
#[derive(Clone)]
pub struct Hashed {
    hash: isize,
    object: Arc<Py<PyAny>>,
}

impl TryFrom<Bound<'_, PyAny>> for Hashed {
    type Error = PyErr;

    fn try_from(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: Arc::new(object.unbind()) })
    }
}

#[derive(Clone)]
struct State {
    value: Hashed,
    machine: Arc<Machine>,
}

impl State {
    fn step(&self, position: usize, value: i64) -> Option<Self> {
        let next = self.machine.run.call(|py| {
            let next = self.machine.step.bind(py).call1((&*self.value.object, position, value))?;
            (!next.is_none()).then(|| next.try_into()).transpose()
        });
        Some(Self { value: next??, machine: Arc::clone(&self.machine) })
    }

    fn is_accepted(&self) -> bool {
        let accept = &self.machine.accept;
        let ask = |py: Python<'_>| accept.bind(py).call1((&*self.value.object,))?.is_truthy();
        self.machine.run.call(ask).unwrap_or(false)
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&*self.value.object, &*other.value.object);
        let are_equal = || self.machine.run.call(|py| a.bind(py).eq(b)).unwrap_or(false);
        a.is(b) || self.value.hash == other.value.hash && are_equal()
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.value.hash.hash(hasher);
    }
}
