//! Every 2x2 square holds a value of each of three classes.

use super::cycling::third;
use crate::RuleKind;
use crate::rules::Encoder;

pub(super) static GLOBAL_ENTROPY: RuleKind =
    RuleKind::new("global-entropy", "Every 2x2 square holds a low, a middle and a high value.")
        .with_constraints(|_, encoder| {
            let shape = encoder.shape();
            each_square(encoder, move |value| third(shape, value));
        });

pub(super) static GLOBAL_MODULAR: RuleKind =
    RuleKind::new("global-modular", "Every 2x2 square holds values with each remainder by 3.")
        .with_constraints(|_, encoder| each_square(encoder, |value| value % 3));

fn each_square(
    encoder: &mut Encoder<'_>,
    class: impl Fn(i64) -> i64 + Copy + Send + Sync + 'static,
) {
    for square in encoder.shape().squares() {
        let step = move |&seen: &u8, _, value| Some(seen | 1 << class(value));
        encoder.machine(&square, 0, step, |&seen| seen == 0b111);
    }
}
