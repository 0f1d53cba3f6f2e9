//! spvlab's workspace as data: units, options, permalinks and the page's protocol.
//!
//! Nothing here knows LLVM IR or SPIR-V, so the page can use it without carrying the compiler.

pub mod embed;
mod file_names;
pub mod flags;
mod launch;
mod layout;
mod options;
pub mod permalink;
mod position;
pub mod protocol;
mod running;
mod unit;
mod workspace;

pub use launch::Launch;
pub use layout::{Comparison, Filters, Layout, Pane, Selection, Side, View};
pub use options::{LinkOptions, Options};
pub use position::{Position, Range, TextEdit};
pub use running::*;
pub use unit::{Bytes, Content, Kind, Unit};
pub use workspace::{Stamp, Workspace};

/// The version of spvlab, as permalinks record it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
