# Not legal advice. Rules change: check the source before you rely on this profile.
formatVersion: 1
title: GLI-19
rules:
  - basis: best-value
    minimum: 75%
    source: GLI-19 v3.0, 4.7.1
    seen: second hand
    note: The rule names the best-return strategy, in each configuration.
  - basis: top-award-or-shown
    oneIn: 100M
    source: GLI-19 v3.0, 4.7.3
    seen: second hand
    note: The highest advertised award must come that often, unless its odds are prominently shown.
untested:
  - every other clause of GLI-19 v3.0, such as 3.2.2 on the random number generator
