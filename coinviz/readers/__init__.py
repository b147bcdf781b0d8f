"""Users' own tosses: from text, tables and arrays to running counts. Start at `reading`.

A file becomes a `Grid` of cells. The keys under `data` cut a `Table` out of it, and one of the
`layouts` reads that. Any step that sees a second plausible reading raises a `Doubt` with the keys
that would settle it, and `offers` tries those keys, so that a refusal can list what each gives.
"""
