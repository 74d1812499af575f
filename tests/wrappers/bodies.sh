# shellcheck shell=bash
# Reading one wrapper out of a compiler's output.

# body FILE WRAPPER: saves one wrapper's PTX, or its AMD assembly and the figures that follow it,
# as the file WRAPPER.
body() {
    awk -v name="$2" '/^(\.visible |\.weak )?\.(entry|func)/ { inside = 0 }
        $0 ~ "entry " name "\\(|^" name ":" { inside = 1 } inside { print }
        /^; Occupancy/ { inside = 0 }' "$1" >"$2"
    [[ -s $2 ]]
}

# has FILE WRAPPER PATTERN...
has() {
    local pattern
    body "$1" "$2" || return
    for pattern in "${@:3}"; do
        grep -Eq "$pattern" "$2" || { echo "$2 has no line that matches: $pattern" && return 1; }
    done
}
