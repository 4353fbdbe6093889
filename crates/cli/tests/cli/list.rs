use crate::support::*;

#[test]
fn the_lists_name_what_the_options_take() {
    assert!(arcwise(&["list", "strategies"], "").out.contains("backtrack"));
    assert!(arcwise(&["list", "strategies"], "").out.contains("Options: encoding"));
    let refused = arcwise(&["solve", "-s", "learn:sead=1"], PUZZLE);
    assert!(refused.code == 2 && refused.err.contains("it takes seed, free"), "{refused:?}");
    assert!(arcwise(&["list", "rules"], "").out.contains("anti-knight"));
    assert!(arcwise(&["completions", "bash"], "").out.contains("anti-knight"));
}
