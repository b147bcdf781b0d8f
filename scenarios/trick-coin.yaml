# Most coins are fair, but a few are weighted one way or the other. Watch the weights shift.
title: Probably fair, possibly a trick coin
true_lambda: 0.85
tosses: 40
seed: 3
prior:
  mixture:
    - {weight: 0.1, mean: 0.15, strength: 40}
    - {weight: 0.8, mean: 0.5, strength: 100}
    - {weight: 0.1, mean: 0.85, strength: 40}
interval: {kind: hdi}     # with several peaks, it comes in pieces
panels: [posterior, predictive]
