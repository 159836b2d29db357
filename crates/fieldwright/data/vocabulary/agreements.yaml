# What agreements state.
concepts:
  effective_date:
    types: [date]
    cues: effective as of
