"""What axe-core finds in a page as it stands."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parent / "vendor/axe.js"


def serious_findings(page):
    """In the light theme and in the dark one."""
    page.evaluate(AXE.read_text())
    findings = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)  # It is dimmed.
        findings += page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
    serious = [finding for finding in findings if finding["impact"] in ("serious", "critical")]
    return [(finding["id"], finding["nodes"][0]["html"]) for finding in serious]
