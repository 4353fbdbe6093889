//! Finds the subtour elimination rows that a solution of the relaxation violates.

use arcwise_simplex::{Row, Simplex};

const VIOLATION: f64 = 0.05;

/// An arc of a circuit. A node that is skipped has one to itself.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: usize,
    pub to: usize,
    /// `None` if the arc is certain.
    pub column: Option<usize>,
}

pub(super) struct Circuit {
    pub nodes: usize,
    pub arcs: Vec<Arc>,
}

impl Circuit {
    /// Merges nodes along the heaviest arcs first, and tries each set that this forms.
    pub fn separate(&self, simplex: &Simplex, work: &mut u64) -> Vec<Row> {
        let flow = |arc: &Arc| arc.column.map_or(1.0, |column| simplex.value(column));
        let mut support: Vec<_> =
            self.arcs.iter().map(|arc| (*arc, flow(arc))).filter(|it| it.1 > 1e-6).collect();
        support.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut skipped = vec![0.0; self.nodes];
        support
            .iter()
            .filter(|it| it.0.from == it.0.to)
            .for_each(|&(arc, flow)| skipped[arc.from] = flow);
        *work += self.arcs.len() as u64;

        let (mut sets, mut rows): (Vec<_>, _) = ((0..self.nodes).collect(), Vec::new());
        for (arc, _) in &support {
            let (set, absorbed) = (sets[arc.from], sets[arc.to]);
            if set == absorbed {
                continue;
            }
            sets.iter_mut().filter(|it| **it == absorbed).for_each(|it| *it = set);
            *work += (support.len() + self.nodes) as u64 / 2;
            let side = |inside: bool| {
                let sets = &sets;
                (0..self.nodes).filter(move |&node| (sets[node] == set) == inside)
            };
            // If a node on each side is visited, the tour must leave the set.
            let surest = |inside| side(inside).min_by(|&a, &b| skipped[a].total_cmp(&skipped[b]));
            let Some(witnesses) = surest(true).zip(surest(false)) else { break };
            let leaving =
                support.iter().filter(|it| sets[it.0.from] == set && sets[it.0.to] != set);
            let slack =
                leaving.map(|it| it.1).sum::<f64>() + skipped[witnesses.0] + skipped[witnesses.1]
                    - 1.0;
            if slack < -VIOLATION {
                let is_smaller = 2 * side(true).count() <= self.nodes;
                rows.push(self.row(|node| (sets[node] == set) == is_smaller, witnesses.into()));
                *work += self.arcs.len() as u64;
            }
        }
        rows
    }

    /// Fewer arcs lie within a set than it has nodes, unless a witness is skipped.
    fn row(&self, is_inside: impl Fn(usize) -> bool, witnesses: [usize; 2]) -> Row {
        let mut high = (0..self.nodes).filter(|&node| is_inside(node)).count() as i64 - 1;
        let mut terms = std::collections::BTreeMap::new();
        for arc in &self.arcs {
            let is_excuse = arc.from == arc.to && witnesses.contains(&arc.from);
            let coefficient =
                i64::from(is_inside(arc.from) && is_inside(arc.to)) - i64::from(is_excuse);
            match arc.column {
                _ if coefficient == 0 => {}
                Some(column) => *terms.entry(column).or_default() += coefficient,
                None => high -= coefficient,
            }
        }
        Row {
            terms: terms.into_iter().filter(|term| term.1 != 0).collect(),
            low: None,
            high: Some(high),
        }
    }
}
