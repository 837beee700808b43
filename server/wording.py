"""Numbers as people read them."""

import math


def figure(value: float) -> str:
    if not math.isfinite(value):
        return "–"
    return f"{value:,.0f}" if value == int(value) or abs(value) >= 1000 else f"{value:.4g}"


def percent(share: float) -> str:
    """0% means none and 100% all, however near a share comes. Halves round up, as on a page."""
    text = f"{math.floor(100 * share + 0.5)}%" if math.isfinite(share) else "–"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 1e-9 < share < 1 - 1e-9 else text


def p_value(p: float) -> str:
    return "–" if math.isnan(p) else f"{p:.2g}" if p >= 1e-15 else "under 1e-15"
