# Bartoš et al., "Fair coins tend to land on the same side they started" (arXiv:2310.04153).
title: Coins tend to land the way they started
subtitle: 178,078 same-side landings in 350,757 flips (Bartoš et al., 2023)
data: {heads: 178078, tosses: 350757}
hypothesis: 0.5
labels: {heads: same, tails: other, toss: flip, axis: "λ, the chance of landing on the same side"}
