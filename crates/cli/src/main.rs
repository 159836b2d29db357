//! The fieldwright command.

fn main() {}
