contract: coach-canvas
description: A goal, a habit or a routine, as front matter and a list of one-line items.

x-shared:
  text: &text {type: string, required: false}
  link: &link
    type: object
    required: false
    description: '`[title](url)`'
    fields: {title: *text, url: string}
  item: &item
    line: '- [ ] [{{record}}] {cells}'
    also:
      - {regex: '\s+- \[ \] \[{{record}}\] +(?<cells>.+)', rule: indentation}
      - {regex: '\s*{{marker}}\[[xX]\] *\[{{record}}\] *(?<cells>.+)', fix: false}
      - regex: '\s*{{marker}}?(?:\[ ?\] *)?(?:\*\*|`)?\[(?i:{{record}})\](?:\*\*|`)?:? *(?<cells>[^(\s].*)'
    like: '^\s*{{marker}}?(?:\[[ xX]?\] *)?\[(?i:{{record}})\]\s*$'
    rule: item-line
    mistaken: {separators: [' - ', ' – ', ' — ', '|'], rule: separator}
    continues: {rule: single-line, join: '\n'}
  read_link: &read_link
    regex:
      - '\[(?<title>.+)\]\((?<url>\S+)(?: "[^"]*")?\)'
      - '(?:\[\]\(|<)(?<url>\S+)[)>]'
      - '(?<url>(?:https?://|www\.)\S+?)\.?'

fields:
  type: {values: [goal, habit, routine]}
  schema_version: {<<: *text, const: v1.1}
  title: *text
  description: *text
  identity: {<<: *text, description: Who the person is becoming}
  cue: *text
  reward: *text
  frequency: {values: [daily, weekly], required: false}
  duration: {type: duration, required: false}
  is_break_habit: {type: boolean, required: false}
  reminder: {type: time, required: false}
  days_of_week:
    items: {type: integer, min: 0, max: 6}
    min_items: 1
    required: false
    description: 0 is Sunday
  tags:
    items: {values: [Career, Learn, Work, Health, Finance, Relationships, Personal]}
    min_items: 1
    max_items: 3
    required: false
  start_date: {type: date, required: false}
  due_date: {type: date, required: false}
  milestones:
    type: list
    required: false
    fields:
      title: string
      duration: duration
      description: string
      items:
        type: list
        required: false
        fields:
          kind: {values: [task, note]}
          title: string
          duration: {type: duration, required: false}
          description: *text
          body: {<<: *text, description: Write `\n` for a line break}
          link: *link
  notes:
    type: list
    required: false
    fields: {title: string, body: string, link: *link}
  habits:
    type: list
    required: false
    fields:
      title: string
      duration: duration
      description: string
      cue: *text
      reward: *text
      reminder: {type: time, required: false}

fence: {tag: qenzy, rule: one-canvas}
front_matter:
  rule: front-matter
  keys: [type, schema_version, title, description, identity, cue, reward, frequency, duration,
         is_break_habit, reminder, days_of_week, tags, start_date, due_date]

patterns:
  marker: '[-*+•–] *|\d{1,2}[.)] +'

records:
  milestone:
    <<: *item
    into: milestones
    cells: [title, duration, description]
  task:
    <<: *item
    into: milestones.items
    under: milestone
    cells: [title, duration, description, link?]
    set: {kind: task}
    read: {link: *read_link}
  note:
    <<: *item
    into: milestones.items
    under: milestone
    otherwise: notes
    cells: [title, body, link?]
    set: {kind: note}
    read:
      link: *read_link
      body: {replace: {'\\n|(?i:<br ?/?>)': "\n"}}
  habit:
    <<: *item
    into: habits
    cells: [title, duration, description]
    keyed: [cue, reward, reminder]
  unknown:
    like: '^\s*{{marker}}(?:\[[ xX]?\]|\[[A-Za-z_ -]+\] .* \| )'
    rule: unknown-kind
  # These would otherwise pass for the rest of the item above.
  divider:
    like: '^(?:#{1,6} |-{3,}$)'
    rule: item-line

rules:
  - id: front-matter
    message: The front matter has the keys of its type, and no others
    cases:
      - {when: type == 'goal', require: [schema_version, title, description, tags]}
      - when: type == 'goal'
        forbid: [identity, cue, reward, frequency, duration, is_break_habit, reminder, days_of_week]
      - when: type == 'habit'
        require: [schema_version, identity, cue, reward, frequency, tags, is_break_habit]
      - {when: type == 'habit', forbid: [description, start_date, due_date]}
      - {when: type == 'habit' and not is_break_habit, require: duration}
      - {when: type == 'habit' and is_break_habit, forbid: duration}
      - {when: type == 'routine', require: [schema_version, identity, frequency]}
      - {when: type == 'routine' and frequency == 'weekly', require: days_of_week}
      - when: type == 'routine'
        forbid: [tags, description, cue, reward, duration, is_break_habit, reminder, start_date, due_date]
  - id: one-canvas
    message: An answer holds one canvas, in one fence
    remedy: keep one canvas, and offer the other in a later answer
  - id: type-isolation
    message: A goal holds milestones, tasks and notes, a routine holds habits, and a habit holds no items
    remedy: remove the item, or change the canvas's type
    cases:
      - {each: [milestone, task, note], check: type == 'goal'}
      - {each: habit, check: type == 'routine'}
  - id: unknown-kind
    message: The kinds of item are milestone, task, note and habit
    remedy: start the line with `- [ ] [task]`, or another of the four
  - id: item-line
    message: The body holds only items, each `- [ ] [kind] ` and then its cells
    remedy: write the item as `fieldwright prompt` shows its kind
  - id: single-line
    message: An item stays on one line
    remedy: write `\n` in place of each line break
  - id: indentation
    message: No item is indented
  - id: separator
    message: Cells are divided by ` | `
    remedy: put ` | ` between the cells
  - id: code-in-task
    message: A task holds no backticks
    remedy: move the code to a note
    each: task
    check: not contains(line, '`')
  - id: bare-url
    severity: warning
    message: A link has a title
    remedy: write `[title](url)`
    each: [task, note]
    when: present(link.url)
    check: present(link.title)
  - id: short-note
    severity: warning
    message: A note is for code, a link, or more than 500 characters
    remedy: put the text in a task's description
    each: note
    check: length(body) > 500 or present(link) or contains(body, '`') or contains(body, '://')
  - id: root-note
    severity: warning
    message: A note stands under a milestone
    remedy: move it below the milestone that it is about
    each: note
    check: present(parent)

example: |
  ```qenzy
  ---
  type: goal
  schema_version: "v1.1"
  title: Bake a sourdough loaf
  description: From a first starter to a loaf worth sharing.
  tags: [Learn, Personal]
  ---

  - [ ] [milestone] Raise a starter | 10 days | Feed it at the same hour each day
  - [ ] [task] Buy rye flour | 20m | One kilogram is enough
  - [ ] [note] Feeding | Equal weights of flour and water.\nDiscard half first. | [Guide](https://example.org/starter)

  - [ ] [milestone] First loaf | 3 days | Mix, prove overnight and bake
  - [ ] [task] Bake | 1h | Lid on for the first half
  ```
