//! The spvlab playground and widget.
