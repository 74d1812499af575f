# shellcheck shell=bash
# Checks, reported as TAP. Sourced by tests/lib.sh.

tap_count=0 tap_failures=0

# The file that holds what the latest check's command printed, on both streams.
output=${scratch:?}.output

# check DESCRIPTION COMMAND...: passes if COMMAND, which runs in this shell, succeeds.
# Returns likewise. The command's output is shown only if it fails.
check() {
    local tap_description=${1//#/\\#} tap_status=0
    tap_description=${tap_description//$'\n'/ }
    shift
    "$@" >"$output.new" 2>&1 </dev/null || tap_status=$?
    mv "$output.new" "$output"
    if ((tap_status == 0)); then
        echo "ok $((++tap_count)) - $tap_description"
        return 0
    fi
    echo "not ok $((++tap_count)) - $tap_description"
    { echo "status $tap_status from: $*" && cat "$output"; } | awk '{ print "# " $0 }'
    ((++tap_failures))
    return 1
}

# skip DESCRIPTION REASON
skip() {
    echo "ok $((++tap_count)) - ${1//#/\\#} # SKIP $2"
}

# Ends the test. One that ends without it counts as an error.
finish() {
    echo "1..$tap_count"
    if ((tap_failures)); then
        echo "# the files are kept in $scratch"
        exit 1
    fi
    cd / && chmod -R u+rwX "$scratch" && rm -rf "$scratch" "$output"
    exit 0
}

# have TOOL...: whether each is installed. If not, $reason says which is missing.
have() {
    local tool
    for tool; do
        reason="${tool:-a compiler} is not installed"
        command -v "$tool" >/dev/null || return
    done
}

# require TOOL...: skips the rest of the test unless each is installed.
require() {
    have "$@" && return
    skip "the rest of ${0##*/}" "$reason"
    finish
}

# Commands for `check`.

# exits_with STATUS PATTERN COMMAND...: COMMAND exits with exactly STATUS, and a line of what it
# prints matches the extended regular expression.
exits_with() {
    local expected_status=$1 expected_pattern=$2 actual_status=0 printed
    shift 2
    printed=$("$@" 2>&1) || actual_status=$?
    printf '%s\n' "$printed"
    if ((actual_status != expected_status)); then
        echo "expected status $expected_status, got $actual_status"
        return 1
    fi
    grep -aEq -- "$expected_pattern" <<<"$printed" && return
    echo "no line matches: $expected_pattern"
    return 1
}

# prints PATTERN COMMAND...: it succeeds and prints a match.
prints() {
    exits_with 0 "$@"
}

# refuses PATTERN COMMAND...: it exits with 1 and prints a match. A crash does not count.
refuses() {
    exits_with 1 "$@"
}

# silent COMMAND...: it succeeds and prints nothing.
silent() {
    local printed
    printed=$("$@" 2>&1) && [[ -z $printed ]] && return
    printf '%s\n' "$printed"
    return 1
}

# equal EXPECTED ACTUAL
equal() {
    [[ $1 == "$2" ]] && return
    printf 'expected: %s\n  actual: %s\n' "$1" "$2"
    return 1
}

# lacks PATTERN FILE...: the files exist, and no line of them matches.
lacks() {
    grep -aEn -- "$@"
    (($? == 1))
}
