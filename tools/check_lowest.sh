#!/usr/bin/env bash
# Runs the tests with the lowest version of each dependency that pyproject.toml admits.
# Needs uv, and `make build`. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

uv venv --quiet --python "$(command -v python)" "$scratch"
install=(uv pip install --quiet --python "$scratch")
"${install[@]}" --resolution lowest-direct --only-binary :all: -r pyproject.toml --extra all
uv pip freeze --quiet --python "$scratch" >"$scratch/lowest.txt"
"${install[@]}" --constraint "$scratch/lowest.txt" -r pyproject.toml --extra test
cat "$scratch/lowest.txt"
# Share the editable install of .venv, to spare a second build.
cp .venv/lib/python*/site-packages/__editable__*wekalike* "$scratch"/lib/python*/site-packages
"$scratch/bin/python" -m pytest --quiet "$@"
