"""This step takes the weights of Silero's voice detector from its release."""

import importlib.metadata

import onnx

from voiceguess.devices.samples import Array


def weights() -> dict[str, Array]:
    files = {file.name: file.locate() for file in importlib.metadata.files("silero-vad") or ()}
    return {
        tensor.name.removeprefix("model."): onnx.numpy_helper.to_array(tensor)
        for tensor in onnx.load(files["silero_vad_16k_op15.onnx"]).graph.initializer
        if "stft" not in tensor.name  # That layer is a plain Fourier transform.
    }
