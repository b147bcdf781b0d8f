"""From a lesson to files, and output folders that are kept current."""
