contract: cited-answer
description: A short report in Markdown that answers a question from documents and names its sources.

inputs:
  question: string
  sources:
    type: list
    fields: {document: string, location: {type: string, required: false}}
  comparison: boolean

fields:
  title: string
  intro: {type: string, required: false}
  sections:
    type: list
    fields:
      heading: string
      bullets: {items: string, required: false}
  sources:
    type: list
    required: false
    fields: {document: string, location: {type: string, required: false}}
  follow_up: string

patterns:
  bullet: '[•→◦‣▪●] *|[-*+–] +|\d{1,3}[.)] +'
  extension: '\.(?:xlsx|pdf|csv|XLSX|PDF|CSV)'
  location: ' *\((?<location>.+)\)\.?'
  loose_location: '(?: *[,:] *| +[-–—] +)(?<location>.+)'
  number: '\d+(?:[.,]\d+)*'
  sign: '[-+−–±~]'
  symbol: '(?:US|[ACS])?\$|[€£¥₹]'
  code: 'USD|EUR|GBP|JPY|INR|CHF|CAD|AUD|CNY'
  scale: '(?:[kKMBT]|bn|mn|m)\b| (?:thousand|million|billion|trillion|lakh|crore)\b'
  amount: '{{symbol}} ?{{sign}}?{{number}}{{scale}}?'
  year: '(?:19|20)\d\d'
  day: '\d{1,2}(?:st|nd|rd|th)?'
  month: 'January|February|March|April|June|July|August|September|October|November|December'
  # These are months only beside a number: `May` is also a verb, and `Jan` a name.
  short_month: 'May|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec'
  citation: '\[\^?[1-9]\d{0,2}(?: ?[-–,] ?\d{1,3})*\]|\[[Ss]ources?(?:[ :][^\[\]\n]{0,80})?\]|【[^】\n]{1,80}】'

records:
  title:
    at: start
    line: '## {title}'
    regex: ' {0,3}## +(?<title>\S.*?)(?: +#+)?'
    also:
      - regex: ['# +(?<title>\S.*)', '##(?<title>[^#\s].*)', '\*\*(?<title>[^*.:!?\s]+(?: [^*.:!?\s]+){1,3})\*\*']
    plain: true
  source_heading:
    line: '### Source'
    regex: ' {0,3}### +Source'
    also:
      - {regex: '### *(?:\*\*)?(?i:sources?):?(?:\*\*)?:?', rule: source}
      - {regex: '#{1,6} *(?:\*\*)?(?i:sources?):?(?:\*\*)?:?|\*\*Sources?:?\*\*:?|Sources?:', rule: sections}
    once: true
    description: It heads the last section.
  source:
    in: source_heading
    into: sources
    line: '• **{document}**{? ({location})}'
    regex:
      - '\s*{{bullet}}?\*\*(?<document>[^*]+?{{extension}}){{location}}\*\*'
      - '\s*{{bullet}}\*\*(?<document>[^*]+?):?\*\*{{location}}?'
      - '\s*{{bullet}}\*\*(?<document>[^*]+?)\*\*{{loose_location}}'
      - '\s*\*\*(?<document>[^*]+?{{extension}})\*\*{{location}}?'
    also:
      - rule: bold-filenames
        regex:
          - '\s*{{bullet}}(?<document>[^*`\[/]+?{{extension}}){{location}}?'
          - '\s*{{bullet}}(?<document>[^*`\[/]+?{{extension}}){{loose_location}}'
          - '(?<document>[^*`\[/#]+?{{extension}}){{location}}'
  other_source:
    in: source_heading
    into: sources
    regex: '\s*{{bullet}}(?<document>\S.*?)(?: +\((?<location>[^()]+)\))?'
    unless: '^[-* ]+$'
    plain: true
  section:
    into: sections
    line: '### {heading}'
    regex: ' {0,3}### +(?<heading>\S.*?)(?: +#+)?'
    also:
      - {regex: ['##? +(?<heading>\S.*)', '###(?<heading>[^#\s].*)'], rule: sections}
    plain: true
  bullet:
    in: section
    into: sections.bullets
    line: '• {value}'
    regex: '\s*{{bullet}}(?<value>\S.*)'
    unless: '^[-* ]+$'
    plain: true
  intro:
    regex: '\s*(?<intro>[^#\s].*)'
    unless: '^\s*[-*_]{3,}$'
    before: [section, source_heading]
    once: true
    continues: true
    plain: true
    description: One or two lines under the title that answer the question.
  follow_up:
    at: end
    line: '{follow_up}'
    regex: '\s*(?<follow_up>[^#|\s].*[?？][*_"”)]*)(?: *[\p{Extended_Pictographic}\uFE0F]+)?'
    plain: true
    description: A question that offers the next step.

x-filler: &filler
  [a, an, the, and, or, but, of, in, "on", at, to, for, from, by, with, about, as, into, over, per, vs, versus,
   is, are, was, were, be, been, do, does, did, has, have, had, can, could, will, would, should,
   what, "what's", which, who, when, where, why, how, much, many, i, me, my, we, us, our, you, your, it, its,
   their, this, that, these, those, there, here, "here's", please, tell, show, give, sure, certainly,
   based, according, detailed, comprehensive, complete, look, all, across, between, during]

rules:
  - id: title
    message: The text opens with a `##` heading
    first: title
    fix: {add: '## {text}', from: question, words: 4, skip: *filler, default: Answer}
  - id: title-length
    message: The title has 2 to 4 words
    words: title
    min: 2
    max: 4
    fix: {skip: *filler, pad: [Overview, Summary]}
  - id: sections
    message: There are 2 to 5 `###` headings, Source included
    count: [section, source_heading]
    min: 2
    max: 5
    fix: {add: '### {text}', over: [Summary, Details, Next Steps], surplus: '**{heading}**'}
  - id: source
    message: A `### Source` section lists the documents used
    when: count(inputs.sources) > 0
    count: source_heading
    min: 1
    fix: {add: '### Source', each: sources, line: '• **{document}**{? ({location})}'}
  - id: follow-up
    message: The last line is a question
    last: follow_up
    fix:
      add: '{text}'
      from: question
      keywords:
        compar, versus, differen: Would you like another item added to the comparison?
        cost, spend, expense, budget, price: Would you like these costs broken down further?
        sale, revenue, profit, income, margin: Would you like these figures broken down by period or region?
        trend, growth, forecast, outlook: Would you like to see how this has changed over time?
        policy, policies, process, procedure, rule: Would you like the steps or the exceptions in more detail?
      default: Would you like more detail on any of this?
  - id: intro-length
    severity: warning
    message: At most 2 lines and 60 words stand before the first section
    remedy: move the rest into a section
    each: intro
    check: lines(intro) <= 2 and words(intro) <= 60
  - id: bullet-style
    message: Bullets are `•`
    find: ['^[ \t]*(?<value>[-*+–◦‣▪●])[ \t]+\S', '^[ \t]*(?<value>→)[ \t]*\S']
    unless: '^[ \t]*[-*](?: +[-*]){2,} *$'
    fix: {replace: •}
  - id: bullet-count
    severity: warning
    message: A section has at most 7 bullets
    remedy: split the section, or drop the least important bullets
    each: section
    check: children <= 7
  - id: bold-numbers
    message: Amounts, percentages and grouped numbers are bold
    find:
      - '{{sign}}?{{amount}}(?:[-–]{{symbol}}?{{number}}{{scale}}?)?(?: {{code}}\b)?'
      - '{{sign}}?{{number}}%?(?:[-–]{{number}})?(?: ?%| percent\b)'
      - '{{sign}}?{{number}}{{scale}}?(?: ?€| {{code}}\b| (?:dollars|euros|million|billion)\b)|\b{{code}} ?{{number}}{{scale}}?'
      - '{{sign}}?\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?(?:[-–]\d{1,3}(?:,\d{3})+)?{{scale}}?'
    fix: bold
  - id: bold-dates
    message: Years, quarters and the names of months are bold
    find:
      - '\b(?:{{year}}-\d\d-\d\d|\d{1,2}[/.]\d{1,2}[/.]{{year}}|(?:FY ?)?{{year}}(?:[-–/](?:{{year}}|\d\d))?)\b'
      - '\bQ[1-4](?:[-–/]Q[1-4])?(?: (?:FY ?)?{{year}})?\b'
      - '\b(?:{{day}} (?:{{month}}|{{short_month}})(?: {{year}})?|(?:{{month}}|{{short_month}})(?: {{day}}(?:, {{year}})?|,? {{year}}))\b'
      - '\b{{month}}\b'
      - '(?:[a-z,] |[-–(])(?<value>May)\b'
      - '\b(?<value>May)(?: *[:|,.)–-]| *$| (?:was|is|saw|had|and|to|through|revenue|sales|costs?|figures|results|totals?)\b)'
    unless: 'May (?:I|we|you)\b'
    fix: bold
  - id: bold-filenames
    message: The names of `.xlsx`, `.pdf` and `.csv` files are bold
    find: '[^\s*`"''“”‘’()\[\]<>|,;:•]+{{extension}}\b'
    fix: bold
  - id: no-emoji
    message: There is no emoji
    find:
      - '(?:[\p{Emoji_Presentation}\u{1F300}-\u{1FAFF}⚠✔✖❤☑☀➡⬆⬇⚙✈✉✏⚖⏱]|\p{Extended_Pictographic}\uFE0F)(?:[\uFE0F\u{E0020}-\u{E007F}]|\u200D\p{Extended_Pictographic})*'
      # Of a keycap only the frame goes, and the digit stays.
      - '\uFE0F?\u20E3'
    fix: remove
  - id: no-citations
    message: There is no marker such as `[1]` or `[Source]`
    find: '{{citation}}(?:, ?{{citation}})*'
    # `items[1]` and `x = [1, 2]` are notation, and would mean something else without their brackets.
    unless: '(?:\b[A-Za-z_][A-Za-z0-9_]*(?:\([^() ]*\))?|= ?)(?:\[\d[\d,:– -]*\])+'
    fix: remove
  - id: spacing
    message: One blank line divides blocks
    layout: spacing
    fix: true
  - id: table-alignment
    message: The columns of a table line up
    layout: tables
    fix: true
  - id: comparison-table
    severity: warning
    message: A comparison holds a table
    remedy: put the things compared side by side in a table
    when: comparison
    needs: '^[ :]*\|[ :|-]*-[ :|-]*$|^[ :]*-+[ :]*\|[ :|-]*$'

example: |
  ## Warehouse Energy Use

  Energy use fell after the new lighting went in.

  ### Consumption

  • **Electricity**: **412,000** kWh in **2026**, down **9%**
  • **Peak month**: **January**

  ### Cost

  • **Saving**: **$6,150** in **Q4**

  ### Source

  • **Utilities.xlsx** (Sheet 2)

  Would you like the figures for each site?
