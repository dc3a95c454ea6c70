# Not legal advice. Rules change: check the source before you rely on this profile.
formatVersion: 1
title: United Kingdom
rules:
  - basis: disclosure
    source: RTS 3C
    seen: second hand
    note: There is no minimum, but the RTP must be disclosed.
