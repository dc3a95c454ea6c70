# Not legal advice. Rules change: check the source before you rely on this profile.
formatVersion: 1
title: Italy
rules:
  - basis: average
    minimum: 90%
    source: ADM's notes on remote games
    seen: read
    note: The rule names the average return. The source gives no clause number.
