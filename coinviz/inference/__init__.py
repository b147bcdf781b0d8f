"""Tosses, beliefs and runs. Only numpy and scipy are used here."""
