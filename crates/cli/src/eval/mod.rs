//! Scores artifacts against labels.

pub mod matching;
pub mod score;
pub mod suite;
