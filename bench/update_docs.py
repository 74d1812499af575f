#!/usr/bin/env python3
"""Writes the tables of docs/performance.md, and draws docs/performance.svg, from benchmark results.

    bench/update_docs.py build/bench-build/results.tsv [MORE.tsv...]

A table stands in the page between the lines `<!-- table NAME -->` and `<!-- end -->`, and TABLES
says how each is made. A table whose rows are not in the results stays as it is, with a warning. If
several files have the same suite, the last one counts.
"""
from __future__ import annotations

import csv
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

DOCS = Path(__file__).resolve().parent.parent / "docs"


@dataclass(frozen=True)
class Row:
    """One line of results.tsv; see report.h."""

    suite: str
    work: str
    baseline: str
    ours: float
    theirs: float
    unit: str
    speed: float
    target: str
    verdict: str


class NoRows(Exception):
    """The results lack what a table needs."""


class Results:
    def __init__(self, paths: Iterable[str]) -> None:
        self.suites: dict[str, list[Row]] = {}
        for path in paths:
            with open(path, newline="", encoding="utf-8") as file:
                lines = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
            rows = [Row(suite, work, baseline, float(ours), float(theirs), unit, float(speed), *end)
                    for suite, work, baseline, ours, theirs, unit, speed, *end in lines]
            self.suites.update(grouped(rows, lambda row: row.suite))

    def select(self, suite: str, work: str = "", baseline: str = "") -> list[Row]:
        """The suite's rows whose work and baseline match the regular expressions."""
        rows = [row for row in self.suites.get(suite, [])
                if re.search(work, row.work) and re.search(baseline, row.baseline)]
        if not rows:
            raise NoRows(f"the suite '{suite}' has no rows {work} {baseline}".rstrip())
        return rows

    def copy_bandwidth(self) -> float:
        return self.select("streams", baseline="cudaMemcpy")[0].theirs


def grouped(rows: Iterable[Row], key: Callable[[Row], str]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def figure(row: Row) -> str:
    return f"{number(row.ours)} {row.unit}"


def times(speed: float) -> str:
    return f"{speed:.2f}x"


def baseline_name(name: str) -> str:
    is_code = re.fullmatch(r"\S*[A-Z:.(<]\S*|swapcontext|omp .*", name)
    return f"`{name}`" if is_code else name


def markdown(heads: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    """Columns of words are aligned left, and columns of numbers right."""
    rules = ("---" if head in ("Work", "Baseline", "Suite") else "--:" for head in heads)
    head, *body = (f"| {' | '.join(cells)} |" for cells in (heads, *lines))
    return "\n".join([head, f"|{'|'.join(rules)}|", *body])


def listing(rows: Iterable[Row]) -> str:
    """A line for each row."""
    return markdown(["Work", "kgen", "Baseline", "Its figure", "Speed"], (
        [row.work, figure(row), baseline_name(row.baseline), f"{number(row.theirs)} {row.unit}",
         times(row.speed)] for row in rows))


def by_baseline(rows: Sequence[Row]) -> str:
    """A line for each work, and a column for each baseline."""
    baselines = list(grouped(rows, lambda row: row.baseline))
    lines = []
    for work, own in grouped(rows, lambda row: row.work).items():
        speeds = {row.baseline: times(row.speed) for row in own}
        lines.append([work, figure(own[-1]), *(speeds.get(name, "") for name in baselines)])
    heads = (f"Speed against {baseline_name(name)}" for name in baselines)
    return markdown(["Work", "kgen", *heads], lines)


def by_size(rows: Iterable[Row], cell: Callable[[Row], str]) -> str:
    """A line for each work, and a column for each size, which is the last number in its name."""
    cells: dict[str, dict[int, str]] = {}
    for row in rows:
        parts = re.fullmatch(r"(.*?),? (\d+)(\D*)", row.work)
        if not parts:
            raise ValueError(f"'{row.work}' names no size")
        cells.setdefault(parts[1] + parts[3], {})[int(parts[2])] = cell(row)
    sizes = sorted({size for line in cells.values() for size in line})
    return markdown(["Work", *(f"{size:,}" for size in sizes)], (
        [work, *(line.get(size, "") for size in sizes)] for work, line in cells.items()))


def bandwidth_and_speed(row: Row) -> str:
    return f"{number(row.ours)}, {times(row.speed)}" + (r"\*" if row.baseline == "torch.mv" else "")


def time_and_speed(row: Row) -> str:
    return f"{figure(row)}, {times(row.speed)}"


# Patterns for the names of works.
FULL_SIZE_LOOPS = r"^\w+ \w+ (aligned|halo)$"
NORMS = r"^(softmax|rms_norm|layer_norm) \w+ \d+$"
SUMS = r"^(row_sums|column_sums|matvec|vecmat) "
LARGE_STENCILS = r"(stencil|filter) \w+$"
HEAVY_BODIES = r"^(40 live|exp and pow)"

# The label, the baseline in words, and the arguments of Results.select.
SUMMARY = [
    ("[Streaming loops](#streaming-loops)", "`cub::DeviceTransform`", ("streams", "", "cub")),
    ("", "one index per thread", ("streams", "", "one index")),
    ("[Everyday loops](#everyday-loops)", "`torch.compile`", ("loops", FULL_SIZE_LOOPS, "torch")),
    ("", "one index per thread", ("loops", FULL_SIZE_LOOPS, "one index")),
    ("[Stencils and a filter](#stencils)", "best hand-written block",
     ("stencils", LARGE_STENCILS, "hand")),
    ("[Dot products](#dot-products)", "`cub::DeviceReduce`", ("reductions", r"^dot \w+$", "")),
    ("[Softmax and norms](#rows-and-axes)", "`torch.compile`", ("rows", NORMS, "torch")),
    ("[Sums and products along an axis](#rows-and-axes)", "`torch.compile` or `torch.mv`",
     ("rows", SUMS, "torch")),
    ("[Scans and compaction](#scans)", "`cub::DeviceScan`, `cub::DeviceSelect`", ("scans", "", "")),
    ("[Small ranges and heavy bodies](#small-ranges-and-heavy-bodies)", "one index per thread",
     ("defaults", "", "")),
    ("[Loops in place](#loops-in-place)", "the body as a kernel", ("in_place", "", "")),
    ("[Teams](#teams)", "hand-written kernel", ("teams", "", "^by hand$")),
    ("[Tuning](#tuning)", "kgen's default", ("tuning", "^(?!the largest)", "the default")),
    ("[A launch, on the host](#launches)", "`<<<>>>`", ("launch", "", "<<<")),
    ("[A call from Python, on the host](#calls-from-python)", "`torch.compile`",
     ("python", "", "torch.compile")),
    ("[Large loops on the CPU](#the-cpu-backend)", "`omp parallel for simd`",
     ("host", r"^cpu (?!geometric)[^,]*$", "omp")),
    ("[Generating and compiling](#build-time)", "compiling a hand-written file",
     ("build", "^generate and compile", "")),
]


def summary(results: Results) -> str:
    lines = []
    for label, baseline, selection in SUMMARY:
        speeds = [row.speed for row in results.select(*selection)]
        lines.append([label, baseline, str(len(speeds)), f"**{times(geometric_mean(speeds))}**",
                      times(min(speeds)), times(max(speeds))])
    return markdown(["Work", "Baseline", "Cases", "Mean speed", "Lowest", "Highest"], lines)


def slowest_loops(results: Results) -> str:
    selections = [("f32 aligned$", "torch"), ("f32 halo$", "torch"), ("bf16 aligned$", "torch"),
                  ("bf16 halo$", "torch"), (r", \d+$", "")]
    return listing(min(results.select("loops", f"^(?!geometric).*{work}", baseline),
                       key=lambda row: row.speed) for work, baseline in selections)


def missed_targets(results: Results) -> str:
    # A count needs every suite, so those of the summary are asked for even if they are absent.
    suites = sorted({*results.suites, *(selection[0] for _, _, selection in SUMMARY)})
    rows = [row for suite in suites for row in results.select(suite) if row.verdict != "-"]
    missed = [[f"`{row.suite}`", row.work, baseline_name(row.baseline), f"{row.speed:.3f}x",
               f"{row.target}x"] for row in rows if row.verdict == "missed"]
    count = f"This run met {len(rows) - len(missed)} of {len(rows)} targets."
    if not missed:
        return count
    table = markdown(["Suite", "Work", "Baseline", "Speed", "Target"], missed)
    return f"{count} It missed these:\n\n{table}"


TABLES: dict[str, Callable[[Results], str]] = {
    "summary": summary,
    "streams": lambda r: by_baseline(r.select("streams", baseline="cub|one index")),
    "loops": lambda r: by_baseline(r.select("loops", "^geometric mean")),
    "slowest-loops": slowest_loops,
    "stencils": lambda r: by_baseline(r.select("stencils")),
    "reductions": lambda r: listing(r.select("reductions")),
    "rows": lambda r: by_size(r.select("rows", "^(?!geometric)", "torch"), bandwidth_and_speed),
    "auto-lanes": lambda r: by_size(r.select("rows", baseline="lanes"), bandwidth_and_speed),
    "scans": lambda r: listing(r.select("scans")),
    "small-ranges": lambda r: by_size(r.select("defaults", f"^(?!{HEAVY_BODIES})"), time_and_speed),
    "heavy-bodies": lambda r: by_size(r.select("defaults", HEAVY_BODIES), time_and_speed),
    "in-place": lambda r: listing(r.select("in_place")),
    "teams": lambda r: listing(r.select("teams")),
    "tuning": lambda r: listing(r.select("tuning", "^(?!the largest)")),
    "launch": lambda r: listing(r.select("launch")),
    "python": lambda r: by_baseline(r.select("python")),
    "host": lambda r: listing(r.select("host", "triad|stencil|dot|geometric")),
    "emulator": lambda r: listing(r.select("emulator")),
    "build": lambda r: listing(r.select("build")),
    "targets": missed_targets,
}


def chart(results: Results) -> str:
    """Bars of bandwidth: for each work, kgen's and then each baseline's."""
    left, copy_width, top, line_height, bar_height = 150, 480, 44, 32, 7
    kgen_colour, cub_colour, hand_colour = "#0b62c4", "#3a9a5c", "#999"
    copy = results.copy_bandwidth()
    works = grouped([*results.select("streams", "^triad"),
                     *results.select("reductions", r"^dot \w+$"),
                     *results.select("stencils", LARGE_STENCILS, "hand")], lambda row: row.work)
    height = top + line_height * len(works)

    def text(x: int, y: int, words: str, anchor: str = "start", colour: str = "black") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>'

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{height}"'
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(left, 18, "&#9632; kgen", colour=kgen_colour),
        text(left + 70, 18, "&#9632; CUB", colour=cub_colour),
        text(left + 135, 18, "&#9632; by hand, one index per thread", colour=hand_colour),
        text(left + copy_width + 40, 34, f"cudaMemcpy: {copy:.0f} GB/s", "end"),
    ]
    for line, (work, rows) in enumerate(works.items()):
        y = top + line_height * line
        parts.append(text(left - 8, y + 13, work, "end"))
        bars = [(row.theirs, cub_colour if "cub" in row.baseline else hand_colour) for row in rows]
        for place, (bandwidth, colour) in enumerate([(rows[0].ours, kgen_colour), *bars]):
            parts.append(f'<rect x="{left}" y="{y + place * (bar_height + 1)}"'
                         f' width="{copy_width * bandwidth / copy:.0f}" height="{bar_height}"'
                         f' fill="{colour}"/>')
    parts.append(f'<path d="M{left + copy_width} {top - 6}V{height - 4}" stroke="black"'
                 ' stroke-dasharray="3"/>')
    return "\n".join([*parts, "</svg>\n"])


def main(paths: Sequence[str]) -> None:
    if not paths or paths[0].startswith("-"):
        sys.exit(__doc__)
    results = Results(paths)

    def rewritten(table: re.Match[str]) -> str:
        name = table[1]
        try:
            return f"<!-- table {name} -->\n\n{TABLES[name](results)}\n\n<!-- end -->"
        except NoRows as reason:
            print(f"warning: the table '{name}' stays as it is: {reason}", file=sys.stderr)
            return table[0]

    page = DOCS / "performance.md"
    text = re.sub(r"(?s)<!-- table (\S+) -->.*?<!-- end -->", rewritten, page.read_text("utf-8"))
    page.write_text(text, "utf-8")
    try:
        (DOCS / "performance.svg").write_text(chart(results), "utf-8")
    except NoRows as reason:
        print(f"warning: the chart stays as it is: {reason}", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:])
