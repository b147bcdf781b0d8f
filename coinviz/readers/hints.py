"""What a name suggests. A hint can raise a doubt or order the offers, but never decides a side."""

import re
from collections.abc import Iterable


def _among(choices: str) -> re.Pattern[str]:
    """Finds any of these as a whole word. Digits and underscores also part words."""
    return re.compile(rf"(?<![^\W\d_])(?:{'|'.join(choices.split())})(?![^\W\d_])")


_HEADS = (
    "(?:is|was|got)?heads? kopf köpfe faces? caras? testa teste kop kron[ae] kruuna orzeł ор[её]л "
    "表 正面"
)
_TAILS = (
    "(?:is|was|got)?tails? zahl piles? cruz cruces sellos? coroas? croc[ei] munt klave klaava mynt "
    "reszka решка 裏 反面"
)
HEADS, TAILS = _among(_HEADS), _among(_TAILS)
SUCCESSES = _among(f"{_HEADS} success(?:es)? hits? wins? made yes y k h")
FAILURES = _among(f"{_TAILS} fail(?:ure)?s? miss(?:es|ed)? loss(?:es)? no t")
TOSSES = _among("tosses flips throws trials attempts würfe lancers lanzamientos lanci worpen")
OUTCOMES = _among(
    f"{_HEADS} results? outcomes? toss flip success converted clicked responded survived "
    " ergebnis résultat resultado risultato"
)
GROUPS = _among(
    "group arm version variant page treatment condition sex gender class team coin day "
    "age year grade name player student pupil who (?:user)?id"
)
FREQUENCY = re.compile(
    r"n|counts?( of .*)?|freq\w*|tally|anzahl|häufigkeit|fréquence|effectifs?|frecuencia|aantal"
)
SUMMARY = re.compile(
    r"\b(sub|grand)?(totals?|sums?|summe|gesamt|average|mean)\b\W*(heads|tails|of .*)?$"
    r"|^(overall|all|avg|median|expected|example|insgesamt|mittel(wert)?|(durch)?schnitt|ø|moyenne|somme"
    r"|suma|promedio|m[eé]dia|totale|totaal|gemiddelde?|summa|razem|итого|всего|среднее"
    r"|合計|合计|平均)\W*$"
)
_IS = r" ?(?:=|:|is|for|means|if) ?"
_ONE_IS_TAILS = re.compile(
    rf"\b1{_IS}{TAILS.pattern}|{TAILS.pattern}(?: ?= ?| ?\()1\b"
    rf"|\b0{_IS}{HEADS.pattern}|{HEADS.pattern}(?: ?= ?| ?\()0\b"
)


def suggest(hint: re.Pattern[str], names: Iterable[str]) -> bool:
    return any(map(hint.search, names))


def is_summary(label: str) -> bool:
    """Whether a row's label is a word such as Total, and not a sentence that ends in one."""
    return label.count(" ") < 3 and bool(SUMMARY.search(label))


def say_one_is_tails(texts: Iterable[str]) -> bool:
    """Whether there is a legend such as "1 = tails" or "heads (0)"."""
    return suggest(_ONE_IS_TAILS, texts)


def size_in(name: str, most_heads: int) -> int | None:
    """The size of a batch in a name such as "heads out of 10", if the counts allow it."""
    sizes = [int(digits) for digits in re.findall(r"(?<!\d)\d{1,3}(?!\d)", name)]
    return next((size for size in reversed(sizes) if size >= max(2, most_heads)), None)
