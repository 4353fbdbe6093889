//! The kernels for x86-64.

mod avx2;
mod avx512;
mod givens;

use super::Kernel;
use crate::board::Board;
use crate::groups::Groups;
use crate::lane_set::LaneSet;
use crate::sweep::{Verdicts, sweep};
use avx2::Avx2;
use avx512::Avx512;
use givens::first_states_avx2;

/// The kernels that this processor can run, the fastest last.
pub(super) fn kernels() -> impl Iterator<Item = Kernel> {
    // SAFETY: each kernel is returned only if the processor has what its routines enable.
    let avx2 = Kernel {
        first_states: |puzzles, tray| unsafe { first_states_avx2(puzzles, tray) },
        sweep: |board, groups, busy| unsafe { sweep_avx2(board, groups, busy) },
        batch_lanes: LaneSet::LOWER_HALF,
    };
    let narrow = Kernel {
        sweep: |board, groups, busy| unsafe { sweep_narrow(board, groups, busy) },
        ..avx2
    };
    let wide = Kernel {
        sweep: |board, groups, busy| unsafe { sweep_wide(board, groups, busy) },
        batch_lanes: LaneSet::ALL,
        ..avx2
    };
    // Each also needs what those before it do.
    let kernels = [
        (avx2, is_x86_feature_detected!("avx2")),
        (narrow, is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl")),
        (wide, is_x86_feature_detected!("avx512bitalg")),
    ];
    kernels.into_iter().map_while(|(kernel, is_supported)| is_supported.then_some(kernel))
}

#[target_feature(enable = "avx2")]
fn sweep_avx2(board: &mut Board, groups: Option<&Groups>, busy: LaneSet) -> Verdicts {
    sweep::<Avx2>(board, groups, busy)
}

/// The same vectors, for which the compiler now has twice the registers and three-way logic.
#[target_feature(enable = "avx512bw,avx512vl")]
fn sweep_narrow(board: &mut Board, groups: Option<&Groups>, busy: LaneSet) -> Verdicts {
    sweep::<Avx2>(board, groups, busy)
}

#[target_feature(enable = "avx512bw,avx512vl,avx512bitalg")]
fn sweep_wide(board: &mut Board, groups: Option<&Groups>, busy: LaneSet) -> Verdicts {
    // A lone search seldom leaves the lower half, and on most processors a wide step takes longer.
    if busy.without(LaneSet::LOWER_HALF).is_empty() {
        return sweep_narrow(board, groups, busy);
    }
    sweep::<Avx512>(board, groups, busy)
}
