"""Fit the networks that the languages other than English share.

    python -m training.fit_borrowed CLIPS... --unseen MORE_CLIPS... --out FILE

The adapter is fitted on CLIPS, the first of which holds the noises too. Confidence is fitted on
MORE_CLIPS, which neither the adapter nor whisper's shipped tuning may have met. Few of them are
recordings, so English's networks are only corrected, by one linear term. To ship the result, copy
it over voiceguess/recognition/fitted-borrowed.npz. docs/hearing.md credits the clips.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np
import soxr
from sklearn.linear_model import LogisticRegression

from bench import clips, command
from bench.clips import Clip
from bench.methods import LEVELS, whisper_folder
from training import adapter, examples
from training.augmentation import Augmenter
from training.cases import Case, cases_of
from training.fit import kept, labelled, save_networks
from training.pronounce import lexicon_for
from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.record import ENGLISH
from voiceguess.recognition import fitted
from voiceguess.recognition.fitted import Network
from voiceguess.recognition.speech import SpeechRecogniser
from voiceguess.recognition.whisper.scoring import WhisperScorer
from voiceguess.recognition.whisper.spelling import as_spoken

_STEPS = 6000
_SPEEDS = 0.85, 1.2  # With so few speakers, each must stand for larger and smaller throats.
_PRIOR = {"basic": -0.6, "best": 0.5}  # fit.py explains this.
_SMOOTHNESS = 0.05  # The smaller this is, the nearer the networks stay to English's.


def fit_adapter(augmenter: Augmenter, some: Sequence[Clip]) -> Network:
    def augment(samples: Samples, rng: np.random.Generator) -> Samples:
        return augmenter.utterance(soxr.resample(samples, rng.uniform(*_SPEEDS) * RATE, RATE), rng)

    lexicons = {each: lexicon_for(each, some) for each in dict.fromkeys(c.language for c in some)}
    given = [
        ((language, said), sound)
        for (language, said), sound in examples.for_the_adapter(some)
        if all(map(lexicons[language].sounds, said.split()))
    ]
    return adapter.fit(given, augment, list(lexicons.values()), _STEPS)


def gather(augmenter: Augmenter, network: Network, some: Sequence[Clip]) -> list[Case]:
    """Return the cases for these clips, which must all be of one language."""
    language = some[0].language
    lexicon, networks = lexicon_for(language, some), dict.fromkeys(("adapter", *LEVELS), network)
    both = SpeechRecogniser(lexicon, WhisperScorer(whisper_folder(), lexicon), networks)
    sayable = (c for c in some if all(map(lexicon.sounds, as_spoken(language, c.said)[0])))
    return [case for clip in sayable for case in cases_of(clip, both, augmenter)]


def corrected(level: str, cases: Sequence[Case]) -> Network:
    english, (x, right, weights) = fitted.load(ENGLISH)[level], labelled(level, cases)
    mean, spread = x.mean(axis=0), x.std(axis=0) + 1e-6
    columns = np.hstack([english(x), (x - mean) / spread])
    line = LogisticRegression(C=_SMOOTHNESS, max_iter=1000).fit(columns, right, weights)
    times, slopes = line.coef_[0, 0], line.coef_[0, 1:] / spread
    extra = np.append(slopes, line.intercept_[0] - mean @ slopes + _PRIOR[level])[:, None]
    parts = times * english.direct + extra, english.hidden, times * english.output
    return Network(*(part.astype("f4") for part in parts))


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("clips", type=Path, nargs="+")
    parser.add_argument("--unseen", type=Path, nargs="+", required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--keep", type=Path, help="a folder for the slow stages, to resume from")
    options = parser.parse_args()
    seen, unseen = (
        [clip for folder in folders for clip in clips.read(folder)]
        for folders in (options.clips, options.unseen)
    )
    augmenter = Augmenter(seen, options.clips[0])
    seen = [clip for clip in seen if clip.language is not ENGLISH]
    network = kept(options.keep and options.keep / "adapter.pickle", fit_adapter, augmenter, seen)
    codes = sorted({clip.language.code for clip in unseen})
    groups = [[clip for clip in unseen if clip.language.code == code] for code in codes]
    halves = [group[start::2] for group in groups for start in (0, 1)]
    files = [options.keep and options.keep / f"cases-{at}.pickle" for at in range(len(halves))]
    with ProcessPoolExecutor(2) as pool:
        work = [partial(gather, augmenter, network)] * len(halves)
        cases = sum(pool.map(kept, files, work, halves), [])
    networks = {"adapter": network} | {level: corrected(level, cases) for level in LEVELS}
    save_networks(networks, options.out)


if __name__ == "__main__":
    command.run(main)
