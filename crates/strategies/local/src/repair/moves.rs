//! Proposes a move that may mend a violated rule.
//!
//! A rule *wishes* that one of its variables had some value. If that variable is defined, its
//! definition passes the wish on to an input, and so on down to a variable that is searched.

use super::network::{Definition, Kind, Use};
use super::rule::{Rule, Sum};
use super::state::State;
use super::values::{self, round_down, round_up};
use crate::walk::Random;
use arcwise_constraints::filters::Extreme;
use arcwise_core::{Constraint, Element, Literal, Relation, Var};
use rand::RngExt;
use rand::seq::IndexedRandom;
use smallvec::{SmallVec, smallvec};

/// One swap in this many goes on to a third variable. Only that keeps a cycle in one piece.
const SWAPS_FOR_EACH_ROTATION: u32 = 4;

/// Values drawn in the hope of one that no member of a group holds.
const DRAWS_FOR_A_VACANCY: usize = 4;

pub(super) type Wish = (Var, i64);
pub(super) type Move = SmallVec<[Wish; 3]>;

pub(super) struct Proposer<'a, 'plan> {
    pub state: &'a State<'plan>,
    pub random: &'a mut Random,
    /// The entries that it has looked at.
    pub work: u64,
}

impl Proposer<'_, '_> {
    /// A move for the violated `rule`, unless the wish comes to nothing.
    pub fn propose(&mut self, rule: usize) -> Option<Move> {
        let wish = self.wish(rule, None)?;
        self.grant(wish)
    }

    /// A move that gives `var` any other value.
    pub fn disturb(&mut self, var: Var) -> Option<Move> {
        let wish = self.any_change(var);
        self.grant(wish)
    }

    fn grant(&mut self, mut wish: Wish) -> Option<Move> {
        let state = self.state;
        while let Some(Definition { rule, .. }) = state.network.definitions[wish.0.index()] {
            self.work += 1;
            wish = self.wish(rule, Some(wish))?;
        }
        self.is_change(wish).then(|| self.with_swap(wish))
    }

    fn is_change(&self, (var, value): Wish) -> bool {
        self.state.values[var] != value && self.state.domains[var.index()].contains(value)
    }

    fn any_change(&mut self, var: Var) -> Wish {
        (var, values::other(&self.state.domains[var.index()], self.state.values[var], self.random))
    }

    /// The first answer of `pick`, from a random place among `count` and round again.
    fn scan<T>(
        &mut self,
        count: usize,
        mut pick: impl FnMut(&mut Self, usize) -> Option<T>,
    ) -> Option<T> {
        let start = self.random.random_range(0..count.max(1));
        (start..count).chain(0..start).find_map(|place| {
            self.work += 1;
            pick(self, place)
        })
    }

    /// A wish that brings `rule` nearer to holding, or to giving its defined variable as `wanted`.
    fn wish(&mut self, rule: usize, wanted: Option<Wish>) -> Option<Wish> {
        let state = self.state;
        let (scope, total) = (&state.network.scopes[rule], state.totals[rule]);
        let defined = state.network.defined[rule].map(|defined| defined.1);
        let kind = defined.and_then(|var| state.network.definitions[var.index()]).map(|it| it.kind);
        // A guard that is wanted true needs the rest of its rule to fail.
        let must_fail = match (kind, wanted) {
            (Some(Kind::Guard(guard)), Some((_, value))) => guard.holds(value),
            _ => false,
        };
        let aim = |result: Var| wanted.map_or(state.values[result], |wish| wish.1);
        let aimed = match &state.network.rules[rule] {
            Rule::Sum(sum) => match (kind, wanted) {
                (Some(Kind::Term(factor)), Some((var, value))) => {
                    let shift = i128::from(value) - i128::from(state.values[var]);
                    self.for_sum(sum, total + i128::from(factor) * shift, false, defined)
                }
                _ => self.for_sum(sum, total, must_fail, defined),
            },
            Rule::Clause(literals) => self.scan(literals.len(), |this, place| {
                let literal = if must_fail { !literals[place] } else { literals[place] };
                this.for_literal(literal).filter(|wish| Some(wish.0) != defined)
            }),
            Rule::Distinct(_) => self.for_group(rule),
            Rule::Element(element) => self.for_element(element, aim(element.result())),
            Rule::Extremum(function) => scope.split_first().and_then(|(&result, entries)| {
                self.for_extremum(function.extreme(), entries, aim(result))
            }),
            _ => None,
        };
        let is_input = |var: Var| Some(var) != defined && state.domains[var.index()].size() > 1;
        // The result of a function that does not define it can be put right directly.
        let function = &state.network.rules[rule];
        if let Some(result) =
            function.result().filter(|&var| is_input(var) && self.random.random_ratio(1, 3))
            && let Some(wish) = function.compute(&state.values).map(|due| (result, due))
            && self.is_change(wish)
        {
            return Some(wish);
        }
        aimed.filter(|&wish| is_input(wish.0) && self.is_change(wish)).or_else(|| {
            self.scan(scope.len(), |this, place| {
                is_input(scope[place]).then(|| this.any_change(scope[place]))
            })
        })
    }

    fn for_literal(&mut self, literal: Literal) -> Option<Wish> {
        (!literal.holds(self.state.values[literal.var()])).then(|| match literal.is_positive() {
            true => (literal.var(), literal.value()),
            false => self.any_change(literal.var()),
        })
    }

    /// Moves one term just far enough, or as far as it can go, or else switches the sum off.
    fn for_sum(
        &mut self,
        sum: &Sum,
        total: i128,
        must_fail: bool,
        defined: Option<Var>,
    ) -> Option<Wish> {
        let switch = sum.condition.filter(|condition| Some(condition.var()) != defined);
        if let Some(condition) = switch.filter(|_| self.random.random_ratio(1, 3)) {
            return self.for_literal(!condition);
        }
        let target = match (sum.relation, must_fail) {
            (Relation::NotEqual, false) | (Relation::Equal, true) => return None,
            (Relation::AtMost, true) => 1,
            (Relation::AtLeast, true) => -1,
            _ => 0,
        };
        // Always stopping at the boundary would leave most values of a wide domain out of reach.
        let stretch = match self.random.random_range(0..8) {
            0 => self.random.random_range(2..=8),
            _ => 1,
        };
        let needed = (target - total).saturating_mul(stretch);
        let is_partial = self.random.random_ratio(1, 8);
        self.scan(sum.terms.len(), |this, place| {
            let (coefficient, var) = sum.terms[place];
            let (domain, value) = (&this.state.domains[var.index()], this.state.values[var]);
            let rises = (needed > 0) == (coefficient > 0);
            let (low, high) = values::bounds(domain);
            if Some(var) == defined || needed == 0 || value == if rises { high } else { low } {
                return None;
            }
            let steps = needed.unsigned_abs().div_ceil(coefficient.unsigned_abs().into());
            let steps = steps.min(high.abs_diff(low).into()) as i128;
            let steps = if is_partial { this.random.random_range(1..=steps) } else { steps };
            Some(match rises {
                true => (var, round_up(domain, i128::from(value) + steps)),
                false => (var, round_down(domain, i128::from(value) - steps)),
            })
        })
    }

    /// Moves a member that shares its value, to a vacant one if that comes to hand.
    fn for_group(&mut self, rule: usize) -> Option<Wish> {
        let state = self.state;
        let (Rule::Distinct(group), Some(occupancy)) =
            (&state.network.rules[rule], &state.occupancies[rule])
        else {
            return None;
        };
        let (var, offset) = self.scan(group.scope().len(), |_, place| {
            let (var, offset) = (group.scope()[place], group.offsets()[place]);
            let is_repeat = occupancy.of(state.values[var] + offset).count > 1;
            (is_repeat && state.domains[var.index()].size() > 1).then_some((var, offset))
        })?;
        let mut draw = || match self.random.random() {
            true => values::any(&state.domains[var.index()], self.random),
            false => self.any_change(var).1,
        };
        let vacancy = (0..DRAWS_FOR_A_VACANCY)
            .map(|_| draw())
            .find(|value| occupancy.of(value + offset).count == 0);
        Some((var, vacancy.unwrap_or_else(draw)))
    }

    /// Changes the entry that is picked, or picks one that is nearer to `aim`.
    fn for_element(&mut self, element: &Element, aim: i64) -> Option<Wish> {
        let (state, index) = (self.state, element.index());
        let entry = element.array()[element.position(state.values[index])?];
        let (domain, gap) = (&state.domains[entry.index()], state.values[entry].abs_diff(aim));
        if domain.size() > 1 && self.random.random() {
            return Some((entry, round_up(domain, aim.into())));
        }
        let widest = if self.random.random() { 1 } else { gap };
        self.scan(element.array().len(), |this, place| {
            let wish = (index, element.first_index().checked_add(place as i64)?);
            let is_nearer = state.values[element.array()[place]].abs_diff(aim) < widest;
            (is_nearer && this.is_change(wish)).then_some(wish)
        })
    }

    /// Brings an entry that is beyond `aim` back to it, or if there is none takes any entry there.
    fn for_extremum(&mut self, extreme: Extreme, entries: &[Var], aim: i64) -> Option<Wish> {
        let (state, is_largest) = (self.state, extreme == Extreme::Largest);
        let beyond = self.scan(entries.len(), |_, place| {
            let value = state.values[entries[place]];
            (value != aim && (value > aim) == is_largest).then_some(entries[place])
        });
        let entry = beyond.or_else(|| entries.choose(self.random).copied())?;
        let round = if is_largest { round_down } else { round_up };
        Some((entry, round(&state.domains[entry.index()], aim.into())))
    }

    /// In a permutation, whoever holds the new value gets the old one, at once or by way of a third.
    fn with_swap(&mut self, (var, value): Wish) -> Move {
        let state = self.state;
        let mut changes = smallvec![(var, value)];
        let Some(&Use { rule, position }) =
            state.network.permutations[var.index()].choose(self.random)
        else {
            return changes;
        };
        let rule = rule as usize;
        let (Rule::Distinct(group), Some(occupancy)) =
            (&state.network.rules[rule], &state.occupancies[rule])
        else {
            return changes;
        };
        // The one member that holds a value, if it is searched, with its offset.
        let holder = |held: i64| {
            let holders = Some(occupancy.of(held)).filter(|holders| holders.count == 1)?;
            let member = group.scope()[holders.positions as usize];
            let is_searched = state.network.definitions[member.index()].is_none();
            is_searched.then(|| (member, group.offsets()[holders.positions as usize]))
        };
        let own_offset = group.offsets()[position as usize];
        let freed = state.values[var] + own_offset;
        let refill = |this: &Self, (member, offset): (Var, i64)| {
            Some((member, freed.checked_sub(offset)?)).filter(|&wish| this.is_change(wish))
        };
        let Some((second, offset)) = holder(value + own_offset) else { return changes };
        let swap = refill(self, (second, offset));
        if swap.is_none() || self.random.random_ratio(1, SWAPS_FOR_EACH_ROTATION) {
            let onward = self.any_change(second);
            let third = holder(onward.1 + offset).filter(|third| ![var, second].contains(&third.0));
            if let Some(last) = third.and_then(|third| refill(self, third)) {
                changes.extend([onward, last]);
                return changes;
            }
        }
        changes.extend(swap);
        changes
    }
}
