"""For pip. colcon builds with CMakeLists.txt, and the metadata is in pyproject.toml."""

from setuptools import find_namespace_packages, setup

# These stand at the top of a checkout, as ROS expects, and inside the package once installed.
DATA_FOLDERS = {"config": "config", "models": "models", "definitions": "msg"}

packages = find_namespace_packages(include=["intent_recognition*"], exclude=["*.__pycache__"])
for name, folder in DATA_FOLDERS.items():
    packages += [f"intent_recognition.{name}"]
    packages += [f"intent_recognition.{name}.{inner}" for inner in find_namespace_packages(folder)]

setup(
    packages=packages,
    package_dir={f"intent_recognition.{name}": folder for name, folder in DATA_FOLDERS.items()},
    package_data={
        "": ["*.css", "*.html", "*.j2", "*.json", "*.md", "*.msg", "*.onnx", "*.safetensors", "*.txt", "*.yaml"]
    },
    options={"build": {"build_base": "build/setuptools"}},
)
