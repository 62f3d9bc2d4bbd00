"""Writes the weights of Silero's voice detector, in half precision, from its own release.

uv run --with onnx --with silero-vad==6.2.0 python -m training.convert_silero
"""

import importlib.metadata
import shutil

import numpy as np
import onnx

from voiceguess.listening.silero import WEIGHTS


def main() -> None:
    files = {file.name: file.locate() for file in importlib.metadata.files("silero-vad") or ()}
    graph = onnx.load(files["silero_vad_16k_op15.onnx"]).graph
    weights = {
        tensor.name.removeprefix("model."): onnx.numpy_helper.to_array(tensor).astype(np.float16)
        for tensor in graph.initializer
        if "stft" not in tensor.name  # that layer is a plain Fourier transform
    }
    np.savez_compressed(WEIGHTS, **weights)
    shutil.copyfile(files["LICENSE"], WEIGHTS.with_suffix(".license"))


if __name__ == "__main__":
    main()
