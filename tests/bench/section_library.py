"""A library call, and the program's start-up."""
from harness import ROOT, Bench, race, row, table, watch


def call_nanoseconds(bench: Bench) -> int:
    with bench.generated("contest", 500_000).open("rb") as cases:
        return int(watch([bench.build / "calls"], stdin=cases).output)


def measure(bench: Bench) -> None:
    table("Work", "Figure")
    row("`tempter_solve()` on a `contest` case, with its walk or reason", f"{min(call_nanoseconds(bench) for _ in range(5))} ns")
    sample, nothing = race([bench.tempter, ROOT / "data/sample.in"], ["true"], runs=200)
    row("Start-up and the sample", f"{sample * 1e3:.2f} ms, where `true` takes {nothing * 1e3:.2f} ms")
