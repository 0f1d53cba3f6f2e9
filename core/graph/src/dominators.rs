//! The dominator tree, by Lengauer and Tarjan's algorithm with path compression.

use crate::graph::Lists;
use crate::{Graph, NONE};

/// A node's place in the tree. Its subtree is the `size` nodes numbered from `first`.
#[derive(Clone, Copy, Debug)]
struct Place {
    parent: u32,
    first: u32,
    size: u32,
}

/// The dominator tree of the nodes that an entry reaches.
#[derive(Clone, Debug)]
pub struct Dominators {
    places: Vec<Place>,
    children: Lists,
}

impl Dominators {
    pub fn new(graph: &Graph, entry: u32) -> Self {
        let mut vertices = Search::new(graph, entry).solve(graph);
        let mut places = vec![Place { parent: NONE, first: NONE, size: 0 }; graph.node_count()];
        for vertex in vertices.iter().rev() {
            let place = &mut places[vertex.node as usize];
            place.size += 1;
            if vertex.node != entry {
                place.parent = vertices[vertex.dominator as usize].node;
                let Place { parent, size, .. } = *place;
                places[parent as usize].size += size;
            }
        }

        places[entry as usize].first = 0;
        for number in 1..vertices.len() {
            let Vertex { node, dominator, .. } = vertices[number];
            let above = &mut vertices[dominator as usize];
            places[node as usize].first = places[above.node as usize].first + 1 + above.placed;
            above.placed += places[node as usize].size;
        }

        let pairs = (0..places.len()).map(|node| (places[node].parent, node as u32));
        let children = Lists::new(places.len(), pairs.filter(|&(parent, _)| parent != NONE));
        Self { places, children }
    }

    #[inline]
    pub fn is_reachable(&self, node: u32) -> bool {
        self.places[node as usize].size != 0
    }

    /// The immediate dominator. The entry and unreachable nodes have none.
    #[inline]
    pub fn idom(&self, node: u32) -> Option<u32> {
        Some(self.places[node as usize].parent).filter(|&parent| parent != NONE)
    }

    /// Whether every path from the entry to `node` passes `dominator`. A reachable node dominates
    /// itself, and the answer is false if either is unreachable.
    #[inline]
    pub fn dominates(&self, dominator: u32, node: u32) -> bool {
        let above = self.places[dominator as usize];
        self.places[node as usize].first.wrapping_sub(above.first) < above.size
    }

    /// The nodes that `node` immediately dominates, in rising order.
    #[inline]
    pub fn children(&self, node: u32) -> &[u32] {
        self.children.of(node)
    }
}

/// A reachable node. Links between vertices are depth-first numbers.
#[derive(Clone, Copy)]
struct Vertex {
    node: u32,
    parent: u32,
    semidominator: u32,
    dominator: u32,
    /// The compressed link towards the root, and the vertex of least semidominator that it skips.
    ancestor: u32,
    best: u32,
    /// The list of the vertices that this one semidominates.
    bucket: u32,
    next_in_bucket: u32,
    /// How many of the vertices that this one dominates have their place in the tree.
    placed: u32,
}

struct Search {
    vertices: Vec<Vertex>,
    number_of: Vec<u32>,
    path: Vec<u32>,
}

impl Search {
    fn new(graph: &Graph, entry: u32) -> Self {
        let mut vertices = Vec::with_capacity(graph.node_count());
        let mut number_of = vec![NONE; graph.node_count()];
        let enter = |node: u32, parent: u32| {
            let number = vertices.len() as u32;
            number_of[node as usize] = number;
            let parent = number_of[parent as usize];
            vertices.push(Vertex {
                node,
                parent,
                semidominator: number,
                dominator: parent,
                ancestor: NONE,
                best: number,
                bucket: NONE,
                next_in_bucket: NONE,
                placed: 0,
            });
        };
        graph.depth_first(entry, &mut vec![false; graph.node_count()], enter, |_| {});
        Self { vertices, number_of, path: Vec::new() }
    }

    fn solve(mut self, graph: &Graph) -> Vec<Vertex> {
        for number in (1..self.vertices.len()).rev() {
            let Vertex { node, parent, mut semidominator, .. } = self.vertices[number];
            for &before in graph.predecessors(node) {
                let before = self.number_of[before as usize];
                if before != NONE {
                    let best = self.best_on_path(before);
                    semidominator = semidominator.min(self.semidominator(best));
                }
            }
            let next = std::mem::replace(&mut self.vertices[semidominator as usize].bucket, number as u32);
            let vertex = &mut self.vertices[number];
            (vertex.semidominator, vertex.ancestor, vertex.next_in_bucket) = (semidominator, parent, next);
            self.empty_bucket(parent);
        }
        for number in 1..self.vertices.len() {
            let Vertex { dominator, semidominator, .. } = self.vertices[number];
            if dominator != semidominator {
                self.vertices[number].dominator = self.vertices[dominator as usize].dominator;
            }
        }
        self.vertices
    }

    /// Gives each vertex that `owner` semidominates its dominator, or a vertex that has the same one.
    fn empty_bucket(&mut self, owner: u32) {
        let mut waiting = std::mem::replace(&mut self.vertices[owner as usize].bucket, NONE);
        while waiting != NONE {
            let best = self.best_on_path(waiting);
            let dominator = if self.semidominator(best) < owner { best } else { owner };
            self.vertices[waiting as usize].dominator = dominator;
            waiting = self.vertices[waiting as usize].next_in_bucket;
        }
    }

    fn semidominator(&self, number: u32) -> u32 {
        self.vertices[number as usize].semidominator
    }

    /// The vertex of least semidominator on the linked path above `start`.
    #[inline]
    fn best_on_path(&mut self, start: u32) -> u32 {
        if self.vertices[start as usize].ancestor != NONE {
            self.compress(start);
        }
        self.vertices[start as usize].best
    }

    fn compress(&mut self, start: u32) {
        let mut number = start;
        loop {
            let ancestor = self.vertices[number as usize].ancestor;
            if self.vertices[ancestor as usize].ancestor == NONE {
                break;
            }
            self.path.push(number);
            number = ancestor;
        }
        while let Some(number) = self.path.pop() {
            let vertex = self.vertices[number as usize];
            let above = self.vertices[vertex.ancestor as usize];
            if self.semidominator(above.best) < self.semidominator(vertex.best) {
                self.vertices[number as usize].best = above.best;
            }
            self.vertices[number as usize].ancestor = above.ancestor;
        }
    }
}
