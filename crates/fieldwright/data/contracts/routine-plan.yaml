contract: routine-plan
description: A plan for one day, in blocks of time that hold tasks.

fields:
  title: {type: string, required: false}
  blocks:
    type: list
    fields:
      start: time
      end: time
      zone: string
      purpose: {type: string, required: false}
      tasks:
        type: list
        required: false
        fields:
          start: time
          end: time
          title: string
          details: {type: string, required: false}

patterns:
  time: '\d{1,2}(?::\d\d)? ?[AaPp](?:[Mm]\b|\.[Mm]\.)|\d{1,2}:\d\d'
  # The first time may leave its half of the day to the second: `7 - 8 AM`.
  range: '(?<start>{{time}}|\d{1,2}) *[-–—−] *(?<end>{{time}})'
  loose_range: '(?<start>{{time}}|\d{1,2}) *(?:[-–—−~→]|--|to|until) *(?<end>{{time}})'
  any_range: '\d *(?:[AaPp]\.?[Mm]\.?)? *(?:[-–—−~→]|--|to|until) *{{time}}'
  dash: ' +[-–—] +'
  only_range: '^[\s#*•-]*\(?{{loose_range}}[\s:)*]*$'
  before_range: ' *[-–—|,] *|: +'
  zone: '(?<zone>[^*\s(](?:[^*]*?[^*:])??)(?:{{dash}}(?<purpose>[^*]*?[^*:]))?'
  # Without bold type around all of it, only the word tells a header from a task.
  named_zone: '(?<zone>(?:[A-Z][^\s*.!?]* (?:& )?){1,3}Zone)(?:\*\*)?(?:{{dash}}(?<purpose>[^*]+?))?'
  heading: '#{1,6} +'
  bullet: '[-*+•] +'
  marker: '[-*+•–→] *|\d{1,2}[.)] +'
  # Emoji and the like.
  ornament: '[^\x00-\x7f–—•→]{1,8} +'
  # These full stops end no sentence.
  short: '\b(?:Dr|Mr|Mrs|Ms|Prof|St|vs|approx|incl|e\.g|i\.e)\. |\b(?:[Cc]h|[Nn]o|pp?|[Ff]ig)\. \d'
  title: '(?<title>(?:{{short}}|.)+?)(?:[.!?]+(?:\*\*)?(?: +(?<details>\S.*))?)?'

records:
  block:
    into: blocks
    line: '**{start} - {end}: {zone}{? - {purpose}}**'
    regex: '\s*\*\*{{range}}: +{{zone}}\*\*'
    also:
      - regex:
          - '\s*{{heading}}?\*\*{{loose_range}} *\((?<zone>[^*()]+)\):?\*\*:?'
          - '\s*{{heading}}?\*\*(?<zone>[^*]+[Zz]one) +\(?{{loose_range}}\)?:?\*\*:?'
          - '\s*{{heading}}(?<zone>[^*]+[Zz]one) +\(?{{loose_range}}\)?:?'
          - '\s*{{heading}}?\*\* *{{loose_range}} *(?:[-–—:|,] *)?{{zone}}:? *\*\*:?'
          - '\s*{{heading}}?\*\*(?<zone>[^*(]+?[Zz]one) *\({{loose_range}}\) *[-–—:|] *(?<purpose>[^*]+?):?\*\*:?'
          - '\s*{{heading}}?\*\*(?<purpose>[^*(]+?) *\({{loose_range}}\) *[-–—:|] *(?<zone>[^*]+?):?\*\*:?'
          - '\s*{{heading}}?\*\*{{zone}}{{before_range}}{{loose_range}}:?\*\*:?'
          - '\s*{{heading}}?\*\*(?<zone>[^*]+?){{before_range}}{{loose_range}}{{dash}}(?<purpose>[^*]+?)\*\*'
          - '\s*{{heading}}?\*\*(?<zone>[^*]+[Zz]one):?\*\*:? *\(?{{loose_range}}\)?:?'
          - '\s*{{heading}}(?:\*\*)?{{loose_range}}:?(?:\*\*)? *(?:[-–—:|,] *)?{{zone}}'
          - '\s*{{heading}}(?<purpose>[^*(]+?) *\({{loose_range}}\) *[-–—:|] *(?<zone>[^*]+)'
          - '\s*{{heading}}{{zone}}{{before_range}}{{loose_range}}:?'
          - '(?:\*\*)?{{loose_range}}:?(?:\*\*)? *(?:[-–—:|] *)?(?:\*\*)?{{named_zone}}'
          - '{{marker}}\*\*{{loose_range}} *[-–—:|] *{{named_zone}}\*\*'
    like: ['^\s*{{heading}}.*{{any_range}}', '^\s*\*\*[^*]*{{any_range}}[^*]*\*\*:?$']
    unless: '{{only_range}}'
    rule: block-header
    range: [start, end]
    description: Times are like 6:15 AM, or on the 24-hour clock.
  purpose:
    in: block
    regex: '\s*{{bullet}}?\*{0,2}[Pp]urpose(?::\*{0,2}|\*{1,2}:) *(?<purpose>\S.*)'
    plain: true
  task:
    into: blocks.tasks
    under: block
    range: [start, end]
    outside: task-outside-block
    line: '{?{_indent}}- **{start} - {end}:** {?{_ornament}}{text}{?. {_more}}'
    regex: '\s*{{bullet}}\*\*{{range}}:\*\* +{{title}}'
    also:
      - regex:
          - '(?<_indent>\s*){{marker}}?(?:\[ \] )?(?<_ornament>{{ornament}})?\*{1,3} *\(?{{loose_range}}\)? *[-–—:|]? *\*{1,3} *(?:[-–—:|] *)?(?<text>{{title}})'
          - '(?<_indent>\s*){{marker}}?\*\*{{loose_range}} *(?:[-–—:|] *)?(?<text>(?<title>[^*\s][^*]*?))[.:]?\*\*[.:]? +(?:[-–—] +)?(?<_more>(?<details>\S.*))'
          - '(?<_indent>\s*){{marker}}?\*\*{{loose_range}} *(?:[-–—:|] *)?(?<text>{{title}})\*\*'
          - '(?<_indent>\s*){{marker}}(?:\[ \] )?\(?{{loose_range}}\)?(?: *[-–—:|] *| +)(?<text>{{title}})'
          - '(?<_indent>\s*){{loose_range}}(?: *[-–—:|] *| +)(?<text>{{title}})'
    like:
      - '^\s*{{marker}}?{{ornament}}?\*\*{{time}}'
      - '^\s*{{marker}}?{{ornament}}?{{time}} *(?:[-–—:|]|to )'
      - '^\s*{{marker}}.*{{any_range}}(?:\)?:\*\*|\)(?:\*\*)?(?::|$))'
      - '^\s*\|.*{{any_range}}'
    unless: '{{only_range}}'
    rule: task-line
    plain: true
    description: The text is a short title that ends in a full stop, and then the details.
  title:
    line: '**{title}**'
    regex: '\s*{{heading}}?\*\*(?<title>[^*]*[^*:])\*\*'
    unless: '{{any_range}}'
    once: true
    before: block
    with: block
    description: Optional, and above the first block.

rules:
  - id: block-header
    message: A block header is one bold line with the time range first
  - id: task-line
    message: A task is a bullet that starts with a bold time range and a colon
  - id: task-outside-block
    message: Each task starts inside the range of a block
    remedy: change the task's time, or add a block that holds it

example: |
  **Workshop Day Plan**

  **7:00 AM - 9:00 AM: Maintenance Zone - Wake up slowly**
  - **7:00 AM - 7:30 AM:** Breakfast. Porridge and tea.
  - **7:30 AM - 8:15 AM:** Cycle to the workshop.

  **9:00 AM - 12:30 PM: Peak Zone - Finish the bookcase**
  - **9:00 AM - 11:00 AM:** Cut the shelves. Measure each one twice.
  - **11:00 AM - 12:30 PM:** Sand and glue. Clamp them overnight.
