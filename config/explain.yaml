# Labels two files as JSON Lines, each case with its walk or reason, and prints statistics.
#   tempter run config/explain.yaml -o labels.jsonl
input: [../data/contest.in, ../data/board.in]
format: jsonl
explain: true
stats: true
