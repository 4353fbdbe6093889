//! Rectangles that do not overlap.

use super::global::{Arguments, Global, constraint, tuples};
use super::scheduling::Task;
use crate::filters::TimeTable;
use crate::interval::Interval;
use crate::rewriting::{confine, in_time, reify};
use arcwise_core::{Clause, Literal, NoRewrite, Relation, Rewriter, Var};

/// No two rectangles overlap. Also known as diffn.
///
/// A rectangle with no area, such as one whose span is [absent](Task::only_if), overlaps nothing.
#[derive(Clone)]
pub struct NoOverlap2d {
    arguments: Arguments,
}

impl NoOverlap2d {
    /// A rectangle is its two spans, each a [`Task`] or a pair: `((x, width), (y, height))`.
    pub fn new(rectangles: impl IntoIterator<Item = (impl Into<Task>, impl Into<Task>)>) -> Self {
        let spans = rectangles.into_iter().flat_map(|(x, y)| [Task::parts(x), Task::parts(y)]);
        Self { arguments: Arguments::new(spans.flatten()) }
    }
}

impl Global for NoOverlap2d {
    fn admits(&self, values: &[Option<i64>]) -> bool {
        let span = |start: i64, size: i64| i128::from(start)..i128::from(start) + i128::from(size);
        let known =
            |&[x, width, y, height]: &[Option<i64>; 4]| Some([span(x?, width?), span(y?, height?)]);
        let rectangles: Vec<_> = values.as_chunks().0.iter().filter_map(known).collect();
        rectangles.iter().enumerate().all(|(count, a)| {
            let apart = |b: &[std::ops::Range<i128>; 2]| {
                a.iter().zip(b).any(|(a, b)| a.start.max(b.start) >= a.end.min(b.end))
            };
            a.iter().all(|span| span.start <= span.end) && rectangles[..count].iter().all(apart)
        })
    }

    fn post(&self, variables: &[Var], rewriter: &mut Rewriter) -> Result<(), NoRewrite> {
        let rectangles: &[[[Var; 2]; 2]] = variables.as_chunks().0.as_chunks().0;
        for (count, a) in rectangles.iter().enumerate() {
            a.iter().for_each(|&[_, size]| confine(rewriter, size, 0, i64::MAX));
            for b in &rectangles[..count] {
                let mut ways_apart = Vec::new();
                for (a, b) in a.iter().zip(b).flat_map(|(a, b)| [(a, b), (b, a)]) {
                    let gap = [(1, a[0]), (1, a[1]), (-1, b[0])];
                    ways_apart.push(reify(rewriter, &gap, Relation::AtMost, 0));
                    ways_apart.push(Literal::equals(a[1], 0));
                }
                rewriter.add(Clause::new(ways_apart));
            }
            in_time(rewriter)?;
        }
        project(rectangles, 0, rewriter);
        project(rectangles, 1, rewriter);
        Ok(())
    }

    fn summary(&self, texts: &[String]) -> String {
        tuples(texts, 4)
    }
}

/// Along one `axis` the rectangles are tasks, which share the room that there is along the other.
fn project(rectangles: &[[[Var; 2]; 2]], axis: usize, rewriter: &mut Rewriter) {
    let reach = |&[start, size]: &[Var; 2]| {
        let [start, size] = [start, size].map(|var| Interval::of_domain(rewriter.domain(var)));
        Interval { low: start.low, high: start.high + size.high }
    };
    let room =
        rectangles.iter().map(|it| reach(&it[1 - axis])).fold(Interval::EMPTY, Interval::hull);
    if let Ok(capacity @ 0..) = i64::try_from(room.high - room.low) {
        let tasks = rectangles.iter().flat_map(|it| [it[axis][0], it[axis][1], it[1 - axis][1]]);
        let scope = tasks.chain([rewriter.variable([capacity])]).collect();
        rewriter.add(TimeTable::implied(scope));
    }
}

constraint!(NoOverlap2d);
