//! What a global says to native linkers and loaders.

use super::instruction::keywords;
use super::{ConstId, Symbol};

#[derive(Clone, Copy, Debug, Default)]
pub struct Details {
    pub dso_local: bool,
    pub visibility: Option<Visibility>,
    pub dll_storage: Option<DllStorage>,
    pub thread_local: Option<ThreadLocal>,
    pub unnamed_addr: Option<UnnamedAddr>,
    pub comdat: Option<Symbol>,
    pub partition: Option<Symbol>,
    pub code_model: Option<Symbol>,
    pub collector: Option<Symbol>,
    pub prefix: Option<ConstId>,
    pub prologue: Option<ConstId>,
    pub personality: Option<ConstId>,
}

keywords!(Visibility { Default = "default", Hidden = "hidden", Protected = "protected" });

keywords!(DllStorage { Import = "dllimport", Export = "dllexport" });

keywords!(ThreadLocal {
    GeneralDynamic = "generaldynamic", LocalDynamic = "localdynamic", InitialExec = "initialexec",
    LocalExec = "localexec",
});

keywords!(UnnamedAddr { Global = "unnamed_addr", Local = "local_unnamed_addr" });

keywords!(
    /// How a linker chooses among comdats of one name.
    Selection {
        Any = "any", ExactMatch = "exactmatch", Largest = "largest", NoDeduplicate = "nodeduplicate",
        SameSize = "samesize",
    }
);
