//! Itanium name mangling.
