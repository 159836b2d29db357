//! Fieldwright capability: asks a model and checks its answer.
