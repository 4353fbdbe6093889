//! A modeller's advice on the order of search.

use crate::Var;

/// Asks for some variables to be decided in a certain way. It changes the order of solutions and
/// the time they take, never the set; a strategy may ignore it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchHint {
    variables: Vec<Var>,
    variable_order: VariableOrder,
    value_order: ValueOrder,
}

impl SearchHint {
    /// Decide `variables` in these orders.
    pub fn new(
        variables: impl IntoIterator<Item = Var>,
        variable_order: VariableOrder,
        value_order: ValueOrder,
    ) -> Self {
        Self { variables: variables.into_iter().collect(), variable_order, value_order }
    }

    /// The variables to decide.
    pub fn variables(&self) -> &[Var] {
        &self.variables
    }

    /// Which of them goes next.
    pub fn variable_order(&self) -> VariableOrder {
        self.variable_order
    }

    /// Which of its values goes first.
    pub fn value_order(&self) -> ValueOrder {
        self.value_order
    }
}

/// Which open variable to decide next. Ties go to the first listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VariableOrder {
    /// The first listed.
    Listed,
    /// The one with the fewest values.
    FewestValues,
    /// The one with the most values.
    MostValues,
    /// The one with the smallest lower bound.
    SmallestMin,
    /// The one with the largest upper bound.
    LargestMax,
    /// The one in the most constraints.
    MostConstraints,
    /// The one with the fewest values, then in the most constraints.
    MostConstrained,
    /// The one with the widest gap between its two smallest values.
    MaxRegret,
    /// The one with the fewest values for the conflicts that its constraints caused (dom/wdeg).
    ConflictWeighted,
}

/// What to try first for the chosen variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueOrder {
    /// Its smallest value.
    Min,
    /// Its largest value.
    Max,
    /// Its middle value.
    Median,
    /// The value nearest to the mean of its bounds.
    Middle,
    /// A value chosen by the strategy's seeded generator.
    Random,
    /// The lower half of its range.
    LowerHalf,
    /// The upper half of its range.
    UpperHalf,
}

/// After how many conflicts a search that follows the hints starts again from the top. Like a
/// [`SearchHint`], it never changes the set of solutions, and a strategy may ignore it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RestartPolicy {
    /// It does not restart.
    Never,
    /// After this many, each time.
    Constant(u64),
    /// After this many, times 1, 2, 3 and so on.
    Linear(u64),
    /// After `scale`, times each power of `base` in turn.
    Geometric {
        /// The factor from one limit to the next. Less than 1 counts as 1.
        base: f64,
        /// The first limit.
        scale: u64,
    },
    /// After this many, times 1, 1, 2, 1, 1, 2, 4 and so on.
    Luby(u64),
}

impl RestartPolicy {
    /// The conflicts allowed after so many `restarts`, at least one.
    #[doc(hidden)]
    pub fn conflicts(self, restarts: u64) -> u64 {
        let conflicts = match self {
            Self::Never => u64::MAX,
            Self::Constant(scale) => scale,
            Self::Linear(scale) => scale.saturating_mul(restarts + 1),
            Self::Luby(scale) => scale.saturating_mul(luby(restarts + 1)),
            Self::Geometric { base, scale } => {
                (scale as f64 * base.max(1.0).powf(restarts as f64)) as u64
            }
        };
        conflicts.max(1)
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1 and so on, from `index` 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
