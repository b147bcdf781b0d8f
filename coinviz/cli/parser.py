"""The command line: arguments in, an exit status out."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from coinviz import __version__
from coinviz.cli import commands
from coinviz.cli import terminal as messages
from coinviz.errors import InputError, OutputError


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    messages.start()
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except (InputError, OutputError) as error:
        return messages.report_error(error)
    except KeyboardInterrupt:
        messages.say("\ninterrupted: unfinished files were removed, and earlier ones kept")
        return 130
    except OSError as error:
        messages.close_output()
        if messages.is_closed_pipe(error):
            return 0  # the reader, such as head, has all it wants
        return messages.report_error(OutputError(error))
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="coinviz",
        description="Turn a YAML scenario into a video of a posterior changing toss by toss.",
        epilog="Start with: coinviz new coin.yaml && coinviz render coin.yaml",
    )
    parser.add_argument("--version", action="version", version=f"coinviz {__version__}")
    group = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str, scenarios: str | None = "") -> argparse.ArgumentParser:
        sub = group.add_parser(name, help=summary, description=summary.capitalize() + ".")
        sub.set_defaults(run=getattr(commands, name))
        if scenarios:
            sub.add_argument("scenarios", nargs="+", type=Path, metavar="SCENARIO_OR_FOLDER")
        elif scenarios is not None:
            sub.add_argument("scenario", type=Path, metavar="SCENARIO")
        if scenarios is not None:
            sub.add_argument(
                "--set",
                action="append",
                default=[],
                metavar="KEY=VALUE",
                help="change a key, as in prior.alpha=3; repeatable",
            )
        return sub

    at = "which tosses, as in 0,5,last or 0-10"
    out_dir = "the folder for outputs (default: outputs)"
    force = "render what is up to date too, and replace files that coinviz did not write"
    size = "width and height in pixels"

    render = command("render", "make a scenario's videos and figures", "many")
    render.add_argument(
        "-o",
        "--output",
        action="append",
        type=Path,
        metavar="FILE",
        help="write just this file, in the format of its suffix; repeatable",
    )
    render.add_argument("--size", metavar="WxH", help=size)
    render.add_argument("--fps", metavar="N", help="frames a second")
    render.add_argument("--duration", metavar="S", help="the whole length in seconds")
    render.add_argument("--out-dir", type=Path, default=Path("outputs"), help=out_dir)
    render.add_argument("--force", action="store_true", help=force)
    render.add_argument("--watch", action="store_true", help="render again on each save")
    render.add_argument(
        "--jobs",
        type=_positive,
        default=os.cpu_count() or 1,
        metavar="N",
        help="scenarios at once (default: one for each core)",
    )

    figure = command("figure", "draw a figure for print")
    figure.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help="a .png, .svg or .pdf file"
    )
    figure.add_argument(
        "--kind", default="frame", choices=["frame", "grid", "ridge", "steps", "priors"]
    )
    figure.add_argument("--at", help=at)
    figure.add_argument("--size", metavar="WxH", help=size)

    table = command("table", "print the numbers after every toss")
    table.add_argument("--format", default="text", choices=["text", "csv", "json"])
    table.add_argument("--at", help=at)

    embed = command("embed", "print a snippet for a blog or a paper, and make the files it needs")
    embed.add_argument(
        "--for",
        dest="platform",
        required=True,
        choices=["html", "hugo", "jekyll", "quarto", "markdown", "latex"],
    )
    embed.add_argument("--base-url", metavar="URL", help="where the output folder will be served")
    embed.add_argument("--out-dir", type=Path, default=Path("outputs"), help=out_dir)
    embed.add_argument("--force", action="store_true", help=force)

    command("new", "write a commented starter scenario", None).add_argument(
        "file", type=Path, metavar="FILE"
    )
    command("check", "look for mistakes without rendering", "many")
    command("schema", "print the JSON Schema, for completion in editors", None)
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number of at least 1")
    return int(text)
