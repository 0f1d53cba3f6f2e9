//! Controls that know nothing of spvlab.

mod dialog;
mod fields;
mod icon;
mod menu;
mod paging;

pub use self::dialog::Modal;
pub use self::fields::{Select, TextField, checkbox};
pub use self::icon::{Icon, icon_button};
pub use self::menu::{Menu, menu_item};
pub use self::paging::use_page;

/// Such as "1 error" and "2 errors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
