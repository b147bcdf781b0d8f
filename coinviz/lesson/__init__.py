"""From a scenario to all that is needed to show it: its run, words and pace."""
