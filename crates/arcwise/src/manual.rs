//! Makes the `rust` blocks of the manual doctests, so that they stay true.

#[doc = include_str!("../../../docs/adding-a-constraint.md")]
mod adding_a_constraint {}

#[doc = include_str!("../../../docs/adding-a-strategy.md")]
mod adding_a_strategy {}

#[doc = include_str!("../../../docs/benchmarking.md")]
mod benchmarking {}

#[doc = include_str!("../../../docs/custom-rules.md")]
mod custom_rules {}

#[doc = include_str!("../../../docs/data-sets.md")]
mod data_sets {}

#[doc = include_str!("../../../docs/exact-cover.md")]
mod exact_cover {}

#[doc = include_str!("../../../docs/exchange.md")]
mod exchange {}

#[doc = include_str!("../../../docs/generating.md")]
mod generating {}

#[doc = include_str!("../../../docs/minizinc.md")]
mod minizinc {}

#[doc = include_str!("../../../docs/modelling.md")]
mod modelling {}

#[doc = include_str!("../../../docs/problems.md")]
mod problems {}

#[doc = include_str!("../../../docs/rating.md")]
mod rating {}

#[doc = include_str!("../../../docs/rules.md")]
mod rules {}

#[doc = include_str!("../../../docs/setting.md")]
mod setting {}

#[doc = include_str!("../../../docs/threads.md")]
mod threads {}

#[doc = include_str!("../../../README.md")]
mod readme {}
