//! Recognises a variable plus a constant, which some constraints take as it is.

use arcwise_core::syntax::{Node, Operator, node};
use arcwise_core::{Expr, Var};

/// The variable and the constant, if `expr` is written as `x`, `x + c`, `c + x` or `x - c`.
pub fn as_offset(expr: &Expr) -> Option<(Var, i64)> {
    match node(expr) {
        Node::Variable(var) => Some((*var, 0)),
        Node::Call(call) if call.operator == Operator::Sum => {
            let [a, b] = &call.operands[..] else { return None };
            match (node(a), node(b)) {
                (Node::Variable(var), _) => Some((*var, constant(b)?)),
                (_, Node::Variable(var)) => Some((*var, constant(a)?)),
                _ => None,
            }
        }
        _ => None,
    }
}

fn constant(expr: &Expr) -> Option<i64> {
    match node(expr) {
        Node::Constant(value) => Some(*value),
        Node::Call(call) if call.operator == Operator::Negation => match node(&call.operands[0]) {
            Node::Constant(value) => value.checked_neg(),
            _ => None,
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_variable_and_a_constant_make_an_offset() {
        let [x, y] = [0, 1].map(Var::new);
        let offsets = [x.into(), x + 2, 3 + x, x - 4].map(|expr| as_offset(&expr));
        assert_eq!(offsets, [0, 2, 3, -4].map(|offset| Some((x, offset))));
        for other in [4 - x, x + y, x - y, x * 2, x - i64::MIN, 5.into()] {
            assert_eq!(as_offset(&other), None);
        }
    }
}
