//! Writes an expression as people do, with no more brackets than it needs.

use super::{Call, Comparison, Expr, Node, Operator};
use crate::Var;
use std::fmt;

/// Deeper parts are left out, which also bounds the recursion.
const DEEPEST: usize = 24;

/// So are those past this length: a tree that shares its parts may be exponential as text.
const LONGEST: usize = 1 << 14;

/// How tightly a form binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Conditional,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
}

/// The text of `expr`, whose variables `name` names.
pub fn describe(expr: &Expr, name: &dyn Fn(Var) -> String) -> String {
    let mut writer = Writer { name, text: String::new(), depth: 0 };
    writer.operand(expr, Binding::Conditional);
    writer.text
}

/// `[a, b, c]`.
pub fn describe_list(entries: impl IntoIterator<Item = impl ToString>) -> String {
    let entries: Vec<_> = entries.into_iter().map(|entry| entry.to_string()).collect();
    format!("[{}]", entries.join(", "))
}

/// ` + 2`, ` - 2`, or nothing for 0.
pub(crate) fn describe_offset(offset: i128) -> String {
    match offset {
        0 => String::new(),
        1.. => format!(" + {offset}"),
        _ => format!(" - {}", offset.unsigned_abs()),
    }
}

struct Writer<'a> {
    name: &'a dyn Fn(Var) -> String,
    text: String,
    depth: usize,
}

impl Writer<'_> {
    /// Writes `expr`, in brackets if it binds less tightly than `least`.
    fn operand(&mut self, expr: &Expr, least: Binding) {
        match &expr.0 {
            Node::Constant(value) => self.text += &value.to_string(),
            Node::Variable(var) => self.text += &(self.name)(*var),
            Node::Call(_) if self.depth == DEEPEST || self.text.len() > LONGEST => {
                self.text += "...";
            }
            Node::Call(call) => {
                let start = self.text.len();
                self.depth += 1;
                if self.call(call) < least {
                    self.text.insert(start, '(');
                    self.text.push(')');
                }
                self.depth -= 1;
            }
        }
    }

    fn call(&mut self, Call { operator, operands }: &Call) -> Binding {
        match (operator, &operands[..]) {
            (Operator::Sum | Operator::Or, []) => self.function("0", &[], ""),
            (Operator::And, []) => self.function("1", &[], ""),
            (Operator::Sum, [first, rest @ ..]) => self.sum(first, rest),
            (Operator::Negation, _) => self.prefix("-", &operands[0]),
            (Operator::Not, _) => self.prefix("not ", &operands[0]),
            (Operator::Product, _) => self.infix(operands, "*", Binding::Product, Binding::Prefix),
            (Operator::Quotient, _) => self.infix(operands, "/", Binding::Product, Binding::Prefix),
            (Operator::Remainder, _) => {
                self.infix(operands, "%", Binding::Product, Binding::Prefix)
            }
            (Operator::And, _) => self.infix(operands, "and", Binding::And, Binding::And),
            (Operator::Or, _) => self.infix(operands, "or", Binding::Or, Binding::Or),
            (Operator::Compare(comparison), _) => {
                self.infix(operands, symbol(*comparison), Binding::Sum, Binding::Sum);
                Binding::Comparison
            }
            (Operator::Abs, _) => self.function("abs(", operands, ")"),
            (Operator::Minimum, _) => self.function("min(", operands, ")"),
            (Operator::Maximum, _) => self.function("max(", operands, ")"),
            (Operator::Element, _) => {
                self.function("[", &operands[1..], "]");
                self.function("[", &operands[..1], "]")
            }
            (Operator::IfThenElse, _) => {
                for (word, place) in [("if ", 0), (" then ", 2), (" else ", 1)] {
                    self.text += word;
                    self.operand(&operands[place], Binding::Or);
                }
                Binding::Conditional
            }
        }
    }

    fn sum(&mut self, first: &Expr, rest: &[Expr]) -> Binding {
        self.operand(first, Binding::Sum);
        for term in rest {
            if let Node::Call(call) = &term.0
                && call.operator == Operator::Negation
            {
                self.text += " - ";
                self.operand(&call.operands[0], Binding::Product);
            } else {
                self.text += " + ";
                self.operand(term, Binding::Sum);
            }
        }
        Binding::Sum
    }

    fn prefix(&mut self, symbol: &str, operand: &Expr) -> Binding {
        self.text += symbol;
        self.operand(operand, Binding::Prefix);
        Binding::Prefix
    }

    fn infix(&mut self, operands: &[Expr], symbol: &str, left: Binding, right: Binding) -> Binding {
        for (place, operand) in operands.iter().enumerate() {
            if place > 0 {
                self.text += &format!(" {symbol} ");
            }
            self.operand(operand, if place == 0 { left } else { right });
        }
        left
    }

    fn function(&mut self, opening: &str, operands: &[Expr], closing: &str) -> Binding {
        self.text += opening;
        for (place, operand) in operands.iter().enumerate() {
            self.text += if place == 0 { "" } else { ", " };
            self.operand(operand, Binding::Conditional);
        }
        self.text += closing;
        Binding::Prefix
    }
}

fn symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "==",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

/// Only a model knows the names of variables, so here they go by number.
impl fmt::Debug for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&describe(self, &|var| var.to_string()))
    }
}
