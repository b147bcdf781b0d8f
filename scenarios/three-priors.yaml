# Three people disagree, watch the same coin, and end up close together.
title: Three priors, the same tosses
true_lambda: 0.8
tosses: 400
seed: 3
priors:
  open mind: jeffreys
  wrong way: {quantiles: {0.5: 0.2, 0.9: 0.45}}   # "0.2 or so, and 90% sure it is below 0.45"
  surely fair: {mean: 0.5, strength: 40}
panels: [posterior, convergence]
style: {theme: dark}
