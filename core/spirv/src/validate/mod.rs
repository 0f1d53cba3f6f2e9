//! Checks a module against the rules of the specification.
