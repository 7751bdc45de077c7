# Scores six made-up responses, and exits 1 if under 60% are correct. See docs/grading.md.
#   tempter run config/grade.yaml
command: grade
input: [../data/grading/cases.jsonl, ../data/grading/responses.jsonl] # CASES, then ANSWERS
min-accuracy: 0.6
require-path: false # true counts a YES without a walk as wrong
# response-field: resps.0.0   # where a record has its text, if not in response
# details: marks.jsonl        # a record a case
