"""Marks as an ordinary matplotlib Figure, with real text, and real axes in data coordinates."""

import io
from collections.abc import Iterable
from itertools import chain
from pathlib import Path as FilePath
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from coinviz.drawing.marks import Box, Label, Shape, Window
from coinviz.drawing.page import Page
from coinviz.drawing.text.fonts import files_of, font_of
from coinviz.drawing.text.typeface import Typeface

_UNDATED: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


class _InlineFigure(Figure):
    """Shows itself in a notebook, without pyplot."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        content = io.BytesIO()
        self.savefig(content, format="png", dpi=1440 / self.get_figwidth())
        return content.getvalue(), {"width": 720}


def figure_of(page: Page) -> Figure:
    canvas, dpi = page.canvas, page.size.width / page.inches
    # The hair's breadth keeps rounding from costing a pixel.
    width, height = ((side + 1e-6) / dpi for side in page.size)
    figure = _InlineFigure((width, height), dpi, facecolor=page.background)
    units = (
        Affine2D().scale(1 / canvas.width, -1 / canvas.height).translate(0, 1) + figure.transFigure
    )
    points = 72 * page.inches / canvas.width
    for marks in page.groups:
        window = next((m.window for m in marks if isinstance(m, Shape) and m.window), None)
        axes = _axes(figure, window, canvas) if window else None
        for order, mark in enumerate(marks):
            artist = (
                _text(mark, page.face, points) if isinstance(mark, Label) else _shape(mark, points)
            )
            # Below 1, so that whatever the user adds goes on top.
            artist.set(transform=units, clip_on=False, zorder=order / len(marks))
            (axes or figure).add_artist(artist)
            if axes and isinstance(mark, Shape) and mark.window:
                left, top, right, bottom = mark.window.clip
                clip = TransformedBbox(Bbox([[left, bottom], [right, top]]), units)
                artist.set(transform=axes.transData, clip_on=True, clip_box=clip)
    return figure


def save(path: FilePath, form: str, first: Page, others: Iterable[Page] = ()) -> None:
    """As "svg" or "pdf": the same bytes on every run. Only a PDF takes several pages."""
    # TrueType keeps text searchable, but matplotlib can embed other fonts only as Type 3.
    truetype = all(file.lower().endswith(".ttf") for file in files_of(first.face.families))
    with matplotlib.rc_context({"pdf.fonttype": 42 if truetype else 3}):
        if form == "pdf":
            from matplotlib.backends.backend_pdf import PdfPages

            with PdfPages(path, metadata=_UNDATED[form]) as pdf:
                for page in chain([first], others):
                    pdf.savefig(figure_of(page))
        else:
            figure_of(first).savefig(path, format=form, metadata=_UNDATED[form])


def _axes(figure: Figure, window: Window, canvas: Box) -> Axes:
    box, (_, _, width, height) = window.box, canvas
    axes = figure.add_axes(
        (box.left / width, 1 - box.bottom / height, box.width / width, box.height / height)
    )
    axes.set(xlim=window.xs, ylim=window.ys)
    axes.set_axis_off()
    return axes


def _shape(shape: Shape, points: float) -> Artist:
    style: dict[str, Any] = {
        "alpha": shape.alpha,
        "snap": shape.crisp,
        "linewidth": shape.width * points,
    }
    artist: Artist
    if shape.width and shape.codes is None:
        artist = Line2D(*shape.points.T, color=shape.color, solid_capstyle="butt", **style)
        artist.set_linestyle((0, shape.dashes) if shape.dashes else "-")
    else:
        artist = PathPatch(
            Path(shape.points, shape.codes), color=shape.color, fill=not shape.width, **style
        )
    artist.set_label(shape.name or "_")
    return artist


def _text(label: Label, face: Typeface, points: float) -> Text:
    font = font_of(face.families, label.bold)
    font.set_size(label.size * points)
    return Text(
        label.x,
        label.y,
        face.literal(label.text),
        color=label.color,
        horizontalalignment=label.align,
        fontproperties=font,
        rotation=90 * label.turned,
        rotation_mode="anchor",
        parse_math=face.is_math(label.text),
    )
