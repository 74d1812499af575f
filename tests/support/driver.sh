#!/usr/bin/env bash
# Usage: driver.sh TAP_DRIVER ARGUMENT...
# Runs one test file for `make check`. Automake's TAP driver does the work, but it prints a line for
# each check. This prints one line for the file instead, followed by the checks that failed:
#
#     FAIL: tests/runtime/api.test (7 passed, 1 failed, 2 skipped; 12 s)
#         3 - a copy waits for its stream (cpu)
#         the log is /src/kgen/build/tests/runtime/api.log
set -u

previous=''
for argument; do
    case $previous in
    --test-name) name=$argument ;;
    --log-file) log=$argument ;;
    --trs-file) results=$argument ;;
    --) break ;;
    esac
    previous=$argument
done

sh "$@" >/dev/null || exit

count() {
    grep -cE "^:test-result: ($1)" "$results"
}

verdict=$(sed -n 's/^:global-test-result: //p' "$results")
failed=$(count 'FAIL|XPASS|ERROR') skipped=$(count 'SKIP|XFAIL')
counts="$(count PASS) passed"
((failed == 0)) || counts+=", $failed failed"
((skipped == 0)) || counts+=", $skipped skipped"

report="$verdict: $name ($counts; $SECONDS s)"
if ((failed)); then
    report+=$'\n'$(sed -En "s,^(FAIL|XPASS|ERROR): $name (- )?,    ,p" "$log")
    report+=$'\n'"    the log is $(realpath "$log")"
fi
# In one piece, so that the lines of tests that run side by side do not mix.
cat <<<"$report"
