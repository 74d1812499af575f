# shellcheck shell=bash
# For tests that read the manual.

# split_page PAGE: saves each fenced block as LINE.LANGUAGE.block.
split_page() {
    awk '{ sub(/\r$/, "") }
        /^ *```/ { inside = !inside; file = sprintf("%04d.%s.block", NR, substr($1, 4)); next }
        inside { print >file }' "$1"
}

# Prints a page without its fenced blocks.
prose_of() {
    awk '/^ *```/ { inside = !inside; next } !inside' "$1"
}

# comparable BLOCK: filters output. Times, registers and tuning's verdicts differ between machines.
comparable() {
    if grep -qE 'KGEN_PROFILE|--report|--tuned' "$1"; then
        sed -E 's/ +[0-9.]+\b/ N/g; s/ +/ /g; s/% [a-z, ]+$/%/; /the default/d'
    else
        cat
    fi
}

# runs_as_shown BLOCK: runs the lines of a console block that start with "$ ". Its other lines must be
# in the output, apart from "...". It must fail if it shows an error, and succeed otherwise.
runs_as_shown() {
    local commands failed=no shows_error=no
    commands="ulimit -c 0$(sed -n 's/^\$ / \&\& /p' "$1" | tr -d '\n')"
    PATH=${builddir:?}:$PATH timeout "${KGEN_TEST_TIMEOUT:-300}" bash -c "$commands" >printed.txt 2>&1 || failed=yes
    cat printed.txt
    ! grep -q ' error: ' "$1" || shows_error=yes
    equal "fails: $shows_error" "fails: $failed" || return
    comparable "$1" <printed.txt >lines.txt
    grep -vE '^(\$ |\.\.\.$)' "$1" | comparable "$1" >quoted.txt
    ! grep -vxFf lines.txt quoted.txt | sed 's/^/not printed: /' | grep .
}
