"""Which words are outcomes, and which side each of them is."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from coinviz.errors import listed
from coinviz.readers import hints
from coinviz.readers.findings import Doubt, Way
from coinviz.readers.spelling import is_error, is_number, plain_set
from coinviz.scenario.data import Data

Words = frozenset[str]


class Sides(NamedTuple):
    heads: Words
    tails: Words

    @classmethod
    def of(cls, heads: str, tails: str) -> Self:
        return cls(frozenset(heads.split()), frozenset(tails.split()))

    @property
    def both(self) -> Words:
        return self.heads | self.tails


COIN = Sides.of("h head heads", "t tail tails")
BITS = Sides.of("1 1.000", "0")
TRUTH = Sides.of("true t", "false f")
ANSWERS = Sides.of("yes y", "no n")
USUAL_PAIRS = (COIN, BITS, TRUTH, ANSWERS, Sides.of("success", "failure"))
USUAL_WORDS = frozenset[str]().union(*(pair.both for pair in USUAL_PAIRS))
# These can answer any question, so they do not show that a column is about the tosses.
GENERIC_WORDS = BITS.both | TRUTH.both | ANSWERS.both
_WORDS_SPELLED_OUT = 100
_MOST_VALUES = 12  # in a column whose two commonest could be the sides
_BETWEEN_LETTERS = re.compile(r"[\s,;|/-]+")


@dataclass(frozen=True)
class Vocabulary:
    """The words that the keys name, that the scenario's labels use, and that everyone uses."""

    named: Sides
    labelled: Sides
    skipped: Words

    @classmethod
    def of(cls, data: Data, labels: Mapping[str, str]) -> Self:
        named = Sides(plain_set(data.heads), plain_set(data.tails))
        if twice := named.heads & named.tails:
            raise Doubt(f"{listed(twice)} is both heads and tails", "List it only once.")
        heads = plain_set(labels[key] for key in ("heads", "head", "heads_letter")) - {""}
        tails = plain_set(labels[key] for key in ("tails", "tail", "tails_letter")) - {""}
        return cls(named, Sides(heads - tails, tails - heads), plain_set(data.skip))

    @cached_property
    def pairs(self) -> tuple[Sides, ...]:
        return tuple(dict.fromkeys([*USUAL_PAIRS, self.labelled]))

    @cached_property
    def words(self) -> Words:
        """All that can be an outcome. Naming a side rules out the pairs that lack it."""
        if self.named.heads and self.named.tails:
            return self.named.both
        possible = (pair.both for pair in self.pairs if self.named.both <= pair.both)
        return self.named.both.union(*possible)

    @property
    def is_open(self) -> bool:
        """Whether just one side is named, so that any word could be the other."""
        return bool(self.named.heads) != bool(self.named.tails)

    def same_pair(self, *words: str) -> bool:
        return any(pair.both.issuperset(words) for pair in (*self.pairs, self.named))

    def same_side(self, *words: str) -> bool:
        return any(side.issuperset(words) for pair in self.pairs for side in pair)

    def run_in(self, word: str) -> Sequence[str]:
        """The tosses in a word such as "hhth" or "heads, tails"; none unless there are several."""
        if word in self.words or word in USUAL_WORDS:
            return []
        parts = [part for part in _BETWEEN_LETTERS.split(word) if part]
        for tosses in (parts, "".join(parts)):
            if len(tosses) > 1 and self._are_outcomes(tosses):
                return tosses
        return []

    def _are_outcomes(self, tosses: Sequence[str]) -> bool:
        words = set(tosses)
        # Any word can be the unnamed side, but "no hit" is not a miss and a hit.
        if self.is_open and len(tosses) > len(words) == 2 and words & self.named.both:
            return True
        return words <= self.words and self.same_pair(*words)

    def sides(self, found: Mapping[str, str], context: Collection[str] = ()) -> Sides:
        """Which words mean heads and which tails. Some of those found may be neither.

        `found` maps each word to its spelling in the data, commonest first. `context` is other
        words from the same column, which can settle what a lone T means.
        """
        if self.is_open:
            return self._completed(found)
        if self.named.both or not found:
            return self.named
        usual = self._usual_pair(found, context)
        known = found.keys() & self.words
        if known and known <= self.labelled.both:
            return self._labelled_unless_contrary(found, usual)
        if usual:
            return usual
        cause = f"it is not clear which of {listed(found.values())} is heads"
        raise Doubt(cause, "Say so with the keys heads and tails.", both_ways(found))

    def _usual_pair(self, found: Iterable[str], context: Collection[str]) -> Sides | None:
        telling = [word for word in found if word in USUAL_WORDS and word != "t"]
        if "t" in found:  # which is in two pairs
            partners = [w for w in (*telling, *context) if w != "t" and self.same_pair(w, "t")]
            telling = partners or telling
        return next((pair for word in telling for pair in USUAL_PAIRS if word in pair.both), None)

    def _labelled_unless_contrary(self, found: Mapping[str, str], usual: Sides | None) -> Sides:
        labelled = self.labelled
        if not usual and set(found) & self.words == {"t"}:
            ways: list[Way] = [{"heads": "H", "tails": "T"}, {"heads": "T", "tails": "F"}]
            raise Doubt("T alone could be tails or true", "Say which with the key heads.", ways)
        if not usual or not found.keys() & self.words <= usual.both:
            return labelled
        contrary = (labelled.heads & usual.tails) | (labelled.tails & usual.heads)
        if word := next((word for word in found if word in contrary), None):
            cause = f"the labels give {listed([found[word]])} the opposite of its usual side"
            ways = [naming(labelled, found), naming(usual, found)]
            raise Doubt(cause, "Say which it is with the keys heads and tails.", ways)
        return usual

    def _completed(self, found: Mapping[str, str]) -> Sides:
        """With one side named, the one other value is the other side."""
        named = self.named.both
        key, other_key = ("heads", "tails") if self.named.heads else ("tails", "heads")
        # "H" beside "heads" is a second spelling, never the other side.
        others = [word for word in found if word not in named and not self.same_side(word, *named)]
        partners = [word for word in others if word in self.words]
        if found and not partners and named.isdisjoint(found):
            cause = f"{key} is {listed(named)}, but the values are {listed(found.values())}"
            raise Doubt(cause, f"Correct {key}; or, if it never occurs, name {other_key} as well.")
        possible = [word for word in others if _may_be_a_side(word)]
        if not any(map(is_number, named)):  # beside a word, 0 can be a side, but 12 is a sum
            possible = [word for word in possible if word in BITS.both or not is_number(word)]
        other = frozenset((partners or possible)[:1])
        return Sides(named, other) if self.named.heads else Sides(other, named)


def _may_be_a_side(word: str) -> bool:
    return not is_error(word) and not hints.is_summary(word) and not hints.TOSSES.fullmatch(word)


def naming(sides: Sides, found: Mapping[str, str]) -> Way:
    """The keys `heads` and `tails` for these sides, spelled as in the data where they occur."""
    return {
        key: [found[word] for word in found if word in side] or sorted(side)[:1] or None
        for key, side in sides._asdict().items()
    }


def inverted(sides: Sides, found: Mapping[str, str]) -> Doubt:
    cause = "the heading speaks of tails, so 1, yes or true could mean either side"
    ways = [naming(Sides(sides.tails, sides.heads), found), naming(sides, found)]
    return Doubt(cause, "Say which, as in tails: 1.", ways)


def letters_of(words: Collection[str]) -> dict[str, str]:
    """The two letters that these words are runs of, as in kkzk and zzkz; else nothing."""
    if not words or max(map(len, words)) < 3:
        return {}
    letters = dict.fromkeys(_BETWEEN_LETTERS.sub("", "".join(islice(words, _WORDS_SPELLED_OUT))))
    is_pair = len(letters) == 2 and all(map(str.isalpha, letters))
    return {letter: letter.upper() for letter in letters} if is_pair else {}


def both_ways(found: Mapping[str, str]) -> list[Way]:
    """The two commonest values as heads and tails, and the other way round."""
    found = letters_of(found) or found
    if len(found) > _MOST_VALUES:
        return []
    words = [word for word in found if _may_be_a_side(word)][:2]
    if len(words) < 2:
        return [{key: found[word]} for word in words for key in ("heads", "tails")]
    if hints.SUCCESSES.search(words[1]) or hints.FAILURES.search(words[0]):
        words.reverse()
    first, second = (found[word] for word in words)
    return [{"heads": first, "tails": second}, {"heads": second, "tails": first}]
