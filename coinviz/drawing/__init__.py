"""From a run to pixels and vector figures. Only this package uses matplotlib."""
