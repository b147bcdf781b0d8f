"""`coinviz.embed`."""

from collections.abc import Sequence
from pathlib import Path

from coinviz.api.arguments import FileName
from coinviz.build.embed import snippet_for
from coinviz.build.job import Job
from coinviz.scenario.choices import Platform
from coinviz.scenario.settings import read_settings


def embed(
    scenario: FileName,
    platform: Platform = "html",
    *,
    base_url: str | None = None,
    out_dir: FileName = "outputs",
    overrides: Sequence[str] = (),
    force: bool = False,
) -> str:
    """A snippet for a scenario file. The files that it refers to are brought up to date first."""
    job = Job(Path(scenario), Path(out_dir), read_settings(overrides), force)
    return snippet_for(job, platform, base_url)
