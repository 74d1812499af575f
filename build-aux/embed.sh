#!/usr/bin/env bash
# Usage: embed.sh NAME=FOLDER...
# Prints the C file that defines embedded_files: each FOLDER/PATH under the name NAME/PATH.
set -euo pipefail

entries=()
echo '#include "support/embedded.h"'
for pair; do
    folder=${pair#*=}
    [[ -d $folder ]] || continue
    while IFS= read -r path; do
        array=file_${#entries[@]}
        echo "static const unsigned char ${array}[] = {"
        od -An -v -tu1 "$folder/$path" | sed -E 's/ +([0-9]+)/\1,/g'
        echo '0};'
        entries+=("{\"${pair%%=*}/$path\", (const char *)$array, sizeof $array - 1},")
    done < <(find "$folder" -type f ! -name '.*' ! -name '*~' -printf '%P\n' | LC_ALL=C sort)
done
printf '%s\n' 'const EmbeddedFile embedded_files[] = {' "${entries[@]}" '{0, 0, 0}};'
