//! The pure Fieldwright planner.
