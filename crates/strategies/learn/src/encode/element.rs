//! An element: the entry that is picked equals the result, which lies among the possible ones.

use super::Encoder;
use crate::engine::Trigger;
use crate::fact::Term;
use crate::propagators::Hull;
use arcwise_core::{Conflict, Element};

/// If the result's values have literals, each entry passes them on, up to this many in all.
const MOST_VALUE_LINKS: u64 = 1024;

impl Encoder {
    pub(super) fn element(&mut self, element: &Element) -> Result<(), Conflict> {
        let result = element.result();
        let picks = self.values(element.index());
        let links = self.survey.size(result).saturating_mul(picks.len() as u64);
        let is_by_values = self.survey.needs_values[result.index()] && links <= MOST_VALUE_LINKS;
        let (total, mut entries) = (self.term(result), Vec::new());
        for (index, is_picked) in picks {
            let var = element.array()[element.position(index).ok_or(Conflict)?];
            let entry = self.term(var);
            self.engine.add_sum([(1, entry), (-1, total)], 0, is_picked)?;
            self.engine.add_sum([(-1, entry), (1, total)], 0, is_picked)?;
            if is_by_values && (self.survey.needs_values[var.index()] || self.survey.size(var) == 1)
            {
                for (value, is_result) in self.values(result) {
                    let is_entry = self.equality(var, value);
                    self.engine.add_clause([!is_picked, !is_entry, is_result])?;
                    self.engine.add_clause([!is_picked, is_entry, !is_result])?;
                }
            }
            entries.push((is_picked, entry));
            self.in_time()?;
        }
        let mirrored =
            entries.iter().map(|&(is_picked, entry): &(_, Term)| (is_picked, !entry)).collect();
        for hull in [Hull { result: total, entries }, Hull { result: !total, entries: mirrored }] {
            let triggers = hull.entries.iter().flat_map(|&(is_picked, entry)| {
                [Trigger::BecomesTrue(!is_picked), Trigger::rise_of(entry)]
            });
            let (triggers, cost): (Vec<_>, _) = (triggers.collect(), hull.entries.len() / 2);
            self.engine.add_propagator(hull, cost, triggers);
        }
        Ok(())
    }
}
