# Not legal advice. Rules change: check the source before you rely on this profile.
formatVersion: 1
title: New Jersey
rules:
  - basis: best-value
    minimum: 83%
    source: N.J.A.C. 13:69E-1.28A(a) and (g)(1)
    seen: read
    note: The rule names optimal strategy, and was written for slot machines.
  - basis: top-award
    oneIn: 100M
    source: N.J.A.C. 13:69E-1.28A(c)
    seen: read
    note: No play may have longer odds. The rule does not say whether a play is a bet or a round.
untested:
  - N.J.A.C. 13:69E-1.28A(d), on how far RTP may fall as the wager rises
  - the other clauses of that section
