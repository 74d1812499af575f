#!/usr/bin/env bash
# Usage: present.sh RESULTS.tsv
# Writes RESULTS.md, the rows as a table, and RESULTS.svg, a chart of the GPU's bandwidths. Both
# measure against the vendor's own copy, if that was among the rows.
set -euo pipefail

results=$1
roof=$(awk -F '\t' '$3 == "cudaMemcpy" { print $5 }' "$results")

# A work that has several baselines is a row for each.
awk -F '\t' -v roof="${roof:-0}" '
function figure(value) { return sprintf(value >= 100 ? "%.0f" : "%.3g", value) }
NR == 1 {
    print "| Work | kgen | Of copy | Baseline | Its figure | Speed | Target |"
    print "|---|--:|--:|---|--:|--:|---|"
    next
}
{
    share = roof && $6 == "GB/s" && $1 != "host" ? sprintf("%.0f%%", 100 * $4 / roof) : ""
    target = $9 == "-" ? "" : sprintf("%.2fx%s", $8, $9 == "missed" ? " **missed**" : "")
    printf "| %s | %s %s | %s | `%s` | %s | %.2fx | %s |\n", $2, figure($4), $6, share, $3, figure($5), $7, target
}' "$results" >"${results%.tsv}.md"

[[ $roof ]] || exit 0
awk -F '\t' -v roof="$roof" '
function bar(value, colour) {
    printf "<rect x=\"%d\" y=\"%d\" width=\"%.0f\" height=\"7\" fill=\"%s\"/>\n", left, y, full * value / roof, colour
    y += 8
}
function text(x, y, anchor, colour, words) {
    printf "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n", x, y, anchor, colour, words
}
$6 == "GB/s" && $2 ~ /^(triad|dot|.*stencil|.* filter)/ && $1 != "host" && $2 !~ /,/ {
    if (!($2 in ours))
        order[++count] = $2
    ours[$2] = $4
    if ($3 ~ /^cub/)
        library[$2] = $5
    else if ($3 !~ /copy$/)
        by_hand[$2] = $5
}
END {
    left = 150; full = 480; top = 44; height = top + 32 * count
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"700\" height=\"" height "\" font-family=\"sans-serif\" font-size=\"12\">"
    print "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
    text(left, 18, "start", "#0b62c4", "&#9632; kgen")
    text(left + 70, 18, "start", "#3a9a5c", "&#9632; CUB")
    text(left + 135, 18, "start", "#888", "&#9632; by hand, one index per thread")
    text(left + full + 40, 34, "end", "black", sprintf("cudaMemcpy: %.0f GB/s", roof))
    for (n = 1; n <= count; n++) {
        work = order[n]
        y = top + 32 * (n - 1)
        text(left - 8, y + 13, "end", "black", work)
        bar(ours[work], "#0b62c4")
        if (work in library)
            bar(library[work], "#3a9a5c")
        if (work in by_hand)
            bar(by_hand[work], "#aaa")
    }
    printf "<path d=\"M%d %dV%d\" stroke=\"black\" stroke-dasharray=\"3\"/>\n</svg>\n", left + full, top - 6, height - 4
}' "$results" >"${results%.tsv}.svg"
