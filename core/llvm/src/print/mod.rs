//! The IR as text.

mod types;

use crate::ir::{Module, TypeId};

pub fn type_to_string(module: &Module, ty: TypeId) -> String {
    let mut text = String::new();
    types::write_type(&mut text, module, ty);
    text
}
