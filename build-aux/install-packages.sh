#!/usr/bin/env bash
# Usage: install-packages.sh PACKAGE[=FILE]...
# Installs the Debian packages that are missing, after saying which. A package is not needed if
# FILE, a command or a path with wildcards, is there.
set -euo pipefail

is_present() {
    local file=${1#*=}
    if [[ $1 == *=* ]]; then
        command -v "$file" >/dev/null || compgen -G "$file" >/dev/null
    else
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
    fi
}

missing=()
for package; do
    is_present "$package" || missing+=("${package%%=*}")
done
((${#missing[@]})) || exit 0

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install the equivalents of: ${missing[*]}"
    exit 0
fi
as_root=()
if ((EUID != 0)); then
    as_root=(sudo)
    command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2 && exit 1; }
fi
echo "Installing with apt-get: ${missing[*]}"
"${as_root[@]}" apt-get -qq update
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
