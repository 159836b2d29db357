//! Reads text as typed values for Fieldwright.
