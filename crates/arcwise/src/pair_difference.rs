//! Whether two numbers of a list differ by a given amount, as a model.
//!
//! The variables are two positions in the sorted list, not the numbers themselves. So the domains
//! stay dense however far apart the numbers lie, and no strategy does arithmetic that could
//! overflow.

pub use arcwise_pair_difference::PairDifference;
