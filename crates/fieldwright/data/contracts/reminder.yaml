contract: reminder
description: A schedule from one English phrase, given the caller's `now` and time zone.
fields:
  schedule:
    type: recurrence
    description: When the reminder is due
    default_time: "09:00"
    ask: When should the reminder come?
  first:
    type: datetime
    derive: next_occurrence(schedule)
    resolve: [derived_computation]
  confirmation:
    type: string
    derive: describe(schedule)
    resolve: [derived_computation]
