//! What every finder stands on: the shared types, the layers of the analysis, and the general facts.

pub(crate) use fieldwright_analysis::{
    captions::*, layout::*, mentions::*, prelude::*, sentences::*, tables::*,
};

pub(crate) use crate::facts::*;
