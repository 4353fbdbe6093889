//! A solver as it is entered, before the race has a place for it.

use super::entrant::Entrant;
use super::external::{External, ExternalEntrant, LineFormat};
use super::in_process::StrategyEntrant;
use super::trial::{Latest, MiniZincRunner, StrategyRunner, SuiteEntrant};
use crate::record::Solver;
use crate::{MiniZincSolver, Suite, Workload};
use arcwise_core::Strategy;

pub(super) enum Entry<'a> {
    Strategy(String, &'a dyn Strategy),
    External(External, &'a dyn LineFormat),
    MiniZinc(MiniZincSolver),
}

/// What the entrants of one race are made for.
pub(super) struct Field<'a> {
    pub workload: &'a Workload,
    pub suite: Option<&'a Suite>,
    pub is_free_search: bool,
    pub latest: Latest,
}

impl<'a> Entry<'a> {
    pub fn describe(&self) -> Solver {
        match self {
            Self::Strategy(name, _) => Solver { name: name.clone(), ..Solver::default() },
            Self::External(external, _) => external.describe(),
            Self::MiniZinc(MiniZincSolver { name, product, .. }) => {
                Solver { name: name.clone(), command: None, minizinc: Some(product.clone()) }
            }
        }
    }

    /// Fails if it has no way to take the puzzles.
    pub fn enter(self, field: &Field<'a>) -> Result<Box<dyn Entrant + 'a>, String> {
        Ok(match (self, field.suite) {
            (Self::Strategy(_, strategy), None) => {
                Box::new(StrategyEntrant::new(strategy, field.workload))
            }
            (Self::External(external, format), None) => {
                Box::new(ExternalEntrant::new(external, format))
            }
            (Self::Strategy(_, strategy), Some(suite)) => Box::new(SuiteEntrant {
                suite,
                runner: Box::new(StrategyRunner { strategy, suite, latest: field.latest.clone() }),
                in_process: Some(StrategyEntrant::new(strategy, field.workload)),
            }),
            (Self::MiniZinc(solver), Some(suite)) => Box::new(SuiteEntrant {
                suite,
                runner: Box::new(MiniZincRunner {
                    solver,
                    suite,
                    is_free_search: field.is_free_search,
                }),
                in_process: None,
            }),
            (Self::MiniZinc(solver), None) => {
                return Err(format!("{} takes only MiniZinc and FlatZinc models", solver.name));
            }
            (external @ Self::External(..), Some(_)) => {
                return Err(format!(
                    "{} takes only puzzles that fit on a line",
                    external.describe().name
                ));
            }
        })
    }
}
