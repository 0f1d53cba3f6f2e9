//! Compares the graph algorithms with their definitions, on seeded random graphs.

use spvlab_graph::{Components, Dominators, Graph};

fn random_graphs() -> impl Iterator<Item = Graph> {
    (0..600).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let nodes = random.u32(1..14);
        let edges: Vec<_> =
            (0..random.u32(..3 * nodes)).map(|_| (random.u32(..nodes), random.u32(..nodes))).collect();
        Graph::from_edges(nodes as usize, &edges)
    })
}

fn pairs(graph: &Graph) -> impl Iterator<Item = (u32, u32)> {
    let count = graph.node_count() as u32;
    (0..count).flat_map(move |first| (0..count).map(move |second| (first, second)))
}

fn reaches(graph: &Graph, from: u32, to: u32, avoided: Option<u32>) -> bool {
    let mut seen = vec![false; graph.node_count()];
    let mut pending = vec![from];
    while let Some(node) = pending.pop() {
        if Some(node) != avoided && !std::mem::replace(&mut seen[node as usize], true) {
            pending.extend(graph.successors(node));
        }
    }
    seen[to as usize]
}

#[test]
fn a_dominator_is_on_every_path() {
    for graph in random_graphs().flat_map(|graph| [graph.clone(), graph.reversed()]) {
        let tree = Dominators::new(&graph, 0);
        for (above, node) in pairs(&graph) {
            let expected = reaches(&graph, 0, node, None) && !reaches(&graph, 0, node, Some(above));
            assert_eq!(tree.dominates(above, node), expected, "{above} over {node} in {graph:?}");
            let through_parent = tree.idom(node).is_some_and(|parent| tree.dominates(above, parent));
            assert_eq!(through_parent, expected && above != node);
            assert_eq!(tree.children(above).contains(&node), tree.idom(node) == Some(above));
        }
    }
}

#[test]
fn components_are_the_mutually_reachable_nodes_in_topological_order() {
    for graph in random_graphs() {
        let components = Components::new(&graph);
        for (from, to) in pairs(&graph) {
            let (forward, backward) = (reaches(&graph, from, to, None), reaches(&graph, to, from, None));
            assert_eq!(components.members(components.component_of(from)).contains(&to), forward && backward);
            assert!(!forward || components.component_of(from) <= components.component_of(to));
            let returns = graph.successors(from).iter().any(|&next| reaches(&graph, next, from, None));
            assert_eq!(components.is_on_cycle(from), returns);
        }
    }
}

#[test]
fn reverse_post_order_goes_back_only_along_cycles() {
    for graph in random_graphs() {
        let order = graph.reverse_post_order(0);
        let position = |node| order.iter().position(|&other| other == node);
        for (from, to) in pairs(&graph) {
            assert_eq!(position(to).is_some(), reaches(&graph, 0, to, None));
            if graph.successors(from).contains(&to) && position(from) >= position(to) {
                assert!(position(from).is_none() || reaches(&graph, to, from, None));
            }
        }
    }
}

#[test]
fn the_first_successor_comes_first() {
    let diamond = Graph::from_edges(4, &[(0, 1), (0, 2), (1, 3), (2, 3)]);
    assert_eq!(diamond.reverse_post_order(0), [0, 1, 2, 3]);
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let length = 100_000;
    let chain = Graph::from_successors(length as usize, |node| [(node + 1) % length, node.min(1)]);
    assert_eq!(Dominators::new(&chain, 0).idom(length - 1), Some(length - 2));
    assert_eq!(Components::new(&chain).count(), 1);
}
