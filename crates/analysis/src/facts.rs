//! Facts about how a value stands to its label. The table of weights says what each means and is worth.

use fieldwright_core::Fact;

pub const AFTER_COLON: Fact = Fact::new("after_colon");
pub const BELOW_LABEL: Fact = Fact::new("below_label");
pub const FAR_FROM_LABEL: Fact = Fact::new("far_from_label");
pub const RUNS_ON_FROM_LABEL: Fact = Fact::new("runs_on_from_label");
pub const LOOKS_LIKE_LABEL: Fact = Fact::new("looks_like_label");
pub const IN_TABLE_COLUMN: Fact = Fact::new("in_table_column");
pub const AFTER_COPULA: Fact = Fact::new("after_copula");
