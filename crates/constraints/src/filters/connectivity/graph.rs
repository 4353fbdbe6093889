//! An undirected graph, of which some parts are chosen.

use std::hint::select_unpredictable;

/// Numbered nodes and edges. A *part* is either: the nodes come first.
pub struct Graph {
    edges: Vec<(usize, usize)>,
    /// For each node, its neighbours, each with the part that leads there.
    exits: Vec<Vec<(usize, usize)>>,
}

/// Whether each part is chosen, if that is known. Edges that are not listed are all chosen.
pub(super) type Choices = [Option<bool>];

pub(super) fn may_use(choices: &Choices, part: usize) -> bool {
    choices.get(part) != Some(&Some(false))
}

pub(super) const FAR: usize = usize::MAX;

impl Graph {
    /// `None` if an edge ends at no node.
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Option<Self> {
        let (edges, mut exits): (Vec<_>, _) =
            (edges.into_iter().collect(), vec![Vec::new(); nodes]);
        for (part, &(from, to)) in (nodes..).zip(&edges) {
            exits.get_mut(from)?.push((to, part));
            exits.get_mut(to)?.push((from, part));
        }
        Some(Self { edges, exits })
    }

    pub(crate) fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    pub(crate) fn node_count(&self) -> usize {
        self.exits.len()
    }

    pub(crate) fn exits(&self, node: usize) -> &[(usize, usize)] {
        &self.exits[node]
    }

    /// With every part known, whether the chosen nodes are one piece. Otherwise `false` only if
    /// they cannot be.
    pub(crate) fn admits(&self, choices: &Choices, size: Option<usize>) -> bool {
        let nodes = &choices[..self.node_count()];
        let chosen = || (0..nodes.len()).filter(|&node| nodes[node] == Some(true));
        let possible = nodes.iter().filter(|&&node| node != Some(false)).count();
        let is_joined = chosen().next().is_none_or(|root| {
            let costs = self.costs(choices, root, None, FAR);
            chosen().all(|node| costs[node] != FAR)
        });
        possible > 0
            && size.is_none_or(|it| (chosen().count()..=possible).contains(&it))
            && is_joined
    }

    /// For each node, the fewest undecided nodes on a path to it that avoids the part `blocked`, or
    /// [`FAR`] if those are more than `most`. The node itself counts, and `start` does not.
    pub(super) fn costs(
        &self,
        choices: &Choices,
        start: usize,
        blocked: Option<usize>,
        most: usize,
    ) -> Vec<usize> {
        let (count, blocked) = (self.node_count(), blocked.unwrap_or(FAR));
        let mut costs = vec![FAR; count];
        costs[start] = 0;
        // Two stacks: the nodes of the present cost, and of the next. Pushing takes no branch.
        let mut stacks = vec![start; 2 * count + 2];
        let (mut now, mut later) = stacks.split_at_mut(count + 1);
        let (mut cost, mut height, mut later_height) = (0, 1, 0);
        while height > 0 {
            height -= 1;
            for &(next, edge) in &self.exits[now[height]] {
                let is_open = choices[next].is_none();
                let is_new = (costs[next] == FAR)
                    & (choices[next] != Some(false))
                    & may_use(choices, edge)
                    & (next != blocked)
                    & (edge != blocked)
                    & (!is_open | (cost < most));
                costs[next] =
                    select_unpredictable(is_new, cost + usize::from(is_open), costs[next]);
                (now[height], later[later_height]) = (next, next);
                height += usize::from(is_new & !is_open);
                later_height += usize::from(is_new & is_open);
            }
            if height == 0 {
                (now, later, cost) = (later, now, cost + 1);
                height = std::mem::take(&mut later_height);
            }
        }
        costs
    }

    /// The rejected parts that keep a path within the nodes that cost less than `limit`.
    pub(super) fn fence(&self, choices: &Choices, costs: &[usize], limit: usize) -> Vec<usize> {
        let inside = (0..costs.len()).filter(|&node| costs[node] < limit);
        let exits = inside.flat_map(|node| &self.exits[node]);
        let mut fence: Vec<_> = exits
            .filter_map(|&(next, edge)| [next, edge].into_iter().find(|&it| !may_use(choices, it)))
            .collect();
        fence.sort_unstable();
        fence.dedup();
        fence
    }

    /// The undecided parts that cut a chosen node off from `root`, each with such a node: the
    /// articulation points and the bridges, by Tarjan's search.
    pub(super) fn cuts(&self, choices: &Choices, root: usize) -> Vec<(usize, usize)> {
        struct Visit {
            node: usize,
            entrance: usize,
            exits_tried: usize,
            /// The earliest node that its subtree has another edge to.
            low: usize,
            chosen_below: Option<usize>,
        }
        let visit = |node, entrance, low| {
            let chosen_below = (choices[node] == Some(true)).then_some(node);
            Visit { node, entrance, exits_tried: 0, low, chosen_below }
        };
        let (mut order, mut visited) = (vec![FAR; self.node_count()], 0);
        order[root] = 0;
        let (mut path, mut cuts) = (vec![visit(root, FAR, 0)], Vec::new());
        while let Some(top) = path.last_mut() {
            if let Some(&(next, edge)) = self.exits[top.node].get(top.exits_tried) {
                top.exits_tried += 1;
                if edge == top.entrance || !may_use(choices, next) || !may_use(choices, edge) {
                } else if order[next] == FAR {
                    visited += 1;
                    order[next] = visited;
                    path.push(visit(next, edge, visited));
                } else {
                    top.low = top.low.min(order[next]);
                }
            } else if let (Some(child), Some(parent)) = (path.pop(), path.last_mut()) {
                parent.low = parent.low.min(child.low);
                parent.chosen_below = parent.chosen_below.or(child.chosen_below);
                let at = order[parent.node];
                for (part, is_cut) in
                    [(parent.node, child.low >= at), (child.entrance, child.low > at)]
                {
                    if is_cut && choices.get(part) == Some(&None) {
                        cuts.extend(child.chosen_below.map(|beyond| (part, beyond)));
                    }
                }
            }
        }
        cuts
    }
}
