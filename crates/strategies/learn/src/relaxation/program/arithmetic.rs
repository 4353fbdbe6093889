//! The rows of sums, and the convex envelopes of functions.

use super::builder::Builder;
use super::sum::Sum;
use arcwise_constraints::filters::Extreme;
use arcwise_constraints::operation::Operation;
use arcwise_core::{Linear, Relation, Var};

/// About how many lines bound a square from below.
const TANGENTS: i128 = 16;

pub(super) fn linear(builder: &mut Builder, linear: &Linear) {
    if linear.relation() == Relation::NotEqual {
        return;
    }
    let sum: Sum = linear.terms().map(|(coefficient, var)| builder.var(var) * coefficient).sum();
    let constant = Sum::constant(linear.constant());
    let condition = linear.condition().map_or(Sum::constant(1), |literal| builder.literal(literal));
    if linear.relation() == Relation::Equal && condition.terms.is_empty() && condition.constant == 1
    {
        return builder.equal(sum, constant);
    }
    if linear.relation() != Relation::AtLeast {
        builder.at_most_if(condition.clone(), sum.clone(), constant.clone());
    }
    if linear.relation() != Relation::AtMost {
        builder.at_most_if(condition, constant, sum);
    }
}

pub(super) fn extremum(builder: &mut Builder, extreme: Extreme, result: Var, array: &[Var]) {
    let sign = if extreme == Extreme::Largest { 1 } else { -1 };
    let result = builder.var(result) * sign;
    let mut entries = Vec::new();
    for &var in array {
        let (entry, (low, high)) = (builder.var(var) * sign, builder.bounds(var));
        builder.at_most(entry.clone(), result.clone());
        entries.push(if sign > 0 { (entry, low, high) } else { (entry, -high, -low) });
    }
    // The maximum is at most what is certain, plus what each entry has above that.
    let Some(floor) = entries.iter().map(|entry| entry.1).max() else { return };
    entries.retain(|entry| entry.2 > floor);
    if let [(entry, low, high)] = &entries[..] {
        let rise = (entry.clone() - Sum::constant(*low)) * (high - floor);
        builder.at_most((result - Sum::constant(floor)) * (high - low), rise);
    } else {
        let rises: Sum =
            entries.into_iter().map(|(entry, low, _)| entry - Sum::constant(low)).sum();
        builder.at_most(result, rises + Sum::constant(floor));
    }
}

pub(super) fn function(builder: &mut Builder, operation: Operation, scope: [Var; 3]) {
    let [(a_low, a_high), (b_low, b_high), _] = scope.map(|var| builder.bounds(var));
    let [a, b, result] = scope.map(|var| builder.var(var));
    // What `(a - p) * (b - q) = 0` would make of the product.
    let plane = |b: &Sum, p: i128, q: i128| a.clone() * q + (b.clone() - Sum::constant(q)) * p;
    let is_square = match operation {
        Operation::Product => scope[0] == scope[1],
        Operation::Power => (b_low, b_high) == (2, 2),
        _ => false,
    };
    match operation {
        _ if is_square => {
            builder.at_most(result.clone(), plane(&a, a_low, a_high));
            // No integer lies between two neighbours, so the line through their squares is below all.
            let step = (a_high - a_low) / TANGENTS + 1;
            for point in
                (0..TANGENTS).map(|count| a_low + count * step).filter(|&point| point < a_high)
            {
                builder.at_most(plane(&a, point, point + 1), result.clone());
            }
        }
        Operation::Product if a_low == a_high || b_low == b_high => {
            builder.equal(result, plane(&b, a_low, b_low))
        }
        // McCormick's envelope, which is exact if a factor has two values.
        Operation::Product => {
            builder.at_most(plane(&b, a_low, b_low), result.clone());
            builder.at_most(plane(&b, a_high, b_high), result.clone());
            builder.at_most(result.clone(), plane(&b, a_low, b_high));
            builder.at_most(result, plane(&b, a_high, b_low));
        }
        Operation::Magnitude => {
            builder.at_most(a.clone(), result.clone());
            builder.at_most(a.clone() * -1, result.clone());
            let rise = (a - Sum::constant(a_low)) * (a_high.abs() - a_low.abs());
            builder.at_most((result - Sum::constant(a_low.abs())) * (a_high - a_low), rise);
        }
        Operation::Quotient if b_low == b_high && b_low > 0 => {
            let (remainder, most) = (a - result * b_low, b_low - 1);
            builder.at_most(Sum::constant(if a_low < 0 { -most } else { 0 }), remainder.clone());
            builder.at_most(remainder, Sum::constant(most));
        }
        _ => {}
    }
}
