# shellcheck shell=bash
# Fixtures that say what --dump-ir prints. The lines that start with //> after a kernel are all of
# its dump's lines of those kinds. A line's kind is its first word, and every load and store is of
# one kind.

: "${KGEN:?}"

# split_by_kernel KINDS FIXTURE DUMP: writes NAME.expected and NAME.found for each kernel.
split_by_kernel() {
    awk -v always=" $1 " '
        function kind(line) { sub(/[ :].*/, "", line); return line ~ /^(possible|unless-null)$/ ? "certain" : line }
        FNR == NR && /^#pragma kgen/ { getline; split($0, words, /[ (]/); name = words[2]; print name
            printf "" >(name ".expected"); printf "" >(name ".found") }
        FNR == NR && sub(/^\/\/> /, "") { wanted[name, kind($0)] = 1; print >(name ".expected") }
        FNR == NR { next }
        /^[^ ]/ { name = $1 == "kernel" ? $2 : ""; next }
        name { sub(/^ +/, "")
            if ((name, kind($0)) in wanted || index(always, " " kind($0) " ")) print >(name ".found") }
        ' "${@:2}"
}

same_lines() {
    diff <(sort "$1.expected") <(sort "$1.found")
}

write_dump() {
    "$KGEN" --dump-ir "$@" >dump.txt
}

# check_dump FIXTURE KINDS OPTION...: one check for each kernel. The lines of KINDS are compared
# even where the fixture lists none.
check_dump() {
    local label="${1##*/}${3:+ ${*:3}}" kernel
    check "$label: the kernels are read" write_dump "${@:3}" "$1" || return
    for kernel in $(split_by_kernel "$2" "$1" dump.txt); do
        check "$label: $kernel" same_lines "$kernel"
    done
}
