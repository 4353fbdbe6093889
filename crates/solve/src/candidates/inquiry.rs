//! What is known so far of the candidates of one puzzle, and what to ask next.

use super::Candidates;
use super::seen::Seen;
use arcwise_core::{Domain, Givens, Outcome, Status, Var, Violation};
use std::time::Duration;

/// A probe of up to this many values that runs out of nodes is tried again a value at a time.
const MOST_TO_SPLIT: u64 = 64;

pub(super) struct Inquiry<'a> {
    domains: &'a [Domain],
    givens: Givens<'a>,
    seen: Seen,
    /// For each variable, values that hold every solution not yet seen. It is made for the first
    /// probe, which most puzzles never need.
    open: Vec<Domain>,
    /// The same as givens, and then the probe that is under way.
    restrictions: Vec<(Var, Domain)>,
    /// The probes left in this pass. The last is under way.
    probes: Vec<(Var, Domain)>,
    has_plenty: bool,
    /// Whether the model has no variables, and a search has refuted it. No domain could show that.
    is_refuted: bool,
    ending: Option<Status>,
    violation: Option<Box<Violation>>,
    pub spent: Duration,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(domains: &'a [Domain], givens: Givens<'a>) -> Self {
        Self {
            domains,
            givens,
            seen: Seen::default(),
            open: Vec::new(),
            restrictions: givens.domains().to_vec(),
            probes: Vec::new(),
            has_plenty: false,
            is_refuted: false,
            ending: None,
            violation: None,
            spent: Duration::ZERO,
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// Whether solutions have been too hard to find for a list to be filled.
    pub(super) fn is_sparse(&self) -> bool {
        !self.has_plenty && !self.has_ended()
    }

    /// Ends it, unless it has ended.
    pub(super) fn end(&mut self, status: Status) {
        self.ending.get_or_insert(status);
    }

    /// The givens of the next search, and what takes its solutions.
    pub(super) fn parts(&mut self) -> (Givens<'_>, &mut Seen) {
        (self.givens.with_domains(&self.restrictions), &mut self.seen)
    }

    /// For each variable that has some, the values that are neither proved nor ruled out.
    fn unknown(&mut self) -> Vec<(Var, Domain)> {
        if self.open.is_empty() {
            self.open = self.givens.apply(self.domains);
        }
        let open = (0..).map(Var::new).zip(&self.open);
        let unknown = open.map(|(var, open)| (var, self.seen.lacking(var, open)));
        unknown.filter(|(_, values)| !values.is_empty()).collect()
    }

    pub(super) fn start_pass(&mut self) {
        self.probes = self.unknown();
        self.probes.reverse();
        if self.probes.is_empty() {
            self.end(Status::Exhausted);
        }
    }

    /// Sets up the next probe, and says whether the pass has one.
    pub(super) fn choose_probe(&mut self) -> bool {
        while !self.has_ended()
            && let Some((var, values)) = self.probes.last_mut()
        {
            *values = self.seen.lacking(*var, values);
            if values.is_empty() {
                self.probes.pop();
                continue;
            }
            self.restrictions.push((*var, values.clone()));
            return true;
        }
        false
    }

    /// Draws the conclusions from a search, whose solutions have been seen.
    pub(super) fn conclude(&mut self, outcome: Outcome, violation: Option<&Violation>) {
        self.violation = violation.cloned().map(Box::new);
        let Some((var, values)) = self.probes.last().cloned() else {
            match outcome.status {
                Status::Stopped => self.has_plenty = true,
                Status::OutOfNodes => {}
                Status::Exhausted => {
                    self.is_refuted = self.domains.is_empty() && outcome.solutions == 0;
                    self.end(Status::Exhausted);
                }
                status => self.end(status),
            }
            return;
        };
        self.restrictions.pop();
        match outcome.status {
            Status::Stopped => {}
            Status::Exhausted => self.close(var, &values),
            Status::OutOfNodes if outcome.solutions > 0 => {}
            Status::OutOfNodes => {
                self.probes.pop();
                if (2..=MOST_TO_SPLIT).contains(&values.size()) {
                    self.probes.extend(values.iter().map(|value| (var, Domain::from([value]))));
                }
            }
            status => self.end(status),
        }
    }

    /// Notes that every solution that gives `var` one of `values` has been seen.
    fn close(&mut self, var: Var, values: &Domain) {
        self.probes.pop();
        let open = &mut self.open[var.index()];
        *open = open.difference(values);
        self.restrictions.retain(|restriction| restriction.0 != var);
        self.restrictions.push((var, open.clone()));
        if open.is_empty() {
            self.end(Status::Exhausted);
        }
    }

    pub(super) fn finish(mut self) -> Candidates {
        let (mut status, mut unknown) = (self.ending.unwrap_or(Status::Exhausted), Vec::new());
        if status != Status::Exhausted {
            let left = self.unknown();
            if left.is_empty() && self.violation.is_none() {
                status = Status::Exhausted;
            } else {
                unknown.resize(self.domains.len(), Domain::default());
                left.into_iter().for_each(|(var, values)| unknown[var.index()] = values);
            }
        }
        let mut proved = self.seen.values;
        proved.resize(self.domains.len(), Domain::default());
        let has_no_value =
            status == Status::Exhausted && proved.first().is_some_and(Domain::is_empty);
        let is_unsolvable = has_no_value || self.is_refuted;
        Candidates { proved, unknown, status, is_unsolvable, violation: self.violation }
    }
}
