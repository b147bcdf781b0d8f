# The prior expects tails, the coin favours heads, and the data win.
title: Data overrule a prior that leans the wrong way
true_lambda: 0.8
prior: {alpha: 1, beta: 5}
tosses: 250
seed: 1
