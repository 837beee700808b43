"""Numbers as people read them."""

import math


def figure(value: float) -> str:
    if not math.isfinite(value):
        return "–"
    return f"{value:,.0f}" if value == int(value) or abs(value) >= 1000 else f"{value:.4g}"


def percent(share: float) -> str:
    return "–" if math.isnan(share) else f"{share:.0%}"


def p_value(p: float) -> str:
    return "–" if math.isnan(p) else f"{p:.2g}" if p >= 1e-15 else "under 1e-15"
