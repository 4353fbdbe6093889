//! Races between strategies.

use crate::errors::{invalid, uncompiled};
use crate::model::Model;
use crate::run::{Run, duration, strategy_named};
use crate::sudoku::Input;
use arcwise::BuiltIn;
use arcwise::lab::{self, Race};
use pyo3::prelude::*;

/// Boxed, because its hasher needs a wider alignment than Python gives an object.
#[pyclass(module = "arcwise._native")]
pub struct Workload(Box<lab::Workload>);

/// The fields of `arcwise._lab._Terms`.
#[derive(FromPyObject)]
pub struct Terms {
    strategies: Option<Vec<String>>,
    limit: u64,
    runs: usize,
    timeout: Option<f64>,
    budget: Option<f64>,
}

#[pymethods]
impl Workload {
    #[new]
    fn new(name: String) -> Self {
        Self(Box::new(lab::Workload::new(name)))
    }

    fn add_model(&mut self, name: &str, model: &Model) -> PyResult<()> {
        model.inner.validate().map_err(uncompiled)?;
        self.0.add_problem(name, model.inner.clone());
        Ok(())
    }

    fn add_puzzles(&mut self, puzzles: Input<'_>) -> PyResult<()> {
        let batch = puzzles.batch()?;
        for (rules, rows) in batch.by_rules(0..batch.len()) {
            let model = self.0.add_model(rules.model());
            for row in rows {
                self.0.add_puzzle(model, batch.givens(row), &format!("row {row}"), 0);
            }
        }
        Ok(())
    }

    /// The report as text, as Markdown, and as JSON: its rows, its instances and its notes.
    fn race(&self, py: Python<'_>, run: Run, terms: Terms) -> PyResult<(String, String, String)> {
        let entered = match &terms.strategies {
            Some(names) => {
                names.iter().map(|name| strategy_named(name)).collect::<PyResult<_>>()?
            }
            None => BuiltIn::general(),
        };
        let strategies = run.stoppable(entered);
        run.perform(py, || {
            let race = Race::new(&self.0).strategies(&strategies);
            let race = race.limit(terms.limit).runs(terms.runs);
            let race = terms.timeout.map(duration).into_iter().fold(race, Race::timeout);
            let race = terms.budget.map(duration).into_iter().fold(race, Race::budget);
            let results = race.stop_when(|| run.token.is_cancelled()).run().map_err(invalid)?;
            let report = results.report();
            let tables = serde_json::json!({
                "rows": report.rows(),
                "instances": report.instances().collect::<Vec<_>>(),
                "notes": report.notes().map(|(_, note)| note).collect::<Vec<_>>(),
            });
            Ok((report.to_string(), report.to_markdown(), tables.to_string()))
        })
    }
}
