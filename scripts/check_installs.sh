#!/usr/bin/env bash
# Install the last commit in each way, and run the coach from elsewhere once its source is gone.
# Usage: [PYTHON=python3.12] scripts/check_installs.sh [wheel] [sdist] [git] [colcon]
set -euo pipefail
checkout="$(cd "$(dirname "$0")/.." && pwd)"
# The full path, because pyenv chooses by folder.
python="$(cd "$checkout" && "${PYTHON:-python3}" -c 'import sys; print(sys.executable)')"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
export ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST ROS_DOMAIN_ID=$((RANDOM % 60 + 40)) XDG_DATA_HOME="$scratch/data"
answer="My neighbour was ill, so I cooked her dinner and did her shopping."

with_pip() {
  local source="$scratch/my source" venv="$scratch/my venv" target
  git clone --quiet "$checkout" "$source"
  "$python" -m venv --clear "$venv"
  if [ "$1" = git ]; then
    target="git+file://${source// /%20}"
  else
    "$venv/bin/python" -m pip install --quiet build
    "$venv/bin/python" -m build "--$1" --outdir "$scratch/$1" "$source" >/dev/null
    target="$(echo "$scratch/$1"/*)"
  fi
  "$venv/bin/python" -m pip install --quiet "$target"
  rm -rf "$source"
  "$venv/bin/intent-recognition" coach --each-line <<<"$answer" | grep kindness
  "$venv/bin/python" -c 'import importlib.util as found; assert not found.find_spec("torch")'
  printf 'text,intent\nhello,greet\nbye,part\n' >examples.csv
  { "$venv/bin/intent-recognition" train examples.csv --out model 2>&1 || true; } | grep -q '`train` extra'
}

with_colcon() (
  source="$scratch/my workspace"
  git clone --quiet "$checkout" "$source"
  make -C "$source" build PYTHON="$python" >/dev/null
  set +u && source "$source/scripts/env.sh"
  python -m pip uninstall --quiet --yes intent-recognition
  find "$source" -mindepth 1 -maxdepth 1 ! -name .venv ! -name install -exec rm -rf {} +
  # ROS generates an empty __init__.py, which must not take the place of ours.
  env -u ORT_DISABLE_TELEMETRY python -c 'import intent_recognition, os; os.environ["ORT_DISABLE_TELEMETRY"]'
  mkdir scripts && cp "$checkout/scripts/demo.py" scripts && cp -r "$checkout/data" .
  python scripts/demo.py | grep --max-count=1 --after-context=100 "^Coach"
)

mkdir "$scratch/somewhere else" && cd "$scratch/somewhere else"
for way in ${*:-wheel sdist git colcon}; do
  echo "== $way, $("$python" --version), as $(id -un)"
  if [ "$way" = colcon ]; then with_colcon; else with_pip "$way"; fi
done
echo "Every install ran the coach."
