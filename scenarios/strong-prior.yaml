# A prior worth 1,000 tosses is only half overruled by 1,000 real ones.
title: A strong prior gives way slowly
true_lambda: 0.8
tosses: 1000
seed: 2
priors:
  open mind: uniform
  convinced: {alpha: 300, beta: 700}
