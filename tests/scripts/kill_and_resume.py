"""kill_and_resume.py KILLS OUTPUT ARGUMENT...: kills a resumable run at seeded random moments.

After each kill the output is the old file or the whole result. A run that is left to finish gives
the bytes, the counts and the exit status of an uninterrupted one, and leaves no other file.
"""
import json
import random
import subprocess
import sys
import time
from pathlib import Path

OLD = b"old\n"
kills_wanted, output = int(sys.argv[1]), Path("out", sys.argv[2])
command = ["tempter", *sys.argv[3:], "-o", output, "--summary", "summary.json"]


def start(*options):
    return subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL)


def outcome(status):
    counts = json.loads(Path("summary.json").read_text())["counts"]
    resumed = counts.pop("resumed")
    return (status, counts, output.read_bytes(), list(output.parent.iterdir())), resumed


def main():
    output.parent.mkdir(exist_ok=True)
    began = time.perf_counter()
    status = start().wait()
    span = time.perf_counter() - began
    expected, _ = outcome(status)
    moments = random.Random(1)
    kills = resumptions = 0
    while kills < kills_wanted or not resumptions:
        output.write_bytes(OLD)
        for attempt in range(5):
            job = start("--resume", "-j", str(moments.randint(1, 3)))
            if attempt < 4:
                time.sleep(moments.uniform(0, span / 2))
                job.kill()
            if job.wait() >= 0:
                break
            kills += 1
            assert output.read_bytes() in (OLD, expected[2]), "a killed run left half an output"
        found, resumed = outcome(job.returncode)
        assert found == expected, f"after {kills} kills: exit {found[0]}, {found[1]}, {found[3]}"
        resumptions += resumed > 0


main()
