"""Create .venv on top of a sourced ROS install or, without one, with ROS 2 from wheels."""

import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

VENV = Path(".venv")
PYTHON = VENV / "bin" / "python"


def missing_parts(has_ros: bool) -> list[str]:
    missing = []
    if has_ros and not importlib.util.find_spec("rclpy"):
        missing.append("the Python that the sourced ROS was built for (make PYTHON=/usr/bin/python3 ...)")
    if not has_ros and (sys.platform, platform.machine()) != ("linux", "x86_64"):
        missing.append("a sourced ROS 2 install (its wheels exist only for x86-64 Linux)")
    if not (3, 10) <= sys.version_info < (3, 15):  # onnxruntime and the ROS wheels have no later builds.
        missing.append(f"Python 3.10 to 3.14, not {platform.python_version()} (make PYTHON=python3.14 ...)")
    if not importlib.util.find_spec("ensurepip"):
        missing.append("Python's venv module (sudo apt install python3-venv)")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        missing.append("Python's headers (sudo apt install python3-dev)")
    if not shutil.which("c++"):
        missing.append("a C++ compiler (sudo apt install build-essential)")
    if not shutil.which("cmake"):
        missing.append("CMake (sudo apt install cmake)")
    return missing


def pip_install(*arguments: str) -> None:
    if subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", *arguments]).returncode:
        sys.exit("pip failed; its message is above.")


def install_ros_wheels() -> None:
    print("Installing ROS 2 from wheels (a minute or two, once)", flush=True)
    pip_install("-r", "scripts/ros-wheels.txt")
    # The wheels' CMake files name the include folders of the machine that built them.
    numpy_include = subprocess.check_output([PYTHON, "-c", "import numpy; print(numpy.get_include())"], text=True)
    includes = f'"{sysconfig.get_path("include")};{numpy_include.strip()}"'
    for path in VENV.glob("share/*/cmake/*generator_pyExport.cmake"):
        path.write_text(re.sub(r'"/opt/python/cp3[^"]*"', lambda _: includes, path.read_text()))
    (VENV / ".ros-wheels").touch()


def main() -> None:
    has_ros = "ROS_DISTRO" in os.environ and not (VENV / ".ros-wheels").exists()
    if missing := missing_parts(has_ros):
        sys.exit("This machine lacks:\n" + "\n".join(f"  - {part}" for part in missing))
    if not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", *(["--system-site-packages"] * has_ros), VENV], check=True)
    pip_install("pip>=23")  # Ubuntu 22.04's builds with the system's setuptools, which is too old.
    if not has_ros:
        install_ros_wheels()
    elif not importlib.util.find_spec("colcon_core"):
        pip_install("colcon-common-extensions")


if __name__ == "__main__":
    main()
