//! What every finder stands on: the shared types, the analysis, the matcher and the general facts.

pub(crate) use fieldwright_analysis::{
    captions::*, layout::*, mentions::*, pairs::*, prelude::*, sentences::*, tables::*,
};
pub(crate) use fieldwright_structure::nodes::{self, is_object, items, member, members};

pub(crate) use crate::facts::*;
pub(crate) use crate::matching::{Cover, LabelMatch, LabelTarget, Matcher, NameWords, Senses};
