# Source this in bash to use what `make build` made: the venv, ROS and the package.
_checkout="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
source "$_checkout/.venv/bin/activate"
if [ -e "$VIRTUAL_ENV/.ros-wheels" ]; then
  export AMENT_PREFIX_PATH="$VIRTUAL_ENV${AMENT_PREFIX_PATH:+:$AMENT_PREFIX_PATH}"
  export CMAKE_PREFIX_PATH="$VIRTUAL_ENV${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}"
fi
if [ "${1:-}" != --before-build ]; then
  # The package's own file, because the workspace's fails where Python's path has a space.
  source "$_checkout/install/intent_recognition/share/intent_recognition/package.bash"
  # apt's `ros2` runs on the system's Python, and replay.launch.py needs the venv's libraries.
  export PYTHONPATH="$PYTHONPATH:$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"
fi
unset _checkout
