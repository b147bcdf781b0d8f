"""pydantic's complaints, reworded as a cause and a remedy."""

import re
from dataclasses import replace

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from coinviz.errors import InputError, Problem, quoted, suggestion

_KEYS = "Write keys and values here, as in {key: value}, with a space after each colon."


class UnknownKey(Problem):
    """A key that its section does not have."""


def problems_of(error: ValueError) -> list[Problem]:
    if isinstance(error, InputError):
        return list(error.problems)
    assert isinstance(error, ValidationError)
    return [
        replace(problem, key=(*(part for part in detail["loc"] if part != "[key]"), *problem.key))
        for detail in error.errors(include_url=False)
        for problem in _reworded(detail)
    ]


def _reworded(detail: ErrorDetails) -> list[Problem]:
    context, found, kind = detail.get("ctx", {}), detail["input"], detail["type"]
    if isinstance(error := context.get("error"), InputError):
        return list(error.problems)
    if kind == "missing":
        return [Problem("this is missing", "Add it.")]
    if kind == "too_long":
        remedy = f"The limit is {context['max_length']}."
        if context["max_length"] == 2:
            remedy = "Give two numbers, with decimal points and not decimal commas: [0.45, 0.55]."
        return [Problem(f"there are {context['actual_length'] or len(found)} items", remedy)]
    if kind == "too_short":
        if len(found) >= context["min_length"]:
            return []  # the list is short only because its items were refused
        return [Problem("there are too few items", f"Give at least {context['min_length']}.")]
    cause, remedy = "is not valid", f"{detail['msg']}."
    if kind == "literal_error":
        cause = "is not a choice"
        remedy = suggestion(str(found), re.findall(r"'(\w+)'", context["expected"]))
    elif kind.startswith("bool"):
        cause, remedy = "is neither true nor false", "Write true or false."
    elif kind in ("model_type", "dict_type"):
        cause, remedy = "is not a set of keys", _KEYS
    elif kind in ("tuple_type", "list_type"):
        cause, remedy = "is not a list", "Write a list, as in [first, second]."
    return [Problem(f"{quoted(found)} {cause}", remedy)]
