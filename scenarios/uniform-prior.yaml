# No opinion to begin with: every λ is equally likely, and the tosses do all the work.
title: From knowing nothing to knowing the coin
true_lambda: 0.8
prior: uniform
tosses: 100
seed: 7
