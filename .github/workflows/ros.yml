# Follows docs/robots.md in the official ROS images.
name: ros
on: [push, pull_request]
permissions:
  contents: read

jobs:
  launch:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy]
    container: ros:${{ matrix.distro }}-ros-base
    defaults:
      run:
        shell: bash
    env:
      ROS_AUTOMATIC_DISCOVERY_RANGE: LOCALHOST
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y build-essential cmake python3-dev python3-venv libportaudio2
      - run: source "/opt/ros/$ROS_DISTRO/setup.bash" && make build
      - name: Hear a recording through the launch file
        run: |
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          source scripts/env.sh
          intent-recognition download
          ros2 launch intent_recognition coach.launch.py audio_file:=test/data/perseverance.flac | tee launch.log
          grep "Strength: perseverance" launch.log
