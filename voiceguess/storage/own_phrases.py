"""Checks the two tables of settings.toml: a player's own phrases, and how their words sound."""

from voiceguess.language.clauses import OwnPhrases
from voiceguess.language.grammar import KINDS, every_question, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.jsgf import Phrase, unaccented
from voiceguess.language.record import Language
from voiceguess.language.words import words_of
from voiceguess.problems import UsageProblem
from voiceguess.settings import SETTINGS, nearest, quoted

_LONGEST_PHRASE = 200  # characters
_MOST_PHRASES = 100
_MOST_WORDS = 8
_KEYS = {*SETTINGS, "text"}  # One of these under a table was meant to stand above it.
# These are the sounds that the acoustic model knows.
PHONES = (
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH "
    "UH UW V W Y Z ZH"
).split()


def phrases(language: Language, table: object) -> OwnPhrases:
    if not isinstance(table, dict):
        raise UsageProblem('phrases must be a table: [phrases], then higher = ["warmer"].')
    anywhere = every_question(language)
    reserved: list[Phrase] = [(word,) for word in language.rules.words_in("reserved")]
    at_a_guess = grammar(language, KINDS["answer"])
    taken = {_bare(words): at_a_guess.understand(words).meaning for words in reserved}
    with_values = {
        Meaning.NUMBER,
        Meaning.RANGE,
        Meaning.CLUE,
        Meaning.QUESTION,
        Meaning.UNCLEAR,
        Meaning.CHAT,
        Meaning.COMPARE,
        Meaning.PROFILE,
    }
    meanings = {each.value: each for each in anywhere.on_offer - with_values}
    names = sorted(meanings)
    own = []
    for name, texts in table.items():
        if name in _KEYS and (name not in names or isinstance(texts, bool)):
            raise UsageProblem(f"{name} stands under [phrases]. Move it above that line.")
        if name not in names:
            hint = nearest(name, names) or f"There are: {', '.join(names)}."
            raise UsageProblem(f"phrases has no meaning {quoted(name)}. {hint}")
        for text in texts if isinstance(texts, list) else [texts]:
            words = words_of(language, text[:_LONGEST_PHRASE]) if isinstance(text, str) else ()
            if not 0 < len(words) <= _MOST_WORDS or not all(map(_is_word, words)):
                raise UsageProblem(
                    f"phrases.{name} cannot hold {quoted(text)}. "
                    f'A phrase is up to {_MOST_WORDS} words in quotes, such as "warmer".'
                )
            other = taken.setdefault(_bare(words), meanings[name])
            if other and other != meanings[name]:
                raise UsageProblem(
                    f"phrases.{name}: {quoted(text)} already means {other.value}. "
                    "Choose another phrase."
                )
            own.append((meanings[name], words))
    if len(own) > _MOST_PHRASES:
        raise UsageProblem(f"phrases may hold at most {_MOST_PHRASES} phrases. Remove some.")
    return tuple(own)


def pronunciations(language: Language, table: object) -> dict[str, str]:
    example = 'such as warmer = "W AO R M ER"'
    if not isinstance(table, dict):
        raise UsageProblem(f"pronunciations must be a table, with lines {example}.")
    sounds = {}
    for word, sound in table.items():
        if word in _KEYS and not isinstance(sound, str):
            raise UsageProblem(f"{word} stands under [pronunciations]. Move it above [phrases].")
        words = words_of(language, word)
        phones = sound.upper().split() if isinstance(sound, str) else []
        if len(words) != 1 or not _is_word(words[0]) or not 0 < len(phones) <= 30:
            raise UsageProblem(f"pronunciations: {quoted(word)} needs a line {example}.")
        phones = [phone.rstrip("012") for phone in phones]  # CMUdict marks stress with digits.
        for phone in phones:
            if phone not in PHONES:
                raise UsageProblem(
                    f"pronunciations.{words[0]} has no sound {quoted(phone)}. "
                    f"The sounds are {' '.join(PHONES)}."
                )
        sounds[words[0]] = " ".join(phones)
    return sounds


def _bare(words: Phrase) -> Phrase:
    return tuple(map(unaccented, words))


def _is_word(word: str) -> bool:
    return word.replace("'", "").isalpha()
