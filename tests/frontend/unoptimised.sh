# shellcheck shell=bash
# These programs test what compiles, not how fast it runs. Only code that a GPU will run is
# optimised in full; hipcc cannot build a reduction at -O0.

# skip_optimising TARGET: sets device_flags.
skip_optimising() {
    local -A host=([cpu]=-O0 [cuda]=-Xcompiler=-O0 [hip]='')
    local -A device=([cpu]='' [cuda]='-Xcicc=-O0 -Xptxas=-O0' [hip]=-O1)
    device_flags=${host[${1/#emulated-*/cpu}]-}
    can_run "$1" || device_flags+=" ${device[$1]-}"
}
