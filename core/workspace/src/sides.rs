//! The module that a side of a comparison or of a launch names, and how two of them differ.

use spvlab_model::protocol::Diff;
use spvlab_model::{Comparison, Options, Side, View, Workspace};
use spvlab_spirv::Module;

use crate::Session;

impl Session {
    /// How two modules differ, whatever their ids. `None` if a side has no module.
    pub fn compare(&self, comparison: &Comparison) -> Option<Diff> {
        let Comparison { left, right } = comparison;
        let (left, right) = (self.side(left), self.side(right));
        let diff = spvlab_spirv::diff::diff(left.module()?, right.module()?);
        Some(Diff { same: diff.is_empty(), text: diff.to_string() })
    }

    pub(crate) fn side(&self, side: &Side) -> Chosen<'_> {
        let with_options = |options: &Options| {
            Session::new(Workspace { options: options.clone(), ..self.workspace().clone() })
        };
        let whole = if self.workspace().wants_link() { View::Linked } else { View::Spirv(0) };
        let view = side.unit.map_or(whole, View::Spirv);
        Chosen { base: self, rebuilt: side.options.as_ref().map(with_options), view }
    }
}

/// The module that a [`Side`] names.
pub(crate) struct Chosen<'a> {
    base: &'a Session,
    rebuilt: Option<Session>,
    pub view: View,
}

impl Chosen<'_> {
    /// The session that has the module: a new one if the side has options of its own.
    pub fn session(&self) -> &Session {
        self.rebuilt.as_ref().unwrap_or(self.base)
    }

    pub fn module(&self) -> Option<&Module> {
        self.session().module(self.view)
    }
}
