# shellcheck shell=bash
# For tests of an installed kgen. Source it after lib.sh.

# Installs the build into a staging folder, moves that to $prefix, and points pkg-config at it
# alone. Ends the test if that fails.
use_installed_copy() {
    can_build cpu || { skip 'an installed copy' "${reason:?}" && finish; }
    prefix=${scratch:?}/moved
    check 'make install honours DESTDIR' staged install || finish
    mv "$scratch/stage/opt/kgen" "$prefix"
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    unset KGEN
}

# staged TARGET: makes it in the build tree, for the prefix /opt/kgen under a staging folder.
staged() {
    make -s -C "${builddir:?}" "$1" DESTDIR="$scratch/stage" prefix=/opt/kgen libdir=/opt/kgen/lib
}

# copy_example NAME: makes a writable copy of it, without any build products, as NAME.
copy_example() {
    cp -r "${srcdir:?}/examples/$1" . && chmod -R u+w "$1" &&
        find "$1" \( -name '*.o' -o -name '*.kgen*' -o -name build \) -prune -exec rm -rf {} +
}

# The backends that this machine can run.
runnable_backends() {
    local backend
    for backend in cpu cuda hip; do
        if can_run "$backend"; then echo "$backend"; fi
    done
}
