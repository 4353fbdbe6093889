//! Follows all the runs of an automaton side by side, where their sets are too many to list.

use crate::Nfa;
use crate::expression::{Condition, Operand, all_of, any_of};
use crate::narrowing::{Filter, Narrowing, Reason};
use arcwise_core::{Conflict, Constraint, Domain, NoRewrite, Propagator, Rewriter, Var};
use std::collections::BTreeMap;
use std::sync::Arc;

/// An automaton accepts the values of the scope.
#[derive(Clone)]
pub struct Runs {
    scope: Vec<Var>,
    nfa: Nfa,
    /// The values that the automaton reads, ascending.
    alphabet: Arc<[i64]>,
    /// For each state, its exits as places in the alphabet and targets.
    exits: Arc<[Vec<(u32, u32)>]>,
    /// For each number of values read, the states from which some values lead to the end.
    useful: Arc<[Vec<bool>]>,
}

impl Runs {
    /// `nfa` accepts `scope`.
    pub fn new(scope: Vec<Var>, nfa: &Nfa) -> Self {
        let machine = &nfa.0;
        let values: Domain = machine.exits.iter().flatten().map(|exit| exit.0).collect();
        let alphabet: Arc<[i64]> = values.iter().collect();
        let place =
            |&(value, to): &(i64, u32)| (alphabet.partition_point(|&it| it < value) as u32, to);
        let exits = machine.exits.iter().map(|exits| exits.iter().map(place).collect()).collect();
        let before = |after: &Vec<bool>| {
            Some(
                machine.exits.iter().map(|all| all.iter().any(|it| after[it.1 as usize])).collect(),
            )
        };
        let backwards = std::iter::successors(Some(machine.is_accepting.clone()), before);
        let mut useful: Vec<_> = backwards.take(scope.len() + 1).collect();
        useful.reverse();
        Self { scope, nfa: nfa.clone(), alphabet, exits, useful: useful.into() }
    }

    /// About how many transitions one filtering follows.
    pub fn cost(&self) -> usize {
        self.exits.iter().map(Vec::len).sum::<usize>() * self.scope.len() / 16
    }

    /// For each entry of the scope, whether each value of the alphabet is on an accepting run.
    fn supports(&self, store: &impl Narrowing) -> Vec<bool> {
        let (count, letters) = (self.exits.len(), self.alphabet.len());
        let may_read = |&var: &Var| self.alphabet.iter().map(move |&it| store.contains(var, it));
        let is_allowed: Vec<bool> = self.scope.iter().flat_map(may_read).collect();
        // Layer by layer: first whether a state is reached, then whether it also leads to the end.
        let mut is_live = vec![false; count * (self.scope.len() + 1)];
        let (mut reached, mut ends) = (self.nfa.0.starts.to_vec(), vec![0]);
        for at in 0..self.scope.len() {
            let (is_allowed, after) =
                (&is_allowed[at * letters..], &mut is_live[(at + 1) * count..]);
            ends.push(reached.len());
            for index in ends[at]..ends[at + 1] {
                for &(letter, to) in &self.exits[reached[index] as usize] {
                    let to_index = to as usize;
                    if is_allowed[letter as usize]
                        & !after[to_index]
                        & self.useful[at + 1][to_index]
                    {
                        after[to_index] = true;
                        reached.push(to);
                    }
                }
            }
        }
        let mut is_supported = vec![false; is_allowed.len()];
        for at in (0..self.scope.len()).rev() {
            let (before, after) = is_live[at * count..].split_at_mut(count);
            for &state in &reached[ends[at]..ends[at + 1]] {
                let mut leads_on = false;
                for &(letter, to) in &self.exits[state as usize] {
                    let place = at * letters + letter as usize;
                    let is_taken = is_allowed[place] & after[to as usize];
                    is_supported[place] |= is_taken;
                    leads_on |= is_taken;
                }
                before[state as usize] = leads_on;
            }
        }
        is_supported
    }

    /// The values that the other entries have lost.
    fn explain<S: Narrowing>(&self, reason: &mut Reason<'_, S>, except: usize) {
        for (_, &var) in self.scope.iter().enumerate().filter(|entry| entry.0 != except) {
            if reason.store.value(var).is_some() {
                reason.is_fixed(var);
                continue;
            }
            for &value in self.alphabet.iter() {
                if !reason.store.contains(var, value) {
                    reason.lacks(var, value);
                }
            }
        }
    }
}

impl Constraint for Runs {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.nfa.0.may_accept(values.iter().copied().map(Some))
    }

    /// Whether some run is in a state depends on the values alone, unlike the choice of one run.
    fn rewrite(&self, rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let machine = &self.nfa.0;
        let mut reached: BTreeMap<u32, Condition> =
            machine.starts.iter().map(|&state| (state, all_of([]))).collect();
        for (at, &var) in self.scope.iter().enumerate() {
            let mut ways = BTreeMap::<u32, Vec<Condition>>::new();
            let mut equals = BTreeMap::new();
            for (&state, is_there) in &reached {
                let exits = machine.exits[state as usize].iter();
                let exits = exits.filter(|exit| self.useful[at + 1][exit.1 as usize]);
                for &(value, to) in exits.filter(|exit| rewriter.domain(var).contains(exit.0)) {
                    let is_read = equals.entry(value).or_insert_with(|| var.equals(value));
                    ways.entry(to).or_default().push(all_of([is_there.clone(), is_read.clone()]));
                }
            }
            reached = ways.into_iter().map(|(state, ways)| (state, any_of(ways))).collect();
            crate::rewriting::in_time(rewriter)?;
        }
        reached.retain(|&state, _| machine.accepts(&[state]));
        any_of(reached.into_values()).rewrite(rewriter)
    }

    fn propagator(&self, _: &[Domain]) -> Option<Box<dyn Propagator>> {
        self.as_propagator()
    }
}

impl Filter for Runs {
    fn filter<S: Narrowing>(&self, store: &mut S) -> Result<(), Conflict> {
        let (is_supported, letters) = (self.supports(store), self.alphabet.len());
        let readable: Domain = self.alphabet.iter().copied().collect();
        for (at, &var) in self.scope.iter().enumerate() {
            store.restrict(var, &readable, |_| {})?;
            // One at a time, since a value that was already gone lacks support for another reason.
            for (&value, &is_supported) in self.alphabet.iter().zip(&is_supported[at * letters..]) {
                if !is_supported && store.contains(var, value) {
                    store.remove(var, value, |r| self.explain(r, at))?;
                }
            }
        }
        Ok(())
    }

    fn extra_runs(&self) -> u64 {
        self.cost() as u64 / 8
    }
}
