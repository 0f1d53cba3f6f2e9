//! The passes that only Vulkan needs.

use super::Pass;

/// Runs before the common passes, on blocks that are reachable and follow their dominators.
pub const EARLY: &[Pass] = &[];

/// Runs after the common passes.
pub const LATE: &[Pass] = &[];
