version: 1

composites:
  - name: overall
    level: trace
    aggregation: min
    pass_mark: 0.7
    error_score: 0
    parts:
      - key: quality
        weight: 1
        gate: 0.2
      - metric: latency
        weight: 0.5
        min: 0
        max: 10
        lower_is_better: true
        if_missing: skip
  - name: quality
    aggregation: average
    parts:
      - key: helpful
        weight: 2
      - key: short
        weight: 1

evaluators:
  - name: Helpful
    type: judge
    sampling_rate: 0.25
    connection: Local
    model: "4.10"
    key: helpful
    output:
      type: category
      categories:
        - label: "yes"
          score: 1
        - label: "no"
          score: 0
    daily_cap: null
    prompt: |
      Is this helpful? Café: {{answer}}

      # Say why.
  - name: Short
    type: code
    paused: true
    code: |
      function perform_eval(run) {
        return { short: 1 };
      }

queues:
  - name: Worst
    rubric:
      - key: helpful
        label_meanings:
          Fine Work: Nothing to add
    rule:
      filter: and(eq(feedback_key, "quality"), lt(feedback_score, 0.5))
      sampling_rate: 0.1

alerts:
  - name: Drop
    paused: true
    metric:
      kind: score
      key: overall
      stat: pass_rate
    window_minutes: 60
    operator: lt
    threshold: 0.9
    destination: On call

views:
  - name: Lowest
    sort: score
    order: asc
    sort_key: quality

dashboards:
  - name: Health
    charts:
      - title: Quality
        metric:
          kind: score
          key: quality
        split:
          by: model
      - metric:
          kind: error_rate
        type: number
