"""What pocketsphinx makes of an utterance: its proposal, and how each alternative compares."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import Array, Samples
from voiceguess.language.grammar import Grammar, words_in
from voiceguess.language.jsgf import Phrase
from voiceguess.language.replies import Reply, Sense
from voiceguess.recognition import spectrum
from voiceguess.recognition.fitted import Network
from voiceguess.recognition.sphinx.acoustics import Acoustics
from voiceguess.recognition.sphinx.decoder import Decoder
from voiceguess.recognition.sphinx.lexicon import Lexicon, Sound
from voiceguess.recognition.sphinx.trellis import IMPOSSIBLE, Trellis

RIVALS = Path(__file__).with_name("rivals.txt")
SCALE = 0.15  # frames are far from independent, so their summed log likelihoods overstate
_RIVAL_PRIOR_WEIGHT = 0.5
_COST_OF_A_FILLER = 1.5
_COST_OF_A_STAMMER = 4.0
_COST_OF_A_CHAIN = (
    6.0  # for each rival word after the first, or a run of them would explain any noise
)
_RARE = 11.0
_MOST_READINGS = 12
_MOST_ACCENTS = 8


@dataclass(frozen=True)
class Reading:
    """One thing that the utterance may have been."""

    reply: Reply
    score: float
    sound: Sound
    rarity: float  # in everyday English, which whisper expects and a game is not


@dataclass
class SphinxScores:
    readings: dict[Sense, Reading]  # the best for each sense
    proposed: Sense  # by the decoder
    rival: float  # the score of "some other word or words"
    silence: float  # and of no words at all
    clarity: float  # decibels of the speech above the noise
    fits: Array


@dataclass(frozen=True)
class _Path:
    words: Phrase
    sounds: tuple[Sound, ...]
    cost: float = 0.0


class SphinxScorer:
    def __init__(self, lexicon: Lexicon, adapter: Network) -> None:
        self.lexicon = lexicon
        self.adapter = adapter
        self.acoustics = Acoustics()
        self._decoder = Decoder(lexicon)
        self._rivals = common_words()
        self._rarities = {word: rarity for word, _, rarity in self._rivals}
        self._rival_trellis = Trellis(self.acoustics, [(sound,) for _, sound, _ in self._rivals])
        self._prepared: dict[Grammar, tuple[list[_Path], Trellis, Array]] = {}

    def prepare(self, grammar: Grammar) -> None:
        if grammar in self._prepared:
            return
        self.lexicon.learn(grammar.vocabulary)
        self._decoder.prepare(grammar)
        paths = [path for phrase in grammar.fixed_phrases for path in self._ways_to_say(phrase)]
        own = {sum(path.sounds, ()) for path in paths if not path.cost}
        costs = [-IMPOSSIBLE if sound in own else cost for _, sound, cost in self._rivals]
        trellis = Trellis(self.acoustics, [path.sounds for path in paths])
        rival_costs = np.array(costs, np.float32) * np.float32(_RIVAL_PRIOR_WEIGHT / SCALE)
        self._prepared[grammar] = paths, trellis, rival_costs

    def hear(self, samples: Samples, grammar: Grammar) -> SphinxScores:
        self.prepare(grammar)
        paths, trellis, rival_costs = self._prepared[grammar]
        levelled = spectrum.levelled(samples)
        proposal = self._decoder.propose(levelled, grammar)

        bands = spectrum.bands(levelled)
        features = spectrum.features(spectrum.cepstra(bands))
        fits = self.acoustics.scores(features + self.adapter(features))
        rivals = SCALE * (
            self._rival_trellis.scores(fits, rival_costs + _COST_OF_A_CHAIN / SCALE) - rival_costs
        )
        loudness = np.quantile(bands.sum(axis=1), 0.9) / spectrum.noise_in(bands).sum()
        opinion = SphinxScores(
            readings={},
            proposed=grammar.understand(proposal).sense,
            rival=float(np.logaddexp.reduce(rivals)),
            silence=SCALE * float(fits[:, self.acoustics.silent_states].max(axis=1).sum()),
            clarity=float(10 * np.log10(loudness)),
            fits=fits,
        )
        self._add(opinion, grammar, paths, trellis)
        if proposal and proposal not in grammar.fixed_phrases:
            self.consider(opinion, grammar, _neighbours(proposal))
        return opinion

    def consider(self, opinion: SphinxScores, grammar: Grammar, phrases: Iterable[Phrase]) -> None:
        """Score further phrases. Those with numbers are too many to have ready."""
        fillers, paths = words_in("before", "after"), []
        for phrase in phrases:
            ways = [self.lexicon.sounds(word) for word in phrase]
            cost = _COST_OF_A_FILLER * sum(word in fillers for word in phrase)
            if phrase and all(ways):
                accents = {tuple(sounds[pick] for sounds in ways) for pick in (0, -1)}
                paths += [_Path(phrase, sounds, cost) for sounds in sorted(accents)]
        if paths:
            self._add(
                opinion, grammar, paths, Trellis(self.acoustics, [path.sounds for path in paths])
            )

    def _add(
        self, opinion: SphinxScores, grammar: Grammar, paths: list[_Path], trellis: Trellis
    ) -> None:
        scores = SCALE * trellis.scores(opinion.fits) - np.array([path.cost for path in paths])
        senses = set()
        for index in np.argsort(-scores):
            path, score = paths[index], float(scores[index])
            reply = grammar.understand(path.words)
            known = opinion.readings.get(reply.sense)
            if reply.meaning and (not known or score > known.score):
                rarity = max(self._rarities.get(word, _RARE) for word in path.words)
                opinion.readings[reply.sense] = Reading(reply, score, sum(path.sounds, ()), rarity)
            senses.add(reply.sense)
            if len(senses) > _MOST_READINGS:
                break

    def _ways_to_say(self, phrase: Phrase) -> Iterator[_Path]:
        accents = itertools.product(*map(self.lexicon.sounds, phrase))
        for sounds in itertools.islice(accents, _MOST_ACCENTS):
            yield _Path(phrase, sounds)
            if len(phrase) == 1 and phrase[0] not in words_in():
                yield _Path(phrase * 2, sounds * 2, _COST_OF_A_STAMMER)
                false_start = (sounds[0][0], "AH")
                for times in (1, 2, 3):
                    yield _Path(phrase, (false_start,) * times + sounds, _COST_OF_A_STAMMER)


def common_words() -> list[tuple[str, Sound, float]]:
    """Each with its sound and its rarity: minus the log of its share of English."""
    rows = (line.split() for line in RIVALS.read_text().splitlines() if not line.startswith("#"))
    return [(word, tuple(sound), float(rarity)) for word, rarity, *sound in rows]


def _neighbours(proposal: Phrase) -> list[Phrase]:
    """The proposal, and what is one number word away from it: thirteen for thirty."""
    numerals = words_in("digit", "teen", "tens")
    phrases = [proposal]
    for at, word in enumerate(proposal):
        if word in numerals:
            swaps = [(), *((other,) for other in numerals)]
            phrases += [proposal[:at] + swap + proposal[at + 1 :] for swap in swaps]
    return phrases
