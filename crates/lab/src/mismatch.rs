//! Whether two races measured the same thing.

use crate::record::Header;

/// Why times under `other` cannot be set beside times under `usual`, as in "it ...".
pub(crate) fn other_work(usual: &Header, other: &Header) -> Option<String> {
    let (ours, theirs) = (&usual.input, &other.input);
    if other.options.shuffle != usual.options.shuffle {
        Some("is from another input: it was shuffled differently".to_owned())
    } else if (&theirs.hash, theirs.puzzles) != (&ours.hash, ours.puzzles) {
        Some(format!(
            "is from another input ({} with hash {}, not {} with hash {})",
            theirs.name, theirs.hash, ours.name, ours.hash
        ))
    } else if other.options.suite != usual.options.suite {
        Some("was measured in another way, as only one of the two is a suite".to_owned())
    } else if other.options.limit != usual.options.limit {
        Some(format!("has a limit of {}, not {}", other.options.limit, usual.options.limit))
    } else {
        None
    }
}

/// Why `other` is no part of the same race as `usual`, as in "it ...".
pub(crate) fn mismatch(usual: &Header, other: &Header) -> Option<String> {
    let (ours, theirs) = (usual.options.timeout_seconds, other.options.timeout_seconds);
    other_work(usual, other)
        .or_else(|| (ours != theirs).then(|| format!("has a time-out of {theirs} s, not {ours} s")))
        .or_else(|| {
            let with = if other.options.free_search { "with" } else { "without" };
            let differs = other.options.free_search != usual.options.free_search;
            differs.then(|| format!("was run {with} free search"))
        })
        .or_else(|| {
            let (shard, count) = (other.shard, usual.shard.count);
            (shard.count != count).then(|| format!("is shard {shard}, not one of {count}"))
        })
}
