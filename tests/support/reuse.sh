# shellcheck shell=bash
# Saves the compilers from repeating work. Sourced by tests/support/programs.sh.

: "${srcdir:?}" "${builddir:?}" "${scratch:?}"

# precompile TARGET HEADER: makes HEADER.gch, unless it is newer than all of kgen's headers. That is a
# folder, because hipcc needs one file for the host and one for the device.
precompile() {
    [[ ! -d $2.gch || $(find "$srcdir/runtime/include" -newer "$2.gch") ]] || return 0
    local side draft=$2.draft
    rm -rf "$2.gch" "$draft" && mkdir "$draft" || return
    if [[ $1 == hip ]]; then
        for side in host device; do
            compile_device hip -Qunused-arguments "--cuda-$side-only" -S -Xclang -emit-pch \
                -x hip "$2" -o "$draft/$side" || return
        done
    else
        compile_device "$1" -x c++-header -c "$2" -o "$draft/host" || return
    fi
    mv "$draft" "$2.gch"
}

# precompiled_head TARGET SOURCE: a generated source starts by including kgen's headers, and reading
# those is most of the time of a small compile. This prints the name of a header that holds those
# first lines, and is precompiled with the present flags. All tests share it. It fails where a
# precompiled header is not possible, or would be used only once.
precompiled_head() {
    # shellcheck disable=SC2034 # describe_target sets them all
    local backend package vendor emulate head compiler key folder words word flags=''
    describe_target "$1"
    [[ $vendor != cuda && ! ${cpp_flags-} && ${device_flags-} != *-@(D|include)* ]] || return
    compiler=$(pkg-config --variable=compiler "$package")
    # ccache saves more, but not with a precompiled header.
    [[ $compiler != *ccache* && $(type -P "$compiler") != *ccache* ]] || return
    head=$(sed -n '1d; /KGEN_HOST_SOURCE/d; p; /<kgen\/wrapper\.h>/q' "$2")
    ! grep -qvE '^#(define KGEN_|include <kgen/)' <<<"$head" || return
    # Flags that only silence warnings need no header of their own.
    read -ra words <<<"${device_flags-}"
    for word in "${words[@]}"; do
        [[ $word == @(-w|-Wno-*) ]] || flags+=" $word"
    done
    key="$head $compiler $(pkg-config --cflags "$package") $flags ${arch-}"
    folder=$builddir/scratch/precompiled/$1-$(md5sum <<<"$key" | cut -c1-12)
    mkdir -p "$folder" && {
        flock 9 && { [[ -f $folder/head.h ]] || echo "$head" >"$folder/head.h"; } &&
            device_flags=$flags precompile "$1" "$folder/head.h" >/dev/null 2>&1
    } 9>"$folder/lock" && echo "$folder/head.h"
}

# compile_generated TARGET SOURCE OBJECT: after a failure it compiles again with no precompiled
# header, so that the messages are those that a user gets.
compile_generated() {
    local header device_flags=${device_flags-}
    # The host code of a program that cannot run needs no optimising.
    [[ $1 != @(cuda|hip-nvidia) ]] || has_device "$1" || device_flags+=' -Xcompiler=-O0'
    header=$(precompiled_head "$1" "$2") &&
        compile_device "$1" -include "$header" -c "$2" -o "$3" 2>"$3.log" && cat "$3.log" >&2 && return
    compile_device "$1" -c "$2" -o "$3"
}

# compile_once TARGET COMPILER FLAGS SOURCE OBJECT: a test's host code is mostly the same for each
# target. If the preprocessor's output shows that it is, this copies the earlier object.
compile_once() {
    local key saved
    key=$({ echo "$2 $3 ${cpp_flags-}" && compile "$1" "$2" "$3" -E -P "$4" 2>/dev/null; } | md5sum) ||
        key=''
    saved=$scratch/.objects/${key%% *}.o
    [[ $key && -f $saved ]] && traced cp "$saved" "$5" && return
    compile "$1" "$2" "$3" -c "$4" -o "$5" || return
    [[ ! $key ]] || { mkdir -p "${saved%/*}" && cp "$5" "$saved.$BASHPID" && mv "$saved.$BASHPID" "$saved"; }
}
