"""Validating and checking against solving, at two sizes."""
import subprocess

from harness import Bench, race, row, table, watch, words

COUNTS = (1_000_000, 10_000_000)


def measure(bench: Bench) -> None:
    table("Work", "Cases", "Time", "Against solving", "Peak memory")
    for count in COUNTS:
        cases = bench.generated("contest", count)
        answers = cases.with_suffix(".ans")
        subprocess.run(words([bench.tempter, cases, "-o", answers]), check=True)
        commands = {"`validate`, with the answer file": words([bench.tempter, "validate", cases]),
                    "`check`": words([bench.tempter, "check", "--testlib", cases, answers, answers])}
        solving, *times = race([bench.tempter, cases], *commands.values())
        for (title, command), seconds in zip(commands.items(), times):
            row(title, f"{count:,}", f"{seconds * 1e3:.0f} ms", f"{seconds / solving:.2f}x",
                f"{watch(command).peak_mib:.0f} MiB")
