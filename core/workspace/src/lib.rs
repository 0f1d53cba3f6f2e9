//! Units and options in, a report out: the one entry to spvlab's core.
