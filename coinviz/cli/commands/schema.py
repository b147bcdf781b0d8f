"""`coinviz schema`."""

import json
from argparse import Namespace

from coinviz.scenario.model import Scenario


def run(_: Namespace) -> int:
    print(json.dumps(Scenario.model_json_schema(), indent=2))
    return 0
