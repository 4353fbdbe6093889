//! Narrows wide domains before they are encoded, since their size decides what everything costs.

use crate::sums::term_range;
use arcwise_core::lowering::Primitive;
use arcwise_core::{CompileError, Constraint, Deadline, Domain, Element, Linear, Relation, Var};

/// Bounds can creep for ever, so there are only this many passes over the sums.
const MOST_PASSES: usize = 16;

/// Removes values that no solution has from the domains of the variables that `is_wide` marks.
pub(crate) fn narrow(
    primitives: &[Primitive],
    domains: &mut [Domain],
    is_wide: &[bool],
    deadline: Deadline,
) -> Result<(), CompileError> {
    let has_wide =
        |it: &&Primitive| it.as_constraint().scope().iter().any(|var| is_wide[var.index()]);
    let mut relevant: Vec<_> = primitives.iter().filter(has_wide).collect();
    let mut narrower = Narrower { domains, is_wide, has_changed: false };
    for _ in 0..MOST_PASSES {
        for primitive in &relevant {
            narrower.primitive(primitive);
            deadline.check()?;
        }
        if !std::mem::take(&mut narrower.has_changed) {
            break;
        }
        relevant.retain(|it| matches!(it, Primitive::Linear(_) | Primitive::Element(_)));
        // A chain of precedences is then settled in one pass for each direction.
        relevant.reverse();
    }
    Ok(())
}

/// The entries that the index of `element` can pick, each with the index's value.
pub(crate) fn picks<'a>(
    element: &'a Element,
    domains: &'a [Domain],
) -> impl Iterator<Item = (i64, Var)> + Clone {
    let numbered = (element.first_index()..=i64::MAX).zip(element.array().iter().copied());
    numbered.filter(|&(value, _)| domains[element.index().index()].contains(value))
}

struct Narrower<'a> {
    domains: &'a mut [Domain],
    is_wide: &'a [bool],
    has_changed: bool,
}

impl Narrower<'_> {
    fn keep(&mut self, var: Var, allowed: impl FnOnce(&[Domain]) -> Domain) {
        if self.is_wide[var.index()] {
            let left = self.domains[var.index()].intersection(&allowed(self.domains));
            self.has_changed |= left != self.domains[var.index()];
            self.domains[var.index()] = left;
        }
    }

    fn primitive(&mut self, primitive: &Primitive) {
        match primitive {
            Primitive::Linear(linear) if linear.condition().is_none() => self.linear(linear),
            Primitive::Table(table) => {
                for (column, &var) in table.scope().iter().enumerate() {
                    self.keep(var, |_| table.rows().map(|row| row[column]).collect());
                }
            }
            Primitive::Mdd(diagram) => {
                for (layer, &var) in diagram.layers().iter().zip(diagram.scope()) {
                    self.keep(var, |_| layer.edges().iter().map(|edge| edge.value).collect());
                }
            }
            Primitive::Element(element) => {
                self.keep(element.index(), |all| picks(element, all).map(|it| it.0).collect());
                self.keep(element.result(), |all| {
                    Domain::from_ranges(
                        picks(element, all).flat_map(|it| all[it.1.index()].ranges()),
                    )
                });
            }
            _ => {}
        }
    }

    fn linear(&mut self, linear: &Linear) {
        let ranges: Vec<_> = linear.terms().map(|term| term_range(term, self.domains)).collect();
        let [least, most] = [0, 1].map(|end| ranges.iter().map(|range| range[end]).sum::<i128>());
        let (relation, constant) = (linear.relation(), i128::from(linear.constant()));
        // How far a term may rise above its least, and fall below its most.
        let rise = matches!(relation, Relation::AtMost | Relation::Equal).then(|| constant - least);
        let fall = matches!(relation, Relation::AtLeast | Relation::Equal).then(|| most - constant);
        for ((coefficient, var), [low, high]) in linear.terms().zip(ranges) {
            let term = [fall.map_or(low, |by| high - by), rise.map_or(high, |by| low + by)];
            let [from, to] = if coefficient > 0 { term } else { [-term[1], -term[0]] };
            let scale = i128::from(coefficient).abs();
            let ends = [-(-from).div_euclid(scale), to.div_euclid(scale)];
            let [from, to] = ends.map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
            self.keep(var, |_| (from..=to).into());
        }
    }
}
