//! Each builtin against its meaning, in arithmetic that is too wide to overflow.

use super::oracle::{HUGE, SMALL, check, check_controlled, check_with_reification};
use super::{PROPAGATE, all, run, solutions};
use arcwise_constraints::interval::{INFINITY, Interval};
use arcwise_constraints::operation::Operation;

type Comparison = fn(&i128, &i128) -> bool;

const COMPARISONS: [(&str, Comparison); 6] = [
    ("eq", i128::eq),
    ("ne", i128::ne),
    ("le", i128::le),
    ("lt", i128::lt),
    ("ge", i128::ge),
    ("gt", i128::gt),
];

/// By repeated multiplication. `None` if it is undefined or enormous.
fn power(base: i128, exponent: i128) -> Option<i128> {
    // An exponent of 128 or 129 has the same effect as any larger one of its parity.
    let steps = exponent.abs().min(128 + exponent.abs() % 2);
    let raised = (0..steps).try_fold(1_i128, |product, _| product.checked_mul(base));
    if exponent >= 0 { raised } else { raised.map_or(Some(0), |raised| 1_i128.checked_div(raised)) }
}

#[test]
fn integers_compare_as_numbers_do() {
    for (operator, holds) in COMPARISONS {
        check_with_reification(&format!("int_{operator}"), "A, B", SMALL, |v| holds(&v[0], &v[1]));
        check(&format!("int_{operator}_reif(A, B, P)"), HUGE, |v| {
            holds(&v[0], &v[1]) == (v[2] == 1)
        });
    }
}

#[test]
fn booleans_compare_with_false_below_true() {
    for (operator, holds) in COMPARISONS {
        check_with_reification(&format!("bool_{operator}"), "P, Q", &[], |v| holds(&v[0], &v[1]));
    }
}

#[test]
fn weighted_sums_compare_with_their_constant() {
    for (operator, holds) in &COMPARISONS[..4] {
        let name = format!("int_lin_{operator}");
        let meaning = |v: &[i128]| holds(&(2 * v[0] - 4 * v[1] + v[2]), &3);
        check_with_reification(&name, "[2, -4, 1], [A, B, C], 3", SMALL, meaning);
        check_with_reification(&name, "[], [], 0", SMALL, |_| holds(&0, &0));
    }
    check("bool_lin_eq([2, -1, 0], [P, Q, R], A)", SMALL, |v| 2 * v[1] - v[2] == v[0]);
    check("bool_lin_le([2, -1, 3], [P, Q, R], 2)", SMALL, |v| 2 * v[0] - v[1] + 3 * v[2] <= 2);
    check("int_lin_eq([3, 1, -1], [A, B, C], 3) :: domain", SMALL, |v| 3 * v[0] + v[1] - v[2] == 3);
    check("int_lin_eq([4, -2, 3], [A, B, C], 2) :: domain", SMALL, |v| {
        4 * v[0] - 2 * v[1] + 3 * v[2] == 2
    });
}

#[test]
fn sums_never_wrap() {
    for (operator, holds) in COMPARISONS {
        for constant in [i64::MIN, i64::MAX] {
            let item = format!("int_lin_{operator}_reif([2, -1], [A, B], {constant}, P)");
            check(&item, HUGE, |v| holds(&(2 * v[0] - v[1]), &constant.into()) == (v[2] == 1));
        }
    }
    check("int_lin_eq([1, 1, -1], [A, B, C], 0) :: domain", HUGE, |v| v[0] + v[1] == v[2]);
}

#[test]
fn arithmetic_is_exact_for_every_sign_and_size() {
    for pool in [SMALL, HUGE] {
        check("int_plus(A, B, C)", pool, |v| v[0] + v[1] == v[2]);
        check("int_minus(A, B, C)", pool, |v| v[0] - v[1] == v[2]);
        check("int_times(A, B, C)", pool, |v| v[0] * v[1] == v[2]);
        check("int_times(A, A, B)", pool, |v| v[0] * v[0] == v[1]);
        check("int_div(A, B, C)", pool, |v| v[1] != 0 && v[0] / v[1] == v[2]);
        check("int_mod(A, B, C)", pool, |v| v[1] != 0 && v[0] % v[1] == v[2]);
        check("int_pow(A, B, C)", pool, |v| power(v[0], v[1]) == Some(v[2]));
        check("int_pow_fixed(A, 3, B)", pool, |v| power(v[0], 3) == Some(v[1]));
        check("int_abs(A, B)", pool, |v| v[0].abs() == v[1]);
    }
    check("int_times(A, B, C)", &[0, 1], |v| v[0] * v[1] == v[2]);
}

#[test]
fn division_rounds_towards_zero() {
    for item in
        ["int_div(-7, 2, -3)", "int_div(7, -2, -3)", "int_mod(-7, 2, -1)", "int_mod(7, -2, 1)"]
    {
        check(item, &[], |_| true);
    }
}

#[test]
fn narrowing_keeps_every_solution_even_with_infinite_bounds() {
    type Meaning = fn(i128, i128) -> Option<i128>;
    let operations: [(_, Meaning); 5] = [
        (Operation::Product, i128::checked_mul),
        (Operation::Quotient, i128::checked_div),
        (Operation::Remainder, i128::checked_rem),
        (Operation::Power, power),
        (Operation::Magnitude, |a, _| Some(a.abs())),
    ];
    let values =
        [-1 << 70, i64::MIN.into(), -7, -2, -1, 0, 1, 2, 3, i64::MAX.into(), (1 << 70) + 1];
    let around = |value: i128| {
        let reaches = [(0, 0), (0, 3), (3, 0), (INFINITY, 0), (0, INFINITY), (INFINITY, INFINITY)];
        reaches
            .map(|(down, up)| Interval::new(value.saturating_sub(down), value.saturating_add(up)))
    };
    for (operation, meaning) in operations {
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let Some(result) = meaning(a, b) else { continue };
            for choice in 0..216 {
                let bounds =
                    [around(a)[choice % 6], around(b)[choice / 6 % 6], around(result)[choice / 36]];
                let narrowed = operation.narrow(bounds);
                let is_kept = narrowed.iter().zip([a, b, result]).all(|(to, it)| to.contains(it));
                assert!(is_kept, "{operation:?} of {a} and {b}: {bounds:?} to {narrowed:?}");
            }
        }
    }
}

#[test]
fn extremes_are_attained() {
    for pool in [SMALL, HUGE] {
        check("int_max(A, B, C)", pool, |v| v[0].max(v[1]) == v[2]);
        check("int_min(A, B, C)", pool, |v| v[0].min(v[1]) == v[2]);
    }
    check("array_int_maximum(A, [B, C, D])", SMALL, |v| v[1].max(v[2]).max(v[3]) == v[0]);
    check("array_int_minimum(A, [B, C, D])", SMALL, |v| v[1].min(v[2]).min(v[3]) == v[0]);
    check("array_int_maximum(A, [])", SMALL, |_| false);
}

#[test]
fn elements_are_numbered_from_one() {
    let picks = |index: i128, array: &[i128], result: i128| {
        (1..).zip(array).any(|(place, &entry)| place == index && entry == result)
    };
    check("array_int_element(A, [3, -2, 3, 1], B)", SMALL, |v| picks(v[0], &[3, -2, 3, 1], v[1]));
    check("array_int_element(A, [4294967296, -2], B)", HUGE, |v| picks(v[0], &[1 << 32, -2], v[1]));
    check("array_bool_element(A, [true, false, true], P)", SMALL, |v| {
        picks(v[0], &[1, 0, 1], v[1])
    });
    check("array_var_int_element(A, [B, C, 2], D)", SMALL, |v| picks(v[0], &[v[1], v[2], 2], v[3]));
    check("array_var_bool_element(A, [P, Q], R)", SMALL, |v| picks(v[0], &v[1..3], v[3]));
    check("array_var_int_element(A, [], B)", SMALL, |_| false);
}

#[test]
fn a_long_array_of_constants_is_filtered_by_value() {
    let entries: Vec<i64> = (1..=300).map(|index| index * index % 101 * 3).collect();
    let text = format!(
        "var int: index :: output_var; var {{3, 6, 12, 300}}: entry :: output_var;
         constraint array_int_element(index, {entries:?}, entry); solve satisfy;"
    );
    let rows = (1..).zip(entries).map(|(index, entry)| vec![index, entry]);
    let expected: Vec<_> = rows.filter(|row| [3, 6, 12, 300].contains(&row[1])).collect();
    let mut found = solutions(&run(&text, PROPAGATE, all()).1);
    found.sort();
    assert_eq!(found, expected);
}

#[test]
fn membership_takes_ranges_lists_and_the_empty_set() {
    check_with_reification("set_in", "A, -1..3", SMALL, |v| (-1..=3).contains(&v[0]));
    check_with_reification("set_in", "A, {4, -2, 0}", SMALL, |v| [4, -2, 0].contains(&v[0]));
    check_with_reification("set_in", "A, {}", SMALL, |_| false);
    check_with_reification("set_in", "A, 1..0", SMALL, |_| false);
    check_with_reification("set_in", "A, 2..9223372036854775807", HUGE, |v| v[0] >= 2);
}

#[test]
fn connectives_follow_their_truth_tables() {
    let function = |name, arguments, meaning: fn(&[i128]) -> bool| {
        check_controlled(name, name, arguments, &[], meaning);
    };
    function("bool_and", "P, Q", |v| v == [1, 1]);
    function("bool_or", "P, Q", |v| v != [0, 0]);
    function("bool_xor", "P, Q", |v| v[0] != v[1]);
    function("array_bool_and", "[P, Q, R]", |v| v == [1, 1, 1]);
    function("array_bool_or", "[P, Q, R]", |v| v != [0, 0, 0]);
    function("array_bool_and", "[]", |_| true);
    function("array_bool_or", "[]", |_| false);
    check("bool_xor(P, Q)", &[], |v| v[0] != v[1]);
    check("bool_not(P, Q)", &[], |v| v[0] != v[1]);
    check("bool2int(P, A)", SMALL, |v| v[0] == v[1]);
    check_with_reification("bool_clause", "[P, Q], [R]", &[], |v| v != [0, 0, 1]);
    check_with_reification("bool_clause", "[], []", &[], |_| false);
    check_with_reification("array_bool_xor", "[P, Q, R]", &[], |v| (v[0] + v[1] + v[2]) % 2 == 1);
    check_with_reification("array_bool_xor", "[]", &[], |_| false);
}

#[test]
fn hidden_booleans_keep_their_meaning_when_they_are_inlined() {
    let items = "bool_clause([], [false]); var bool: p; var bool: q; var bool: r; var bool: s;
        constraint int_eq_reif(A, 2, p); constraint int_ne_reif(B, 1, q); constraint bool_not(P, r);
        constraint int_le_reif(C, 1, p); constraint bool_and(q, r, s);
        constraint int_lt_imp(A, B, q); constraint bool_xor(p, s, Q)";
    check(items, &[0, 1, 2, 3], |v| {
        let (p, q, r) = (v[0] == 2, v[1] != 1, v[3] == 0);
        p == (v[2] <= 1) && (!q || v[0] < v[1]) && (p != (q && r)) == (v[4] == 1)
    });
}
