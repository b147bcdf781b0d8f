"""A figure environment that plain pdflatex accepts."""

import re
import unicodedata

from coinviz.lesson import greek

_SPECIAL = {c: f"\\{c}" for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "−": "$-$",
    "×": r"$\times$",
    "≈": r"$\approx$",
    "∞": r"$\infty$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "→": r"$\rightarrow$",
    "–": "--",
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
}
_COMMANDS = {
    "ß": "ss",
    "æ": "ae",
    "Æ": "AE",
    "ø": "o",
    "Ø": "O",
    "œ": "oe",
    "Œ": "OE",
    "ł": "l",
    "Ł": "L",
    "ı": "i",
    "…": "dots",
    "£": "pounds",
    "€": "texteuro",
    "§": "S",
    "°": "textdegree",
    "±": "textpm",
    "¡": "textexclamdown",
    "¿": "textquestiondown",
}
# Each combining accent, and the command that puts it on any letter.
_ACCENTS = {
    "\u0300": "`",
    "\u0301": "'",
    "\u0302": "^",
    "\u0303": "~",
    "\u0304": "=",
    "\u0306": "u",
    "\u0307": ".",
    "\u0308": '"',
    "\u030a": "r",
    "\u030b": "H",
    "\u030c": "v",
    "\u0323": "d",
    "\u0327": "c",
}
_ACTIVE_IN_PATHS = "%#~"
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def figure(path: str, title: str, description: str) -> str:
    # Text that pdflatex cannot set is left out of the caption; the figure itself shows it.
    sentences = (
        _escaped(text if text[-1:] in ".?!" else f"{text}.") for text in (title, description)
    )
    # TeX reads several spaces in a row as one.
    spelled = re.sub(" {2,}", lambda spaces: r"\space " * len(spaces[0]), path)
    graphic = rf"\includegraphics[width=\linewidth]{{{spelled}}}"
    if literal := "".join(rf"\catcode`\{c}=12 " for c in _ACTIVE_IN_PATHS if c in path):
        graphic = rf"\begingroup{literal}{graphic}\endgroup"
    caption = " ".join(filter(None, sentences))
    lines = [r"\centering", graphic, rf"\caption{{{caption}}}"]
    body = "".join(f"  {line}\n" for line in lines)
    return f"% In the preamble: \\usepackage{{graphicx}}\n\\begin{{figure}}\n{body}\\end{{figure}}"


def _escaped(text: str) -> str | None:
    """The text in ASCII, or None if pdflatex cannot set some of it."""
    parts = [
        _command_for(token) for token in re.findall("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|.", " ".join(text.split()))
    ]
    return None if None in parts else "".join(filter(None, parts))


def _command_for(token: str) -> str | None:
    if token in _SPECIAL:
        return _SPECIAL[token]
    if token in _COMMANDS:
        return f"\\{_COMMANDS[token]}{{}}"
    if token in greek.NAMES:
        return f"$\\{greek.NAMES[token]}$"
    if (raised := token.translate(_RAISED)) != token:
        return f"$^{{{raised}}}$"
    if token.isascii():
        return token
    letter, *accents = list(unicodedata.normalize("NFD", token))
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
    return None
