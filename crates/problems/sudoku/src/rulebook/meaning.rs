//! What the rules of a grid come to: groups, a model and marks.

use crate::drawing::Mark;
use crate::rules::Encoder;
use crate::rules::layout::JIGSAW;
use crate::{Cell, Rule, RuleKind, Rules};
use arcwise_core::{AllDifferent, Model, Var};
use std::sync::Arc;

impl Rules {
    /// The names of the whole-grid rules, in alphabetical order.
    pub fn whole_grid_names(&self) -> Vec<&'static str> {
        let kinds = self.added.iter().map(Rule::kind);
        kinds.take_while(|kind| kind.is_whole_grid()).map(RuleKind::name).collect()
    }

    /// Whether [`groups`](Self::groups) says all that there is to say.
    pub fn has_only_groups(&self) -> bool {
        self.custom.is_empty()
            && self.extras.is_empty()
            && self.added.iter().all(|rule| rule.kind().constraints.is_none())
    }

    /// Every set of cells that must differ: the rows, the columns, the regions, then the sets
    /// of the other rules.
    pub fn groups(&self) -> Vec<Vec<Cell>> {
        let mut groups: Vec<_> = self.named_groups().into_iter().map(|(_, cells)| cells).collect();
        groups.iter_mut().for_each(|cells| cells.retain(|&cell| self.shape.contains(cell)));
        groups.retain(|cells| !cells.is_empty());
        groups
    }

    /// The model: a variable for each cell, row by row, then any extra ones, and named constraints for each rule.
    pub fn model(&self) -> Model {
        let mut model = self.built_in_model();
        for custom in &self.custom {
            model.add_shared(custom.name.clone(), custom.constraint.clone());
        }
        model
    }

    /// What a picture of the grid shows for the rules, apart from its [`regions`](Self::regions).
    #[doc(hidden)]
    pub fn marks(&self) -> Vec<Mark> {
        let custom = self.custom.iter().map(|custom| {
            let cells = custom.constraint.scope().iter().map(|&var| self.shape.cell(var));
            Mark::custom_line(&cells.filter(|&it| self.shape.contains(it)).collect::<Vec<_>>())
        });
        self.added.iter().flat_map(|rule| rule.marks(self)).chain(custom).collect()
    }

    fn built_in_model(&self) -> Model {
        let mut model = Model::new();
        self.domains().for_each(|domain| _ = model.variable(domain));
        let mut groups = Vec::new();
        for (name, cells) in self.named_groups() {
            let vars: Vec<Var> = cells.into_iter().map(|cell| self.var(cell)).collect();
            model.add_named(name, AllDifferent::new(vars.clone()));
            groups.push(vars);
        }
        if self.is_classic() {
            return model;
        }
        let mut encoder = Encoder::new(self, model, groups);
        for (name, rule) in self.named_rules() {
            encoder.start_rule(name);
            encoder.encode(rule);
        }
        encoder.finish()
    }

    /// Each added rule with what messages call it, such as "killer cage 12".
    pub(crate) fn named_rules(&self) -> impl Iterator<Item = (Arc<str>, &Rule)> {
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

    pub(crate) fn named_groups(&self) -> Vec<(Arc<str>, Vec<Cell>)> {
        let lines = |line_of: fn(Cell) -> usize| match self.shape.has_lines() {
            true => self.shape.partition(line_of),
            false => Vec::new(),
        };
        let houses = [
            ("row", lines(|cell| cell.row)),
            ("column", lines(|cell| cell.column)),
            (if self.has(JIGSAW) { "region" } else { "box" }, self.regions()),
        ];
        let mut groups = Vec::new();
        for (name, sets) in houses {
            groups.extend((1..).map(|number| format!("{name} {number}").into()).zip(sets));
        }
        for (name, rule) in self.named_rules() {
            groups.extend(rule.groups(self).into_iter().map(|cells| (name.clone(), cells)));
        }
        groups
    }
}

impl Rule {
    /// The sets of cells that it makes differ.
    pub(crate) fn groups(&self, rules: &Rules) -> Vec<Vec<Cell>> {
        let mut groups = (self.kind().groups)(self, rules);
        for cells in &mut groups {
            // A cell that is listed twice need not differ from itself.
            cells.sort_unstable();
            cells.dedup();
        }
        groups.retain(|cells| cells.len() > 1);
        groups
    }

    /// Its marks, but for those that would need a place for a variable beside the grid.
    pub(crate) fn marks(&self, rules: &Rules) -> Vec<Mark> {
        let mut marks = (self.kind().marks)(self, rules);
        marks.retain(|mark| mark.cells().iter().all(|&cell| rules.shape.contains(cell)));
        marks
    }
}
