//! Finding values by label, layout and prose.
