contract: coach-intake
description: What a coach must know before building a canvas.

inputs:
  one_off: {type: boolean, description: A job for tonight needs no intake}

fields:
  subject:
    type: string
    description: What the person wants to work on
    ask: What would you like to work on?
  type:
    values: [goal, habit, routine]
    ask: Is it a goal to reach, a habit to build or break, or a routine to follow?
  timeline:
    type: string
    required: &for_a_goal type == 'goal' and not coalesce(one_off, false)
    description: By when the goal should be reached
    ask: By when would you like to get there?
  constraints:
    type: string
    required: *for_a_goal
    description: Limits on time, money or health
    ask: Is there anything to plan around, such as time, money or health?

example: |
  {
    "subject": "Learn to sail",
    "type": "goal",
    "timeline": "By the end of next summer",
    "constraints": "Weekends only"
  }
