# No tosses: just the shapes that α and β can make.
title: The Beta family
priors:
  flat: uniform
  U shape: {alpha: 0.5, beta: 0.5}
  J shape: {alpha: 3, beta: 0.7}
  slope: {alpha: 1, beta: 2}
  hump: {alpha: 2, beta: 2}
  skewed: {alpha: 2, beta: 6}
  confident: {alpha: 20, beta: 20}
  confident, skewed: {alpha: 40, beta: 10}
outputs:
  - {figure: priors, file: beta-family.png}
  - {figure: priors, file: beta-family.svg}
  - {figure: priors, file: beta-family.pdf}
