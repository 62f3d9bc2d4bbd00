"""Write the weights of Silero's voice detector, in half precision, from its own release.

    python -m training.convert_silero FOLDER

It needs the packages of training/requirements.txt.
"""

import importlib.metadata
import shutil
import sys
from pathlib import Path

import numpy as np
import onnx

from voiceguess.listening.silero import WEIGHTS


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    files = {file.name: file.locate() for file in importlib.metadata.files("silero-vad") or ()}
    graph = onnx.load(files["silero_vad_16k_op15.onnx"]).graph
    weights = {
        tensor.name.removeprefix("model."): onnx.numpy_helper.to_array(tensor).astype(np.float16)
        for tensor in graph.initializer
        if "stft" not in tensor.name  # That layer is a plain Fourier transform.
    }
    np.savez_compressed(folder / WEIGHTS.name, **weights)
    shutil.copyfile(files["LICENSE"], folder / WEIGHTS.with_suffix(".license").name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
