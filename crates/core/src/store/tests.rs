//! Random writes and backtracks, compared with the same steps on a plain [`Domain`].

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Step {
    Push,
    Pop,
    SetMin(i64),
    SetMax(i64),
    Assign(i64),
    Remove(i64),
    RemoveRange(i64, i64),
    RemoveWindow(i64, u64),
    RetainMask(u64),
    Restrict(Domain),
}

fn without(low: i64, high: i64) -> Domain {
    let below = low.checked_sub(1).map(|bound| i64::MIN..=bound);
    Domain::from_ranges(below.into_iter().chain(high.checked_add(1).map(|bound| bound..=i64::MAX)))
}

fn members(start: i64, bits: u64) -> impl Iterator<Item = i64> {
    (0..64).filter(move |bit| bits >> bit & 1 == 1).filter_map(move |bit| start.checked_add(bit))
}

/// Values around one centre give words and bitsets; around several, lists of gaps.
fn scenario() -> impl Strategy<Value = (Domain, Vec<(Step, i64)>)> {
    let centres = prop::sample::subsequence(vec![i64::MIN, 0, 30, 1 << 40, i64::MAX], 1..=2);
    (centres, prop::sample::select(vec![20_i64, 200])).prop_flat_map(|(centres, reach)| {
        let value = (prop::sample::select(centres), -reach..reach)
            .prop_map(|(centre, offset)| centre.saturating_add(offset));
        let domain = prop::collection::vec((value.clone(), value.clone()), 1..4).prop_map(|ends| {
            Domain::from_ranges(ends.into_iter().map(|(a, b)| a.min(b)..=a.max(b)))
        });
        let step = prop_oneof![
            4 => Just(Step::Push),
            3 => Just(Step::Pop),
            2 => value.clone().prop_map(Step::SetMin),
            2 => value.clone().prop_map(Step::SetMax),
            1 => value.clone().prop_map(Step::Assign),
            4 => value.clone().prop_map(Step::Remove),
            3 => (value.clone(), 0..90_i64)
                .prop_map(|(low, length)| Step::RemoveRange(low, low.saturating_add(length))),
            3 => (value.clone(), any::<u64>()).prop_map(|(at, bits)| Step::RemoveWindow(at, bits)),
            1 => any::<u64>().prop_map(Step::RetainMask),
            1 => domain.clone().prop_map(Step::Restrict),
        ];
        (domain, prop::collection::vec((step, value), 0..30))
    })
}

/// Takes a narrowing step, and returns its result with the values that it allows.
fn narrow(store: &mut SearchStore, var: Var, step: Step) -> (Result<(), Conflict>, Domain) {
    match step {
        Step::Push | Step::Pop => (Ok(()), (i64::MIN..=i64::MAX).into()),
        Step::SetMin(bound) => (store.set_min(var, bound), (bound..=i64::MAX).into()),
        Step::SetMax(bound) => (store.set_max(var, bound), (i64::MIN..=bound).into()),
        Step::Assign(value) => (store.assign(var, value), [value].into()),
        Step::Remove(value) => (store.remove(var, value), without(value, value)),
        Step::RemoveRange(low, high) => (store.remove_range(var, low, high), without(low, high)),
        Step::RemoveWindow(start, bits) => {
            let all = Domain::from(i64::MIN..=i64::MAX);
            let left = members(start, bits).fold(all, |left, v| left.intersection(&without(v, v)));
            (store.remove_window(var, start, bits), left)
        }
        Step::RetainMask(mask) => (store.retain_mask(var, mask), members(0, mask).collect()),
        Step::Restrict(allowed) => (store.restrict(var, &allowed), allowed),
    }
}

fn assert_same(store: &SearchStore, var: Var, expected: &Domain, probe: i64) {
    assert_eq!((Some(store.min(var)), Some(store.max(var))), (expected.min(), expected.max()));
    assert_eq!(store.size(var), expected.size());
    assert_eq!(store.value(var), expected.min().filter(|_| expected.size() == 1));
    assert!(store.runs(var).map(|(low, high)| low..=high).eq(expected.ranges()));
    assert_eq!(store.contains(var, probe), expected.contains(probe));
    assert_eq!(store.at_least(var, probe), expected.at_least(probe));
    assert!(store.values(var).take(150).eq(expected.iter().take(150)));
    for (start, bits) in [(0, store.mask(var)), (probe, store.window(var, probe))] {
        assert!(members(start, bits).eq(members(start, !0).filter(|&v| expected.contains(v))));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_store_holds_exactly_what_a_plain_domain_holds((mut expected, steps) in scenario()) {
        let var = Var::new(0);
        let mut store = SearchStore::new(Store::new(&[expected.clone()]).unwrap());
        let mut saved = Vec::new();
        for (step, probe) in steps {
            if matches!(step, Step::Pop) {
                store.pop_level();
                expected = saved.pop().unwrap_or(expected);
            } else {
                store.push_level();
                let (result, allowed) = narrow(&mut store, var, step.clone());
                store.pop_level();
                let left = expected.intersection(&allowed);
                assert_eq!(result.is_err(), left.is_empty());
                if matches!(step, Step::Push) {
                    store.push_level();
                    saved.push(left);
                } else if result.is_ok() {
                    narrow(&mut store, var, step).0.unwrap();
                    assert_eq!(store.changes().is_empty(), left == expected);
                    let lost = store.changes().iter().fold(0, |lost, change| lost | change.lost);
                    let went = expected.contains(probe) && !left.contains(probe);
                    assert!(!went || lost & bit_of(probe) != 0);
                    expected = left;
                }
            }
            assert_same(&store, var, &expected, probe);
        }
    }
}

#[test]
fn each_change_says_what_happened_to_the_bounds() {
    let var = Var::new(0);
    let mut store = SearchStore::new(Store::new(&[(0..=1000).into()]).unwrap());
    store.remove(var, 5).and(store.set_min(var, 4)).and(store.set_max(var, 5)).unwrap();
    let events: Vec<_> = store.changes().iter().map(|change| change.events).collect();
    let expected = [(false, false, false), (true, false, false), (false, true, true)];
    assert_eq!(events, expected.map(|(min, max, fixed)| Events::of(min, max, fixed)));
}

#[test]
fn a_bound_that_creeps_is_saved_once_a_level() {
    let mut store = SearchStore::new(Store::new(&[(0..=i64::MAX).into()]).unwrap());
    store.push_level();
    (1..1000).try_for_each(|bound| store.set_min(Var::new(0), bound)).unwrap();
    assert_eq!(store.slot_trail.len(), 1);
}

#[test]
fn retain_asks_about_each_value_of_a_wide_domain() {
    let var = Var::new(0);
    let mut store = Store::new(&[(-100..=100).into()]).unwrap();
    store.retain(var, |value| value % 45 == 0).unwrap();
    assert_eq!(store.values(var).collect::<Vec<_>>(), [-90, -45, 0, 45, 90]);
    assert_eq!(store.retain(var, |_| false), Err(Conflict));
}

#[test]
fn a_required_value_leaves_the_variables_that_differ_from_all_of_its_places() {
    let [a, b, sees_both, sees_one] = [0, 1, 2, 3].map(Var::new);
    let domains = [(1..=3).into(), (1..=4).into(), (1..=4).into(), (1..=4).into()];
    let mut store = SearchStore::new(Store::new(&domains).unwrap());
    store.add_all_different(&[a, sees_both, sees_one]);
    store.add_all_different(&[b, sees_both]);
    store.require(&[a, b], 1 << 2).unwrap();
    assert_eq!([a, sees_both, sees_one].map(|var| store.mask(var)), [0b1110, 0b11010, 0b11110]);
    store.require(&[a, b], 1 << 4).unwrap();
    assert_eq!(store.value(b), Some(4));
    assert_eq!(store.require(&[a, b], 1 << 5), Err(Conflict));
}
