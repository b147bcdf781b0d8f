"""A change to one key of a scenario file, as --set gives it."""

from collections.abc import Iterable
from typing import NamedTuple

from coinviz.errors import InputError, Problem, quoted


class Setting(NamedTuple):
    key: tuple[str, ...]
    text: str
    """The value as it was typed."""

    def __str__(self) -> str:
        return f"{'.'.join(self.key)}={self.text}"


def read_settings(arguments: Iterable[str]) -> tuple[Setting, ...]:
    return tuple(map(_read_setting, arguments))


def _read_setting(argument: str) -> Setting:
    name, equals, text = argument.partition("=")
    if not (equals and name.strip()):
        cause = f"{quoted(argument)} is not key=value"
        raise InputError(Problem(cause, "Write it like --set prior.alpha=3.", file="--set"))
    return Setting(tuple(part.strip() for part in name.split(".")), text)


def video_changes(
    size: object, fps: object, duration: object, animated: bool = False
) -> dict[str, dict[str, object]]:
    """The keys that a size, frame rate and duration stand for, by section.

    `animated` says that a GIF or WebP is asked for by name, so that they apply to it too.
    """
    shared = {key: value for key, value in {"size": size, "fps": fps}.items() if value is not None}
    changes = {"video": shared if duration is None else shared | {"duration": duration}}
    if animated:
        changes["gif"] = shared
    return {section: keys for section, keys in changes.items() if keys}
