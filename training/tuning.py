"""This step tunes whisper's encoder for what it never met: a word in a short window, in a room.

Each layer gets a correction of low rank (LoRA), and the decoder, which knows the language, is left
alone. From an augmented utterance the tuned encoder must lead to the right text. It must also give
what the untuned one gives for the clean utterance, so that it does not forget other words. One set
of corrections serves every language.
"""

import math
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
import transformers
from torch.nn.functional import conv1d, cross_entropy, gelu, mse_loss
from torch.nn.utils.rnn import pad_sequence

from training.augmentation import Augmenter
from training.examples import Example, draws
from voiceguess.devices.samples import RATE, Array, Samples
from voiceguess.language.words import words_of
from voiceguess.models import WHISPER
from voiceguess.recognition.whisper.scoring import COMMON_TOKENS, framed
from voiceguess.recognition.whisper.spelling import with_digits
from voiceguess.recognition.whisper.tokens import END, Tokens, Vocabulary, prompt
from voiceguess.recognition.whisper.transformer import band_edges, log_mel

_STEPS, _BATCH = 4000, 8
_RANK, _RATE, _TEXT_WEIGHT = 12, 1.8e-3, 0.3
_UNTUNED_EXTRA_SECS = 0.8  # The untuned encoder does badly in a short window, so it gets more.
_THROATS = 0.88, 1, 1.3  # Every frequency is multiplied by up to this much, as in a child's voice.
_PROMPT_TOKENS = len(prompt(0))
_IGNORED = -100  # cross_entropy passes over this label.


class Tuned:
    def __init__(self, tokens: Sequence[int]) -> None:
        """Only these tokens are scored, as in the game, since scoring all of them is slow."""
        torch.set_num_threads(1)
        torch.manual_seed(0)
        self.whisper = transformers.WhisperModel.from_pretrained(
            WHISPER.repository, revision=WHISPER.revision, attn_implementation="sdpa"
        )
        self.whisper.eval().requires_grad_(False)
        self._tokens = torch.tensor(sorted(tokens))
        self._embeddings = self.whisper.decoder.embed_tokens.weight[self._tokens]
        self.corrections: dict[str, torch.Tensor] = {}
        self._correcting = True
        for name, layer in self.whisper.encoder.named_modules(prefix="encoder"):
            if isinstance(layer, torch.nn.Linear | torch.nn.Conv1d):
                self._correct(name, layer)

    def encode(self, spectra: Sequence[Array], tuned: bool) -> torch.Tensor:
        """Encode what `log_mel` gives. The library's own encoder takes nothing but 30 seconds."""
        encoder, self._correcting = self.whisper.encoder, tuned
        x = torch.tensor(np.stack(spectra)).mT
        x = gelu(encoder.conv2(gelu(encoder.conv1(x)))).mT
        x = (x + encoder.embed_positions.weight[: x.shape[1]]).contiguous()
        for layer in encoder.layers:
            x = layer(x, None)
        return encoder.layer_norm(x)

    def surprise(self, heard: torch.Tensor, texts: Sequence[Tokens]) -> torch.Tensor:
        """Return minus the log chance that the decoder gives to each token of each text."""
        rows = [torch.tensor(text) for text in texts]
        tokens = pad_sequence(rows, batch_first=True, padding_value=_IGNORED)
        states = self.whisper.decoder(
            tokens[:, :-1].clamp(min=0), encoder_hidden_states=heard, use_cache=False
        ).last_hidden_state[:, _PROMPT_TOKENS - 1 :]
        wanted = tokens[:, _PROMPT_TOKENS:]
        logits = states[wanted != _IGNORED] @ self._embeddings.T
        columns = torch.searchsorted(self._tokens, wanted[wanted != _IGNORED])
        return cross_entropy(logits, columns, reduction="none")

    def lesson(self, samples: Samples, texts: Sequence[Tokens]) -> tuple[torch.Tensor, Tokens]:
        """Return what the untuned encoder makes of a clean sound, and the text that it prefers."""
        samples = framed(samples)
        heard = self.encode([log_mel(samples, _window([samples]) + _UNTUNED_EXTRA_SECS)], False)
        if len(texts) > 1:
            texts = sorted(texts, key=lambda text: self.surprise(heard, [text]).sum())
        return heard[0].half(), texts[0]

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


def fit(examples: Sequence[Example], augmenter: Augmenter) -> dict[str, Array]:
    rng, vocabulary = np.random.default_rng(0), Vocabulary(WHISPER.find() / "vocab.json")
    spellings = [_spellings(example, vocabulary) for example in examples]
    ours = {token for texts in spellings for text in texts for token in text}
    model = Tuned({*range(COMMON_TOKENS), *vocabulary.capitalised(), *vocabulary.digits(), *ours})
    weights, lessons, losses = list(model.corrections.values()), {}, []
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.98), foreach=True)
    for step, batch in enumerate(_batches(examples, rng)):
        optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / 30, 1 - step / _STEPS)
        for at in set(batch) - set(lessons):
            lessons[at] = model.lesson(examples[at].samples, spellings[at])
        sounds = [framed(augmenter.utterance(examples[at].samples, rng)) for at in batch]
        spectra = [log_mel(sound, _window(sounds)) for sound in sounds]
        heard = model.encode([_in_another_throat(each, rng) for each in spectra], tuned=True)
        cleans, texts = zip(*(lessons[at] for at in batch))
        frames = min(heard.shape[1], *map(len, cleans))
        drift = mse_loss(heard[:, :frames], torch.stack([each[:frames] for each in cleans]).float())
        surprise = model.surprise(heard, texts).mean()
        optimiser.zero_grad()
        (drift + _TEXT_WEIGHT * surprise).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1, error_if_nonfinite=True)
        optimiser.step()
        losses.append((drift.item(), surprise.item()))
        if len(losses) % 100 == 0:
            recent = np.mean(losses[-100:], axis=0).round(3)
            print(f"tuning: step {len(losses)} of {_STEPS}, losses {recent}", file=sys.stderr)
    return {name: w.detach().flatten(1).numpy() for name, w in model.corrections.items()}


def _batches(examples: Sequence[Example], rng: np.random.Generator) -> Iterator[list[int]]:
    """Yield batches of sounds that are about as long as each other, so that little is padding."""
    picks = rng.choice(len(examples), _STEPS * _BATCH, p=draws(examples))
    drawn = sorted(picks, key=lambda at: len(examples[at].samples))
    for start in rng.permutation(_STEPS) * _BATCH:
        yield drawn[start : start + _BATCH]


def _window(sounds: Sequence[Samples]) -> float:
    """Return the seconds that hold each sound. It is rounded, as torch is faster on few shapes."""
    return math.floor(10 * max(map(len, sounds)) / RATE) / 10


def _in_another_throat(spectrum: Array, rng: np.random.Generator) -> Array:
    """Return the spectrum with each frequency multiplied, and each sound at the same moment."""
    hertz = band_edges()[1:-1]
    places = np.interp(hertz / rng.triangular(*_THROATS), hertz, np.arange(len(hertz)))
    shares = np.maximum(1 - np.abs(np.arange(len(hertz))[:, None] - places), 0)
    return spectrum @ shares.astype(np.float32)


def _spellings(example: Example, vocabulary: Vocabulary) -> list[Tokens]:
    """Return the example's text as tokens, and again in figures if it holds a number."""
    language, spellings = example.language, []
    figures = " ".join(with_digits(language, words_of(language, example.said)))
    for text in [example.said, *[figures] * any(map(str.isdecimal, figures))]:
        text = text[:1].upper() + text[1:].rstrip(" .?!").replace(" i ", " I ")
        written = (*vocabulary.encode(text), vocabulary.mark(".")) if text else ()
        spellings.append((*prompt(language.whisper_token), *written, END))
    return spellings
