"""How ONNX models are opened."""

import os
from pathlib import Path

import onnxruntime

from intent_recognition.errors import ModelError


def open_session(graph: Path | bytes, name: object, threads: int = 1) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # An explicit count also stops onnxruntime from pinning threads, which fails under `taskset`.
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    # Requests are rare on a robot: threads must sleep between them.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Otherwise Moonshine's whole vocabulary matrix is dequantised again for every token.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    if isinstance(graph, bytes):  # A bundle's graph must not read weights from files that its checksums don't cover.
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", os.devnull)
    options.enable_mem_pattern = False  # It keeps a plan for every input length.
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise ModelError(name, f"onnxruntime can't load it ({error})", "Fetch or train the model again.") from error
