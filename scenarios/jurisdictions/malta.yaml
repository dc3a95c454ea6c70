# Not legal advice. Rules change: check the source before you rely on this profile.
formatVersion: 1
title: Malta
rules:
  - basis: average
    minimum: 85%
    source: Directive 2 of 2018, article 22
    seen: second hand
    note: The rule names the average return.
