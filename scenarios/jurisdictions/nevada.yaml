# Not legal advice. Rules change: check the source before you rely on this profile.
formatVersion: 1
title: Nevada
rules:
  - basis: each-wager
    minimum: 75%
    source: Regulation 14.040(1)(a)
    seen: second hand
    note: The rule covers each wager available.
