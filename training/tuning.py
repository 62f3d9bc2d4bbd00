"""This tunes whisper's encoder for what it never met: a word in a short window, in a noisy room.

Each layer gets a correction of low rank (LoRA), and the decoder, which knows the language, is left
alone. From an augmented utterance the tuned encoder must lead to the right text. It must also give
what the untuned one gives for the clean utterance, so that it does not forget other words.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import soxr
import torch
import transformers
from torch.nn.functional import conv1d, cross_entropy, gelu, mse_loss

from training.augmentation import Augment
from training.examples import InLanguage
from voiceguess.devices.samples import RATE, Array, Samples
from voiceguess.language.record import Language
from voiceguess.models import WHISPER
from voiceguess.recognition.whisper.scoring import framed
from voiceguess.recognition.whisper.tokens import END, Vocabulary, prompt
from voiceguess.recognition.whisper.transformer import Tuning, log_mel

STEPS, BATCH = 1200, 8
_RANK, _RATE, _TEXT_WEIGHT = 8, 2e-3, 0.3
_UNTUNED_EXTRA_SECS = 0.8  # The untuned encoder does badly in a short window, so it gets more.
_SPEEDS = 0.85, 1.3  # When it is played faster, a voice is a child's.
_PROMPT_TOKENS = len(prompt(0))
_IGNORED = -100  # cross_entropy passes over this label.


class Tuned:
    def __init__(self) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(0)
        self.whisper = transformers.WhisperForConditionalGeneration.from_pretrained(
            WHISPER.repository, revision=WHISPER.revision, attn_implementation="eager"
        )
        self.whisper.eval().requires_grad_(False)
        self.corrections: dict[str, torch.Tensor] = {}
        self._correcting = True
        for name, layer in self.whisper.model.encoder.named_modules(prefix="encoder"):
            if isinstance(layer, torch.nn.Linear | torch.nn.Conv1d):
                self._correct(name, layer)

    def encode(self, sounds: Sequence[Samples], seconds: float, tuned: bool) -> torch.Tensor:
        """Encode this many seconds. The library's own encoder takes no window but 30 seconds."""
        encoder, self._correcting = self.whisper.model.encoder, tuned
        x = torch.tensor(np.stack([log_mel(framed(sound), seconds).T for sound in sounds]))
        x = gelu(encoder.conv2(gelu(encoder.conv1(x)))).mT
        x = x + encoder.embed_positions.weight[: x.shape[1]]
        for layer in encoder.layers:
            x = layer(x, None)
        return encoder.layer_norm(x)

    def surprise(self, heard: torch.Tensor, texts: Sequence[Sequence[int]]) -> torch.Tensor:
        """Return the mean, over all tokens, of minus the log chance that the decoder gives each."""
        rows = [torch.tensor(text) for text in texts]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=_IGNORED)
        states = self.whisper.model.decoder(
            tokens[:, :-1].clamp(min=0), encoder_hidden_states=heard, use_cache=False
        ).last_hidden_state[:, _PROMPT_TOKENS - 1 :]
        wanted = tokens[:, _PROMPT_TOKENS:]
        logits = self.whisper.proj_out(states[wanted != _IGNORED])
        return cross_entropy(logits, wanted[wanted != _IGNORED])

    def _correct(self, name: str, layer: Any) -> None:
        outputs, *inputs = layer.weight.shape
        down = (torch.randn(_RANK, *inputs) / np.prod(inputs) ** 0.5).requires_grad_()
        up = torch.zeros(outputs, _RANK, requires_grad=True)
        self.corrections |= {f"{name}.down": down, f"{name}.up": up}

        def corrected(_: Any, given: Any, result: torch.Tensor) -> torch.Tensor:
            if not self._correcting:
                return result
            if isinstance(layer, torch.nn.Linear):
                return result + given[0] @ down.T @ up.T
            return result + up @ conv1d(given[0], down, None, layer.stride, 1)

        layer.register_forward_hook(corrected)


def fit(
    examples: Sequence[InLanguage],
    augment: Augment,
    start: Tuning | None = None,
    steps: int = STEPS,
    rate: float = _RATE,
) -> dict[str, Array]:
    rng, model = np.random.default_rng(0), Tuned()
    vocabulary = Vocabulary(WHISPER.find() / "vocab.json")
    for name, given in (start or {}).items():
        model.corrections[name].data.copy_(torch.tensor(given).view_as(model.corrections[name]))
    weights = list(model.corrections.values())
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.98))
    for step, batch in enumerate(_batches(examples, steps, rng)):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 20, 1 - step / steps)
        augmented = [augment(sound, rng) for _, sound in batch]
        # The length is rounded up, because torch is faster when it meets few shapes.
        seconds = math.ceil(5 * max(len(framed(s)) for s in augmented) / RATE) / 5
        heard = model.encode(augmented, seconds, tuned=True)
        clean = model.encode([s for _, s in batch], seconds + _UNTUNED_EXTRA_SECS, tuned=False)
        texts = [_tokens(*said, vocabulary) for said, _ in batch]
        loss = mse_loss(heard, clean[:, : heard.shape[1]])
        optimiser.zero_grad()
        (loss + _TEXT_WEIGHT * model.surprise(heard, texts)).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1, error_if_nonfinite=True)
        optimiser.step()
    return {name: w.detach().flatten(1).half().numpy() for name, w in model.corrections.items()}


def _batches(
    examples: Sequence[InLanguage], steps: int, rng: np.random.Generator
) -> Iterator[list[InLanguage]]:
    """Yield batches of sounds that are about as long as each other, so that little is padding."""
    counts = Counter(said for said, _ in examples)
    # Short sounds are drawn more often. So are rare texts, or it would serve only common ones.
    draw = np.array([counts[said] ** -0.5 / len(sound) for said, sound in examples])
    drawn = []
    for pick in rng.choice(len(examples), steps * BATCH, p=draw / draw.sum()):
        speed = rng.triangular(_SPEEDS[0], 1, _SPEEDS[1])
        drawn.append((len(examples[pick][1]) / speed, pick, speed))
    drawn.sort()
    for start in rng.permutation(steps) * BATCH:
        yield [
            (examples[pick][0], soxr.resample(examples[pick][1], speed * RATE, RATE))
            for _, pick, speed in drawn[start : start + BATCH]
        ]


def _tokens(language: Language, said: str, vocabulary: Vocabulary) -> list[int]:
    text = said[:1].upper() + said[1:].rstrip(" .?!").replace(" i ", " I ")
    written = [*vocabulary.encode(text), vocabulary.mark(".")] if text else []
    return [*prompt(language.whisper_token), *written, END]
