//! `+ - * / %` on variables, expressions and constants.

use super::{Expr, Operator, call, join};
use crate::Var;
use std::iter::Sum;
use std::ops::{AddAssign, SubAssign};

/// Gives each type, which must convert into an [`Expr`], the arithmetic operators.
#[macro_export]
#[doc(hidden)]
macro_rules! arithmetic_operators {
    ($($operand:ty),*) => {$(
        impl ::std::ops::Neg for $operand {
            type Output = $crate::Expr;

            fn neg(self) -> $crate::Expr {
                $crate::syntax::call($crate::syntax::Operator::Negation, [self.into()])
            }
        }
        $crate::arithmetic_operators!(@binary $operand, Add add |a, b| join(Sum, a, b));
        $crate::arithmetic_operators!(@binary $operand, Sub sub |a, b| join(Sum, a, call(Negation, [b])));
        $crate::arithmetic_operators!(@binary $operand, Mul mul |a, b| call(Product, [a, b]));
        $crate::arithmetic_operators!(@binary $operand, Div div |a, b| call(Quotient, [a, b]));
        $crate::arithmetic_operators!(@binary $operand, Rem rem |a, b| call(Remainder, [a, b]));
    )*};
    (@binary $operand:ty, $trait:ident $method:ident |$a:ident, $b:ident| $result:expr) => {
        impl<T: Into<$crate::Expr>> ::std::ops::$trait<T> for $operand {
            type Output = $crate::Expr;

            fn $method(self, other: T) -> $crate::Expr {
                use $crate::syntax::{Operator::*, *};
                let ($a, $b) = (self.into(), other.into());
                $result
            }
        }
        $crate::arithmetic_operators!(@constant i64, $operand, $trait $method);
        $crate::arithmetic_operators!(@constant &i64, $operand, $trait $method);
    };
    (@constant $constant:ty, $operand:ty, $trait:ident $method:ident) => {
        impl ::std::ops::$trait<$operand> for $constant {
            type Output = $crate::Expr;

            fn $method(self, other: $operand) -> $crate::Expr {
                ::std::ops::$trait::$method($crate::Expr::from(self), other)
            }
        }
    };
}

arithmetic_operators!(Var, &Var, Expr, &Expr);

impl<T: Into<Expr>> AddAssign<T> for Expr {
    fn add_assign(&mut self, other: T) {
        *self = join(Operator::Sum, std::mem::replace(self, 0.into()), other.into());
    }
}

impl<T: Into<Expr>> SubAssign<T> for Expr {
    fn sub_assign(&mut self, other: T) {
        *self += -other.into();
    }
}

impl<T: Into<Expr>> Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        call(Operator::Sum, terms.map(Into::into))
    }
}
