//! Fieldwright capability: checks values against their field.
