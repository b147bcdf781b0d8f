"""The heaviest priors that the limits allow fit in a gigabyte."""

import json

import pytest
from support import SMALL, run, write

resource = pytest.importorskip("resource")
ZIGZAG = {"points": [[n / 1000, 1 + n % 2] for n in range(1001)]}


@pytest.mark.parametrize(
    "keys",
    [
        "panels: [predictive]\npredict: 1000",
        "panels: [posterior, convergence]\ninterval: {kind: hdi}",
        "panels: [difference]\ncoins: {A: {seed: 1}, B: {seed: 2}}",
    ],
)
def test_a_free_shape_with_the_most_points(keys):
    path = write(
        "s.yaml", f"true_lambda: 0.6\ntosses: 40\nprior: {json.dumps(ZIGZAG)}\n{SMALL}{keys}"
    )
    result = run(
        *("render", path, "-o", "a.png", "--fps", 60),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (10**9,) * 2),
    )
    assert result.returncode == 0, result.stderr
