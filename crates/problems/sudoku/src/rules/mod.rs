//! The rules of a grid, and their model.

mod differences;
mod encoder;
mod field;
mod implied;
mod kind;
mod rule;
#[cfg(test)]
mod tests;

pub(crate) use encoder::Encoder;
pub use field::{Argument, Field, FieldType};
pub use kind::RuleKind;
pub use rule::Rule;

use crate::drawing::Mark;
use crate::{Cell, Shape, kinds};
use arcwise_core::{Constraint, Model};
use std::fmt;
use std::sync::Arc;

/// A rule that is unknown, or does not fit the grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// No rule has this name.
    #[error("unknown rule {0:?}")]
    Unknown(String),
    /// Its arguments are missing or wrong.
    #[error("{rule}: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The name of the rule.
        rule: String,
        /// What is wrong.
        reason: String,
    },
}

/// A shape and the rules that hold on it. Rows and columns always hold each value once.
///
/// ```
/// use arcwise_core::Predicate;
/// use arcwise_sudoku::{Cell, Rule, Rules, Shape};
///
/// let cells = [Cell::new(0, 0), Cell::new(0, 1)];
/// let mut rules = Rules::new(Shape::CLASSIC);
/// rules.add_named("anti-knight")?;
/// rules.add(Rule::new("killer-cage")?.with_cells(cells).with_number("sum", 10))?;
/// let scope = cells.map(|cell| Shape::CLASSIC.var(cell));
/// rules.add_constraint("product", Predicate::new(scope, |x| x[0] * x[1] == 24))?;
/// # Ok::<(), arcwise_sudoku::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    shape: Shape,
    /// The whole-grid rules, by name and each once, then any jigsaw, then the others as added.
    added: Vec<Rule>,
    custom: Vec<Custom>,
}

impl Rules {
    /// Rows, columns and boxes.
    pub fn new(shape: Shape) -> Self {
        Self { shape, added: Vec::new(), custom: Vec::new() }
    }

    /// Adds a whole-grid rule by name, such as `diagonal`.
    pub fn add_named(&mut self, name: &str) -> Result<(), RuleError> {
        self.add(Rule::new(name)?)
    }

    /// Adds a built-in rule, if its arguments suit it and the grid.
    pub fn add(&mut self, rule: Rule) -> Result<(), RuleError> {
        if ![&kinds::JIGSAW, &kinds::NO_BOXES].contains(&rule.kind()) {
            return self.insert(rule);
        }
        // Earlier rules were prepared for the old regions, so they are added again. That also
        // keeps the layout ahead of them when the rules are written out.
        let mut rebuilt = Self { custom: self.custom.clone(), ..Self::new(self.shape) };
        std::iter::once(&rule)
            .chain(&self.added)
            .try_for_each(|rule| rebuilt.insert(rule.clone()))?;
        *self = rebuilt;
        Ok(())
    }

    fn insert(&mut self, mut rule: Rule) -> Result<(), RuleError> {
        let kind = rule.kind();
        rule.validate(self)
            .map_err(|reason| RuleError::Invalid { rule: kind.name().to_owned(), reason })?;
        if !kind.is_whole_grid() {
            self.added.push(rule);
        } else if !self.has(kind) {
            let goes_before =
                |other: &Rule| other.kind().is_whole_grid() && other.kind().name() < kind.name();
            self.added.insert(self.added.partition_point(goes_before), rule);
        }
        Ok(())
    }

    /// Adds a constraint of your own over cells, whose variables come from [`Shape::var`].
    /// Messages call it `name`.
    pub fn add_constraint(
        &mut self,
        name: &str,
        constraint: impl Constraint,
    ) -> Result<(), RuleError> {
        if constraint.scope().iter().any(|var| var.index() >= self.shape.cell_count()) {
            let reason = "a variable is not a cell of the grid".to_owned();
            return Err(RuleError::Invalid { rule: name.to_owned(), reason });
        }
        self.custom.push(Custom { name: name.into(), constraint: Arc::new(constraint) });
        Ok(())
    }

    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The built-in rules that were added: the whole-grid ones, any jigsaw, then the rest in order.
    pub fn added(&self) -> &[Rule] {
        &self.added
    }

    /// The names of the constraints that came from [`add_constraint`](Self::add_constraint).
    #[doc(hidden)]
    pub fn constraint_names(&self) -> Vec<&str> {
        self.custom.iter().map(|custom| &*custom.name).collect()
    }

    /// The names of the whole-grid rules, in alphabetical order.
    pub fn whole_grid_names(&self) -> Vec<&'static str> {
        let kinds = self.added.iter().map(Rule::kind);
        kinds.take_while(|kind| kind.is_whole_grid()).map(RuleKind::name).collect()
    }

    /// Whether there are only rows, columns and boxes.
    pub fn is_classic(&self) -> bool {
        self.added.is_empty() && self.custom.is_empty()
    }

    /// Whether [`groups`](Self::groups) says all that there is to say.
    pub fn has_only_groups(&self) -> bool {
        self.custom.is_empty() && self.added.iter().all(|rule| rule.kind().constraints.is_none())
    }

    /// The boxes, or the jigsaw regions that replace them. A grid may have neither.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        if let Some(jigsaw) = self.of_kind(&kinds::JIGSAW).next() {
            return kinds::jigsaw_regions(jigsaw, self.shape);
        }
        let shape = self.shape;
        if self.has(&kinds::NO_BOXES) || shape.box_rows().min(shape.box_columns()) == 1 {
            return Vec::new();
        }
        shape.partition(|cell| shape.box_of(cell))
    }

    /// Every set of cells that must differ: the rows, the columns, the regions, then the sets
    /// of the other rules.
    pub fn groups(&self) -> Vec<Vec<Cell>> {
        self.named_groups().into_iter().map(|(_, cells)| cells).collect()
    }

    /// The model: a variable for each cell, row by row, and named constraints for each rule.
    pub fn model(&self) -> Model {
        let mut model = Encoder::encode(self);
        for Custom { name, constraint } in &self.custom {
            model.add_shared(name.clone(), constraint.clone());
        }
        model
    }

    /// What a picture of the grid shows for the rules, apart from its [`regions`](Self::regions).
    #[doc(hidden)]
    pub fn marks(&self) -> Vec<Mark> {
        let custom = self.custom.iter().map(|custom| {
            let cells = custom.constraint.scope().iter().map(|&var| self.shape.cell(var));
            Mark::custom_line(&cells.collect::<Vec<_>>())
        });
        self.added.iter().flat_map(|rule| (rule.kind().marks)(rule, self)).chain(custom).collect()
    }

    pub(crate) fn has(&self, kind: &RuleKind) -> bool {
        self.of_kind(kind).next().is_some()
    }

    pub(crate) fn of_kind(&self, kind: &RuleKind) -> impl Iterator<Item = &Rule> {
        self.added.iter().filter(move |rule| rule.kind() == kind)
    }

    /// Each added rule with what messages call it, such as "killer cage 12".
    fn named_rules(&self) -> impl Iterator<Item = (Arc<str>, &Rule)> {
        let mut counts = std::collections::BTreeMap::new();
        self.added.iter().map(move |rule| {
            let name = rule.kind().name();
            if rule.kind().is_whole_grid() {
                return (name.into(), rule);
            }
            let count = counts.entry(name).and_modify(|count| *count += 1).or_insert(1_usize);
            (format!("{} {count}", name.replace('-', " ")).into(), rule)
        })
    }

    fn named_groups(&self) -> Vec<(Arc<str>, Vec<Cell>)> {
        let houses = [
            ("row", self.shape.partition(|cell| cell.row)),
            ("column", self.shape.partition(|cell| cell.column)),
            (if self.has(&kinds::JIGSAW) { "region" } else { "box" }, self.regions()),
        ];
        let mut groups = Vec::new();
        for (name, sets) in houses {
            groups.extend((1..).map(|number| format!("{name} {number}").into()).zip(sets));
        }
        for (name, rule) in self.named_rules() {
            for mut cells in rule.groups(self) {
                // A cell that is listed twice need not differ from itself.
                cells.sort_unstable();
                cells.dedup();
                groups.extend((cells.len() > 1).then(|| (name.clone(), cells)));
            }
        }
        groups
    }
}

/// A constraint from outside this crate. It equals only its own clones.
#[derive(Clone)]
struct Custom {
    name: Arc<str>,
    constraint: Arc<dyn Constraint>,
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.constraint, &other.constraint)
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Custom").field(&self.name).field(&self.constraint.scope()).finish()
    }
}
