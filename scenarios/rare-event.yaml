# With four faults in 10,000, the axis has to zoom in a long way.
title: Measuring a rare fault
true_lambda: 0.0004
tosses: 200_000
seed: 1
prior: jeffreys
labels: {heads: faults, head: fault, tails: passes, tail: pass, toss: test, next: P(next test fails), axis: "λ, the fault rate"}
