//! One prolific search in every lane, from one stack.

use crate::batch::SWEEPS_PER_CLOCK_READ;
use crate::board::LANES;
use crate::groups::Groups;
use crate::lane_set::LaneSet;
use crate::lanes::Kernel;
use crate::search::Search;
use crate::tally::{Context, Halt};
use arcwise_core::Status;

/// Before this many solutions a pool has half of the lanes. Each takes many guesses to reach its
/// first solution, which a search that ends soon would not earn back.
pub(crate) const WIDENS_AT: u64 = 1 << 10;

/// Goes on with `search` for as long as solutions keep coming.
///
/// Lane 0 must hold its puzzle, no lane may be in use, and all that is left to do must be on its
/// stack, as it is again if this returns `Ok`. Lanes take their turns in a fixed order, so the result
/// depends on the search alone.
pub(crate) fn run(
    search: &mut Search,
    kernel: Kernel,
    groups: Option<&Groups>,
    context: &mut Context<'_>,
) -> Result<(), Halt> {
    let Search { stack, tally, deadline, .. } = search;
    (1..LANES).for_each(|lane| context.board.share_puzzle(0, lane));
    let mut busy = LaneSet::default();
    for sweeps in 0_u64.. {
        let lanes = if tally.solutions < WIDENS_AT { LaneSet::LOWER_HALF } else { LaneSet::ALL };
        for lane in lanes.without(busy).lanes() {
            if !stack.resume(context.board, lane) {
                break;
            }
            busy.insert(lane);
        }
        if busy.is_empty() {
            return Err(Halt::Over(Status::Exhausted));
        }
        if tally.fruitless >= context.blame_guesses {
            break;
        }
        if sweeps.is_multiple_of(SWEEPS_PER_CLOCK_READ) && deadline.has_passed() {
            return Err(Halt::Over(Status::OutOfTime));
        }

        let verdicts = kernel.sweep(context.board, groups, busy);
        tally.take_solutions(verdicts.solved, context)?;
        tally.count_guesses(verdicts.stuck.len(), &context.limits)?;
        for lane in verdicts.stuck.lanes() {
            stack.branch(context.board, lane, verdicts.guesses.of(lane));
        }
        busy = busy.without(verdicts.solved | verdicts.dead);
    }
    for lane in busy.lanes() {
        stack.suspend(context.board, lane);
    }
    Ok(())
}
