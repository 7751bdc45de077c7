# Makes a balanced set of hard cases, the same on every run:
#   tempter run config/generate.yaml -o train.jsonl
command: generate
count: 1000
seed: 1
rows: 4..6       # a number or a range
cols: 4..6
walls: 0..0.3    # the share of cells that are walls
yes-share: 0.5   # met exactly, rounding down
hard: true       # every NO takes a search
unique: true     # also up to rotation, reflection and swapping S with D
exclude: ../data/contest.in  # files or folders whose cases must not appear
format: jsonl    # with ids and answers; text is the contest's format
