# Tells how good a dataset is:  tempter run config/audit.yaml
command: audit
input: ../data/sample.in     # a file, a folder, or a list of them
against: ../data/contest.in  # training data, to count the cases that leaked from it
format: text                 # or json
