//! Parses and evaluates Fieldwright formulas and rules.
