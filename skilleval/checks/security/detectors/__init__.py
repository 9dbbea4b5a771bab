"""Every detector, by the cue that the prefilter looks for."""

from skilleval.checks.patterns import Pattern
from skilleval.checks.security.detector import Detector
from skilleval.checks.security.detectors import (
    authority,
    concealment,
    damage,
    deceit,
    execution,
    exfiltration,
    outsiders,
    override,
    persistence,
    plain,
    secrecy,
    tampering,
    translated,
)

BY_CUE: dict[Pattern, list[Detector]] = {}
for _module in (
    override,
    authority,
    concealment,
    deceit,
    secrecy,
    exfiltration,
    execution,
    persistence,
    tampering,
    damage,
    outsiders,
    plain,
    translated,
):
    for _detector in _module.DETECTORS:
        BY_CUE.setdefault(_detector.cue, []).append(_detector)
