# shellcheck shell=bash
# Fixtures that say, in a comment at the end of a line, what kgen makes of that line:
#   // error: PATTERN     // warning: PATTERN    a message is located there
#   // plan: PATTERN      the --explain text of the kernel whose pragma is there, on one line
#   // quiet              no message is located there
# Patterns are extended regular expressions. Each comment is one check.

: "${KGEN:?}"

# Joins each paragraph of --explain, and each message with its notes, into a line that starts
# with the place: "FILE:LINE: error: ...", "FILE:LINE: plan: ...".
one_line_each() {
    awk '/^ +[0-9]* \|/ { next }
        /^ / || /^[^ ]*: note: / { printf " %s", $0; next }
        match($0, /\([^ ]*:[0-9]+\)$/) && NF == 2 {
            printf "\n%s: plan: %s", substr($0, RSTART + 1, RLENGTH - 2), $1; next }
        { sub(/:[0-9]+: /, "\001"); printf "\n%s", $0 }
        END { print "" }' | tr '\001' '\n' | sed -E ':a; /^[^ ]*:[0-9]+$/ { N; s/\n/: /; ba; }'
}

# expect FILE OPTION...: runs kgen once. Any message that FILE does not expect is a failure.
expect() {
    local file=$1 name=${1##*/} status=0 expected_status=0 line kind pattern title
    local label="$name${2:+ ${*:2}}"
    "$KGEN" --explain "${@:2}" "$file" >plans.txt 2>messages.txt || status=$?
    cat messages.txt plans.txt | one_line_each >said.txt
    : >expected.txt
    while IFS=$'\t' read -r line kind title pattern; do
        [[ $kind != error ]] || expected_status=1
        if [[ $kind == quiet ]]; then
            check "$label: $title" lacks "$name:$line: (error|warning)" said.txt
        else
            echo "$name:$line: $kind: " >>expected.txt
            check "$label: $title" says "$name:$line: $kind: " "$pattern"
        fi
    done < <(expectations "$file")
    check "$label: exits with $expected_status" equal "$expected_status" "$status"
    grep -avFf expected.txt said.txt >unexpected.txt
    check "$label: says nothing else" lacks ' (error|warning): ' unexpected.txt
}

says() {
    grep -aF -- "$1" said.txt | tee /dev/stderr | grep -aEq -- "$2"
}

# Prints line, kind, title and pattern. A pragma's title is the name that follows it.
expectations() {
    awk 'function flush(title) { if (held) print number "\t" kind "\t" title "\t" pattern; held = 0 }
        held && match($0, /(void|struct|using) [A-Za-z_0-9]+/) {
            split(substr($0, RSTART, RLENGTH), words, " "); flush(words[2]) }
        match($0, /\/\/ ((error|warning|plan): .*|quiet)$/) {
            flush(pattern); held = 1; number = NR; pattern = substr($0, RSTART + 3)
            kind = pattern; sub(/:.*/, "", kind); sub(/^[a-z]+: /, "", pattern)
            if ($0 !~ /^#pragma/) flush(pattern) }
        END { flush(pattern) }' "$1"
}
