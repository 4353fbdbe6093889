use crate::{Goal, Inequality, Row, Simplex, Status};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Ranges = [(i64, i64)];

/// A row that `point` satisfies, or nearly.
fn random_row(random: &mut ChaCha8Rng, point: &[i64], density: f64, size: i64, miss: i64) -> Row {
    let mut terms = Vec::new();
    for column in 0..point.len() {
        if random.random_bool(density) {
            terms.push((
                column,
                random.random_range(1..=size) * if random.random() { 1 } else { -1 },
            ));
        }
    }
    let sum = activity(&terms, point) as i64 + random.random_range(-miss..=miss);
    let (low, high) =
        (Some(sum - random.random_range(0..=size)), Some(sum + random.random_range(0..=size)));
    let (low, high) =
        [(low, None), (None, high), (low, None), (None, high), (low, high), (Some(sum), Some(sum))]
            [random.random_range(0..6)];
    Row { terms, low, high }
}

fn activity(terms: &[(usize, i64)], point: &[i64]) -> i128 {
    terms
        .iter()
        .map(|&(column, coefficient)| i128::from(coefficient) * i128::from(point[column]))
        .sum()
}

fn solutions(ranges: &Ranges, rows: &[Row]) -> Vec<Vec<i64>> {
    let mut points = vec![Vec::new()];
    for &(low, high) in ranges {
        points = points
            .iter()
            .flat_map(|point| (low..=high).map(move |value| [&point[..], &[value]].concat()))
            .collect();
    }
    let holds = |row: &Row, point: &[i64]| {
        (row.low.unwrap_or(i64::MIN).into()..=row.high.unwrap_or(i64::MAX).into())
            .contains(&activity(&row.terms, point))
    };
    points.retain(|point| rows.iter().all(|row| holds(row, point)));
    points
}

/// How far the sum can be under its bound.
fn slack(inequality: &Inequality, ranges: &Ranges) -> i128 {
    let least = |&(column, coefficient): &(usize, i64)| {
        i128::from(coefficient)
            * i128::from(if coefficient > 0 { ranges[column].0 } else { ranges[column].1 })
    };
    inequality.bound - inequality.terms.iter().map(least).sum::<i128>()
}

/// Solves for the least value of column 0 times `sign`, and checks the answer by duality: the
/// point is feasible and the certificate's bound meets it, or the certificate cannot hold.
fn solve_and_check(simplex: &mut Simplex, ranges: &Ranges, rows: &[Row], sign: i64) -> Status {
    let status = simplex.solve(None, 1 << 32);
    let certificate = simplex.certificate();
    if status == Status::Infeasible {
        assert!(slack(&certificate.unwrap(), ranges) < 0);
        return status;
    }
    assert_eq!(status, Status::Optimal);
    for (column, &(low, high)) in ranges.iter().enumerate() {
        assert!((low as f64 - 1e-4..=high as f64 + 1e-4).contains(&simplex.value(column)));
    }
    for row in rows {
        let sum: f64 = row
            .terms
            .iter()
            .map(|&(column, coefficient)| coefficient as f64 * simplex.value(column))
            .sum();
        assert!(sum >= row.limits().0 - 1e-3 && sum <= row.limits().1 + 1e-3);
    }
    let (best, worst) = if sign > 0 { ranges[0] } else { (-ranges[0].1, -ranges[0].0) };
    let proved = certificate.map_or(best as f64, |inequality| {
        let own = inequality.terms.iter().find(|term| term.0 == 0).unwrap().1;
        worst as f64 - slack(&inequality, ranges) as f64 / (-sign * own) as f64
    });
    assert!(
        (proved - sign as f64 * simplex.value(0)).abs() < 0.05,
        "{proved} {}",
        simplex.value(0)
    );
    status
}

#[test]
fn certificates_hold_for_every_solution_and_are_tight() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut infeasible = 0;
    for case in 0..400 {
        let widest = vec![(-2, 2); random.random_range(1..=4)];
        let point: Vec<_> = widest.iter().map(|_| random.random_range(-2..=2)).collect();
        let size = [2, 9, 1000][case % 3];
        let mut rows: Vec<_> =
            (0..case % 5).map(|_| random_row(&mut random, &point, 0.7, size, 1)).collect();
        let (goal, sign) =
            if case % 2 == 0 { (Goal::Minimize(0), 1) } else { (Goal::Maximize(0), -1) };
        let (mut simplex, mut ranges) = (Simplex::new(&widest, rows.clone(), goal), widest.clone());
        for step in 0..8 {
            infeasible += usize::from(
                solve_and_check(&mut simplex, &ranges, &rows, sign) == Status::Infeasible,
            );
            if let Some(inequality) = simplex.certificate() {
                let holds =
                    |point: &Vec<i64>| activity(&inequality.terms, point) <= inequality.bound;
                assert!(solutions(&widest, &rows).iter().all(holds));
            }
            let (column, low) = (random.random_range(0..ranges.len()), random.random_range(-2..=1));
            ranges[column] = (low, random.random_range(low..=2));
            simplex.set_range(column, low, ranges[column].1);
            if step == 4 {
                rows.push(random_row(&mut random, &point, 0.7, size, 0));
                simplex.add_row(rows[rows.len() - 1].clone());
            }
        }
    }
    assert!((300..2500).contains(&infeasible), "{infeasible}");
}

/// A feasible program whose column 0 is a weighted sum of the others, and a solution of it.
fn larger_program(random: &mut ChaCha8Rng, size: i64) -> (Vec<(i64, i64)>, Vec<Row>, Vec<i64>) {
    let mut ranges = vec![(0, 3); 80];
    ranges[0] = (-10_000, 10_000);
    let point: Vec<_> = (0..80).map(|column| random.random_range(0..=3.min(column))).collect();
    let mut rows: Vec<_> = (0..120).map(|_| random_row(random, &point, 0.06, size, 0)).collect();
    rows.iter_mut().for_each(|row| row.terms.retain(|term| term.0 != 0));
    let terms = (0..80)
        .map(|column| (column, if column == 0 { -1 } else { random.random_range(1..=size) }))
        .collect();
    rows.push(Row { terms, low: Some(0), high: Some(0) });
    (ranges, rows, point)
}

#[test]
fn a_long_search_keeps_its_accuracy_as_rows_come_and_go() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for size in [1, 3, 30] {
        let (mut ranges, rows, point) = larger_program(&mut random, size);
        let mut simplex = Simplex::new(&ranges, rows.clone(), Goal::Minimize(0));
        for _ in 0..400 {
            let column = random.random_range(1..ranges.len());
            let low = if random.random_bool(0.9) { point[column] } else { 1 };
            ranges[column] = if random.random_bool(0.2) { (low, low) } else { (0, 3) };
            simplex.set_range(column, ranges[column].0, ranges[column].1);
            solve_and_check(&mut simplex, &ranges, &rows, 1);
        }
    }
}

#[test]
fn small_budgets_add_up_and_a_cutoff_saves_work() {
    let (mut ranges, rows, _) = larger_program(&mut ChaCha8Rng::seed_from_u64(3), 9);
    let mut whole = Simplex::new(&ranges, rows, Goal::Minimize(0));
    let (mut pieces, mut cut) = (whole.clone(), whole.clone());
    assert_eq!(whole.solve(None, u64::MAX), Status::Optimal);

    let calls = (0..10_000).position(|_| pieces.solve(None, 5000) == Status::Optimal);
    assert!(calls.unwrap() > 5);
    assert!((pieces.value(0) - whole.value(0)).abs() < 1e-6);

    ranges[0].1 = whole.value(0) as i64 / 2;
    assert_eq!(cut.solve(Some(ranges[0].1 as f64 + 0.1), u64::MAX), Status::CutOff);
    assert!(cut.work() < whole.work());
    assert!(slack(&cut.certificate().unwrap(), &ranges) < 0);
}

#[test]
fn extreme_numbers_give_only_valid_certificates() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let numbers = [i64::MIN, i64::MAX, 1, -1, 3, 1 << 31, -(1 << 53) - 1];
    for _ in 0..500 {
        let mut pick = || numbers[random.random_range(0..numbers.len())];
        let mut row = || Row {
            terms: (0..3).map(|column| (column, pick())).collect(),
            low: None,
            high: Some(pick()),
        };
        let (ranges, rows) = ([(-1, 1); 3], vec![row(), row(), row()]);
        let mut simplex = Simplex::new(&ranges, rows.clone(), Goal::Minimize(0));
        simplex.solve(None, 100_000);
        simplex.add_cuts(3, u64::MAX);
        simplex.solve(None, 100_000);
        if let Some(inequality) = simplex.certificate() {
            assert!(
                solutions(&ranges, &rows)
                    .iter()
                    .all(|point| activity(&inequality.terms, point) <= inequality.bound)
            );
        }
    }
}

#[test]
fn cuts_keep_every_integer_solution_and_close_gaps() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let (mut gaps, mut closed) = (0, 0);
    for case in 0..300 {
        let ranges = [(-6, 6), (0, 1), (0, 1), (-1, 2), (3, 5)];
        let point: Vec<_> =
            ranges.iter().map(|&(low, high)| random.random_range(low..=high)).collect();
        let rows: Vec<_> = (0..4)
            .map(|_| random_row(&mut random, &point, 0.8, [3, 20, 5000][case % 3], 0))
            .collect();
        let solutions = solutions(&ranges, &rows);
        let best = solutions[0][0] as f64;
        let mut simplex = Simplex::new(&ranges, rows, Goal::Minimize(0));
        assert_eq!(simplex.solve(None, 1 << 30), Status::Optimal);
        let has_gap = simplex.value(0) <= best - 1.0;
        for _ in 0..5 {
            for cut in simplex.add_cuts(5, u64::MAX) {
                assert!(
                    solutions
                        .iter()
                        .all(|point| activity(&cut.terms, point) <= cut.high.unwrap().into())
                );
            }
            simplex.solve(None, 1 << 30);
        }
        gaps += usize::from(has_gap);
        closed += usize::from(has_gap && simplex.value(0) > best - 0.99);
    }
    assert!(gaps > 20 && 10 * closed > 8 * gaps, "{closed} of {gaps}");
}
