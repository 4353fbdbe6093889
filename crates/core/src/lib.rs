//! The vocabulary that problems and strategies share.
//!
//! A problem is a [`Model`]: variables with [`Domain`]s, and [`Constraint`]s over them. A
//! [`Strategy`] searches it. Both are open sets, and they meet at a closed set of primitives
//! (see [`lowering`]), so a constraint written once runs on every general strategy.

mod automaton;
mod baton;
mod cancel;
mod combinations;
mod constraint;
mod crew;
mod cutting;
mod deadline;
mod domain;
pub mod engine;
mod error;
mod givens;
mod lazy_plan;
mod limits;
pub mod lowering;
mod model;
mod normal_sum;
mod objective;
mod orders;
mod outcome;
mod predicate;
mod primitives;
mod search_hint;
mod store;
mod strategy;
pub mod syntax;
mod tracker;
mod var;

pub use automaton::Automaton;
pub use baton::{Baton, PLENTY_OF_SOLUTIONS};
pub use cancel::Cancel;
pub use constraint::{Constraint, Propagator};
pub use crew::{Crew, Hand};
pub use cutting::{Adaptation, Cutting};
pub use deadline::Deadline;
pub use domain::Domain;
pub use error::{CompileError, Violation};
pub use givens::Givens;
pub use lazy_plan::LazyPlan;
pub use limits::Limits;
pub use lowering::{NoRewrite, Rewriter};
pub use model::Model;
pub use normal_sum::NormalSum;
pub use objective::Objective;
pub use orders::Orders;
pub use outcome::{Outcome, Statistics, Status};
pub use predicate::Predicate;
pub use primitives::{AllDifferent, Clause, Element, Linear, Literal, Mdd, Relation, Table};
pub use search_hint::{RestartPolicy, SearchHint, ValueOrder, VariableOrder};
pub use store::{Conflict, Store};
pub use strategy::{
    BatchSink, Plan, Searcher, Sink, Strategy, require_complete, search_each, stop_if,
};
pub use syntax::Expr;
pub use tracker::Tracker;
pub use var::Var;
