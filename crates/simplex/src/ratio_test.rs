//! The bound-flipping ratio test, with Harris's tolerance.

use crate::tableau::{DUAL_TOLERANCE, PRIMAL_TOLERANCE};

/// A nonbasic variable whose move would bring the leaving one nearer to its range.
#[derive(Clone, Copy)]
pub(crate) struct Breakpoint {
    pub(crate) variable: u32,
    /// The dual step at which its reduced cost changes sign.
    pub(crate) ratio: f64,
    /// The magnitude of its entry in the pivot row.
    pub(crate) size: f64,
    /// How much of the infeasibility a flip to its other end removes.
    pub(crate) reach: f64,
}

impl Breakpoint {
    fn tolerated_step(&self) -> f64 {
        self.ratio + DUAL_TOLERANCE / self.size
    }
}

/// Reorders `points`, and returns how many at the front flip and the place of the one that enters.
/// `None` means that flipping them all would not remove the infeasibility.
pub(crate) fn choose(points: &mut Vec<Breakpoint>, infeasibility: f64) -> Option<(usize, usize)> {
    // No step passes a point that is enough by itself, so most need no sorting.
    let enough = points.iter().filter(|point| point.reach >= infeasibility);
    let longest = enough.map(Breakpoint::tolerated_step).fold(f64::INFINITY, f64::min);
    points.retain(|point| point.ratio <= longest);
    points.sort_unstable_by(|a, b| a.ratio.total_cmp(&b.ratio).then(a.variable.cmp(&b.variable)));

    let mut slope = infeasibility;
    let last = points.iter().position(|point| {
        slope -= point.reach;
        slope <= PRIMAL_TOLERANCE
    })?;
    let (mut entering, mut step) = (last, f64::INFINITY);
    for (place, point) in points.iter().enumerate().skip(last) {
        if point.ratio > step {
            break;
        }
        step = step.min(point.tolerated_step());
        if point.size > points[entering].size {
            entering = place;
        }
    }
    // A shorter step is better than a pivot far smaller than one that was passed.
    let stable =
        0.01 * points[..last].iter().fold(0.0, |most, point| point.size.max(most)).min(1.0);
    if points[entering].size < stable {
        let earlier = points[..last].iter().rposition(|point| point.size >= stable)?;
        return Some((earlier, earlier));
    }
    Some((last, entering))
}
