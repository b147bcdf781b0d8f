# Two versions of a page are two coins. B has had fewer visitors so far.
title: Does page B convert better?
seed: 2
coins:
  A: {true_lambda: 10%, tosses: 2000}
  B: {true_lambda: 13%, tosses: 1500}
panels: [posterior, difference]
labels: {heads: sales, head: sale, heads_letter: $, tails: exits, tail: exit, tails_letter: –, toss: visit, axis: "λ, the conversion rate"}
