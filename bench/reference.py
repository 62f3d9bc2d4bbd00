"""Compare our NumPy whisper with the transformers library.

    python -m bench.reference [FILE]

It needs the packages of training/requirements.txt. FILE is given the figures that
tests/test_whisper.py checks on every run, as in tests/clips/whisper-reference.json.
"""

import json
import os
import sys
from pathlib import Path

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np
import torch
import transformers

from bench.clips import whole
from voiceguess.devices.samples import RATE
from voiceguess.language.grammar import every_question
from voiceguess.language.record import ENGLISH
from voiceguess.models import WHISPER
from voiceguess.recognition.whisper.tokens import Vocabulary, prompt
from voiceguess.recognition.whisper.transformer import Decoding, Whisper

CLIPS = Path(__file__).parents[1] / "tests" / "clips"
PROMPT = prompt(ENGLISH.whisper_token)
SAID = "too high"


def main(file: str = "") -> None:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    source = {"pretrained_model_name_or_path": WHISPER.repository, "revision": WHISPER.revision}
    processor = transformers.WhisperProcessor.from_pretrained(**source)
    theirs = transformers.WhisperForConditionalGeneration.from_pretrained(**source)
    folder = WHISPER.find()
    assert folder
    ours, vocabulary = Whisper(folder / "model.safetensors"), Vocabulary(folder / "vocab.json")

    def encode(text: str) -> list[int]:
        return list(processor.tokenizer.encode(f" {text}", add_special_tokens=False))

    texts = [
        *map(" ".join, every_question(ENGLISH).short_replies),
        *ENGLISH.rules.words_in("numeral"),
    ]
    texts += [text.capitalize() for text in texts] + [f"{n:,}" for n in range(0, 3000, 7)]
    same = sum(list(vocabulary.encode(text)) == encode(text) for text in texts)
    print(f"tokens: the same for {same} of {len(texts)} texts")

    samples = whole(CLIPS / f"john-{SAID.replace(' ', '-')}.flac")
    features = processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
    starts = [encode(word)[0] for word in ("Too", "too", "Higher")]
    decoding = Decoding(ours, ours.encode(samples, 30))
    decoding.grow(list(PROMPT), [-1, 0, 1, 2])
    mine, branches = decoding.grow(starts, [3] * len(starts)) @ ours.embeddings.T, []
    for token, row in zip(starts, mine):
        logits = theirs(features, decoder_input_ids=torch.tensor([[*PROMPT, token]])).logits[0, -1]
        print(f"logits: largest difference {np.abs(logits.numpy() - row).max():.3f}")
        best = logits.topk(5)
        rounded = [round(value, 3) for value in best.values.tolist()]
        branches.append({"token": token, "next": best.indices.tolist(), "logits": rounded})
    tokens = {text: encode(text) for text in ("No, higher", "that's it", "Undo", "1,024", "768")}
    reference = {"said": SAID, "tokens": tokens, "branches": branches}
    if file:
        Path(file).write_text(json.dumps(reference) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
