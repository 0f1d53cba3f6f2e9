//! Orders and dominators of directed graphs, without recursion.
