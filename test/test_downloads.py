import os
import subprocess
import sys


def test_an_endless_timeout_is_cut_to_what_a_socket_can_wait():
    code = "import intent_recognition; from huggingface_hub.constants import *; "
    code += "print(HF_HUB_ETAG_TIMEOUT, HF_HUB_DOWNLOAD_TIMEOUT)"
    env = os.environ | {"HF_HUB_ETAG_TIMEOUT": str(2**31), "HF_HUB_DOWNLOAD_TIMEOUT": "300"}
    assert subprocess.check_output([sys.executable, "-c", code], env=env, text=True).split() == ["86400", "300"]
