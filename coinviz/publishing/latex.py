"""A figure environment that plain pdflatex accepts."""

import re
import unicodedata

from coinviz import greek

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
}
_BUILT_IN = "ßæøœłÆØŒŁ–—‘’“”…£€§°±¡¿"
_ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def figure(path: str, title: str, description: str) -> str:
    # Text that pdflatex cannot set is left out of the caption; the figure itself shows it.
    sentences = (
        _escaped(text if text[-1:] in ".?!" else f"{text}.") for text in (title, description)
    )
    graphic = rf"\includegraphics[width=\linewidth]{{{path}}}"
    if literal := "".join(rf"\catcode`\{c}=12 " for c in "%#~" if c in path):
        graphic = rf"\begingroup{literal}{graphic}\endgroup"
    caption = " ".join(filter(None, sentences))
    lines = [r"\centering", graphic, rf"\caption{{{caption}}}"]
    body = "".join(f"  {line}\n" for line in lines)
    return f"% In the preamble: \\usepackage{{graphicx}}\n\\begin{{figure}}\n{body}\\end{{figure}}"


def _escaped(text: str) -> str | None:
    parts = []
    for token in re.findall("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|.", " ".join(text.split())):
        base, *accents = list(unicodedata.normalize("NFD", token))
        if token in _SPECIAL:
            parts.append(_SPECIAL[token])
        elif token in greek.NAMES:
            parts.append(f"$\\{greek.NAMES[token]}$")
        elif (raised := token.translate(_RAISED)) != token:
            parts.append(f"$^{{{raised}}}$")
        elif token in _BUILT_IN or (
            base.isascii() and "".join(accents) in _ACCENTS and len(accents) < 2
        ):
            parts.append(token)
        else:
            return None
    return "".join(parts)
