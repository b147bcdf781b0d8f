"""Greek letters and the names that TeX and mathtext give them."""

import unicodedata

NAMES = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
LETTERS = {name: letter for letter, name in NAMES.items()}
