//! The Fieldwright executor, reconciler and replay.

pub mod weighing;
