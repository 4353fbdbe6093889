//! The pieces that some edges of a graph join, each with a spanning tree.

use crate::filters::Graph;
use std::ops::Range;

/// An edge, with the node that it leaves and the node that it enters.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub edge: usize,
    pub near: usize,
    pub far: usize,
}

/// A node's place in its tree.
#[derive(Clone, Copy, Default)]
struct Link {
    piece: Option<usize>,
    depth: usize,
    parent: usize,
    edge: usize,
}

pub(super) struct Forest<'a> {
    graph: &'a Graph,
    /// The nodes, piece by piece, each after its parent.
    order: Vec<usize>,
    pieces: Vec<Range<usize>>,
    links: Vec<Link>,
}

impl<'a> Forest<'a> {
    pub fn new(graph: &'a Graph, joins: impl Fn(usize) -> bool) -> Self {
        let count = graph.node_count();
        let (mut order, mut pieces) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut links = vec![Link::default(); count];
        for root in 0..count {
            if links[root].piece.is_some() {
                continue;
            }
            let (start, piece) = (order.len(), Some(pieces.len()));
            links[root].piece = piece;
            order.push(root);
            let mut at = start;
            while let Some(&parent) = order.get(at) {
                for &(next, edge) in graph.exits(parent) {
                    if joins(edge) & links[next].piece.is_none() {
                        links[next] = Link { piece, depth: links[parent].depth + 1, parent, edge };
                        order.push(next);
                    }
                }
                at += 1;
            }
            pieces.push(start..order.len());
        }
        Self { graph, order, pieces, links }
    }

    pub fn pieces(&self) -> Range<usize> {
        0..self.pieces.len()
    }

    #[inline]
    pub fn piece_of(&self, node: usize) -> usize {
        self.links[node].piece.unwrap_or_default()
    }

    #[inline]
    pub fn nodes(&self, piece: usize) -> &[usize] {
        &self.order[self.pieces[piece].clone()]
    }

    /// Every way out of a node of `piece`, also to another of its nodes.
    #[inline]
    pub fn exits(&self, piece: usize) -> impl Iterator<Item = Exit> {
        self.nodes(piece).iter().flat_map(|&near| {
            self.graph.exits(near).iter().map(move |&(far, edge)| Exit { edge, near, far })
        })
    }

    /// Those that lead to another piece.
    pub fn border(&self, piece: usize) -> impl Iterator<Item = Exit> {
        self.exits(piece).filter(move |exit| self.piece_of(exit.far) != piece)
    }

    /// The edges that join `piece`. Each adds a node to those before it.
    pub fn tree(&self, piece: usize) -> impl Iterator<Item = usize> {
        self.nodes(piece)[1..].iter().map(|&node| self.links[node].edge)
    }

    /// The edges between two nodes of one piece.
    pub fn path(&self, mut a: usize, mut b: usize) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            if self.links[a].depth < self.links[b].depth {
                (a, b) = (b, a);
            }
            (a != b).then(|| {
                let link = self.links[a];
                a = link.parent;
                link.edge
            })
        })
    }

    /// The edges that join the like ends of two exits from one piece to one other.
    pub fn paths(&self, a: Exit, b: Exit) -> impl Iterator<Item = usize> {
        self.path(a.near, b.near).chain(self.path(a.far, b.far))
    }
}
