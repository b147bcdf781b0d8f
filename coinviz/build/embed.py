"""Making the files that a platform needs, and the snippet that shows them."""

import logging
from pathlib import Path

from coinviz.build.job import Job
from coinviz.build.ownership import name_in
from coinviz.build.progress import Progress, unseen
from coinviz.build.refresh import refresh
from coinviz.errors import quoted, refusal, suggestion
from coinviz.files import relative
from coinviz.publishing import hugo, snippets
from coinviz.scenario.choices import Platform

_log = logging.getLogger("coinviz")


def snippet_for(
    job: Job, platform: Platform, base_url: str | None, progress: Progress = unseen
) -> str:
    if platform not in snippets.PLATFORMS:
        remedy = suggestion(platform, snippets.PLATFORMS)
        raise refusal(f"{quoted(platform)} is not a platform", remedy)
    job = job.to_embed()
    for paths in refresh(job, progress, platform):
        _log.info("wrote %s", paths[0])
    manifest = job.manifest()
    assert manifest
    site = hugo.site_around(job.out_dir) if platform == "hugo" else None
    if site:
        hugo.install_shortcode(site, snippets.shortcode())
    if base_url is None and platform == "hugo":
        base_url = hugo.address_of(job.out_dir, site)
    elif base_url is None:
        base_url = relative(job.out_dir, Path())
    work = manifest.published(name_in(job.out_dir, job.folder))
    snippet = snippets.snippet(platform, work, base_url, has_shortcode=bool(site))
    assert snippet
    return snippet
