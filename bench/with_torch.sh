#!/usr/bin/env bash
# Usage: with_torch.sh SCRIPT
# Gives SCRIPT the lines of `./program cases`, and leaves its answers in torch.txt, which is empty
# if PyTorch is not there. PYTHON names the interpreter. PyTorch's cache of compiled code stays in
# the current folder.
set -euo pipefail
python=${PYTHON:-python3}

: >torch.txt
if ! command -v "$python" >/dev/null; then
    echo "torch.compile is skipped, $python is not installed"
elif ! "$python" -c 'import importlib.util as u; raise SystemExit(not u.find_spec("torch"))'; then
    echo 'torch.compile is skipped, PyTorch is not installed'
else
    # The script imports a copy, so that Python leaves no cache among the sources.
    cp -f "$(dirname "$0")/torch_timing.py" .
    ./program cases | PYTHONPATH=$PWD${PYTHONPATH:+:$PYTHONPATH} \
        TORCHINDUCTOR_CACHE_DIR=$PWD/torch-cache "$python" "$1" >torch.txt
fi
