"""`coinviz embed`: make the files that a platform needs, and the snippet that shows them."""

import logging
from pathlib import Path

from coinviz.build.job import Job
from coinviz.build.manifest import read_manifest, relative
from coinviz.build.ownership import name_in
from coinviz.build.progress import Progress, unseen
from coinviz.errors import quoted, refusal, suggestion
from coinviz.publishing import hugo
from coinviz.publishing import snippets as embeds

_log = logging.getLogger("coinviz")


def snippet_for(
    job: Job, platform: embeds.Platform, base_url: str | None, progress: Progress = unseen
) -> str:
    if platform not in embeds.PLATFORMS:
        raise refusal(
            f"{quoted(platform)} is not a platform", suggestion(platform, embeds.PLATFORMS)
        )
    job = job.to_embed()
    for paths in job.build(progress, platform):
        _log.info("wrote %s", paths[0])
    manifest = read_manifest(job.folder)
    assert manifest
    site = hugo.site_around(job.out_dir) if platform == "hugo" else None
    if site:
        hugo.install_shortcode(site, embeds.shortcode())
    if base_url is None:
        base_url = relative(job.out_dir, Path())
        if platform == "hugo":
            base_url = hugo.address_of(job.out_dir, site)
    snippet = embeds.snippet(
        platform, manifest, name_in(job.out_dir, job.folder), base_url, has_shortcode=bool(site)
    )
    assert snippet
    return snippet
