"""Users' own tosses: from text, tables and arrays to running counts."""
