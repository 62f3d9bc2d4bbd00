"""This module scores pocketsphinx's proposal for an utterance, and each alternative to it.

Every reply must also beat a garbage model, which is any run of the language's common words.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import Array, Samples
from voiceguess.language.grammar import Grammar
from voiceguess.language.intents import Sense
from voiceguess.language.jsgf import Phrase
from voiceguess.language.record import Language
from voiceguess.language.replies import Reply
from voiceguess.language.statements import UNCLEAR
from voiceguess.recognition import spectrum
from voiceguess.recognition.lexicon import Lexicon, Phones, lines_of
from voiceguess.recognition.network import Network
from voiceguess.recognition.sphinx.acoustic_model import AcousticModel
from voiceguess.recognition.sphinx.decoder import Decoder
from voiceguess.recognition.sphinx.trellis import IMPOSSIBLE, Trellis

ADAPTER = Path(__file__).with_name("adapter.npz")

SCALE = 0.15  # Frames are far from independent, so their summed log likelihoods overstate.
_LOUD_SHARE = 0.1  # A frame with this share of the peak's power is loud.
_VOWEL_BANDS = 10  # These reach some 1,400 Hz, which is below most clatter.
_NUDGE = 0.01  # This cost is too small to change the path.


# If a common word paid its whole rarity, no rare word would be refused.
_RARITY_SHARE = 0.5
# Each word of a sentence pays this, as it has many ways to fit by chance.
_WORD_NATS = 1.5
_STAMMER_NATS = 4.0  # A stammer is rarer than the plain word.
_CHAIN_NATS = 6.0  # Each further common word pays this, or a run would explain any noise.
_RARE_NATS = 11.0  # This is the rarity of a word that common_words.txt lacks.
# Finding what a path means is slow, so only the best are read, until they give so many senses.
_MOST_PATHS, _MOST_SENSES = 16, 3
_MOST_ACCENTS = 8  # A phrase is tried in at most this many pronunciations.
_CONFUSABLE = (("digit", "teen", "tens"), ("comparative", "way", "side"), ("size",), ("pivot",))


@dataclass(frozen=True)
class Reading:
    """A reading is one thing that the utterance may have been."""

    reply: Reply
    score: float
    sounds: tuple[Phones, ...]  # These are the phones of each word.
    rarity: float  # This is the rarity in everyday talk of its rarest word.

    @property
    def words(self) -> Phrase:
        return tuple(self.reply.words.split())

    @property
    def sound(self) -> Phones:
        return sum(self.sounds, ())


@dataclass
class SphinxScores:
    grammar: Grammar
    readings: dict[Sense, Reading]  # This has the best reading for each sense.
    proposed: Sense  # This is what the decoder proposed.
    garbage: float  # This is the score of "some other word or words".
    silence: float  # This is the score of no words at all.
    fits: Array
    is_loud: Array  # This says of each frame whether it is as loud as a vowel.
    acoustics: AcousticModel

    def left_over(self, readings: Sequence[Reading]) -> list[float]:
        """Return the seconds of loud sound that each reading has to take for silence."""
        if not readings:
            return []
        trellis = Trellis(self.acoustics, [reading.sounds for reading in readings])
        free, nudged = (trellis.scores(self.fits, None, c * self.is_loud) for c in (0, _NUDGE))
        return [float(lost) / _NUDGE / 100 for lost in free - nudged]


@dataclass(frozen=True)
class _Candidate:
    words: Phrase
    sounds: tuple[Phones, ...]
    cost: float = 0.0


class SphinxScorer:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._adapter, self._words_in = Network.load(ADAPTER), lexicon.language.rules.words_in
        self.acoustics = AcousticModel()
        self._decoder = Decoder(lexicon)
        self._common_words = common_words(lexicon.language)
        self._rarities = {word: rarity for word, _, rarity in self._common_words}
        self._garbage_trellis = Trellis(
            self.acoustics, [(sound,) for _, sound, _ in self._common_words]
        )
        self._prepared: dict[Grammar, tuple[list[_Candidate], Trellis, Array]] = {}

    def prepare(self, grammar: Grammar) -> None:
        if grammar.nameless not in self._prepared:
            self.lexicon.learn(grammar.vocabulary)
            self._prepare_short_replies(grammar.nameless)
        self._decoder.prepare(grammar)

    def _prepare_short_replies(self, grammar: Grammar) -> None:
        paths = [path for phrase in grammar.short_replies for path in self._ways_to_say(phrase)]
        own = {sum(path.sounds, ()) for path in paths if not path.cost}
        costs = [-IMPOSSIBLE if sound in own else cost for _, sound, cost in self._common_words]
        garbage_costs = np.array(costs, np.float32) * np.float32(_RARITY_SHARE / SCALE)
        self._prepared[grammar] = paths, self._trellis(paths), garbage_costs

    def hear(self, samples: Samples, grammar: Grammar) -> SphinxScores:
        self.prepare(grammar)
        paths, trellis, garbage_costs = self._prepared[grammar.nameless]
        levelled = spectrum.levelled(samples)
        proposal = self._decoder.propose(levelled, grammar)

        bands = spectrum.bands(levelled)
        features = spectrum.features(spectrum.cepstra(bands))
        fits = self.acoustics.scores(features + self._adapter(spectrum.in_context(features)))
        chained = self._garbage_trellis.scores(fits, garbage_costs + _CHAIN_NATS / SCALE)
        vowels = bands[:, :_VOWEL_BANDS].sum(axis=1)
        found = SphinxScores(
            grammar,
            readings={},
            proposed=grammar.understand(proposal).sense,
            garbage=float(np.logaddexp.reduce(SCALE * (chained - garbage_costs))),
            silence=SCALE * float(fits[:, self.acoustics.silent_states].max(axis=1).sum()),
            fits=fits,
            is_loud=vowels > _LOUD_SHARE * np.quantile(vowels, 0.95),
            acoustics=self.acoustics,
        )
        self._add(found, paths, trellis)
        if proposal and proposal not in grammar.short_replies:
            self.consider(found, _neighbours(proposal, grammar))
        return found

    def consider(self, found: SphinxScores, phrases: Iterable[Phrase]) -> None:
        """Score further phrases. Sentences and numbers are too many to have ready."""
        free, listed, paths = self._words_in("numeral"), set(found.grammar.short_replies), []
        for phrase in phrases:
            ways = [self.lexicon.sounds(word) for word in phrase]
            paid_for = 0 if phrase in listed else sum(word not in free for word in phrase)
            cost = _WORD_NATS * paid_for
            if phrase and all(ways):
                accents = {tuple(sounds[pick] for sounds in ways) for pick in (0, -1)}
                paths += [_Candidate(phrase, sounds, cost) for sounds in sorted(accents)]
        if paths:
            self._add(found, paths, self._trellis(paths))

    def _add(self, found: SphinxScores, paths: list[_Candidate], trellis: Trellis) -> None:
        costs = [path.cost for path in paths]
        scores, sizes = SCALE * trellis.scores(found.fits) - costs, set(self._words_in("size"))
        senses: set[Sense] = set()
        for index in np.argsort(-scores)[:_MOST_PATHS]:
            if len(senses) == _MOST_SENSES:
                break
            path, score = paths[index], float(scores[index])
            reply = found.grammar.understand(path.words)
            if not reply.meaning and not sizes.isdisjoint(path.words):
                # "So high" is no reply, but "too high" is the less sure for being near it.
                reply = replace(reply, intent=UNCLEAR)
            known = found.readings.get(reply.sense)
            senses |= {reply.sense} if reply.meaning else set()
            if reply.meaning and (not known or score > known.score):
                rarity = max(self._rarities.get(word, _RARE_NATS) for word in path.words)
                reading = Reading(reply, score, path.sounds, rarity)
                found.readings[reply.sense] = reading

    def _trellis(self, paths: list[_Candidate]) -> Trellis:
        return Trellis(self.acoustics, [path.sounds for path in paths])

    def _ways_to_say(self, phrase: Phrase) -> Iterator[_Candidate]:
        accents = itertools.product(*map(self.lexicon.sounds, phrase))
        for sounds in itertools.islice(accents, _MOST_ACCENTS):
            yield _Candidate(phrase, sounds)
            if len(phrase) == 1 and phrase[0] in self._words_in("usual"):
                yield _Candidate(phrase * 2, sounds * 2, _STAMMER_NATS)
                false_start = (sounds[0][0], "AH")
                for times in (1, 2, 3):
                    yield _Candidate(phrase, (false_start,) * times + sounds, _STAMMER_NATS)


def common_words(language: Language) -> list[tuple[str, Phones, float]]:
    """Return each common word with its phones and its rarity, which is minus its log frequency."""
    rows = (line.split() for line in lines_of(language, "common_words.txt"))
    return [(word, tuple(sound), float(rarity)) for word, rarity, *sound in rows]


def _neighbours(proposal: Phrase, grammar: Grammar) -> list[Phrase]:
    """Return the proposal and the phrases one word from it, as with thirteen for thirty."""
    words_in = grammar.language.rules.words_in
    families = [words_in(*rules) for rules in _CONFUSABLE]
    is_number = set(proposal) <= set(words_in("numeral"))
    phrases = [proposal]
    for at, word in enumerate(proposal):
        swaps: list[Phrase] = [
            (other,) for family in families if word in family for other in family
        ]
        swaps += [()] if is_number else [(), (words_in("not")[0], word)]
        phrases += [proposal[:at] + swap + proposal[at + 1 :] for swap in swaps]
    # "Go smaller" is two words from "too small".
    if len(proposal) > 2 and not set(proposal[-1:]) <= set(words_in("numeral")):
        phrases += [proposal[:-2] + end for end in grammar.short_replies if end[0] in families[-1]]
    # "Three eight" is not listened for, and would fit almost any word of two syllables.
    digits = set(words_in("digit"))
    return [each for each in dict.fromkeys(phrases) if len(each) != 2 or set(each) - digits]
